/* Ground that is the caller's list of points. */
#ifndef TRUNDLE_GROUND_PROFILE_H
#define TRUNDLE_GROUND_PROFILE_H

#include "ground.h"

trundle_status trundle_profile_prepare(trundle_prepared_ground *ground);

/* Checks that the points are in order, and more than `margin` inside the span. */
trundle_status trundle_profile_check(const trundle_ground *profile, q16 margin);

void trundle_profile_seek(const trundle_prepared_ground *ground, q16 x, struct line_cursor *line);
void trundle_profile_next(const trundle_prepared_ground *ground, struct line_cursor *line);
void trundle_profile_pass(const trundle_prepared_ground *ground, struct line_cursor *line, q16 x,
                          struct point_query *query);

#endif
