#include "view/line/line.h"

#include <stdlib.h>

static bool line_load(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    const struct view_settings *settings = viewer->settings;
    struct diagnostics diagnostics = {0};
    if (!job_open(&line->given, &settings->request)) {
        return false;
    }
    const trundle_scene *scene = line->given.scene;
    line->vehicle_name = settings->request.vehicle.name;
    if (settings->worst && !rig_has_underside(line->given.rig)) {
        return fail("--worst needs an underside: give --clearance, or a --vehicle that has one");
    }
    if (settings->ghost && !ghost_suits(&scene->vehicle)) {
        return fail("--ghost: the textbook method needs wheels of one size");
    }
    const bool taken =
        line_take_job(line, line->given, &scene->ground, &scene->vehicle, true, &diagnostics);
    return print_diagnostics(&diagnostics, taken) &&
           (!line->drive.has_linkage || !(settings->ghost || settings->construction) ||
            fail("--construction, --round and --ghost are for two plain axles, with no linkage"));
}

/* Shows what the command line asked for. */
static void reset_view(struct line_world *line) {
    const struct view_settings *settings = line->viewer->settings;
    viewer_reset(line->viewer);
    line->shows_construction = settings->construction;
    line->shows_ghost = settings->ghost;
    line->wants_worst = settings->worst;
    line->usual_wheelbase = line->job.scene->vehicle.wheelbase;
}

static bool line_update(struct viewer *viewer, bool wait) {
    struct line_world *line = viewer->line;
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
    viewer->notice.text[0] = '\0';
    (void)drive_jump(&line->drive, known->ways[0].worst_position);
    return true;
}

static bool line_start(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    line->road = road_create(&viewer->device);
    if (line->road == NULL) {
        return viewer_refuse_driver(viewer);
    }
    if (!line_scene_changed(line)) {
        return false;
    }
    reset_view(line);
    (void)line_update(viewer, viewer->recording);
    line->film_drive = line->drive;
    return true;
}

static void line_free(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    scrapes_forget(&line->scrapes);
    free(line->ghost.points);
    train_destroy(line->train);
    scene_destroy(line->job.scene);
    job_free(&line->given);
    job_free(&line->example);
    free(line->example_rig);
    edit_forget(&line->edits);
    free(line->road);
}

/* ---- Moving ---- */

static void roll_by_hand(struct viewer *viewer, double metres) {
    viewer->round = 0;
    if (!drive_roll(&viewer->line->drive, metres)) {
        viewer->notice = phrase("it can go no further that way");
    }
}

/* By itself, it turns back at the ends. */
static bool line_advance(struct viewer *viewer, double seconds) {
    struct line_drive *drive = &viewer->line->drive;
    const float pedal = controls_axis(viewer, DISPLAY_KEY_RIGHT, DISPLAY_KEY_LEFT, viewer->stick.x);
    if (pedal != 0) {
        viewer->speed = copysign(viewer->speed, pedal);
        roll_by_hand(viewer, viewer->speed * fabsf(pedal) * seconds);
    } else if (!viewer->paused) {
        const bool moved = drive_roll(drive, viewer->speed * seconds);
        const q16 x = drive->pose.rear.centre.x;
        viewer->round = 0;
        if (!moved || (viewer->speed > 0 ? x > drive->ends[1] : x < drive->ends[0])) {
            viewer->speed = -viewer->speed;
        }
    }
    return pedal != 0 || !viewer->paused;
}

static void line_nudge(struct viewer *viewer, double metres) {
    viewer->paused = true;
    roll_by_hand(viewer, metres);
}

static void line_restart(struct viewer *viewer, bool resets) {
    struct diagnostics diagnostics = {0};
    viewer->camera.pan = glms_vec3_zero();
    if (resets) {
        examples_leave(viewer->line);
        reset_view(viewer->line);
    } else if (!drive_start(&viewer->line->drive, &diagnostics)) {
        viewer->notice = phrase("%s", diagnostics.error);
    }
}

static void line_go_to_worst(struct viewer *viewer) {
    const struct scrapes *scrapes = &viewer->line->scrapes;
    if (scrapes->train == NULL) {
        viewer->notice = phrase("no underside: give --clearance or --vehicle");
    } else if (!scrapes->worker.running && !scrapes->known.ways[0].found) {
        viewer->notice = phrase("the search for scrapes failed");
    } else {
        viewer->notice = phrase("searching for the worst place");
        viewer->camera.pan = glms_vec3_zero();
        viewer->line->wants_worst = viewer->paused = true;
    }
}

