/* Command lines, parsed and explained from a command's own table and the table of settings.
 *
 *     struct request request = {0};
 *     struct job job;
 *     if (!request_parse(&request, &command, argc, argv) || !job_open(&job, &request))
 *         return EXIT_TROUBLE; */
#ifndef OPTIONS_OPTIONS_H
#define OPTIONS_OPTIONS_H

#include "lib/site/job.h"
#include "options/message.h"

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

struct operands {
    char **items; /* within argv */
    size_t count;
};

struct command {
    const char *name;                  /* "trundle place" */
    const char *summary;               /* --help wraps it */
    const struct option_spec *options; /* its own */
    uint32_t purposes;                 /* of further settings that it takes: TRUNDLE_FOR_CHECK... */
    const char *repeatable;            /* names of options that add up; others get a note */
    const char *examples;              /* whole lines, printed as they are */
    const char *operand_name;          /* of its bare arguments, if it takes any */
    struct operands *operands;         /* where they go */
    bool takes_one_operand;            /* at most */
};

/* Parses argv[1] onwards: the command's own options into their targets, and settings into the
 * request, which is NULL for a command that takes none. --help and --version print and exit. */
bool request_parse(struct request *request, const struct command *command, int argc, char **argv);

void print_version(const char *name);

static inline bool job_open(struct job *job, const struct request *request) {
    return print_outcome(job_load(job, request, &program.context));
}

#endif
