/* The moves of a trip.
 *
 * In plan, the middle of the turning line follows a circle of curvature tan(steer) / D, as it would
 * on level ground, where D is its distance behind the front axle. An arc of length s turns the
 * heading by t = s tan(steer) / D, and its chord is s (1 - t^2 / 24) long, at the heading half way.
 * t stays under 1/8, where that is right to 2^-22.
 *
 * With dy that point's rise over a move, the distance along the ground is hypot(s, dy). s is chosen
 * as if the last move's slope went on, so a move takes one pose. What it falls short or goes over
 * is owed to the next, and never adds up. */
#include "trip.h"

#include "../fixed/angle.h"
#include "../fixed/divide.h"
#include "vector.h"

#define MOVES_IN_A_WHEELBASE 4
#define MOVES_IN_A_RADIAN 8

/* After each so many trials, the finest move is doubled, so that every trip ends. */
#define PATIENCE 4096U

#define LSB ONE(LENGTH_Q - 16)

/* Shorter moves are saved up, since the rounding of the centres would swell what wheels roll. */
#define SHORTEST_MOVE (32 * LSB)

#define SHORT_STEP Q16_RATIO(1, 16)

/* On a tile, a drive moves back once it is this far from 0. */
#define FURTHEST ((trundle_q32)TRUNDLE_SURFACE_SPAN / 2 * Q16_ONE)

void trundle_doubt(struct surface_trip *trip, trundle_status status) {
    if (trip->status == TRUNDLE_OK) {
        trip->status = status;
        trip->is_in_doubt = 1;
    }
}

void trundle_stop(struct surface_trip *trip, trundle_status status) {
    if (trip->status == TRUNDLE_OK) {
        trip->status = status;
    }
}

/* ---- One move ---- */

static q16 height_of_turning_line(const struct surface_trip *trip, const trundle_transform3 *body) {
    const q16 ahead = trundle_turning_line(&trip->scene->vehicle);
    return body->axle.y + (ahead == 0 ? 0 : trundle_mul_q30(ahead, body->forward.y));
}

/* Adds a length along a heading. */
HOT static void advance(trundle_plan *plan, int32_t length, uint32_t heading) {
    struct direction along;
    trundle_direction_of(heading, &along);
    plan->x += trundle_product(length, along.cosine) >> (LENGTH_Q + 30 - 32);
    plan->z -= trundle_product(length, along.sine) >> (LENGTH_Q + 30 - 32);
}

/* Sets the trial's placement and turn, for a signed length in plan. */
NEVER_INLINE HOT static void plan_move(struct surface_trip *trip, int32_t arc, trundle_plan *plan) {
    const int32_t t_q28 = trundle_muldiv(arc, trip->sine_q30, trip->lever_q24);
    trip->turn = trundle_turns_of(rescale(t_q28, LENGTH_Q + 30 - 24, 29));
    plan->x = trip->plan.x;
    plan->z = trip->plan.z;
    plan->heading = trip->plan.heading + (uint32_t)trip->turn;
    if (!trip->is_on_the_spot) {
        advance(plan, arc - trundle_arc_excess(arc, trip->turn),
                trip->plan.heading + (uint32_t)(trip->turn / 2));
    }
    const int32_t ahead = rescale(trundle_turning_line(&trip->scene->vehicle), 16, LENGTH_Q);
    if (ahead != 0) { /* the rear axle swings out */
        advance(plan, ahead, trip->plan.heading);
        advance(plan, -ahead, plan->heading);
    }
    trip->placement.x = (q16)((plan->x + Q16_ONE / 2) >> 16);
    trip->placement.z = (q16)((plan->z + Q16_ONE / 2) >> 16);
    trip->placement.heading = trundle_radians_of((int32_t)plan->heading);
}

