#include "view/line/line.h"

struct sweep_train line_sweep_train(const struct job *job) {
    struct sweep_train whole = {.vehicle = job->scene->vehicle, .trailer_count = job->train->count};
    memcpy(whole.trailers, job->train->trailers, sizeof whole.trailers);
    return whole;
}

static trundle_q48 spin_of(const struct line_drive *drive, uint32_t axle) {
    trundle_q48 spin = 0; /* as it stays on a knife edge */
    (void)trundle_path_spin(&drive->paths[axle], drive->rolled[axle], &spin);
    return spin;
}

static void set_wheels(struct wheel_pose pair[2], trundle_point centre, q16 track,
                       trundle_q48 spin) {
    pair[0] = (struct wheel_pose){{centre.x, centre.y, -track / 2}, xyz(0, 0, 1), spin};
    pair[1] = (struct wheel_pose){{centre.x, centre.y, track / 2}, xyz(0, 0, 1), spin};
}

/* A body that is pitched about its rear or only axle. */
static struct body_pose body_on(const struct line_drive *drive, uint32_t axle, trundle_point centre,
                                q16 pitch, q16 track) {
    const float cosine = cosf(to_metres(pitch));
    const float sine = sinf(to_metres(pitch));
    struct body_pose body = {.axle = {centre.x, centre.y, 0},
                             .forward = xyz(cosine, sine, 0),
                             .up = xyz(-sine, cosine, 0),
                             .distance = metres_of(drive->rolled[axle])};
    set_wheels(body.wheels, centre, track, spin_of(drive, axle));
    return body;
}

struct body_pose drive_vehicle_at(const struct line_drive *drive, const trundle_pose *pose) {
    const q16 track = drive->job->scene->vehicle.track;
    struct body_pose body =
        body_on(drive, REAR_AXLE, pose->rear.centre, trundle_pitch(pose), track);
    set_wheels(&body.wheels[TRUNDLE_FRONT_LEFT], pose->front.centre, track,
               spin_of(drive, FRONT_AXLE));
    return body;
}

static void stand_plainly(struct line_drive *drive, const trundle_trailer_pose *trailers) {
    const trundle_train *train = drive->job->train;
    drive->bodies[0] = drive_vehicle_at(drive, &drive->pose);
    (void)trundle_clearance(train->scene, &drive->pose, &drive->gap);
    for (uint32_t i = 0; i < train->count; i++) {
        trundle_gap own = {.clearance = Q16_MAX};
        (void)trundle_trailer_clearance(train, i, &trailers[i], &own);
        drive->gap = own.clearance < drive->gap.clearance ? own : drive->gap;
        drive->bodies[1 + i] =
            body_on(drive, TRAILER_AXLE + i, trailers[i].wheel.centre,
                    trundle_trailer_pitch(&trailers[i]), train->trailers[i].track);
    }
}

/* A linkage stands on the ground that is under it, drawn out sideways. */
static trundle_status stand_linkage(struct line_drive *drive, const trundle_surface_train *train) {
    const trundle_placement at = {.x = drive->pose.rear.centre.x};
    trundle_surface_train_drive linked;
    trundle_gap3 gap = {.clearance = Q16_MAX};
    const trundle_status status = trundle_surface_train_start(train, &at, NULL, &linked);
    if (status != TRUNDLE_OK) {
        return status;
    }
    (void)trundle_surface_clearance(train->scene, &linked.car.pose, &gap);
    for (uint32_t i = 0; i < train->count; i++) {
        trundle_gap3 own = {.clearance = Q16_MAX};
        (void)trundle_surface_trailer_clearance(train, i, &linked.trailers[i], &own);
        gap = own.clearance < gap.clearance ? own : gap;
    }
    drive->gap =
        (trundle_gap){.clearance = gap.clearance, .on_ground = {gap.on_ground.x, gap.on_ground.y}};
    linked.car.distance = drive->rolled[REAR_AXLE];
    model_poses(&linked, train->count, drive->bodies);
    for (uint32_t body = 0; body <= train->count; body++) {
        for (uint32_t i = 0; i < TRUNDLE_MAX_WHEELS; i++) {
            const uint32_t own = i / 2 == FRONT_AXLE ? FRONT_AXLE : REAR_AXLE;
            drive->bodies[body].wheels[i].spin = spin_of(drive, body > 0 ? FRONT_AXLE + body : own);
        }
    }
    return TRUNDLE_OK;
}

