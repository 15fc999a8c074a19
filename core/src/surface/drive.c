/* A steered car, stepped along a surface.
 *
 * In plan, the middle of the rear axle follows a circle of curvature tan(steer) / L, as it would on
 * level ground. An arc of length s turns the heading by t = s tan(steer) / L, and its chord is
 * s (1 - t^2 / 24) long, at the heading half way. With dy the axle's rise over it, the distance
 * along the ground is hypot(s, dy), and a few poses find the s that gives the distance wanted.
 *
 * A long step is cut into parts, so that t stays under 1/16, where the chord is right to 2^-26.
 * What a part falls short or goes over is owed to the next, so it never adds up. */
#include "drive.h"

#include "../fixed/angle.h"
#include "../fixed/divide.h"
#include "chassis.h"
#include "scene.h"

#define PARTS_IN_A_LENGTH 8 /* a wheelbase, or a trailer */
#define PARTS_IN_A_RADIAN 16
#define MOST_PARTS 128

/* A part is near enough within 2 LSB and 2^-this of its length. */
#define NEAR_ENOUGH_BITS 8
#define GUIDED_TRIES 3 /* by proportion, before the bracket is only halved */
#define MOST_TRIES 10

/* Shorter moves are saved up, since the rounding of the centres would swell what wheels roll. */
#define SHORTEST_MOVE 32

/* On a tile, a drive moves back once it is this far from 0. */
#define FURTHEST ((trundle_q32)TRUNDLE_SURFACE_SPAN / 2 * Q16_ONE)

#define LENGTH_Q 22

/* t^2 / 24 of a length, for t in Q32 turns. */
static int32_t arc_excess(int32_t length, int32_t turn) {
    int32_t t_q28 = mul_high(turn, PI_Q29);
    return mul_high(length, mul_high(t_q28, t_q28) / 24 * ONE(32 - 24));
}

int64_t trundle_roll_wheel(const trundle_wheel3 *wheel, const trundle_point3 *before, q16 radius,
                           int32_t turn, int64_t *rolled) {
    const q16 most = 2 * TRUNDLE_MAX_SURFACE_LENGTH; /* in a part, though it fell off a cliff */
    int32_t x = rescale(clamp(wrapping_sub(wheel->centre.x, before->x), -most, most), 16, LENGTH_Q);
    int32_t y = rescale(clamp(wrapping_sub(wheel->centre.y, before->y), -most, most), 16, LENGTH_Q);
    int32_t z = rescale(clamp(wrapping_sub(wheel->centre.z, before->z), -most, most), 16, LENGTH_Q);
    int32_t chord =
        trundle_root(trundle_product(x, x) + trundle_product(y, y) + trundle_product(z, z));
    int32_t arc = chord + arc_excess(chord, turn);
    int32_t is_backward = trundle_product(x, wheel->axis.z) < trundle_product(z, wheel->axis.x);
    *rolled += is_backward ? -arc : arc;
    if (radius == 0) {
        return 0;
    }
    uint64_t size = *rolled < 0 ? 0U - (uint64_t)*rolled : (uint64_t)*rolled;
    uint64_t size_q32 = size << (32 - LENGTH_Q);
    int64_t spin = (int64_t)trundle_divide_wide(size_q32 + (uint32_t)radius / 2, (uint32_t)radius);
    return *rolled < 0 ? -spin : spin;
}

/* ---- One part ---- */

struct bend {
    const trundle_surface_scene *scene;
    q16 steer;
    int32_t tangent_q28; /* of the steer */
};

/* The t of an arc whose s is in Q22, in Q32 turns. */
static int32_t turn_over(const struct bend *bend, int32_t arc) {
    int32_t t_q28 = trundle_muldiv(arc, bend->tangent_q28,
                                   rescale(bend->scene->vehicle.wheelbase, 16, LENGTH_Q));
    return trundle_turns_of(2 * t_q28);
}

static void move_in_plan(const trundle_plan *from, int32_t arc, int32_t turn, trundle_plan *to) {
    struct direction half_way;
    trundle_direction_of(from->heading + (uint32_t)(turn / 2), &half_way);
    int32_t chord = arc - arc_excess(arc, turn);
    to->x = from->x + (trundle_product(chord, half_way.cosine) >> (LENGTH_Q + 30 - 32));
    to->z = from->z - (trundle_product(chord, half_way.sine) >> (LENGTH_Q + 30 - 32));
    to->heading = from->heading + (uint32_t)turn;
}

