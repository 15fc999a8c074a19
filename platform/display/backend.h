/* What a back end gives display.c. Each function does what display.h says of its namesake. */
#ifndef DISPLAY_BACKEND_H
#define DISPLAY_BACKEND_H

#include "display/display.h"

typedef struct display_backend {
    display *(*open)(const display_options *options, display_error *error);
    display_size (*get_size)(const display *screen);
    bool (*poll)(display *screen, display_event *event);
    bool (*present)(display *screen, display_error *error);
    void (*close)(display *screen);
} display_backend;

/* The first member of each back end's own state. display_open fills it in. */
struct display {
    const display_backend *backend;
};

extern const display_backend display_glfw_backend;
extern const display_backend display_headless_backend;
extern const display_backend display_kms_backend;

/* Writes the error's text, and returns false for the caller to pass on. */
bool display_fail(display_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
