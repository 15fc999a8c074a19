/* The shape of a vehicle in the world, from its elevation and the angles of its hinges.
 *
 * Each part has a frame, which is the body's own on level ground. A hinge turns the frame of what
 * it carries about a pivot, so a wheel is found by putting its place on level ground into its
 * frame. */
#include "reference.h"

#define RIM_CORNERS 16

static const struct vector3 upward = {0, 0, 1};

/* The names of the suspensions are the core's code, so the sizes say which one it is. */
static enum stance_linkage linkage_of(const trundle_vehicle *vehicle) {
    if (!vehicle->suspension) {
        return STANCE_BEAMS;
    }
    if (vehicle->tandem > 0) {
        return STANCE_TANDEM;
    }
    return vehicle->middle_axle > 0 ? STANCE_ROCKER_BOGIE : STANCE_ROCKER;
}

struct stance_problem stance_of_vehicle(struct exact_surface ground, const trundle_vehicle *vehicle,
                                        struct vector position, double heading, double steer) {
    enum stance_linkage linkage = linkage_of(vehicle);
    bool has_bogies = linkage == STANCE_TANDEM || linkage == STANCE_ROCKER_BOGIE;
    return (struct stance_problem){.ground = ground,
                                   .vehicle = *vehicle,
                                   .radius = metres_of(vehicle->radius),
                                   .front_radius = metres_of(trundle_front_radius(vehicle)),
                                   .wheelbase = metres_of(vehicle->wheelbase),
                                   .track = metres_of(vehicle->track),
                                   .linkage = linkage,
                                   .wheel_count = has_bogies ? 6 : 4,
                                   .anchor = {position.x, position.y, 0},
                                   .heading = heading,
                                   .steer = steer};
}

struct stance_problem stance_of_trailer(struct exact_surface ground, const trundle_trailer *trailer,
                                        struct vector3 hitch, double heading) {
    const trundle_vehicle vehicle = {.radius = trailer->radius,
                                     .wheelbase = trailer->coupling.x,
                                     .front_radius = trailer->coupling.y == 0 ? TRUNDLE_KNIFE_EDGE
                                                                              : trailer->coupling.y,
                                     .track = trailer->track,
                                     .width = trailer->width,
                                     .underside = trailer->underside,
                                     .underside_count = trailer->underside_count,
                                     .tyre_width = trailer->tyre_width,
                                     .suspension = trailer->suspension,
                                     .tandem = trailer->tandem};
    struct stance_problem problem =
        stance_of_vehicle(ground, &vehicle, (struct vector){0, 0}, heading, 0);
    problem.is_towed = true;
    problem.wheel_count -= 2;
    problem.anchor = hitch;
    return problem;
}

/* ---- Frames ---- */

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

static struct vector3 point_in(const struct part_frame *frame, struct vector at) {
    return moved(moved(frame->origin, frame->forward, at.x), frame->up, at.y);
}

/* The frame with these axes whose point `at` is at `place`. */
static struct part_frame frame_through(struct vector3 place, struct vector at,
                                       struct vector3 forward, struct vector3 left) {
    struct part_frame frame = {place, forward, left, cross3(forward, left)};
    frame.origin = point_in(&frame, scaled(at, -1));
    return frame;
}

/* What a frame carries on a hinge across the vehicle, turned nose up. */
static struct part_frame hinged(const struct part_frame *carrier, struct vector pivot,
                                double angle) {
    return frame_through(point_in(carrier, pivot), pivot,
                         swung(carrier->forward, carrier->up, angle), carrier->left);
}

/* The line about which the body rolls. With beams it joins the middles of the axles, so it slopes
 * on level ground if the wheels differ in size. */
struct spine_line {
    struct vector3 start, along;
    double level_climb;
};

static struct spine_line spine_at(const struct stance_problem *problem, double elevation,
                                  double pitch) {
    struct vector level = {problem->wheelbase, problem->front_radius - problem->radius};
    bool has_beams = problem->linkage == STANCE_BEAMS || problem->linkage == STANCE_TANDEM;
    struct spine_line spine = {.start = {problem->anchor.x, problem->anchor.y, elevation},
                               .level_climb = has_beams ? atan2(level.y, level.x) : 0};
    struct vector3 ahead = {cos(problem->heading), sin(problem->heading), 0};
    spine.along = swung(ahead, upward, spine.level_climb + pitch);
    if (problem->is_towed) {
        spine.start = moved(problem->anchor, spine.along, -norm(level));
    }
    return spine;
}

static struct part_frame rolled(const struct stance_problem *problem,
                                const struct spine_line *spine, double roll) {
    struct vector3 level_left = {-sin(problem->heading), cos(problem->heading), 0};
    struct vector3 left = swung(level_left, cross3(spine->along, level_left), roll);
    struct vector3 forward = swung(spine->along, cross3(spine->along, left), -spine->level_climb);
    return frame_through(spine->start, (struct vector){0, problem->radius}, forward, left);
}

/* ---- Wheels ---- */

enum wheel_row { REAR_ROW, FRONT_ROW, MIDDLE_ROW };

