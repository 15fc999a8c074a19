#include "lib/check/trip.h"

#include <stdlib.h>

/* Along a line, the only tilt that blocks is one that the body or the user states. */
static q16 stated_tilt(const struct vehicle *body, q16 max_tilt) {
    return body_limits(body).tilt.is_assumed ? 0 : max_tilt;
}

struct sweep_train sweep_train_of(const struct job *job) {
    const struct rig *rig = job->rig;
    struct sweep_train train = {.vehicle = vehicle_rounded(&rig->vehicle),
                                .trailer_count = rig->trailer_count};
    train.vehicle.max_tilt = stated_tilt(&rig->vehicle, train.vehicle.max_tilt);
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        train.trailers[i] = trailer_rounded(&rig->trailers[i]);
        train.trailers[i].max_tilt = stated_tilt(&rig->trailers[i], train.trailers[i].max_tilt);
    }
    /* Only a ceiling needs them, and a tall body would lengthen the drive for nothing. */
    for (uint32_t i = 0; i <= rig->trailer_count && request_has_ceiling(&job->request); i++) {
        train.heights[i] = rounded_metres(job_body(job, i)->sizes.height);
    }
    return train;
}

/* ---- Opening ---- */

bool rig_has_heights(const struct job *job, struct diagnostics *diagnostics) {
    for (uint32_t i = 0; i <= job->rig->trailer_count; i++) {
        const struct vehicle *body = job_body(job, i);
        if (rounded_metres(body->sizes.height) <= 0) {
            return diag_fail(diagnostics, "a {ceiling} needs the height of %s: %s", body->name,
                             i == 0 ? "give --height" : "add 'height = LENGTH' to its file");
        }
    }
    return true;
}

static bool load_ceiling(struct trip *trip, struct diagnostics *diagnostics) {
    const struct request *request = &trip->job->request;
    const struct loaded_surface *ground = &trip->job->surface;
    if (!request->check.ceiling_site) {
        struct read_options options = request_read_options(request);
        options.columns = request->check.ceiling_columns;
        trip->ceiling = &trip->own_ceiling;
        return surface_load_over(&trip->own_ceiling, ground, request->check.ceiling, &options,
                                 diagnostics);
    }
    const struct loaded_surface *ceiling = request->check.ceiling_site->request.loaded_surface;
    if (!ceiling || ceiling->file.frame.moves || ground->file.frame.moves) {
        return diag_fail(diagnostics, "over a surface, a {ceiling} is a file, or else a surface "
                                      "in the same true metres or feet as the ground");
    }
    trip->ceiling = ceiling;
    trip->passage.ceiling_origin =
        (struct vector3){(double)(ceiling->origin_east - ground->origin_east),
                         (double)(ceiling->origin_elevation - ground->origin_elevation),
                         (double)(ground->origin_north - ceiling->origin_north)};
    return true;
}

static bool open_ceiling(struct trip *trip, struct diagnostics *diagnostics) {
    if (!rig_has_heights(trip->job, diagnostics) || !load_ceiling(trip, diagnostics)) {
        return false;
    }
    trip->passage.ceiling = &trip->ceiling_scene;
    trundle_status status =
        surface_prepare(trip->ceiling, &trip->job->surface_scene.vehicle, &trip->ceiling_scene);
    return status == TRUNDLE_OK ||
           diag_fail_at(diagnostics, trip->ceiling->name, 0, "%s", trundle_status_text(status));
}

static bool open_walls(struct trip *trip, struct diagnostics *diagnostics) {
    const struct plan_lines *lines = &trip->job->walls;
    struct segment *segments = g_new(struct segment, lines->count / 2);
    for (size_t i = 0; i < lines->count / 2; i++) {
        segments[i] = (struct segment){lines->points[2 * i], lines->points[2 * i + 1]};
    }
    trip->passage.walls = trip->walls = walls_make(segments, lines->count / 2);
    g_free(segments);
    return trip->walls || diag_no_memory(diagnostics);
}

bool trip_open(struct trip *trip, const struct job *job, struct diagnostics *diagnostics) {
    const struct check_settings *check = &job->request.check;
    const struct read_options options = request_read_options(&job->request);
    *trip = (struct trip){.job = job, .passage.train = &job->surface_train};
    for (uint32_t i = 0; i <= job->rig->trailer_count; i++) {
        trip->passage.heights[i] = rounded_metres(job_body(job, i)->sizes.height);
    }
    const struct given_rows rows = check->path_rows;
    const struct asked_lines path = {rows.count ? "the path" : check->path, rows.values,
                                     rows.count};
    return (!path.name ||
            (path_load(&trip->path, path, &job->surface, &options, diagnostics) &&
             path_trim(&trip->path, &job->surface, &job->surface_train, diagnostics))) &&
           (!job->walls.count || open_walls(trip, diagnostics)) &&
           (!request_has_ceiling(&job->request) || open_ceiling(trip, diagnostics));
}

void trip_free(struct trip *trip) {
    free(trip->path.points);
    walls_free(trip->walls);
    surface_free(&trip->own_ceiling);
    *trip = (struct trip){.job = NULL};
}

/* ---- The course ---- */

static bool lay_path(const struct trip *trip, enum sweep_direction direction, struct course *course,
                     struct diagnostics *diagnostics) {
    const size_t count = trip->path.count;
    struct vector *points = g_new(struct vector, count);
    for (size_t i = 0; i < count; i++) {
        points[i] = trip->path.points[direction == SWEEP_FORWARD ? i : count - 1 - i];
    }
    bool is_laid = course_of_path(course, trip->passage.train, points, count, diagnostics);
    g_free(points);
    return is_laid;
}

