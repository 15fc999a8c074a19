#include "lib/check/line/leg.h"

#include "lib/base/array.h"

#define PITCH_TOLERANCE 1.5e-4

/* The ends of a stretch are found to this many metres, or to this share of a long drive. */
#define END_TOLERANCE 1e-4
#define END_TOLERANCE_SHARE 1e-7

#define JOIN_WHEELBASES (1.0 / 16)

void search_start(struct gap_search *search) {
    *search->gaps = (struct sweep_gaps){.worst.clearance = INFINITY};
    if (search->steepest) {
        search->steepest->pitch = NAN;
    }
}

/* ---- Samples ---- */

/* A gap that rounds to what is wanted is enough. */
static bool is_short(const struct gap_search *search, const struct gap_sample *sample) {
    return sample->gap < search->wanted - 0.5 / Q16_ONE;
}

static double steepness(const struct gap_sample *sample) {
    struct vector heading = sample->stance.bodies[0].heading;
    return atan2(fabs(heading.y), heading.x);
}

static bool is_first_stranding(const struct gap_search *search, const struct sweep_leg *leg,
                               const struct stance *stance) {
    return stance->is_stranded &&
           (search->stranding->cause == STOPPED_BY_NOTHING ||
            stance->rear.at.x < leg_reflect(leg, search->stranding->pose.rear.x));
}

/* Measures a sample whose stance is set, and keeps it if it is the worst in any way. */
static void measure(struct gap_search *search, const struct sweep_leg *leg,
                    struct gap_sample *sample) {
    sample->side = search->side;
    sample->lift = 0;
    gap_measure(leg, sample);
    if (sample->gap < search->gaps->worst.clearance - 1e-9) { /* of equals, keep the first */
        search->gaps->worst = gap_pose(leg, sample);
    }
    if (search->steepest && !(steepness(sample) <= fabs(search->steepest->pitch))) {
        *search->steepest = gap_pose(leg, sample);
    }
    if (is_first_stranding(search, leg, &sample->stance)) {
        *search->stranding = (struct sweep_stranding){.cause = STOPPED_BY_REACH,
                                                      .body = sample->stance.stranded_body,
                                                      .pose = gap_pose(leg, sample)};
    }
}

/* ---- Stretches ---- */

static struct sweep_stretch *latest_stretch(const struct gap_search *search) {
    const struct sweep_gaps *gaps = search->gaps;
    return gaps->stretch_count > 0 ? &gaps->stretches[gaps->stretch_count - 1] : NULL;
}

/* The latest stretch, if too small a gap at this sample would be part of it. */
static struct sweep_stretch *open_stretch(const struct gap_search *search,
                                          const struct sweep_leg *leg,
                                          const struct gap_sample *sample) {
    struct sweep_stretch *latest = latest_stretch(search);
    if (!latest) {
        return NULL;
    }
    double end = leg->direction == SWEEP_FORWARD ? latest->to : -latest->from;
    return sample->stance.rear.at.x - end <= JOIN_WHEELBASES * leg_wheelbase(leg) ? latest : NULL;
}

static void extend_stretch(struct sweep_stretch *stretch, const struct sweep_leg *leg,
                           const struct gap_sample *sample) {
    double rear_x = leg_reflect(leg, sample->stance.rear.at.x);
    double ground_x = leg_reflect(leg, sample->on_ground.x);
    stretch->from = lesser(stretch->from, rear_x);
    stretch->to = greater(stretch->to, rear_x);
    stretch->ground_from = lesser(stretch->ground_from, ground_x);
    stretch->ground_to = greater(stretch->ground_to, ground_x);
    if (sample->gap < stretch->worst.clearance) {
        stretch->worst = gap_pose(leg, sample);
    }
}

/* Samples come here in the order of driving. */
static void record(struct gap_search *search, const struct sweep_leg *leg,
                   const struct gap_sample *sample) {
    if (!is_short(search, sample)) {
        return;
    }
    struct sweep_gaps *gaps = search->gaps;
    if (!open_stretch(search, leg, sample) &&
        !ARRAY_PUSH(gaps->stretches, search->stretch_capacity, gaps->stretch_count,
                    (struct sweep_stretch){
                        INFINITY, -INFINITY, INFINITY, -INFINITY, {.clearance = INFINITY}})) {
        search->has_failed = !diag_no_memory(search->diagnostics);
        return;
    }
    extend_stretch(latest_stretch(search), leg, sample);
}

/* If all from the next sample to record up to `b` is certain to be in one stretch, the least gap
 * known in it. Otherwise `known`, which is the same for a wider part, or INFINITY. */
static double stretch_depth(const struct gap_search *search, const struct sweep_leg *leg,
                            const struct gap_sample *b, double known) {
    const struct sweep_stretch *stretch = open_stretch(search, leg, b);
    if (stretch && (is_short(search, b) || known < INFINITY)) {
        return lesser(known, lesser(stretch->worst.clearance, b->gap));
    }
    return known;
}

