/* A car's pose on a surface. */
#include "place.h"

#include "../fixed/angle.h"
#include "scene.h"

/* Ackermann: every axis meets the rear axle's line at one point. With wheelbase L, track T and
 * steer s, the left wheel then points along (L cos s - T/2 sin s, L sin s), and the right with +.
 */
COMPACT static void find_steering(const trundle_vehicle *vehicle, q16 steer,
                                  struct steering *steering) {
    struct direction middle;
    trundle_direction_of(trundle_phase_of(steer), &middle);
    const int32_t wheelbase = rescale(vehicle->wheelbase, 16, 23);
    const int32_t half_track = rescale(vehicle->track, 16, 22);
    int32_t ahead = trundle_mul_q30(wheelbase, middle.cosine);
    int32_t aside = trundle_mul_q30(wheelbase, middle.sine);
    int32_t shorter = trundle_mul_q30(half_track, middle.sine);
    trundle_normalise(ahead - shorter, aside, &steering->angles[LEFT]);
    trundle_normalise(ahead + shorter, aside, &steering->angles[RIGHT]);
}

NEVER_INLINE HOT trundle_status trundle_stand_car(struct chassis *chassis,
                                                  const trundle_surface_scene *scene,
                                                  const trundle_placement *placement) {
    const trundle_vehicle *vehicle = &scene->vehicle;
    trundle_status status = trundle_chassis_open(chassis, scene, &scene->spine, placement->x,
                                                 placement->z, placement->heading);
    if (status != TRUNDLE_OK) {
        return status;
    }
    chassis->height = 0;
    trundle_chassis_add_axle(chassis, 0, vehicle->track, vehicle->radius);
    trundle_chassis_add_axle(chassis, scene->spine.length, vehicle->track,
                             trundle_front_radius(vehicle));
    if (placement->steer != 0) {
        find_steering(vehicle, placement->steer, &chassis->steering);
        chassis->is_steered = 1;
    }
    return trundle_chassis_settle(chassis);
}

NEVER_INLINE HOT void trundle_car_pose(const struct chassis *chassis,
                                       const trundle_surface_scene *scene,
                                       const trundle_placement *placement,
                                       trundle_surface_pose *pose) {
    pose->placement.x = placement->x;
    pose->placement.z = placement->z;
    pose->placement.heading = placement->heading;
    pose->placement.steer = placement->steer;
    pose->wheel_count = 4;
    pose->rocker = 0;
    pose->bogies[LEFT] = 0;
    pose->bogies[RIGHT] = 0;
    for (int32_t i = 0; i < 4; i++) {
        trundle_chassis_wheel(chassis, i, &pose->wheels[i]);
    }
    trundle_chassis_body(chassis, scene->vehicle.radius, &pose->body);
    pose->pitch = trundle_radians_of(chassis->pitch - scene->spine.level_pitch);
    pose->roll = trundle_radians_of(roll_of_body(chassis));
    pose->twist = trundle_radians_of(chassis->axles[1].roll - chassis->axles[0].roll);
    pose->rounds = chassis->rounds;
}

trundle_status trundle_surface_place(const trundle_surface_scene *scene,
                                     const trundle_placement *placement,
                                     trundle_surface_pose *pose) {
    trundle_status status = check_surface_call(scene, placement, pose);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (magnitude(placement->steer) > TRUNDLE_MAX_STEER) {
        return TRUNDLE_BAD_STEER;
    }
    struct chassis chassis;
    status = trundle_stand_car(&chassis, scene, placement);
    if (status == TRUNDLE_OK) {
        trundle_car_pose(&chassis, scene, placement, pose);
    }
    return status;
}
