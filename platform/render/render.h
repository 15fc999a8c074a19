/* Draws a scene with OpenGL ES 2.0, into the context that is current. It knows no window system,
 * and draws the wheels where it is told: it places nothing.
 *
 * All its memory, buffers and programs are made by render_create. */
#ifndef RENDER_RENDER_H
#define RENDER_RENDER_H

#include "render/lens.h"
#include "render/overlay.h"

struct renderer;

struct render_car {
    trundle_point3 centres[4]; /* from trundle_wheel_centres */
    q16 pitch;                 /* from trundle_pitch */
    trundle_q48 spins[2];      /* from trundle_spin: rear, front */
};

/* A stretch of ground to paint red. */
struct render_mark {
    q16 from, to;
};

struct render_frame {
    struct lens view;
    struct render_car car;
    const struct render_car *ghost; /* seen through everything else; may be NULL */
    bool diagram;                   /* a plain sky and a pale car, for lines to be drawn over */
    const struct render_mark
        *marks; /* in order and apart; call render_set_scene when they change */
    uint32_t mark_count;
};

struct render_cost {
    uint32_t draw_calls, triangles;
};

/* The car as drawn, in the vehicle's frame, for a camera to fit. */
struct render_extent {
    float tail, nose, height, half_width; /* m */
    float size;                           /* m: the longest way */
};

/* NULL on failure, with the reason in `error`. */
struct renderer *render_create(char *error, size_t error_size);

/* Frees its memory; what the driver holds goes with the context. Takes NULL too. */
void render_destroy(struct renderer *self);

/* Call before the first frame and after any change. The scene is borrowed. */
void render_set_scene(struct renderer *self, const trundle_scene *scene);

struct render_extent render_get_extent(const struct renderer *self);

/* Lines and text to go over the next frame. */
struct overlay *render_overlay(struct renderer *self);

struct render_cost render_draw(struct renderer *self, const struct render_frame *frame);

/* The frame just drawn, bottom row first. False if the driver has reported any error so far. */
bool render_read_pixels(int32_t width, int32_t height, struct rgba *pixels);

/* As the driver names itself. */
const char *render_driver_name(void);
int32_t render_samples(void);
int32_t render_largest_side(void);

#endif
