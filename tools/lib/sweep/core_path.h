/* A centre path and its segments, from a prepared scene. */
#ifndef TRUNDLE_SWEEP_CORE_PATH_H
#define TRUNDLE_SWEEP_CORE_PATH_H

#include <trundle/trundle.h>

#ifndef TRUNDLE_PATH_H

typedef struct trundle_path {
    trundle_scene scene;
    q16 radius;
} trundle_path;

typedef struct trundle_point_q32 {
    int64_t x, y;
} trundle_point_q32;

typedef struct trundle_segment {
    uint32_t shape;
    trundle_point_q32 start, end;
    trundle_point pivot;
} trundle_segment;

static inline trundle_status trundle_path_prepare(trundle_path *path, const trundle_ground *ground,
                                                  q16 radius, trundle_piece *pieces,
                                                  uint32_t capacity) {
    trundle_vehicle vehicle = {.radius = radius, .wheelbase = Q16_ONE};
    path->radius = radius;
    return trundle_prepare(&path->scene, ground, &vehicle, pieces, capacity);
}

static inline trundle_status trundle_path_rest(const trundle_path *path, q16 x,
                                               trundle_wheel *wheel) {
    return trundle_rest(&path->scene, x, wheel);
}

static inline uint32_t trundle_path_segment_count(const trundle_path *path) {
    return path->scene.prepared.piece_count - 1;
}

static inline trundle_point_q32 piece_start(const trundle_piece *piece) {
    return (trundle_point_q32){((int64_t)piece->x * 256 + piece->x_low) * 256,
                               ((int64_t)piece->y * 256 + piece->y_low) * 256};
}

static inline void trundle_path_segment(const trundle_path *path, uint32_t index,
                                        trundle_segment *segment) {
    const trundle_piece *piece = &path->scene.prepared.pieces[index];
    *segment = (trundle_segment){
        piece->shape, piece_start(piece), piece_start(piece + 1), {piece->u, piece->v}};
}

#endif
#endif
