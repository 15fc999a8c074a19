/* Rates a point at 16 headings, and then makes sure of those between.
 *
 * On a plane, clearance, tilt and the joints' angles are the same at every heading. So let the
 * gradients of all the ground within a reach r differ from a plane's by at most g. While the rig
 * turns by D, the ground under a point of it strays from a straight run between its two ends by
 *
 *     w <= g r D / 2
 *
 * and so does a wheel. Levers turn that into bounds on the clearance and the angles. Where these
 * cannot rule a failure out, the turn is halved; where they show that the ground is all but a
 * plane, fewer than 16 headings will do. They say nothing at an open edge or where a wheel may meet
 * a face, and little on very rough ground, so such a point goes to the full check instead. */
#include "lib/map/map.h"

#include "lib/base/parallel.h"

#include <stdatomic.h>

/* A wheel that rises tilts the rig, which moves the wheels in plan and so changes their heights
 * again. That makes w up to 1 / (1 - f) times as great, where f is the slope times the tangent of
 * the tilt. */
#define MOST_FEEDBACK 0.6
#define UNSEEN_TILT 0.1 /* rad, allowed for beyond the most that was seen */

/* What the bounds may use of the tolerances. The rest is for the core's own error. */
#define SHARE_OF_TOLERANCE 0.9

#define FINEST_TURN (2 * M_PI / 512) /* beyond this, the full check is the quicker */

enum { CLOSER_HEADINGS = 48 };
enum { POINTS_IN_A_RUN = 64 }; /* a thread takes this many at a time */
enum { TILES_IN_A_REACH = 7, TILES_KEPT = 16 /* each way */ };

/* ---- The rig ---- */

/* The ground that the wheels can reach, and that any of the rig can. */
enum { WHEELS, WHOLE, PARTS };

struct rater {
    const struct map_rule *rule;
    struct kinematics kinematics;
    double reaches[PARTS];
    double level_reaches[PARTS]; /* when it is nearly level */
    double gap_lever;            /* an underside strays by at most this times the wheels' w */
    double turn_lever;           /* and an angle by this */
    double ride_height;
    double least_step; /* of the wheels' limits, and of their radii over 4 */
    double tile_side;  /* or 0 if the ground is too coarse for tiles to save anything */

    const struct vector *points;
    size_t count;
    float *values;
    atomic_bool has_failed;
};

static struct course_pose plan_at(const struct rater *rater, struct vector point, double heading) {
    const double headings[MAX_BODIES] = {heading, heading, heading, heading};
    struct vector along = {cos(heading), sin(heading)};
    struct vector rear = minus(point, scaled(along, rater->kinematics.drawbars[0] / 2));
    return kinematics_pose(&rater->kinematics, rear, headings);
}

/* The least distance between two things that hold a body up. */
static double shortest_lever(const trundle_surface_train *train, size_t body,
                             const struct passage_body *shape) {
    const trundle_vehicle *vehicle = &train->scene->vehicle;
    double tandem = metres_of(body == 0 ? vehicle->tandem : train->trailers[body - 1].tandem);
    double middle = body == 0 ? metres_of(vehicle->middle_axle) : 0;
    double lever = lesser(shape->length, shape->track);
    lever = tandem > 0 ? lesser(lever, tandem) : lever;
    return middle > 0 ? lesser(lever, lesser(middle, shape->length - middle)) : lever;
}

/* A body that leans moves what is above or below its axle in plan, by at most this share. */
#define LEAN M_SQRT1_2
#define LEAN_WHEN_LEVEL 0.15

static void measure_reaches(const struct rater *rater, size_t body,
                            const struct passage_body *shape, double axle, double lean_share,
                            double reaches[PARTS]) {
    const struct passage *passage = &rater->rule->check.passage;
    const trundle_vehicle *vehicle = &passage->train->scene->vehicle;
    double tandem =
        metres_of(body == 0 ? vehicle->tandem : passage->train->trailers[body - 1].tandem);
    double track = greater(shape->track, body == 0 ? metres_of(vehicle->middle_track) : 0);
    double radius = greater(passage_wheel_radius(passage, body, 0),
                            passage_wheel_radius(passage, body, TRUNDLE_FRONT_LEFT));
    double hub = hypot(fabs(axle) + tandem / 2, (track + shape->tyre_width) / 2);
    reaches[WHEELS] = greater(reaches[WHEELS], hub + radius);
    reaches[WHOLE] = greater(reaches[WHOLE], reaches[WHEELS]);
    for (uint32_t i = 0; i < shape->underside_count; i++) {
        struct vector point = vector_of(shape->underside[i]);
        double lean = lean_share * fabs(point.y - passage_wheel_radius(passage, body, 0));
        reaches[WHOLE] = greater(reaches[WHOLE], hypot(axle + point.x, shape->width / 2) + lean);
    }
}

