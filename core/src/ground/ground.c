/* The height and slope of any ground. On a polyline they are correctly rounded. */
#include "ground.h"

#include "../fixed/divide.h"
#include "../fixed/multiply.h"

/* Past this many lines, seeking is quicker than advancing. */
#define MOST_ADVANCES 4

/* Unsigned, since two points may be further apart than a q16 holds. */
ALWAYS_INLINE uint32_t run_of(const struct line_cursor *line) {
    return (uint32_t)line->ahead.x - (uint32_t)line->behind.x;
}

ALWAYS_INLINE int32_t sign_of_rise(const struct line_cursor *line) {
    return line->ahead.y < line->behind.y ? -1 : 1;
}

ALWAYS_INLINE uint32_t size_of_rise(const struct line_cursor *line) {
    return (uint32_t)with_sign((uint32_t)line->ahead.y - (uint32_t)line->behind.y,
                               sign_of_rise(line));
}

/* Several points may share the station, and the highest is the ground there. */
COMPACT static q16 height_at_station(const trundle_prepared_ground *ground,
                                     struct line_cursor *line, q16 x) {
    const trundle_ground_kind *kind = ground->given.kind;
    if (x == Q16_MIN || x == Q16_MAX) {
        return line->behind.y; /* no point is there, only the end of a level line */
    }
    q16 highest = Q16_MIN;
    for (kind->seek(ground, x - 1, line); line->ahead.x == x; next_line(ground, line)) {
        highest = greatest(highest, line->ahead.y);
    }
    return highest;
}

ALWAYS_INLINE void move_to(const trundle_prepared_ground *ground, struct line_cursor *line, q16 x) {
    for (int32_t left = MOST_ADVANCES; line->ahead.x <= x || line->behind.x > x; left--) {
        if (left == 0 || line->behind.x > x || x == Q16_MAX) {
            ground->given.kind->seek(ground, x, line);
            return;
        }
        next_line(ground, line);
    }
}

HOT q16 trundle_polyline_height(const trundle_prepared_ground *ground, struct line_cursor *line,
                                q16 x) {
    move_to(ground, line, x);
    if (x == line->behind.x) {
        return height_at_station(ground, line, x);
    }
    uint32_t along = (uint32_t)x - (uint32_t)line->behind.x;
    const uint32_t run = run_of(line);
    uint32_t rise = size_of_rise(line);
    rise = (rise | run) < ONE(15) ? trundle_scaled_quotient(rise * along + run / 2, run, 0)
                                  : trundle_muldiv_unsigned(rise, along, run);
    return wrapping_add(line->behind.y, with_sign(rise, sign_of_rise(line)));
}

COMPACT static void polyline_at(const trundle_prepared_ground *ground, q16 x,
                                trundle_sample *sample) {
    struct line_cursor line;
    ground->given.kind->seek(ground, x, &line);
    sample->height = trundle_polyline_height(ground, &line, x);
    uint32_t slope = trundle_muldiv_unsigned(size_of_rise(&line), Q16_ONE, run_of(&line));
    int32_t sign = sign_of_rise(&line);
    sample->slope = slope > Q16_MAX ? saturated(sign) : with_sign(slope, sign);
}

HOT static void smooth_at(const trundle_prepared_ground *ground, q16 x, trundle_sample *sample) {
    struct ground_sample found;
    ground->given.kind->sample(ground, x, 0, &found);
    sample->height = from_local(found.height, found.base);
    sample->slope = round_to(found.slope_q25, 25, 16);
}

COMPACT trundle_status trundle_height_and_slope(const trundle_prepared_ground *ground, q16 x,
                                                trundle_sample *sample) {
    static void (*const at[GROUND_FAMILIES])(const trundle_prepared_ground *, q16,
                                             trundle_sample *) = {
        [GROUND_SMOOTH] = smooth_at, [GROUND_POLYLINE] = polyline_at};
    if (!is_defined_at(ground, x)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    at[ground->given.kind->family](ground, x, sample);
    return TRUNDLE_OK;
}

/* ---- Many heights ---- */

struct screen_columns {
    q16 x, step;
    q16 *next, *end;
};

HOT static void smooth_heights(const trundle_prepared_ground *ground,
                               struct screen_columns *columns) {
    for (; columns->next != columns->end; columns->x = wrapping_add(columns->x, columns->step)) {
        trundle_sample sample;
        smooth_at(ground, columns->x, &sample);
        *columns->next++ = sample.height;
    }
}

/* Fills the columns that lie on one line, for one division. Its slope to 22 bits gives a
 * height that is at most 2 LSB short, and the remainder makes that exact. */
HOT static void heights_on_line(const struct line_cursor *line, struct screen_columns *columns) {
    const uint32_t run = run_of(line);
    const uint32_t rise = size_of_rise(line);
    const int32_t sign = sign_of_rise(line);
    const int32_t slope_q30 = rescale((int32_t)trundle_scaled_quotient(rise, run, 22), 22, 30);
    uint32_t along = (uint32_t)columns->x - (uint32_t)line->behind.x;
    q16 *next = columns->next;
    do {
        int32_t up = rescale(mul_high_rough(rescale((q16)along, 16, 25), slope_q30), 23, 16);
        for (uint32_t rest = along * rise + run / 2 - (uint32_t)up * run; rest >= run;
             rest -= run) {
            up++;
        }
        *next++ = line->behind.y + up * sign;
        along += (uint32_t)columns->step;
    } while (along - 1 < run - 1 && next != columns->end);
    columns->next = next;
    columns->x = wrapping_add(line->behind.x, (q16)along);
}

HOT static void polyline_heights(const trundle_prepared_ground *ground,
                                 struct screen_columns *columns) {
    struct line_cursor line;
    ground->given.kind->seek(ground, columns->x, &line);
    while (columns->next != columns->end) {
        move_to(ground, &line, columns->x);
        if (columns->x > line.behind.x && run_of(&line) < ONE(22) &&
            size_of_rise(&line) <= run_of(&line)) {
            heights_on_line(&line, columns);
        } else {
            *columns->next++ = trundle_polyline_height(ground, &line, columns->x);
            columns->x = wrapping_add(columns->x, columns->step);
        }
    }
}

HOT trundle_status trundle_heights_along(const trundle_prepared_ground *ground, q16 x, q16 step,
                                         uint32_t count, q16 *heights) {
    static void (*const fill[GROUND_FAMILIES])(const trundle_prepared_ground *,
                                               struct screen_columns *) = {
        [GROUND_SMOOTH] = smooth_heights, [GROUND_POLYLINE] = polyline_heights};
    if (count == 0) {
        return TRUNDLE_OK;
    }
    int64_t last = x + trundle_product(step, (int32_t)(count - 1));
    if (count > INT32_MAX || last != (q16)last || !is_defined_at(ground, x) ||
        !is_defined_at(ground, (q16)last)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    q16 *const end = heights + count;
    struct screen_columns columns = {x, step, heights, end};
    fill[ground->given.kind->family](ground, &columns);
    return TRUNDLE_OK;
}
