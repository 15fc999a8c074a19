/* `trundle fix`: the least change to a profile that lets the vehicles clear it. */
#include "lib/fix/fix.h"
#include "cli/commands.h"

enum { TRANSITION_CURVE, TRANSITION_STRAIGHT };

struct fix_command_line {
    struct request request;
    struct fix_settings settings;
    const char *out;
    int transition, format;
};

/* ---- Options ---- */

static bool option_vehicle(const struct option_spec *option, const char *text) {
    struct fix_settings *settings = &((struct fix_command_line *)option->target)->settings;
    if (settings->vehicle_count == FIX_MAX_VEHICLES) {
        return fail("a fix takes at most %d vehicles", FIX_MAX_VEHICLES);
    }
    settings->vehicles[settings->vehicle_count++] = g_intern_string(text); /* kept until exit */
    return *text || fail("expected the name or the file of a vehicle");
}

static bool option_vehicles(const struct option_spec *option, const char *text) {
    char **names = g_strsplit(*text ? text : ",", ",", 0);
    bool added = true;
    for (char **name = names; added && *name; name++) {
        added = option_vehicle(option, trimmed(*name));
    }
    g_strfreev(names);
    return added;
}

static bool option_hold(const struct option_spec *option, const char *text) {
    struct fix_command_line *line = option->target;
    if (line->settings.hold_count == FIX_MAX_HOLDS) {
        return fail("--hold may be given at most %d times", FIX_MAX_HOLDS);
    }
    struct given_hold *hold = &line->settings.holds[line->settings.hold_count++];
    const char *dots = strstr(text, "..");
    const char *last = dots ? dots + 2 : text;
    struct phrase first = phrase("%.*s", (int)(dots ? (size_t)(dots - text) : strlen(text)), text);
    return ((*first.text || *last) && !(dots && *last == '.') &&
            (!*first.text || station_parse(first.text, &hold->from)) &&
            (!*last || station_parse(last, &hold->to))) ||
           option_refuse(option, text,
                         "stations such as 0..6.5, or 13.. for the rest, or one station");
}

/* Then the report cannot go there too. */
static bool prints_profile(const struct fix_command_line *line) {
    return line->out && is_one_of(line->out, "- /dev/stdout");
}

static bool is_consistent(const struct fix_command_line *line) {
    if (prints_profile(line) && line->format == TRUNDLE_AS_JSON) {
        return fail(
            "the profile and the JSON cannot both go to standard output; give --out a file");
    }
    return print_outcome(drawing_agrees(&line->request, &program.context));
}

static bool parse(struct fix_command_line *line, int argc, char **argv) {
    const struct option_spec options[] = {
        {"out", "FILE", "Write the new profile here, as CSV; - is standard output", option_text,
         &line->out},
        {"vehicle", "NAME|FILE", "One that must clear; give it again for each other",
         option_vehicle, line},
        {"vehicles", "A,B", "The same, as a list", option_vehicles, line},
        {"hold", "A..B", "Stations whose levels must not change; may be repeated", option_hold,
         line},
        {"transition", "curve|straight",
         "Ease a change of grade with a parabola (default), or one straight grade", option_choice,
         &line->transition},
        {"format", "text|json", "Of the list of changes (default text)", option_choice,
         &line->format},
        {0},
    };
    const struct command command = {
        .name = "trundle fix",
        .summary =
            "Gives each change of grade that scrapes the shortest vertical curve that lets every "
            "vehicle clear. Only where curves cannot fit does it move levels, as little as it can. "
            "It checks the new profile as written, and exits 1 if it finds no design.",
        .options = options,
        .purposes = TRUNDLE_FOR_FIX | TRUNDLE_FOR_DRAWING,
        .repeatable = "vehicle vehicles hold",
        .examples =
            "  trundle fix --profile driveway --vehicle b85 --out fixed.csv --plot fixed.pdf\n"
            "  trundle fix --profile driveway --vehicles b85,b99 --margin 10mm --hold ..4.55 "
            "--hold 13..\n",
    };
    return request_parse(&line->request, &command, argc, argv) && is_consistent(line);
}

/* ---- Results ---- */

/* The drawing shows the vehicle that comes closest. */
static bool draw(const struct fix *fix, const struct fix_command_line *line) {
    const struct report *closest = fleet_worst(&fix->after);
    struct phrase remark = fix_phrase(fix);
    for (size_t i = 0; i < fix->after.count; i++) {
        if (fix->after.reports[i] != closest) {
            text_append(remark.text, sizeof remark.text, "; %.60s clears too",
                        fix->after.reports[i]->job->vehicle_name);
        }
    }
    return write_drawing(&(struct subject){closest, fix_given(fix), remark.text},
                         &line->request.drawing);
}

static bool write_files(const struct fix *fix, const struct fix_command_line *line) {
    if (!line->out) {
        note("the new profile is not kept; give --out FILE");
        return draw(fix, line);
    }
    struct output output = {0};
    bool written = output_open(&output, line->out) && draw(fix, line);
    if (written) {
        (void)fwrite(fix->written, 1, fix->written_size, output.stream);
        written = output_commit(&output);
    }
    output_abandon(&output);
    return written;
}

static bool print(const struct fix *fix, const struct fix_command_line *line) {
    if (line->format == TRUNDLE_AS_JSON) {
        return print_outcome(write_document(stdout, fix_json(fix), &program.context));
    }
    fix_write_text(fix, prints_profile(line) ? stderr : stdout);
    return true;
}

int fix_command(int argc, char **argv) {
    struct fix_command_line line = {0};
    if (!parse(&line, argc, argv)) {
        return EXIT_TROUBLE;
    }
    line.settings.shape = line.transition == TRANSITION_STRAIGHT ? CURVE_STRAIGHT : CURVE_PARABOLA;
    line.settings.name = line.out && !prints_profile(&line) ? line.out : "the new profile";
    struct fix fix = {0};
    int status = EXIT_TROUBLE;
    if (print_outcome(fix_run(&fix, &line.request, &line.settings, &program.context)) &&
        (!fix.is_found || write_files(&fix, &line)) && print(&fix, &line)) {
        status = fix.is_found ? EXIT_DONE : EXIT_CHECK_FAILED;
    }
    fix_free(&fix);
    return status;
}
