/* From a body's frame to the world. */
#include "scene.h"

#include "../fixed/multiply.h"

/* Whether a . b is within 1/256 of a whole number. */
static int32_t has_product(const trundle_direction *a, const trundle_direction *b, int32_t whole) {
    int32_t product_q24 = rescale(a->x, 30, 12) * rescale(b->x, 30, 12) +
                          rescale(a->y, 30, 12) * rescale(b->y, 30, 12) +
                          rescale(a->z, 30, 12) * rescale(b->z, 30, 12);
    return magnitude(product_q24 - whole * ONE(24)) < ONE(16);
}

HOT int32_t trundle_is_transform3(const trundle_transform3 *transform) {
    const trundle_direction *forward = &transform->forward;
    const trundle_direction *up = &transform->up;
    const trundle_direction *right = &transform->right;
    return transform->radius >= 0 && transform->radius <= TRUNDLE_MAX_RADIUS &&
           has_product(forward, forward, 1) && has_product(up, up, 1) &&
           has_product(right, right, 1) && has_product(forward, up, 0) &&
           has_product(up, right, 0) && has_product(right, forward, 0);
}

/* One coordinate, rounded once. */
static int64_t coordinate(q16 axle, const trundle_point3 *offset, int32_t forward, int32_t up,
                          int32_t right) {
    int64_t sum = trundle_product(offset->x, forward) + trundle_product(offset->y, up) +
                  trundle_product(offset->z, right);
    return axle + ((sum + ONE(29)) >> 30);
}

trundle_status trundle_transform3_point(const trundle_transform3 *transform,
                                        const trundle_point3 *on_body, trundle_point3 *in_world) {
    if (transform == NULL || on_body == NULL || in_world == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    if (!trundle_is_transform3(transform)) {
        return TRUNDLE_BAD_POSE;
    }
    if (on_body->y < Q16_MIN + transform->radius) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    const trundle_direction *forward = &transform->forward;
    const trundle_direction *up = &transform->up;
    const trundle_direction *right = &transform->right;
    trundle_point3 offset;
    offset.x = on_body->x;
    offset.y = on_body->y - transform->radius;
    offset.z = on_body->z;
    int64_t x = coordinate(transform->axle.x, &offset, forward->x, up->x, right->x);
    int64_t y = coordinate(transform->axle.y, &offset, forward->y, up->y, right->y);
    int64_t z = coordinate(transform->axle.z, &offset, forward->z, up->z, right->z);
    if (x != (q16)x || y != (q16)y || z != (q16)z) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    in_world->x = (q16)x;
    in_world->y = (q16)y;
    in_world->z = (q16)z;
    return TRUNDLE_OK;
}
