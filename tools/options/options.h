/* Command lines, parsed and explained from one table. */
#ifndef OPTIONS_OPTIONS_H
#define OPTIONS_OPTIONS_H

#include "lib/base/quantity.h"

struct option_spec {
    const char *name;  /* without dashes; NULL ends a table */
    const char *value; /* as --help shows it, such as "FILE" or "csv|json"; NULL for a flag */
    const char *help;  /* --help wraps it */
    bool (*parse)(const struct option_spec *option, const char *text);
    void *target;
};

/* Parsers for a table, each with the type of its target. Write your own for anything else. */
bool option_flag(const struct option_spec *option, const char *text);   /* bool */
bool option_text(const struct option_spec *option, const char *text);   /* const char * */
bool option_length(const struct option_spec *option, const char *text); /* struct given_length */
/* struct given_length. It may also be written 1+10: see station_in. */
bool option_station(const struct option_spec *option, const char *text);
bool option_number(const struct option_spec *option, const char *text); /* double, finite */
bool option_count(const struct option_spec *option, const char *text);  /* uint32_t, from 1 */
/* int: the index of the word in `value`, so "csv|json" gives 0 or 1. */
bool option_choice(const struct option_spec *option, const char *text);

/* Says "--NAME: expected EXPECTED, not 'TEXT'" and returns false. */
bool option_refuse(const struct option_spec *option, const char *text, const char *expected);

struct option_group {
    const char *title; /* NULL ends a list */
    const struct option_spec *options;
};

struct operands {
    char **items; /* within argv */
    size_t count;
};

struct command {
    const char *name;                  /* "trundle place" */
    const char *summary;               /* --help wraps it */
    const struct option_spec *options; /* its own */
    const struct option_group *groups; /* more of its own, under titles; may be NULL */
    uint32_t purposes;                 /* of further settings that it takes: TRUNDLE_FOR_CHECK... */
    const char *repeatable;            /* names of options that add up; others get a note */
    const char *examples;              /* whole lines, printed as they are */
    const char *operand_name;          /* of its bare arguments, if it takes any */
    const char **operand;              /* for one at most */
    struct operands *operands;         /* or for any number */
};

/* Parses argv[1] onwards. --help and --version print and exit. `shared` may be NULL. */
bool options_parse(const struct command *command, const struct option_group *shared, int argc,
                   char **argv);

void print_version(const char *program);

#endif
