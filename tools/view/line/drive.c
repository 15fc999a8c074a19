#include "view/line/line.h"

#include <string.h>

trundle_path drive_path(const struct line_drive *drive, uint32_t axle) {
    trundle_path paths[2] = {0};
    if (axle >= TRAILER_AXLE) {
        return drive->train->paths[axle - TRAILER_AXLE];
    }
    (void)trundle_scene_paths(drive->job->scene, &paths[REAR_AXLE], &paths[FRONT_AXLE]);
    return paths[axle];
}

const trundle_wheel *drive_wheel(const struct line_drive *drive, uint32_t axle) {
    if (axle >= TRAILER_AXLE) {
        return &drive->trailers[axle - TRAILER_AXLE].wheel;
    }
    return axle == REAR_AXLE ? &drive->pose.rear : &drive->pose.front;
}

struct sweep_train line_sweep_train(const trundle_train *train) {
    struct sweep_train whole = {.vehicle = train->scene->vehicle, .trailer_count = train->count};
    memcpy(whole.trailers, train->trailers, sizeof whole.trailers);
    return whole;
}

static void find_linked_gap(struct line_drive *drive, const trundle_surface_train *train) {
    drive->linked_gap.clearance = Q16_MAX;
    (void)trundle_surface_clearance(train->scene, &drive->linked.car.pose, &drive->linked_gap);
    for (uint32_t i = 0; i < train->count; i++) {
        trundle_gap3 own = {.clearance = Q16_MAX};
        (void)trundle_surface_trailer_clearance(train, i, &drive->linked.trailers[i], &own);
        drive->linked_gap = own.clearance < drive->linked_gap.clearance ? own : drive->linked_gap;
    }
}

/* A linkage stands on the ground that is under it, drawn out sideways. */
static trundle_status stand_linkage(struct line_drive *drive) {
    const trundle_placement at = {.x = drive->pose.rear.centre.x};
    const struct sweep_request request = {.ground = drive->job->scene->ground,
                                          .train = line_sweep_train(drive->train),
                                          .from = metres_of(at.x),
                                          .to = metres_of(at.x)};
    struct sideways sideways = {.train.count = 0};
    struct diagnostics unheard = {0};
    trundle_status status = TRUNDLE_TOO_BIG_FOR_SURFACE;
    drive->has_linkage = train_has_linkage(&request.train);
    if (drive->has_linkage && sideways_open(&sideways, &request, &unheard)) {
        status = trundle_surface_train_start(&sideways.train, &at, NULL, &drive->linked);
        find_linked_gap(drive, &sideways.train);
    }
    sideways_free(&sideways);
    return drive->has_linkage ? status : TRUNDLE_OK;
}

/* Hangs the trailers on, and measures how far each wheel has rolled. */
static trundle_status adopt(struct line_drive *drive, const trundle_pose *pose) {
    struct line_drive moved = *drive;
    moved.pose = *pose;
    trundle_status status = trundle_tow(drive->train, pose, moved.trailers);
    for (uint32_t axle = 0; axle < TRAILER_AXLE + drive->train->count && status == TRUNDLE_OK;
         axle++) {
        const trundle_path path = drive_path(drive, axle);
        status = trundle_path_length(&path, &moved.odometers[axle], drive_wheel(&moved, axle),
                                     &moved.rolled[axle]);
    }
    status = status == TRUNDLE_OK ? stand_linkage(&moved) : status;
    if (status == TRUNDLE_OK) {
        *drive = moved;
    }
    return status;
}

