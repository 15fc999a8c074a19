/* Branch and bound over a leg: a part of it is halved until it is proved to hold nothing worse than
 * has been seen. */
#include "lib/check/line/leg.h"

#define ANGLE_TOLERANCE 1.5e-4

/* The ends of a stretch are found to this many metres, or to this share of a long drive. */
#define END_TOLERANCE 1e-4
#define END_TOLERANCE_SHARE 1e-7

#define JOIN_WHEELBASES (1.0 / 16)

enum { MOST_POSES = 500000, MORE_POSES_PER_POINT = 100 };

/* Finds the stance between two samples, unless there have been too many within one reach. */
static void split(struct line_search *search, const struct gap_sample *a,
                  const struct gap_sample *b, struct gap_sample *middle) {
    const struct path_point *rear = &a->stance.rear;
    if (search->stance_count == 0 || rear->at.x > search->counted_from.at.x + search->leg.reach) {
        search->counted_from = *rear;
        search->stance_count = 0;
    }
    size_t points = rear->index - search->counted_from.index;
    if (++search->stance_count > MOST_POSES + MORE_POSES_PER_POINT * points) {
        search->is_over = !diag_fail(
            &search->diagnostics,
            "the ground is too jagged for this vehicle: the search passed its limit of %d poses "
            "within one vehicle's length. A wheel with a larger {radius} bridges what is narrow",
            MOST_POSES);
    }
    middle->side = a->side;
    stance_between(&search->leg, &a->stance, &b->stance, &middle->stance);
}

/* ---- Angles, which along a line all follow from the pitches ---- */

static bool seeks_angles(const struct line_search *search, const struct gap_sample *sample) {
    return sample->side == GAP_UNDER && !search->leg.request->wants_first_scrape;
}

/* Minus the tip margin: the angle by which the centre of mass is past the vertical over the lowest
 * point of a wheel. -INFINITY if there is no centre of mass. */
static double tipping_at(const struct sweep_body *body, double pitch) {
    if (body->mass.x == 0 && body->mass.y == 0) {
        return -INFINITY;
    }
    const struct vector heading = {cos(pitch), sin(pitch)};
    struct vector rear = turned(minus(body->mass, body->anchor), heading);
    struct vector front = turned(minus(body->mass, body->wheel), heading);
    return greater(atan2(-rear.x, rear.y + body->anchor.y),
                   atan2(front.x, front.y + body->wheel.y));
}

static void keep_angle(const struct sweep_leg *leg, const struct gap_sample *sample, uint32_t body,
                       double angle, struct finding *greatest) {
    if (angle > greatest->value) {
        *greatest = gap_finding(leg, sample);
        greatest->value = angle;
        greatest->body = body;
        greatest->on_site = in_space(greatest->bodies[0].axle);
    }
}

/* A trailer's tilt matters only if it has a limit. */
static bool is_watched(const struct sweep_leg *leg, uint32_t body) {
    return body == 0 || isfinite(leg->bodies[body].max_tilt);
}

static void measure_angles(struct line_search *search, const struct gap_sample *sample) {
    const struct sweep_leg *leg = &search->leg;
    for (uint32_t i = 0; i < leg->body_count; i++) {
        double pitch = is_watched(leg, i) ? stance_pitch(&sample->stance, i) : 0;
        keep_angle(leg, sample, i, fabs(pitch), &search->tilts[i]);
        keep_angle(leg, sample, i, tipping_at(&leg->bodies[i], pitch),
                   &search->drive->peaks[PASSAGE_TIPPING]);
    }
}

