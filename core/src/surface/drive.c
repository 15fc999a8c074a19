/* A vehicle's drive: each call is one trip. */
#include "../fixed/angle.h"
#include "trip.h"

void trundle_start_headway(trundle_headway *headway, const trundle_surface_pose *pose) {
    const trundle_direction *forward = &pose->body.forward;
    headway->plan.x = (trundle_q32)pose->placement.x * Q16_ONE;
    headway->plan.z = (trundle_q32)pose->placement.z * Q16_ONE;
    headway->plan.heading = trundle_phase_of(pose->placement.heading);
    headway->owed = 0;
    headway->run = clamp(trundle_hypotenuse(forward->x, forward->z), LEAST_RUN, ONE(30));
    headway->rise = clamp(forward->y, -ONE(30), ONE(30));
    for (uint32_t i = 0; i < TRUNDLE_MAX_WHEELS; i++) {
        headway->feet[i] = i < pose->wheel_count ? pose->wheels[i].centre.y : 0;
    }
}

NEVER_INLINE HOT static void close_trip(const struct surface_trip *trip,
                                        trundle_surface_drive *drive) {
    trundle_headway *headway = &drive->headway;
    if (!trip->is_on_the_spot) {
        headway->owed = trip->owed;
    }
    if (!trip->has_moved) {
        return;
    }
    headway->plan.x = trip->plan.x;
    headway->plan.z = trip->plan.z;
    headway->plan.heading = trip->plan.heading;
    headway->run = trip->run;
    headway->rise = trip->rise;
    for (uint32_t i = 0; i < trip->pose.wheel_count; i++) {
        headway->feet[i] = trip->tracks[i].foot;
        drive->rolled[i] += trip->tracks[i].rolled;
        drive->spins[i] = trundle_spin_of(drive->rolled[i], rule_of(trip, i)->radius);
    }
    trundle_copy_words(&drive->pose, &trip->pose, sizeof trip->pose);
}

void trundle_start_drive(trundle_surface_drive *drive, const trundle_surface_pose *pose) {
    trundle_copy(drive, NULL, sizeof *drive);
    trundle_copy_words(&drive->pose, pose, sizeof *pose);
    trundle_start_headway(&drive->headway, pose);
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

HOT trundle_status trundle_trip_step(struct surface_trip *trip, q16 distance, q16 steer,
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
    struct surface_trip trip;
    trundle_trip_open(&trip, scene, &drive->pose, &drive->headway);
    return trundle_trip_step(&trip, distance, steer, drive);
}

trundle_status trundle_surface_drive_turn(const trundle_surface_scene *scene,
                                          trundle_surface_drive *drive, q16 angle) {
    trundle_status status = check_pose_call(scene, drive == NULL ? NULL : &drive->pose, drive);
    if (status != TRUNDLE_OK) {
        return status;
    }
    struct surface_trip trip;
    trundle_trip_open(&trip, scene, &drive->pose, &drive->headway);
    status = trundle_trip_spin(&trip, angle);
    if (status == TRUNDLE_OK) {
        status = trundle_trip_go(&trip, angle < 0 ? -1 : 1);
    }
    if (status == TRUNDLE_OK) {
        close_trip(&trip, drive);
    }
    return status;
}
