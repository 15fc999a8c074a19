/* The mesh of one piece of road: its surface, or the face of a cut along it. */
#ifndef RENDER_LAND_H
#define RENDER_LAND_H

#include "gfx/mesh.h"
#include "render/outline.h"

enum { ROAD_PAINTS = 2 };

struct road_mark {
    q16 from, to;
};

/* Stretches of ground to paint, in order and apart. */
struct road_paint {
    const struct road_mark *marks;
    uint32_t count;
    struct rgba colour;
};

struct road_plan {
    struct line_ground ground;
    float scale;                           /* m: the size of what drives there */
    float half_width;                      /* m */
    struct road_paint paints[ROAD_PAINTS]; /* the first lies on top */
};

struct land_style {
    struct road_plan plan;
    int64_t unit;   /* LSB: the scenery's measure */
    int64_t length; /* LSB: of a piece */
    bool cut, trees, pale;
};

/* In the outline's own coordinates. */
void land_build(struct mesh *shape, const struct outline *line, const struct land_style *style);

/* From 0 up to the length of the meadow's tile. */
float land_within_tile(const struct land_style *style, int64_t lsb);

#endif