/* `place` is the value of the last decimal place that some numbers use. This makes it fine enough
 * for one more. */
static void refine(double *place, double number) {
    while (*place > 1e-9 && fabs(remainder(number, *place)) > *place / 100) {
        *place /= 10;
    }
}

/* A file does not say how it was rounded, but its numbers show it, in whichever unit they were
 * written. The floor is what `trundle place` prints. */
static void find_rounding(const struct job *job, struct manoeuvre *manoeuvre) {
    const struct loaded_surface *surface = &job->surface;
    const double unit = unit_in_metres(surface->file.units[0]);
    double metres = 1;
    double units = 1;
    double radians = 1;
    double degrees = 1;
    for (const struct asked_pose *pose = job->poses; pose < job->poses + job->pose_count; pose++) {
        refine(&metres, pose->own.x);
        refine(&metres, pose->own.y);
        refine(&units, pose->own.x / unit);
        refine(&units, pose->own.y / unit);
        refine(&radians, pose->heading);
        refine(&degrees, pose->heading * 180 / M_PI);
    }
    struct vector stretch = frame_metres(&surface->file.frame);
    manoeuvre->length_rounding =
        metres_of(1) + greater(metres, units * unit) * greater(stretch.x, stretch.y) / 2;
    manoeuvre->angle_rounding = metres_of(1) + greater(radians, degrees * M_PI / 180) / 2;
}

static bool lay_poses(const struct job *job, struct course *course,
                      struct diagnostics *diagnostics) {
    struct waypoint *poses = g_new(struct waypoint, job->pose_count);
    double trailer_headings[TRUNDLE_MAX_TRAILERS];
    for (size_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        trailer_headings[i] =
            job->poses->trailer_headings[i] + surface_east_angle(&job->surface, job->poses->own);
    }
    for (size_t i = 0; i < job->pose_count; i++) {
        const struct asked_pose *asked = &job->poses[i];
        poses[i] =
            (struct waypoint){surface_to_plan(&job->surface, asked->own),
                              asked->heading + surface_east_angle(&job->surface, asked->own)};
    }
    struct manoeuvre manoeuvre = {
        .poses = poses, .count = job->pose_count, .trailer_headings = trailer_headings};
    find_rounding(job, &manoeuvre);
    bool is_laid = course_of_poses(course, &job->surface_train, &manoeuvre, diagnostics);
    g_free(poses);
    return is_laid;
}

bool trip_lay(const struct trip *trip, enum sweep_direction direction, struct course *course,
              struct diagnostics *diagnostics) {
    const struct job *job = trip->job;
    *course = (struct course){.step_count = 0};
    if (trip->path.count > 0) {
        return (job->pose_count == 0 ||
                diag_fail(diagnostics, "the {path} sets every pose: leave out {poses}")) &&
               lay_path(trip, direction, course, diagnostics);
    }
    if (job->pose_count == 0) {
        return diag_fail(diagnostics,
                         "on a surface, give the {path} to follow or the {poses} to drive through; "
                         "trundle route finds a way, and trundle map shows where a vehicle can go");
    }
    if (!surface_contains(&job->surface, job->poses->own)) {
        return diag_fail(diagnostics, "the first pose is off the surface: %s",
                         surface_explain_miss(&job->surface, job->poses->own).text);
    }
    return (direction == SWEEP_FORWARD ||
            diag_fail(diagnostics, "{poses} say which way the vehicle goes: leave out "
                                   "{direction}")) &&
           lay_poses(job, course, diagnostics);
}

/* ---- What it must meet ---- */

struct passage_request trip_request(const struct trip *trip, const struct course *course,
                                    struct diagnostics *diagnostics) {
    const struct job *job = trip->job;
    const struct check_settings *check = &job->request.check;
    struct passage passage = trip->passage;
    passage.course = course;
    struct passage_request request =
        passage_request_for(&passage, body_limits(&job->rig->vehicle).steer.radians);
    request.margins[PASSAGE_UNDER] = rounded_metres(check->margin);
    request.margins[PASSAGE_OVER] = rounded_metres(check->headroom);
    request.margins[PASSAGE_BESIDE] = rounded_metres(check->side_margin);
    request.on_progress = diagnostics ? tell_progress : NULL;
    request.context = diagnostics;
    return request;
}

/* ---- Writing poses ---- */

void trip_pose_row(const struct job *job, const struct course_pose *pose,
                   double row[2 + MAX_BODIES]) {
    const struct loaded_surface *surface = &job->surface;
    struct vector own = surface_to_own(surface, pose->axles[0].x, -pose->axles[0].y);
    row[0] = own.x / unit_in_metres(surface->file.units[0]);
    row[1] = own.y / unit_in_metres(surface->file.units[0]);
    for (size_t body = 0; body <= job->rig->trailer_count; body++) {
        row[2 + body] =
            remainder(pose->headings[body] - surface_east_angle(surface, own), 2 * M_PI);
    }
}

void poses_write(FILE *out, const struct job *job, const struct course_pose *poses, size_t count) {
    fputs("east,north,heading", out);
    for (uint32_t i = 1; i <= job->rig->trailer_count; i++) {
        fprintf(out, ",trailer%u_heading", i);
    }
    for (size_t i = 0; i < count; i++) {
        double row[2 + MAX_BODIES];
        trip_pose_row(job, &poses[i], row);
        for (size_t j = 0; j < 3 + job->rig->trailer_count; j++) {
            fputc(j == 0 ? '\n' : ',', out);
            fputs(fixed_text(row[j], j < 2 ? surface_decimals(&job->surface, 9) : 9).text, out);
        }
    }
    fputc('\n', out);
}
