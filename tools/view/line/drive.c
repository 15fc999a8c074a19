#include "view/line/drive.h"

static trundle_status adopt(struct line_drive *drive, const trundle_pose *pose) {
    const trundle_scene *scene = drive->job->scene;
    trundle_q48 rear = 0;
    trundle_q48 front = 0;
    trundle_status status = trundle_distance(scene, &drive->odometer, &pose->rear, &rear);
    if (status == TRUNDLE_OK) {
        trundle_odometer ahead = drive->odometer;
        status = trundle_distance(scene, &ahead, &pose->front, &front);
    }
    if (status == TRUNDLE_OK) {
        drive->pose = *pose;
        drive->rolled[0] = rear;
        drive->rolled[1] = front;
    }
    return status;
}

/* With the job's solver, but by a measure of the caller's choice. */
static trundle_status place(struct line_drive *drive, int by, trundle_q48 position) {
    struct job job = *drive->job;
    trundle_pose pose;
    job.request.by = by;
    const trundle_status status = job_place(&job, &drive->odometer, position, NULL, &pose);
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
    drive->odometer = (trundle_odometer){.x = x - x % Q16_INT(32)};
}

bool drive_start(struct line_drive *drive, const struct job *job, struct diagnostics *diagnostics) {
    const bool profile = job_has_profile(job);
    drive->job = job;
    drive->ends[0] = end_at(job, job->request.from, profile ? job->least.x : INT64_MIN);
    drive->ends[1] = end_at(job, job->request.to, profile ? job->most.x : INT64_MAX);
    count_from_near(drive, job->request.by == BY_DISTANCE ? 0 : within_span(job_position(job, 0)));
    const trundle_status status = place(drive, job->request.by, job_position(job, 0));
    return status == TRUNDLE_OK ||
           job_explain_position(job, job_position(job, 0), status, diagnostics);
}

bool drive_jump(struct line_drive *drive, q16 x) {
    return place(drive, BY_CENTRE, x) == TRUNDLE_OK;
}

bool drive_settle(struct line_drive *drive, const struct job *job,
                  struct diagnostics *diagnostics) {
    const q16 x = drive->pose.rear.centre.x;
    drive->job = job;
    count_from_near(drive, x);
    const trundle_status status = place(drive, BY_CENTRE, x);
    return status == TRUNDLE_OK ||
           diag_fail(diagnostics, "it could not stand here: %s", trundle_status_text(status));
}

bool drive_roll(struct line_drive *drive, double metres) {
    const double wanted = drive->spare + metres * Q16_ONE;
    const trundle_q48 distance = drive->rolled[0] + (trundle_q48)wanted;
    if (distance != drive->rolled[0] && place(drive, BY_DISTANCE, distance) != TRUNDLE_OK) {
        return false;
    }
    drive->rolled[0] = distance; /* not as measured back, whose rounding would add up */
    drive->spare = wanted - trunc(wanted);
    return true;
}

double drive_distance_to(const struct line_drive *drive, int64_t x) {
    struct line_drive there = *drive;
    return drive_jump(&there, within_span(x))
               ? (double)(there.rolled[0] - drive->rolled[0]) / Q16_ONE
               : 0;
}

bool drive_clearance(const struct line_drive *drive, trundle_gap *gap) {
    return trundle_clearance(drive->job->scene, &drive->pose, gap) == TRUNDLE_OK;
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

struct body_pose drive_vehicle_at(const struct line_drive *drive, const trundle_pose *pose) {
    const trundle_scene *scene = drive->job->scene;
    struct body_pose body = pitched_about(pose->rear.centre, trundle_pitch(pose));
    trundle_q48 spins[2] = {0, 0}; /* as they stay on knife edges */
    (void)trundle_spin(scene, drive->rolled[0], &spins[0]);
    (void)trundle_spin(scene, drive->rolled[1], &spins[1]);
    set_wheels(&body.wheels[TRUNDLE_REAR_LEFT], pose->rear.centre, scene->vehicle.track, spins[0]);
    set_wheels(&body.wheels[TRUNDLE_FRONT_LEFT], pose->front.centre, scene->vehicle.track,
               spins[1]);
    return body;
}

uint32_t drive_bodies(const struct line_drive *drive, struct body_pose bodies[MOST_BODIES]) {
    bodies[0] = drive_vehicle_at(drive, &drive->pose);
    return 1;
}