/* If what holds a body up strays by w, the body turns by at most 2 w / lever, and a joint by twice
 * that. A point moves by w, and more if it overhangs. So does the hitch that holds the next body.
 */
static void measure_rig(struct rater *rater) {
    const struct passage *passage = &rater->rule->check.passage;
    struct course_pose plan = plan_at(rater, (struct vector){0, 0}, 0);
    rater->gap_lever = 1;
    /* A trailer may not hang level, so its ride height says too little. */
    rater->ride_height = passage->train->count > 0 ? -INFINITY : INFINITY;
    rater->least_step = INFINITY;
    for (size_t body = 0; body <= passage->train->count; body++) {
        struct passage_body shape = passage_body(passage, body);
        measure_reaches(rater, body, &shape, plan.axles[body].x, LEAN, rater->reaches);
        measure_reaches(rater, body, &shape, plan.axles[body].x, LEAN_WHEN_LEVEL,
                        rater->level_reaches);
        rater->ride_height = lesser(rater->ride_height, shape.ride_height);
        for (size_t wheel = 0; wheel < shape.wheel_count; wheel++) {
            double limit = lesser(rater->rule->check.max_steps[body][wheel],
                                  passage_wheel_radius(passage, body, wheel) / 4);
            rater->least_step = lesser(rater->least_step, limit);
        }
        double lever = shortest_lever(passage->train, body, &shape);
        rater->turn_lever = greater(rater->turn_lever, 4 * rater->gap_lever / lever);

        double hitch = body < passage->train->count ? rater->kinematics.hitches[body] : 0;
        double overhang = greater(-lesser(shape.low.x, hitch), shape.high.x - shape.length);
        rater->gap_lever *=
            1 + 2 * greater(0, overhang) / shape.length + greater(0, shape.width / shape.track - 1);
    }
    const trundle_surface_scene *scene = passage->train->scene;
    double side = rater->reaches[WHOLE] / (double)TILES_IN_A_REACH;
    rater->tile_side = scene->mesh || side > (double)scene->map.spacing * 0x1p-32 ? side : 0;
}

/* ---- The ground within reach. Here a vector in the plane is the core's x and z. ---- */

struct relief {
    struct vector low, high; /* of the gradients */
    double steepest;         /* squared */
    double lowest, highest;
    bool is_open; /* there is an upright face, or an edge with ground on one side only */
};

static const struct relief no_relief = {
    {INFINITY, INFINITY}, {-INFINITY, -INFINITY}, 0, INFINITY, -INFINITY, false};

/* The ground about a point, as far as each part reaches. */
struct surroundings {
    struct vector centre;
    const double *reaches;
    struct relief parts[PARTS];
};

/* Adds the relief of a box to the parts that reach it. */
static void surround(struct surroundings *around, struct vector low, struct vector high,
                     const struct relief *more) {
    struct vector apart = {
        greater(0, greater(low.x - around->centre.x, around->centre.x - high.x)),
        greater(0, greater(low.y - around->centre.y, around->centre.y - high.y))};
    for (size_t part = 0; part < PARTS; part++) {
        struct relief *relief = &around->parts[part];
        if (dot(apart, apart) <= around->reaches[part] * around->reaches[part]) {
            *relief = (struct relief){
                {lesser(relief->low.x, more->low.x), lesser(relief->low.y, more->low.y)},
                {greater(relief->high.x, more->high.x), greater(relief->high.y, more->high.y)},
                greater(relief->steepest, more->steepest),
                lesser(relief->lowest, more->lowest),
                greater(relief->highest, more->highest),
                relief->is_open || more->is_open};
        }
    }
}

/* Two triangles that share an edge run along it opposite ways. So if a hash of each edge is added
 * one way and taken away the other, the sum is 0 unless some edge is open. */
struct relief_scan {
    trundle_box box;
    struct surroundings *around;
    uint64_t edges;
};

