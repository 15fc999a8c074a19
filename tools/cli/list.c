/* `trundle vehicles` and `trundle grounds`. */
#include "cli/commands.h"
#include "lib/site/made_surfaces.h"

static void list(const struct catalogue *catalogue) {
    for (const struct builtin *entry = catalogue->entries; entry->name; entry++) {
        const char *summary = entry->text + strspn(entry->text, "# ");
        printf("%-13s %.*s\n", entry->name, (int)strcspn(summary, "\n"), summary);
    }
}

static bool print_ground(const char *name) {
    const struct made_surface *made = made_surface_named(name);
    const struct builtin *entry = builtin_named(&builtin_grounds, name);
    if (made) {
        return print_outcome(made_surface_print(made, stdout, &program.context));
    }
    if (entry) {
        fputs(entry->text, stdout);
    }
    return entry || fail("'%s' is not built in; 'trundle grounds' lists those that are", name);
}

/* ---- Angles ---- */

static void print_angle(const char *margin, const char *name, double radians) {
    if (!isnan(radians)) {
        printf("%s%-17s %4.1f deg\n", margin, name, radians * 180 / M_PI);
    }
}

/* Of the body that the name gives: a trailer's own, and not those of the vehicle that tows it. */
static bool print_angles(struct source *source, const char *margin) {
    static struct vehicle body;
    if (!print_outcome(body_load(&body, source, &program.context))) {
        return false;
    }
    if (!body.underside_count) {
        return *margin || fail("%s has no underside, and so no angles", body.name);
    }
    struct ramp_angles angles = ramp_angles_of(&body);
    printf("%s", *margin ? "\n# As these sizes give them:\n" : "");
    print_angle(margin, "approach angle", angles.approach);
    print_angle(margin, "break-over angle", angles.break_over);
    print_angle(margin, "departure angle", angles.departure);
    return true;
}

static bool print_vehicle(const char *name, bool angles_only) {
    struct source source = {0};
    const struct builtin *entry = builtin_named(&builtin_vehicles, name);
    if (entry && !angles_only) {
        source = source_from_memory(entry->name, entry->text, strlen(entry->text));
        fputs(entry->text, stdout);
        return print_angles(&source, "# ");
    }
    bool printed =
        print_outcome(source_open_named(&source, &builtin_vehicles, name, &program.context)) &&
        print_angles(&source, "");
    source_close(&source);
    return printed;
}

/* ---- Commands ---- */

int vehicles_command(int argc, char **argv) {
    struct operands names = {0};
    bool angles_only = false;
    const struct option_spec options[] = {
        {"angles", NULL, "Show only the approach, break-over and departure angles", option_flag,
         &angles_only},
        {0},
    };
    const struct command command = {
        .name = "trundle vehicles",
        .summary = "Lists the vehicles and trailers that are known by name. Given a name, prints "
                   "its file, with where its figures come from and its angles, as a start for your "
                   "own. Given a file, prints its angles.",
        .options = options,
        .operand_name = "NAME",
        .operands = &names,
        .takes_one_operand = true,
        .examples = "  trundle vehicles\n"
                    "  trundle vehicles rover > mine.ini\n"
                    "  trundle vehicles sports-car --angles\n",
    };
    if (!request_parse(NULL, &command, argc, argv)) {
        return EXIT_TROUBLE;
    }
    if (names.count == 0 && !angles_only) {
        list(&builtin_vehicles);
        return EXIT_DONE;
    }
    bool printed = names.count ? print_vehicle(names.items[0], angles_only)
                               : fail("--angles needs a name or a file");
    return printed ? EXIT_DONE : EXIT_TROUBLE;
}

int grounds_command(int argc, char **argv) {
    struct operands names = {0};
    const struct command command = {
        .name = "trundle grounds",
        .summary = "Lists the example grounds that --profile and --surface know by name. Given a "
                   "name, prints that ground's file, as a start for your own.",
        .operand_name = "NAME",
        .operands = &names,
        .takes_one_operand = true,
        .examples = "  trundle grounds\n"
                    "  trundle grounds driveway > mine.csv\n",
    };
    if (!request_parse(NULL, &command, argc, argv)) {
        return EXIT_TROUBLE;
    }
    if (names.count == 0) {
        list(&builtin_grounds);
        for (const struct made_surface *made = made_surfaces; made->name; made++) {
            printf("%-13s For --surface: %s\n", made->name, made->summary);
        }
    }
    return names.count == 0 || print_ground(names.items[0]) ? EXIT_DONE : EXIT_TROUBLE;
}
