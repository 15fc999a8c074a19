#include "options/shared.h"

#include <stdio.h>
#include <string.h>

static bool option_cell(const struct option_spec *option, const char *text) {
    const struct given_length *cell = option->target;
    if (!option_length(option, text)) {
        return false;
    }
    double spacing = ldexp(decimal_to_double(cell->metres), 32);
    return (spacing >= TRUNDLE_MIN_MAP_SPACING && spacing <= TRUNDLE_MAX_MAP_SPACING) ||
           option_refuse(option, text, "a length from 1mm to 100m");
}

static bool option_heights(const struct option_spec *option, const char *text) {
    struct given_length *range = option->target;
    const char *comma = strchr(text, ',');
    char low[128];
    snprintf(low, sizeof low, "%.*s", (int)strcspn(text, ","), text);
    range[0].given = range[1].given = true;
    return (comma && length_parse(low, &range[0].metres) &&
            length_parse(comma + 1, &range[1].metres) &&
            decimal_compare(range[0].metres, range[1].metres) != 0) ||
           option_refuse(option, text,
                         "two different levels, of black and of white, such as 0,2.5");
}

void surface_options(struct request *request, struct option_spec out[SURFACE_OPTION_ROWS]) {
    struct surface_request *surface = &request->surface;
    const struct option_spec options[SURFACE_OPTION_ROWS] = {
        {"surface", "FILE|NAME",
         "An ESRI grid, GeoTIFF, grey PNG, gridded table, matrix or LandXML surface, or an example "
         "from 'trundle grounds'",
         option_text, &surface->name},
        {"cell", "C", "The spacing of a PNG or a matrix, or of the samples of a LandXML surface",
         option_cell, &request->format.cell},
        {"heights", "LOW,HIGH", "The levels of a picture's black and white", option_heights,
         request->format.heights},
        {"heading", "A", "With --at E,N: anticlockwise from east (default 0)", option_angle,
         &surface->heading},
        {"steer", "A", "Of the front wheels, to the left (default 0)", option_angle,
         &surface->steer},
        {"poses", "FILE", "A table of east, north, heading and perhaps steer", option_text,
         &surface->poses},
    };
    memcpy(out, options, sizeof options);
}

static bool agree_on_a_surface(const struct request *request) {
    const struct surface_request *surface = &request->surface;
    if (request->profile || request->formula || request->wave_count) {
        return fail("--surface is a ground of its own: leave out --profile, --formula and --wave");
    }
    if (request->from.given || request->to.given || request->step.given || request->by ||
        request->solver || request->ends || request->format.as ||
        request->format.start_level.given) {
        return fail("--from, --to, --step, --by, --solver, --ends, --as and --start-level are for "
                    "ground along a "
                    "line, not for a --surface");
    }
    if (request->at.given != request->at_north.given) {
        return fail("on a surface, --at takes an east and a north, as in --at 10,4");
    }
    if (request->at.given && surface->poses) {
        return fail("--at is one pose: give it or --poses, not both");
    }
    if (surface->poses && strcmp(surface->poses, "-") == 0 && strcmp(surface->name, "-") == 0) {
        return fail("--surface and --poses cannot both be standard input");
    }
    return fabs(surface->steer.radians) <= M_PI / 2 ||
           fail("--steer is at most a quarter turn; for degrees, write it as in 30deg");
}

bool surface_options_agree(const struct request *request) {
    const struct surface_request *surface = &request->surface;
    if (surface->name) {
        return agree_on_a_surface(request);
    }
    return !(surface->poses || surface->heading.given || surface->steer.given ||
             request->format.cell.given || request->format.heights[0].given) ||
           fail("--cell, --heights, --heading, --steer and --poses go with a --surface, and there "
                "is none");
}
