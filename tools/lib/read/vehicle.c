#include "lib/read/vehicle.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/table.h"

#include <ini.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_LINES = 100000 };

/* A value, and where it stands. */
struct entry {
    const char *where;
    size_t line;
    struct diagnostics *diagnostics;
    bool is_bare, has_other_unit; /* whether any length had no unit, or one that is not metres */
};

#define refuse(entry, ...)                                                                         \
    diag_fail_at((entry)->diagnostics, (entry)->where, (entry)->line, __VA_ARGS__)

/* ---- Values ---- */

static char *unquoted(char *text) {
    size_t length = strlen(text);
    if (length < 2 || (*text != '"' && *text != '\'') || text[length - 1] != *text) {
        return text;
    }
    text[length - 1] = '\0';
    return trimmed(text + 1);
}

/* "Front overhang" and "front_overhang" are both front-overhang. */
static char *dashed(char *name) {
    return g_strdelimit(trimmed(name), "_ ", '-');
}

static bool read_length(struct entry *entry, char *text, struct decimal *metres) {
    const char *cell = unquoted(trimmed(text));
    enum cell_style style = cell_style(cell);
    struct cell_number number;
    if (style == CELL_MAYBE_COMMA) {
        return refuse(entry, "'%s' could hold decimals or thousands; write it with no comma", cell);
    }
    if (!cell_read(cell, style == CELL_COMMA ? MARK_COMMA : MARK_POINT, unit_metre, &number)) {
        return refuse(entry, "expected a length such as 0.3 or 300 mm (in %s), not '%s'",
                      UNIT_NAMES, cell);
    }
    entry->is_bare = entry->is_bare || (!number.own_unit && decimal_to_wide(number.metres) != 0);
    entry->has_other_unit =
        entry->has_other_unit || (number.own_unit && number.own_unit != unit_metre);
    *metres = number.metres;
    return true;
}

/* With decimal commas, the two are told apart by a semicolon or by a comma and a space. */
static bool read_point(struct entry *entry, char *pair, struct given_point *point) {
    char *separator = strchr(pair, ';') ? strchr(pair, ';') : strstr(pair, ", ");
    if (!separator && strchr(pair, ',') == strrchr(pair, ',')) {
        separator = strchr(pair, ',');
    }
    if (!separator) {
        return refuse(entry, "expected a point as 'X, HEIGHT', not '%s'", pair);
    }
    *separator = '\0';
    point->given = true;
    if (!read_length(entry, pair, &point->x) || !read_length(entry, separator + 1, &point->y)) {
        return false;
    }
    trundle_q48 y = decimal_to_wide(point->y);
    return (llabs(decimal_to_wide(point->x)) <= TRUNDLE_MAX_BODY_EXTENT && y >= 0 &&
            y <= TRUNDLE_MAX_BODY_EXTENT) ||
           refuse(entry, "a point must be within %d m of the rear axle, and not below ground",
                  TRUNDLE_MAX_BODY_EXTENT / Q16_ONE);
}

/* 205/55R16 is 205 mm wide, with walls 55 % of that, on a 16 in rim. 31x10.5R15 is 31 in high. */
static bool read_tyre(struct entry *entry, const char *text, struct decimal *radius,
                      struct given_length *section) {
    char *end = NULL;
    double first = g_ascii_strtod(text + strspn(text, "PLTSplts "), &end);
    char form = *end;
    double second = form ? g_ascii_strtod(end + 1, &end) : 0;
    size_t letters = strspn(end, " -ZRDBzrdb");
    double rim = letters ? g_ascii_strtod(end + letters, &end) : 0;
    double inch = unit_in_metres(unit_inch);
    double diameter = form == '/' ? rim * inch + 2 * first / 1000 * second / 100 : first * inch;
    bool is_metric = form == '/' && first >= 80 && second >= 15 && second <= 120;
    bool is_imperial = (form == 'x' || form == 'X') && first > rim && second > 0;
    if (!(is_metric || is_imperial) || !(rim >= 4 && rim <= 100 && diameter < 10) ||
        (*end && !strchr(" Cc", *end))) {
        return refuse(entry, "expected a tyre size such as 205/55R16 or 31x10.5R15, not '%s'",
                      text);
    }
    *radius = decimal_from_double(diameter / 2);
    section->given = true;
    section->metres = decimal_from_double(is_metric ? first / 1000 : second * inch);
    return true;
}

