/* The back end for the Linux console: the whole screen, with no window system. */
#include "display/backend.h"
#include "display/kms/input.h"
#include "display/kms/keeper.h"
#include "display/kms/scanout.h"

#include <stdlib.h>
#include <unistd.h>

/* Text doubles in height from this many lines, where it would be small across a room. */
enum { LARGE_SCREEN_LINES = 1400 };

struct console {
    struct display base;
    struct kms_output output;
    struct kms_keeper keeper;
    struct kms_input input;
    struct kms_scanout scanout;
};

static void console_close(struct display *screen) {
    struct console *self = (struct console *)screen;
    kms_keeper_finish(&self->keeper);
    kms_input_close(&self->input);
    kms_scanout_close(&self->scanout);
    close(self->output.card);
    free(self);
}

static struct display *console_open(const struct display_options *options,
                                    struct display_error *error) {
    struct console *self = calloc(1, sizeof *self);
    if (self == NULL) {
        display_fail(error, "out of memory");
        return NULL;
    }
    if (!kms_output_open(&self->output, options, error)) {
        free(self);
        return NULL;
    }
    const bool kept = kms_keeper_start(&self->keeper, &self->output, error);
    kms_input_open(&self->input);
    if (!kept || !kms_scanout_open(&self->scanout, &self->output, options->jagged, error)) {
        console_close(&self->base);
        return NULL;
    }
    return &self->base;
}

static struct display_size console_get_size(const struct display *screen) {
    const drmModeModeInfo *mode = &((const struct console *)screen)->output.mode;
    const float scale = mode->vdisplay >= LARGE_SCREEN_LINES ? 2.0F : 1.0F;
    return (struct display_size){mode->hdisplay, mode->vdisplay, scale};
}

static bool console_poll(struct display *screen, struct display_event *event) {
    return kms_input_poll(&((struct console *)screen)->input, event);
}

static bool console_present(struct display *screen, struct display_error *error) {
    struct console *self = (struct console *)screen;
    return kms_scanout_present(&self->scanout, &self->output, error);
}

const struct display_backend display_kms_backend = {console_open, console_get_size, console_poll,
                                                    console_present, console_close};
