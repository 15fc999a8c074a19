#include "options/shared.h"

#include "lib/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { PART_SIZE = 128 };

/* Splits "a,b,c". Returns how many parts there are, or 0 if they do not fit. */
static size_t split_commas(const char *text, char parts[][PART_SIZE], size_t room) {
    for (size_t count = 0; count < room; count++) {
        size_t length = strcspn(text, ",");
        if (length >= PART_SIZE) {
            break;
        }
        snprintf(parts[count], PART_SIZE, "%.*s", (int)length, text);
        if (!text[length]) {
            return count + 1;
        }
        text += length + 1 + strspn(text + length + 1, " ");
    }
    return 0;
}

static bool option_wave(const struct option_spec *option, const char *text) {
    struct request *request = option->target;
    if (request->wave_count == TRUNDLE_MAX_WAVES) {
        return fail("--wave: a ground has at most %d waves", TRUNDLE_MAX_WAVES);
    }
    char parts[3][PART_SIZE] = {"", "1", "0"};
    struct wave_request *wave = &request->waves[request->wave_count++];
    return (split_commas(text, parts, 3) && length_parse(parts[0], &wave->amplitude) &&
            number_parse(parts[1], &wave->wavenumber) && number_parse(parts[2], &wave->phase)) ||
           option_refuse(option, text, "A[,K[,PHASE]], such as 0.5 or 20cm,3,pi/2");
}

static bool option_unit(const struct option_spec *option, const char *text) {
    const struct unit **unit = option->target;
    *unit = unit_named(text);
    return *unit || option_refuse(option, text, UNIT_NAMES);
}

static bool option_units(const struct option_spec *option, const char *text) {
    const struct unit **units = option->target;
    char parts[2][PART_SIZE];
    size_t count = split_commas(text, parts, 2);
    units[0] = count ? unit_named(parts[0]) : NULL;
    units[1] = count ? unit_named(parts[count - 1]) : NULL;
    return (units[0] && units[1]) || option_refuse(option, text, "one or two of " UNIT_NAMES);
}

static bool option_rows(const struct option_spec *option, const char *text) {
    struct read_options *format = option->target;
    char *end = NULL;
    long long first = strtoll(text, &end, 10);
    long long last = 0;
    if (*end == '-') {
        last = *++end ? strtoll(end, &end, 10) : UINT32_MAX;
    }
    if (*end || first < 1 || last < first || last > UINT32_MAX) {
        return option_refuse(option, text, "a range such as 1-18, or 19- for the rest");
    }
    format->first_row = (uint32_t)first;
    format->last_row = (uint32_t)last;
    return true;
}

static bool option_by(const struct option_spec *option, const char *text) {
    return option_choice(option, strcasecmp(text, "center") == 0 ? "centre" : text);
}

static bool option_as(const struct option_spec *option, const char *text) {
    bool chosen = option_choice(option, text);
    ++*(int *)option->target; /* past AS_AUTO */
    return chosen;
}

/* A bare number counts the surface's unit, which is not known yet. */
static bool coordinate_parse(const char *text, struct given_length *coordinate) {
    coordinate->given = true;
    coordinate->awaits_unit = number_parse(text, &coordinate->metres);
    return coordinate->awaits_unit || length_parse(text, &coordinate->metres);
}

static bool option_at(const struct option_spec *option, const char *text) {
    struct request *request = option->target;
    char parts[2][PART_SIZE];
    size_t count = split_commas(text, parts, 2);
    request->at_north.given = false;
    if (count == 2) {
        return (coordinate_parse(parts[0], &request->at) &&
                coordinate_parse(parts[1], &request->at_north)) ||
               option_refuse(option, text, "an east and a north, such as 10,4.5");
    }
    return (count && station_parse(parts[0], &request->at)) ||
           option_refuse(option, text, "a station such as 12.5, 40ft or 1+10 (in " UNIT_NAMES ")");
}

/* The option has the name of the key in a vehicle's file, and takes the same values. */
static bool option_size(const struct option_spec *option, const char *text) {
    struct diagnostics diagnostics = {.note_count = 0};
    char flag[PART_SIZE];
    snprintf(flag, sizeof flag, "--%s", option->name);
    return print_diagnostics(
        &diagnostics, vehicle_sizes_set(option->target, option->name, text, flag, 0, &diagnostics));
}