/* A vehicle that finds no pose, though it is not falling, has met a face that is too high. */
COMPACT static trundle_status why_no_pose(const struct surface_trip *trip) {
    for (uint32_t i = 0; i < trip->start->wheel_count; i++) {
        const struct wheel_rule *rule = rule_of(trip, i);
        const trundle_point3 *centre = &trip->tracks[i].centre;
        const q16 reach = rule->radius + rule->half_width + rescale(SHORTEST_MOVE, LENGTH_Q, 16);
        trundle_box box;
        box.west = centre->x - reach;
        box.north = centre->z - reach;
        box.east = centre->x + reach;
        box.south = centre->z + reach;
        struct survey survey;
        trundle_survey(trip->scene, centre, &box, &survey);
        if (survey.slope > Q16_ONE &&
            (int64_t)survey.highest - centre->y + rule->radius > rule->max_step) {
            return TRUNDLE_STEP_TOO_HIGH;
        }
    }
    return TRUNDLE_STEEP;
}

HOT void trundle_judge_limits(struct surface_trip *trip) {
    const trundle_vehicle *vehicle = &trip->scene->vehicle;
    int32_t after[LIMITS];
    trundle_find_excesses(vehicle, &trip->pose, after);
    if (trundle_judge_excesses(NULL, after) != TRUNDLE_OK) {
        int32_t before[LIMITS];
        trundle_find_excesses(vehicle, trip->start, before);
        trundle_stop(trip, trundle_judge_excesses(before, after));
    }
}

/* How far sideways a wheel slides, which only skid steering makes it do. */
static int32_t slide_of(const struct surface_trip *trip, uint32_t wheel) {
    const trundle_vehicle *vehicle = &trip->scene->vehicle;
    if (vehicle->steering != TRUNDLE_STEER_SKID) {
        return 0;
    }
    const q16 middle = vehicle->tandem != 0 ? vehicle->tandem / 2 : vehicle->middle_axle;
    const q16 x = wheel >= TRUNDLE_MIDDLE_LEFT  ? middle
                  : wheel >= TRUNDLE_FRONT_LEFT ? vehicle->wheelbase
                                                : -vehicle->tandem / 2;
    struct direction half_turn;
    trundle_direction_of((uint32_t)(trip->turn / 2), &half_turn);
    return 2 * trundle_scale_q30(rescale(x - vehicle->wheelbase / 2, 16, LENGTH_Q), half_turn.sine);
}

NEVER_INLINE HOT static void keep_move(struct surface_trip *trip, const trundle_plan *plan) {
    if (trip->keep != NULL) {
        trip->keep(trip);
    }
    for (uint32_t i = 0; i < trip->pose.wheel_count; i++) {
        trundle_track_keep(&trip->tracks[i], rule_of(trip, i), &trip->pose.wheels[i], trip->turn,
                           slide_of(trip, i));
    }
    trip->plan.x = plan->x;
    trip->plan.z = plan->z;
    trip->plan.heading = plan->heading;
    trip->has_moved = 1;
}

/* Tries a signed length along the ground, and keeps the move if nothing is against it. */
HOT static void try_move(struct surface_trip *trip, int32_t length) {
    const int32_t way = length < 0 ? -1 : 1;
    const int32_t arc = trip->is_on_the_spot ? length : trundle_scale_q30(length, trip->run);
    trundle_plan plan;
    plan_move(trip, arc, &plan);
    trip->growth_q8 = 2 * ONE(8);
    trip->is_finest = arc * way <= trip->finest;
    trip->status = trundle_surface_place(trip->scene, &trip->placement, &trip->pose);
    /* A wall may stand before the place where there is no pose. */
    trip->is_in_doubt = trip->status == TRUNDLE_STEEP || trip->overreach != 0;
    if (trip->status != TRUNDLE_OK) {
        if (trip->status == TRUNDLE_STEEP && trip->is_finest) {
            trip->status = why_no_pose(trip);
        }
        return;
    }
    trip->is_in_doubt = 0;
    for (uint32_t i = 0; i < trip->pose.wheel_count && trip->status == TRUNDLE_OK; i++) {
        trundle_judge_wheel(trip, rule_of(trip, i), &trip->tracks[i], &trip->pose.wheels[i]);
    }

    const q16 height = height_of_turning_line(trip, &trip->pose.body);
    const int32_t dy = moved(trip->height, height);
    struct direction slope;
    slope.cosine = trip->run;
    slope.sine = trip->rise;
    int32_t gone = arc * way;
    int32_t is_kinked = 0;
    if (!trip->is_on_the_spot && length != 0) {
        trundle_normalise(gone, dy * way, &slope);
        gone = dy == 0 ? gone : trundle_dot_q30(gone, slope.cosine, dy * way, slope.sine);
        /* Where the slope changes much, a chord cuts the corner. */
        is_kinked = magnitude(dy - trundle_scale_q30(length, trip->rise)) > (uint32_t)trip->kink;
        if (is_kinked || gone - trip->owed * way > trip->lag) {
            trundle_doubt(trip, TRUNDLE_OK);
        }
    }
    if (is_clear_so_far(trip)) {
        trip->judge(trip);
    }
    if (!is_clear_so_far(trip)) {
        return;
    }
    keep_move(trip, &plan);
    trip->height = height;
    trip->owed -= gone * way;
    /* Rounding hides the slope of a very short move, and a jump over an edge has none. */
    if ((gone >= SHORTEST_MOVE && !is_kinked) || gone < length * way / 2) {
        trip->run = greatest(slope.cosine, LEAST_RUN);
        trip->rise = slope.sine;
    }
}

