/* The shape of a vehicle in the world, from the elevations of its wheel centres:
 *
 *     sin(climb) = (front mean - rear mean) / spine      spine = hypot(wheelbase, Rf - Rr)
 *     sin(roll)  = (left - right) / (track cos(climb))   for each axle
 *     pitch      = climb - atan2(Rf - Rr, wheelbase) */
#include "verify/reference/stance.h"

#include <math.h>

#define RIM_CORNERS 16

struct stance_problem stance_of_vehicle(const trundle_height_map *map,
                                        const trundle_vehicle *vehicle, struct vector position,
                                        double heading, double steer) {
    return (struct stance_problem){.map = map,
                                   .wheel_count = 4,
                                   .anchor = {position.x, position.y, 0},
                                   .heading = heading,
                                   .steer = steer,
                                   .radius = metres_of(vehicle->radius),
                                   .front_radius = metres_of(trundle_front_radius(vehicle)),
                                   .wheelbase = metres_of(vehicle->wheelbase),
                                   .track = metres_of(vehicle->track),
                                   .width =
                                       metres_of(vehicle->width ? vehicle->width : vehicle->track),
                                   .underside = vehicle->underside,
                                   .underside_count = vehicle->underside_count};
}

struct stance_problem stance_of_trailer(const trundle_height_map *map,
                                        const trundle_trailer *trailer, struct vector3 hitch,
                                        double heading) {
    return (struct stance_problem){.map = map,
                                   .wheel_count = 2,
                                   .anchor = hitch,
                                   .heading = heading,
                                   .radius = metres_of(trailer->radius),
                                   .front_radius = metres_of(trailer->coupling.y),
                                   .wheelbase = metres_of(trailer->coupling.x),
                                   .track = metres_of(trailer->track),
                                   .width =
                                       metres_of(trailer->width ? trailer->width : trailer->track),
                                   .underside = trailer->underside,
                                   .underside_count = trailer->underside_count};
}

static struct vector3 moved(struct vector3 from, struct vector3 direction, double distance) {
    return plus3(from, scaled3(direction, distance));
}

static struct vector3 unit(struct vector3 a) {
    return scaled3(a, 1 / norm3(a));
}

/* The unit vector `a`, turned towards the unit vector `b` that is square to it. */
static struct vector3 swung(struct vector3 a, struct vector3 b, double angle) {
    return moved(scaled3(a, cos(angle)), b, sin(angle));
}

static double level_climb(const struct stance_problem *problem) {
    return atan2(problem->front_radius - problem->radius, problem->wheelbase);
}

struct axle_axes {
    struct vector3 forward, left;
};

static struct axle_axes axes_of(const struct stance_problem *problem, struct vector3 spine,
                                struct vector3 left) {
    return (struct axle_axes){swung(spine, cross3(spine, left), -level_climb(problem)), left};
}

/* Of something that has rolled about the spine. */
static struct axle_axes axes_at(const struct stance_problem *problem, struct vector3 spine,
                                double roll) {
    struct vector3 level_left = {-sin(problem->heading), cos(problem->heading), 0};
    return axes_of(problem, spine, swung(level_left, cross3(spine, level_left), roll));
}

/* Ackermann: the normal of each disc meets the line of the rear axle at the same point. */
static void mount_wheels(const struct stance_problem *problem, struct vector3 middle,
                         struct axle_axes axes, double radius, double steer,
                         struct exact_disc wheels[2]) {
    for (int side = 0; side < 2; side++) {
        double left = (side == 0 ? 1 : -1) * problem->track / 2;
        double angle = atan2(problem->wheelbase * sin(steer),
                             problem->wheelbase * cos(steer) - left * sin(steer));
        wheels[side] = (struct exact_disc){moved(middle, axes.left, left),
                                           swung(axes.left, axes.forward, -angle), radius};
    }
}

bool stance_at_elevations(const struct stance_problem *problem, const double *elevations,
                          struct exact_stance *stance) {
    bool towed = problem->wheel_count == 2;
    double length = hypot(problem->wheelbase, problem->front_radius - problem->radius);
    double rear = (elevations[0] + elevations[1]) / 2;
    double front = towed ? problem->anchor.z : (elevations[2] + elevations[3]) / 2;
    double climb = asin((front - rear) / length);
    double span = problem->track * cos(climb);
    double rear_roll = asin((elevations[0] - elevations[1]) / span);
    double front_roll = towed ? rear_roll : asin((elevations[2] - elevations[3]) / span);
    if (isnan(climb + rear_roll + front_roll)) {
        return false;
    }
    struct vector3 spine = {cos(climb) * cos(problem->heading), cos(climb) * sin(problem->heading),
                            sin(climb)};
    struct vector3 middle = moved(problem->anchor, spine, towed ? -length : 0);
    middle.z = rear;

    *stance = (struct exact_stance){.pitch = climb - level_climb(problem),
                                    .roll = (rear_roll + front_roll) / 2,
                                    .twist = front_roll - rear_roll};
    mount_wheels(problem, middle, axes_at(problem, spine, rear_roll), problem->radius, 0,
                 stance->wheels);
    if (!towed) {
        mount_wheels(problem, moved(middle, spine, length), axes_at(problem, spine, front_roll),
                     problem->front_radius, problem->steer, stance->wheels + 2);
    }
    struct axle_axes body = axes_at(problem, spine, stance->roll);
    stance->forward = body.forward;
    stance->left = body.left;
    stance->up = cross3(body.forward, body.left);
    stance->origin = moved(middle, stance->up, -problem->radius);
    return true;
}

