#include "view/drive.h"

static trundle_status adopt(struct drive *drive, const trundle_pose *pose) {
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
static trundle_status place(struct drive *drive, int by, trundle_q48 position) {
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
static void count_from_near(struct drive *drive, q16 x) {
    drive->odometer = (trundle_odometer){.x = x - x % Q16_INT(32)};
}

bool drive_start(struct drive *drive, const struct job *job) {
    const trundle_ground *ground = &job->scene->ground;
    const bool profile = job_has_profile(job);
    drive->job = job;
    drive->ends[0] = end_at(job, job->request.from, profile ? ground->points[0].x : INT64_MIN);
    drive->ends[1] =
        end_at(job, job->request.to, profile ? ground->points[ground->count - 1].x : INT64_MAX);
    count_from_near(drive, job->request.by == BY_DISTANCE ? 0 : within_span(job_position(job, 0)));
    const trundle_status status = place(drive, job->request.by, job_position(job, 0));
    return status == TRUNDLE_OK || job_refuse_position(job, job_position(job, 0), status);
}

bool drive_jump(struct drive *drive, q16 x) {
    return place(drive, BY_CENTRE, x) == TRUNDLE_OK;
}

bool drive_settle(struct drive *drive) {
    count_from_near(drive, drive->pose.rear.centre.x);
    return drive_jump(drive, drive->pose.rear.centre.x);
}

bool drive_roll(struct drive *drive, double metres) {
    const double wanted = drive->spare + metres * Q16_ONE;
    const trundle_q48 distance = drive->rolled[0] + (trundle_q48)wanted;
    if (distance != drive->rolled[0] && place(drive, BY_DISTANCE, distance) != TRUNDLE_OK) {
        return false;
    }
    drive->rolled[0] = distance; /* not as measured back, whose rounding would add up */
    drive->spare = wanted - trunc(wanted);
    return true;
}

void drive_cruise(struct drive *drive, double seconds) {
    const bool moved = drive_roll(drive, drive->speed * seconds);
    const q16 x = drive->pose.rear.centre.x;
    if (!moved || (drive->speed > 0 ? x > drive->ends[1] : x < drive->ends[0])) {
        drive->speed = -drive->speed;
    }
}

double drive_distance_to(const struct drive *drive, int64_t x) {
    struct drive there = *drive;
    return drive_jump(&there, within_span(x))
               ? (double)(there.rolled[0] - drive->rolled[0]) / Q16_ONE
               : 0;
}

struct render_car drive_car(const struct drive *drive, const trundle_pose *pose) {
    struct render_car car = {.pitch = trundle_pitch(pose)};
    (void)trundle_wheel_centres(drive->job->scene, pose, car.centres);
    for (size_t i = 0; i < COUNT_OF(car.spins); i++) {
        (void)trundle_spin(drive->job->scene, drive->rolled[i],
                           &car.spins[i]); /* 0 on knife edges */
    }
    return car;
}