static trundle_status stand_bodies(struct line_drive *drive, const trundle_trailer_pose *trailers) {
    const double x = metres_of(drive->pose.rear.centre.x);
    const struct sweep_request request = {.ground = drive->job->scene->ground,
                                          .train = line_sweep_train(drive->job),
                                          .from = x,
                                          .to = x};
    drive->gap.clearance = Q16_MAX;
    drive->has_linkage = train_has_linkage(&request.train);
    if (!drive->has_linkage) {
        stand_plainly(drive, trailers);
        return TRUNDLE_OK;
    }
    struct sideways sideways = {.train.count = 0};
    const trundle_status status = sideways_open(&sideways, &request, &(struct diagnostics){0})
                                      ? stand_linkage(drive, &sideways.train)
                                      : TRUNDLE_TOO_BIG_FOR_SURFACE;
    sideways_free(&sideways);
    return status;
}

/* Hangs the trailers on, and measures how far each wheel has rolled. */
static trundle_status follow_pose(struct line_drive *drive) {
    const trundle_train *train = drive->job->train;
    trundle_trailer_pose trailers[TRUNDLE_MAX_TRAILERS] = {0};
    trundle_status status = trundle_tow(train, &drive->pose, trailers);
    (void)trundle_scene_paths(train->scene, &drive->paths[REAR_AXLE], &drive->paths[FRONT_AXLE]);
    drive->wheels[REAR_AXLE] = drive->pose.rear;
    drive->wheels[FRONT_AXLE] = drive->pose.front;
    for (uint32_t i = 0; i < train->count; i++) {
        drive->paths[TRAILER_AXLE + i] = train->paths[i];
        drive->wheels[TRAILER_AXLE + i] = trailers[i].wheel;
    }
    for (uint32_t i = 0; i < TRAILER_AXLE + train->count && status == TRUNDLE_OK; i++) {
        status = trundle_path_length(&drive->paths[i], &drive->odometers[i], &drive->wheels[i],
                                     &drive->rolled[i]);
    }
    return status == TRUNDLE_OK ? stand_bodies(drive, trailers) : status;
}

/* With the job's solver, but by a measure of the caller's choice. */
static trundle_status place(struct line_drive *drive, int by, trundle_q48 position) {
    struct job job = *drive->job;
    struct line_drive moved = *drive;
    job.request.by = by;
    trundle_status status =
        job_place(&job, &moved.odometers[REAR_AXLE], position, NULL, &moved.pose);
    status = status == TRUNDLE_OK ? follow_pose(&moved) : status;
    *drive = status == TRUNDLE_OK ? moved : *drive;
    return status;
}

static int64_t end_at(const struct job *job, struct given_length end, int64_t otherwise) {
    trundle_pose pose;
    if (!end.given) {
        return otherwise;
    }
    const trundle_q48 position = job_local_position(job, end.metres);
    if (job_place(job, NULL, position, NULL, &pose) == TRUNDLE_OK) {
        return pose.rear.centre.x;
    }
    return job->request.by == BY_DISTANCE ? otherwise : position;
}

/* Measuring waves from x = 0 is slow far out, and a picture needs only the change in spin. */
static void count_from_near(struct line_drive *drive, q16 x) {
    for (uint32_t axle = 0; axle < MOST_AXLES; axle++) {
        drive->odometers[axle] = (trundle_odometer){.x = x - x % Q16_INT(32)};
    }
}

bool drive_start(struct line_drive *drive, struct diagnostics *diagnostics) {
    const struct job *job = drive->job;
    const bool profile = job_has_profile(job);
    drive->ends[0] = end_at(job, job->request.from, profile ? job->least.x : INT64_MIN);
    drive->ends[1] = end_at(job, job->request.to, profile ? job->most.x : INT64_MAX);
    const int by = drive->start.given ? BY_CENTRE : job->request.by;
    const trundle_q48 position =
        drive->start.given ? job_local_x(job, drive->start.metres) : job_position(job, 0);
    drive->spare = 0;
    count_from_near(drive, by == BY_DISTANCE ? 0 : within_span(position));
    const trundle_status status = place(drive, by, position);
    return status == TRUNDLE_OK || job_explain_position(job, position, status, diagnostics);
}

bool drive_jump(struct line_drive *drive, q16 x) {
    return place(drive, BY_CENTRE, x) == TRUNDLE_OK;
}

bool drive_settle(struct line_drive *drive, struct diagnostics *diagnostics) {
    const q16 x = drive->pose.rear.centre.x;
    count_from_near(drive, x);
    const trundle_status status = place(drive, BY_CENTRE, x);
    return status == TRUNDLE_OK ||
           diag_fail(diagnostics, "it could not stand here: %s", trundle_status_text(status));
}

bool drive_roll(struct line_drive *drive, double metres) {
    const double wanted = drive->spare + metres * Q16_ONE;
    const trundle_q48 distance = drive->rolled[REAR_AXLE] + (trundle_q48)wanted;
    if (distance != drive->rolled[REAR_AXLE] && place(drive, BY_DISTANCE, distance) != TRUNDLE_OK) {
        return false;
    }
    drive->rolled[REAR_AXLE] = distance; /* not as measured back, whose rounding would add up */
    drive->spare = wanted - trunc(wanted);
    return true;
}
