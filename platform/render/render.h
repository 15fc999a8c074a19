/* Draws frames with OpenGL ES 2.0, into the context that is current. It knows no window system and
 * no vehicle: a frame is a ground, and a list of parts that are drawn where they are told.
 *
 * Drawing makes no memory, buffer or program, unless the picture's size or quality has changed. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "gfx/gpu.h"
#include "render/lens.h"

#include <trundle/surface.h>

/* ---- Frames ---- */

enum { MOST_PARTS = 36 };

static const struct rgba colour_ghost = {170, 60, 255, 255};

/* Each level gives up one more thing. */
enum quality {
    QUALITY_BEST,   /* drawn at twice the size, and averaged to smooth the edges */
    QUALITY_HIGH,   /* no smoothing */
    QUALITY_MEDIUM, /* plain: no grain or clouds, and fewer triangles */
    QUALITY_LOW,    /* half the resolution */
    QUALITY_LOWEST, /* a quarter of it */
    QUALITY_LEVELS
};

/* From each part's own frame to metres from the anchor. Parts beyond the count are not drawn. */
struct placed_parts {
    mat4s placements[MOST_PARTS];
    uint32_t count;
};

struct render_frame {
    struct lens view;
    enum quality quality;
    struct drawn_ground *ground;
    struct placed_parts parts;
    struct placed_parts ghost;   /* the same parts again, seen through everything else */
    const struct mesh *markings; /* unlit, on the ground, in metres from the anchor; or NULL */
    vec2s hidden[2];             /* the corners of what an overlay will hide, in pixels */
    vec2s inset[2];              /* the corners of that; or both 0 */
    bool diagram;                /* a plain sky and pale parts, for lines to be drawn over */
};

/* NULL on failure, with the reason in the device, which it borrows. Free it with free(). */
struct renderer *render_create(struct gpu *device);

/* Takes the shapes of all the parts, in one mesh whose vertices say which part each is on. Give it
 * a plain mesh too: that casts the shadow, and is what a plain frame shows. */
void render_set_parts(struct renderer *self, const struct mesh *shapes);

/* A small square picture, bottom row first, to be drawn over frames wherever they say. */
enum { INSET_SIDE = 192 };
void render_set_inset(struct renderer *self, const struct rgba pixels[INSET_SIDE * INSET_SIDE]);

/* If not, QUALITY_BEST is drawn as QUALITY_HIGH. */
bool render_can_smooth(int32_t width, int32_t height);

/* Into framebuffer 0. It leaves blending on and the depth test off, for an overlay. */
void render_draw(struct renderer *self, const struct render_frame *frame);

/* ---- Ground along a line: a road through a meadow, or cut open for a flat view ---- */

/* It borrows what it points to. */
struct line_ground {
    const trundle_point *points; /* joined by straight lines, and level beyond the ends; or else */
    uint32_t count;
    const trundle_scene *scene; /* whose heights are sampled */
    float curvature;            /* the greatest |d2y/dx2| of those, or INFINITY */
};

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

/* NULL on failure, with the reason in the device. Free it with free(). */
struct drawn_ground *road_create(struct gpu *device);

/* Call before the first frame and after any change. What the plan points at is borrowed. */
void road_set(struct drawn_ground *ground, const struct road_plan *plan);

/* ---- A surface: lit and contoured, with less detail far away ---- */

struct terrain_plan {
    const trundle_surface_scene *scene; /* a height map or a mesh */
    trundle_box bounds;
    q16 lowest, highest;
    /* A colour to drape over a place, as strongly as its alpha. May be NULL. */
    struct rgba (*colour)(const void *context, double x, double z);
    const void *context;
    double datum;    /* m: the elevation of height 0 */
    double interval; /* m between contours, which are at its multiples of elevation */
    float scale;     /* m: the size of what drives there */
};

/* The cost of a frame has a ceiling that the size of the surface does not change. It borrows what
 * the plan points at. NULL on failure, with the reason in the device. Free it with free(). */
struct drawn_ground *terrain_create(struct gpu *device, const struct terrain_plan *plan);

/* That of unlit ground at a place, whose normal rises by `upright`: 1 if it is level. */
struct rgba terrain_colour(const struct terrain_plan *plan, double x, double y, double z,
                           float upright);

#endif
