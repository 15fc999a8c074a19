#include "common/section.h"

#include "lib/options/message.h"

#include <math.h>
#include <stdlib.h>

#define MAX_SPAN ((trundle_q48)SECTION_MAX_SPAN * Q16_ONE)
#define MAX_OVERSHOOT ((trundle_q48)500 * Q16_ONE) /* of a piece, past each end of its window */

static float rounding_error(struct decimal value, trundle_q48 rounded) {
    return (float)decimal_to_double(decimal_subtract(value, decimal_from_wide(rounded)));
}

/* -1 before the window, 1 after it and 0 within. */
static int side_of(const struct section *section, trundle_q48 x) {
    if (section->window_from.given && x < decimal_to_wide(section->window_from.metres)) {
        return -1;
    }
    return section->window_to.given && x > decimal_to_wide(section->window_to.metres);
}

/* A piece keeps one point on each side of its window, so that it has every line of the whole. */
static void keep(struct section *section, struct section_point point) {
    if (section->is_piece && section->count) {
        int direction = section->direction;
        if (side_of(section, section->points[section->count - 1].x) * direction > 0) {
            return;
        }
        if (side_of(section, point.x) * direction < 0) {
            section->count = 0;
        }
    }
    section->points[section->count++] = point;
}

static bool is_within_limits(const struct section *section) {
    size_t ends = section->is_piece; /* which section_finish can cut short */
    return section->count <= SECTION_MAX_POINTS &&
           (section->count <= 2 * ends || llabs(section->points[section->count - 1 - ends].x -
                                                section->points[ends].x) <= MAX_SPAN);
}

static bool refuse_size(const struct section *section, size_t line) {
    return fail_at(section->file, line,
                   "the profile passes the limit of %d points or %d km; take a %spiece of it with "
                   "--from and --to (or, if its units are wrong, give --units)",
                   SECTION_MAX_POINTS, SECTION_MAX_SPAN / 1000,
                   section->is_piece ? "shorter " : "");
}

static bool shrink_to_window(struct section *section) {
    if (section->is_piece || (!section->window_from.given && !section->window_to.given)) {
        return false;
    }
    size_t count = section->count;
    section->is_piece = true;
    section->count = 0;
    for (size_t i = 0; i < count; i++) {
        keep(section, section->points[i]);
    }
    return is_within_limits(section);
}

static bool make_room(struct section *section) {
    if (section->count < section->capacity) {
        return true;
    }
    size_t capacity = section->capacity + section->capacity / 2 + 1024;
    struct section_point *points = reallocarray(section->points, capacity, sizeof *points);
    if (!points) {
        return fail("out of memory");
    }
    section->points = points;
    section->capacity = capacity;
    return true;
}

static bool follow_order(struct section *section, size_t line, struct decimal station) {
    if (!section->count) {
        section->first = section->last = station;
    }
    int direction = decimal_compare(station, section->last);
    if (direction * section->direction < 0) {
        return fail_at(section->file, line,
                       "station %s m is out of order after %s m; sort the rows, or read one run of "
                       "them with --rows",
                       decimal_text(station).text, decimal_text(section->last).text);
    }
    if (direction) {
        section->direction = direction;
    }
    section->last = station;
    return true;
}

bool section_add(struct section *section, size_t line, struct decimal station,
                 struct decimal elevation) {
    if (!follow_order(section, line, station) || !make_room(section)) {
        return false;
    }
    trundle_q48 x = decimal_to_wide(station);
    trundle_q48 y = decimal_to_wide(elevation);
    keep(section,
         (struct section_point){x, y, rounding_error(station, x), rounding_error(elevation, y)});
    return is_within_limits(section) || shrink_to_window(section) || refuse_size(section, line);
}

static void reverse(struct section *section) {
    for (size_t i = 0, j = section->count - 1; i < j; i++, j--) {
        struct section_point point = section->points[i];
        section->points[i] = section->points[j];
        section->points[j] = point;
    }
    struct decimal first = section->first;
    section->first = section->last;
    section->last = first;
}

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Draws a distant end point in along its line, to just past the window's edge. The line stays the
 * same if it meets the Q16.16 grid there. */
static void cut_short(const struct section *section, struct section_point *end,
                      struct section_point inner, struct decimal edge) {
    trundle_q48 dx = end->x - inner.x;
    trundle_q48 dy = end->y - inner.y;
    trundle_q48 needed = llabs(decimal_to_wide(edge) - inner.x) + 1;
    if (llabs(dx) <= needed + MAX_OVERSHOOT) {
        return;
    }
    int64_t grid_points = common_divisor(llabs(dx), llabs(dy));
    trundle_q48 stride = llabs(dx) / grid_points;
    int64_t strides = (needed + stride - 1) / stride;
    if (strides * stride <= needed + MAX_OVERSHOOT) {
        end->x = inner.x + dx / grid_points * strides;
        end->y = inner.y + dy / grid_points * strides;
        return;
    }
    end->x = inner.x + (dx < 0 ? -needed : needed);
    end->y = inner.y + llround((double)dy * ((double)needed / fabs((double)dx)));
    note_at(section->file, 0,
            "a line too long to hold is cut at station %s m, which moves it by up to 8 micrometres",
            wide_text(end->x, unit_metre).text);
}

static trundle_q48 span_of(const struct section *section) {
    return section->points[section->count - 1].x - section->points[0].x;
}

bool section_finish(struct section *section) {
    if (section->direction < 0) {
        note_at(section->file, 0, "the stations descend, so the rows are read in reverse");
        reverse(section);
    }
    if (section->count < 2 || span_of(section) == 0) {
        return fail_at(section->file, 0, "%s",
                       section->is_piece ? "the positions asked for lie outside the profile"
                                         : "a profile needs two different stations at least");
    }
    struct section_point *first = &section->points[0];
    struct section_point *last = &section->points[section->count - 1];
    if (span_of(section) > MAX_SPAN && side_of(section, first->x) < 0) {
        cut_short(section, first, first[1], section->window_from.metres);
    }
    if (span_of(section) > MAX_SPAN && side_of(section, last->x) > 0) {
        cut_short(section, last, last[-1], section->window_to.metres);
    }
    return span_of(section) <= MAX_SPAN || refuse_size(section, 0);
}

void section_free(struct section *section) {
    free(section->points);
    section->points = NULL;
}