static bool option_trailer(const struct option_spec *option, const char *text) {
    struct rig_request *rig = option->target;
    if (rig->trailer_count == TRUNDLE_MAX_TRAILERS) {
        return fail("--trailer: a vehicle tows at most %d trailers", TRUNDLE_MAX_TRAILERS);
    }
    rig->trailers[rig->trailer_count++] = text;
    return *text || option_refuse(option, text, option->value);
}

static bool is_consistent(const struct request *request, const struct command *command) {
    const struct read_options *format = &request->format;
    bool has_file = request->profile || request->surface.name ||
                    (command->operands && command->operands->count);
    if (!has_file &&
        (format->columns || format->units[0] || format->decimal_mark || format->first_row ||
         format->skip_missing || format->as || format->start_level.given || request->ends)) {
        return fail(
            "--units, --columns, --as, --start-level, --decimal, --rows, --skip-missing and --ends "
            "describe a --profile, and there is none");
    }
    if (request->at.given && (request->from.given || request->to.given)) {
        return fail("--at is one position: give it or --from and --to, not both");
    }
    if (request->step.given && decimal_compare(request->step.metres, (struct decimal){0, 0}) <= 0) {
        return fail("--step must be above 0");
    }
    return true;
}

/* Each group's rows are copied out, since they point into one request. */
enum { GROUP_SIZE = 32 };

static void ground_options(struct request *request, struct option_spec *out) {
    struct read_options *format = &request->format;
    const struct option_spec options[GROUP_SIZE] = {
        {"wave", "A[,K[,PHASE]]", "Add A sin(K x + PHASE), up to four times (default 0.5)",
         option_wave, request},
        {"profile", "FILE",
         "A table of levels, grades or vertical curves, a LandXML file, - for standard input, or "
         "an example from 'trundle grounds'",
         option_text, &request->profile},
        {"formula", "TEXT",
         "y as a function of x, such as x^2/4, over --from to --to (default -5 to 5)", option_text,
         &request->formula},
        {"units", "U[,U]",
         "The file's units: one for both, or station then elevation (default: from its header, "
         "else m)",
         option_units, format->units},
        {"columns", "S,E",
         "Its station and elevation columns, by name or from 1; or three, for easting, northing "
         "and elevation (default: from its header, else 1,2)",
         option_text, &format->columns},
        {"as", "points|curves|grades|rises", "What it holds, where its headings do not tell",
         option_as, &format->as},
        {"start-level", "Y", "Where its grades or rises start (default 0)", option_length,
         &format->start_level},
        {"layer", "NAME", "Which of its alignments or surfaces, where it has several", option_text,
         &format->layer},
        {"decimal", "auto|point|comma", "Its decimal mark", option_choice, &format->decimal_mark},
        {"rows", "A-B", "Read only these of its rows of data, counted from 1", option_rows, format},
        {"skip-missing", NULL, "Leave out its rows that lack a value", option_flag,
         &format->skip_missing},
        {"ends", "level|extend",
         "Beyond its ends the ground is level (default), or keeps the first and last grades",
         option_choice, &request->ends},
    };
    memcpy(out, options, sizeof options);
}

