/* Length along a centre path, in Q32 metres. */
#ifndef TRUNDLE_PATH_LENGTH_H
#define TRUNDLE_PATH_LENGTH_H

#include "search.h"

/* Starts a search, and makes s->start the wheel that has rolled a distance. */
trundle_status trundle_roll_to(struct search *s, const trundle_path *path,
                               trundle_odometer *odometer, trundle_q48 distance);

/* That and its inverse, for each path_meter. The odometer is never NULL. */
trundle_status trundle_locate_by_pieces(struct search *s, const trundle_path *path,
                                        trundle_odometer *odometer, int64_t length);
trundle_status trundle_locate_by_cells(struct search *s, const trundle_path *path,
                                       trundle_odometer *odometer, int64_t length);
trundle_status trundle_measure_by_pieces(const trundle_path *path, trundle_odometer *odometer,
                                         const trundle_wheel *wheel, int64_t *length);
trundle_status trundle_measure_by_cells(const trundle_path *path, trundle_odometer *odometer,
                                        const trundle_wheel *wheel, int64_t *length);

/* The length of the path from s->start to a wheel a little ahead. It uses the bracket and the
 * trial.
 */
int64_t trundle_length_to(struct search *s, const struct local_wheel *end);

#endif
