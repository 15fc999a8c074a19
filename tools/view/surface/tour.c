#include "view/surface/ride.h"

#include <stdlib.h>

/* Lengths here count wheelbases. */
#define STRIDE 0.5       /* between the poses that are tried, and between plans */
#define LOCK_TO_GO 0.4   /* to turn the wheels from straight to the lock */
#define BACKING 1.5      /* out of a dead end */
#define EASY_TILT 0.3    /* radians */
#define EASY_FOLD 1.2    /* radians between a trailer and the body ahead */
#define USUAL_CIRCLE 0.3 /* of the area's shorter side */

enum { STEERS_EACH_WAY = 3, STRIDES = 7, AIMING_STRIDE = 3, START_GRID = 31 };

/* What the driver dislikes, against a radian off course. */
enum { COST_OF_A_STOP = 60, COST_OF_A_SCRAPE = 6, COST_OF_TILT = 8 };

static struct vector size_of(trundle_box area) {
    return (struct vector){metres_of((int64_t)area.east - area.west),
                           metres_of((int64_t)area.south - area.north)};
}

static struct tour circle_in(trundle_box area) {
    const struct vector size = size_of(area);
    return (struct tour){.middle_x = metres_of(area.west) + size.x / 2,
                         .middle_z = metres_of(area.north) + size.y / 2,
                         .radius = USUAL_CIRCLE * fmin(size.x, size.y)};
}

struct tour tour_from(const struct ride *ride, trundle_box area) {
    const trundle_placement *at = &ride->drive.car.pose.placement;
    struct tour tour = circle_in(area);
    const double out = hypot(to_metres(at->x) - tour.middle_x, to_metres(at->z) - tour.middle_z);
    tour.radius = fmin(fmax(out, tour.radius / 2), 1.2 * tour.radius);
    return tour;
}

/* Radians between the way that it goes and the way to join the circle. */
static double off_course(const struct tour *tour, const struct ride *ride, double way) {
    const trundle_placement *at = &ride->drive.car.pose.placement;
    const double east = to_metres(at->x) - tour->middle_x;
    const double north = tour->middle_z - to_metres(at->z);
    const double inward = atan((hypot(east, north) - tour->radius) / (6 * ride_wheelbase(ride)));
    const double going = to_metres(at->heading) + (way < 0 ? GLM_PI : 0);
    return fabs(remainder(atan2(north, east) + GLM_PI_2 + inward - going, 2 * GLM_PI));
}

/* INFINITY if part of it is off the surface or in a wall, or a trailer is well folded. */
static double cost_of_standing(const struct ride *ride) {
    const struct passage *passage = &ride->rules->passage;
    const struct passage_pose pose = ride_pose(ride);
    const struct passage_gap under = passage_gap(passage, &pose, PASSAGE_UNDER);
    bool stuck = under.status == TRUNDLE_OFF_SURFACE ||
                 passage_gap(passage, &pose, PASSAGE_BESIDE).clearance < 0;
    for (size_t body = 1; body <= passage->train->count; body++) {
        stuck |= passage_angle(passage, &pose, body, PASSAGE_ARTICULATION) > EASY_FOLD;
    }
    const double tilt = passage_angle(passage, &pose, 0, PASSAGE_TILT);
    return stuck ? INFINITY
                 : (under.clearance < 0 ? COST_OF_A_SCRAPE : 0) +
                       (double)COST_OF_TILT * fmax(tilt - EASY_TILT, 0);
}

/* Of holding this steer. Trouble counts for more, the sooner it comes. */
static double cost_of_steer(const struct tour *tour, struct ride ride, double way, double wanted) {
    double cost = 0.2 * fabs(wanted - tour->wanted);
    for (int32_t i = 0; i < STRIDES; i++) {
        ride_steer(&ride, wanted, STRIDE / LOCK_TO_GO);
        const bool moved = ride_step(&ride, way * STRIDE * ride_wheelbase(&ride)) == TRUNDLE_OK;
        const double standing = moved ? cost_of_standing(&ride) : INFINITY;
        if (isinf(standing)) {
            return cost + COST_OF_A_STOP * (STRIDES - i);
        }
        cost += standing * (STRIDES - i) / (double)STRIDES;
        cost += i + 1 == AIMING_STRIDE ? off_course(tour, &ride, way) : 0;
    }
    return cost;
}

static double best_steer(const struct tour *tour, const struct ride *ride, double way) {
    double best = 0;
    double least = INFINITY;
    for (int32_t i = -STEERS_EACH_WAY; i <= STEERS_EACH_WAY; i++) {
        const double share = (double)i / (double)STEERS_EACH_WAY;
        const double wanted = share * fabs(share); /* finer near straight ahead */
        const double cost = cost_of_steer(tour, *ride, way, wanted);
        best = cost < least ? wanted : best;
        least = fmin(cost, least);
    }
    return best;
}

trundle_status tour_step(struct tour *tour, struct ride *ride, double metres) {
    const double wheelbase = ride_wheelbase(ride);
    const double distance = tour->to_back > 0 ? -metres : metres;
    if (tour->to_plan <= 0) {
        tour->wanted = best_steer(tour, ride, copysign(1, distance));
        tour->to_plan = STRIDE * wheelbase;
    }
    ride_steer(ride, tour->wanted, fabs(metres) / wheelbase / LOCK_TO_GO);
    const trundle_status status = ride_step(ride, distance);
    const bool backing = tour->to_back > 0;
    tour->to_plan -= fabs(metres);
    tour->to_back -= fabs(metres);
    if (status != TRUNDLE_OK) {
        /* The other lock swings the nose further the way that it was turning. */
        tour->wanted = tour->wanted < 0 ? 1 : -1;
        tour->to_back = tour->to_plan = backing ? 0 : BACKING * wheelbase;
    }
    return status;
}

bool tour_find_start(struct ride *ride, trundle_box area, q16 heading) {
    const struct vector size = size_of(area);
    const struct tour circle = circle_in(area);
    const double angle = to_metres(heading) - GLM_PI_2;
    const double ideal_x = circle.middle_x + circle.radius * cos(angle);
    const double ideal_z = circle.middle_z - circle.radius * sin(angle);
    double least = INFINITY;
    for (int32_t i = 0; i < START_GRID * START_GRID; i++) {
        const div_t node = div(i, START_GRID);
        const double x = circle.middle_x + size.x * ((node.rem + 0.5) / (double)START_GRID - 0.5);
        const double z = circle.middle_z + size.y * ((node.quot + 0.5) / (double)START_GRID - 0.5);
        const double away = hypot(x - ideal_x, z - ideal_z) / circle.radius;
        const trundle_placement at = {nearest_q16(x), nearest_q16(z), heading, 0};
        struct ride trial = *ride;
        if (away < least && ride_start(&trial, &at, NULL) == TRUNDLE_OK) {
            const double cost = away + cost_of_standing(&trial);
            *ride = cost < least ? trial : *ride;
            least = fmin(cost, least);
        }
    }
    return isfinite(least);
}
