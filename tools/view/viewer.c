/* Setting the viewer up, and showing one frame of its world. */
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
    for (int32_t plain = 0; plain < 2; plain++) {
        model_build(&model, plain, viewer->scratch);
        render_set_parts(viewer->painter, viewer->scratch);
    }
}

void viewer_reset(struct viewer *viewer, bool in_open) {
    const struct view_settings *settings = viewer->settings;
    viewer->speed = settings->speed.given ? decimal_to_double(settings->speed.metres)
                                          : 0.5 * viewer->model.bodies[0].extent.size;
    viewer->camera = camera_from(settings, in_open);
    viewer->paused = settings->paused;
}

void viewer_say(struct viewer *viewer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(viewer->notice, sizeof viewer->notice, format, arguments);
    va_end(arguments);
}

bool viewer_saved(struct viewer *viewer, const struct file_name *name, bool written) {
    viewer_say(viewer, written ? "saved as %s" : "%s could not be written; the terminal says why",
               name->text);
    if (written) {
        print_whole_path(name);
    }
    return written;
}

float viewer_axis(const struct viewer *viewer, int32_t more, int32_t less) {
    return (float)(viewer->held[more] - viewer->held[less]);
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

struct model model_of_rig(const struct rig *rig, const trundle_vehicle *vehicle) {
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    struct body_looks looks[MOST_BODIES] = {looks_of(&rig->vehicle)};
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        trailers[i] = trailer_rounded(&rig->trailers[i]);
        looks[1 + i] = looks_of(&rig->trailers[i]);
    }
    return model_of(vehicle, trailers, rig->trailer_count, looks);
}

bool rig_has_underside(const struct rig *rig) {
    bool has = rig->vehicle.underside_count > 0;
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        has |= rig->trailers[i].underside_count > 0;
    }
    return has;
}

static const struct rgba notice_green = {0, 96, 40, 255};

/* The panel moves the subject aside, unless it would leave too little room. */
struct lens world_view(const struct world *world, struct display_size size) {
    const struct camera_subject subject = world->kind->subject(world);
    const float covered = world->viewer->panel.corner.x / (float)size.width;
    struct lens view = {
        .width = size.width, .height = size.height, .covered = covered < 0.6F ? covered : 0};
    camera_aim(&world->viewer->camera, &subject, &view);
    return view;
}

static void fill_panel(const struct world *world, vec2s letter) {
    struct viewer *viewer = world->viewer;
    struct view_panel *panel = &viewer->panel;
    panel->row_count = panel->spot_count = 0;
    if (viewer->shows_panel) {
        world->kind->describe(world, panel);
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

static void annotate(const struct world *world, struct pen pen, struct display_size size) {
    struct viewer *viewer = world->viewer;
    world->kind->annotate(world, &pen);
    if (viewer->shows_panel) {
        panel_draw(&viewer->panel, &pen);
    }
    if (viewer->shows_keys) {
        panel_draw_keys(world->kind->keys, &pen);
    }
    pen_caption(&pen, viewer->notice, notice_green);
    if (size.lacks_pointer && viewer->pointer_moved) {
        pen_pointer(&pen, viewer->pointer);
    }
}

bool world_show(struct world *world, struct display_size size, double started,
                struct rgba *pixels) {
    struct viewer *viewer = world->viewer;
    const vec2s letter = pen_choose_letters(viewer->flat, size);
    pace_fit(&viewer->pace, size);
    fill_panel(world, letter);
    struct render_frame frame = {.view = world_view(world, size), .quality = viewer->pace.level};
    frame.hidden[0] = glms_vec2_fill(1.1F * letter.y); /* inside the panel's round corners */
    frame.hidden[1] = glms_vec2_subs(viewer->panel.corner, 0.3F * letter.y);
    world->kind->compose(world, &frame);
    annotate(world,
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
