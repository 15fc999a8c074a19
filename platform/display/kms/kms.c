/* The back end for the Linux console: the whole screen, with no window system. */
#include "display/backend.h"
#include "display/kms/input.h"
#include "display/kms/keeper.h"
#include "display/kms/scanout.h"
#include "display/kms/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>
#include <xf86drm.h>

/* Text doubles in height from this many lines, where it would be small across a room. */
enum { LARGE_SCREEN_LINES = 1400 };

struct console {
    struct display base;
    struct kms_output output;
    struct kms_keeper keeper;
    struct kms_input input;
    struct kms_scanout scanout;
    struct kms_terminal terminal;
    bool away; /* another terminal has the screen and the keyboard */
    float pointer_x, pointer_y;
};

static void console_close(struct display *screen) {
    struct console *self = (struct console *)screen;
    kms_keeper_finish(&self->keeper);
    if (!self->away) {
        kms_input_close(&self->input);
    }
    kms_scanout_close(&self->scanout);
    close(self->output.card);
    kms_terminal_close(&self->terminal);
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
    kms_terminal_open(&self->terminal);
    self->pointer_x = (float)self->output.mode.hdisplay / 2;
    self->pointer_y = (float)self->output.mode.vdisplay / 2;
    if (!kept || !kms_scanout_open(&self->scanout, &self->output, error)) {
        console_close(&self->base);
        return NULL;
    }
    return &self->base;
}

static struct display_size console_get_size(const struct display *screen) {
    const struct console *self = (const struct console *)screen;
    const drmModeModeInfo *mode = &self->output.mode;
    const float scale = mode->vdisplay >= LARGE_SCREEN_LINES ? 2.0F : 1.0F;
    return self->away ? (struct display_size){0, 0, scale, true}
                      : (struct display_size){mode->hdisplay, mode->vdisplay, scale, true};
}

static void step_aside(struct console *self) {
    kms_output_restore(self->output);
    kms_scanout_forget(&self->scanout);
    drmDropMaster(self->output.card);
    kms_terminal_release(&self->terminal);
    kms_input_close(&self->input);
    self->away = true;
}

/* Whoever had the screen may be slow to let go of it, so this is tried until it works. */
static bool come_back(struct console *self) {
    self->away = !kms_terminal_is_shown(&self->terminal) || drmSetMaster(self->output.card) != 0;
    if (!self->away) {
        kms_input_open(&self->input);
    }
    return !self->away;
}

static void move_pointer(struct console *self, struct display_event *event) {
    const struct display_size size = console_get_size(&self->base);
    if (event->type == DISPLAY_MOTION) {
        self->pointer_x =
            fminf(fmaxf(self->pointer_x + event->x * size.scale, 0), (float)size.width - 1);
        self->pointer_y =
            fminf(fmaxf(self->pointer_y + event->y * size.scale, 0), (float)size.height - 1);
    }
    event->pointer_x = self->pointer_x;
    event->pointer_y = self->pointer_y;
}

static bool console_poll(struct display *screen, struct display_event *event) {
    struct console *self = (struct console *)screen;
    *event = (struct display_event){.type = DISPLAY_REDRAW};
    if (kms_terminal_must_release()) {
        if (self->away) {
            kms_terminal_release(&self->terminal);
        } else {
            step_aside(self);
        }
        return false;
    }
    const bool happened = self->away ? come_back(self) : kms_input_poll(&self->input, event);
    kms_terminal_change(&self->terminal, kms_input_wanted_terminal(&self->input));
    move_pointer(self, event);
    return happened;
}

static void console_wait(struct display *screen, double seconds) {
    const struct console *self = (const struct console *)screen;
    if (self->away) {
        usleep((useconds_t)(seconds * 1e6));
    } else {
        kms_input_wait(&self->input, seconds);
    }
}

static bool console_present(struct display *screen, struct display_error *error) {
    struct console *self = (struct console *)screen;
    return self->away || kms_scanout_present(&self->scanout, &self->output, error);
}

const struct display_backend display_kms_backend = {console_open, console_get_size, console_poll,
                                                    console_wait, console_present,  console_close};