static uint64_t hash_of(trundle_point3 point) {
    uint64_t hash = ((uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.z) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 29 ^ (uint32_t)point.y) * 0xbf58476d1ce4e5b9U;
    return hash ^ hash >> 32;
}

static bool meets(const trundle_box *box, trundle_point3 a, trundle_point3 b) {
    return (a.x >= box->west || b.x >= box->west) && (a.x <= box->east || b.x <= box->east) &&
           (a.z >= box->north || b.z >= box->north) && (a.z <= box->south || b.z <= box->south);
}

static int32_t scan_triangle(void *context, const trundle_point3 corners[3]) {
    struct relief_scan *scan = context;
    struct vector3 a = vector3_of(corners[0]);
    struct vector3 b = vector3_of(corners[1]);
    struct vector3 c = vector3_of(corners[2]);
    struct vector3 normal = cross3(minus3(b, a), minus3(c, a));
    if (normal.y == 0) {
        scan->around->parts[WHOLE].is_open = true;
        return 0;
    }
    struct vector gradient = scaled((struct vector){normal.x, normal.z}, -1 / normal.y);
    surround(
        scan->around, (struct vector){lesser(a.x, lesser(b.x, c.x)), lesser(a.z, lesser(b.z, c.z))},
        (struct vector){greater(a.x, greater(b.x, c.x)), greater(a.z, greater(b.z, c.z))},
        &(struct relief){gradient, gradient, dot(gradient, gradient), lesser(a.y, lesser(b.y, c.y)),
                         greater(a.y, greater(b.y, c.y)), false});
    const uint64_t hashes[] = {hash_of(corners[0]), hash_of(corners[1]), hash_of(corners[2])};
    for (int from = 0; from < 3; from++) {
        int to = (from + 1) % 3;
        if (meets(&scan->box, corners[from], corners[to])) {
            uint64_t edge = hashes[from] * (hashes[to] >> 1) - hashes[to] * (hashes[from] >> 1);
            scan->edges += normal.y > 0 ? edge : -edge;
        }
    }
    return 1;
}

static struct surroundings scan_square(const struct rater *rater, struct vector centre, double half,
                                       const double reaches[PARTS]) {
    struct surroundings around = {centre, reaches, {no_relief, no_relief}};
    if (greater(fabs(centre.x), fabs(centre.y)) + half >= metres_of(TRUNDLE_SURFACE_SPAN)) {
        around.parts[WHOLE].is_open = true;
        return around;
    }
    struct relief_scan scan = {
        {(q16)floor((centre.x - half) * Q16_ONE), (q16)floor((centre.y - half) * Q16_ONE),
         (q16)ceil((centre.x + half) * Q16_ONE), (q16)ceil((centre.y + half) * Q16_ONE)},
        &around,
        0};
    const trundle_surface_scene *scene = rater->rule->check.passage.train->scene;
    trundle_status status = trundle_surface_triangles(scene, &scan.box, scan_triangle, &scan);
    around.parts[WHOLE].is_open |= status != TRUNDLE_OK || scan.edges != 0;
    return around;
}

/* The squares of a fixed lattice that were last needed. */
struct tiles {
    struct tile {
        int64_t x, z;
        bool is_known;
        struct relief relief;
    } kept[TILES_KEPT][TILES_KEPT];
};

static struct surroundings surroundings_of(const struct rater *rater, struct tiles *tiles,
                                           struct vector point) {
    static const double anywhere[PARTS] = {INFINITY, INFINITY};
    const struct vector centre = {point.x, -point.y};
    const double reach = rater->reaches[WHOLE];
    const double side = rater->tile_side;
    if (side == 0) {
        return scan_square(rater, centre, reach, rater->reaches);
    }
    struct surroundings around = {centre, rater->reaches, {no_relief, no_relief}};
    for (int64_t z = llround((centre.y - reach) / side);
         ((double)z - 0.5) * side <= centre.y + reach; z++) {
        for (int64_t x = llround((centre.x - reach) / side);
             ((double)x - 0.5) * side <= centre.x + reach; x++) {
            const struct vector middle = {(double)x * side, (double)z * side};
            const struct vector half = {side / 2, side / 2};
            struct tile *tile = &tiles->kept[(uint64_t)z % TILES_KEPT][(uint64_t)x % TILES_KEPT];
            if (!tile->is_known || tile->x != x || tile->z != z) {
                *tile = (struct tile){x, z, true,
                                      scan_square(rater, middle, half.x, anywhere).parts[WHOLE]};
            }
            surround(&around, minus(middle, half), plus(middle, half), &tile->relief);
        }
    }
    return around;
}