static bool read_choice(struct entry *entry, const char *key, const char *names, char *text,
                        struct given_choice *choice) {
    g_auto(GStrv) list = g_strsplit(names, " ", 0);
    for (int32_t index = 0; list[index]; index++) {
        if (is_one_of(dashed(text), list[index])) {
            *choice = (struct given_choice){true, index};
            return true;
        }
    }
    return refuse(entry, "the %s must be one of: %s", key, names);
}

/* ---- Sizes ---- */

enum size_kind {
    SIZE_LENGTH,
    SIZE_STEP,
    SIZE_TYRE,
    SIZE_POINT,
    SIZE_ANGLE,
    SIZE_LIMIT,
    SIZE_CHOICE
};

#define AT(member)                                                                                 \
    offsetof(struct vehicle_sizes, member), sizeof(((struct vehicle_sizes *)NULL)->member)
#define MAX_OVERHANG (TRUNDLE_MAX_BODY_EXTENT - TRUNDLE_MAX_WHEELBASE)
#define CENTIMETRE Q16_RATIO(1, 100)

static const struct size_key {
    const char *names; /* the first is its own */
    size_t offset, size;
    enum size_kind kind;
    q16 least, most; /* of a length */
} size_keys[] = {
    {"radius wheel-radius rear-radius", AT(radius), SIZE_LENGTH, 0, TRUNDLE_MAX_RADIUS},
    {"front-radius", AT(front_radius), SIZE_LENGTH, 0, TRUNDLE_MAX_RADIUS},
    {"tyre tire tyres tires rear-tyre rear-tire", AT(radius), SIZE_TYRE, 0, 0},
    {"front-tyre front-tire", AT(front_radius), SIZE_TYRE, 0, 0},
    {"tyre-width tire-width wheel-width", AT(tyre_width), SIZE_LENGTH, 0, TRUNDLE_MAX_RADIUS},
    {"wheelbase wheel-base", AT(wheelbase), SIZE_LENGTH, TRUNDLE_MIN_WHEELBASE,
     TRUNDLE_MAX_WHEELBASE},
    {"track track-width", AT(track), SIZE_LENGTH, 0, TRUNDLE_MAX_TRACK},
    {"width", AT(width), SIZE_LENGTH, CENTIMETRE, TRUNDLE_MAX_TRACK},
    {"height", AT(height), SIZE_LENGTH, CENTIMETRE, TRUNDLE_MAX_BODY_EXTENT},
    {"clearance ground-clearance", AT(clearance), SIZE_LENGTH, 0, TRUNDLE_MAX_BODY_EXTENT},
    {"front-overhang overhang-front", AT(front_overhang), SIZE_LENGTH, 0, MAX_OVERHANG},
    {"rear-overhang overhang-rear", AT(rear_overhang), SIZE_LENGTH, 0, MAX_OVERHANG},
    {"approach-angle approach", AT(approach_angle), SIZE_ANGLE, 0, 0},
    {"departure-angle departure", AT(departure_angle), SIZE_ANGLE, 0, 0},
    {"hitch", AT(hitch), SIZE_POINT, 0, 0},
    {"coupling", AT(coupling), SIZE_POINT, 0, 0},
    {"centre-of-mass center-of-mass centre-of-gravity center-of-gravity", AT(centre_of_mass),
     SIZE_POINT, 0, 0},
    {"suspension", AT(suspension), SIZE_CHOICE, 0, 0},
    {"pivot", AT(pivot), SIZE_POINT, 0, 0},
    {"bogie", AT(bogie), SIZE_POINT, 0, 0},
    {"middle-axle", AT(middle_axle), SIZE_LENGTH, CENTIMETRE, TRUNDLE_MAX_WHEELBASE},
    {"middle-track", AT(middle_track), SIZE_LENGTH, CENTIMETRE, TRUNDLE_MAX_TRACK},
    {"tandem", AT(tandem), SIZE_LENGTH, 0, TRUNDLE_MAX_WHEELBASE},
    {"steering", AT(steering), SIZE_CHOICE, 0, 0},
    {"turning-radius", AT(turning_radius), SIZE_LENGTH, CENTIMETRE, TRUNDLE_MAX_BODY_EXTENT},
    {"max-step", AT(max_step), SIZE_STEP, 0, TRUNDLE_NO_LIMIT},
    {"max-steer", AT(max_steer), SIZE_LIMIT, 0, 0},
    {"max-tilt", AT(max_tilt), SIZE_LIMIT, 0, 0},
    {"max-twist", AT(max_twist), SIZE_LIMIT, 0, 0},
    {"max-rocker", AT(max_rocker), SIZE_LIMIT, 0, 0},
    {"max-bogie", AT(max_bogie), SIZE_LIMIT, 0, 0},
};

