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

/* From one coordinate to another, in Q22. */
static int32_t moved(q16 from, q16 to) {
    const q16 most = 2 * TRUNDLE_MAX_SURFACE_LENGTH; /* in a part, though it fell off a cliff */
    return rescale(clamp(wrapping_sub(to, from), -most, most), 16, LENGTH_Q);
}

NEVER_INLINE int32_t trundle_roll_wheel(const struct chassis *chassis, int32_t index, int32_t turn,
                                        trundle_point3 *centre) {
    trundle_wheel3 wheel;
    trundle_chassis_wheel(chassis, index, &wheel);
    int32_t x = moved(centre->x, wheel.centre.x);
    int32_t y = moved(centre->y, wheel.centre.y);
    int32_t z = moved(centre->z, wheel.centre.z);
    copy_point(centre, &wheel.centre);
    int32_t chord =
        trundle_root(trundle_product(x, x) + trundle_product(y, y) + trundle_product(z, z));
    int32_t arc = chord + arc_excess(chord, turn);
    int32_t is_backward = trundle_product(x, wheel.axis.z) < trundle_product(z, wheel.axis.x);
    return is_backward ? -arc : arc;
}

int64_t trundle_spin_of(int64_t rolled, q16 radius) {
    if (radius == 0) {
        return 0;
    }
    uint64_t size = rolled < 0 ? 0U - (uint64_t)rolled : (uint64_t)rolled;
    uint64_t size_q32 = size << (32 - LENGTH_Q);
    int64_t spin = (int64_t)trundle_divide_wide(size_q32 + (uint32_t)radius / 2, (uint32_t)radius);
    return rolled < 0 ? -spin : spin;
}

/* ---- One part ---- */

/* The t of an arc whose s is in Q22, in Q32 turns. */
static int32_t turn_over(const struct trip *trip, int32_t arc) {
    int32_t t_q28 = trundle_muldiv(arc, trip->tangent_q28,
                                   rescale(trip->scene->vehicle.wheelbase, 16, LENGTH_Q));
    return trundle_turns_of(2 * t_q28);
}

NEVER_INLINE static void move_in_plan(const trundle_plan *from, int32_t arc, int32_t turn,
                                      trundle_plan *to) {
    struct direction half_way;
    trundle_direction_of(from->heading + (uint32_t)(turn / 2), &half_way);
    int32_t chord = arc - arc_excess(arc, turn);
    to->x = from->x + (trundle_product(chord, half_way.cosine) >> (LENGTH_Q + 30 - 32));
    to->z = from->z - (trundle_product(chord, half_way.sine) >> (LENGTH_Q + 30 - 32));
    to->heading = from->heading + (uint32_t)turn;
}

static trundle_status stand_at(struct trip *trip, const trundle_plan *plan) {
    trip->placement.x = (q16)((plan->x + Q16_ONE / 2) >> 16);
    trip->placement.z = (q16)((plan->z + Q16_ONE / 2) >> 16);
    trip->placement.heading = trundle_radians_of((int32_t)plan->heading);
    trip->has_stood = 1;
    return trundle_stand_car(&trip->chassis, trip->scene, &trip->placement);
}

/* Moves the chassis and the plan along the ground, by about trip->owed, and takes that off it. */
NEVER_INLINE static trundle_status reach(struct trip *trip) {
    const int32_t way = trip->owed < 0 ? -1 : 1;
    const int32_t wanted = trip->owed * way;
    int32_t too_short = 0;
    int32_t too_long = wanted;
    trundle_plan plan;
    for (int32_t tries = 1;; tries++) {
        int32_t arc = trundle_mul_q30(wanted, trip->run);
        if (tries > GUIDED_TRIES || arc <= too_short || arc > too_long) {
            arc = too_short + (too_long - too_short) / 2;
        }
        move_in_plan(&trip->plan, arc * way, turn_over(trip, arc * way), &plan);
        trundle_status status = stand_at(trip, &plan);
        if (status != TRUNDLE_OK) {
            return status;
        }
        int32_t gone =
            trundle_hypotenuse(arc, moved(trip->axle_y, height_of_origin(&trip->chassis)));
        trip->run = trundle_muldiv(arc, ONE(30), greatest(gone, 1));
        int32_t near_enough = rescale(2, 16, LENGTH_Q) + (wanted >> NEAR_ENOUGH_BITS);
        int32_t is_near = magnitude(wanted - gone) <= (uint32_t)near_enough;
        if (is_near || tries == MOST_TRIES) {
            /* A wheel that drops over an edge goes further than any arc would take it. */
            trip->owed = is_near ? (wanted - gone) * way : 0;
            break;
        }
        if (gone < wanted) {
            too_short = arc;
        } else {
            too_long = arc;
        }
    }
    trundle_copy(&trip->plan, &plan, sizeof plan);
    return TRUNDLE_OK;
}

