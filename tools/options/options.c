#include "options/options.h"

#include "lib/base/text.h"
#include "lib/site/request.h"
#include "options/message.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 128, FIRST_CODE = 256, HELP_COLUMN = 28, HELP_WIDTH = 80 };

/* ---- Values ---- */

bool option_refuse(const struct option_spec *option, const char *text, const char *expected) {
    return fail("--%s: expected %s, not '%s'", option->name, expected, text);
}

bool option_flag(const struct option_spec *option, const char *text) {
    (void)text;
    *(bool *)option->target = true;
    return true;
}

bool option_text(const struct option_spec *option, const char *text) {
    *(const char **)option->target = text;
    return *text || option_refuse(option, text, option->value);
}

bool option_length(const struct option_spec *option, const char *text) {
    struct given_length *length = option->target;
    length->given = length_parse(text, &length->metres);
    return length->given || option_refuse(option, text, LENGTH_FORMS);
}

bool option_station(const struct option_spec *option, const char *text) {
    return station_parse(text, option->target) || option_refuse(option, text, STATION_FORMS);
}

bool option_number(const struct option_spec *option, const char *text) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || *end || !isfinite(number)) {
        return option_refuse(option, text, "a number such as 1.5");
    }
    *(double *)option->target = number;
    return true;
}

bool option_count(const struct option_spec *option, const char *text) {
    char *end = NULL;
    long long count = strtoll(text, &end, 10);
    if (*end || count < 1 || count > UINT32_MAX) {
        return option_refuse(option, text, "a whole number from 1 to 4294967295");
    }
    *(uint32_t *)option->target = (uint32_t)count;
    return true;
}

bool option_choice(const struct option_spec *option, const char *text) {
    *(int *)option->target = choice_among(option->value, text);
    return *(int *)option->target >= 0 || option_refuse(option, text, option->value);
}

/* ---- Help ---- */

/* Starts where the cursor is, which must be column `indent`. */
static void print_wrapped(const char *text, int indent) {
    int column = indent;
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > HELP_WIDTH) {
            column = printf("\n%*s", indent, "") - 1;
        }
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

/* A command's own option takes the place of a shared one of the same name. */
static bool is_replaced(const struct command *command, const struct option_spec *option) {
    for (const struct option_spec *own = command->options; own && own->name; own++) {
        if (strcmp(own->name, option->name) == 0) {
            return own != option;
        }
    }
    return false;
}

static void print_options(const struct command *command, const char *title,
                          const struct option_spec *options) {
    if (title) {
        printf("\n%s:\n", title);
    }
    for (const struct option_spec *option = options; option && option->name; option++) {
        if (is_replaced(command, option)) {
            continue;
        }
        int column = printf("  --%s", option->name);
        if (option->value) {
            column += printf(" %s", option->value);
        }
        if (column + 2 > HELP_COLUMN) {
            putchar('\n');
            column = 0;
        }
        printf("%*s", HELP_COLUMN - column, "");
        print_wrapped(option->help, HELP_COLUMN);
    }
}

static void print_groups(const struct command *command, const struct option_group *group) {
    for (; group && group->title; group++) {
        print_options(command, group->title, group->options);
    }
}

static const struct option_spec standard_options[] = {
    {"help", NULL, "Show this help", NULL, NULL},
    {"version", NULL, "Show the version", NULL, NULL},
    {0},
};

static void print_help(const struct command *command, const struct option_group *shared) {
    printf("Usage: %s [OPTION]...", command->name);
    if (command->operand || command->operands) {
        printf(" [%s]%s", command->operand_name, command->operands ? "..." : "");
    }
    printf("\n\n");
    print_wrapped(command->summary, 0);
    print_options(command, "Options", command->options);
    print_options(command, NULL, standard_options);
    print_groups(command, command->groups);
    print_groups(command, shared);
    if (command->examples) {
        printf("\nExamples:\n%s", command->examples);
    }
}

void print_version(const char *program) {
    printf("%.*s %d.%d.%d\n", (int)strcspn(program, " "), program, TRUNDLE_VERSION_MAJOR,
           TRUNDLE_VERSION_MINOR, TRUNDLE_VERSION_PATCH);
}

/* ---- Parsing ---- */

/* Every option of a command, in our form and in getopt's. */
struct known_options {
    const struct option_spec *specs[MAX_OPTIONS];
    struct option longs[MAX_OPTIONS + 1];
    bool seen[MAX_OPTIONS];
    int count;
};

static void add_options(struct known_options *known, const struct option_spec *option) {
    for (; option && option->name && known->count < MAX_OPTIONS; option++, known->count++) {
        known->specs[known->count] = option;
        known->longs[known->count] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                            FIRST_CODE + known->count};
    }
}

static void add_groups(struct known_options *known, const struct option_group *group) {
    for (; group && group->title; group++) {
        add_options(known, group->options);
    }
}

static const struct option_spec *option_coded(const struct known_options *known, int code) {
    return code >= FIRST_CODE ? known->specs[code - FIRST_CODE] : NULL;
}

static bool refuse_argument(const struct command *command, const struct known_options *known,
                            const char *argument) {
    const struct option_spec *option = option_coded(known, optopt);
    if (option && option->value) {
        return fail("--%s needs a value: %s", option->name, option->value);
    }
    if (option) {
        return fail("--%s takes no value", option->name);
    }
    if (optopt) {
        return fail("unknown option '-%c'; see '%s --help'", optopt, command->name);
    }
    return fail("unknown option '%s'; see '%s --help'", argument, command->name);
}

static bool take_operands(const struct command *command, int count, char **operands) {
    if (command->operands) {
        *command->operands = (struct operands){operands, count > 0 ? (size_t)count : 0};
        return true;
    }
    if (count > 0 && command->operand) {
        *command->operand = *operands++;
        count--;
    }
    return count <= 0 || fail("unexpected '%s'; see '%s --help'", *operands, command->name);
}

static void note_if_repeated(const struct command *command, const struct option_spec *option,
                             bool *seen) {
    bool adds_up = command->repeatable && is_one_of(option->name, command->repeatable);
    if (*seen && option->value && !adds_up) {
        note("--%s is given more than once, so '%s' replaces what came before", option->name,
             optarg);
    }
    *seen = true;
}

bool options_parse(const struct command *command, const struct option_group *shared, int argc,
                   char **argv) {
    struct known_options known = {.count = 0};
    add_options(&known, standard_options);
    add_options(&known, command->options);
    add_groups(&known, command->groups);
    add_groups(&known, shared);

    optind = 0; /* start afresh */
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, "h", known.longs, NULL)) != -1;) {
        const struct option_spec *option = option_coded(&known, code == 'h' ? FIRST_CODE : code);
        if (!option) {
            return refuse_argument(command, &known, argv[optind - 1]);
        }
        if (option->parse) {
            if (!option->parse(option, optarg)) {
                return false;
            }
            note_if_repeated(command, option, &known.seen[code - FIRST_CODE]);
            continue;
        }
        if (option == &standard_options[0]) {
            print_help(command, shared);
        } else {
            print_version(command->name);
        }
        exit(finish(EXIT_DONE));
    }
    return take_operands(command, argc - optind, argv + optind);
}
