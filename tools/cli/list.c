/* `trundle vehicles` and `trundle grounds`. */
#include "cli/commands.h"
#include "lib/formats/builtin.h"
#include "lib/options/message.h"
#include "lib/options/options.h"

#include <string.h>

static void list(const struct catalogue *catalogue) {
    for (const struct builtin *entry = catalogue->entries; entry->name; entry++) {
        const char *summary = entry->text + strspn(entry->text, "# ");
        printf("%-10s %.*s\n", entry->name, (int)strcspn(summary, "\n"), summary);
    }
}

static int list_or_print(const struct catalogue *catalogue, struct command command, int argc,
                         char **argv) {
    const char *name = NULL;
    command.operand_name = "NAME";
    command.operand = &name;
    if (!options_parse(&command, NULL, argc, argv)) {
        return EXIT_TROUBLE;
    }
    if (!name) {
        list(catalogue);
        return EXIT_DONE;
    }
    const struct builtin *entry = builtin_named(catalogue, name);
    if (!entry) {
        note("'%s' is not built in; '%s' lists those that are", name, command.name);
        return EXIT_TROUBLE;
    }
    fputs(entry->text, stdout);
    return EXIT_DONE;
}

int vehicles_command(int argc, char **argv) {
    const struct command command = {
        .name = "trundle vehicles",
        .summary = "Lists the vehicles that --vehicle knows by name. Given a name, prints that "
                   "vehicle's file, with where its figures come from, as a start for your own.",
        .examples = "  trundle vehicles\n"
                    "  trundle vehicles rover > mine.ini\n",
    };
    return list_or_print(&builtin_vehicles, command, argc, argv);
}

int grounds_command(int argc, char **argv) {
    const struct command command = {
        .name = "trundle grounds",
        .summary = "Lists the example grounds that --profile knows by name. Given a name, prints "
                   "that ground's file, as a start for your own.",
        .examples = "  trundle grounds\n"
                    "  trundle grounds driveway > mine.csv\n",
    };
    return list_or_print(&builtin_grounds, command, argc, argv);
}
