/* Two bounds on a rig that turns about a point. Both start from this: on a plane, its clearance,
 * its tilt and its joints' angles are the same at every heading.
 *
 * By heights. If the ground under the wheels lies between two parallel planes that are H apart, so
 * does the foot of each tyre, at any heading. Then no link leans against them by more than
 *
 *     asin(sqrt(2) H / lever)
 *
 * and a point of the body sinks below its place on the lower plane by at most H (k - 1) / 2, where
 * k is its leverage. That needs no pose, and holds on noise and beside a drop.
 *
 * By gradients. If those within a reach r differ from a plane's by at most g, then in a turn of D
 * the ground under a point of the rig, and so a wheel, strays from a straight run by
 *
 *     w <= g r D / 2
 *
 * That shrinks with the turn, but says nothing at an open edge or where a wheel may meet a face. */
#include "lib/map/rating.h"

/* A wheel that rises tilts the rig, which moves the wheels in plan and so changes their heights
 * again. That makes w up to 1 / (1 - f) times as great, where f is the slope times the tangent of
 * the tilt. */
#define MOST_FEEDBACK 0.6

#define MOST_LEAN 0.5 /* rad */

enum { INSETS = 8 };            /* points of a tread, from its foot to its front */
enum { PIECES_OF_A_PANEL = 4 }; /* so that a rising nose is not taken to be low all along */

/* ---- Levers and reaches ---- */

/* How far a point moves, at most, if each wheel moves by 1. Each support is a pair of wheels, which
 * can lift the body or roll it but not do both in full. */
static double leverage_at(const struct build *build, double x, double width) {
    double share = (x - build->rear) / (build->front - build->rear);
    double across = width / build->track;
    return greater(fabs(1 - share), across * fabs(1 - build->roll_share)) +
           greater(fabs(share), across * fabs(build->roll_share));
}

struct turning_rig turning_rig_of(const struct passage_request *check,
                                  const struct course_pose *facing_east) {
    struct turning_rig rig = {.check = check};
    double carried = 1; /* the leverage of the hitch ahead */
    for (size_t body = 0; body <= check->passage.train->count; body++) {
        const struct build build = rig.builds[body] = build_of(&check->passage, body);
        rig.axles[body] = facing_east->axles[body].x;
        rig.turn_lever = greater(rig.turn_lever, 4 * carried / lesser(build.lever, build.track));
        for (uint32_t i = 0; i < build.body.underside_count; i++) {
            double x = metres_of(build.body.underside[i].x);
            rig.gap_lever =
                greater(rig.gap_lever, carried * leverage_at(&build, x, build.body.width));
        }
        carried *= leverage_at(&build, build.hitch.x, 0);
    }
    return rig;
}

static double largest_radius(const struct build *build) {
    return greater(build->radii[0], build->radii[TRUNDLE_FRONT_LEFT]);
}

/* Of a point that is x ahead of an axle, y above it and z aside. The axle keeps its place. A tilt,
 * given as its cosine and sine, draws the rest in towards it, skews them, and swings what is high.
 */
static double reach_of(double axle, struct vector3 point, struct vector tilt) {
    double along = greater(fabs(axle + point.x), -axle - point.x * tilt.x);
    along += point.z * tilt.y * tilt.y / 2;
    return sqrt(along * along + point.z * point.z) + fabs(point.y) * tilt.y;
}

static double underside_reach(const struct turning_rig *rig, size_t body, struct vector point,
                              struct vector tilt) {
    const struct build *build = &rig->builds[body];
    struct vector3 corner = {point.x, point.y - build->radii[0], build->body.width / 2};
    return reach_of(rig->axles[body], corner, tilt);
}

/* Of a point of any wheel that is level with its hub, and `inset` nearer the middle of the body. No
 * wheel is further out than the hindmost. */
static double hub_reach(const struct turning_rig *rig, size_t body, double inset,
                        struct vector tilt, double lean) {
    const trundle_surface_train *train = rig->check->passage.train;
    const trundle_vehicle *vehicle = &train->scene->vehicle;
    const struct build *build = &rig->builds[body];
    double tandem = metres_of(body == 0 ? vehicle->tandem : train->trailers[body - 1].tandem);
    double track = greater(build->body.track, body == 0 ? metres_of(vehicle->middle_track) : 0);
    double rise = body == 0 ? build->radii[TRUNDLE_FRONT_LEFT] - build->radii[0] : 0;
    struct vector3 hindmost = {-tandem / 2, rise, (track + build->body.tyre_width) / 2};
    return reach_of(rig->axles[body] + inset * tilt.x, hindmost, tilt) +
           2 * build->pivot_height * lesser(lean, 1);
}

