#include "view/line/line.h"

static bool line_load(struct viewer *viewer) {
    const struct view_settings *settings = viewer->settings;
    struct line_world *line = viewer->line = g_new0(struct line_world, 1);
    struct diagnostics diagnostics = {0};
    if (!job_open(&line->given, &settings->request) ||
        !print_diagnostics(&diagnostics, line_take_given(viewer, &diagnostics))) {
        return false;
    }
    const char *hindrance = line_hindrance(line, settings->ghost);
    if (hindrance != NULL && (settings->ghost || settings->construction)) {
        return fail("%s: %s", settings->ghost ? "--ghost" : "--construction or --round", hindrance);
    }
    line->wants_worst = settings->worst;
    return !settings->worst || line->drive.gap.clearance != Q16_MAX ||
           fail("--worst needs an underside: give --clearance, or a --vehicle that has one");
}

static bool line_start(struct viewer *viewer) {
    viewer->line->road = road_create(&viewer->device);
    if (viewer->line->road != NULL) {
        line_show_scene(viewer);
    }
    return viewer->line->road != NULL;
}

static void line_free(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    scrapes_forget(line);
    train_destroy(line->job.train);
    scene_destroy(line->job.scene);
    job_free(&line->given);
    job_free(&line->example);
    edit_forget(&line->edits);
    free(line->road);
    g_free(line->example_rig);
    g_free(line->ghost_points);
    g_free(line);
}

/* ---- Moving ---- */

static bool line_update(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    const struct scraped_way *way = &line->scrapes.ways[SWEEP_FORWARD];
    const bool ended = scrapes_update(viewer);
    if (!line->wants_worst || (line->search.thread != NULL && !way->found)) {
        return ended;
    }
    const bool went = way->found && drive_jump(&line->drive, way->worst_position);
    viewer->notice = phrase("%s", went ? "" : "the search for the worst place failed");
    line->wants_worst = false;
    return true;
}

static void line_go_to_worst(struct viewer *viewer) {
    viewer->notice = phrase("searching for the worst place");
    viewer->line->wants_worst = viewer->paused = true;
}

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
    struct line_world *line = viewer->line;
    struct diagnostics diagnostics = {0};
    if (resets && line_take_given(viewer, &diagnostics)) {
        edit_forget(&line->edits);
        line_show_scene(viewer);
    } else if (!drive_start(&line->drive, &diagnostics)) {
        viewer->notice = phrase("%s", diagnostics.error);
    }
    line->wants_worst = viewer->settings->worst && viewer->model.has_underside;
    line->ghost_most = 0;
}

/* The x at which a GIF has shown it all: an end of the drive, or else whole waves on, so that the
 * car ends as it began, and enough of them to be worth watching. */
static int64_t natural_end(const struct line_drive *drive, double speed) {
    const trundle_ground *ground = &drive->job->scene->ground;
    const int64_t end = drive->ends[speed > 0];
    if (end != INT64_MIN && end != INT64_MAX) {
        return end;
    }
    const double wavelength = waves_longest_wavelength(ground);
    const double metres = copysign(ceil(fabs(speed) / wavelength) * wavelength, speed);
    return drive->pose.rear.centre.x + llround(metres * Q16_ONE);
}

static double line_film_length(struct viewer *viewer) {
    const struct line_drive *drive = &viewer->line->drive;
    const struct request *request = &drive->job->request;
    if (viewer->round > 0) {
        return fmax(1.0 + bisection_at(drive, 0).count - viewer->round, 1);
    }
    struct line_drive there = *drive;
    (void)drive_jump(&there, within_span(natural_end(drive, viewer->speed)));
    const double frames = metres_of(there.rolled[REAR_AXLE] - drive->rolled[REAR_AXLE]) /
                          viewer->speed / FRAME_SECONDS;
    const bool end_given = viewer->speed > 0 ? request->to.given : request->from.given;
    return frames <= 2 * USUAL_FRAMES || end_given ? frames : 0;
}

/* ---- Dragging the vehicle, or a profile's point ---- */

static bool line_grab(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    const struct lens view = viewer_lens(viewer);
    const struct sight_line sight = lens_sight(&view, viewer->pointer);
    vec3s touched = sight.from;
    if (!edit_grab(viewer) &&
        !model_pick(&viewer->model, &view, line->drive.bodies, sight, &touched)) {
        return false;
    }
    line->grip = lens_world(&view, touched);
    line->grip_offset = (int64_t)line->drive.pose.rear.centre.x - line->grip.x;
    viewer->paused = true;
    viewer->round = 0;
    return true;
}

