#include "view/surface/ride.h"

#include <stdlib.h>

/* Lengths here count wheelbases. */
#define STRIDE 0.5       /* between the poses that are tried, and between plans */
#define LOCK_TO_GO 0.4   /* to turn the wheels from straight to the lock */
#define BACKING 1.5      /* out of a dead end */
#define EASY_TILT 0.3    /* radians */
#define EASY_FOLD 1.2    /* radians between a trailer and the body ahead */
#define USUAL_CIRCLE 0.3 /* of the map's shorter side */

enum { STEERS_EACH_WAY = 3, STRIDES = 7, AIMING_STRIDE = 3, START_GRID = 15 };

/* What the driver dislikes, against a radian off course. */
enum { COST_OF_A_STOP = 60, COST_OF_A_SCRAPE = 6, COST_OF_TILT = 8 };

static double side_of(const trundle_height_map *map, uint32_t nodes) {
    return (nodes - 1) * ldexp((double)map->spacing, -32);
}

static struct tour circle_on(const trundle_height_map *map) {
    const double width = side_of(map, map->columns);
    const double depth = side_of(map, map->rows);
    return (struct tour){.middle_x = ldexp((double)map->x, -32) + width / 2,
                         .middle_z = ldexp((double)map->z, -32) + depth / 2,
                         .radius = USUAL_CIRCLE * fmin(width, depth)};
}

struct tour tour_from(const struct ride *ride) {
    const trundle_placement *at = &ride->drive.car.pose.placement;
    struct tour tour = circle_on(&ride->train->scene->map);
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

/* INFINITY if part of it is off the surface. */
static double cost_of_standing(const struct ride *ride) {
    trundle_gap3 gap = {0};
    if (ride_clearance(ride, &gap) == TRUNDLE_OFF_SURFACE) {
        return INFINITY;
    }
    return (gap.clearance < 0 ? COST_OF_A_SCRAPE : 0) +
           (double)COST_OF_TILT * fmax(ride_tilt(ride) - EASY_TILT, 0);
}

/* Puts the ride about where it would be after a stride, as on level ground. That costs one pose,
 * where driving there costs dozens. */
static bool leap(struct ride *ride, double metres) {
    const trundle_placement *from = &ride->drive.car.pose.placement;
    const double turn = metres * tan(ride->steer) / ride_wheelbase(ride);
    const double midway = to_metres(from->heading) + turn / 2;
    const trundle_placement to = {
        .x = within_span(from->x + llround(metres * cos(midway) * Q16_ONE)),
        .z = within_span(from->z - llround(metres * sin(midway) * Q16_ONE)),
        .heading = from->heading + (q16)lround(remainder(turn, 2 * GLM_PI) * Q16_ONE)};
    q16 headings[TRUNDLE_MAX_TRAILERS] = {0};
    for (uint32_t i = 0; i < ride->train->count; i++) {
        const double ahead = i == 0 ? midway : to_metres(headings[i - 1]);
        const double own = to_metres(ride->drive.trailers[i].heading);
        const double pull = metres / to_metres(ride->train->trailers[i].coupling.x);
        headings[i] = (q16)lround((own + fmin(fmax(pull, -1), 1) * sin(ahead - own)) * Q16_ONE);
        if (cos(ahead - to_metres(headings[i])) < cos(EASY_FOLD)) {
            return false;
        }
    }
    return trundle_surface_train_start(ride->train, &to, headings, &ride->drive) == TRUNDLE_OK;
}

/* Of holding this steer. Trouble counts for more, the sooner it comes. */
static double cost_of_steer(const struct tour *tour, struct ride ride, double way, double wanted) {
    double cost = 0.2 * fabs(wanted - tour->wanted);
    for (int32_t i = 0; i < STRIDES; i++) {
        ride_steer(&ride, wanted, STRIDE / LOCK_TO_GO);
        const bool moved = leap(&ride, way * STRIDE * ride_wheelbase(&ride));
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

bool tour_find_start(struct ride *ride, q16 heading) {
    const trundle_height_map *map = &ride->train->scene->map;
    const struct tour circle = circle_on(map);
    const double angle = to_metres(heading) - GLM_PI_2;
    const double ideal_x = circle.middle_x + circle.radius * cos(angle);
    const double ideal_z = circle.middle_z - circle.radius * sin(angle);
    double least = INFINITY;
    for (int32_t i = 0; i < START_GRID * START_GRID; i++) {
        const div_t node = div(i, START_GRID);
        const double x = circle.middle_x +
                         side_of(map, map->columns) * ((node.rem + 0.5) / (double)START_GRID - 0.5);
        const double z = circle.middle_z +
                         side_of(map, map->rows) * ((node.quot + 0.5) / (double)START_GRID - 0.5);
        const double away = hypot(x - ideal_x, z - ideal_z) / circle.radius;
        const trundle_placement at = {within_span(llround(x * Q16_ONE)),
                                      within_span(llround(z * Q16_ONE)), heading, 0};
        struct ride trial = *ride;
        if (away < least &&
            trundle_surface_train_start(ride->train, &at, NULL, &trial.drive) == TRUNDLE_OK) {
            const double cost = away + cost_of_standing(&trial);
            *ride = cost < least ? trial : *ride;
            least = fmin(cost, least);
        }
    }
    return isfinite(least);
}
