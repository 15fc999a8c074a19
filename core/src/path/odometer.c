/* Length on a path with no pieces: a sum over cells of one width, counted from the odometer's first
 * x.
 *
 * Every call adds up the same integers, so an odometer changes no result, and reversing undoes a
 * drive exactly. */
#include "../fixed/divide.h"
#include "length.h"

/* An eighth of an LSB, in Q32. */
#define NEAR_ENOUGH (Q16_ONE / 8)

#define AIMED_ROUNDS 8

/* No path is this long, so an odometer that says so was never started. */
#define IMPOSSIBLE_METRES ONE(28)

/* Heights are held to LOCAL_LIMIT, so a cell that climbs nearly that far cannot be measured. */
#define MOST_CLIMB (500 * LOCAL_METRE)

/* A power of two, and at most half of the ground's smallest feature. */
static q16 cell_width(const trundle_path *path) {
    q16 width = Q16_INT(8);
    while (width * 2 > path->ground.feature_size) {
        width /= 2;
    }
    return width;
}

/* Starts a search at a cell, and measures it. */
COMPACT static trundle_status measure_cell(struct search *s, const trundle_path *path, q16 x,
                                           q16 width, struct local_wheel *end, int64_t *length) {
    RETURN_IF_FAILED(trundle_search_from(s, path, x));
    if (x > path->prepared.last_x - width) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    solver_of(path)->rest(s, local_length(width), end);
    if (magnitude(end->y) > MOST_CLIMB) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    *length = trundle_length_to(s, end);
    return TRUNDLE_OK;
}

/* Moves the odometer by one cell, either way. */
COMPACT static trundle_status wind(struct search *s, const trundle_path *path,
                                   trundle_odometer *odometer, q16 step) {
    struct local_wheel end;
    int64_t length = 0;
    const q16 next = q16_add(odometer->x, step);
    RETURN_IF_FAILED(
        measure_cell(s, path, least(odometer->x, next), (q16)magnitude(step), &end, &length));
    odometer->length += step < 0 ? -length : length;
    odometer->x = next;
    return TRUNDLE_OK;
}

static void check_odometer(trundle_odometer *odometer) {
    if (magnitude((int32_t)(odometer->length >> 32)) >= IMPOSSIBLE_METRES) {
        odometer->length = 0;
        odometer->x = 0;
    }
}

trundle_status trundle_measure_by_cells(const trundle_path *path, trundle_odometer *odometer,
                                        const trundle_wheel *wheel, int64_t *length) {
    const q16 width = cell_width(path);
    const q16 x = wheel->centre.x;
    struct search s;
    struct local_wheel end;
    RETURN_IF_FAILED(begin_search(&s, path, x));
    check_odometer(odometer);
    while (x < odometer->x || (uint32_t)x - (uint32_t)odometer->x >= (uint32_t)width) {
        RETURN_IF_FAILED(wind(&s, path, odometer, x < odometer->x ? -width : width));
    }
    RETURN_IF_FAILED(trundle_search_from(&s, path, odometer->x));
    trundle_unround_wheel(&s, wheel, &end);
    if (!trundle_has_contact(path, wheel) || magnitude(end.y) > MOST_CLIMB) {
        solver_of(path)->rest(&s, end.x, &end);
    }
    *length = odometer->length + trundle_length_to(&s, &end);
    return TRUNDLE_OK;
}

/* Moves s->start forward by a length, towards an end that is `room` ahead along the path. This is
 * false position, then halving if that is slow. */
COMPACT static void roll_within(struct search *s, struct local_wheel *end, int64_t room,
                                int64_t wanted) {
    struct local_wheel middle;
    for (int32_t round = 1; wanted > NEAR_ENOUGH && room - wanted > NEAR_ENOUGH; round++) {
        int32_t fraction = trundle_muldiv((int32_t)(wanted >> (32 - 20)), ONE(30),
                                          (int32_t)(room >> (32 - 20)) + 1);
        const int32_t is_vertical = end->x - s->start.x <= 1;
        trundle_copy_wheel(&s->low, &s->start);
        trundle_copy_wheel(&s->high, end);
        s->direction = 1;
        trundle_try_between(s, round > AIMED_ROUNDS && !is_vertical ? ONE(30) / 2 : fraction);
        trundle_copy_wheel(&middle, &s->trial);
        const int64_t part = is_vertical ? wanted : trundle_length_to(s, &middle);
        if (part <= wanted) {
            trundle_copy_wheel(&s->start, &middle);
            wanted -= part;
            room -= part;
        } else {
            trundle_copy_wheel(end, &middle);
            room = part;
        }
    }
    if (wanted > NEAR_ENOUGH) {
        trundle_copy_wheel(&s->start, end);
    }
}

COMPACT trundle_status trundle_locate_by_cells(struct search *s, const trundle_path *path,
                                               trundle_odometer *odometer, int64_t length) {
    const q16 width = cell_width(path);
    struct local_wheel end;
    int64_t cell = 0;
    check_odometer(odometer);
    while (odometer->length > length) {
        RETURN_IF_FAILED(wind(s, path, odometer, -width));
    }
    for (;;) {
        RETURN_IF_FAILED(measure_cell(s, path, odometer->x, width, &end, &cell));
        if (odometer->length + cell > length) {
            break;
        }
        odometer->length += cell;
        odometer->x += width;
    }
    roll_within(s, &end, cell, length - odometer->length);
    return trundle_move_origin_to_start(s);
}