/* Whether no angle between two stances can pass its peak, or a trailer's tilt its limit too. */
static bool angles_stay_within(const struct line_search *search, const struct stance *a,
                               const struct stance *b, const struct stray *strays) {
    const struct sweep_leg *leg = &search->leg;
    for (uint32_t i = 0; i < leg->body_count; i++) {
        if (!is_watched(leg, i)) {
            continue;
        }
        const struct sweep_body *body = &leg->bodies[i];
        double slid = body->length * strays[i].half_turn_cosine;
        double play = asin((strays[i].anchor + strays[i].wheel) / slid);
        double pitches[] = {stance_pitch(a, i), stance_pitch(b, i)};
        double low = greater(lesser(pitches[0], pitches[1]) - play, -M_PI / 2);
        double high = lesser(greater(pitches[0], pitches[1]) + play, M_PI / 2);
        double allowed = greater(search->tilts[i].value, i == 0 ? 0 : body->max_tilt);
        if (greater(-low, high) > allowed + ANGLE_TOLERANCE ||
            greater(tipping_at(body, low), tipping_at(body, high)) >
                search->drive->peaks[PASSAGE_TIPPING].value + ANGLE_TOLERANCE) {
            return false;
        }
    }
    return true;
}

/* ---- Stretches ---- */

/* A gap that rounds to the margin is enough. */
static bool is_short(const struct line_search *search, const struct gap_sample *sample) {
    return sample->gap < search->leg.request->margins[sample->side] - 0.5 / Q16_ONE;
}

static struct stretch *latest_stretch(const struct line_search *search, enum gap_side side) {
    const struct gaps *gaps = &search->drive->gaps[side];
    return gaps->count > 0 ? &gaps->items[gaps->count - 1] : NULL;
}

/* The latest stretch, if too small a gap at this sample would be part of it. */
static struct stretch *open_stretch(const struct line_search *search,
                                    const struct gap_sample *sample) {
    struct stretch *latest = latest_stretch(search, sample->side);
    if (!latest) {
        return NULL;
    }
    double end = search->leg.direction == SWEEP_FORWARD ? latest->to : -latest->from;
    double wheelbase = search->leg.bodies[0].wheel.x;
    return sample->stance.rear.at.x - end <= JOIN_WHEELBASES * wheelbase ? latest : NULL;
}

static void extend_stretch(const struct line_search *search, const struct gap_sample *sample) {
    struct stretch *stretch = latest_stretch(search, sample->side);
    double rear_x = leg_reflect(&search->leg, sample->stance.rear.at.x);
    double ground_x = leg_reflect(&search->leg, sample->on_ground.x);
    stretch->from = lesser(stretch->from, rear_x);
    stretch->to = greater(stretch->to, rear_x);
    stretch->ground_from = lesser(stretch->ground_from, ground_x);
    stretch->ground_to = greater(stretch->ground_to, ground_x);
    if (sample->gap < stretch->worst.value) {
        stretch->worst = gap_finding(&search->leg, sample);
    }
}

/* Samples come here in the order of driving. */
static void record(const struct line_search *search, const struct gap_sample *sample) {
    if (!is_short(search, sample)) {
        return;
    }
    if (!open_stretch(search, sample)) {
        LIST_ADD(&search->drive->gaps[sample->side],
                 (struct stretch){{.value = INFINITY}, INFINITY, -INFINITY, INFINITY, -INFINITY});
    }
    extend_stretch(search, sample);
}

/* If all from the next sample to record up to `b` is certain to be in one stretch, the least gap
 * known in it. Otherwise `known`, which is the same for a wider part, or INFINITY. */
static double stretch_depth(const struct line_search *search, const struct gap_sample *b,
                            double known) {
    const struct stretch *stretch = open_stretch(search, b);
    if (stretch && (is_short(search, b) || known < INFINITY)) {
        return lesser(known, lesser(stretch->worst.value, b->gap));
    }
    return known;
}

/* ---- Gaps ---- */