/* Takes the car to a new pose: along the ground, or where it is. */
NEVER_INLINE static trundle_status move_car(struct trip *trip, int32_t does_roll) {
    const uint32_t heading = trip->plan.heading;
    trundle_status status = does_roll ? reach(trip) : stand_at(trip, &trip->plan);
    if (status != TRUNDLE_OK) {
        return status;
    }
    const int32_t turn = (int32_t)(trip->plan.heading - heading);
    for (int32_t i = 0; i < 4; i++) {
        int32_t arc = trundle_roll_wheel(&trip->chassis, i, turn, &trip->centres[i]);
        trip->rolled[i] += does_roll ? arc : 0;
    }
    trip->axle_y = height_of_origin(&trip->chassis);
    return trip->follow != NULL ? trip->follow(trip, does_roll) : TRUNDLE_OK;
}

/* ---- A step ---- */

/* Returns 1 if it moved the coordinate back by whole tiles. */
COMPACT static int32_t come_back(trundle_q32 *coordinate, const trundle_height_map *map,
                                 uint32_t nodes) {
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

NEVER_INLINE static int32_t count_parts(const struct trip *trip, q16 distance) {
    const q16 wheelbase = trip->scene->vehicle.wheelbase;
    uint32_t by_length = magnitude(distance) * PARTS_IN_A_LENGTH / (uint32_t)trip->shortest;
    int32_t t_q28 = trundle_muldiv(distance, trip->tangent_q28, wheelbase);
    int32_t by_turn = (int32_t)(magnitude(t_q28) / (ONE(28) / PARTS_IN_A_RADIAN));
    return least(greatest((int32_t)by_length, by_turn) + 1, MOST_PARTS);
}

NEVER_INLINE static int32_t tangent_q28_of(q16 steer) {
    struct direction angle;
    trundle_direction_of(trundle_phase_of(steer), &angle);
    return trundle_muldiv(angle.sine, ONE(28), angle.cosine);
}

void trundle_trip_open(struct trip *trip, const trundle_surface_scene *scene,
                       const trundle_surface_drive *drive) {
    trip->scene = scene;
    trip->follow = NULL;
    trip->shortest = scene->vehicle.wheelbase;
    trundle_copy(&trip->plan, &drive->plan, sizeof drive->plan);
    trip->owed = drive->owed;
    trip->run = drive->run;
    for (int32_t i = 0; i < 4; i++) {
        trip->rolled[i] = drive->rolled[i];
        copy_point(&trip->centres[i], &drive->pose.wheels[i].centre);
    }
    trip->axle_y = drive->pose.body.axle.y;
    trip->placement.steer = drive->pose.placement.steer;
    trip->has_stood = 0;
}

trundle_status trundle_trip_go(struct trip *trip, q16 distance, q16 steer) {
    const trundle_height_map *map = &trip->scene->map;
    if (magnitude(steer) > TRUNDLE_MAX_DRIVE_STEER) {
        return TRUNDLE_BAD_STEER;
    }
    if (magnitude(distance) > (uint32_t)trip->scene->vehicle.wheelbase) {
        return TRUNDLE_BAD_DISTANCE;
    }
    const int32_t has_steered = trip->placement.steer != steer;
    trip->placement.steer = steer;
    trip->tangent_q28 = tangent_q28_of(steer);

    trundle_status status = TRUNDLE_OK;
    if (come_back(&trip->plan.x, map, map->columns) + come_back(&trip->plan.z, map, map->rows)) {
        status = move_car(trip, 0);
    }
    int32_t left = rescale(distance, 16, LENGTH_Q);
    for (int32_t parts = count_parts(trip, distance);
         parts > 0 && left != 0 && status == TRUNDLE_OK; parts--) {
        trip->owed += left / parts;
        left -= left / parts;
        if (magnitude(trip->owed) >= (uint32_t)rescale(SHORTEST_MOVE, 16, LENGTH_Q)) {
            status = move_car(trip, 1);
        }
    }
    return has_steered && !trip->has_stood ? move_car(trip, 0) : status;
}

void trundle_trip_close(const struct trip *trip, q16 distance, trundle_surface_drive *drive) {
    const trundle_vehicle *vehicle = &trip->scene->vehicle;
    if (trip->has_stood) {
        trundle_car_pose(&trip->chassis, trip->scene, &trip->placement, &drive->pose);
    }
    drive->distance += distance;
    for (int32_t i = 0; i < 4; i++) {
        drive->rolled[i] = trip->rolled[i];
        drive->spins[i] = trundle_spin_of(trip->rolled[i],
                                          i < 2 ? vehicle->radius : trundle_front_radius(vehicle));
    }
    trundle_copy(&drive->plan, &trip->plan, sizeof drive->plan);
    drive->owed = trip->owed;
    drive->run = trip->run;
}

trundle_status trundle_surface_drive_start(const trundle_surface_scene *scene,
                                           const trundle_placement *placement,
                                           trundle_surface_drive *drive) {
    if (drive == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    trundle_status status = trundle_surface_place(scene, placement, &drive->pose);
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
    struct trip trip;
    trundle_trip_open(&trip, scene, drive);
    status = trundle_trip_go(&trip, distance, steer);
    if (status == TRUNDLE_OK) {
        trundle_trip_close(&trip, distance, drive);
    }
    return status;
}
