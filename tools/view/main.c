/* trundle-view: chooses where to draw, and runs the frame loop that suits it. */
#include "options/message.h"
#include "view/viewer.h"

#include <string.h>

static const char *const backend_names[] = {"auto", "glfw", "kms", "headless"};

static const struct picture_size png_size = {1280, 720};
static const struct picture_size gif_size = {640, 360};

enum { MOST_DOUBLED_PIXELS = 2560 * 1440 };

struct session {
    struct view_settings settings;
    struct viewer viewer;
    struct output output;
    const char *backend;
    bool doubled;              /* the screen is twice the size of the file */
    struct file_name own_name; /* of the GIF, when the user gave none */
};

static bool try_display(struct session *session, const char *backend, struct picture_size size,
                        struct display_error *error) {
    const struct display_options options = {backend,     session->settings.device,
                                            "trundle",   size.width,
                                            size.height, session->settings.no_smoothing};
    session->backend = backend;
    session->viewer.screen = display_open(&options, error);
    return session->viewer.screen != NULL;
}

static bool fits_driver(const struct display *screen) {
    const struct display_size size = display_get_size(screen);
    return size.width <= gpu_largest_side() && size.height <= gpu_largest_side();
}

/* Without a file, zero leaves it to the screen. */
static struct picture_size size_for(const struct view_settings *settings, const char *out) {
    if (out == NULL || settings->size.width > 0) {
        return settings->size;
    }
    return path_has_extension(out, ".gif") ? gif_size : png_size;
}

/* A file is drawn at twice its size, unless that is huge or the driver cannot. */
static bool open_headless(struct session *session, const char *out) {
    const struct picture_size size = size_for(&session->settings, out);
    struct display_error error;
    if (out != NULL && !session->settings.no_smoothing &&
        size.width * size.height <= MOST_DOUBLED_PIXELS) {
        const struct picture_size twice = {2 * size.width, 2 * size.height};
        session->doubled =
            try_display(session, "headless", twice, &error) && fits_driver(session->viewer.screen);
        if (session->doubled) {
            return true;
        }
        display_close(session->viewer.screen);
    }
    return try_display(session, "headless", size, &error) || fail("%s", error.text);
}

static bool open_display(struct session *session) {
    const struct view_settings *settings = &session->settings;
    const bool automatic = settings->backend == BACKEND_AUTO;
    const char *backend = automatic ? display_suggest_backend() : backend_names[settings->backend];
    const char *out = settings->out;
    struct display_error error;
    if (strcmp(backend, "headless") != 0 && !(automatic && out != NULL)) {
        const bool has_modes = strcmp(backend, "kms") == 0;
        if (try_display(session, backend, size_for(settings, has_modes ? NULL : out), &error)) {
            session->viewer.recording = out != NULL;
            return out == NULL || output_open(&session->output, out);
        }
        note("%s", error.text);
        if (!automatic) {
            return false;
        }
    }
    if (out == NULL && (automatic || settings->frames == 0)) {
        note("there is no screen, so the drive goes into a GIF");
        session->own_name = unused_name("trundle", "gif");
        out = session->own_name.text;
    }
    session->viewer.recording = true;
    return (out == NULL || output_open(&session->output, out)) && open_headless(session, out);
}

static bool run(struct session *session, struct world *world) {
    struct viewer *viewer = &session->viewer;
    const struct view_settings *settings = &session->settings;
    interrupt_catch();
    if (!open_display(session)) {
        return false;
    }
    if (!fits_driver(viewer->screen)) {
        return fail("this driver draws at most %d pixels each way; give a smaller --size",
                    gpu_largest_side());
    }
    if (!viewer_start(viewer) || !world->kind->start(world)) {
        return false;
    }
    const bool done = viewer->recording ? record_run(world, &session->output, session->doubled)
                                        : live_run(world, settings->frames);
    if (done && session->own_name.text[0] != '\0') {
        print_whole_path(&session->own_name);
    }
    if (settings->stats) {
        stats_print(&viewer->stats, session->backend);
    }
    return done;
}

int main(int argc, char **argv) {
    struct session session = {.viewer.settings = &session.settings};
    if (!settings_parse(&session.settings, argc, argv)) {
        return EXIT_TROUBLE;
    }
    struct world *world = session.settings.request.surface.name != NULL
                              ? surface_world_load(&session.viewer)
                              : line_world_load(&session.viewer);
    if (world == NULL) {
        return EXIT_TROUBLE;
    }
    const bool done = run(&session, world);
    output_abandon(&session.output);
    world->kind->free(world);
    viewer_free(&session.viewer);
    display_close(session.viewer.screen);
    const int status = finish(done ? EXIT_DONE : EXIT_TROUBLE);
    interrupt_pass_on();
    return status;
}
