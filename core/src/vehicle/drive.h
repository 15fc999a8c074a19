/* What driving a car and driving a train share. */
#ifndef TRUNDLE_VEHICLE_DRIVE_H
#define TRUNDLE_VEHICLE_DRIVE_H

#include "../../include/trundle/drive.h"
#include "car.h"

/* The next part of a step, of which this much is left. */
q16 trundle_next_part(const trundle_scene *scene, q16 left);

/* One part of trundle_drive_step. */
trundle_status trundle_take_part(const trundle_scene *scene, trundle_drive *drive, q16 part);

/* Turns a wheel by the chord between two of its centres. Straight up or down, it goes the way of
 * the step. */
void trundle_turn_wheel(trundle_turning *turning, q16 radius, const trundle_point *from,
                        const trundle_point *to, q16 step);

#endif