static const struct size_key *size_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(size_keys); i++) {
        if (is_one_of(name, size_keys[i].names)) {
            return &size_keys[i];
        }
    }
    return NULL;
}

/* Each kind of size starts with its `given`. */
static bool is_given(const struct vehicle_sizes *sizes, const struct size_key *key) {
    return *(const bool *)((const char *)sizes + key->offset);
}

static void forget_what_is_overruled(struct vehicle_sizes *sizes,
                                     const struct vehicle_sizes *with) {
    if (with->rear_section.given) {
        sizes->tyre_width.given = false;
        sizes->rear_section = with->rear_section;
    }
    sizes->front_section = with->front_section.given ? with->front_section : sizes->front_section;
    if (with->max_steer.given || with->turning_radius.given) {
        sizes->max_steer.given = sizes->turning_radius.given = false;
    }
    if (with->suspension.given && with->suspension.index != SUSPENSION_ROCKER_BOGIE) {
        sizes->bogie.given = sizes->middle_axle.given = sizes->middle_track.given = false;
    }
    if (with->suspension.given) {
        const bool is_beam = with->suspension.index == SUSPENSION_BEAM;
        sizes->pivot.given = sizes->pivot.given && !is_beam;
        sizes->tandem.given = sizes->tandem.given && is_beam;
    }
}

void vehicle_sizes_override(struct vehicle_sizes *sizes, const struct vehicle_sizes *with) {
    forget_what_is_overruled(sizes, with);
    for (const struct size_key *key = size_keys; key < size_keys + COUNT_OF(size_keys); key++) {
        if (is_given(with, key)) {
            memcpy((char *)sizes + key->offset, (const char *)with + key->offset, key->size);
        }
    }
}

static bool read_angle(struct entry *entry, char *text, struct given_angle *angle) {
    g_strdelimit(text, ",", '.');
    return (angle_parse(text, &angle->radians) && angle->radians > 0 && angle->radians < M_PI_2) ||
           refuse(entry,
                  "expected an angle between 0 and 90deg, not '%s'; it is in radians unless it "
                  "ends in deg",
                  text);
}

static bool read_bounded_length(struct entry *entry, const struct size_key *key, char *text,
                                struct given_length *length) {
    if (!read_length(entry, text, &length->metres)) {
        return false;
    }
    q16 value = decimal_to_q16(length->metres);
    return (value >= key->least && value <= key->most) ||
           refuse(entry, "the %.*s must be from %.2g to %g m, not %s m",
                  (int)strcspn(key->names, " "), key->names, (double)key->least / Q16_ONE,
                  (double)key->most / Q16_ONE, decimal_text(length->metres).text);
}

static bool read_size(struct entry *entry, const struct size_key *key, char *text,
                      struct vehicle_sizes *sizes) {
    void *target = (char *)sizes + key->offset;
    struct given_length *length = target;
    const bool is_none = is_one_of(text, "none");
    *(bool *)target = true;
    switch (key->kind) {
    case SIZE_TYRE:
        return read_tyre(entry, text, &length->metres,
                         length == &sizes->radius ? &sizes->rear_section : &sizes->front_section);
    case SIZE_POINT:
        return read_point(entry, text, target);
    case SIZE_CHOICE:
        return read_choice(entry, key->names,
                           target == &sizes->steering ? STEERING_NAMES : SUSPENSION_NAMES, text,
                           target);
    case SIZE_LIMIT:
        ((struct given_angle *)target)->radians = INFINITY;
        return is_none || read_angle(entry, text, target);
    case SIZE_ANGLE:
        return read_angle(entry, text, target);
    case SIZE_STEP:
        length->metres = decimal_from_wide(TRUNDLE_NO_LIMIT);
        return is_none || read_bounded_length(entry, key, text, length);
    default:
        return read_bounded_length(entry, key, text, length);
    }
}

bool vehicle_sizes_set(struct vehicle_sizes *sizes, const char *key, const char *text,
                       const char *where, size_t line, struct diagnostics *diagnostics) {
    struct entry entry = {.where = where, .line = line, .diagnostics = diagnostics};
    g_autofree char *copy = g_strdup(text);
    return size_named(key) ? read_size(&entry, size_named(key), copy, sizes)
                           : refuse(&entry, "'%.40s' is no value for %s", text, key);
}

