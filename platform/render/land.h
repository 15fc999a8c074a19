/* The mesh of one piece of ground: its surface, or the face of a cut along the road. */
#ifndef RENDER_LAND_H
#define RENDER_LAND_H

#include "render/mesh.h"
#include "render/outline.h"
#include "render/render.h"

struct land_style {
    int64_t unit;     /* LSB: the scenery's measure */
    int64_t length;   /* LSB: of a piece */
    float half_width; /* m, of the road */
    bool cut, trees, pale;
};

/* In the outline's own coordinates. */
void land_build(struct mesh *shape, const struct outline *line, const struct land_style *style,
                const struct render_frame *frame);

/* From 0 up to the length of the meadow's tile. */
float land_within_tile(const struct land_style *style, int64_t lsb);

#endif
