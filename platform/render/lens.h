/* From the core's coordinates to pixels.
 *
 * A float cannot hold a millimetre 30 km out. So the anchor, a point near the vehicle, is
 * subtracted in integers first, and every float in the renderer counts metres from there. */
#ifndef RENDER_LENS_H
#define RENDER_LENS_H

#include "gfx/maths.h"

#include <trundle/trundle.h>

struct lens {
    trundle_point3 anchor;
    vec3s eye, target;
    float half_height;     /* m that show above the target, at its distance */
    bool flat;             /* no perspective, and the ground cut open: the eye must look along -z */
    int32_t width, height; /* pixels */
    float covered;         /* the share of the width, from the left, that a panel hides */
};

static inline float to_metres(int64_t lsb) {
    return (float)lsb / Q16_ONE;
}

static inline int64_t to_lsb(float metres) {
    return llroundf(metres * Q16_ONE);
}

/* The nearest that Q16.16 can hold. */
static inline q16 within_span(int64_t lsb) {
    return (q16)(lsb < Q16_MIN ? Q16_MIN : lsb > Q16_MAX ? Q16_MAX : lsb);
}

static inline q16 nearest_q16(double metres) {
    return within_span(llround(metres * Q16_ONE));
}

/* Metres from the anchor, and back. */
vec3s lens_local(const struct lens *view, trundle_point3 point);
trundle_point3 lens_world(const struct lens *view, vec3s local);

/* What is in the middle of the part that is not covered, at the target's distance. */
vec3s lens_subject(const struct lens *view);

float lens_aspect(const struct lens *view);
float lens_half_width(const struct lens *view);
float lens_pixel_angle(const struct lens *view); /* radians, in the middle */
mat4s lens_to_clip(const struct lens *view);

/* Pixels from the top left, given lens_to_clip's matrix. False if it is behind the eye. */
bool lens_to_pixel(const struct lens *view, const mat4s *to_clip, vec3s local, vec2s *pixel);

/* The line of sight through a pixel. Its direction is one long, measured along the lens's axis. */
struct sight_line {
    vec3s from, direction;
};
struct sight_line lens_sight(const struct lens *view, vec2s pixel);

#endif
