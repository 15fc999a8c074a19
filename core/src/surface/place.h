/* trundle_surface_place in two halves, for a drive, which tries poses that it may not keep. */
#ifndef TRUNDLE_SURFACE_PLACE_H
#define TRUNDLE_SURFACE_PLACE_H

#include "chassis.h"

/* The scene is prepared, and the steer is in range. */
trundle_status trundle_stand_car(struct chassis *chassis, const trundle_surface_scene *scene,
                                 const trundle_placement *placement);

void trundle_car_pose(const struct chassis *chassis, const trundle_surface_scene *scene,
                      const trundle_placement *placement, trundle_surface_pose *pose);

#endif
