/* Draws over the picture at places in the world, which are metres from the anchor. */
#ifndef VIEW_PEN_H
#define VIEW_PEN_H

#include "gfx/overlay.h"
#include "render/lens.h"

static const struct rgba ink = {28, 34, 44, 255};
static const struct rgba colour_scrape = {235, 20, 30, 255};

struct pen {
    struct overlay *flat;
    const struct lens *view;
    mat4s to_clip;
    float z;      /* of the upright plane in which it draws */
    vec2s letter; /* pixels */
    uint32_t captions;
};

/* `scale` is the display's. */
struct pen pen_for(struct overlay *flat, const struct lens *view, float scale);

vec2s pen_place(const struct pen *pen, trundle_point point);

/* Moves the pen's plane to a point, and returns where in the plane that is. */
vec2s pen_move_to(struct pen *pen, trundle_point3 point);

/* Widths count pixels at the usual size of text, and grow with it. */
void pen_line(const struct pen *pen, vec2s from, vec2s to, float width, struct rgba colour);
void pen_circle(const struct pen *pen, vec2s middle, float radius, float width, struct rgba colour);
void pen_dot(const struct pen *pen, vec2s at, struct rgba colour);

/* On a white tag, with a leader. `away` counts letter heights, right and down. */
void pen_label(const struct pen *pen, vec2s at, vec2s away, const char *text, struct rgba colour);

/* Says that an underside is this deep in the ground there. */
void pen_scrape(const struct pen *pen, vec2s at, const char *depth, const char *unit);

/* At the top right of the screen, each below the last. A long one takes several lines. */
void pen_caption(struct pen *pen, const char *text, struct rgba colour);

/* An arrow for the mouse, at a pixel. */
void pen_pointer(const struct pen *pen, vec2s pixel);

#endif
