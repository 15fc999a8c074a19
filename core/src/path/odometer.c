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
HOT static q16 cell_width(const trundle_path *path) {
    q16 width = Q16_INT(8);
    while (width * 2 > path->ground.feature_size) {
        width >>= 1;
    }
    return width;
}

/* Moves the odometer to a cell's start, where s->start is, and keeps that wheel for the next call.
 */
COMPACT static void keep(trundle_odometer *odometer, const struct search *s, int64_t length) {
    odometer->length = length;
    odometer->x = s->origin.x;
    odometer->kept.x = s->origin.x;
    odometer->kept.y = s->origin.y;
    odometer->kept.above = s->start.y;
    odometer->kept.spoke_x = s->start.spoke_x;
    odometer->kept.spoke_y = s->start.spoke_y;
    odometer->kept.angle = trundle_spoke_angle(&s->start);
    odometer->kept.piece = s->start.piece;
}

/* Starts a search at the odometer. One that was just started has kept nothing, whatever it holds.
 */
HOT static trundle_status search_from_odometer(struct search *s, const trundle_path *path,
                                               trundle_odometer *odometer) {
    const uint32_t radius = (uint32_t)local_length(path->radius);
    if (odometer->length == 0 || odometer->kept.x != odometer->x ||
        magnitude(odometer->kept.above) > MOST_CLIMB ||
        magnitude(odometer->kept.spoke_x) > radius + LOCAL_LSB ||
        magnitude(odometer->kept.spoke_y) > radius + LOCAL_LSB) {
        RETURN_IF_FAILED(trundle_search_from(s, path, odometer->x));
        keep(odometer, s, odometer->length);
        return TRUNDLE_OK;
    }
    RETURN_IF_FAILED(begin_search(s, path, odometer->x));
    s->start.x = 0;
    s->start.y = odometer->kept.above;
    s->start.spoke_x = odometer->kept.spoke_x;
    s->start.spoke_y = odometer->kept.spoke_y;
    s->start.piece = odometer->kept.piece;
    s->start.on_wall = 0;
    return trundle_set_origin_height(s, odometer->kept.y);
}

/* Measures the cell that starts at s->start. This and its like are in line to spare the stack. */
ALWAYS_INLINE trundle_status measure_cell(struct search *s, q16 width, struct local_wheel *end,
                                          int64_t *length) {
    if (s->origin.x > s->path->prepared.last_x - width) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    solver_of(s->path)->rest(s, local_length(width), end);
    if (magnitude(end->y) > MOST_CLIMB) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    *length = trundle_length_to(s, trundle_spoke_angle(&s->start), end);
    return TRUNDLE_OK;
}

/* Moves the odometer, and the search that starts there, past the cell that was just measured. */
COMPACT static trundle_status pass_cell(struct search *s, trundle_odometer *odometer,
                                        const struct local_wheel *end, int64_t cell) {
    trundle_copy_wheel(&s->start, end);
    RETURN_IF_FAILED(trundle_move_origin_to_start(s));
    keep(odometer, s, odometer->length + cell);
    return TRUNDLE_OK;
}

/* Moves them back by one cell. */
ALWAYS_INLINE trundle_status wind_back(struct search *s, trundle_odometer *odometer, q16 width,
                                       struct local_wheel *end) {
    int64_t cell = 0;
    RETURN_IF_FAILED(trundle_search_from(s, s->path, q16_sub(odometer->x, width)));
    RETURN_IF_FAILED(measure_cell(s, width, end, &cell));
    keep(odometer, s, odometer->length - cell);
    return TRUNDLE_OK;
}

/* The caller's odometer, or else the spare one, at zero. */
HOT static trundle_odometer *choose_odometer(trundle_odometer *given, trundle_odometer *spare) {
    trundle_odometer *odometer = given != NULL ? given : spare;
    if (given == NULL || magnitude((int32_t)(given->length >> 32)) >= IMPOSSIBLE_METRES) {
        odometer->length = 0;
        odometer->x = 0;
    }
    return odometer;
}

/* Its contact must be about a radius from its centre. */
HOT int32_t trundle_could_be_on_cells(const trundle_path *path, const trundle_wheel *wheel) {
    const uint32_t slack = 2;
    const uint32_t radius = (uint32_t)path->radius;
    const uint32_t across = magnitude(wrapping_sub(wheel->contact.x, wheel->centre.x));
    const uint32_t down = magnitude(wrapping_sub(wheel->contact.y, wheel->centre.y));
    return across <= radius + slack && down <= radius + slack && across + down + slack >= radius;
}

HOT trundle_status trundle_measure_by_cells(const trundle_path *path, trundle_odometer *odometer,
                                            const trundle_wheel *wheel, int64_t *length) {
    const q16 width = cell_width(path);
    const q16 x = wheel->centre.x;
    struct search s;
    struct local_wheel end;
    trundle_odometer spare;
    RETURN_IF_FAILED(begin_search(&s, path, x));
    odometer = choose_odometer(odometer, &spare);
    RETURN_IF_FAILED(search_from_odometer(&s, path, odometer));
    while (x < odometer->x) {
        RETURN_IF_FAILED(wind_back(&s, odometer, width, &end));
    }
    while ((uint32_t)x - (uint32_t)odometer->x >= (uint32_t)width) {
        int64_t cell = 0;
        RETURN_IF_FAILED(measure_cell(&s, width, &end, &cell));
        RETURN_IF_FAILED(pass_cell(&s, odometer, &end, cell));
    }
    trundle_unround_wheel(&s, wheel, &end);
    if (!trundle_could_be_on_cells(path, wheel) || magnitude(end.y) > MOST_CLIMB) {
        solver_of(path)->rest(&s, end.x, &end);
    }
    if (magnitude(end.y) > MOST_CLIMB) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    *length = odometer->length + trundle_length_to(&s, odometer->kept.angle, &end);
    return TRUNDLE_OK;
}

/* Moves s->start forward by a length, towards an end that is `room` ahead along the path. This is
 * false position, then halving if that is slow. */
ALWAYS_INLINE void roll_within(struct search *s, struct local_wheel *end, int64_t room,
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
        const int64_t part =
            is_vertical ? wanted : trundle_length_to(s, trundle_spoke_angle(&s->start), &middle);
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
    trundle_odometer spare;
    int64_t cell = 0;
    odometer = choose_odometer(odometer, &spare);
    RETURN_IF_FAILED(search_from_odometer(s, path, odometer));
    while (odometer->length > length) {
        RETURN_IF_FAILED(wind_back(s, odometer, width, &end));
    }
    for (;;) {
        RETURN_IF_FAILED(measure_cell(s, width, &end, &cell));
        if (odometer->length + cell > length) {
            break;
        }
        RETURN_IF_FAILED(pass_cell(s, odometer, &end, cell));
    }
    roll_within(s, &end, cell, length - odometer->length);
    return trundle_move_origin_to_start(s);
}
