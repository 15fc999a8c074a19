/* The table of settings, and the parsers of their values. */
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/design/design.h"
#include "lib/site/request.h"

#include <strings.h>

/* Each takes the setting, its `target` in a request, and the user's `text`. */
#define PARSER(name)                                                                               \
    static bool name(const struct setting *setting, void *target, const char *text,                \
                     struct diagnostics *diagnostics)

#define REFUSE(expected)                                                                           \
    diag_fail(diagnostics, "--%s: expected %s, not '%s'", setting->name, expected, text)

/* The parts of "a, b,c". Returns how many there are. */
static size_t split_commas(const char *text, GStrv *parts) {
    *parts = g_strsplit(text, ",", 0);
    for (char **part = *parts; *part; part++) {
        g_strchug(*part);
    }
    return g_strv_length(*parts);
}

int choice_among(const char *choices, const char *word) {
    for (int index = 0; *choices; index++) {
        size_t length = strcspn(choices, "|");
        if (length == strlen(word) && strncasecmp(choices, word, length) == 0) {
            return index;
        }
        choices += length + (choices[length] == '|');
    }
    return -1;
}

/* ---- Plain values ---- */

PARSER(parse_flag) {
    *(bool *)target = true;
    return !text || !*text || REFUSE("no value");
}

PARSER(parse_text) {
    *(const char **)target = text;
    return *text || REFUSE(setting->value);
}

PARSER(parse_choice) {
    *(int *)target = choice_among(setting->value, text);
    return *(int *)target >= 0 || REFUSE(setting->value);
}

/* From 1, so that 0 means that none was given. */
PARSER(parse_given_choice) {
    *(int *)target = 1 + choice_among(setting->value, text);
    return *(int *)target > 0 || REFUSE(setting->value);
}

PARSER(parse_length) {
    struct given_length *length = target;
    length->given = length_parse(text, &length->metres);
    return length->given || REFUSE(LENGTH_FORMS);
}

PARSER(parse_station) {
    return station_parse(text, target) || REFUSE(STATION_FORMS);
}

PARSER(parse_angle) {
    struct given_angle *angle = target;
    angle->given = angle_parse(text, &angle->radians);
    return angle->given || REFUSE(ANGLE_FORMS);
}

PARSER(parse_unit) {
    const struct unit **unit = target;
    *unit = unit_named(text);
    return *unit || REFUSE(UNIT_NAMES);
}

/* ---- The ground ---- */

PARSER(parse_wave) {
    struct request *request = target;
    if (request->wave_count == TRUNDLE_MAX_WAVES) {
        return diag_fail(diagnostics, "{wave}: a ground has at most %d waves", TRUNDLE_MAX_WAVES);
    }
    g_auto(GStrv) parts = NULL;
    size_t count = split_commas(text, &parts);
    struct wave_request *wave = &request->waves[request->wave_count++];
    return (count >= 1 && count <= 3 && length_parse(parts[0], &wave->amplitude) &&
            number_parse(count > 1 ? parts[1] : "1", &wave->wavenumber) &&
            number_parse(count > 2 ? parts[2] : "0", &wave->phase)) ||
           REFUSE("A[,K[,PHASE]], such as 0.5 or 20cm,3,pi/2");
}

PARSER(parse_units) {
    const struct unit **units = target;
    g_auto(GStrv) parts = NULL;
    size_t count = split_commas(text, &parts);
    return ((count == 1 || count == 2) && (units[0] = unit_named(parts[0])) &&
            (units[1] = unit_named(parts[count - 1]))) ||
           REFUSE("one or two of " UNIT_NAMES);
}

PARSER(parse_rows) {
    struct read_options *format = target;
    char *end = NULL;
    long long first = strtoll(text, &end, 10);
    long long last = 0;
    if (*end == '-') {
        last = *++end ? strtoll(end, &end, 10) : UINT32_MAX;
    }
    if (*end || first < 1 || last < first || last > UINT32_MAX) {
        return REFUSE("a range such as 1-18, or 19- for the rest");
    }
    format->first_row = (uint32_t)first;
    format->last_row = (uint32_t)last;
    return true;
}

PARSER(parse_cell) {
    const struct given_length *cell = target;
    if (!parse_length(setting, target, text, diagnostics)) {
        return false;
    }
    double spacing = ldexp(decimal_to_double(cell->metres), 32);
    return (spacing >= TRUNDLE_MIN_MAP_SPACING && spacing <= TRUNDLE_MAX_MAP_SPACING) ||
           REFUSE("a length from 1mm to 100m");
}