/* ---- Branch and bound ---- */

/* The gap that the part from a to b must be proved to keep, or NAN if it must be split anyway. */
static double gap_to_keep(const struct gap_search *search, const struct sweep_leg *leg,
                          const struct gap_sample *a, const struct gap_sample *b, double depth) {
    if (depth < INFINITY) {
        return depth;
    }
    if (!is_short(search, a) && !is_short(search, b)) {
        return greater(search->wanted, search->gaps->worst.clearance);
    }
    double width = b->stance.rear.at.x - a->stance.rear.at.x;
    double narrow = greater(END_TOLERANCE, END_TOLERANCE_SHARE * (leg->drive_to - leg->drive_from));
    if (width > narrow || (is_short(search, a) && is_short(search, b))) {
        return NAN;
    }
    return is_short(search, a) ? latest_stretch(search)->worst.clearance : b->gap;
}

static bool is_no_steeper(const struct gap_search *search, const struct sweep_leg *leg,
                          const struct gap_sample *a, const struct gap_sample *b,
                          const struct stray *stray) {
    double slid = leg->bodies[0].length * stray->half_turn_cosine;
    double most = greater(steepness(a), steepness(b)) + asin((stray->anchor + stray->wheel) / slid);
    return lesser(most, M_PI / 2) <= fabs(search->steepest->pitch) + PITCH_TOLERANCE;
}

static bool is_settled(const struct gap_search *search, const struct sweep_leg *leg,
                       const struct gap_sample *a, const struct gap_sample *b, double depth) {
    if (stances_meet(leg, &a->stance, &b->stance)) {
        return true;
    }
    double gap = gap_to_keep(search, leg, a, b, depth);
    double floor = lesser(gap, OPEN_SKY) - GAP_TOLERANCE;
    struct stray strays[MAX_BODIES];
    return !isnan(gap) &&
           strays_between(leg, &a->stance, &b->stance, lesser(a->gap, b->gap) - floor, strays) &&
           gap_stays_above(leg, a, b, strays, floor) &&
           (!search->steepest || is_no_steeper(search, leg, a, b, strays));
}

/* Settles and records all after a, up to b. */
static void settle(struct gap_search *search, const struct sweep_leg *leg,
                   const struct gap_sample *a, const struct gap_sample *b, double depth) {
    if (search->has_failed || search_has_given_up(search)) {
        return;
    }
    if (is_short(search, a) == is_short(search, b) && gap_is_linear(leg, a, b)) {
        if (is_short(search, b)) {
            extend_stretch(latest_stretch(search), leg, b);
        }
        return;
    }
    depth = stretch_depth(search, leg, b, depth);
    if (is_settled(search, leg, a, b, depth)) {
        record(search, leg, b);
        return;
    }
    search->has_failed = !budget_spend(&search->budget, leg, &a->stance, search->diagnostics);
    struct gap_sample middle;
    stance_between(leg, &a->stance, &b->stance, &middle.stance);
    measure(search, leg, &middle);
    settle(search, leg, a, &middle, depth);
    settle(search, leg, &middle, b, depth);
}

/* The worst pose may lie at the very brink of a jump, so its nearest LSB need not show it. */
static q16 nearest_core_position(const struct gap_search *search, const struct sweep_leg *leg) {
    static const int nudges[] = {0, -1, 1, -2, 2, -3, 3};
    const struct sweep_pose *worst = &search->gaps->worst;
    double nearest = round(leg_reflect(leg, worst->rear.x) * Q16_ONE);
    double best_x = nearest;
    double best_error = INFINITY;
    for (size_t i = 0; i < COUNT_OF(nudges) && best_error > GAP_TOLERANCE; i++) {
        double x = nearest + nudges[i];
        if (x < leg->drive_from * Q16_ONE || x > leg->drive_to * Q16_ONE) {
            continue;
        }
        struct gap_sample sample = {.side = search->side};
        stance_at_x(leg, x / Q16_ONE, &sample.stance);
        gap_measure(leg, &sample);
        if (fabs(sample.gap - worst->clearance) < best_error) {
            best_error = fabs(sample.gap - worst->clearance);
            best_x = x;
        }
    }
    return (q16)leg_reflect(leg, best_x);
}

bool search_leg(struct gap_search *search, const struct sweep_leg *leg) {
    double least_before = search->gaps->worst.clearance;
    struct gap_sample first;
    struct gap_sample last;
    stance_at_x(leg, leg->from, &first.stance);
    stance_at_x(leg, leg->to, &last.stance);
    measure(search, leg, &first);
    measure(search, leg, &last);
    record(search, leg, &first);
    search->budget = (struct pose_budget){0};
    settle(search, leg, &first, &last, INFINITY);
    if (search->gaps->worst.clearance < least_before) {
        search->gaps->worst_position = nearest_core_position(search, leg);
    }
    return !search->has_failed;
}
