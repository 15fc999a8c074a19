/* Measuring the centre path of smooth ground, in cells of a fixed width counted from x = 0.
 *
 * Every call adds up the same integers, so an odometer changes no result, and reversing undoes a
 * drive exactly. All lengths are Q32. */
#ifndef TRUNDLE_ODOMETER_H
#define TRUNDLE_ODOMETER_H

#include "search.h"

/* Brings the odometer, the origin and s->rear to the start of the cell that holds *length, or with
 * no length, x. Sets s->status if that is out of the span. Returns the cells' width. */
local trundle_wind(search *s, trundle_odometer *odometer, q16 x, const int64_t *length);

/* More than any cell is long. */
#define UNLIMITED ((int64_t)1 << 40)

/* Rolls s->low from s->rear, at the start of a cell, to x or as far as s->wanted allows. What it
 * rolls is taken off s->wanted. */
void trundle_roll_in_cell(search *s, local x);

#endif
