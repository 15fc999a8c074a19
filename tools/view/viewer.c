/* One frame of the viewer's world. */
#include "view/viewer.h"

static const struct rgba notice_green = {0, 96, 40, 255};

void viewer_set_model(struct viewer *viewer, const struct rig *rig,
                      const trundle_vehicle *vehicle) {
    viewer->model = model_of(vehicle, rig);
    for (int32_t plain = 0; plain < 2; plain++) {
        model_build(&viewer->model, plain, viewer->scratch);
        render_set_parts(viewer->painter, viewer->scratch);
    }
}

void viewer_reset(struct viewer *viewer) {
    const struct view_settings *settings = viewer->settings;
    const double *pan = settings->pan;
    viewer->speed = settings->speed.given ? decimal_to_double(settings->speed.metres)
                                          : 0.5 * viewer->model.own[0].size;
    viewer->camera = (struct camera){.mode = settings->camera,
                                     .bearing = glm_rad((float)fmod(settings->look[0], 360)),
                                     .elevation = glm_rad((float)settings->look[1]),
                                     .zoom = (float)settings->zoom,
                                     .pan = xyz((float)pan[0], (float)pan[1], (float)pan[2]),
                                     .in_open = viewer->surface != NULL};
    viewer->round = settings->round;
    viewer->paused = settings->paused;
    viewer->shows_construction = settings->construction;
    viewer->shows_ghost = settings->ghost;
}

/* The panel moves the subject aside, unless it would leave too little room. */
static struct lens lens_for(const struct viewer *viewer, const struct camera_subject *subject) {
    const struct display_size size = display_get_size(viewer->screen);
    const float covered = viewer->panel.corner.x / (float)size.width;
    struct lens view = {
        .width = size.width, .height = size.height, .covered = covered < 0.6F ? covered : 0};
    camera_aim(&viewer->camera, subject, &view);
    return view;
}

struct lens viewer_lens(const struct viewer *viewer) {
    const struct camera_subject subject = viewer->kind->subject(viewer);
    return lens_for(viewer, &subject);
}

static void fill_panel(struct viewer *viewer, vec2s letter) {
    struct view_panel *panel = &viewer->panel;
    panel->row_count = panel->spot_count = 0;
    if (viewer->shows_panel) {
        viewer->kind->describe(viewer, panel);
        if (!viewer->recording) {
            panel_add(panel, "frame", panel_dim, "%*.1f ms, %s", panel->digits,
                      1000 * viewer->pace.recent, quality_names[viewer->pace.level]);
        }
        const struct panel_button go = {viewer->paused ? "drive" : "pause", ' '};
        panel_add_row(panel,
                      (struct panel_row){
                          .buttons = {go, {"reset", DISPLAY_KEY_BACKSPACE}, {"K: keys", 'k'}}});
    }
    panel_measure(panel, letter);
}

static void compose(struct viewer *viewer, struct display_size size, struct render_frame *frame) {
    const vec2s letter = pen_choose_letters(viewer->flat, size);
    fill_panel(viewer, letter);
    const struct camera_subject subject = viewer->kind->subject(viewer);
    frame->view = lens_for(viewer, &subject);
    frame->diagram = subject.diagram;
    frame->parts = model_place(&viewer->model, &frame->view, subject.poses, viewer->model.count);
    frame->hidden[0] = glms_vec2_fill(1.1F * letter.y); /* inside the panel's round corners */
    frame->hidden[1] = glms_vec2_subs(viewer->panel.corner, 0.3F * letter.y);
    struct pen pen = {.flat = viewer->flat,
                      .view = &frame->view,
                      .to_clip = lens_to_clip(&frame->view),
                      .letter = letter,
                      .panel = viewer->panel.corner};
    viewer->kind->compose(viewer, frame, &pen);
    if (viewer->shows_panel) {
        panel_draw(&viewer->panel, &pen);
    }
    if (viewer->shows_keys) {
        panel_draw_keys(viewer->kind->keys, &pen);
    }
    pen_caption(&pen, viewer->notice, notice_green);
    if (size.lacks_pointer && viewer->pointer_moved) {
        pen_pointer(&pen, viewer->pointer);
    }
}

bool viewer_show(struct viewer *viewer, double started, struct rgba *pixels) {
    const struct display_size size = display_get_size(viewer->screen);
    struct display_error error;
    pace_fit(&viewer->pace, size);
    struct render_frame frame = {.quality = viewer->pace.level};
    compose(viewer, size, &frame);
    viewer->device.cost = (struct gpu_cost){0};
    render_draw(viewer->painter, &frame);
    overlay_draw(viewer->flat, &viewer->device, size.width, size.height);
    if (pixels != NULL &&
        !(gpu_read_pixels(size.width, size.height, pixels) && gpu_is_sound(&viewer->device))) {
        return fail("the graphics driver failed to draw the picture; try a smaller --size");
    }
    if (!display_present(viewer->screen, &error)) {
        return fail("%s", error.text);
    }
    pace_add(&viewer->pace, viewer->device.cost, pace_clock(CLOCK_MONOTONIC) - started);
    return true;
}