/* ---- Keys ---- */

struct vehicle_reader {
    struct lines lines;
    struct entry entry;
    struct vehicle *vehicle;
    struct given_choice body;
    char words_given[64]; /* the keys that are not sizes or points, so far */
};

static bool add_underside_point(struct entry *entry, char *text, struct vehicle *vehicle) {
    struct given_point given;
    if (!read_point(entry, text, &given)) {
        return false;
    }
    trundle_point point = {decimal_to_q16(given.x), decimal_to_q16(given.y)};
    uint32_t count = vehicle->underside_count;
    if (count && point.x < vehicle->underside[count - 1].x) {
        return refuse(entry, "the point is behind the one before; list them from tail to nose");
    }
    if (count == VEHICLE_MAX_POINTS) {
        return refuse(entry, "an underside has at most %d points", VEHICLE_MAX_POINTS);
    }
    vehicle->underside[vehicle->underside_count++] = point;
    return true;
}

static bool read_words(struct entry *entry, const char *key, const char *value, char *words,
                       size_t size) {
    if (strlen(value) >= size) {
        return refuse(entry, "the %s is longer than %zu bytes", key, size - 1);
    }
    text_copy_printable(words, size, value);
    return true;
}

static bool refuse_key(struct entry *entry, const char *key) {
    char keys[1024] = "";
    for (size_t i = 0; i < COUNT_OF(size_keys); i++) {
        const char *names = size_keys[i].names;
        text_append(keys, sizeof keys, "%.*s, ", (int)strcspn(names, " "), names);
    }
    return refuse(entry, "unknown key '%s'; the keys are name, %spoint, towed_by, body and caveat",
                  key, g_strdelimit(keys, "-", '_'));
}

static bool read_pair(struct vehicle_reader *reader, const char *key, char *value) {
    struct vehicle *vehicle = reader->vehicle;
    struct entry *entry = &reader->entry;
    if (*key && is_one_of(key, reader->words_given)) {
        return refuse(entry, "the %s is given twice", key);
    }
    if (is_one_of(key, "name caveat towed-by body")) {
        text_append(reader->words_given, sizeof reader->words_given, "%s ", key);
    }
    if (is_one_of(key, "name")) {
        return read_words(entry, key, value, vehicle->name, sizeof vehicle->name);
    }
    if (is_one_of(key, "caveat")) {
        return read_words(entry, key, value, vehicle->caveat, sizeof vehicle->caveat);
    }
    if (is_one_of(key, "towed-by")) {
        return read_words(entry, key, value, vehicle->towed_by, sizeof vehicle->towed_by);
    }
    if (is_one_of(key, "body")) {
        return read_choice(entry, "body", BODY_NAMES, value, &reader->body);
    }
    if (is_one_of(key, "point")) {
        return add_underside_point(entry, value, vehicle);
    }
    const struct size_key *size = size_named(key);
    if (!size) {
        return refuse_key(entry, key);
    }
    if (is_given(&vehicle->sizes, size)) {
        const bool is_radius = size->offset == offsetof(struct vehicle_sizes, radius);
        return refuse(entry, "the %s is given twice", is_radius ? "radius" : key);
    }
    return read_size(entry, size, value, &vehicle->sizes);
}

bool vehicle_words_set(struct vehicle *vehicle, const char *key, const char *text,
                       struct diagnostics *diagnostics) {
    struct vehicle_reader reader = {.vehicle = vehicle, .entry.diagnostics = diagnostics};
    g_autofree char *value = g_strdup(text);
    bool read = !text || read_pair(&reader, key, value);
    vehicle->body = reader.body.given ? (enum body_kind)reader.body.index : vehicle->body;
    return read;
}

static int on_pair(void *context, const char *section, const char *name, const char *text) {
    struct vehicle_reader *reader = context;
    const struct vehicle_sizes *sizes = &reader->vehicle->sizes;
    (void)section; /* no key means two things, so sections are only for the eye */
    g_autofree char *key = g_strdup(name);
    g_autofree char *value = g_strdup(text);
    bool read = read_pair(reader, dashed(key), unquoted(trimmed(value)));
    bool is_straight = sizes->clearance.given || sizes->front_overhang.given ||
                       sizes->rear_overhang.given || sizes->approach_angle.given ||
                       sizes->departure_angle.given;
    if (read && is_straight && reader->vehicle->underside_count) {
        read = refuse(&reader->entry,
                      "give the underside as points, or as clearance and overhangs, not both");
    }
    reader->lines.failed = !read;
    return true;
}