PARSER(parse_heights) {
    struct given_length *range = target;
    g_auto(GStrv) parts = NULL;
    range[0].given = range[1].given = true;
    return (split_commas(text, &parts) == 2 && length_parse(parts[0], &range[0].metres) &&
            length_parse(parts[1], &range[1].metres) &&
            decimal_compare(range[0].metres, range[1].metres) != 0) ||
           REFUSE("two different levels, of black and of white, such as 0,2.5");
}

/* ---- The vehicle ---- */

/* The setting has the name of the key in a vehicle's file, and takes the same values. */
PARSER(parse_size) {
    g_autofree char *flag = g_strconcat("--", setting->name, NULL);
    return vehicle_sizes_set(target, setting->name, text, flag, 0, diagnostics);
}

PARSER(parse_trailer) {
    struct rig_request *rig = target;
    if (rig->trailer_count == TRUNDLE_MAX_TRAILERS) {
        return diag_fail(diagnostics, "{trailer}: a vehicle tows at most %d trailers",
                         TRUNDLE_MAX_TRAILERS);
    }
    return parse_text(setting, (void *)&rig->trailers[rig->trailer_count++], text, diagnostics);
}

PARSER(parse_point) {
    struct rig_request *rig = target;
    if (rig->point_count == RIG_MAX_POINTS) {
        return diag_fail(diagnostics, "{point}: for more than %d, use a file", RIG_MAX_POINTS);
    }
    return parse_text(setting, (void *)&rig->points[rig->point_count++], text, diagnostics);
}

/* ---- Positions ---- */

PARSER(parse_by) {
    return parse_choice(setting, target, strcasecmp(text, "center") == 0 ? "centre" : text,
                        diagnostics);
}

/* A bare number counts the surface's unit, which is not known yet. */
static bool coordinate_parse(const char *text, struct given_length *coordinate) {
    coordinate->given = true;
    coordinate->awaits_unit = number_parse(text, &coordinate->metres);
    return coordinate->awaits_unit || length_parse(text, &coordinate->metres);
}

PARSER(parse_at) {
    struct request *request = target;
    g_auto(GStrv) parts = NULL;
    request->at_north.given = false;
    if (split_commas(text, &parts) != 2) {
        return parse_station(setting, &request->at, text, diagnostics);
    }
    return (coordinate_parse(parts[0], &request->at) &&
            coordinate_parse(parts[1], &request->at_north)) ||
           REFUSE("an east and a north, such as 10,4.5");
}

/* ---- Maps and routes ---- */

PARSER(parse_count) {
    char *end = NULL;
    long long count = strtoll(text, &end, 10);
    *(uint32_t *)target = (uint32_t)count;
    return (!*end && count >= 1 && count <= UINT32_MAX) || REFUSE("a whole number from 1");
}

PARSER(parse_pose) {
    struct given_pose *pose = target;
    g_auto(GStrv) parts = NULL;
    size_t count = split_commas(text, &parts);
    pose->heading = (struct given_angle){.given = count == 3};
    return ((count == 2 || count == 3) && coordinate_parse(parts[0], &pose->east) &&
            coordinate_parse(parts[1], &pose->north) &&
            (count == 2 || angle_parse(parts[2], &pose->heading.radians))) ||
           REFUSE("E,N,HEADING, such as 10,4.5,90deg");
}

/* ---- Checks and drawings ---- */

PARSER(parse_allowance) {
    if (!parse_length(setting, target, text, diagnostics)) {
        return false;
    }
    double metres = decimal_to_double(((const struct given_length *)target)->metres);
    return (metres >= 0 && metres <= 1000) ||
           diag_fail(diagnostics, "--%s must be from 0 to 1000 m", setting->name);
}

/* A bare number below 1 is rise over run. Any other might be a percentage, degrees or a ratio. */
PARSER(parse_grade) {
    struct grade_limit *limit = target;
    struct decimal bare;
    limit->given = grade_parse(text, &limit->grade);
    if (!limit->given && number_parse(text, &bare)) {
        limit->grade = decimal_to_double(bare);
        limit->given = limit->grade < 1;
    }
    return (limit->given && limit->grade >= 0) || REFUSE(GRADE_FORMS);
}

