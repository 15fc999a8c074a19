/* How near a pose is to tipping, and to the limits of its tilt and its joints.
 *
 * A vehicle stands on the lowest point of each wheel's middle plane, and tips about an edge of
 * their hull in plan. With c from the edge to the centre of mass, n level and square to the edge,
 * and u square to both, the angle that brings the centre of mass over the edge is
 *
 *     atan2(c . n, c . u)
 *
 * which is right to 2 LSB over the lever's length. Lengths here are Q20 metres from the axle. */
#include "../fixed/angle.h"
#include "trip.h"
#include "vector.h"

#define HULL_Q 20

/* Q16. An excess that grows by no more than this may be rounding. */
#define ROUNDING 16

/* ---- The hull ---- */

struct wheel_hull {
    struct xyz corners[TRUNDLE_MAX_WHEELS]; /* so that the inside is to the right of each edge */
    uint32_t count;
    struct xyz mass;
};

static int32_t from_axle(q16 coordinate, q16 axle) {
    const q16 most = 3 * TRUNDLE_MAX_SURFACE_LENGTH;
    return rescale(clamp(wrapping_sub(coordinate, axle), -most, most), 16, HULL_Q);
}

/* Straight down in a wheel's plane is (a.y a.x / h, -h, a.y a.z / h), with h = hypot(a.x, a.z). */
HOT static void find_bottom(const trundle_wheel3 *wheel, q16 radius, const trundle_point3 *axle,
                            struct xyz *bottom) {
    const trundle_direction *axis = &wheel->axis;
    struct direction level;
    trundle_normalise(axis->x / 2, axis->z / 2, &level);
    const int32_t length = rescale(radius, 16, HULL_Q);
    const int32_t aside = trundle_mul_q30(length, axis->y);
    const int32_t h_q30 = trundle_dot_q30(axis->x, level.cosine, axis->z, level.sine);
    set_xyz(bottom, from_axle(wheel->centre.x, axle->x) + trundle_scale_q30(aside, level.cosine),
            from_axle(wheel->centre.y, axle->y) - trundle_mul_q30(length, h_q30),
            from_axle(wheel->centre.z, axle->z) + trundle_scale_q30(aside, level.sine));
}

ALWAYS_INLINE uint32_t next_in_hull(const struct wheel_hull *hull, uint32_t corner) {
    return corner + 1 == hull->count ? 0 : corner + 1;
}

HOT static void find_hull(const trundle_vehicle *vehicle, const trundle_surface_pose *pose,
                          struct wheel_hull *hull) {
    static const uint8_t ring[] = {TRUNDLE_REAR_LEFT,   TRUNDLE_MIDDLE_LEFT,  TRUNDLE_FRONT_LEFT,
                                   TRUNDLE_FRONT_RIGHT, TRUNDLE_MIDDLE_RIGHT, TRUNDLE_REAR_RIGHT};
    const trundle_transform3 *body = &pose->body;
    struct xyz *corners = hull->corners;
    hull->count = 0;
    for (uint32_t i = 0; i < sizeof ring; i++) {
        const int32_t is_front = ring[i] == TRUNDLE_FRONT_LEFT || ring[i] == TRUNDLE_FRONT_RIGHT;
        if (ring[i] < pose->wheel_count) {
            find_bottom(&pose->wheels[ring[i]],
                        is_front ? trundle_front_radius(vehicle) : vehicle->radius, &body->axle,
                        &corners[hull->count++]);
        }
    }
    /* A corner that turns the wrong way is within the hull. */
    for (uint32_t before = 0; before < hull->count && hull->count > 3;) {
        const uint32_t corner = next_in_hull(hull, before);
        const struct xyz *after = &corners[next_in_hull(hull, corner)];
        if (trundle_side_of(&corners[before], &corners[corner], after->x, after->z) > 0) {
            before++;
            continue;
        }
        hull->count--;
        for (uint32_t i = corner; i < hull->count; i++) {
            set_xyz(&corners[i], corners[i + 1].x, corners[i + 1].y, corners[i + 1].z);
        }
        before = 0;
    }
    const trundle_point *mass = &vehicle->centre_of_mass;
    set_xyz(&hull->mass, 0, 0, 0);
    trundle_advance(&hull->mass, &hull->mass, from_axle(mass->x, 0), &body->forward);
    trundle_advance(&hull->mass, &hull->mass, from_axle(mass->y, vehicle->radius), &body->up);
}

/* c . n for the edge from a corner. Also gives the edge's direction in plan. */
HOT static int32_t depth_inside(const struct wheel_hull *hull, uint32_t corner,
                                struct direction *along) {
    const struct xyz *from = &hull->corners[corner];
    const struct xyz *to = &hull->corners[next_in_hull(hull, corner)];
    trundle_normalise(to->x - from->x, to->z - from->z, along);
    return trundle_mix_q30(hull->mass.z - from->z, along->cosine, hull->mass.x - from->x,
                           -along->sine);
}

