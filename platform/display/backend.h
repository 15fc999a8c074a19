/* What a back end gives display.c. Each function does what display.h says of its namesake. */
#ifndef DISPLAY_BACKEND_H
#define DISPLAY_BACKEND_H

#include "display/display.h"

struct display_backend {
    struct display *(*open)(const struct display_options *options, struct display_error *error);
    struct display_size (*get_size)(const struct display *screen);
    bool (*poll)(struct display *screen, struct display_event *event);
    void (*wait)(struct display *screen, double seconds);
    bool (*present)(struct display *screen, struct display_error *error);
    void (*close)(struct display *screen);
};

/* The first member of each back end's own state. display_open fills it in. */
struct display {
    const struct display_backend *backend;
};

extern const struct display_backend display_glfw_backend;
extern const struct display_backend display_headless_backend;
extern const struct display_backend display_kms_backend;

/* Writes the error's text, and returns false for the caller to pass on. */
bool display_fail(struct display_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