/* ---- One point ---- */

struct heading_trial {
    double heading;
    double clearance; /* MAP_BLOCKED, or NaN if it is off the surface */
    double spare_angle;
};

struct point_rating {
    struct rater *rater;
    struct vector point;
    double margin;
    struct surroundings around;
    double strays[PARTS]; /* w for a turn of a radian, with no feedback */
    double worst;         /* clearance so far */
    double least_up;      /* the cosine of the greatest tilt so far */
};

static bool has_bounds(const struct point_rating *rating) {
    return !rating->around.parts[WHOLE].is_open && rating->around.parts[WHEELS].steepest < 1;
}

static bool has_high_step(const struct passage_request *check, const struct passage_pose *pose) {
    for (size_t body = 0; body <= check->passage.train->count; body++) {
        size_t count = body == 0 ? pose->car.wheel_count : pose->trailers[body - 1].wheel_count;
        for (size_t wheel = 0; wheel < count; wheel++) {
            if (metres_of(passage_wheel(pose, body, wheel)->step) > check->max_steps[body][wheel]) {
                return true;
            }
        }
    }
    return false;
}

static struct heading_trial try_heading(struct point_rating *rating, double heading) {
    const struct passage_request *check = &rating->rater->rule->check;
    struct course_pose plan = plan_at(rating->rater, rating->point, heading);
    struct rig_footing footing;
    footing.fault.kind = FAULT_PAST_LIMIT;
    if (has_bounds(rating) || !footing_straddles_cliff(check, &plan)) {
        footing_try(check, &plan, &footing);
    }
    struct heading_trial trial = {heading, MAP_BLOCKED, 0};
    if (footing.fault.kind == FAULT_OFF_SURFACE) {
        trial.clearance = NAN;
    } else if (footing.fault.kind <= FAULT_TOO_NEAR && !has_high_step(check, &footing.pose)) {
        trial.clearance = footing.spare_gaps[PASSAGE_UNDER] + rating->margin;
        trial.spare_angle = footing.spare_angle;
        for (size_t body = 0; body <= check->passage.train->count; body++) {
            double up = vector3_of_direction(passage_frame(&footing.pose, body)->up).y;
            rating->least_up = lesser(rating->least_up, up);
        }
    }
    if (!isnan(rating->worst) && !(trial.clearance >= rating->worst)) {
        rating->worst = trial.clearance;
    }
    return trial;
}

/* The plane is that in the middle of the gradients under the wheels. */
static void find_strays(struct point_rating *rating) {
    const struct relief *parts = rating->around.parts;
    struct vector plane = between(parts[WHEELS].low, parts[WHEELS].high, 0.5);
    for (size_t part = 0; part < PARTS; part++) {
        struct vector low = minus(plane, parts[part].low);
        struct vector high = minus(parts[part].high, plane);
        double g = norm((struct vector){greater(low.x, high.x), greater(low.y, high.y)});
        rating->strays[part] = g * rating->rater->reaches[part] / 2;
    }
}

static double gap_stray(const struct point_rating *rating, double gain, double turn) {
    return (rating->rater->gap_lever * gain * rating->strays[WHEELS] + rating->strays[WHOLE]) *
           turn;
}

/* The longest turn within which no heading can fail, if both its ends have as much to spare as
 * this. Only the tip margin changes as the rig turns on a plane, and it bends no faster than the
 * slope. So an angle strays by at most rate D + slope D^2 / 8, which is solved for D. */
static double sure_turn(const struct point_rating *rating, const struct heading_trial *end,
                        double gain) {
    double spare_gap = end->clearance - rating->margin + SHARE_OF_TOLERANCE * MAP_LENGTH_TOLERANCE;
    double spare_angle = end->spare_angle + SHARE_OF_TOLERANCE * MAP_ANGLE_TOLERANCE;
    double rate = rating->rater->turn_lever * gain * rating->strays[WHEELS];
    double bend = sqrt(rating->around.parts[WHEELS].steepest) / 8;
    double by_angle =
        2 / (rate / spare_angle + sqrt((rate * rate / spare_angle + 4 * bend) / spare_angle));
    return lesser(spare_gap / gap_stray(rating, gain, 1), by_angle);
}

