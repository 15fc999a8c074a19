#include "view/surface/ride.h"

#include <stdlib.h>

/* Lengths here count wheelbases. */
#define STRIDE 0.5       /* between the poses that are tried, and between plans */
#define LOCK_TO_GO 0.4   /* to turn the wheels from straight to the lock */
#define BACKING 1.5      /* out of a dead end */
#define PATIENCE 20.0    /* with no headway, before it goes round the other way */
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
    const struct vector middle = {metres_of(area.west) + size.x / 2,
                                  -metres_of(area.north) - size.y / 2};
    return (struct tour){
        .middle = middle, .radius = USUAL_CIRCLE * fmin(size.x, size.y), .sense = 1};
}

static double bearing_of(const struct tour *tour, const struct ride *ride) {
    const struct vector out = minus(ride_place(ride), tour->middle);
    return atan2(out.y, out.x);
}

struct tour tour_from(const struct ride *ride, trundle_box area) {
    struct tour tour = circle_in(area);
    const double out = norm(minus(ride_place(ride), tour.middle));
    tour.radius = fmin(fmax(out, tour.radius / 2), 1.2 * tour.radius);
    tour.furthest = bearing_of(&tour, ride);
    return tour;
}

/* Radians between the way that it goes and the way to join the circle. */
static double off_course(const struct tour *tour, const struct ride *ride, double way) {
    const double outside = norm(minus(ride_place(ride), tour->middle)) - tour->radius;
    const double turn = M_PI_2 + atan(outside / (6 * ride_wheelbase(ride)));
    const double going = metres_of(ride->drive.car.pose.placement.heading) + (way < 0 ? M_PI : 0);
    return fabs(remainder(bearing_of(tour, ride) + tour->sense * turn - going, 2 * M_PI));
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

/* Headway is a wheelbase further round, or on a small circle, half a radian. */
static void note_headway(struct tour *tour, const struct ride *ride, double metres) {
    const double gain = tour->sense * remainder(bearing_of(tour, ride) - tour->furthest, 2 * M_PI);
    const bool gives_up = tour->stalled > PATIENCE * ride_wheelbase(ride);
    tour->stalled += metres;
    if (gives_up || gain > fmin(ride_wheelbase(ride) / tour->radius, 0.5)) {
        tour->sense = gives_up ? -tour->sense : tour->sense;
        if (gives_up && tour->was_stopped) { /* there may be no room to turn */
            tour->to_back = 2 * PATIENCE * ride_wheelbase(ride);
            tour->to_plan = 0;
        }
        tour->was_stopped = false;
        tour->furthest = bearing_of(tour, ride);
        tour->stalled = 0;
    }
}

trundle_status tour_step(struct tour *tour, struct ride *ride, double metres) {
    const double wheelbase = ride_wheelbase(ride);
    const double distance = tour->to_back > 0 ? -metres : metres;
    if (tour->to_plan <= 0) {
        tour->wanted = best_steer(tour, ride, copysign(1, distance));
        tour->to_plan = STRIDE * wheelbase;
    }
    const double steer = ride->steer;
    ride_steer(ride, tour->wanted, fabs(metres) / wheelbase / LOCK_TO_GO);
    const trundle_status status = ride_step(ride, distance);
    const bool backing = tour->to_back > 0;
    tour->to_plan -= fabs(metres);
    tour->to_back -= fabs(metres);
    if (status != TRUNDLE_OK && ride->steer == steer) { /* or else the wheels may yet free it */
        /* The other lock swings the nose further the way that it was turning. */
        tour->wanted = tour->wanted < 0 ? 1 : -1;
        tour->to_back = tour->to_plan = backing ? 0 : BACKING * wheelbase;
        tour->was_stopped = true;
    }
    note_headway(tour, ride, fabs(metres));
    return status;
}

bool tour_find_start(struct ride *ride, trundle_box area, q16 heading) {
    const struct vector size = size_of(area);
    const struct tour circle = circle_in(area);
    const struct vector ideal = scaled(heading_vector(metres_of(heading) - M_PI_2), circle.radius);
    double least = INFINITY;
    for (int32_t i = 0; i < START_GRID * START_GRID; i++) {
        const div_t node = div(i, START_GRID);
        const struct vector out = {size.x * ((node.rem + 0.5) / (double)START_GRID - 0.5),
                                   size.y * (0.5 - (node.quot + 0.5) / (double)START_GRID)};
        const struct vector place = plus(circle.middle, out);
        const double away = norm(minus(out, ideal)) / circle.radius;
        const trundle_placement at = {nearest_q16(place.x), nearest_q16(-place.y), heading, 0};
        struct ride trial = *ride;
        if (away < least && ride_start(&trial, &at, NULL) == TRUNDLE_OK) {
            const double cost = away + cost_of_standing(&trial);
            *ride = cost < least ? trial : *ride;
            least = fmin(cost, least);
        }
    }
    return isfinite(least);
}
