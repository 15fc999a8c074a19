/* The back end with no screen and no input: frames are drawn to be read back. */
#include "display/backend.h"
#include "display/egl.h"

#include <GLES2/gl2.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

struct headless {
    struct display base;
    struct egl_context egl;
    struct display_size size;
};

static struct display *headless_open(const struct display_options *options,
                                     struct display_error *error) {
    struct headless *self = calloc(1, sizeof *self);
    if (self == NULL) {
        display_fail(error, "out of memory");
        return NULL;
    }
    const struct egl_target target = {.platform = EGL_PLATFORM_SURFACELESS_MESA,
                                      .width = options->width > 0 ? options->width : DEFAULT_WIDTH,
                                      .height =
                                          options->height > 0 ? options->height : DEFAULT_HEIGHT};
    if (!egl_open(&self->egl, &target, error)) {
        free(self);
        return NULL;
    }
    self->size = (struct display_size){target.width, target.height, 1.0F, false};
    return &self->base;
}

static struct display_size headless_get_size(const struct display *screen) {
    return ((const struct headless *)screen)->size;
}

static bool headless_poll(struct display *screen, struct display_event *event) {
    (void)screen;
    (void)event;
    return false;
}

static void headless_wait(struct display *screen, double seconds) {
    (void)screen;
    usleep((useconds_t)(seconds * 1e6));
}

/* With no swap to wait for, frames would pile up in the driver and seem to take no time. */
static bool headless_present(struct display *screen, struct display_error *error) {
    (void)screen;
    (void)error;
    glFinish();
    return true;
}

static void headless_close(struct display *screen) {
    egl_close(&((struct headless *)screen)->egl);
    free(screen);
}

const struct display_backend display_headless_backend = {headless_open,    headless_get_size,
                                                         headless_poll,    headless_wait,
                                                         headless_present, headless_close};
