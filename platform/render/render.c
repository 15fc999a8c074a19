/* The order in which a frame is drawn. */
#include "render/car.h"
#include "render/ground.h"
#include "render/overlay_gpu.h"
#include "render/shadow.h"
#include "render/sky.h"

#include <stdio.h>
#include <stdlib.h>

struct renderer {
    struct gpu device;
    struct mesh scratch;
    struct sky backdrop;
    struct ground land;
    struct car model;
    struct shadow cast;
    struct overlay *flat;
};

struct renderer *render_create(char *error, size_t error_size) {
    char log[512] = "";
    struct renderer *self = calloc(1, sizeof *self);
    if (self == NULL || (self->flat = overlay_create()) == NULL || !ground_start(&self->land)) {
        (void)snprintf(error, error_size, "out of memory");
    } else if (!gpu_start(&self->device, log, sizeof log)) {
        (void)snprintf(error, error_size, "the driver refused a shader: %s", log);
    } else if (!shadow_start(&self->cast, &self->scratch)) {
        (void)snprintf(error, error_size, "the driver cannot draw into a texture");
    } else {
        sky_start(&self->backdrop, &self->scratch);
        car_start(&self->model);
        if (glGetError() == GL_NO_ERROR) {
            return self;
        }
        (void)snprintf(error, error_size, "the driver ran out of graphics memory");
    }
    render_destroy(self);
    return NULL;
}

void render_destroy(struct renderer *self) {
    if (self != NULL) {
        overlay_destroy(self->flat);
        free(self);
    }
}

void render_set_scene(struct renderer *self, const trundle_scene *scene) {
    car_build(&self->model, &scene->vehicle, &self->scratch);
    ground_set_scene(&self->land, scene, &self->model.form.extent);
}

struct render_extent render_get_extent(const struct renderer *self) {
    return self->model.form.extent;
}

struct overlay *render_overlay(struct renderer *self) {
    return self->flat;
}

static void start_frame(const struct lens *view) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, view->width, view->height);
    glClearColor((float)colour_haze.r / 255, (float)colour_haze.g / 255, (float)colour_haze.b / 255,
                 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

struct render_cost render_draw(struct renderer *self, const struct render_frame *frame) {
    struct gpu *device = &self->device;
    const struct lens *view = &frame->view;
    device->cost = (struct render_cost){0};
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    if (!view->flat) {
        shadow_cast(&self->cast, device, &self->model, frame);
    }

    start_frame(view);
    glEnable(GL_BLEND);
    sky_draw(&self->backdrop, device, frame);

    glEnable(GL_DEPTH_TEST);

    glDisable(GL_BLEND);
    glEnable(GL_CULL_FACE);
    gpu_use(device, PROGRAM_CAR);
    car_draw(&self->model, device, view, &frame->car, lens_to_clip(view),
             (struct rgba){240, 244, 248, frame->diagram ? 165 : 0});

    glEnable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    ground_draw(&self->land, device, frame, &self->cast, &self->scratch);

    glDisable(GL_DEPTH_TEST);
    if (frame->ghost != NULL) {
        glEnable(GL_CULL_FACE);
        gpu_use(device, PROGRAM_GHOST);
        car_draw(&self->model, device, view, frame->ghost, lens_to_clip(view),
                 colour_with_alpha(colour_ghost, frame->diagram ? 28 : 55));
    }

    glDisable(GL_CULL_FACE);
    overlay_draw(self->flat, device, view);
    return device->cost;
}

bool render_read_pixels(int32_t width, int32_t height, struct rgba *pixels) {
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return glGetError() == GL_NO_ERROR;
}

const char *render_driver_name(void) {
    const GLubyte *name = glGetString(GL_RENDERER);
    return name != NULL ? (const char *)name : "unknown";
}

int32_t render_samples(void) {
    GLint samples = 0;
    glGetIntegerv(GL_SAMPLES, &samples);
    return samples > 1 ? samples : 1;
}

int32_t render_largest_side(void) {
    GLint side = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &side);
    return side;
}