static void vehicle_options(struct rig_request *rig, struct option_spec *out) {
    struct vehicle_sizes *sizes = &rig->sizes;
    const struct option_spec options[GROUP_SIZE] = {
        {"vehicle", "NAME|FILE",
         "One from 'trundle vehicles', or an INI file; the options below override it", option_text,
         &rig->name},
        {"trailer", "NAME|FILE", "Tow this, up to three in a row", option_trailer, rig},
        {"radius", "R", "Of the wheels; 0 is a knife edge (default 0.5)", option_size, sizes},
        {"front-radius", "R", "Of the front wheels, if they differ", option_size, sizes},
        {"tyre", "SIZE", "Their radius and width, from a size such as 205/55R16", option_size,
         sizes},
        {"tyre-width", "W", "Across the tread, on a surface (default 0: a thin disc)", option_size,
         sizes},
        {"wheelbase", "L", "Between the axles (default 2)", option_size, sizes},
        {"track", "W", "Between left and right wheels (default 1.2)", option_size, sizes},
        {"width", "W", "Of the body (default: the track)", option_size, sizes},
        {"height", "H", "Of its top, above level ground", option_size, sizes},
        {"clearance", "C", "A straight underside, this far above level ground", option_size, sizes},
        {"front-overhang", "F", "Its reach past the front axle (default 0)", option_size, sizes},
        {"rear-overhang", "B", "Its reach behind the rear axle (default 0)", option_size, sizes},
        {"approach-angle", "A", "Raises its nose, as a brochure gives it, such as 14deg",
         option_size, sizes},
        {"departure-angle", "A", "Raises its tail", option_size, sizes},
        {"hitch", "X,HEIGHT", "Forward of the rear axle, and above level ground", option_size,
         sizes},
        {"suspension", "beam|rocker|rocker-bogie", "What carries the wheels (default beam)",
         option_size, sizes},
        {"pivot", "X,HEIGHT", "Where the rockers turn", option_size, sizes},
        {"bogie", "X,HEIGHT", "Where the bogies turn", option_size, sizes},
        {"middle-axle", "X", "Where a rocker-bogie's middle wheels are", option_size, sizes},
        {"middle-track", "W", "Between them (default: the track)", option_size, sizes},
        {"tandem", "S", "A pair of rear axles, this far apart", option_size, sizes},
        {"steering", "front|corners|skid", "How it turns (default front)", option_size, sizes},
        {"centre-of-mass", "X,HEIGHT", "For the tip margin", option_size, sizes},
        {"max-step", "H",
         "The most that a wheel can climb at a face steeper than 45 degrees (default: its radius, "
         "or the clearance when that is 0); 'none' lifts any limit",
         option_size, sizes},
        {"max-steer", "A", "On a surface, the limit of steering (default 45deg)", option_size,
         sizes},
        {"turning-radius", "R", "The same, as the radius at the outer front wheel", option_size,
         sizes},
        {"max-tilt", "A", "Of the body's tilt (default 30deg, as for those below)", option_size,
         sizes},
        {"max-twist", "A", "Of the twist between the axles", option_size, sizes},
        {"max-rocker", "A", "Of a rocker's angle against the body", option_size, sizes},
        {"max-bogie", "A", "Of a bogie's angle against what carries it", option_size, sizes},
    };
    memcpy(out, options, sizeof options);
}

static void position_options(struct request *request, struct option_spec *out) {
    const struct option_spec options[GROUP_SIZE] = {
        {"at", "X", "One position of the rear wheel; on a surface, E,N of the rear axle's middle",
         option_at, request},
        {"from", "A", "The first position (default: the profile's start, or 0)", option_station,
         &request->from},
        {"to", "B", "Go no further than this (default: the profile's end, or 2 pi)", option_station,
         &request->to},
        {"step", "S", "Between positions", option_length, &request->step},
        {"by", "centre|contact|distance",
         "What a position measures: the x of the rear centre (default), the x of its contact, or "
         "the distance rolled",
         option_by, &request->by},
        {"solver", "fast|bisect", "The tuned solver (default), or plain bisection", option_choice,
         &request->solver},
        {"output-units", "U", "The unit of lengths in the results (default m)", option_unit,
         &request->output_unit},
    };
    memcpy(out, options, sizeof options);
}

bool request_parse(struct request *request, const struct command *command, int argc, char **argv) {
    struct option_spec ground[GROUP_SIZE];
    struct option_spec vehicle[GROUP_SIZE];
    struct option_spec positions[GROUP_SIZE];
    struct option_spec surface[SURFACE_OPTION_ROWS];
    ground_options(request, ground);
    surface_options(request, surface);
    vehicle_options(&request->vehicle, vehicle);
    position_options(request, positions);
    const struct option_group shared[] = {
        {"Ground", ground},
        {"Surface", surface},
        {"Vehicle (lengths in m, or with a unit; angles in radians, or deg)", vehicle},
        {"Positions", positions},
        {0},
    };
    char repeatable[PART_SIZE] = "wave trailer ";
    text_append(repeatable, sizeof repeatable, "%s",
                command->repeatable ? command->repeatable : "");
    struct command whole = *command;
    whole.repeatable = repeatable;
    return options_parse(&whole, shared, argc, argv) && surface_options_agree(request) &&
           is_consistent(request, command);
}

bool job_open(struct job *job, const struct request *request) {
    struct diagnostics diagnostics = {.note_count = 0};
    return print_diagnostics(&diagnostics, job_load(job, request, &diagnostics));
}

bool job_refuse_position(const struct job *job, trundle_q48 position, trundle_status status) {
    struct diagnostics diagnostics = {.note_count = 0};
    return print_diagnostics(&diagnostics,
                             job_explain_position(job, position, status, &diagnostics));
}
