#include "common/vehicle.h"

#include "common/cell.h"
#include "lib/base/text.h"
#include "lib/options/message.h"

#include <ini.h>
#include <stdlib.h>
#include <string.h>

struct reading {
    struct text_file *file;
    struct vehicle *vehicle;
    bool failed;
};

#define refuse(reading, ...)                                                                       \
    fail_at(text_file_name((reading)->file), text_file_line((reading)->file), __VA_ARGS__)

/* ---- Lines, tidied for inih ---- */

static char *unquoted(char *text) {
    size_t length = strlen(text);
    if (length < 2 || (*text != '"' && *text != '\'') || text[length - 1] != *text) {
        return text;
    }
    text[length - 1] = '\0';
    return trimmed(text + 1);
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
        if ((*next == '#' || *next == ';') && (next == line || strchr(" \t", next[-1]))) {
            *next = '\0';
            break;
        }
    }
    return line;
}

static char *next_line(char *buffer, int size, void *context) {
    struct reading *reading = context;
    char *line = reading->failed ? NULL : text_file_next(reading->file);
    if (!line) {
        return NULL;
    }
    if (snprintf(buffer, (size_t)size, "%s", tidied(line)) < size - 1) {
        return buffer;
    }
    reading->failed = !refuse(reading, "the line is longer than %d bytes", size - 2);
    return NULL;
}

/* ---- Values ---- */

static bool read_length(const struct reading *reading, char *text, struct decimal *metres) {
    const char *cell = unquoted(trimmed(text));
    enum cell_style style = cell_style(cell);
    struct cell_number number;
    if (style == CELL_MAYBE_COMMA) {
        return refuse(reading, "'%s' could hold decimals or thousands; write it with no comma",
                      cell);
    }
    if (!cell_read(cell, style == CELL_COMMA ? MARK_COMMA : MARK_POINT, unit_metre, &number)) {
        return refuse(reading, "expected a length such as 0.3 or 300 mm (in %s), not '%s'",
                      UNIT_NAMES, cell);
    }
    *metres = number.metres;
    return true;
}

/* With decimal commas, the two are told apart by a semicolon or by a comma and a space. */
static char *find_separator(char *pair) {
    char *separator = strchr(pair, ';') ? strchr(pair, ';') : strstr(pair, ", ");
    if (!separator && strchr(pair, ',') == strrchr(pair, ',')) {
        separator = strchr(pair, ',');
    }
    return separator;
}

static bool read_point(const struct reading *reading, char *pair) {
    struct vehicle *vehicle = reading->vehicle;
    char *separator = find_separator(pair);
    if (!separator) {
        return refuse(reading, "expected 'point = X, HEIGHT', not '%s'", pair);
    }
    *separator = '\0';
    struct decimal x;
    struct decimal y;
    if (!read_length(reading, pair, &x) || !read_length(reading, separator + 1, &y)) {
        return false;
    }
    trundle_point point = {decimal_to_q16(x), decimal_to_q16(y)};
    uint32_t count = vehicle->underside_count;
    if (llabs(point.x) > TRUNDLE_MAX_BODY_EXTENT || point.y < 0 ||
        point.y > TRUNDLE_MAX_BODY_EXTENT) {
        return refuse(reading, "a point must be within %d m of the rear axle, and not below ground",
                      TRUNDLE_MAX_BODY_EXTENT / Q16_ONE);
    }
    if (count && point.x < vehicle->underside[count - 1].x) {
        return refuse(reading, "the point is behind the one before; list them from tail to nose");
    }
    if (count == VEHICLE_MAX_POINTS) {
        return refuse(reading, "an underside has at most %d points", VEHICLE_MAX_POINTS);
    }
    vehicle->underside[vehicle->underside_count++] = point;
    return true;
}

/* ---- Keys ---- */

static bool read_size(const struct reading *reading, const char *key, char *value) {
    struct vehicle *vehicle = reading->vehicle;
    const struct {
        const char *name, *other_names;
        struct given_length *length;
    } sizes[] = {
        {"radius", "wheel-radius", &vehicle->radius},
        {"wheelbase", "wheel-base", &vehicle->wheelbase},
        {"track", "track-width", &vehicle->track},
        {"clearance", "ground-clearance", &vehicle->clearance},
        {"front-overhang", "overhang-front", &vehicle->front_overhang},
        {"rear-overhang", "overhang-rear", &vehicle->rear_overhang},
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct given_length *length = sizes[i].length;
        if (!is_one_of(key, sizes[i].name) && !is_one_of(key, sizes[i].other_names)) {
            continue;
        }
        if (length->given) {
            return refuse(reading, "the %s is given twice", sizes[i].name);
        }
        length->given = true;
        return read_length(reading, value, &length->metres) &&
               vehicle_check_length(text_file_name(reading->file), text_file_line(reading->file),
                                    sizes[i].name, length->metres);
    }
    return refuse(reading,
                  "unknown key '%s'; the keys are name, radius, wheelbase, track, clearance, "
                  "front_overhang, rear_overhang and point",
                  key);
}

static bool read_pair(const struct reading *reading, const char *name, const char *text) {
    struct vehicle *vehicle = reading->vehicle;
    char key_copy[INI_MAX_LINE];
    char value_copy[INI_MAX_LINE];
    snprintf(key_copy, sizeof key_copy, "%s", name);
    snprintf(value_copy, sizeof value_copy, "%s", text);
    char *key = trimmed(key_copy);
    char *value = unquoted(trimmed(value_copy));
    for (char *gap; (gap = strpbrk(key, "_ "));) {
        *gap = '-';
    }
    if (is_one_of(key, "name")) {
        return snprintf(vehicle->name, sizeof vehicle->name, "%s", value) <
                   (int)sizeof vehicle->name ||
               refuse(reading, "the name is longer than %zu bytes", sizeof vehicle->name - 1);
    }
    if (!(is_one_of(key, "point") ? read_point(reading, value) : read_size(reading, key, value))) {
        return false;
    }
    bool is_straight =
        vehicle->clearance.given || vehicle->front_overhang.given || vehicle->rear_overhang.given;
    return !is_straight || !vehicle->underside_count ||
           refuse(reading, "give the underside as points, or as clearance and overhangs, not both");
}

static int on_pair(void *context, const char *section, const char *name, const char *value) {
    struct reading *reading = context;
    (void)section; /* no key means two things, so sections are only for the reader's eye */
    reading->failed = !read_pair(reading, name, value);
    return true;
}

bool vehicle_read(struct text_file *file, struct vehicle *vehicle) {
    struct reading reading = {file, vehicle, false};
    int bad_line = ini_parse_stream(next_line, &reading, on_pair, &reading);
    if (reading.failed || text_file_failed(file)) {
        return false;
    }
    if (bad_line) {
        return fail_at(text_file_name(file), bad_line > 0 ? (size_t)bad_line : 0,
                       "expected 'key = value', '[section]' or a comment");
    }
    uint32_t count = vehicle->underside_count;
    return !count || vehicle->underside[0].x < vehicle->underside[count - 1].x ||
           fail_at(text_file_name(file), 0,
                   "an underside needs two points at least, at different x");
}
