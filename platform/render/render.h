/* Draws a scene with OpenGL ES 2.0, into the context that is current. It knows no window system,
 * and draws the wheels where it is told: it places nothing.
 *
 * All its memory, buffers and programs are made by render_create. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "render/lens.h"
#include "render/overlay.h"

typedef struct renderer renderer;

typedef struct render_car {
    trundle_point3 centres[4]; /* from trundle_wheel_centres */
    q16 pitch;                 /* from trundle_pitch */
    trundle_q48 spins[2];      /* from trundle_spin: rear, front */
} render_car;

/* A stretch of ground to paint red. */
typedef struct render_mark {
    q16 from, to;
} render_mark;

typedef struct render_frame {
    lens view;
    render_car car;
    const render_car *ghost;  /* seen through everything else; may be NULL */
    bool diagram;             /* a plain sky and a pale car, for lines to be drawn over */
    const render_mark *marks; /* in order and apart; call render_set_scene when they change */
    uint32_t mark_count;
} render_frame;

typedef struct render_cost {
    uint32_t draw_calls, triangles;
} render_cost;

/* The car as drawn, in the vehicle's frame, for a camera to fit. */
typedef struct render_extent {
    float tail, nose, height, half_width; /* m */
    float size;                           /* m: the longest way */
} render_extent;

/* NULL on failure, with the reason in `error`. */
renderer *render_create(char *error, size_t error_size);

/* Frees its memory; what the driver holds goes with the context. Takes NULL too. */
void render_destroy(renderer *self);

/* Call before the first frame and after any change. The scene is borrowed. */
void render_set_scene(renderer *self, const trundle_scene *scene);

render_extent render_get_extent(const renderer *self);

/* Lines and text to go over the next frame. */
overlay *render_overlay(renderer *self);

render_cost render_draw(renderer *self, const render_frame *frame);

/* The frame just drawn, bottom row first. False if the driver has reported any error so far. */
bool render_read_pixels(int32_t width, int32_t height, rgba *pixels);

/* As the driver names itself. */
const char *render_driver_name(void);
int32_t render_samples(void);
int32_t render_largest_side(void);

#endif