struct reaches turning_reaches(const struct turning_rig *rig, double tilt, double lean) {
    const struct vector unit = {cos(tilt), sin(tilt)};
    struct reaches most = {0};
    double carried = 0; /* how far the hitches ahead may swing it */
    for (size_t body = 0; body <= rig->check->passage.train->count; body++) {
        const struct build *build = &rig->builds[body];
        const struct passage_body *shape = &build->body;
        double radius = largest_radius(build);
        double hub = carried + hub_reach(rig, body, 0, unit, lean);
        most.feet = greater(most.feet, hub + radius * unit.y);
        most.wheels = greater(most.wheels, hub + radius);
        most.whole = greater(most.whole, most.wheels);
        for (uint32_t i = 0; i < shape->underside_count; i++) {
            double reach = underside_reach(rig, body, vector_of(shape->underside[i]), unit);
            most.whole = greater(most.whole, carried + reach);
        }
        carried += 2 * fabs(build->hitch.y - build->radii[0]) * unit.y;
    }
    return most;
}

/* ---- By heights ---- */

/* The two planes, and what follows from them. */
struct ground_slab {
    double lowest; /* the lower one, upright from the surroundings' */
    double depth;  /* H, square to them, with what the links' leaning adds */
    double sag;    /* how far that leaning can lower the body */
    double lean, tilt;
    struct reaches reaches;
};

/* How low a tyre's foot can be. Over a brink, its tread still rests on the ground further in. */
static double lowest_foot(const struct turning_rig *rig, const struct surroundings *around,
                          const struct ground_slab *slab) {
    const struct build *build = &rig->builds[0];
    const struct vector tilt = {cos(slab->tilt), sin(slab->tilt)};
    const double radius = lesser(build->radii[0], build->radii[TRUNDLE_FRONT_LEFT]);
    const double secant = sqrt(1 + dot(around->slope, around->slope));
    double lowest = -INFINITY;
    for (int i = 0; i < INSETS; i++) {
        double inset = lesser(radius * i / (double)INSETS, build->body.length / 4);
        double reach = hub_reach(rig, 0, inset, tilt, slab->lean) + largest_radius(build) * tilt.y;
        double sunk = radius - sqrt(radius * radius - inset * inset);
        lowest = greater(lowest, relief_within(around, reach)->lowest - sunk * secant);
    }
    return lowest;
}

/* A lean lets the wheels reach further, where the ground may allow more lean. So it is raised until
 * the ground allows less than was assumed, and the rig can then never come to it. */
static bool find_slab(const struct turning_rig *rig, const struct surroundings *around,
                      struct ground_slab *slab) {
    const struct build *build = &rig->builds[0];
    const double incline = atan(norm(around->slope));
    const double tall = largest_radius(build) + 2 * build->pivot_height +
                        greater(0, build->body.high.y - build->radii[0]);
    for (double needed = 0; needed <= MOST_LEAN;) {
        slab->lean = 1.1 * needed + 0.005;
        slab->tilt = incline + slab->lean;
        slab->reaches = turning_reaches(rig, slab->tilt, slab->lean);
        slab->lowest = lowest_foot(rig, around, slab);
        slab->sag = tall * (1 - cos(slab->lean));
        double span = relief_within(around, slab->reaches.wheels)->highest - slab->lowest;
        slab->depth =
            span * cos(incline) * (1 + build->body.tyre_width / 2 / build->track) + slab->sag;
        needed = asin(lesser(M_SQRT2 * slab->depth / lesser(build->lever, build->track), 1));
        if (needed < slab->lean) {
            return span >= 0 && slab->tilt < M_PI / 2 &&
                   !relief_within(around, slab->reaches.whole)->is_open;
        }
    }
    return false;
}

/* It cannot tip while the cone of all uprights through its centre of mass is inside its feet. */
static bool keeps_angles(const struct turning_rig *rig, const struct ground_slab *slab) {
    const struct build *build = &rig->builds[0];
    const double *limits = rig->check->limits[0];
    struct vector mass = vector_of(rig->check->passage.train->scene->vehicle.centre_of_mass);
    double inside = lesser(build->track / 2, lesser(mass.x, build->body.length - mass.x)) -
                    largest_radius(build) * sin(slab->tilt) - 2 * build->pivot_height * slab->lean -
                    (mass.y + build->track) * (1 - cos(slab->lean));
    /* The body cannot pitch and roll in full at once, which spares it a fifth of the lean. */
    return slab->tilt - slab->lean / 5 <= limits[PASSAGE_TILT] + ANGLE_SLACK &&
           slab->lean * M_SQRT2 <= lesser(limits[PASSAGE_TWIST], limits[PASSAGE_BOGIE]) &&
           slab->lean * M_SQRT1_2 <= limits[PASSAGE_ROCKER] &&
           (mass.y == 0 || (mass.y + slab->depth) * tan(slab->tilt) <= inside);
}