void stance_discs_at(const struct stance_problem *problem, const struct vector3 *centres,
                     struct exact_disc discs[STANCE_MOST_WHEELS]) {
    struct vector3 front =
        problem->wheel_count == 2 ? problem->anchor : between3(centres[2], centres[3], 0.5);
    struct vector3 spine = unit(minus3(front, between3(centres[0], centres[1], 0.5)));
    for (size_t i = 0; i < problem->wheel_count; i += 2) {
        struct axle_axes axes = axes_of(problem, spine, unit(minus3(centres[i], centres[i + 1])));
        mount_wheels(problem, centres[i], axes, i == 0 ? problem->radius : problem->front_radius,
                     i == 0 ? 0 : problem->steer, discs + i);
        discs[i].centre = centres[i];
        discs[i + 1].centre = centres[i + 1];
    }
}

struct vector3 stance_point(const struct exact_stance *stance, trundle_point on_body, double left) {
    struct vector3 point = moved(stance->origin, stance->forward, metres_of(on_body.x));
    return moved(moved(point, stance->up, metres_of(on_body.y)), stance->left, left);
}

/* ---- What lies under it ---- */

/* The strip of the underside from point `index` to the next. */
static struct plate underside_plate(const struct stance_problem *problem,
                                    const struct exact_stance *stance, size_t index) {
    const trundle_point *ends = problem->underside + index;
    double half = problem->width / 2;
    return (struct plate){
        4,
        {stance_point(stance, ends[0], half), stance_point(stance, ends[0], -half),
         stance_point(stance, ends[1], -half), stance_point(stance, ends[1], half)}};
}

/* A polygon within the rim, which has the ends of the level diameter among its corners. */
static struct plate rim_plate(const struct exact_disc *disc) {
    struct vector3 level = unit(cross3(disc->normal, (struct vector3){0, 0, 1}));
    struct vector3 rising = cross3(level, disc->normal);
    struct plate plate = {.count = RIM_CORNERS};
    for (int i = 0; i < RIM_CORNERS; i++) {
        plate.corners[i] =
            moved(disc->centre, swung(level, rising, 2 * M_PI * i / RIM_CORNERS), disc->radius);
    }
    return plate;
}

struct footprint stance_underside(const struct stance_problem *problem,
                                  const struct exact_stance *stance) {
    struct footprint footprint = footprint_empty();
    for (size_t i = 0; i + 1 < problem->underside_count; i++) {
        struct plate plate = underside_plate(problem, stance, i);
        footprint_add(&footprint, problem->map, &plate);
    }
    return footprint;
}

struct footprint stance_wheels(const struct stance_problem *problem,
                               const struct exact_stance *stance) {
    struct footprint footprint = footprint_empty();
    for (size_t i = 0; i < problem->wheel_count; i++) {
        struct plate plate = rim_plate(&stance->wheels[i]);
        footprint_add(&footprint, problem->map, &plate);
    }
    return footprint;
}

/* A rectangle in plan, with x along the heading and y to its left. */
struct surround {
    struct vector3 ahead, left;
    struct vector low, high;
};

static void surround(struct surround *box, struct vector3 point, double margin) {
    double x = dot3(point, box->ahead);
    double y = dot3(point, box->left);
    box->low = (struct vector){fmin(box->low.x, x - margin), fmin(box->low.y, y - margin)};
    box->high = (struct vector){fmax(box->high.x, x + margin), fmax(box->high.y, y + margin)};
}

struct footprint stance_surroundings(const struct stance_problem *problem,
                                     const struct exact_stance *stance, double margin) {
    struct surround box = {{cos(problem->heading), sin(problem->heading), 0},
                           {-sin(problem->heading), cos(problem->heading), 0},
                           {INFINITY, INFINITY},
                           {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < problem->wheel_count; i++) {
        surround(&box, stance->wheels[i].centre, stance->wheels[i].radius + margin);
    }
    for (size_t i = 0; i < problem->underside_count; i++) {
        surround(&box, stance_point(stance, problem->underside[i], problem->width / 2), margin);
        surround(&box, stance_point(stance, problem->underside[i], -problem->width / 2), margin);
    }
    struct plate plate = {.count = 4};
    for (size_t i = 0; i < 4; i++) {
        plate.corners[i] = moved(scaled3(box.ahead, i < 2 ? box.low.x : box.high.x), box.left,
                                 i % 3 == 0 ? box.low.y : box.high.y);
    }
    struct footprint footprint = footprint_empty();
    footprint_add(&footprint, problem->map, &plate);
    return footprint;
}