/* Ackermann: the axles of the wheels that steer all point at the centre of the turn. */
static double steer_of(const struct stance_problem *problem, enum wheel_row row, double x,
                       double left) {
    const trundle_vehicle *vehicle = &problem->vehicle;
    bool steers = row == FRONT_ROW ? vehicle->steering != TRUNDLE_STEER_SKID
                                   : row == REAR_ROW && vehicle->steering == TRUNDLE_STEER_CORNERS;
    double line = metres_of(trundle_turning_line(vehicle));
    double ahead = problem->wheelbase - line;
    double sine = sin(problem->steer);
    return steers ? atan2((x - line) * sine, ahead * cos(problem->steer) - left * sine) : 0;
}

/* `side` is 1 for the left and -1 for the right. */
static struct exact_tyre wheel_on(const struct stance_problem *problem,
                                  const struct part_frame *frame, enum wheel_row row, double side) {
    const trundle_vehicle *vehicle = &problem->vehicle;
    double half_tandem = problem->linkage == STANCE_TANDEM ? metres_of(vehicle->tandem) / 2 : 0;
    const double xs[] = {-half_tandem, problem->wheelbase,
                         half_tandem > 0 ? half_tandem : metres_of(vehicle->middle_axle)};
    bool has_own_track =
        row == MIDDLE_ROW && problem->linkage == STANCE_ROCKER_BOGIE && vehicle->middle_track > 0;
    double left = side * (has_own_track ? metres_of(vehicle->middle_track) : problem->track) / 2;
    double radius = row == FRONT_ROW ? problem->front_radius : problem->radius;
    return (struct exact_tyre){
        moved(point_in(frame, (struct vector){xs[row], radius}), frame->left, left),
        swung(frame->left, frame->forward, -steer_of(problem, row, xs[row], left)), radius,
        metres_of(vehicle->tyre_width)};
}

/* The frame of the part that holds one wheel. */
static struct part_frame carrier_of(const struct stance_problem *problem,
                                    const struct spine_line *spine,
                                    const struct exact_stance *stance, enum wheel_row row,
                                    size_t side) {
    const trundle_vehicle *vehicle = &problem->vehicle;
    double twist = row == FRONT_ROW ? stance->twist : -stance->twist;
    struct part_frame frame = rolled(problem, spine, stance->roll + twist / 2);
    if (problem->linkage == STANCE_TANDEM && row != FRONT_ROW) {
        return hinged(&frame, (struct vector){0, problem->radius}, stance->bogies[side]);
    }
    frame = hinged(&frame, vector_of(vehicle->pivot), side == 0 ? stance->rocker : -stance->rocker);
    enum wheel_row on_rocker = vehicle->bogie.x > vehicle->middle_axle ? REAR_ROW : FRONT_ROW;
    if (problem->linkage == STANCE_ROCKER_BOGIE && row != on_rocker) {
        return hinged(&frame, vector_of(vehicle->bogie), stance->bogies[side]);
    }
    return frame;
}

void stance_at(const struct stance_problem *problem, const double *freedoms,
               struct exact_stance *stance) {
    const double *next = freedoms;
    double elevation = problem->is_towed ? 0 : *next++;
    *stance = (struct exact_stance){.pitch = next[0], .roll = next[1]};
    next += 2;
    if (problem->linkage == STANCE_ROCKER || problem->linkage == STANCE_ROCKER_BOGIE) {
        stance->rocker = *next++;
    } else if (!problem->is_towed) {
        stance->twist = *next++;
    }
    for (size_t side = 0; next < freedoms + problem->wheel_count; side++) {
        stance->bogies[side] = *next++;
    }

    struct spine_line spine = spine_at(problem, elevation, stance->pitch);
    stance->body = rolled(problem, &spine, stance->roll);
    stance->axle = spine.start;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        enum wheel_row row = problem->is_towed && i >= 2 ? MIDDLE_ROW : (enum wheel_row)(i / 2);
        struct part_frame carrier = carrier_of(problem, &spine, stance, row, i % 2);
        stance->wheels[i] = wheel_on(problem, &carrier, row, i % 2 == 0 ? 1 : -1);
    }
}

struct vector3 stance_point(const struct exact_stance *stance, trundle_point on_body, double left) {
    return moved(point_in(&stance->body, vector_of(on_body)), stance->body.left, left);
}

/* ---- What lies under it ---- */

static double half_width(const trundle_vehicle *vehicle) {
    return metres_of(vehicle->width ? vehicle->width : vehicle->track) / 2;
}

struct footprint stance_underside(const struct stance_problem *problem,
                                  const struct exact_stance *stance) {
    struct footprint footprint = footprint_empty();
    double half = half_width(&problem->vehicle);
    for (size_t i = 0; i + 1 < problem->vehicle.underside_count; i++) {
        const trundle_point *ends = problem->vehicle.underside + i;
        const struct plate strip = {
            4,
            {stance_point(stance, ends[0], half), stance_point(stance, ends[0], -half),
             stance_point(stance, ends[1], -half), stance_point(stance, ends[1], half)}};
        footprint_add(&footprint, problem->ground, &strip);
    }
    return footprint;
}

