/* trundle-view: chooses where to draw, and runs the frame loop that suits it. */
#include "view/line/line.h"
#include "view/surface/surface.h"

#include <string.h>

static const char *const backend_names[] = {"auto", "glfw", "kms", "headless"};

static const struct picture_size png_size = {1280, 720};
static const struct picture_size gif_size = {640, 360};

struct view_session {
    struct view_settings settings;
    struct viewer viewer;
    struct output output;
    const char *backend;
    struct phrase own_name; /* of the GIF, when the user gave none */
};

static bool try_display(struct view_session *session, const char *backend, struct picture_size size,
                        struct display_error *error) {
    const struct display_options options = {backend, session->settings.device, "trundle",
                                            size.width, size.height};
    session->backend = backend;
    session->viewer.screen = display_open(&options, error);
    return session->viewer.screen != NULL;
}

/* Without a file, zero leaves it to the screen. */
static struct picture_size size_for(const struct view_settings *settings, const char *out) {
    if (out == NULL || settings->size.width > 0) {
        return settings->size;
    }
    return path_has_extension(out, ".gif") ? gif_size : png_size;
}

static bool open_display(struct view_session *session) {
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
    return (out == NULL || output_open(&session->output, out)) &&
           (try_display(session, "headless", size_for(settings, out), &error) ||
            fail("%s", error.text));
}

/* Frames that are only counted, with no screen and no file, are not smoothed. */
static struct pace pace_for(const struct view_session *session) {
    const struct view_settings *settings = &session->settings;
    const bool recording = session->viewer.recording;
    if (settings->quality != QUALITY_AUTO) {
        return (struct pace){.best = (enum quality)(settings->quality - 1)};
    }
    const bool jagged = settings->no_smoothing || (recording && session->output.stream == NULL);
    return (struct pace){.best = jagged ? QUALITY_HIGH : QUALITY_BEST, .adapts = !recording};
}

static bool run(struct view_session *session) {
    struct viewer *viewer = &session->viewer;
    interrupt_catch();
    if (!open_display(session)) {
        return false;
    }
    const struct display_size size = display_get_size(viewer->screen);
    if (MAX(size.width, size.height) > gpu_largest_side()) {
        return fail("this driver draws at most %d pixels each way; give a smaller --size",
                    gpu_largest_side());
    }
    if (!viewer_start(viewer)) {
        return false;
    }
    viewer->pace = pace_for(session);
    const bool done =
        viewer->recording ? record_run(viewer, &session->output) : controls_run(viewer);
    if (done && session->own_name.text[0] != '\0') {
        print_whole_path(session->own_name.text);
    }
    if (session->settings.stats) {
        pace_print(&viewer->pace, session->backend);
    }
    return done;
}

int main(int argc, char **argv) {
    struct view_session session = {.viewer.settings = &session.settings};
    struct viewer *viewer = &session.viewer;
    if (!settings_parse(&session.settings, argc, argv)) {
        return EXIT_TROUBLE;
    }
    viewer->kind = request_has_surface(&session.settings.request) ? &surface_kind : &line_kind;
    viewer->line = &(struct line_world){.viewer = viewer};
    viewer->surface = &(struct surface_world){.viewer = viewer};
    const bool done = viewer->kind->load(viewer) && run(&session);
    output_abandon(&session.output);
    viewer_free(viewer);
    const int status = finish(done ? EXIT_DONE : EXIT_TROUBLE);
    interrupt_pass_on();
    return status;
}