/* ---- Lines, tidied for inih ---- */

static bool is_length(const char *text, size_t length) {
    g_autofree char *copy = g_strndup(text, length);
    return cell_is_number(unquoted(trimmed(copy)));
}

/* In "point = 0,4 ; 0,12" the semicolon parts two lengths, and starts no comment. */
static bool parts_two_lengths(const char *line, const char *sign) {
    const char *value = line + strcspn(line, "=:");
    g_autofree char *key = g_strndup(line, (size_t)(value - line));
    const struct size_key *size = size_named(dashed(key));
    return (size ? size->kind == SIZE_POINT : is_one_of(key, "point")) && *sign == ';' &&
           value < sign && is_length(value + 1, (size_t)(sign - value - 1)) &&
           is_length(sign + 1, strcspn(sign + 1, "#;"));
}

/* inih would join an indented line to the one above, and keep a comment that starts with #. A
 * spreadsheet adds quotes and empty cells. */
static char *tidied(char *line) {
    size_t length = strlen(line);
    while (length && strchr(",;\t ", line[length - 1])) {
        line[--length] = '\0';
    }
    line = unquoted(trimmed(line));
    for (char *next = line; *next; next++) {
        if ((*next != '#' && *next != ';') || (next > line && !strchr(" \t", next[-1]))) {
            continue;
        }
        if (!parts_two_lengths(line, next)) {
            *next = '\0';
            break;
        }
        /* Close it up, or inih would cut there too. */
        for (char *gap = next; strchr(" \t", gap[-1]); gap--) {
            gap[0] = ' ';
            gap[-1] = ';';
        }
    }
    return line;
}

static char *next_line(char *buffer, int size, void *context) {
    struct vehicle_reader *reader = context;
    struct lines *lines = &reader->lines;
    char *line = lines_next(lines);
    if (!line) {
        return NULL;
    }
    reader->entry.line = lines->number;
    line = tidied(line);
    if (lines->number > MAX_LINES) {
        (void)lines_fail(lines, "the file passes the limit of %d lines", MAX_LINES);
    } else if (snprintf(buffer, (size_t)size, "%s", line) >= size - 1) {
        (void)lines_fail(lines, "the line is longer than %d bytes", size - 2);
    } else if (*line && (*line == '[' ? !strchr(line, ']') : !strpbrk(line, "=:"))) {
        (void)lines_fail(lines, "expected 'key = value', '[section]' or a comment");
    }
    return lines->failed ? NULL : buffer;
}

bool vehicle_read(struct source *source, struct vehicle *vehicle, struct diagnostics *diagnostics) {
    *vehicle = (struct vehicle){.body = BODY_CAR};
    struct vehicle_reader reader = {.vehicle = vehicle,
                                    .entry = {.where = source->name, .diagnostics = diagnostics}};
    int fault = lines_open(&reader.lines, source, NULL, diagnostics)
                    ? ini_parse_stream(next_line, &reader, on_pair, &reader)
                    : 0;
    lines_close(&reader.lines);
    reader.entry.line = 0;
    if (reader.lines.failed) {
        return false;
    }
    if (fault) {
        return refuse(&reader.entry, "this is not a file of 'key = value' lines");
    }
    if (!*vehicle->name) {
        text_copy_printable(vehicle->name, sizeof vehicle->name, source->name);
    }
    if (reader.body.given) {
        vehicle->body = (enum body_kind)reader.body.index;
    } else if (vehicle->sizes.coupling.given) {
        vehicle->body = BODY_BOX;
    } else if (vehicle->sizes.suspension.index != SUSPENSION_BEAM) {
        vehicle->body = BODY_ROVER;
    }
    if (reader.entry.is_bare && reader.entry.has_other_unit) {
        diag_warn_at(diagnostics, source->name, 0,
                     "a length with no unit is read in m, though others are in another unit");
    }
    const struct vehicle_sizes *sizes = &vehicle->sizes;
    bool is_giant = sizes->wheelbase.metres.whole >= 50 || sizes->radius.metres.whole >= 3;
    if (reader.entry.is_bare && is_giant) {
        diag_warn_at(diagnostics, source->name, 0,
                     "lengths with no unit are read in m, which makes a giant; if you meant mm or "
                     "in, say so");
    }
    uint32_t count = vehicle->underside_count;
    return !count || vehicle->underside[0].x < vehicle->underside[count - 1].x ||
           refuse(&reader.entry, "an underside needs two points at least, at different x");
}
