/* Setting the viewer up, and showing one frame of its world. */
#include "view/viewer.h"

#include <stdlib.h>

static const struct rgba notice_green = {0, 96, 40, 255};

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
    return viewer->painter != NULL ? viewer->kind->start(viewer) : viewer_refuse_driver(viewer);
}

void viewer_free(struct viewer *viewer) {
    viewer->kind->free(viewer);
    free(viewer->painter);
    free(viewer->flat);
    free(viewer->scratch);
    display_close(viewer->screen);
}

void viewer_reset(struct viewer *viewer) {
    const struct view_settings *settings = viewer->settings;
    viewer->speed = settings->speed.given ? decimal_to_double(settings->speed.metres)
                                          : 0.5 * viewer->model.bodies[0].extent.size;
    viewer->camera = camera_from(settings, viewer->kind == &surface_kind);
    viewer->round = settings->round;
    viewer->paused = settings->paused;
}

struct phrase viewer_save(struct viewer *viewer, const char *stem,
                          bool (*write)(const struct viewer *viewer, FILE *out)) {
    const struct phrase name = unused_name(stem, "csv");
    struct output output = {0};
    if (output_open(&output, name.text) && write(viewer, output.stream) && output_commit(&output)) {
        viewer->notice = phrase("saved as %s", name.text);
        print_whole_path(name.text);
        return name;
    }
    output_abandon(&output);
    viewer->notice = phrase("%s could not be written; the terminal says why", name.text);
    return (struct phrase){""};
}

/* A file that names no kind is a car or a box, so those two go by their proportions. */
static struct body_looks looks_of(const struct vehicle *body) {
    static const enum body_style styles[] = {
        [BODY_CAR] = STYLE_UNSAID,         [BODY_SPORTS] = STYLE_CAR,
        [BODY_ROVER] = STYLE_ROVER,        [BODY_TRACTOR] = STYLE_FARM_TRACTOR,
        [BODY_TRUCK] = STYLE_TRACTOR_UNIT, [BODY_BUS] = STYLE_BUS,
        [BODY_BOX] = STYLE_UNSAID,         [BODY_BOAT] = STYLE_BOAT_TRAILER,
        [BODY_CARAVAN] = STYLE_CARAVAN,    [BODY_FLATBED] = STYLE_LOW_LOADER};
    const struct given_length *height = &body->sizes.height;
    return (struct body_looks){styles[body->body],
                               height->given ? (float)decimal_to_double(height->metres) : 0};
}

void viewer_set_model(struct viewer *viewer, const struct rig *rig,
                      const trundle_vehicle *vehicle) {
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    struct body_looks looks[MOST_BODIES] = {looks_of(&rig->vehicle)};
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        trailers[i] = trailer_rounded(&rig->trailers[i]);
        looks[1 + i] = looks_of(&rig->trailers[i]);
    }
    viewer->model = model_of(vehicle, trailers, rig->trailer_count, looks);
    for (int32_t plain = 0; plain < 2; plain++) {
        model_build(&viewer->model, plain, viewer->scratch);
        render_set_parts(viewer->painter, viewer->scratch);
    }
}

bool rig_has_underside(const struct rig *rig) {
    bool has = rig->vehicle.underside_count > 0;
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        has |= rig->trailers[i].underside_count > 0;
    }
    return has;
}

/* The panel moves the subject aside, unless it would leave too little room. */
static struct lens lens_for(const struct viewer *viewer, const struct camera_subject *subject,
                            struct display_size size) {
    const float covered = viewer->panel.corner.x / (float)size.width;
    struct lens view = {
        .width = size.width, .height = size.height, .covered = covered < 0.6F ? covered : 0};
    camera_aim(&viewer->camera, subject, &view);
    return view;
}

struct lens viewer_lens(const struct viewer *viewer) {
    const struct camera_subject subject = viewer->kind->subject(viewer);
    return lens_for(viewer, &subject, display_get_size(viewer->screen));
}

static void fill_panel(struct viewer *viewer, vec2s letter) {
    struct view_panel *panel = &viewer->panel;
    panel->row_count = panel->spot_count = 0;
    if (viewer->shows_panel) {
        viewer->kind->describe(viewer, panel);
        if (!viewer->recording) {
            panel_add(panel, "frame", "%10.1f ms, %s", 1000 * viewer->pace.recent,
                      quality_names[viewer->pace.level])
                ->colour = panel_dim;
        }
        panel_add_buttons(
            panel, (struct panel_button[BUTTONS_A_ROW]){{viewer->paused ? "drive" : "pause", ' '},
                                                        {"reset", DISPLAY_KEY_BACKSPACE},
                                                        {"K: keys", 'k'}});
    }
    panel_measure(panel, letter);
}

static void annotate(struct viewer *viewer, struct pen pen, struct display_size size) {
    viewer->kind->annotate(viewer, &pen);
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

bool viewer_show(struct viewer *viewer, struct display_size size, double started,
                 struct rgba *pixels) {
    const vec2s letter = pen_choose_letters(viewer->flat, size);
    pace_fit(&viewer->pace, size);
    fill_panel(viewer, letter);
    const struct camera_subject subject = viewer->kind->subject(viewer);
    struct render_frame frame = {.view = lens_for(viewer, &subject, size),
                                 .quality = viewer->pace.level,
                                 .diagram = subject.diagram};
    frame.parts = model_place(&viewer->model, &frame.view, subject.poses, viewer->model.count);
    frame.hidden[0] = glms_vec2_fill(1.1F * letter.y); /* inside the panel's round corners */
    frame.hidden[1] = glms_vec2_subs(viewer->panel.corner, 0.3F * letter.y);
    viewer->kind->compose(viewer, &frame);
    annotate(viewer,
             (struct pen){.flat = viewer->flat,
                          .view = &frame.view,
                          .to_clip = lens_to_clip(&frame.view),
                          .letter = letter,
                          .tags = &(struct tags){.count = 0},
                          .panel = viewer->panel.corner},
             size);
    viewer->device.cost = (struct gpu_cost){0};
    render_draw(viewer->painter, &frame);
    overlay_draw(viewer->flat, &viewer->device, size.width, size.height);
    if (pixels != NULL &&
        !(gpu_read_pixels(size.width, size.height, pixels) && gpu_is_sound(&viewer->device))) {
        return fail("the graphics driver failed to draw the picture; try a smaller --size");
    }
    struct display_error error;
    if (!display_present(viewer->screen, &error)) {
        return fail("%s", error.text);
    }
    pace_add(&viewer->pace, viewer->device.cost, pace_clock(CLOCK_MONOTONIC) - started);
    return true;
}
