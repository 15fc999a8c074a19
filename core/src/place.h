/* The steps that every way of placing a car begins and ends with. */
#ifndef TRUNDLE_PLACE_H
#define TRUNDLE_PLACE_H

#include "path.h"

ALWAYS_INLINE trundle_status check_call(const trundle_scene *scene, const void *result) {
    if (scene == NULL || result == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    return scene->prepared.format == 0 ? TRUNDLE_NOT_PREPARED : TRUNDLE_OK;
}

/* Whether a wheel at x, and one `ahead` of that, lie wholly within Q16.16's span. */
ALWAYS_INLINE int32_t within_span(const trundle_scene *scene, q16 x, q16 ahead) {
    return x > Q16_MIN + scene->vehicle.radius && x < Q16_MAX - scene->vehicle.radius - ahead;
}

/* Each checks the scene and the pointer to the result, and finds a wheel within the span. */
trundle_status trundle_find_by_centre(const trundle_scene *scene, q16 x, const void *result,
                                      spot *wheel);
trundle_status trundle_find_by_contact(const trundle_scene *scene, q16 x, const void *result,
                                       spot *wheel);
trundle_status trundle_find_by_distance(const trundle_scene *scene, trundle_odometer *odometer,
                                        trundle_wide distance, const void *result, spot *wheel);

/* Whether there is room for the front wheel. */
ALWAYS_INLINE int32_t has_room_ahead(const trundle_scene *scene, const spot *rear) {
    return within_span(scene, (q16)(rear->x >> 8), scene->vehicle.wheelbase);
}

void trundle_round_wheel(const spot *from, trundle_wheel *wheel);

trundle_status trundle_round_pose(const spot *rear, const spot *front, uint32_t rounds,
                                  trundle_pose *pose);

/* The fast solver, from the rear wheel on. */
trundle_status trundle_place_front(const trundle_scene *scene, const spot *rear,
                                   trundle_pose *pose);

#endif