/* True once it is sure of all that is between two headings, or has found a failure. */
static bool settle_turn(struct point_rating *rating, const struct heading_trial *from,
                        const struct heading_trial *to, double gain) {
    if (!(rating->worst >= rating->margin)) {
        return true;
    }
    double turn = to->heading - from->heading;
    double sure = lesser(sure_turn(rating, from, gain), sure_turn(rating, to, gain));
    if (turn <= sure || sure < FINEST_TURN) {
        return turn <= sure;
    }
    struct heading_trial middle = try_heading(rating, from->heading + turn / 2);
    return settle_turn(rating, from, &middle, gain) && settle_turn(rating, &middle, to, gain);
}

/* Noise has steep gradients and little height. If the ground under the wheels spans a height H, no
 * wheel strays by more, and no step is higher. Under a quarter of a radius, a tyre touches so near
 * its lowest point that no face that it touches can go on out of reach. */
static bool is_nearly_level(const struct point_rating *rating, const struct relief parts[PARTS],
                            double spare_angle) {
    const struct rater *rater = rating->rater;
    double span = parts[WHEELS].highest - parts[WHEELS].lowest;
    double least_gap = rater->ride_height - (rater->gap_lever - 1) / 2 * span -
                       (parts[WHOLE].highest - parts[WHEELS].lowest);
    return !parts[WHOLE].is_open && (parts[WHEELS].steepest < 1 || span <= rater->least_step) &&
           least_gap >= rating->margin - MAP_LENGTH_TOLERANCE / 2 &&
           lesser(spare_angle, 2 * LEAN_WHEN_LEVEL) >= rater->turn_lever * span;
}

static bool settle_by_bounds(struct point_rating *rating, const struct heading_trial *trials,
                             size_t count) {
    const struct rater *rater = rating->rater;
    if (is_nearly_level(rating, rating->around.parts, trials->spare_angle)) {
        return true;
    }
    /* Tiles take in a little more than is within reach, which may be a wall. */
    if (rater->tile_side > 0 && rating->around.parts[WHOLE].steepest >= 1) {
        struct surroundings close = scan_square(rater, rating->around.centre,
                                                rater->level_reaches[WHOLE], rater->level_reaches);
        if (is_nearly_level(rating, close.parts, trials->spare_angle)) {
            return true;
        }
    }
    double tilt = lesser(acos(lesser(rating->least_up, 1)) + UNSEEN_TILT, M_PI / 2);
    double feedback = sqrt(rating->around.parts[WHEELS].steepest) * tan(tilt);
    bool is_settled = has_bounds(rating) && feedback <= MOST_FEEDBACK;
    for (size_t i = 0; i < count && is_settled; i++) {
        struct heading_trial next = trials[(i + 1) % count];
        next.heading = trials[i].heading + 2 * M_PI / (double)count;
        is_settled = settle_turn(rating, &trials[i], &next, 1 / (1 - feedback));
    }
    return is_settled;
}

/* The check is dear, and most points that need it fail at a heading that a closer look finds. */
static bool finds_failure(struct point_rating *rating) {
    for (int i = 0; i < CLOSER_HEADINGS && rating->worst >= rating->margin; i++) {
        try_heading(rating, 2 * M_PI * (7 * i + 0.5) / (double)CLOSER_HEADINGS);
    }
    return !(rating->worst >= rating->margin);
}

static void settle_by_check(struct point_rating *rating) {
    struct diagnostics diagnostics = {0};
    struct course course;
    struct passage_result result = {0};
    struct passage_request request = rating->rater->rule->check;
    request.passage.course = &course;
    request.wants_only_verdict = true;
    request.counts_drops = true;
    request.length_slack = SHARE_OF_TOLERANCE * MAP_LENGTH_TOLERANCE;
    request.angle_slack = SHARE_OF_TOLERANCE * MAP_ANGLE_TOLERANCE;
    if (!course_of_turntable(&course, request.passage.train, rating->point, &diagnostics) ||
        !passage_check(&request, &result, &diagnostics)) {
        rating->rater->has_failed = true;
    } else if (!isinf(result.off)) {
        rating->worst = NAN;
    } else if (result.verdict == VERDICT_BLOCKED) {
        rating->worst = MAP_BLOCKED;
    } else {
        rating->worst = fmin(rating->worst, result.gaps[PASSAGE_UNDER].worst.gap.clearance);
    }
    passage_result_free(&result);
    course_free(&course);
}