static bool ratio_parse(const char *text, double *ratio) {
    struct decimal number = {0};
    const char *end = starts_with(text, "1:") ? decimal_scan(text + 2, unit_metre, &number) : NULL;
    *ratio = decimal_to_double(number);
    return end && !*end && *ratio >= 0.1 && *ratio <= 1e6;
}

PARSER(parse_scale) {
    struct vector *ratio = target;
    g_auto(GStrv) parts = NULL;
    size_t count = split_commas(text, &parts);
    return ((count == 1 || count == 2) && ratio_parse(parts[0], &ratio->x) &&
            ratio_parse(parts[count - 1], &ratio->y)) ||
           REFUSE("a scale such as 1:100, or 1:100,1:20 to stretch heights");
}

/* ---- The table ---- */

#define AT(member) offsetof(struct request, member)

/* The rest of the row for a key of a vehicle's file. */
#define SIZE parse_size, AT(vehicle.sizes), RIG

enum {
    SITE = TRUNDLE_FOR_SITE,
    RIG = TRUNDLE_FOR_RIG,
    CHECK = TRUNDLE_FOR_CHECK,
    FIX = TRUNDLE_FOR_FIX,
    MAP = TRUNDLE_FOR_MAP,
    ROUTE = TRUNDLE_FOR_ROUTE,
    VIEW = TRUNDLE_FOR_VIEW,
    DRAWING = TRUNDLE_FOR_DRAWING,
    PLACE = TRUNDLE_FOR_PLACE,
    POSITIONS = TRUNDLE_FOR_POSITIONS | PLACE | CHECK
};

