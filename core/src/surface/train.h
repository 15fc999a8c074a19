/* One trailer of a train on a surface. */
#ifndef TRUNDLE_SURFACE_TRAIN_INTERNAL_H
#define TRUNDLE_SURFACE_TRAIN_INTERNAL_H

#include "../../include/trundle/surface_train.h"
#include "scene.h"
#include "vector.h"

ALWAYS_INLINE trundle_status check_train_call(const trundle_surface_train *train,
                                              const void *argument, const void *result) {
    if (train == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    return train->scene == NULL ? TRUNDLE_NOT_PREPARED
                                : check_surface_call(train->scene, argument, result);
}

/* Where the hitch that holds a trailer is, given the body ahead of it. */
trundle_status trundle_find_hitch(const trundle_surface_train *train, uint32_t index,
                                  const trundle_transform3 *ahead, trundle_point3 *hitch);

/* Stands a trailer behind a body. */
trundle_status trundle_hang_trailer(const trundle_surface_train *train, uint32_t index,
                                    const trundle_transform3 *ahead, q16 heading,
                                    trundle_surface_trailer_pose *pose);

#endif