/* So many that the clearance between them is within the tolerance of theirs, or else 16. */
static uint32_t count_first_headings(const struct point_rating *rating) {
    uint32_t count = 1;
    while (count < MAP_FIRST_HEADINGS &&
           !(has_bounds(rating) &&
             gap_stray(rating, 1, 2 * M_PI / count) <= MAP_LENGTH_TOLERANCE / 2)) {
        count *= 2;
    }
    return count;
}

static bool is_at_cliff(const struct point_rating *rating, uint32_t count) {
    const struct map_rule *rule = rating->rater->rule;
    bool straddles = false;
    for (uint32_t i = 0; i < count && !straddles && !has_bounds(rating); i++) {
        double heading = rule->first_heading + 2 * M_PI * i / count;
        struct course_pose plan = plan_at(rating->rater, rating->point, heading);
        straddles = footing_straddles_cliff(&rule->check, &plan);
    }
    return straddles;
}

static double rate_point(struct rater *rater, struct tiles *tiles, struct vector point) {
    const struct map_rule *rule = rater->rule;
    struct point_rating rating = {.rater = rater,
                                  .point = point,
                                  .margin = rule->check.margins[PASSAGE_UNDER],
                                  .around = surroundings_of(rater, tiles, point),
                                  .worst = INFINITY,
                                  .least_up = 1};
    find_strays(&rating);
    uint32_t count = rule->headings ? rule->headings : MAP_FIRST_HEADINGS;
    count = !rule->headings && rule->value == MAP_WORST ? count_first_headings(&rating) : count;
    /* Once a heading is blocked, only a pose off the surface could change the worst. */
    bool stops_at_block = rule->value == MAP_WORST && !rating.around.parts[WHOLE].is_open;
    if (stops_at_block && is_at_cliff(&rating, count)) {
        return MAP_BLOCKED;
    }
    /* A stride that shares no factor with the count spreads the first few out, so that a failure
     * comes early. */
    uint32_t stride = count % 3 == 0 ? 1 : 3;
    struct heading_trial trials[MAP_FIRST_HEADINGS] = {{0}};
    double best = -INFINITY;
    double passes = 0;
    for (uint32_t i = 0; i < count && !isnan(rating.worst); i++) {
        uint32_t index = i * stride % count;
        struct heading_trial trial =
            try_heading(&rating, rule->first_heading + 2 * M_PI * index / count);
        trials[index % MAP_FIRST_HEADINGS] = trial;
        best = greater(best, trial.clearance);
        passes += trial.clearance >= rating.margin;
        if (stops_at_block && trial.clearance == MAP_BLOCKED) {
            return MAP_BLOCKED;
        }
    }
    if (!rule->headings && rule->value != MAP_BEST && passes == count) {
        if (!settle_by_bounds(&rating, trials, count) && !finds_failure(&rating)) {
            settle_by_check(&rating);
        }
        passes -= rating.worst < rating.margin ? 0.5 : 0;
    }
    if (rule->value == MAP_WORST || isnan(rating.worst)) {
        return rating.worst;
    }
    return rule->value == MAP_BEST ? best : passes / count;
}

static void rate_run(void *context, size_t run, size_t worker) {
    (void)worker;
    struct rater *rater = context;
    struct tiles tiles = {0};
    size_t first = run * POINTS_IN_A_RUN;
    for (size_t i = first; i < first + POINTS_IN_A_RUN && i < rater->count; i++) {
        struct vector point = rater->points[i];
        rater->values[i] = isnan(point.x) ? NAN : (float)rate_point(rater, &tiles, point);
    }
}

bool map_rate(const struct map_rule *rule, const struct vector *points, size_t count, float *values,
              struct diagnostics *diagnostics) {
    struct rater rater = {.rule = rule, .points = points, .count = count};
    rater.values = values;
    if (!kinematics_make(&rater.kinematics, rule->check.passage.train, diagnostics)) {
        return false;
    }
    measure_rig(&rater);
    parallel_for((count + POINTS_IN_A_RUN - 1) / POINTS_IN_A_RUN, rate_run, &rater);
    return !rater.has_failed || diag_no_memory(diagnostics);
}
