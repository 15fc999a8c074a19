/* Draws over the picture at places in the world, in the plane of the wheels nearest the eye. */
#ifndef VIEW_PEN_H
#define VIEW_PEN_H

#include "render/render.h"

static const struct rgba ink = {28, 34, 44, 255};

struct pen {
    struct overlay *flat;
    const struct lens *view;
    mat4s to_clip;
    float z;
    vec2s letter; /* pixels */
    uint32_t captions;
};

/* `scale` is the display's. */
struct pen pen_for(struct overlay *flat, const struct lens *view, const trundle_vehicle *vehicle,
                   float scale);

/* Metres from the anchor, as every place below is given. */
vec2s pen_place(const struct pen *pen, trundle_point point);

/* Widths count pixels at the usual size of text, and grow with it. */
void pen_line(const struct pen *pen, vec2s from, vec2s to, float width, struct rgba colour);
void pen_circle(const struct pen *pen, vec2s middle, float radius, float width, struct rgba colour);
void pen_dot(const struct pen *pen, vec2s at, struct rgba colour);

/* On a white tag, with a leader. `away` counts letter heights, right and down. */
void pen_label(const struct pen *pen, vec2s at, vec2s away, const char *text, struct rgba colour);

/* At the top right of the screen, each below the last. */
void pen_caption(struct pen *pen, const char *text, struct rgba colour);

#endif