trundle_status trundle_surface_tip_margin(const trundle_surface_scene *scene,
                                          const trundle_surface_pose *pose, q16 *margin) {
    const trundle_status status = check_pose_call(scene, pose, margin);
    if (status != TRUNDLE_OK) {
        return status;
    }
    if (scene->vehicle.centre_of_mass.y == 0) {
        return TRUNDLE_NO_CENTRE_OF_MASS;
    }
    if (!trundle_is_transform3(&pose->body)) {
        return TRUNDLE_BAD_POSE;
    }
    struct wheel_hull hull;
    find_hull(&scene->vehicle, pose, &hull);
    int32_t least_q29 = PI_Q29;
    for (uint32_t i = 0; i < hull.count; i++) {
        const struct xyz *from = &hull.corners[i];
        const struct xyz *to = &hull.corners[next_in_hull(&hull, i)];
        struct direction along;
        struct direction slope;
        const int32_t inside = depth_inside(&hull, i, &along);
        trundle_normalise(
            trundle_mix_q30(to->x - from->x, along.cosine, to->z - from->z, along.sine),
            to->y - from->y, &slope);
        const int32_t ahead =
            trundle_mix_q30(hull.mass.x - from->x, along.cosine, hull.mass.z - from->z, along.sine);
        const int32_t above =
            trundle_mix_q30(hull.mass.y - from->y, slope.cosine, ahead, -slope.sine);
        least_q29 = least(least_q29, trundle_angle_of(above, inside));
    }
    *margin = round_angle(least_q29);
    return TRUNDLE_OK;
}

/* ---- Limits ---- */

NEVER_INLINE HOT static q16 distance_outside(const trundle_vehicle *vehicle,
                                             const trundle_surface_pose *pose) {
    struct wheel_hull hull;
    struct direction unused;
    find_hull(vehicle, pose, &hull);
    int32_t inside = INT32_MAX;
    for (uint32_t i = 0; i < hull.count; i++) {
        inside = least(inside, depth_inside(&hull, i, &unused));
    }
    return 1 - round_to(inside, HULL_Q, 16); /* on the edge, it tips */
}

/* The sine of the tilt less its limit stands for that angle. No tilt is over 90 degrees. */
NEVER_INLINE HOT static int32_t excess_of_tilt(const trundle_direction *up, q16 limit) {
    if (limit == 0 || limit >= TRUNDLE_MAX_STEER) {
        return NO_EXCESS;
    }
    struct direction most;
    trundle_direction_of(trundle_phase_of(limit), &most);
    const int32_t sine_q30 = trundle_hypotenuse(up->x, up->z);
    return round_to(trundle_mix_q30(sine_q30, most.cosine, up->y, -most.sine), 30, 16);
}

static int32_t excess_of(q16 angle, q16 limit) {
    return limit == 0 ? NO_EXCESS : greatest((int32_t)magnitude(angle) - limit, NO_EXCESS);
}

static int32_t excess_of_bogies(const q16 bogies[2], q16 limit) {
    return greatest(excess_of(bogies[LEFT], limit), excess_of(bogies[RIGHT], limit));
}

HOT void trundle_find_excesses(const trundle_vehicle *vehicle, const trundle_surface_pose *pose,
                               int32_t excesses[LIMITS]) {
    excesses[LIMIT_TIPPING] =
        vehicle->centre_of_mass.y == 0 ? NO_EXCESS : distance_outside(vehicle, pose);
    excesses[LIMIT_TILT] = excess_of_tilt(&pose->body.up, vehicle->max_tilt);
    excesses[LIMIT_TWIST] = excess_of(pose->twist, vehicle->max_twist);
    excesses[LIMIT_ROCKER] = excess_of(pose->rocker, vehicle->max_rocker);
    excesses[LIMIT_BOGIE] = excess_of_bogies(pose->bogies, vehicle->max_bogie);
}

HOT void trundle_find_trailer_excesses(const trundle_trailer *trailer,
                                       const trundle_surface_trailer_pose *pose,
                                       int32_t excesses[LIMITS]) {
    excesses[LIMIT_TIPPING] = NO_EXCESS;
    excesses[LIMIT_TILT] = excess_of_tilt(&pose->body.up, trailer->max_tilt);
    excesses[LIMIT_TWIST] = NO_EXCESS;
    excesses[LIMIT_ROCKER] = NO_EXCESS;
    excesses[LIMIT_BOGIE] = excess_of_bogies(pose->bogies, trailer->max_bogie);
}

trundle_status trundle_judge_excesses(const int32_t *before, const int32_t after[LIMITS]) {
    for (int32_t i = 0; i < LIMITS; i++) {
        if (after[i] > 0 && (before == NULL || before[i] <= 0 || after[i] > before[i] + ROUNDING)) {
            return i == LIMIT_TIPPING ? TRUNDLE_TIPS
                   : i == LIMIT_TILT  ? TRUNDLE_TILTED
                                      : TRUNDLE_JOINT_AT_LIMIT;
        }
    }
    return TRUNDLE_OK;
}
