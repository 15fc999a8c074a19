#include "options/options.h"

#include "lib/base/text.h"

#include <getopt.h>

enum { HELP_COLUMN = 28, HELP_WIDTH = 80 };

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

static bool option_setting(const struct option_spec *option, const char *text) {
    return print_outcome(
        trundle_settings_set(&program.context, option->target, option->name, text));
}

/* ---- Every option of a command ---- */

enum { MAX_OPTIONS = 160, FIRST_CODE = 256 };

/* An option's code for getopt is its index from FIRST_CODE. */
struct known_options {
    struct option_spec specs[MAX_OPTIONS];
    const char *titles[MAX_OPTIONS]; /* of its group */
    struct option longs[MAX_OPTIONS + 1];
    int count;
};

/* The first of a name counts, so a command's own option takes the place of a setting. */
static void add_option(struct known_options *known, const char *title, struct option_spec spec) {
    for (int i = 0; i < known->count; i++) {
        if (strcmp(known->specs[i].name, spec.name) == 0) {
            return;
        }
    }
    g_assert(known->count < MAX_OPTIONS);
    known->specs[known->count] = spec;
    known->titles[known->count] = title;
    known->longs[known->count] = (struct option){
        spec.name, spec.value ? required_argument : no_argument, NULL, FIRST_CODE + known->count};
    known->count++;
}

static void add_options(struct known_options *known, const struct command *command,
                        struct request *request) {
    const char *title = "Options";
    for (const struct option_spec *own = command->options; own && own->name; own++) {
        add_option(known, title, *own);
    }
    add_option(known, title, (struct option_spec){"help", .help = "Show this help"});
    add_option(known, title, (struct option_spec){"version", .help = "Show the version"});
    const struct setting *setting = NULL;
    for (size_t i = 0; request && (setting = setting_at(i)); i++) {
        if (!setting->name) {
            title = setting->help;
        } else if (setting->purposes & request->purposes) {
            add_option(known, title,
                       (struct option_spec){setting->name, setting->value, setting->help,
                                            option_setting, request});
        }
    }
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

static void print_help(const struct command *command, const struct known_options *known) {
    printf("Usage: %s [OPTION]...", command->name);
    if (command->operands) {
        printf(" [%s]%s", command->operand_name, command->takes_one_operand ? "" : "...");
    }
    printf("\n\n");
    print_wrapped(command->summary, 0);
    for (int i = 0; i < known->count; i++) {
        const struct option_spec *option = &known->specs[i];
        if (i == 0 || known->titles[i] != known->titles[i - 1]) {
            printf("\n%s:\n", known->titles[i]);
        }
        int column = printf(option->value ? "  --%s %s" : "  --%s", option->name, option->value);
        if (column + 2 > HELP_COLUMN) {
            putchar('\n');
            column = 0;
        }
        printf("%*s", HELP_COLUMN - column, "");
        print_wrapped(option->help, HELP_COLUMN);
    }
    printf("\nExamples:\n%s", command->examples);
}

void print_version(const char *name) {
    printf("%.*s %d.%d.%d\n", (int)strcspn(name, " "), name, TRUNDLE_VERSION_MAJOR,
           TRUNDLE_VERSION_MINOR, TRUNDLE_VERSION_PATCH);
}

/* ---- Parsing ---- */

static bool refuse_argument(const struct command *command, const struct known_options *known,
                            const char *argument) {
    if (optopt >= FIRST_CODE) {
        const struct option_spec *option = &known->specs[optopt - FIRST_CODE];
        return option->value ? fail("--%s needs a value: %s", option->name, option->value)
                             : fail("--%s takes no value", option->name);
    }
    return optopt ? fail("unknown option '-%c'; see '%s --help'", optopt, command->name)
                  : fail("unknown option '%s'; see '%s --help'", argument, command->name);
}

static bool adds_up(const struct command *command, const char *name) {
    return is_one_of(name, "wave trailer point") ||
           (command->repeatable && is_one_of(name, command->repeatable));
}

static bool take_options(const struct command *command, const struct known_options *known, int argc,
                         char **argv) {
    bool seen[MAX_OPTIONS] = {false};
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, "h", known->longs, NULL)) != -1;) {
        const struct option_spec *option =
            code >= FIRST_CODE ? &known->specs[code - FIRST_CODE] : NULL;
        if (code == 'h' || (option && strcmp(option->name, "help") == 0)) {
            print_help(command, known);
            exit(finish(EXIT_DONE));
        }
        if (!option) {
            return refuse_argument(command, known, argv[optind - 1]);
        }
        if (strcmp(option->name, "version") == 0) {
            print_version(command->name);
            exit(finish(EXIT_DONE));
        }
        if (!option->parse(option, optarg)) {
            return false;
        }
        if (seen[code - FIRST_CODE] && option->value && !adds_up(command, option->name)) {
            note("--%s is given more than once, so '%s' replaces what came before", option->name,
                 optarg);
        }
        seen[code - FIRST_CODE] = true;
    }
    return true;
}

static bool take_operands(const struct command *command, struct operands given) {
    size_t most = !command->operands ? 0 : command->takes_one_operand ? 1 : given.count;
    if (command->operands) {
        *command->operands = given;
    }
    return given.count <= most ||
           fail("unexpected '%s'; see '%s --help'", given.items[most], command->name);
}

static bool has_file_to_describe(const struct request *request, size_t operand_count) {
    const struct read_options *format = &request->format;
    return request->profile || request_has_surface(request) || operand_count > 0 ||
           !(format->columns || format->units[0] || format->decimal_mark || format->first_row ||
             format->skip_missing || format->as || format->start_level.given || request->ends) ||
           fail("--units, --columns, --as, --start-level, --decimal, --rows, --skip-missing and "
                "--ends describe a --profile, and there is none");
}

bool request_parse(struct request *request, const struct command *command, int argc, char **argv) {
    struct known_options known = {.count = 0};
    if (request) {
        request->purposes =
            TRUNDLE_FOR_SITE | TRUNDLE_FOR_RIG | TRUNDLE_FOR_POSITIONS | command->purposes;
    }
    add_options(&known, command, request);
    return take_options(command, &known, argc, argv) &&
           take_operands(command, (struct operands){argv + optind, (size_t)(argc - optind)}) &&
           (!request || (print_outcome(request_agrees(request, &program.context)) &&
                         has_file_to_describe(request, (size_t)(argc - optind))));
}