/* A face rises by 1 in 2 at least, but for a ledge of half a radius, and a tyre curves up from its
 * foot. So a face that it touches passes a height within 2.25 times that and 0.9 radii, or never.
 */
static bool keeps_steps(const struct turning_rig *rig, const struct surroundings *around,
                        const struct ground_slab *slab) {
    const struct build *build = &rig->builds[0];
    double limit = INFINITY;
    for (size_t wheel = 0; wheel < build->body.wheel_count; wheel++) {
        limit = lesser(limit, rig->check->max_steps[0][wheel]);
    }
    if (isinf(limit) || relief_within(around, slab->reaches.wheels)->steepest < 1) {
        return true;
    }
    const double slope = norm(around->slope);
    const double radius = largest_radius(build);
    double step = 0;
    for (double assumed = -1; step > assumed && step <= limit && 2.25 * slope < 1;) {
        assumed = step;
        double reach = slab->reaches.feet + 0.9 * radius + 2.25 * assumed;
        double span = relief_within(around, reach)->highest - slab->lowest;
        step = (span + slope * (2.5 * radius + build->body.tyre_width)) / (1 - 2.25 * slope);
    }
    return step <= limit && 2.25 * slope < 1;
}

double turning_floor(const struct turning_rig *rig, const struct surroundings *around) {
    struct ground_slab slab;
    /* A trailer may not hang level, so the height of its underside says too little. */
    if (rig->check->passage.train->count > 0 || !find_slab(rig, around, &slab) ||
        !keeps_angles(rig, &slab) || !keeps_steps(rig, around, &slab)) {
        return -INFINITY;
    }
    const struct build *build = &rig->builds[0];
    const struct passage_body *shape = &build->body;
    const struct vector tilt = {cos(slab.tilt), sin(slab.tilt)};
    const double secant = sqrt(1 + dot(around->slope, around->slope));
    double least = INFINITY;
    double last_height = INFINITY;
    double last_reach = 0;
    for (uint32_t i = 0; i + PIECES_OF_A_PANEL <= shape->underside_count * PIECES_OF_A_PANEL; i++) {
        const trundle_point *ends = &shape->underside[i / PIECES_OF_A_PANEL];
        double share = (double)(i % PIECES_OF_A_PANEL) / (double)PIECES_OF_A_PANEL;
        struct vector point = between(vector_of(ends[0]), vector_of(ends[share > 0]), share);
        double height =
            point.y - slab.sag - (leverage_at(build, point.x, shape->width) - 1) / 2 * slab.depth;
        double reach = underside_reach(rig, 0, point, tilt);
        double ground = relief_within(around, greater(reach, last_reach))->highest - slab.lowest;
        least = lesser(least, lesser(height, last_height) * secant - ground);
        last_height = height;
        last_reach = reach;
    }
    return least;
}

/* ---- By gradients ---- */

/* w for a turn of a radian, with no feedback. */
static double stray_within(const struct surroundings *around, double reach, struct vector plane) {
    const struct relief *relief = relief_within(around, reach);
    struct vector low = minus(plane, relief->low);
    struct vector high = minus(relief->high, plane);
    return norm((struct vector){greater(low.x, high.x), greater(low.y, high.y)}) * reach / 2;
}

/* The plane is that in the middle of the gradients under the wheels. Only the tip margin changes
 * as the rig turns on it, and that bends no faster than the slope. */
struct strays turning_strays(const struct turning_rig *rig, const struct surroundings *around,
                             double tilt) {
    const struct reaches reaches = turning_reaches(rig, tilt, tilt);
    const struct relief *under = relief_within(around, reaches.wheels);
    const double slope = sqrt(under->steepest);
    const double feedback = slope * tan(lesser(tilt, M_PI / 2));
    if (relief_within(around, reaches.whole)->is_open ||
        !(slope < 1 && feedback <= MOST_FEEDBACK)) {
        return (struct strays){tilt, INFINITY, INFINITY, 0};
    }
    struct vector plane = between(under->low, under->high, 0.5);
    double wheels = stray_within(around, reaches.wheels, plane) / (1 - feedback);
    return (struct strays){tilt,
                           rig->gap_lever * wheels + stray_within(around, reaches.whole, plane),
                           rig->turn_lever * wheels, slope / 8};
}
