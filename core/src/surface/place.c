/* A vehicle's pose on a surface. */
#include "../fixed/angle.h"
#include "chassis.h"
#include "scene.h"

/* Ackermann: every steered axis meets the turning line at one point. With the front axle a distance
 * D ahead of that line and a steer s, a wheel that is x ahead of it and z to the right points along
 *
 *     (D cos s + z sin s, x sin s)
 */
COMPACT static void steer_wheels(struct chassis *chassis, const trundle_vehicle *vehicle,
                                 q16 steer) {
    const trundle_hub *hubs = chassis->linkage->hubs;
    const int32_t has_corners = vehicle->steering == TRUNDLE_STEER_CORNERS;
    const int32_t line = has_corners ? units_of(&chassis->patch, trundle_turning_line(vehicle)) : 0;
    struct direction middle;
    trundle_direction_of(trundle_phase_of(steer), &middle);
    /* Lengths are doubled, for a bit more of a small vehicle's. */
    const int32_t ahead = trundle_mul_q30(2 * (hubs[TRUNDLE_FRONT_LEFT].x - line), middle.cosine);
    for (int32_t i = has_corners ? 0 : TRUNDLE_FRONT_LEFT; i <= TRUNDLE_FRONT_RIGHT; i++) {
        const int32_t forward = ahead + trundle_mul_q30(2 * hubs[i].z, middle.sine);
        const int32_t left = trundle_mul_q30(2 * (hubs[i].x - line), middle.sine);
        /* A corner's motor turns its wheel the short way, and it then rolls backwards. */
        const int32_t way = has_corners && forward < 0 ? -1 : 1;
        trundle_normalise(way * forward, way * left, &chassis->steers[i]);
        chassis->steered |= UINT32_C(1) << i;
    }
}

static void write_pose(struct chassis *chassis, const trundle_vehicle *vehicle,
                       trundle_surface_pose *pose) {
    const trundle_linkage *linkage = chassis->linkage;
    const int32_t *unknowns = chassis->unknowns;
    pose->wheel_count = (uint32_t)linkage->wheel_count;
    for (int32_t i = 0; i < linkage->wheel_count; i++) {
        trundle_chassis_wheel(chassis, i, &pose->wheels[i]);
    }
    trundle_chassis_body(chassis, vehicle->radius, &pose->body);
    pose->pitch = trundle_radians_of(unknowns[PITCH]);
    pose->roll = trundle_radians_of(trundle_chassis_roll(chassis));
    pose->twist =
        linkage->has_rockers ? 0 : trundle_radians_of(unknowns[TWIST_OR_ROCKER] - unknowns[ROLL]);
    pose->rocker = linkage->has_rockers ? trundle_radians_of(unknowns[TWIST_OR_ROCKER]) : 0;
    trundle_chassis_bogies(chassis, pose->bogies);
    pose->rounds = chassis->rounds;
}

HOT static trundle_status stand(struct hinge_frame frames[], struct tyre tyres[],
                                const trundle_surface_scene *scene,
                                const trundle_placement *placement, trundle_surface_pose *pose) {
    struct chassis chassis;
    chassis.frames = frames;
    chassis.tyres = tyres;
    trundle_status status = trundle_chassis_open(&chassis, scene, &scene->linkage, placement->x,
                                                 placement->z, placement->heading);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (placement->steer != 0 && scene->vehicle.steering != TRUNDLE_STEER_SKID) {
        steer_wheels(&chassis, &scene->vehicle, placement->steer);
    }
    status = trundle_chassis_settle(&chassis);
    if (status == TRUNDLE_OK) {
        pose->placement.x = placement->x;
        pose->placement.z = placement->z;
        pose->placement.heading = placement->heading;
        pose->placement.steer = placement->steer;
        write_pose(&chassis, &scene->vehicle, pose);
    }
    return status;
}

NEVER_INLINE static trundle_status place_on_four(const trundle_surface_scene *scene,
                                                 const trundle_placement *placement,
                                                 trundle_surface_pose *pose) {
    struct hinge_frame frames[4];
    struct tyre tyres[4];
    return stand(frames, tyres, scene, placement, pose);
}

trundle_status trundle_place_on_six(const trundle_surface_scene *scene,
                                    const trundle_placement *placement,
                                    trundle_surface_pose *pose) {
    struct hinge_frame frames[TRUNDLE_MAX_WHEELS];
    struct tyre tyres[TRUNDLE_MAX_WHEELS];
    return stand(frames, tyres, scene, placement, pose);
}

trundle_status trundle_surface_place(const trundle_surface_scene *scene,
                                     const trundle_placement *placement,
                                     trundle_surface_pose *pose) {
    const trundle_status status = check_surface_call(scene, placement, pose);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (magnitude(placement->steer) > TRUNDLE_MAX_STEER) {
        return TRUNDLE_BAD_STEER;
    }
    return scene->linkage.wheel_count > 4
               ? scene->vehicle.suspension->place_on_six(scene, placement, pose)
               : place_on_four(scene, placement, pose);
}
