/* The back end with no screen and no input: frames are drawn to be read back. */
#include "display/backend.h"
#include "display/egl.h"

#include <GLES2/gl2.h>
#include <stdlib.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

typedef struct headless {
    display base;
    egl_context egl;
    display_size size;
} headless;

static display *headless_open(const display_options *options, display_error *error) {
    headless *self = calloc(1, sizeof *self);
    if (self == NULL) {
        display_fail(error, "out of memory");
        return NULL;
    }
    /* Never multisampled: Mesa's software renderer would read back one sample, not their mean. */
    const egl_target target = {.platform = EGL_PLATFORM_SURFACELESS_MESA,
                               .jagged = true,
                               .width = options->width > 0 ? options->width : DEFAULT_WIDTH,
                               .height = options->height > 0 ? options->height : DEFAULT_HEIGHT};
    if (!egl_open(&self->egl, &target, error)) {
        free(self);
        return NULL;
    }
    self->size = (display_size){target.width, target.height, 1.0F};
    return &self->base;
}

static display_size headless_get_size(const display *screen) {
    return ((const headless *)screen)->size;
}

static bool headless_poll(display *screen, display_event *event) {
    (void)screen;
    (void)event;
    return false;
}

/* With no swap to wait for, frames would pile up in the driver and seem to take no time. */
static bool headless_present(display *screen, display_error *error) {
    (void)screen;
    (void)error;
    glFinish();
    return true;
}

static void headless_close(display *screen) {
    egl_close(&((headless *)screen)->egl);
    free(screen);
}

const display_backend display_headless_backend = {headless_open, headless_get_size, headless_poll,
                                                  headless_present, headless_close};