/* The grip slides along x, to where the line of sight passes nearest. */
static void drag_vehicle(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    const struct lens view = viewer_lens(viewer);
    const struct sight_line sight = lens_sight(&view, viewer->pointer);
    const vec3s off = glms_vec3_sub(lens_local(&view, line->grip), sight.from);
    const vec2s across = xy(sight.direction.y, sight.direction.z);
    const float depth = glms_vec2_dot(xy(off.y, off.z), across) / glms_vec2_norm2(across);
    if (depth > 0 && depth < 8 * glms_vec3_distance(view.eye, view.target)) {
        const q16 x = lens_world(&view, along(sight.from, sight.direction, depth)).x;
        if (!drive_jump(&line->drive, within_span(x + line->grip_offset))) {
            viewer->notice = phrase("the vehicle cannot stand there");
        }
    }
}

/* What is dragged must stay under the pointer, so the camera does not follow the vehicle. */
static void line_drag(struct viewer *viewer) {
    const struct body_pose *bodies = viewer->line->drive.bodies;
    const trundle_point3 anchor = bodies[0].axle;
    const vec3s before = model_middle(&viewer->model, bodies, anchor);
    (viewer->line->edits.has_pick ? edit_drag : drag_vehicle)(viewer);
    const vec3s back = glms_vec3_sub(before, model_middle(&viewer->model, bodies, anchor));
    viewer->camera.pan = glms_vec3_add(viewer->camera.pan, back);
}

/* ---- Drawing ---- */

static bool height_at(const void *scene, q16 x, G_GNUC_UNUSED q16 z, q16 *height) {
    trundle_sample sample = {0};
    const bool found = trundle_ground_at(scene, x, &sample) == TRUNDLE_OK;
    *height = sample.height;
    return found;
}

static struct camera_subject line_subject(const struct viewer *viewer) {
    const struct line_drive *drive = &viewer->line->drive;
    struct camera_subject subject = {.model = &viewer->model,
                                     .diagram = viewer->shows_construction,
                                     .ground_at = height_at,
                                     .context = drive->job->scene};
    memcpy(subject.poses, drive->bodies, sizeof subject.poses);
    const struct bisection_step bisection =
        viewer->round > 0 ? bisection_at(drive, viewer->round) : (struct bisection_step){0};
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

/* The wheel that is drawn on a knife edge is only decoration, so a still picture says so. */
static void mark_knife_edges(const struct line_drive *drive, bool explains, struct pen *pen) {
    for (uint32_t axle = 0; axle < TRAILER_AXLE + drive->job->train->count; axle++) {
        const vec2s point = pen_place(pen, drive->wheels[axle].contact);
        if (drive->paths[axle].radius == 0) {
            if (explains) {
                pen_label(pen, point, xy(0, 5), "only this point of the wheel is checked", ink);
            }
            pen_dot(pen, point, colour_contact);
            explains = false;
        }
    }
}

/* The pen draws in the plane of the wheels nearest the eye. */
static void line_compose(struct viewer *viewer, struct render_frame *frame, struct pen *pen) {
    struct line_world *line = viewer->line;
    const struct line_drive *drive = &line->drive;
    frame->ground = line->road;
    pen->z = copysignf(to_metres(line->job.scene->vehicle.track) / 2, pen->view->eye.z);
    if (viewer->shows_ghost) {
        const trundle_pose pose = ghost_draw(line, pen);
        const struct body_pose body = drive_vehicle_at(drive, &pose);
        frame->ghost = model_place(&viewer->model, &frame->view, &body, 1);
    }
    if (viewer->shows_construction) {
        construction_draw(drive, viewer->round, pen);
    }
    edit_draw_handles(viewer, pen);
    if (drive->gap.clearance < 0) {
        pen_scrape(pen, pen_place(pen, drive->gap.on_ground), drive->gap.clearance, line->job.unit);
    }
    if (!viewer->shows_construction && !drive->has_linkage) {
        mark_knife_edges(drive, viewer->paused, pen);
    }
}

const struct world_kind line_kind = {.load = line_load,
                                     .start = line_start,
                                     .free = line_free,
                                     .advance = line_advance,
                                     .update = line_update,
                                     .subject = line_subject,
                                     .describe = line_describe,
                                     .compose = line_compose,
                                     .keys = line_keys,
                                     .nudge = line_nudge,
                                     .restart = line_restart,
                                     .go_to_worst = line_go_to_worst,
                                     .print = line_print,
                                     .grab = line_grab,
                                     .drag = line_drag,
                                     .film_length = line_film_length};
