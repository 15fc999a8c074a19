/* cglm's vectors and matrices, which are the only ones in the graphics, and short ways to write
 * them. */
#ifndef GFX_MATHS_H
#define GFX_MATHS_H

#include <cglm/struct.h>
#include <stdbool.h>
#include <stdint.h>

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

static inline vec2s xy(float x, float y) {
    return (vec2s){{x, y}};
}

static inline vec3s xyz(float x, float y, float z) {
    return (vec3s){{x, y, z}};
}

/* from + direction * distance */
static inline vec3s along(vec3s from, vec3s direction, float distance) {
    return glms_vec3_add(from, glms_vec3_scale(direction, distance));
}

/* A box square to the axes. */
struct bounds {
    vec3s low, high;
};

static const struct bounds no_bounds = {{{FLT_MAX, FLT_MAX, FLT_MAX}},
                                        {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}};

static inline struct bounds bounds_with(struct bounds box, vec3s point) {
    return (struct bounds){glms_vec3_minv(box.low, point), glms_vec3_maxv(box.high, point)};
}

static inline bool bounds_meet(struct bounds a, struct bounds b) {
    return glms_vec3_min(
               glms_vec3_sub(glms_vec3_minv(a.high, b.high), glms_vec3_maxv(a.low, b.low))) >= 0;
}

/* Corners 0 to 7. */
static inline vec3s bounds_corner(struct bounds box, uint32_t corner) {
    return xyz((corner & 1U) != 0 ? box.high.x : box.low.x,
               (corner & 2U) != 0 ? box.high.y : box.low.y,
               (corner & 4U) != 0 ? box.high.z : box.low.z);
}

#endif
