/* Rates a point at up to 16 headings, and then makes sure of those between.
 *
 * The cheapest proof that will do is taken. The ground's heights may settle every heading at once,
 * and pin the clearance so closely that a few headings find it. Otherwise each turn is halved until
 * the ground's gradients rule a failure out. What is left goes to the full check. */
#include "lib/map/rating.h"

#include "lib/base/parallel.h"

#include <glib.h>
#include <stdatomic.h>
#include <string.h>

/* rad. The gradients' bound assumes no more tilt than a few times this beyond the most that was
 * seen, and then has to prove that too. */
#define UNSEEN_TILT 0.08

/* Of what a joint between two links can stray, the most that one link's tilt can, and a body's.
 * A rocker turns against the body by half of what it does against the other rocker. */
#define LINK_SHARE M_SQRT1_2
#define BODY_SHARE 0.6
#define ROCKER_SHARE 0.5

#define FINEST_TURN (2 * M_PI / 512) /* beyond this, the full check is the quicker */

enum { POINTS_ON_A_CIRCLE = 16 };
enum { BLOCK = 12 }; /* a thread takes a square of points with this side, which share tiles */

struct rater {
    const struct map_rule *rule;
    const trundle_surface_scene *scene;
    struct kinematics kinematics;
    struct turning_rig rig;
    struct reaches level, tilted; /* and as far as its limits let it be */
    double reach;                 /* of the ground that is looked at */
    bool has_tiles;               /* unless the ground is too coarse for them to save anything */
    struct vector circle[POINTS_ON_A_CIRCLE];

    const struct map_band *band;
    size_t blocks_across, block_count;
    float *values;
    struct diagnostics *diagnostics;
    atomic_bool is_cancelled, has_failed;
};

static struct course_pose plan_at(const struct rater *rater, struct vector point, double heading) {
    const double headings[MAX_BODIES] = {heading, heading, heading, heading};
    struct vector along = {cos(heading), sin(heading)};
    struct vector rear = minus(point, scaled(along, rater->kinematics.drawbars[0] / 2));
    return kinematics_pose(&rater->kinematics, rear, headings);
}

/* ---- One heading ---- */

struct heading_trial {
    double heading;
    double clearance; /* MAP_BLOCKED, or NaN if it is off the surface */
    double spare_angles[PASSAGE_ANGLES];
    double tilt; /* of the steepest link */
};

struct point_rating {
    struct rater *rater;
    struct vector point;
    double margin;
    struct surroundings around;
    bool may_be_at_cliff;
    double worst;           /* clearance so far */
    struct vector3 upright; /* the sum of the vehicle's, at the headings that have a pose */
};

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
    if (!rating->may_be_at_cliff || !footing_straddles_cliff(check, &plan)) {
        footing_try(check, &plan, &footing);
    }
    struct heading_trial trial = {heading, MAP_BLOCKED, {0}, 0};
    if (footing.fault.kind == FAULT_OFF_SURFACE) {
        trial.clearance = NAN;
    } else if (footing.fault.kind <= FAULT_TOO_NEAR && !has_high_step(check, &footing.pose)) {
        trial.clearance = footing.spare_gaps[PASSAGE_UNDER] + rating->margin;
        rating->upright = plus3(rating->upright, vector3_of_direction(footing.pose.car.body.up));
        memcpy(trial.spare_angles, footing.spare_angles, sizeof trial.spare_angles);
        for (size_t body = 0; body <= check->passage.train->count; body++) {
            trial.tilt = greater(trial.tilt, steepest_link(&check->passage, &footing.pose, body));
        }
    }
    if (!isnan(rating->worst) && !(trial.clearance >= rating->worst)) {
        rating->worst = trial.clearance;
    }
    return trial;
}

/* ---- Between headings ---- */

/* The longest turn between two such ends within which no heading can fail. What changes no faster
 * than a rate is never further under the mean of its ends than its stray. The tip margin also
 * changes on a plane, and strays from its lesser end by rate D + bend D^2, which is solved for D.
 */