/* Measures a sample whose stance and side are set, and keeps it if it is the worst in any way. */
static void measure(struct line_search *search, struct gap_sample *sample) {
    const struct sweep_leg *leg = &search->leg;
    struct finding *least = &search->drive->gaps[sample->side].least;
    struct stop *stranding = &search->drive->stranding;
    sample->lift = 0;
    gap_measure(leg, sample);
    if (sample->gap < least->value - 1e-9) { /* of equals, keep the first */
        *least = gap_finding(leg, sample);
    }
    if (sample->stance.is_stranded &&
        (stranding->cause == STOPPED_BY_NOTHING ||
         sample->stance.rear.at.x < leg_reflect(leg, stranding->at.station))) {
        *stranding = (struct stop){STOPPED_BY_REACH, .at = gap_finding(leg, sample)};
        stranding->at.body = sample->stance.stranded_body;
        stranding->at.on_site = in_space(stranding->at.bodies[0].axle);
    }
    if (seeks_angles(search, sample)) {
        measure_angles(search, sample);
    } else if (leg->request->wants_first_scrape && is_short(search, sample)) {
        record(search, sample);
        search->is_over = true;
    }
}

/* The gap that the part from a to b must be proved to keep, or NAN if it must be split anyway. */
static double gap_to_keep(const struct line_search *search, const struct gap_sample *a,
                          const struct gap_sample *b, double depth) {
    const struct sweep_leg *leg = &search->leg;
    if (depth < INFINITY) {
        return depth;
    }
    if (!is_short(search, a) && !is_short(search, b)) {
        double margin = leg->request->margins[a->side];
        double least = search->drive->gaps[a->side].least.value;
        return leg->request->wants_first_scrape ? margin : greater(margin, least);
    }
    double width = b->stance.rear.at.x - a->stance.rear.at.x;
    double narrow = greater(END_TOLERANCE, END_TOLERANCE_SHARE * (leg->drive_to - leg->drive_from));
    if (width > narrow || (is_short(search, a) && is_short(search, b))) {
        return NAN;
    }
    return is_short(search, a) ? latest_stretch(search, a->side)->worst.value : b->gap;
}

static bool is_settled(const struct line_search *search, const struct gap_sample *a,
                       const struct gap_sample *b, double depth) {
    const struct sweep_leg *leg = &search->leg;
    if (stances_meet(leg, &a->stance, &b->stance)) {
        return true;
    }
    double gap = gap_to_keep(search, a, b, depth);
    double floor = lesser(gap, OPEN_SKY) - GAP_TOLERANCE;
    struct stray strays[MAX_BODIES];
    return !isnan(gap) &&
           strays_between(leg, &a->stance, &b->stance, lesser(a->gap, b->gap) - floor, strays) &&
           gap_stays_above(leg, a, b, strays, floor) &&
           (!seeks_angles(search, a) || angles_stay_within(search, &a->stance, &b->stance, strays));
}

/* Settles and records all after a, up to b. */
static void settle(struct line_search *search, const struct gap_sample *a,
                   const struct gap_sample *b, double depth) {
    if (search->is_over) {
        return;
    }
    if (is_short(search, a) == is_short(search, b) && gap_is_linear(&search->leg, a, b)) {
        if (is_short(search, b)) {
            extend_stretch(search, b);
        }
        return;
    }
    depth = stretch_depth(search, b, depth);
    if (is_settled(search, a, b, depth)) {
        record(search, b);
        return;
    }
    struct gap_sample middle;
    split(search, a, b, &middle);
    measure(search, &middle);
    settle(search, a, &middle, depth);
    settle(search, &middle, b, depth);
}

/* The least gap may lie at the very brink of a jump, so its nearest LSB need not show it. */
static void move_to_core_position(const struct sweep_leg *leg, enum gap_side side,
                                  struct finding *least) {
    static const int nudges[] = {0, -1, 1, -2, 2, -3, 3};
    const double nearest = round(leg_reflect(leg, least->station) * Q16_ONE);
    double best_error = INFINITY;
    least->station = leg_reflect(leg, nearest / Q16_ONE);
    for (size_t i = 0; i < COUNT_OF(nudges) && best_error > GAP_TOLERANCE; i++) {
        double x = (nearest + nudges[i]) / Q16_ONE;
        if (x < leg->drive_from || x > leg->drive_to) {
            continue;
        }
        struct gap_sample sample = {.side = side};
        stance_at_x(leg, x, &sample.stance);
        gap_measure(leg, &sample);
        if (fabs(sample.gap - least->value) < best_error) {
            best_error = fabs(sample.gap - least->value);
            least->station = leg_reflect(leg, x);
        }
    }
}

