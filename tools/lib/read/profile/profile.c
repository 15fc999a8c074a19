#include "lib/read/profile.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <math.h>
#include <stdlib.h>

#define MAX_SPAN ((trundle_q48)PROFILE_MAX_SPAN * Q16_ONE)
#define MAX_OVERSHOOT ((trundle_q48)500 * Q16_ONE) /* of a piece, past each end of its window */

static float rounding_error(struct decimal value, trundle_q48 rounded) {
    return (float)decimal_to_double(decimal_subtract(value, decimal_from_wide(rounded)));
}

/* -1 before the window, 1 after it and 0 within. */
static int side_of(const struct profile *profile, trundle_q48 x) {
    if (profile->window_from.given && x < decimal_to_wide(profile->window_from.metres)) {
        return -1;
    }
    return profile->window_to.given && x > decimal_to_wide(profile->window_to.metres);
}

/* A piece keeps one point on each side of its window, so that it has every line of the whole. */
static void keep(struct profile *profile, struct profile_point point) {
    if (profile->is_piece && profile->count) {
        int direction = profile->direction;
        if (side_of(profile, profile->points[profile->count - 1].x) * direction > 0) {
            return;
        }
        if (side_of(profile, point.x) * direction < 0) {
            profile->count = 0;
        }
    }
    profile->points[profile->count++] = point;
}

static bool is_within_limits(const struct profile *profile) {
    size_t ends = profile->is_piece; /* which profile_finish can cut short */
    return profile->count <= PROFILE_MAX_POINTS &&
           (profile->count <= 2 * ends || llabs(profile->points[profile->count - 1 - ends].x -
                                                profile->points[ends].x) <= MAX_SPAN);
}

static bool refuse_size(const struct profile *profile, size_t line,
                        struct diagnostics *diagnostics) {
    return diag_fail_at(
        diagnostics, profile->file, line,
        "the profile passes the limit of %d points or %d km; take a %spiece of it with "
        "{from} and {to} (or, if its units are wrong, give {units})",
        PROFILE_MAX_POINTS, PROFILE_MAX_SPAN / 1000, profile->is_piece ? "shorter " : "");
}

struct given_length profile_window_end(const struct profile *profile, struct given_length asked) {
    return station_in(asked, profile->reading.units[0] ? profile->reading.units[0] : unit_metre);
}

static bool shrink_to_window(struct profile *profile) {
    if (profile->is_piece || (!profile->window_from.given && !profile->window_to.given)) {
        return false;
    }
    size_t count = profile->count;
    profile->window_from = profile_window_end(profile, profile->window_from);
    profile->window_to = profile_window_end(profile, profile->window_to);
    profile->window_from.metres.whole -= profile->window_margin;
    profile->window_to.metres.whole += profile->window_margin;
    profile->is_piece = true;
    profile->count = 0;
    for (size_t i = 0; i < count; i++) {
        keep(profile, profile->points[i]);
    }
    return is_within_limits(profile);
}

bool profile_add(struct profile *profile, size_t line, struct decimal station,
                 struct decimal elevation, struct diagnostics *diagnostics) {
    if (!profile->count) {
        profile->first = profile->last = station;
    }
    int direction = decimal_compare(station, profile->last);
    if (direction * profile->direction < 0) {
        return diag_fail_at(
            diagnostics, profile->file, line,
            "station %s m is out of order after %s m; sort the rows, or read one run of "
            "them with {rows}",
            decimal_text(station).text, decimal_text(profile->last).text);
    }
    profile->direction = direction ? direction : profile->direction;
    profile->last = station;
    if (!ARRAY_RESERVE(profile->points, profile->capacity, profile->count + 1)) {
        return diag_no_memory(diagnostics);
    }
    trundle_q48 x = decimal_to_wide(station);
    trundle_q48 y = decimal_to_wide(elevation);
    keep(profile,
         (struct profile_point){x, y, rounding_error(station, x), rounding_error(elevation, y)});
    return is_within_limits(profile) || shrink_to_window(profile) ||
           refuse_size(profile, line, diagnostics);
}

void profile_add_label(struct profile *profile, struct decimal station, const char *text) {
    if (*text && profile->label_count < PROFILE_MAX_LABELS) {
        struct profile_label label = {.station = station};
        text_copy_printable(label.text, sizeof label.text, text);
        (void)ARRAY_PUSH(profile->labels, profile->label_capacity, profile->label_count, label);
    }
}

void profile_points_reverse(struct profile_point *points, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        struct profile_point point = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = point;
    }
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
static void cut_short(const struct profile *profile, struct profile_point *end,
                      struct profile_point inner, struct decimal edge,
                      struct diagnostics *diagnostics) {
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
    diag_note_at(
        diagnostics, profile->file, 0,
        "a line too long to hold is cut at station %s m, which moves it by up to 8 micrometres",
        wide_text(end->x, unit_metre).text);
}

static trundle_q48 span_of(const struct profile *profile) {
    return profile->points[profile->count - 1].x - profile->points[0].x;
}

bool profile_finish(struct profile *profile, struct diagnostics *diagnostics) {
    if (profile->direction < 0) {
        diag_note_at(diagnostics, profile->file, 0,
                     "the stations descend, so the rows are read in reverse");
        profile_points_reverse(profile->points, profile->count);
        struct decimal first = profile->first;
        profile->first = profile->last;
        profile->last = first;
    }
    if (profile->count < 2 || span_of(profile) == 0) {
        return diag_fail_at(diagnostics, profile->file, 0, "%s",
                            profile->is_piece ? "the positions asked for lie outside the profile"
                                              : "a profile needs two different stations at least");
    }
    struct profile_point *first = &profile->points[0];
    struct profile_point *last = &profile->points[profile->count - 1];
    if (span_of(profile) > MAX_SPAN && side_of(profile, first->x) < 0) {
        cut_short(profile, first, first[1], profile->window_from.metres, diagnostics);
    }
    if (span_of(profile) > MAX_SPAN && side_of(profile, last->x) > 0) {
        cut_short(profile, last, last[-1], profile->window_to.metres, diagnostics);
    }
    return span_of(profile) <= MAX_SPAN || refuse_size(profile, 0, diagnostics);
}

void profile_free(struct profile *profile) {
    g_clear_pointer(&profile->points, free);
    g_clear_pointer(&profile->labels, free);
    g_clear_pointer(&profile->marks, free);
    alignment_free(&profile->design);
}
