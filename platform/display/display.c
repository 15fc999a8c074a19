/* Finds a back end by name, and passes each call on to it. */
#include "display/backend.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct display_backend *find_backend(const char *name) {
#ifdef TRUNDLE_GLFW
    if (strcmp(name, "glfw") == 0) {
        return &display_glfw_backend;
    }
#endif
#ifdef TRUNDLE_KMS
    if (strcmp(name, "kms") == 0) {
        return &display_kms_backend;
    }
#endif
    return strcmp(name, "headless") == 0 ? &display_headless_backend : NULL;
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value != NULL && value[0] != '\0';
}

const char *display_suggest_backend(void) {
    if (find_backend("glfw") != NULL && (is_set("DISPLAY") || is_set("WAYLAND_DISPLAY"))) {
        return "glfw";
    }
    return find_backend("kms") != NULL && access("/dev/dri", F_OK) == 0 ? "kms" : "headless";
}

bool display_fail(struct display_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}

struct display *display_open(const struct display_options *options, struct display_error *error) {
    const struct display_backend *backend = find_backend(options->backend);
    if (backend == NULL) {
        display_fail(error,
                     "this build has no %s back end: choose another with --backend, or build "
                     "with -DTRUNDLE_GLFW=ON -DTRUNDLE_KMS=ON",
                     options->backend);
        return NULL;
    }
    struct display *screen = backend->open(options, error);
    if (screen != NULL) {
        screen->backend = backend;
    }
    return screen;
}

struct display_size display_get_size(const struct display *screen) {
    return screen->backend->get_size(screen);
}

bool display_poll(struct display *screen, struct display_event *event) {
    return screen->backend->poll(screen, event);
}

void display_wait(struct display *screen, double seconds) {
    screen->backend->wait(screen, seconds);
}

bool display_present(struct display *screen, struct display_error *error) {
    return screen->backend->present(screen, error);
}

void display_close(struct display *screen) {
    if (screen != NULL) {
        screen->backend->close(screen);
    }
}
