/* A vehicle and its trailers as the renderer's parts: their shapes, and where each goes. */
#ifndef VIEW_MODEL_MODEL_H
#define VIEW_MODEL_MODEL_H

#include "render/frame.h"
#include "view/model/shape.h"

enum { MOST_BODIES = 1 + TRUNDLE_MAX_TRAILERS };

struct model {
    struct body_shape bodies[MOST_BODIES]; /* the vehicle, then each trailer */
    uint32_t count;
    struct body_extent extent; /* of them all in line, in the vehicle's frame */
};

struct wheel_pose {
    trundle_point3 centre;
    vec3s axis; /* to the right */
    trundle_q48 spin;
};

struct body_pose {
    trundle_point3 axle; /* the middle of the rear one */
    vec3s forward, up;
    struct wheel_pose wheels[4]; /* in the core's order; a trailer has the first two */
};

/* There are looks for each body. It borrows the undersides. */
struct model model_of(const trundle_vehicle *vehicle, const trundle_trailer *trailers,
                      uint32_t trailer_count, const struct body_looks *looks);

void model_build(const struct model *model, struct mesh *shape);

/* Places the parts of the first `count` bodies. */
struct placed_parts model_place(const struct model *model, const struct lens *view,
                                const struct body_pose *poses, uint32_t count);

/* Half way from the nose of the first to the tail of the last, at the height of their axles. It
 * counts metres from the middle of the first one's axle. */
vec3s model_middle(const struct model *model, const struct body_pose *poses, uint32_t count);

/* Where a line of sight first meets the box round a body. False if it misses them all. */
bool model_pick(const struct model *model, const struct lens *view, const struct body_pose *poses,
                uint32_t count, struct sight_line sight, vec3s *touched);

#endif
