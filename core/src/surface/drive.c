/* A vehicle's drive: each call is one trip. */
#include "../fixed/angle.h"
#include "trip.h"

void trundle_start_progress(trundle_progress *progress, const trundle_surface_pose *pose) {
    const trundle_direction *forward = &pose->body.forward;
    progress->plan.x = (trundle_q32)pose->placement.x * Q16_ONE;
    progress->plan.z = (trundle_q32)pose->placement.z * Q16_ONE;
    progress->plan.heading = trundle_phase_of(pose->placement.heading);
    progress->owed = 0;
    progress->run = clamp(trundle_hypotenuse(forward->x, forward->z), LEAST_RUN, ONE(30));
    progress->rise = clamp(forward->y, -ONE(30), ONE(30));
    for (uint32_t i = 0; i < TRUNDLE_MAX_WHEELS; i++) {
        progress->feet[i] = i < pose->wheel_count ? pose->wheels[i].centre.y : 0;
    }
}

NEVER_INLINE HOT static void close_trip(const struct trip *trip, trundle_surface_drive *drive) {
    trundle_progress *progress = &drive->progress;
    if (!trip->is_on_the_spot) {
        progress->owed = trip->owed;
    }
    if (!trip->has_moved) {
        return;
    }
    progress->plan.x = trip->plan.x;
    progress->plan.z = trip->plan.z;
    progress->plan.heading = trip->plan.heading;
    progress->run = trip->run;
    progress->rise = trip->rise;
    for (uint32_t i = 0; i < trip->pose.wheel_count; i++) {
        progress->feet[i] = trip->tracks[i].foot;
        drive->rolled[i] += trip->tracks[i].rolled;
        drive->spins[i] = trundle_spin_of(drive->rolled[i], rule_of(trip, i)->radius);
    }
    trundle_copy_words(&drive->pose, &trip->pose, sizeof trip->pose);
}

void trundle_start_drive(trundle_surface_drive *drive, const trundle_surface_pose *pose) {
    trundle_copy(drive, NULL, sizeof *drive);
    trundle_copy_words(&drive->pose, pose, sizeof *pose);
    trundle_start_progress(&drive->progress, pose);
}

trundle_status trundle_surface_drive_start(const trundle_surface_scene *scene,
                                           const trundle_placement *placement,
                                           trundle_surface_drive *drive) {
    trundle_surface_pose pose;
    const trundle_status status =
        drive == NULL ? TRUNDLE_NULL_ARGUMENT : trundle_surface_place(scene, placement, &pose);
    if (status == TRUNDLE_OK) {
        trundle_start_drive(drive, &pose);
    }
    return status;
}

HOT trundle_status trundle_trip_step(struct trip *trip, q16 distance, q16 steer,
                                     trundle_surface_drive *drive) {
    if (magnitude(distance) > (uint32_t)trip->scene->vehicle.wheelbase) {
        return TRUNDLE_BAD_DISTANCE;
    }
    trundle_status status = trundle_trip_steer(trip, distance, steer);
    if (status == TRUNDLE_OK) {
        status = trundle_trip_go(trip, (distance > 0) - (distance < 0));
    }
    if (status == TRUNDLE_OK) {
        drive->distance += distance;
        close_trip(trip, drive);
    }
    return status;
}

trundle_status trundle_surface_drive_step(const trundle_surface_scene *scene,
                                          trundle_surface_drive *drive, q16 distance, q16 steer) {
    const trundle_status status =
        check_pose_call(scene, drive == NULL ? NULL : &drive->pose, drive);
    if (status != TRUNDLE_OK) {
        return status;
    }
    struct trip trip;
    trundle_trip_open(&trip, scene, &drive->pose, &drive->progress);
    return trundle_trip_step(&trip, distance, steer, drive);
}

trundle_status trundle_surface_drive_turn(const trundle_surface_scene *scene,
                                          trundle_surface_drive *drive, q16 angle) {
    trundle_status status = check_pose_call(scene, drive == NULL ? NULL : &drive->pose, drive);
    if (status != TRUNDLE_OK) {
        return status;
    }
    struct trip trip;
    trundle_trip_open(&trip, scene, &drive->pose, &drive->progress);
    status = trundle_trip_spin(&trip, angle);
    if (status == TRUNDLE_OK) {
        status = trundle_trip_go(&trip, angle < 0 ? -1 : 1);
    }
    if (status == TRUNDLE_OK) {
        close_trip(&trip, drive);
    }
    return status;
}