void search_gaps(struct line_search *search, enum gap_side side) {
    const struct sweep_leg *leg = &search->leg;
    struct finding *least = &search->drive->gaps[side].least;
    const double least_before = least->value;
    struct gap_sample first = {.side = side};
    struct gap_sample last = first;
    stance_at_x(leg, leg->from, &first.stance);
    stance_at_x(leg, leg->to, &last.stance);
    measure(search, &first);
    measure(search, &last);
    record(search, &first);
    search->stance_count = 0;
    settle(search, &first, &last, INFINITY);
    if (least->value < least_before) {
        move_to_core_position(leg, side, least);
    }
}

/* ---- Lift ----
 *
 * That is not the depth of the scrape: on a pitched vehicle the underside rises at a slant. */

/* m. Samples are given this much more than the margin, so that all between them can be proved to
 * keep the margin itself. */
#define SPARE 3e-5
#define LIFT_TOLERANCE 5e-6

static double gap_at_lift(const struct sweep_leg *leg, struct gap_sample *sample, double lift) {
    sample->lift = lift;
    gap_measure(leg, sample);
    return sample->gap;
}

/* The least lift above the sample's own that gives it the margin and the spare. */
static double lift_needed(const struct sweep_leg *leg, struct gap_sample sample) {
    double wanted = leg->request->margins[GAP_UNDER] + SPARE;
    double limit = lift_limit(leg->request);
    double low = sample.lift;
    double step = lesser(wanted - sample.gap, limit / 64);
    while (gap_at_lift(leg, &sample, low + step) < wanted) {
        low += step;
        step = lesser(2 * step, limit / 64);
        if (low > limit) {
            return INFINITY;
        }
    }
    while (step > LIFT_TOLERANCE) {
        step /= 2;
        low += gap_at_lift(leg, &sample, low + step) < wanted ? step : 0;
    }
    return low + step;
}

/* Brings a sample up to the lift, raising that if the sample needs more. */
static void update(const struct sweep_leg *leg, struct gap_sample *sample, double *lift) {
    while (*lift < INFINITY && sample->lift != *lift) {
        if (gap_at_lift(leg, sample, *lift) < leg->request->margins[GAP_UNDER] + SPARE / 4) {
            *lift = lift_needed(leg, *sample);
        }
    }
}

static void settle_lift(struct line_search *search, struct gap_sample *a, struct gap_sample *b) {
    const struct sweep_leg *leg = &search->leg;
    const double margin = leg->request->margins[GAP_UNDER];
    double *lift = &search->drive->lift;
    while (*lift < INFINITY && (a->lift != *lift || b->lift != *lift)) {
        update(leg, b, lift);
        update(leg, a, lift);
    }
    struct stray strays[MAX_BODIES];
    if (search->is_over || *lift == INFINITY || stances_meet(leg, &a->stance, &b->stance) ||
        gap_is_linear(leg, a, b) ||
        (strays_between(leg, &a->stance, &b->stance, lesser(a->gap, b->gap) - margin, strays) &&
         gap_stays_above(leg, a, b, strays, margin))) {
        return;
    }
    struct gap_sample middle = {.lift = NAN};
    split(search, a, b, &middle);
    settle_lift(search, a, &middle);
    settle_lift(search, &middle, b);
}

void search_lift(struct line_search *search) {
    struct gap_sample first = {.side = GAP_UNDER, .lift = NAN};
    struct gap_sample last = first;
    stance_at_x(&search->leg, search->leg.from, &first.stance);
    stance_at_x(&search->leg, search->leg.to, &last.stance);
    search->stance_count = 0;
    settle_lift(search, &first, &last);
}