/* ---- A trip ---- */

HOT trundle_status trundle_trip_go(struct surface_trip *trip, int32_t way) {
    int32_t left = trip->owed * way;
    if (left < (trip->is_on_the_spot || trip->overreach != 0 ? 1 : SHORTEST_MOVE)) {
        if (trip->placement.steer == trip->start->placement.steer &&
            (trip->tiles_x | trip->tiles_z) == 0) {
            return TRUNDLE_OK;
        }
        try_move(trip, 0);
        return trip->status;
    }
    int32_t longest = trip->longest;
    int32_t was_halved = 0;
    for (uint32_t trials = 1;; trials++) {
        if (trials % PATIENCE == 0) {
            trip->finest = least(2 * trip->finest, trip->longest);
        }
        left += trip->overreach;
        const int32_t length = left <= longest ? left : least(longest, left / 2 + 1);
        try_move(trip, length * way);
        const int32_t is_halved = trip->is_in_doubt && !trip->is_finest;
        if (is_halved) {
            longest = length / 2;
        } else if (trip->status != TRUNDLE_OK) {
            return trip->status;
        } else if (trip->owed * way <= (length == left && trip->overreach == 0 ? trip->lag : 0)) {
            return TRUNDLE_OK;
        } else if (!was_halved) {
            longest =
                least(mul_short(length, trip->growth_q8) * ONE(16 - 8) + LSB * 8, trip->longest);
        }
        was_halved = is_halved;
        left = trip->owed * way;
    }
}

/* Moves a coordinate that is far out back by whole tiles, and returns by how much. */
COMPACT static q16 come_back(trundle_q32 *coordinate, const trundle_height_map *map,
                             uint32_t nodes) {
    trundle_q32 tiles = map->spacing * nodes;
    if ((*coordinate <= FURTHEST && *coordinate >= -FURTHEST) || tiles > 2 * FURTHEST) {
        return 0;
    }
    while (2 * tiles <= FURTHEST) {
        tiles *= 2;
    }
    tiles = *coordinate > 0 ? -tiles : tiles;
    *coordinate += tiles;
    return (q16)((tiles + Q16_ONE / 2) >> 16);
}