/* The x at which a GIF has shown it all: an end of the drive, or one longest wave on. */
static int64_t natural_end(const struct line_world *line, double speed) {
    const struct line_drive *drive = &line->drive;
    const trundle_ground *ground = &line->job.scene->ground;
    const int64_t end = drive->ends[speed > 0];
    if (end != INT64_MIN && end != INT64_MAX) {
        return end;
    }
    double wavelength = 0;
    for (uint32_t i = 0; ground->waves != NULL && i < ground->count; i++) {
        const double wavenumber = fabsf(to_metres(ground->waves[i].wavenumber));
        wavelength = fmax(wavelength, wavenumber > 0 ? 2 * GLM_PI / wavenumber : 0);
    }
    /* Whole waves, so that the car ends as it began, and enough of them to be worth watching. */
    const double waves = wavelength > 0 ? ceil(fabs(speed) / wavelength) : 0;
    return drive->pose.rear.centre.x + llround(copysign(waves * wavelength, speed) * Q16_ONE);
}

static uint32_t line_count_frames(struct viewer *viewer) {
    const struct line_world *line = viewer->line;
    const struct request *request = &line->job.request;
    if (viewer->round > 0) {
        const uint32_t last = bisection_at(&line->drive, 0).count;
        return last > viewer->round ? last - viewer->round + 1 : 1;
    }
    const double exact = drive_distance_to(&line->drive, natural_end(line, viewer->speed)) /
                         viewer->speed / FRAME_SECONDS;
    const bool end_given = viewer->speed > 0 ? request->to.given : request->from.given;
    if (exact < 1 || (exact > 2 * USUAL_FRAMES && !end_given)) {
        return USUAL_FRAMES;
    }
    const double frames = fmin(round(exact), UINT32_MAX);
    viewer->speed *= exact / frames;
    return (uint32_t)frames;
}

static void line_rewind(struct viewer *viewer) {
    viewer->line->drive = viewer->line->film_drive;
    viewer->line->ghost.most = 0;
}

/* ---- Drawing ---- */

static bool height_at(const void *scene, q16 x, q16 z, q16 *height) {
    trundle_sample sample = {0};
    const bool found = trundle_ground_at(scene, x, &sample) == TRUNDLE_OK;
    (void)z;
    *height = sample.height;
    return found;
}

static struct camera_subject line_subject(const struct viewer *viewer) {
    const struct line_world *line = viewer->line;
    struct camera_subject subject = {.model = &viewer->model,
                                     .diagram = line->shows_construction,
                                     .ground_at = height_at,
                                     .context = line->job.scene};
    drive_bodies(&line->drive, subject.poses);
    const struct bisection_step bisection =
        viewer->round > 0 ? bisection_at(&line->drive, viewer->round) : (struct bisection_step){0};
    if (bisection.count > 0) {
        const struct lens view = {.anchor = subject.poses[0].axle};
        const trundle_round *round = &bisection.round;
        const vec3s low = lens_local(&view, (trundle_point3){round->low.x, round->low.y, 0});
        const vec3s high = lens_local(&view, (trundle_point3){round->high.x, round->high.y, 0});
        subject.detail = glms_vec3_center(low, high);
        subject.detail_size = fmaxf(glms_vec3_distance(low, high), to_metres(1));
    }
    return subject;
}

static void line_compose(struct viewer *viewer, struct render_frame *frame) {
    struct line_world *line = viewer->line;
    frame->ground = line->road;
    if (line->shows_ghost) {
        ghost_follow(&line->ghost, &line->drive.pose);
        const struct body_pose body = drive_vehicle_at(&line->drive, &line->ghost.pose);
        frame->ghost = model_place(&viewer->model, &frame->view, &body, 1);
    }
}

/* In the plane of the wheels nearest the eye. */
static void line_annotate(const struct viewer *viewer, struct pen *pen) {
    const struct line_world *line = viewer->line;
    pen->z = copysignf(to_metres(line->job.scene->vehicle.track) / 2, pen->view->eye.z);
    if (line->shows_ghost) {
        ghost_annotate(&line->ghost, pen);
    }
    if (line->shows_construction) {
        construction_draw(&line->drive, viewer->round, pen);
    }
    line_draw_handles(line, pen);
    line_label_contacts(line, pen);
}

const struct world_kind line_kind = {.load = line_load,
                                     .start = line_start,
                                     .free = line_free,
                                     .advance = line_advance,
                                     .update = line_update,
                                     .subject = line_subject,
                                     .compose = line_compose,
                                     .annotate = line_annotate,
                                     .describe = line_describe,
                                     .keys = line_keys,
                                     .nudge = line_nudge,
                                     .restart = line_restart,
                                     .go_to_worst = line_go_to_worst,
                                     .print = line_print,
                                     .grab = line_grab,
                                     .drag = line_drag,
                                     .slide = line_slide,
                                     .count_frames = line_count_frames,
                                     .rewind = line_rewind};