/* With the job's solver, but by a measure of the caller's choice. */
static trundle_status place(struct line_drive *drive, int by, trundle_q48 position) {
    struct job job = *drive->job;
    trundle_pose pose;
    job.request.by = by;
    const trundle_status status =
        job_place(&job, &drive->odometers[REAR_AXLE], position, NULL, &pose);
    return status == TRUNDLE_OK ? adopt(drive, &pose) : status;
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

double drive_distance_to(const struct line_drive *drive, int64_t x) {
    struct line_drive there = *drive;
    return drive_jump(&there, within_span(x))
               ? (double)(there.rolled[REAR_AXLE] - drive->rolled[REAR_AXLE]) / Q16_ONE
               : 0;
}

bool drive_clearance(const struct line_drive *drive, trundle_gap *gap) {
    if (drive->has_linkage) {
        const trundle_point3 at = drive->linked_gap.on_ground;
        *gap = (trundle_gap){.clearance = drive->linked_gap.clearance, .on_ground = {at.x, at.y}};
        return gap->clearance != Q16_MAX;
    }
    bool found = trundle_clearance(drive->job->scene, &drive->pose, gap) == TRUNDLE_OK;
    for (uint32_t i = 0; i < drive->train->count; i++) {
        trundle_gap own;
        if (trundle_trailer_clearance(drive->train, i, &drive->trailers[i], &own) == TRUNDLE_OK &&
            (!found || own.clearance < gap->clearance)) {
            *gap = own;
            found = true;
        }
    }
    return found;
}

static struct body_pose pitched_about(trundle_point axle, q16 pitch) {
    const float cosine = cosf(to_metres(pitch));
    const float sine = sinf(to_metres(pitch));
    return (struct body_pose){
        .axle = {axle.x, axle.y, 0}, .forward = xyz(cosine, sine, 0), .up = xyz(-sine, cosine, 0)};
}

static void set_wheels(struct wheel_pose pair[2], trundle_point centre, q16 track,
                       trundle_q48 spin) {
    pair[0] = (struct wheel_pose){{centre.x, centre.y, -track / 2}, xyz(0, 0, 1), spin};
    pair[1] = (struct wheel_pose){{centre.x, centre.y, track / 2}, xyz(0, 0, 1), spin};
}

static trundle_q48 spin_of(const struct line_drive *drive, uint32_t axle) {
    const trundle_path path = drive_path(drive, axle);
    trundle_q48 spin = 0; /* as it stays on a knife edge */
    (void)trundle_path_spin(&path, drive->rolled[axle], &spin);
    return spin;
}

struct body_pose drive_vehicle_at(const struct line_drive *drive, const trundle_pose *pose) {
    const q16 track = drive->job->scene->vehicle.track;
    struct body_pose body = pitched_about(pose->rear.centre, trundle_pitch(pose));
    body.distance = metres_of(drive->rolled[REAR_AXLE]);
    set_wheels(&body.wheels[TRUNDLE_REAR_LEFT], pose->rear.centre, track,
               spin_of(drive, REAR_AXLE));
    set_wheels(&body.wheels[TRUNDLE_FRONT_LEFT], pose->front.centre, track,
               spin_of(drive, FRONT_AXLE));
    return body;
}

static void linked_bodies(const struct line_drive *drive, struct body_pose bodies[MOST_BODIES]) {
    model_poses(&drive->linked, drive->train->count, bodies);
    for (uint32_t body = 0; body <= drive->train->count; body++) {
        bodies[body].distance = metres_of(drive->rolled[REAR_AXLE]);
        for (uint32_t i = 0; i < TRUNDLE_MAX_WHEELS; i++) {
            const uint32_t own = i / 2 == FRONT_AXLE ? FRONT_AXLE : REAR_AXLE;
            bodies[body].wheels[i].spin = spin_of(drive, body > 0 ? TRAILER_AXLE + body - 1 : own);
        }
    }
}

void drive_bodies(const struct line_drive *drive, struct body_pose bodies[MOST_BODIES]) {
    if (drive->has_linkage) {
        linked_bodies(drive, bodies);
        return;
    }
    bodies[0] = drive_vehicle_at(drive, &drive->pose);
    for (uint32_t i = 0; i < drive->train->count; i++) {
        const trundle_trailer_pose *pose = &drive->trailers[i];
        bodies[1 + i] = pitched_about(pose->wheel.centre, trundle_trailer_pitch(pose));
        bodies[1 + i].distance = metres_of(drive->rolled[TRAILER_AXLE + i]);
        set_wheels(bodies[1 + i].wheels, pose->wheel.centre, drive->train->trailers[i].track,
                   spin_of(drive, TRAILER_AXLE + i));
    }
}
