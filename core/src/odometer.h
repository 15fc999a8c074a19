/* Measuring the centre path of smooth ground, in cells of a fixed width counted from x = 0.
 *
 * Every call adds up the same integers, so an odometer changes no result, and reversing undoes a
 * drive exactly. All lengths are Q32. */
#ifndef TRUNDLE_ODOMETER_H
#define TRUNDLE_ODOMETER_H

#include "search.h"

q16 trundle_cell_width(const trundle_scene *scene);

/* Brings the odometer, the origin and s->rear to the start of the cell that holds *length, or with
 * no length, x. Sets s->status if that is out of the span. */
void trundle_wind(search *s, trundle_odometer *odometer, q16 x, const int64_t *length);

/* The length from the origin to x, within a cell. s->rear must be the wheel at the origin. */
int64_t trundle_measure(search *s, local x);

#endif
