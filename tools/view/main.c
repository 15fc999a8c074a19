/* trundle-view: chooses where to draw, and runs the frame loop that suits it. */
#include "view/viewer.h"

static const char *const backend_names[] = {"auto", "glfw", "kms", "headless"};

/* Without a file, a size of zero leaves it to the screen. So does the console, which has modes. */
static bool try_screen(struct viewer *viewer, const char *backend) {
    const struct view_settings *settings = viewer->settings;
    struct display_options options = {backend, settings->device, "trundle", settings->size[0],
                                      settings->size[1]};
    struct display_error error;
    if (options.width == 0 && settings->out != NULL && !g_str_equal(backend, "kms")) {
        options.width = path_has_extension(settings->out, ".gif") ? 640 : 1280;
        options.height = options.width * 9 / 16;
    }
    viewer->screen = display_open(&options, &error);
    return viewer->screen != NULL || fail("%s", error.text);
}

/* Frames that are only counted, with no screen and no file, are not smoothed. */
static struct pace pace_for(const struct view_settings *settings, bool recording) {
    if (settings->quality != QUALITY_AUTO) {
        return (struct pace){.best = (enum quality)(settings->quality - 1)};
    }
    const bool jagged = settings->no_smoothing || (recording && settings->out == NULL);
    return (struct pace){.best = jagged ? QUALITY_HIGH : QUALITY_BEST, .adapts = !recording};
}

static bool start_drawing(struct viewer *viewer) {
    const struct view_settings *settings = viewer->settings;
    const struct display_size size = display_get_size(viewer->screen);
    if (MAX(size.width, size.height) > gpu_largest_side()) {
        return fail("this driver draws at most %d pixels each way; give a smaller --size",
                    gpu_largest_side());
    }
    viewer->scratch = g_new(struct mesh, 1);
    viewer->flat = overlay_create(&viewer->device);
    viewer->painter = render_create(&viewer->device);
    if (viewer->painter == NULL || !viewer->kind->start(viewer)) {
        return fail("%s. LIBGL_ALWAYS_SOFTWARE=1 draws without the graphics processor",
                    viewer->device.problem);
    }
    viewer->shows_panel = !settings->no_panel && (settings->panel || !viewer->recording);
    viewer->pace = pace_for(settings, viewer->recording);
    viewer_reset(viewer);
    return true;
}

/* It gives the settings a file, if there is nowhere else to draw. */
static bool run(struct viewer *viewer, struct view_settings *settings, struct output *output) {
    static struct phrase own_name;
    const bool automatic = settings->backend == BACKEND_AUTO;
    const char *suggested = settings->out != NULL ? "headless" : display_suggest_backend();
    const char *backend = automatic ? suggested : backend_names[settings->backend];
    if (!g_str_equal(backend, "headless") && !try_screen(viewer, backend) && !automatic) {
        return false;
    }
    backend = viewer->screen != NULL ? backend : "headless";
    if (viewer->screen == NULL && settings->out == NULL && (automatic || settings->frames == 0)) {
        note("there is no screen, so the drive goes into a GIF");
        own_name = unused_name("trundle", "gif");
        settings->out = own_name.text;
    }
    viewer->recording = viewer->screen == NULL || settings->out != NULL;
    if ((settings->out != NULL && !output_open(output, settings->out)) ||
        (viewer->screen == NULL && !try_screen(viewer, backend)) || !start_drawing(viewer)) {
        return false;
    }
    const bool done = viewer->recording ? record_run(viewer, output) : controls_run(viewer);
    if (done && settings->out == own_name.text) {
        print_whole_path(own_name.text);
    }
    if (settings->stats) {
        pace_print(&viewer->pace, backend);
    }
    return done;
}

int main(int argc, char **argv) {
    struct view_settings settings;
    struct viewer viewer = {.settings = &settings};
    struct output output = {0};
    if (!settings_parse(&settings, argc, argv)) {
        return EXIT_TROUBLE;
    }
    viewer.kind = request_has_surface(&settings.request) ? &surface_kind : &line_kind;
    const bool loaded = viewer.kind->load(&viewer);
    interrupt_catch();
    const bool done = loaded && run(&viewer, &settings, &output);
    output_abandon(&output);
    viewer.kind->free(&viewer);
    free(viewer.painter);
    free(viewer.flat);
    g_free(viewer.scratch);
    display_close(viewer.screen);
    const int status = finish(done ? EXIT_DONE : EXIT_TROUBLE);
    interrupt_pass_on();
    return status;
}
