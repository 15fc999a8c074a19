#include "view/line/line.h"

#include <stdlib.h>

static bool line_update(struct world *world, bool wait) {
    struct line_world *line = (struct line_world *)world;
    const struct scrapes_found *known = &line->scrapes.known;
    const bool ended = scrapes_update(&line->scrapes, line->drive.pose.rear.centre.x, wait);
    if (ended) {
        line_plan_road(line);
        if (known->problems.error[0] != '\0') {
            note("scrapes are not all marked: %s", known->problems.error);
        }
    }
    if (!line->wants_worst || !known->ways[0].found) {
        return ended;
    }
    line->wants_worst = false;
    world->viewer->notice[0] = '\0';
    (void)drive_jump(&line->drive, known->ways[0].worst_position);
    return true;
}

static bool line_start(struct world *world) {
    struct line_world *line = (struct line_world *)world;
    line->road = road_create(&world->viewer->device);
    if (line->road == NULL) {
        return viewer_refuse_driver(world->viewer);
    }
    if (!line_scene_changed(line)) {
        return false;
    }
    line_reset_view(line);
    (void)line_update(world, world->viewer->recording);
    return true;
}

static void line_free(struct world *world) {
    struct line_world *line = (struct line_world *)world;
    scrapes_forget(&line->scrapes);
    ghost_free(&line->ghost);
    train_destroy(line->train);
    scene_destroy(line->job.scene);
    job_free(&line->given);
    job_free(&line->example);
    free(line->example_rig);
    edit_forget(&line->edits);
    free(line->road);
    free(line);
}

static bool line_advance(struct world *world, double seconds) {
    struct line_world *line = (struct line_world *)world;
    struct viewer *viewer = world->viewer;
    const float pedal = glm_clamp(
        viewer_axis(viewer, DISPLAY_KEY_RIGHT, DISPLAY_KEY_LEFT) + viewer->stick.x, -1, 1);
    if (pedal == 0 && viewer->paused) {
        return false;
    }
    line->round = 0;
    if (pedal == 0) {
        line_cruise(line, seconds);
        return true;
    }
    viewer->speed = copysign(viewer->speed, pedal);
    line_roll(line, viewer->speed * fabsf(pedal) * seconds);
    return true;
}

static bool height_at(const void *scene, q16 x, q16 z, q16 *height) {
    trundle_sample sample = {0};
    const bool found = trundle_ground_at(scene, x, &sample) == TRUNDLE_OK;
    (void)z;
    *height = sample.height;
    return found;
}

static struct camera_subject line_subject(const struct world *world) {
    const struct line_world *line = (const struct line_world *)world;
    const struct model *model = &world->viewer->model;
    struct body_pose bodies[MOST_BODIES];
    struct camera_subject subject =
        camera_subject_of(model, bodies, drive_bodies(&line->drive, bodies));
    subject.diagram = line->shows_construction;
    subject.ground_at = height_at;
    subject.context = line->job.scene;
    const struct bisection_step bisection =
        line->round > 0 ? bisection_at(&line->drive, line->round) : (struct bisection_step){0};
    if (bisection.count > 0) {
        const struct lens view = {.anchor = subject.anchor};
        const trundle_round *round = &bisection.round;
        const vec3s low = lens_local(&view, (trundle_point3){round->low.x, round->low.y, 0});
        const vec3s high = lens_local(&view, (trundle_point3){round->high.x, round->high.y, 0});
        subject.detail = glms_vec3_center(low, high);
        subject.detail_size = fmaxf(glms_vec3_distance(low, high), to_metres(1));
    }
    return subject;
}

static void line_compose(struct world *world, struct render_frame *frame) {
    struct line_world *line = (struct line_world *)world;
    const struct model *model = &world->viewer->model;
    struct body_pose bodies[MOST_BODIES];
    frame->ground = line->road;
    frame->diagram = line->shows_construction;
    frame->parts = model_place(model, &frame->view, bodies, drive_bodies(&line->drive, bodies));
    if (line->shows_ghost) {
        ghost_follow(&line->ghost, &line->drive.pose);
        bodies[0] = drive_vehicle_at(&line->drive, &line->ghost.pose);
        frame->ghost = model_place(model, &frame->view, bodies, 1);
    }
}

/* In the plane of the wheels nearest the eye. */
static void line_annotate(const struct world *world, struct pen *pen) {
    const struct line_world *line = (const struct line_world *)world;
    pen->z = copysignf(to_metres(line->job.scene->vehicle.track) / 2, pen->view->eye.z);
    if (line->shows_ghost) {
        ghost_annotate(&line->ghost, pen);
    }
    if (line->shows_construction) {
        construction_draw(&line->drive, line->round, pen);
    }
    line_draw_handles(line, pen);
    line_label_contacts(line, pen);
}

static const struct world_kind line_kind = {.start = line_start,
                                            .free = line_free,
                                            .advance = line_advance,
                                            .update = line_update,
                                            .subject = line_subject,
                                            .compose = line_compose,
                                            .annotate = line_annotate,
                                            .describe = line_describe,
                                            .press = line_press,
                                            .keys = line_keys,
                                            .nudge = line_nudge,
                                            .grab = line_grab,
                                            .drag = line_drag,
                                            .slide = line_slide,
                                            .print = line_print,
                                            .plan_film = line_plan_film,
                                            .skip = line_skip,
                                            .rewind = line_rewind,
                                            .back_up = line_back_up};

static bool can_start(struct line_world *line, const struct view_settings *settings) {
    const trundle_scene *scene = line->given.scene;
    struct diagnostics diagnostics = {0};
    if (settings->worst && !rig_has_underside(line->given.rig)) {
        return fail("--worst needs an underside: give --clearance, or a --vehicle that has one");
    }
    if (settings->ghost && !ghost_suits(&scene->vehicle)) {
        return fail("--ghost: the textbook method needs wheels of one size");
    }
    return print_diagnostics(&diagnostics, line_take_given(line, &diagnostics)) &&
           (!line->drive.has_linkage || !(settings->ghost || settings->construction) ||
            fail("--construction, --round and --ghost are for two plain axles, with no linkage"));
}

struct world *line_world_load(struct viewer *viewer) {
    struct line_world *line = calloc(1, sizeof *line);
    if (line == NULL) {
        note("out of memory");
        return NULL;
    }
    line->base = (struct world){&line_kind, viewer};
    if (!job_open(&line->given, &viewer->settings->request)) {
        free(line);
        return NULL;
    }
    if (!can_start(line, viewer->settings)) {
        line_free(&line->base);
        return NULL;
    }
    return &line->base;
}