static const struct setting settings_table[] = {
    {.help = "The map"},
    {"headings", "N", "Try exactly so many at each node, evenly from east (default: every heading)",
     parse_count, AT(map.headings), MAP},
    {"value", "worst|best|share",
     "The least clearance over the headings (default), the greatest, or the share that pass",
     parse_choice, AT(map.value), MAP},
    {"margin", "LENGTH", "The least clearance that passes (default 0)", parse_allowance,
     AT(check.margin), MAP},

    {.help = "The route"},
    {"from", "E,N,HEADING", "The start: the middle of the rear axle, and its heading from east",
     parse_pose, AT(route.from), ROUTE},
    {"to", "E,N[,HEADING]", "The goal. With no heading, any will do", parse_pose, AT(route.to),
     ROUTE},
    {"no-reverse", NULL, "Drive only forward", parse_flag, AT(route.no_reverse), ROUTE},

    {.help = "The drive, and what it must meet"},
    {"path", "FILE",
     "On a --surface, the line that the middle of the front axle follows: a table of east and "
     "north, a vector file or a LandXML alignment",
     parse_text, AT(check.path), CHECK | VIEW},
    {"direction", "forward|backward|both",
     "Backward turns the vehicle round, and starts from the other end (default: both along a "
     "line, and forward on a path)",
     parse_given_choice, AT(check.direction), CHECK | FIX},
    {"margin", "LENGTH", "Room to spare: a smaller gap counts as a scrape (default 0)",
     parse_allowance, AT(check.margin), CHECK | FIX | ROUTE},
    {"ceiling", "FILE", "A soffit or beam: a second profile, or a second surface", parse_text,
     AT(check.ceiling), CHECK | FIX | ROUTE},
    {"ceiling-columns", "S,E", "Its columns, as for --columns", parse_text,
     AT(check.ceiling_columns), CHECK | FIX | ROUTE},
    {"headroom", "LENGTH", "A smaller gap under it counts as a strike (default 0)", parse_allowance,
     AT(check.headroom), CHECK | FIX | ROUTE},
    {"walls", "FILE", "Lines or polygons in plan. With no --surface, the ground is level",
     parse_text, AT(check.walls), CHECK | ROUTE | VIEW},
    {"side-margin", "LENGTH", "A smaller gap beside them counts as a strike (default 0)",
     parse_allowance, AT(check.side_margin), CHECK | ROUTE | VIEW},
    {"enclosed", NULL, "A closed wall round the start is the site's boundary", parse_flag,
     AT(check.enclosed), CHECK | ROUTE | VIEW},
    {"max-grade", "GRADE", "The steepest grade allowed, such as 25% or 1:4", parse_grade,
     AT(check.grades[RULE_GRADE]), CHECK | FIX},
    {"max-sag", "GRADE", "The greatest change of grade allowed in a dip", parse_grade,
     AT(check.grades[RULE_SAG]), CHECK},
    {"max-crest", "GRADE", "The greatest allowed at a crest", parse_grade,
     AT(check.grades[RULE_CREST]), CHECK},
    {"min-transition", "LENGTH",
     "Changes of grade that are closer together than this add up (default 0.25)", parse_allowance,
     AT(check.transition), CHECK},

    {.help = "Rows"},
    {"no-spin", NULL, "Leave the spin columns empty, which saves time far out on waves", parse_flag,
     AT(no_spin), PLACE},

    {.help = "Drawing"},
    {"plot", "FILE",
     "Draw the result as .svg, .png or .pdf; or at full size as .dxf, or from a surface as "
     ".geojson or .gpkg",
     parse_text, AT(drawing.path), DRAWING},
    {"title", "TEXT", "The drawing's title", parse_text, AT(drawing.title), DRAWING},
    {"paper", "SIZE", "A4 (default) to A0, letter, legal, tabloid, arch-c or arch-d", parse_text,
     AT(drawing.paper), DRAWING},
    {"scale", "1:N[,1:M]",
     "The scale on paper of the plan or the long section, and perhaps another for heights "
     "(default: the largest that fit)",
     parse_scale, AT(drawing.ratio), DRAWING},

    {.help = "Ground"},
    {"wave", "A[,K[,PHASE]]", "Add A sin(K x + PHASE), up to four times (default 0.5)", parse_wave,
     0, SITE},
    {"profile", "FILE",
     "A table of levels, grades or vertical curves, a LandXML file, - for standard input, or "
     "an example from 'trundle grounds'",
     parse_text, AT(profile), SITE},
    {"formula", "TEXT",
     "y as a function of x, such as x^2/4, over --from to --to (default -5 to 5)", parse_text,
     AT(formula), SITE},
    {"units", "U[,U]",
     "The file's units: one for both, or station then elevation (default: from its header, "
     "else m)",
     parse_units, AT(format.units), SITE},
    {"columns", "S,E",
     "Its station and elevation columns, by name or from 1; or three, for easting, northing "
     "and elevation (default: from its header, else 1,2)",
     parse_text, AT(format.columns), SITE},
    {"as", "points|curves|grades|rises", "What it holds, where its headings do not tell",
     parse_given_choice, AT(format.as), SITE},
    {"start-level", "Y", "Where its grades or rises start (default 0)", parse_length,
     AT(format.start_level), SITE},
    {"layer", "NAME", "Which layer, surface or alignment, where it has several", parse_text,
     AT(format.layer), SITE},
    {"decimal", "auto|point|comma", "Its decimal mark", parse_choice, AT(format.decimal_mark),
     SITE},
    {"rows", "A-B", "Read only these of its rows of data, counted from 1", parse_rows, AT(format),
     SITE},
    {"skip-missing", NULL, "Leave out missing values and unreadable shapes", parse_flag,
     AT(format.skip_missing), SITE},
    {"ends", "level|extend",
     "Beyond its ends the ground is level (default), or keeps the first and last grades",
     parse_choice, AT(ends), SITE},

    {.help = "Surface"},
    {"surface", "FILE|NAME",
     "A raster, grey PNG, table of points, matrix, LandXML, DXF or GIS file, or an example "
     "from 'trundle grounds'",
     parse_text, AT(surface.name), SITE},
    {"cell", "C", "The spacing of a PNG or a matrix, or of a map of triangles", parse_cell,
     AT(format.cell), SITE},
    {"heights", "LOW,HIGH", "The levels of a picture's black and white", parse_heights,
     AT(format.heights), SITE},
    {"heading", "A", "With --at E,N: anticlockwise from east (default 0)", parse_angle,
     AT(surface.heading), POSITIONS},
    {"steer", "A", "Of the front wheels, to the left (default 0)", parse_angle, AT(surface.steer),
     POSITIONS},
    {"poses", "FILE",
     "A table of east, north and heading: to stand at, or for a check to drive through", parse_text,
     AT(surface.poses), POSITIONS},

    {.help = "Vehicle (lengths in m, or with a unit; angles in radians, or deg)"},
    {"vehicle", "NAME|FILE",
     "One from 'trundle vehicles', or an INI file; the options below override it", parse_text,
     AT(vehicle.name), RIG},
    {"trailer", "NAME|FILE", "Tow this, up to three in a row", parse_trailer, AT(vehicle), RIG},
    {"radius", "R", "Of the wheels; 0 is a knife edge (default 0.5)", SIZE},
    {"front-radius", "R", "Of the front wheels, if they differ", SIZE},
    {"tyre", "SIZE", "Their radius and width, from a size such as 205/55R16", SIZE},
    {"tyre-width", "W", "Across the tread, on a surface (default 0: a thin disc)", SIZE},
    {"wheelbase", "L", "Between the axles (default 2)", SIZE},
    {"track", "W", "Between left and right wheels (default 1.2)", SIZE},
    {"width", "W", "Of the body (default: the track)", SIZE},
    {"height", "H", "Of its top, above level ground", SIZE},
    {"clearance", "C", "A straight underside, this far above level ground", SIZE},
    {"front-overhang", "F", "Its reach past the front axle (default 0)", SIZE},
    {"rear-overhang", "B", "Its reach behind the rear axle (default 0)", SIZE},
    {"approach-angle", "A", "Raises its nose, as a brochure gives it, such as 14deg", SIZE},
    {"departure-angle", "A", "Raises its tail", SIZE},
    {"point", "X,HEIGHT", "A corner of its underside; give each, from tail to nose", parse_point,
     AT(vehicle), RIG},
    {"hitch", "X,HEIGHT", "Forward of the rear axle, and above level ground", SIZE},
    {"suspension", "beam|rocker|rocker-bogie", "What carries the wheels (default beam)", SIZE},
    {"pivot", "X,HEIGHT", "Where the rockers turn", SIZE},
    {"bogie", "X,HEIGHT", "Where the bogies turn", SIZE},
    {"middle-axle", "X", "Where a rocker-bogie's middle wheels are", SIZE},
    {"middle-track", "W", "Between them (default: the track)", SIZE},
    {"tandem", "S", "A pair of rear axles, this far apart", SIZE},
    {"steering", "front|corners|skid", "How it turns (default front)", SIZE},
    {"centre-of-mass", "X,HEIGHT", "For the tip margin", SIZE},
    {"max-step", "H",
     "The most that a wheel can climb at a face steeper than 45 degrees (default: its radius, "
     "or the clearance when that is 0); 'none' lifts any limit",
     SIZE},
    {"max-steer", "A", "On a surface, the limit of steering (default 45deg)", SIZE},
    {"turning-radius", "R", "The same, as the radius at the outer front wheel", SIZE},
    {"max-tilt", "A", "Of the body's tilt (default 30deg, as for those below)", SIZE},
    {"max-twist", "A", "Of the twist between the axles", SIZE},
    {"max-rocker", "A", "Of a rocker's angle against the body", SIZE},
    {"max-bogie", "A", "Of a bogie's angle against what carries it", SIZE},
    {"front-tyre", "SIZE", "", parse_size, AT(vehicle.sizes), TRUNDLE_FOR_KEYS},
    {"name", "TEXT", "", parse_text, AT(vehicle.title), TRUNDLE_FOR_KEYS},
    {"body", "KIND", "", parse_text, AT(vehicle.body), TRUNDLE_FOR_KEYS},
    {"caveat", "TEXT", "", parse_text, AT(vehicle.caveat), TRUNDLE_FOR_KEYS},

    {.help = "Positions"},
    {"at", "X", "One position of the rear wheel; on a surface, E,N of the rear axle's middle",
     parse_at, 0, POSITIONS},
    {"from", "A", "The first position (default: the profile's start, or 0)", parse_station,
     AT(from), POSITIONS | TRUNDLE_FOR_RANGE},
    {"to", "B", "Go no further than this (default: the profile's end, or 2 pi)", parse_station,
     AT(to), POSITIONS | TRUNDLE_FOR_RANGE},
    {"step", "S", "Between positions", parse_length, AT(step), POSITIONS},
    {"by", "centre|contact|distance",
     "What a position measures: the x of the rear centre (default), the x of its contact, or "
     "the distance rolled",
     parse_by, AT(by), POSITIONS},
    {"solver", "fast|bisect", "The tuned solver (default), or plain bisection", parse_choice,
     AT(solver), POSITIONS},
    {"output-units", "U", "The unit of lengths in the results (default m)", parse_unit,
     AT(output_unit), POSITIONS | MAP | ROUTE},
};

const struct setting *setting_at(size_t index) {
    return index < COUNT_OF(settings_table) ? &settings_table[index] : NULL;
}
