/* Ground that is the caller's array of evenly spaced heights. */
#ifndef TRUNDLE_GROUND_STRIP_H
#define TRUNDLE_GROUND_STRIP_H

#include "ground.h"

trundle_status trundle_strip_prepare(trundle_prepared_ground *ground);
void trundle_strip_seek(const trundle_prepared_ground *ground, q16 x, struct line_cursor *line);
void trundle_strip_next(const trundle_prepared_ground *ground, struct line_cursor *line);
void trundle_strip_pass(const trundle_prepared_ground *ground, struct line_cursor *line, q16 x,
                        struct point_query *query);

#endif
