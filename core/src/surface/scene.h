/* Checking what stands on a surface. */
#ifndef TRUNDLE_SURFACE_SCENE_H
#define TRUNDLE_SURFACE_SCENE_H

#include "../../include/trundle/surface.h"
#include "../fixed/integer.h"

/* Checks a vehicle against the scene's ground, and builds its linkage. A trailer goes through this
 * as a vehicle whose wheelbase reaches its coupling; a vehicle's `coupling` is NULL. */
trundle_status trundle_fit_vehicle(const trundle_surface_scene *scene,
                                   const trundle_vehicle *vehicle, const trundle_point *coupling,
                                   trundle_linkage *linkage);

/* The last part of preparing a scene, once it has its ground. */
trundle_status trundle_take_vehicle(trundle_surface_scene *scene, const trundle_vehicle *vehicle);

ALWAYS_INLINE trundle_status check_surface_call(const trundle_surface_scene *scene,
                                                const void *argument, const void *result) {
    if (scene == NULL || argument == NULL || result == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    return scene->prepared ? TRUNDLE_OK : TRUNDLE_NOT_PREPARED;
}

/* Whether it can be given to the arithmetic: its axes are about 1 long, and square. */
int32_t trundle_is_transform3(const trundle_transform3 *transform);

/* The least gap under any body. A width of 0 means the track. */
trundle_status trundle_body_clearance(const trundle_surface_scene *scene,
                                      const trundle_transform3 *body,
                                      const trundle_point *underside, uint32_t count, q16 width,
                                      trundle_gap3 *gap);

#endif