static trundle_status place_at(const struct bend *bend, const trundle_plan *plan,
                               trundle_surface_pose *pose) {
    trundle_placement placement;
    placement.x = (q16)((plan->x + Q16_ONE / 2) >> 16);
    placement.z = (q16)((plan->z + Q16_ONE / 2) >> 16);
    placement.heading = trundle_radians_of((int32_t)plan->heading);
    placement.steer = bend->steer;
    return trundle_surface_place(bend->scene, &placement, pose);
}

/* Moves the pose and the plan along the ground, by about drive->owed, and takes that off it. */
static trundle_status reach(const struct bend *bend, trundle_surface_drive *drive, int32_t *turn) {
    const int32_t way = drive->owed < 0 ? -1 : 1;
    const int32_t wanted = drive->owed * way;
    const int32_t near_enough = rescale(2, 16, LENGTH_Q) + (wanted >> NEAR_ENOUGH_BITS);
    const q16 start_y = drive->pose.body.axle.y;
    int32_t too_short = 0;
    int32_t too_long = wanted;
    trundle_plan plan;
    for (int32_t tries = 1;; tries++) {
        int32_t arc = trundle_mul_q30(wanted, drive->run);
        if (tries > GUIDED_TRIES || arc <= too_short || arc > too_long) {
            arc = too_short + (too_long - too_short) / 2;
        }
        *turn = turn_over(bend, arc * way);
        move_in_plan(&drive->plan, arc * way, *turn, &plan);
        trundle_status status = place_at(bend, &plan, &drive->pose);
        if (status != TRUNDLE_OK) {
            return status;
        }
        q16 rise =
            clamp(wrapping_sub(drive->pose.body.axle.y, start_y), -PATCH_RELIEF, PATCH_RELIEF);
        int32_t gone = trundle_hypotenuse(arc, rescale(rise, 16, LENGTH_Q));
        drive->run = trundle_muldiv(arc, ONE(30), greatest(gone, 1));
        int32_t is_near = magnitude(wanted - gone) <= (uint32_t)near_enough;
        if (is_near || tries == MOST_TRIES) {
            /* A wheel that drops over an edge goes further than any arc would take it. */
            drive->owed = is_near ? (wanted - gone) * way : 0;
            break;
        }
        if (gone < wanted) {
            too_short = arc;
        } else {
            too_long = arc;
        }
    }
    trundle_copy(&drive->plan, &plan, sizeof plan);
    return TRUNDLE_OK;
}

static trundle_status roll_part(const struct bend *bend, trundle_surface_drive *drive) {
    trundle_point3 before[4];
    for (int32_t i = 0; i < 4; i++) {
        copy_point(&before[i], &drive->pose.wheels[i].centre);
    }
    int32_t turn;
    trundle_status status = reach(bend, drive, &turn);
    const trundle_vehicle *vehicle = &bend->scene->vehicle;
    for (int32_t i = 0; i < 4 && status == TRUNDLE_OK; i++) {
        q16 radius = i < 2 ? vehicle->radius : trundle_front_radius(vehicle);
        drive->spins[i] =
            trundle_roll_wheel(&drive->pose.wheels[i], &before[i], radius, turn, &drive->rolled[i]);
    }
    return status;
}

/* ---- A step ---- */

/* Returns 1 if it moved the coordinate back by whole tiles. */
static int32_t come_back(trundle_q32 *coordinate, const trundle_height_map *map, uint32_t nodes) {
    if (!map->repeats || (*coordinate <= FURTHEST && *coordinate >= -FURTHEST)) {
        return 0;
    }
    trundle_q32 tiles = map->spacing * nodes;
    if (tiles > 2 * FURTHEST) {
        return 0;
    }
    while (2 * tiles <= FURTHEST) {
        tiles *= 2;
    }
    *coordinate -= *coordinate > 0 ? tiles : -tiles;
    return 1;
}

