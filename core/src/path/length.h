/* Length along a centre path, in Q32 metres. */
#ifndef TRUNDLE_PATH_LENGTH_H
#define TRUNDLE_PATH_LENGTH_H

#include "search.h"

/* Whether a caller's wheel could be one that this path gave. */
int32_t trundle_could_be_on(const trundle_path *path, const trundle_wheel *wheel);
int32_t trundle_could_be_on_pieces(const trundle_path *path, const trundle_wheel *wheel);
int32_t trundle_could_be_on_cells(const trundle_path *path, const trundle_wheel *wheel);

/* roll_to and its inverse, for each path_meter. */
trundle_status trundle_locate_by_pieces(struct search *s, const trundle_path *path,
                                        trundle_odometer *odometer, int64_t length);
trundle_status trundle_locate_by_cells(struct search *s, const trundle_path *path,
                                       trundle_odometer *odometer, int64_t length);
trundle_status trundle_measure_by_pieces(const trundle_path *path, trundle_odometer *odometer,
                                         const trundle_wheel *wheel, int64_t *length);
trundle_status trundle_measure_by_cells(const trundle_path *path, trundle_odometer *odometer,
                                        const trundle_wheel *wheel, int64_t *length);

/* Whether a distance is within 2^30 m, which no path is as long as. */
ALWAYS_INLINE int32_t distance_is_in_range(trundle_q48 distance) {
    return magnitude((int32_t)(distance >> 32)) < ONE(30 + 16 - 32);
}

/* Starts a search, and makes s->start the wheel that has rolled a distance. It is in line to spare
 * the stack. */
ALWAYS_INLINE trundle_status roll_to(struct search *s, const trundle_path *path,
                                     trundle_odometer *odometer, trundle_q48 distance) {
    static trundle_status (*const locate[METERS])(struct search *, const trundle_path *,
                                                  trundle_odometer *, int64_t) = {
        [METER_PIECES] = trundle_locate_by_pieces, [METER_CELLS] = trundle_locate_by_cells};
    if (!distance_is_in_range(distance)) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    return locate[solver_of(path)->meter](s, path, odometer, distance * Q16_ONE);
}

/* From straight down, forward, in Q29 radians. */
int32_t trundle_spoke_angle(const struct local_wheel *wheel);

/* The length of the path from s->start, whose spoke has that angle, to a wheel a little ahead. It
 * uses the bracket and the trial. */
int64_t trundle_length_to(struct search *s, int32_t start_angle_q29, const struct local_wheel *end);

#endif
