#include "view/viewer.h"

#include "options/message.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool viewer_refuse_driver(const struct viewer *viewer) {
    return fail("%s. LIBGL_ALWAYS_SOFTWARE=1 draws without the graphics processor",
                viewer->device.problem);
}

bool viewer_start(struct viewer *viewer) {
    const struct view_settings *settings = viewer->settings;
    viewer->shows_panel = !settings->no_panel && (settings->panel || !viewer->recording);
    viewer->scratch = malloc(sizeof *viewer->scratch);
    if (viewer->scratch == NULL) {
        return fail("out of memory");
    }
    viewer->flat = overlay_create(&viewer->device);
    viewer->painter = render_create(&viewer->device);
    return viewer->painter != NULL || viewer_refuse_driver(viewer);
}

void viewer_free(struct viewer *viewer) {
    free(viewer->painter);
    free(viewer->flat);
    free(viewer->scratch);
}

void viewer_set_model(struct viewer *viewer, struct model model) {
    viewer->model = model;
    model_build(&model, viewer->scratch);
    render_set_parts(viewer->painter, viewer->scratch);
}

void viewer_reset(struct viewer *viewer, bool in_open) {
    const struct view_settings *settings = viewer->settings;
    viewer->speed = settings->speed.given ? decimal_to_double(settings->speed.metres)
                                          : 0.5 * viewer->model.bodies[0].extent.size;
    viewer->camera = camera_from(settings, in_open);
    viewer->paused = settings->paused;
}

void viewer_reverse(struct viewer *viewer) {
    viewer->speed = -viewer->speed;
    if (viewer->paused) {
        viewer_say(viewer, "it will drive %s", viewer->speed > 0 ? "forward" : "backward");
    }
}

void viewer_say(struct viewer *viewer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(viewer->notice, sizeof viewer->notice, format, arguments);
    va_end(arguments);
}

float viewer_axis(const struct viewer *viewer, int32_t more, int32_t less) {
    return (float)(viewer->held[more] - viewer->held[less]);
}
