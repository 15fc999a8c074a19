/* The core's definition of a pose, solved in float: each wheel rests on the centre path, and the
 * front one at the first root. Beside the textbook it shows what the method gains; beside the core,
 * what the number format does. It needs libm and no heap, so it also builds for a microcontroller.
 */
#ifndef TRUNDLE_NEWTON_H
#define TRUNDLE_NEWTON_H

#include "verify/newton/ground.h"

/* A profile's points are written to `points`, as by textbook_float_load. */
void newton_load(struct newton_scene *scene, const trundle_scene *from,
                 struct float_vector *points);

/* The rear wheel whose centre is at x. */
struct textbook_float_wheel newton_rest(const struct newton_scene *scene, float x);

/* On waves, the rear wheel that touches the ground at x, if it can. */
struct textbook_float_wheel newton_touch(const struct newton_scene *scene, float x);

/* Finds the front wheel of a pose that has its rear. False if there is none. */
bool newton_reach(const struct newton_scene *scene, struct textbook_float_pose *pose);

#endif
