/* A scene: a ground, a vehicle, and what is worked out from them once. */
#ifndef TRUNDLE_SCENE_H
#define TRUNDLE_SCENE_H

#include "path.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Read its ground and vehicle freely, but let trundle_prepare or `trundle bake` write it. It may be
 * copied. It points at what its paths do, and at the underside. */
typedef struct trundle_scene {
    trundle_ground ground;
    trundle_vehicle vehicle;
    uint32_t prepared; /* this and the rest are private */
    trundle_link link;
    trundle_path rear, front; /* the front one only if its radius differs */
} trundle_scene;

/* Checks every range and fills the scene. A profile takes pieces as a path does, and twice as many
 * if the front wheels have a radius of their own. After a failure, the scene answers every call
 * with TRUNDLE_NOT_PREPARED. */
trundle_status trundle_prepare(trundle_scene *scene, const trundle_ground *ground,
                               const trundle_vehicle *vehicle, trundle_piece *pieces,
                               uint32_t capacity);

/* How many pieces it keeps, from the start of the array. The rest are free for other use. */
uint32_t trundle_pieces_used(const trundle_scene *scene);

/* Copies out the paths of its wheels. Either may be NULL. */
trundle_status trundle_scene_paths(const trundle_scene *scene, trundle_path *rear,
                                   trundle_path *front);

trundle_status trundle_ground_at(const trundle_scene *scene, q16 x, trundle_sample *sample);

/* The same heights at x, x + step and so on, as across a screen, for much less work. */
trundle_status trundle_ground_heights(const trundle_scene *scene, q16 x, q16 step, uint32_t count,
                                      q16 *heights);

#ifdef __cplusplus
}
#endif

#endif