static int32_t count_parts(const struct bend *bend, q16 distance, q16 shortest) {
    const q16 wheelbase = bend->scene->vehicle.wheelbase;
    uint32_t by_length = magnitude(distance) * PARTS_IN_A_LENGTH / (uint32_t)shortest;
    int32_t t_q28 = trundle_muldiv(distance, bend->tangent_q28, wheelbase);
    int32_t by_turn = (int32_t)(magnitude(t_q28) / (ONE(28) / PARTS_IN_A_RADIAN));
    return least(greatest((int32_t)by_length, by_turn) + 1, MOST_PARTS);
}

static trundle_status tell(struct tail *follower, int32_t has_rolled) {
    return follower != NULL ? follower->follow(follower, has_rolled) : TRUNDLE_OK;
}

static trundle_status stand(const struct bend *bend, trundle_surface_drive *drive,
                            struct tail *follower) {
    trundle_status status = place_at(bend, &drive->plan, &drive->pose);
    return status == TRUNDLE_OK ? tell(follower, 0) : status;
}

trundle_status trundle_drive_along(const trundle_surface_scene *scene, trundle_surface_drive *drive,
                                   q16 distance, q16 steer, struct tail *follower) {
    if (magnitude(steer) > TRUNDLE_MAX_DRIVE_STEER) {
        return TRUNDLE_BAD_STEER;
    }
    if (magnitude(distance) > (uint32_t)scene->vehicle.wheelbase) {
        return TRUNDLE_BAD_DISTANCE;
    }
    struct direction angle;
    struct bend bend;
    trundle_direction_of(trundle_phase_of(steer), &angle);
    bend.scene = scene;
    bend.steer = steer;
    bend.tangent_q28 = trundle_muldiv(angle.sine, ONE(28), angle.cosine);

    trundle_status status = TRUNDLE_OK;
    if (come_back(&drive->plan.x, &scene->map, scene->map.columns) +
        come_back(&drive->plan.z, &scene->map, scene->map.rows)) {
        status = stand(&bend, drive, follower);
    }
    int32_t left = rescale(distance, 16, LENGTH_Q);
    q16 shortest = follower != NULL ? follower->shortest : scene->vehicle.wheelbase;
    for (int32_t parts = count_parts(&bend, distance, shortest);
         parts > 0 && left != 0 && status == TRUNDLE_OK; parts--) {
        drive->owed += left / parts;
        left -= left / parts;
        if (magnitude(drive->owed) >= (uint32_t)rescale(SHORTEST_MOVE, 16, LENGTH_Q)) {
            status = roll_part(&bend, drive);
            status = status == TRUNDLE_OK ? tell(follower, 1) : status;
        }
    }
    if (status == TRUNDLE_OK && drive->pose.placement.steer != steer) {
        status = stand(&bend, drive, follower);
    }
    drive->distance += distance;
    return status;
}

trundle_status trundle_surface_drive_start(const trundle_surface_scene *scene,
                                           const trundle_placement *placement,
                                           trundle_surface_drive *drive) {
    trundle_status status =
        trundle_surface_place(scene, placement, drive != NULL ? &drive->pose : NULL);
    if (status != TRUNDLE_OK) {
        return status;
    }
    drive->distance = 0;
    trundle_copy(drive->spins, NULL, sizeof drive->spins);
    trundle_copy(drive->rolled, NULL, sizeof drive->rolled);
    drive->plan.x = (trundle_q32)placement->x * Q16_ONE;
    drive->plan.z = (trundle_q32)placement->z * Q16_ONE;
    drive->plan.heading = trundle_phase_of(placement->heading);
    drive->owed = 0;
    drive->run = trundle_hypotenuse(drive->pose.body.forward.x, drive->pose.body.forward.z);
    return TRUNDLE_OK;
}

trundle_status trundle_surface_drive_step(const trundle_surface_scene *scene,
                                          trundle_surface_drive *drive, q16 distance, q16 steer) {
    trundle_status status = check_surface_call(scene, drive, drive);
    if (status != TRUNDLE_OK) {
        return status;
    }
    trundle_surface_drive moved;
    trundle_copy(&moved, drive, sizeof moved);
    status = trundle_drive_along(scene, &moved, distance, steer, NULL);
    if (status == TRUNDLE_OK) {
        trundle_copy(drive, &moved, sizeof moved);
    }
    return status;
}
