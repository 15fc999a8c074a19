#include "cli/fix/options.h"

#include "lib/base/text.h"
#include "options/shared.h"

#include <string.h>

static bool add_vehicle(struct fix_command_line *line, const char *name, size_t length) {
    char *copy = line->vehicle_text + line->vehicle_text_size;
    if (line->vehicles.count == FLEET_MAX ||
        line->vehicle_text_size + length >= sizeof line->vehicle_text) {
        return fail("a fix takes at most %d vehicles, and %zu bytes of their names", FLEET_MAX,
                    sizeof line->vehicle_text);
    }
    memcpy(copy, name, length);
    line->vehicle_text_size += length + 1;
    line->vehicles.names[line->vehicles.count++] = trimmed(copy);
    return *trimmed(copy) || fail("expected the name or the file of a vehicle");
}

static bool option_vehicle(const struct option_spec *option, const char *text) {
    return add_vehicle(option->target, text, strlen(text));
}

static bool option_vehicles(const struct option_spec *option, const char *text) {
    for (;; text++) {
        size_t length = strcspn(text, ",");
        if (!add_vehicle(option->target, text, length)) {
            return false;
        }
        text += length;
        if (!*text) {
            return true;
        }
    }
}

static bool option_hold(const struct option_spec *option, const char *text) {
    struct fix_command_line *line = option->target;
    if (line->hold_count == FIX_MAX_HOLDS) {
        return fail("--hold may be given at most %d times", FIX_MAX_HOLDS);
    }
    struct given_hold *hold = &line->holds[line->hold_count++];
    const char *dots = strstr(text, "..");
    const char *last = dots ? dots + 2 : text;
    struct phrase first = phrase("%.*s", (int)(dots ? (size_t)(dots - text) : strlen(text)), text);
    return ((*first.text || *last) && !(dots && *last == '.') &&
            (!*first.text || station_parse(first.text, &hold->from)) &&
            (!*last || station_parse(last, &hold->to))) ||
           option_refuse(option, text,
                         "stations such as 0..6.5, or 13.. for the rest, or one station");
}

bool fix_prints_profile(const struct fix_command_line *line) {
    return line->out && is_one_of(line->out, "- /dev/stdout");
}

static bool is_consistent(const struct fix_command_line *line) {
    if (!line->request.profile) {
        return fail("give the ground to fix with --profile");
    }
    if (line->request.by != BY_CENTRE) {
        return fail("a fix changes distances and contacts, so --by cannot be used");
    }
    if (fix_prints_profile(line) && line->format == FIX_JSON) {
        return fail(
            "the profile and the JSON cannot both go to standard output; give --out a file");
    }
    struct diagnostics diagnostics = {.note_count = 0};
    return print_diagnostics(&diagnostics, drawing_agrees(&line->request, &diagnostics));
}

bool fix_parse(struct fix_command_line *line, int argc, char **argv) {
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
