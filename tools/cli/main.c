#include "cli/commands.h"

/* ---- Steps that several commands share ---- */

bool request_open(struct opened *opened, const struct request *request) {
    opened->rig = trundle_rig_open(&program.context, request);
    opened->site = opened->rig ? trundle_site_open(&program.context, request) : NULL;
    return print_outcome(opened->site != NULL);
}

void request_close(struct opened *opened) {
    trundle_site_free(opened->site);
    trundle_rig_free(opened->rig);
}

bool write_drawing(const struct subject *subject, const struct drawing_settings *settings) {
    struct output output = {0};
    bool written = !settings->path ||
                   (output_open(&output, settings->path) &&
                    print_outcome(sheet_draw(subject, settings, output.stream, &program.context)) &&
                    output_commit(&output));
    output_abandon(&output);
    return written;
}

/* ---- Choosing the command ---- */

static const struct {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"place", "Print the car's poses as CSV or JSON", place_command},
    {"check", "Say whether a vehicle clears a ground, and draw it", check_command},
    {"map", "Map where on a surface a vehicle can stand", map_command},
    {"route", "Find a way over a surface or between walls, and prove it", route_command},
    {"fix", "Find the least change to a profile that lets a vehicle clear it", fix_command},
    {"bake", "Write a ground and a vehicle as const C data for firmware", bake_command},
    {"vehicles", "List the built-in vehicles, or print one to edit", vehicles_command},
    {"grounds", "List the example grounds, or print one to edit", grounds_command},
};

static void print_help(void) {
    puts("Usage: trundle COMMAND [OPTION]...\n\n"
         "Rests a four-wheel car on uneven ground, in Q16.16 fixed point.\n\n"
         "Commands:");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        printf("  %-10s %s\n", commands[i].name, commands[i].summary);
    }
    puts("\nOptions:\n"
         "  --help     Show this help; after a command, show that command's\n"
         "  --version  Show the version\n\n"
         "Examples:\n"
         "  trundle place --wave 0.5 --at 1\n"
         "  trundle check --profile driveway --vehicle b85\n"
         "  trundle bake --profile hump --vehicle rover --out hump.c");
}

static int run(int argc, char **argv) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(argv[0], commands[i].name) == 0) {
            return commands[i].run(argc, argv);
        }
    }
    if (strcmp(argv[0], "--version") == 0) {
        print_version("trundle");
    } else if (is_one_of(argv[0], "--help -h help")) {
        print_help();
    } else {
        note("unknown command '%s'; see 'trundle --help'", argv[0]);
        return EXIT_TROUBLE;
    }
    return EXIT_DONE;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        note("give a command, such as place, check or bake; see 'trundle --help'");
        return EXIT_TROUBLE;
    }
    return finish(run(argc - 1, argv + 1));
}
