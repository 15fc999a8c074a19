#include "lib/scene/request.h"

#include "lib/options/message.h"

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

static bool plain_number(const char *text, struct decimal *value) {
    const char *end = decimal_scan(text, unit_metre, value);
    return end && !*end;
}

static bool option_wave(const struct option_spec *option, const char *text) {
    struct request *request = option->target;
    if (request->wave_count == TRUNDLE_MAX_WAVES) {
        return fail("--wave: a ground has at most %d waves", TRUNDLE_MAX_WAVES);
    }
    char parts[3][PART_SIZE] = {"", "1", "0"};
    struct wave_request *wave = &request->waves[request->wave_count++];
    return (split_commas(text, parts, 3) && length_parse(parts[0], &wave->amplitude) &&
            plain_number(parts[1], &wave->wavenumber) && plain_number(parts[2], &wave->phase)) ||
           option_refuse(option, text, "A[,K[,PHASE]], such as 0.5 or 20cm,3,1.57");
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
    struct profile_format *format = option->target;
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

static bool is_consistent(const struct request *request) {
    const struct profile_format *format = &request->format;
    if (request->profile && request->wave_count) {
        return fail("--wave and --profile are two grounds: give one of them");
    }
    if (!request->profile && (format->columns || format->units[0] || format->decimal_mark ||
                              format->first_row || format->skip_missing)) {
        return fail("--units, --columns, --decimal, --rows and --skip-missing describe a "
                    "--profile, and there is none");
    }
    if (request->at.given && (request->from.given || request->to.given)) {
        return fail("--at is one position: give it or --from and --to, not both");
    }
    if (request->step.given && decimal_compare(request->step.metres, (struct decimal){0, 0}) <= 0) {
        return fail("--step must be above 0");
    }
    if (request->from.given && request->to.given &&
        decimal_compare(request->from.metres, request->to.metres) > 0) {
        return fail("--from must not be above --to");
    }
    return true;
}

bool request_parse(struct request *request, const struct command *command, int argc, char **argv) {
    struct profile_format *format = &request->format;
    const struct option_spec ground[] = {
        {"wave", "A[,K[,PHASE]]", "Add A sin(K x + PHASE), up to four times (default 0.5)",
         option_wave, request},
        {"profile", "FILE",
         "A table of stations and elevations, - for standard input, or an example from 'trundle "
         "grounds'",
         option_text, &request->profile},
        {"units", "U[,U]",
         "The file's units: one for both, or station then elevation (default: from its header, "
         "else m)",
         option_units, format->units},
        {"columns", "S,E",
         "Its station and elevation columns, by name or from 1; or three, for easting, northing "
         "and elevation (default: from its header, else 1,2)",
         option_text, &format->columns},
        {"decimal", "auto|point|comma", "Its decimal mark", option_choice, &format->decimal_mark},
        {"rows", "A-B", "Read only these of its rows of data, counted from 1", option_rows, format},
        {"skip-missing", NULL, "Leave out its rows that lack a value", option_flag,
         &format->skip_missing},
        {0},
    };
    const struct option_spec vehicle[] = {
        {"vehicle", "NAME|FILE",
         "One from 'trundle vehicles', or an INI file; the options below override it", option_text,
         &request->vehicle},
        {"radius", "R", "Of the wheels; 0 is a knife edge (default 0.5)", option_length,
         &request->radius},
        {"wheelbase", "L", "Between the axles (default 2)", option_length, &request->wheelbase},
        {"track", "W", "Between left and right wheels (default 1.2)", option_length,
         &request->track},
        {"clearance", "C", "A straight underside, this far above level ground", option_length,
         &request->clearance},
        {"front-overhang", "F", "Its reach past the front axle (default 0)", option_length,
         &request->front_overhang},
        {"rear-overhang", "B", "Its reach behind the rear axle (default 0)", option_length,
         &request->rear_overhang},
        {0},
    };
    const struct option_spec positions[] = {
        {"at", "X", "One position of the rear wheel", option_length, &request->at},
        {"from", "A", "The first position (default: the profile's start, or 0)", option_length,
         &request->from},
        {"to", "B", "Go no further than this (default: the profile's end, or 2 pi)", option_length,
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
        {0},
    };
    const struct option_group shared[] = {
        {"Ground", ground},
        {"Vehicle (a length is in metres, or ends in " UNIT_NAMES ")", vehicle},
        {"Positions", positions},
        {0},
    };
    return options_parse(command, shared, argc, argv) && is_consistent(request);
}