/* Each is a polygon within the rim, which has the ends of the level diameter among its corners. */
struct footprint stance_wheels(const struct stance_problem *problem,
                               const struct exact_stance *stance) {
    struct footprint footprint = footprint_empty();
    for (size_t i = 0; i < problem->wheel_count; i++) {
        const struct exact_tyre *tyre = &stance->wheels[i];
        struct vector3 level = unit(cross3(tyre->axis, upward));
        struct vector3 rising = cross3(level, tyre->axis);
        struct plate rim = {.count = RIM_CORNERS};
        for (int corner = 0; corner < RIM_CORNERS; corner++) {
            struct vector3 spoke = swung(level, rising, 2 * M_PI * corner / RIM_CORNERS);
            rim.corners[corner] = moved(tyre->centre, spoke, tyre->radius);
        }
        footprint_add(&footprint, problem->ground, &rim);
    }
    return footprint;
}

/* A rectangle in plan, with x along `ahead` and y to its left. */
struct surround {
    struct vector3 ahead, left;
    struct vector low, high;
};

static struct surround surround_along(struct vector3 ahead) {
    return (struct surround){
        ahead, cross3(upward, ahead), {INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

static void surround(struct surround *box, struct vector3 point, double along, double across) {
    double x = dot3(point, box->ahead);
    double y = dot3(point, box->left);
    box->low = (struct vector){fmin(box->low.x, x - along), fmin(box->low.y, y - across)};
    box->high = (struct vector){fmax(box->high.x, x + along), fmax(box->high.y, y + across)};
}

static void add_surround(struct footprint *footprint, struct exact_surface ground,
                         const struct surround *box) {
    struct plate plate = {.count = 4};
    for (size_t i = 0; i < 4; i++) {
        plate.corners[i] = moved(scaled3(box->ahead, i < 2 ? box->low.x : box->high.x), box->left,
                                 i % 3 == 0 ? box->low.y : box->high.y);
    }
    footprint_add(footprint, ground, &plate);
}

struct footprint stance_around_tyres(const struct stance_problem *problem,
                                     const struct exact_stance *stance, double margin) {
    struct footprint footprint = footprint_empty();
    for (size_t i = 0; i < problem->wheel_count; i++) {
        const struct exact_tyre *tyre = &stance->wheels[i];
        struct surround box = surround_along(unit(cross3(tyre->axis, upward)));
        double across = tyre->width / 2 + tyre->radius * fabs(tyre->axis.z);
        surround(&box, tyre->centre, tyre->radius + margin, across + margin);
        add_surround(&footprint, problem->ground, &box);
    }
    return footprint;
}

struct footprint stance_surroundings(const struct stance_problem *problem,
                                     const struct exact_stance *stance, double margin) {
    const trundle_vehicle *vehicle = &problem->vehicle;
    struct surround box =
        surround_along((struct vector3){cos(problem->heading), sin(problem->heading), 0});
    for (size_t i = 0; i < problem->wheel_count; i++) {
        const struct exact_tyre *tyre = &stance->wheels[i];
        double reach = hypot(tyre->radius, tyre->width / 2) + margin;
        surround(&box, tyre->centre, reach, reach);
    }
    for (size_t i = 0; i < 2 * (size_t)vehicle->underside_count; i++) {
        double left = i % 2 ? half_width(vehicle) : -half_width(vehicle);
        surround(&box, stance_point(stance, vehicle->underside[i / 2], left), margin, margin);
    }
    struct footprint footprint = footprint_empty();
    add_surround(&footprint, problem->ground, &box);
    return footprint;
}

/* ---- Tipping ---- */

/* Two feet are an edge of the hull, taken anticlockwise, if no other is to their right. */
static bool is_hull_edge(const struct vector3 *feet, size_t count, size_t from, size_t to,
                         double slack) {
    struct vector3 left = unit(cross3(upward, minus3(feet[to], feet[from])));
    bool is_edge = from != to;
    for (size_t i = 0; i < count; i++) {
        is_edge &= i == from || i == to || dot3(left, minus3(feet[i], feet[from])) >= -slack;
    }
    return is_edge;
}

double stance_tip_margin(const struct stance_problem *problem, const struct exact_stance *stance,
                         double slack) {
    if (problem->vehicle.centre_of_mass.y == 0) {
        return NAN;
    }
    struct vector3 mass = stance_point(stance, problem->vehicle.centre_of_mass, 0);
    struct vector3 feet[STANCE_MOST_WHEELS];
    for (size_t i = 0; i < problem->wheel_count; i++) {
        feet[i] = tyre_bottom(&stance->wheels[i]);
    }
    double least = INFINITY;
    for (size_t from = 0; from < problem->wheel_count; from++) {
        for (size_t to = 0; to < problem->wheel_count; to++) {
            if (is_hull_edge(feet, problem->wheel_count, from, to, slack)) {
                struct vector3 edge = unit(minus3(feet[to], feet[from]));
                struct vector3 inward = unit(cross3(upward, edge));
                struct vector3 arm = minus3(mass, feet[from]);
                least = fmin(least, atan2(dot3(arm, inward), dot3(arm, cross3(edge, inward))));
            }
        }
    }
    return least;
}
