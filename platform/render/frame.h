/* What one frame shows: a ground, and a list of placed parts. */
#ifndef RENDER_FRAME_H
#define RENDER_FRAME_H

#include "gfx/gpu.h"
#include "render/lens.h"

enum { MOST_PARTS = 16 };

/* Towards the sun, which is well up. */
static const vec3s sun_direction = {{0.54F, 0.78F, 0.316F}};

/* What far things fade into, and the sky at the horizon. */
static const struct rgba colour_haze = {214, 228, 236, 255};
static const struct rgba colour_ghost = {170, 60, 255, 255};

/* From each part's own frame to metres from the anchor. Parts beyond the count are not drawn. */
struct placed_parts {
    mat4s placements[MOST_PARTS];
    uint32_t count;
};

struct drawn_ground;

struct render_frame {
    struct lens view;
    struct drawn_ground *ground;
    struct placed_parts parts;
    struct placed_parts ghost;   /* the same parts again, seen through everything else */
    const struct mesh *markings; /* unlit, on the ground, in metres from the anchor; or NULL */
    bool diagram;                /* a plain sky and pale parts, for lines to be drawn over */
};

/* How the parts shade the ground. Both matrices take metres from the anchor. */
struct shade {
    GLuint texture; /* the parts as the sun sees them */
    mat4s to_texture;
    mat4s to_under; /* x and z are within 1 of 0 where the first part hides the sky */
};

/* The first member of each kind of ground, which is one block from calloc. */
struct drawn_ground {
    void (*draw)(struct drawn_ground *self, struct gpu *device, const struct render_frame *frame,
                 const struct shade *shade, struct mesh *scratch);
};

#endif