HOT void trundle_trip_open(struct surface_trip *trip, const trundle_surface_scene *scene,
                           const trundle_surface_pose *start, const trundle_headway *headway) {
    const trundle_vehicle *vehicle = &scene->vehicle;
    const trundle_height_map *map = &scene->map;
    trip->scene = scene;
    trip->start = start;
    trip->judge = trundle_judge_limits;
    trip->keep = NULL;
    trip->plan.x = headway->plan.x;
    trip->plan.z = headway->plan.z;
    trip->plan.heading = headway->plan.heading;
    trip->owed = headway->owed;
    trip->run = headway->run;
    trip->rise = headway->rise;
    trip->height = height_of_turning_line(trip, &start->body);
    trip->has_moved = 0;
    trip->tiles_x = map->repeats ? come_back(&trip->plan.x, map, map->columns) : 0;
    trip->tiles_z = map->repeats ? come_back(&trip->plan.z, map, map->rows) : 0;
    trip->finest = 4 * LSB;
    trip->overreach = 0;
    trip->longest = rescale(vehicle->wheelbase, 16, LENGTH_Q) / MOVES_IN_A_WHEELBASE;
    for (int32_t is_front = 0; is_front <= 1; is_front++) {
        struct wheel_rule *rule = &trip->rules[is_front];
        rule->radius = is_front ? trundle_front_radius(vehicle) : vehicle->radius;
        rule->half_width = vehicle->tyre_width / 2;
        trundle_set_rule(rule, scene, vehicle->max_step, vehicle->underside,
                         vehicle->underside_count);
    }
    for (uint32_t i = 0; i < start->wheel_count; i++) {
        trundle_track_open(&trip->tracks[i], trip, &start->wheels[i], headway->feet[i]);
    }
}

/* Halves the longest move until it turns little enough. */
static void limit_turn(struct surface_trip *trip) {
    const int32_t most = rescale(trip->lever_q24, 24, LENGTH_Q) / MOVES_IN_A_RADIAN;
    while (trundle_scale_q30(trip->longest, (int32_t)magnitude(trip->sine_q30)) > most) {
        trip->longest /= 2;
    }
}

HOT trundle_status trundle_trip_steer(struct surface_trip *trip, q16 distance, q16 steer) {
    const trundle_vehicle *vehicle = &trip->scene->vehicle;
    if (magnitude(steer) > TRUNDLE_MAX_DRIVE_STEER) {
        return TRUNDLE_BAD_STEER;
    }
    struct direction angle;
    trundle_direction_of(trundle_phase_of(steer), &angle);
    const q16 lever = greatest(vehicle->wheelbase - trundle_turning_line(vehicle), 64);
    trip->placement.steer = steer;
    trip->is_on_the_spot = 0;
    trip->sine_q30 = angle.sine;
    trip->lever_q24 = trundle_mul_q30(rescale(lever, 16, 24), angle.cosine);
    trip->owed += rescale(distance, 16, LENGTH_Q);
    trip->lag = greatest(rescale((q16)magnitude(distance), 16, LENGTH_Q) / 2, SHORTEST_MOVE);
    /* A short step cannot cut much off a corner that a round wheel takes, so it takes one pose. */
    const q16 kink = magnitude(distance) <= SHORT_STEP
                         ? greatest(vehicle->radius / 4, vehicle->wheelbase / 256)
                         : greatest(vehicle->radius / 64, vehicle->wheelbase / 1024);
    trip->kink = rescale(kink + 16, 16, LENGTH_Q);
    limit_turn(trip);
    return TRUNDLE_OK;
}

/* The length of a turn on the spot is about as far as a corner wheel goes. */
COMPACT trundle_status trundle_trip_spin(struct surface_trip *trip, q16 angle) {
    const trundle_vehicle *vehicle = &trip->scene->vehicle;
    if (vehicle->steering == TRUNDLE_STEER_FRONT) {
        return TRUNDLE_BAD_STEER;
    }
    if (magnitude(angle) > TRUNDLE_MAX_STEER) {
        return TRUNDLE_BAD_DISTANCE;
    }
    /* A power of two, so that the angle is met exactly. */
    const uint32_t size = (uint32_t)(vehicle->wheelbase + vehicle->track) / 2;
    const int32_t arm_q24 = rescale(ONE(31 - count_leading_zeros(size)), 16, 24);
    trip->placement.steer = TRUNDLE_MAX_STEER;
    trip->is_on_the_spot = 1;
    trip->sine_q30 = ONE(30);
    trip->lever_q24 = arm_q24;
    trip->owed = trundle_muldiv(angle, arm_q24, ONE(16 + 24 - LENGTH_Q));
    trip->lag = 0;
    limit_turn(trip);
    return TRUNDLE_OK;
}
