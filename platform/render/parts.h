/* The shapes of rigid parts on the graphics processor. One call draws them all. */
#ifndef RENDER_PARTS_H
#define RENDER_PARTS_H

#include "render/frame.h"

struct parts {
    struct gpu_mesh buffers;
    struct bounds bounds[MOST_PARTS]; /* each in its own frame */
};

void parts_start(struct parts *self);
void parts_load(struct parts *self, const struct mesh *shapes);

/* A box round them all, after a further transform. */
struct bounds parts_bounds(const struct parts *self, const struct placed_parts *placed,
                           mat4s transform);

/* With the program in use. */
void parts_draw(const struct parts *self, struct gpu *device, const struct placed_parts *placed,
                mat4s to_clip);

#endif