static double sure_turn(const struct point_rating *rating, const struct heading_trial *from,
                        const struct heading_trial *to, const struct strays *strays) {
    double spare_gap = (from->clearance + to->clearance) / 2 - rating->margin + LENGTH_SLACK;
    double spare_lean = strays->tilt - greater(from->tilt, to->tilt);
    double turn = lesser(spare_gap / strays->gap, spare_lean / (LINK_SHARE * strays->angle));
    for (enum passage_angle angle = PASSAGE_TILT; angle <= PASSAGE_BOGIE; angle++) {
        double spare = (from->spare_angles[angle] + to->spare_angles[angle]) / 2 + ANGLE_SLACK;
        double share = angle == PASSAGE_TILT     ? BODY_SHARE
                       : angle == PASSAGE_ROCKER ? ROCKER_SHARE
                                                 : 1;
        turn = lesser(turn, spare / (share * strays->angle));
    }
    double spare = lesser(from->spare_angles[PASSAGE_TIPPING], to->spare_angles[PASSAGE_TIPPING]) +
                   ANGLE_SLACK;
    double rate = strays->angle / spare;
    return lesser(turn, 2 / (rate + sqrt(rate * rate + 4 * strays->bend / spare)));
}

/* True once it is sure of all that is between two headings, or has found a failure. */
static bool settle_turn(struct point_rating *rating, const struct heading_trial *from,
                        const struct heading_trial *to, const struct strays *strays) {
    if (!(rating->worst >= rating->margin)) {
        return true;
    }
    double turn = to->heading - from->heading;
    double sure = sure_turn(rating, from, to, strays);
    if (turn <= sure || sure < FINEST_TURN) {
        return turn <= sure;
    }
    struct heading_trial middle = try_heading(rating, from->heading + turn / 2);
    return settle_turn(rating, from, &middle, strays) && settle_turn(rating, &middle, to, strays);
}

static bool settle_by_gradients(struct point_rating *rating, const struct heading_trial *trials,
                                size_t count) {
    const struct heading_trial *steepest = trials;
    for (size_t i = 0; i < count; i++) {
        steepest = trials[i].tilt > steepest->tilt ? &trials[i] : steepest;
    }
    /* Assuming more tilt makes that easier to prove, and all else harder. */
    struct strays strays = {0};
    double longest = 0;
    for (int i = 1; i <= 4; i++) {
        struct strays tried =
            turning_strays(&rating->rater->rig, &rating->around, steepest->tilt + i * UNSEEN_TILT);
        double turn = isfinite(tried.gap) ? sure_turn(rating, steepest, steepest, &tried) : 0;
        if (turn > longest) {
            longest = turn;
            strays = tried;
        }
    }
    bool is_settled = longest > 0;
    for (size_t i = 0; i < count && is_settled; i++) {
        struct heading_trial next = trials[(i + 1) % count];
        next.heading = trials[i].heading + 2 * M_PI / (double)count;
        is_settled = settle_turn(rating, &trials[i], &next, &strays);
    }
    return is_settled;
}

static bool settle_by_heights(struct point_rating *rating) {
    const struct rater *rater = rating->rater;
    if (turning_floor(&rater->rig, &rating->around) >= rating->margin - LENGTH_SLACK) {
        return true;
    }
    if (!rater->has_tiles) {
        return false;
    }
    /* Tiles take in a little more than is within reach, which may be a wall. And beside a drop,
     * the poses give a truer plane than the ground did. */
    const struct vector3 up = rating->upright;
    rating->around.slope = (struct vector){-up.x / up.y, -up.z / up.y};
    relief_from_triangles(&rating->around, rater->scene);
    return turning_floor(&rater->rig, &rating->around) >= rating->margin - LENGTH_SLACK;
}

/* The check is dear, and most points that would fail it do so halfway between two headings. */
static bool finds_failure(struct point_rating *rating) {
    for (int i = 0; i < MAP_FIRST_HEADINGS && rating->worst >= rating->margin; i++) {
        try_heading(rating, 2 * M_PI * (7 * i + 0.5) / (double)MAP_FIRST_HEADINGS);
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
    request.stays_on_ground = !relief_within(&rating->around, rating->rater->tilted.whole)->is_open;
    request.length_slack = LENGTH_SLACK;
    request.angle_slack = ANGLE_SLACK;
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

/* ---- One point ---- */

/* Fits the plane to a circle of the ground under the wheels, and sums up the ground against it. */
static void look_around(struct point_rating *rating, struct tiles *tiles) {
    const struct rater *rater = rating->rater;
    const double radius = rater->level.feet;
    struct vector slope = {0, 0};
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (size_t i = 0; i < POINTS_ON_A_CIRCLE; i++) {
        struct vector way = rater->circle[i];
        double height = height_under(rater->scene, plus(rating->point, scaled(way, radius)));
        slope = plus(slope, scaled(way, 2 * height / ((double)POINTS_ON_A_CIRCLE * radius)));
        lowest = fmin(lowest, height);
        highest = fmax(highest, height);
    }
    rating->may_be_at_cliff = highest - lowest > radius;
    struct surroundings *around = &rating->around;
    around->centre = (struct vector){rating->point.x, -rating->point.y};
    around->slope = isnan(slope.x) ? (struct vector){0, 0} : (struct vector){slope.x, -slope.y};
    around->ring_width = rater->reach / (double)RINGS;
    if (rater->has_tiles) {
        relief_from_tiles(around, rater->scene, tiles);
    } else {
        relief_from_triangles(around, rater->scene);
    }
}

/* So many that the clearance between them is within the tolerance of theirs, or else 16. */
static uint32_t count_first_headings(const struct point_rating *rating) {
    double tilt = atan(norm(rating->around.slope)) + UNSEEN_TILT;
    double stray = turning_strays(&rating->rater->rig, &rating->around, tilt).gap;
    uint32_t count = 1;
    while (count < MAP_FIRST_HEADINGS && stray * 2 * M_PI / count > MAP_LENGTH_TOLERANCE / 2) {
        count *= 2;
    }
    return count;
}

static bool is_at_cliff(const struct point_rating *rating, uint32_t count) {
    const struct map_rule *rule = rating->rater->rule;
    bool straddles = false;
    for (uint32_t i = 0; i < count && !straddles && rating->may_be_at_cliff; i++) {
        double heading = rule->first_heading + 2 * M_PI * i / count;
        struct course_pose plan = plan_at(rating->rater, rating->point, heading);
        straddles = footing_straddles_cliff(&rule->check, &plan);
    }
    return straddles;
}

/* Once a heading is blocked, only a pose off the surface could change the worst. Poses are slow to
 * find where it is blocked, so unless the headings are given, the level rig's reach decides that.
 */
static bool settle_blocked(struct point_rating *rating) {
    const struct rater *rater = rating->rater;
    bool is_open = rating->around.rings[RINGS - 1].is_open;
    for (size_t i = 0; i < POINTS_ON_A_CIRCLE && is_open && !rater->rule->headings; i++) {
        struct vector rim = plus(rating->point, scaled(rater->circle[i], rater->level.whole));
        rating->worst = isnan(height_under(rater->scene, rim)) ? NAN : rating->worst;
    }
    return !is_open || isnan(rating->worst);
}

static double rate_point(struct rater *rater, struct tiles *tiles, struct vector point) {
    const struct map_rule *rule = rater->rule;
    struct point_rating rating = {.rater = rater,
                                  .point = point,
                                  .margin = rule->check.margins[PASSAGE_UNDER],
                                  .worst = INFINITY};
    look_around(&rating, tiles);
    const bool wants_worst = rule->value == MAP_WORST;
    uint32_t count = rule->headings ? rule->headings : MAP_FIRST_HEADINGS;
    if (wants_worst && is_at_cliff(&rating, count)) {
        rating.worst = MAP_BLOCKED;
    }
    double pinned = -INFINITY; /* a clearance that no heading is under by more than the slack */
    if (wants_worst && !rule->headings && rating.worst != MAP_BLOCKED) {
        count = count_first_headings(&rating);
        pinned = turning_floor(&rater->rig, &rating.around) + LENGTH_SLACK;
    }
    /* A stride that shares no factor with the count spreads the first few out, so that a failure
     * comes early. */
    uint32_t stride = count % 3 == 0 ? 1 : 3;
    struct heading_trial trials[MAP_FIRST_HEADINGS] = {{0}};
    double best = -INFINITY;
    double passes = 0;
    for (uint32_t i = 0; i < count && !isnan(rating.worst); i++) {
        if (rating.worst <= pinned ||
            (wants_worst && rating.worst == MAP_BLOCKED && settle_blocked(&rating))) {
            return rating.worst;
        }
        uint32_t index = i * stride % count;
        struct heading_trial trial =
            try_heading(&rating, rule->first_heading + 2 * M_PI * index / count);
        trials[index % MAP_FIRST_HEADINGS] = trial;
        best = greater(best, trial.clearance);
        passes += trial.clearance >= rating.margin;
    }
    if (!rule->headings && rule->value != MAP_BEST && passes == count) {
        if (!settle_by_heights(&rating) && !settle_by_gradients(&rating, trials, count) &&
            !finds_failure(&rating)) {
            settle_by_check(&rating);
        }
        passes -= rating.worst < rating.margin ? 0.5 : 0;
    }
    if (wants_worst || isnan(rating.worst)) {
        return rating.worst;
    }
    return rule->value == MAP_BEST ? best : passes / count;
}

static void measure_rig(struct rater *rater) {
    struct course_pose plan = plan_at(rater, (struct vector){0, 0}, 0);
    rater->rig = turning_rig_of(&rater->rule->check, &plan);
    rater->level = turning_reaches(&rater->rig, 0, 0);
    double tilt = 0;
    for (size_t body = 0; body <= rater->rule->check.passage.train->count; body++) {
        tilt = greater(tilt, lesser(rater->rule->check.limits[body][PASSAGE_TILT], M_PI / 2));
    }
    rater->tilted = turning_reaches(&rater->rig, tilt, tilt);
    /* A face that a wheel touches may go on beyond it. */
    rater->reach = greater(turning_reaches(&rater->rig, M_PI / 4, M_PI / 4).whole,
                           rater->level.wheels + 1.5 * rater->rig.builds[0].radii[0]);
    double cell = (double)rater->scene->map.spacing * 0x1p-32;
    rater->has_tiles = rater->scene->mesh || rater->reach / (double)TILES_IN_A_REACH > cell;
    for (size_t i = 0; i < POINTS_ON_A_CIRCLE; i++) {
        double angle = 2 * M_PI * (double)i / (double)POINTS_ON_A_CIRCLE;
        rater->circle[i] = (struct vector){cos(angle), sin(angle)};
    }
}

static void rate_block(void *context, size_t block, size_t worker) {
    struct rater *rater = context;
    const struct map_band *band = rater->band;
    const size_t first_row = block / rater->blocks_across * BLOCK;
    const size_t first_column = block % rater->blocks_across * BLOCK;
    const double share = band->share_from + (band->share_to - band->share_from) * (double)block /
                                                (double)rater->block_count;
    struct tiles tiles = {0};
    for (size_t row = first_row; row < MIN(first_row + BLOCK, band->rows); row++) {
        if (rater->is_cancelled || (worker == 0 && !diag_progress(rater->diagnostics, share))) {
            rater->is_cancelled = true;
            return;
        }
        for (size_t column = first_column; column < MIN(first_column + BLOCK, band->columns);
             column++) {
            const size_t i = row * band->columns + column;
            struct vector point = band->points[i];
            rater->values[i] = isnan(point.x) ? NAN : (float)rate_point(rater, &tiles, point);
        }
    }
}

bool map_rate(const struct map_rule *rule, const struct map_band *band, float *values,
              struct diagnostics *diagnostics) {
    struct rater rater = {rule, rule->check.passage.train->scene, .band = band,
                          .diagnostics = diagnostics};
    rater.values = values;
    rater.blocks_across = (band->columns + BLOCK - 1) / BLOCK;
    rater.block_count = rater.blocks_across * ((band->rows + BLOCK - 1) / BLOCK);
    if (!kinematics_make(&rater.kinematics, rule->check.passage.train, diagnostics)) {
        return false;
    }
    measure_rig(&rater);
    parallel_for(rater.block_count, rate_block, &rater);
    return !rater.is_cancelled && (!rater.has_failed || diag_no_memory(diagnostics));
}
