/* Every point of a body is a linear function of its anchor and its wheel. So while those slide
 * along straight lines, each corner of its outline does too, and the outline sweeps a shape bounded
 * by its first place, its last place and the tracks of its corners. The real motion stays within a
 * padding of that shape which shrinks as the square of the step on smooth ground, and is nothing on
 * straight ground. A top under a ceiling is the same problem upside down. */
#include "lib/check/line/leg.h"

/* m. A corner this near to a wall counts as over it, so that rounding cannot decide a dead heat. */
#define TOUCHING 2e-7

struct vertical_gap {
    double size;
    struct vector on_ground;
};

static struct vertical_gap least_of(struct vertical_gap a, struct vertical_gap b) {
    return b.size < a.size ? b : a;
}

/* The ground at x, where `next` is the first point at or past it. It is level beyond its ends. */
static struct vector ground_at(const struct chain *ground, size_t next, double x) {
    if (next == 0 || next == ground->count) {
        return (struct vector){x, ground->points[next == 0 ? 0 : next - 1].y};
    }
    struct vector from = ground->points[next - 1];
    struct vector to = ground->points[next];
    return (struct vector){x, from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)};
}

/* Under the line through `point`, from x = left to right. */
static struct vertical_gap gap_under_line(const struct chain *ground, struct vector point,
                                          double slope, double left, double right) {
    size_t first = chain_find(ground, left);
    size_t end = chain_find(ground, right);
    struct vector up = {-slope, 1};
    struct vector at_left = ground_at(ground, first, left);
    struct vector at_right = ground_at(ground, end, right);
    struct vector nearest = chain_farthest(
        ground, first, end, up, dot(minus(at_right, at_left), up) > 0 ? at_right : at_left);
    return (struct vertical_gap){dot(minus(point, nearest), up), nearest};
}

/* At most the gap under a line that may be moved left or right by `play`. */
static struct vertical_gap gap_under(const struct chain *ground, struct vector a, struct vector b,
                                     double play) {
    struct vector low = a.y < b.y ? a : b;
    struct vector high = a.y < b.y ? b : a;
    struct vector rise = minus(high, low);
    double left = lesser(a.x, b.x);
    double right = greater(a.x, b.x);
    if (fabs(rise.x) < TOUCHING) {
        return gap_under_line(ground, low, 0, left - play, right + play);
    }
    double slope = rise.y / rise.x;
    double shift = copysign(play, rise.x);
    struct vector moved = {low.x + shift, low.y};
    if (fabs(slope) <= 1) {
        return gap_under_line(ground, moved, slope, left - play, right + play);
    }
    return least_of(gap_under_line(ground, low, 0, low.x - play, low.x + play),
                    gap_under_line(ground, moved, slope, left + shift, right + shift));
}

/* ---- Outlines: an underside, or a top ---- */

static const struct chain *obstacle(const struct sweep_leg *leg, const struct gap_sample *sample) {
    return sample->side == GAP_UNDER ? &leg->ground : &leg->ceiling;
}

/* From the leg's coordinates to the obstacle's, or back. */
static struct vector flipped(const struct gap_sample *sample, struct vector point) {
    return (struct vector){point.x, sample->side == GAP_UNDER ? point.y : -point.y};
}

static uint32_t corner_count(const struct sweep_leg *leg, const struct gap_sample *sample,
                             uint32_t body) {
    return sample->side == GAP_UNDER ? leg->bodies[body].underside_count : 2;
}

static struct vector corner_on_body(const struct sweep_body *body, const struct gap_sample *sample,
                                    uint32_t index) {
    if (sample->side == GAP_OVER) {
        return body->top[index];
    }
    return plus(vector_of(body->underside[index]), (struct vector){0, sample->lift});
}

static struct vector corner_at(const struct sweep_leg *leg, const struct gap_sample *sample,
                               uint32_t body, uint32_t index) {
    struct vector corner = corner_on_body(&leg->bodies[body], sample, index);
    return flipped(sample, stance_point(leg, &sample->stance, body, corner));
}

/* ---- At one stance ---- */

void gap_measure(const struct sweep_leg *leg, struct gap_sample *sample) {
    struct vertical_gap least = {.size = INFINITY};
    sample->body = 0;
    for (uint32_t body = 0; body < leg->body_count; body++) {
        for (uint32_t i = 1; i < corner_count(leg, sample, body); i++) {
            struct vertical_gap gap =
                gap_under(obstacle(leg, sample), corner_at(leg, sample, body, i - 1),
                          corner_at(leg, sample, body, i), TOUCHING);
            if (gap.size < lesser(least.size, OPEN_SKY / 2)) {
                least = gap;
                sample->body = body;
            }
        }
    }
    sample->gap = least.size;
    sample->on_ground = flipped(sample, least.on_ground);
}

static struct vector reflected(const struct sweep_leg *leg, struct vector point) {
    return (struct vector){leg_reflect(leg, point.x), point.y};
}

struct finding gap_finding(const struct sweep_leg *leg, const struct gap_sample *sample) {
    const struct stance *stance = &sample->stance;
    struct finding finding = {.value = sample->gap,
                              .body = sample->body,
                              .on_site = in_space(reflected(leg, sample->on_ground)),
                              .direction = leg->direction,
                              .station = leg_reflect(leg, stance->rear.at.x)};
    for (uint32_t i = 0; i < leg->body_count; i++) {
        struct vector axle = i == 0 ? stance->rear.at : stance_wheel(leg, stance, i);
        finding.bodies[i] = (struct side_pose){reflected(leg, axle), stance_pitch(stance, i), 0};
    }
    if (isfinite(sample->gap)) {
        const struct body_stance *placed = &stance->bodies[sample->body];
        struct vector rise = flipped(sample, (struct vector){0, sample->gap});
        struct vector offset = minus(plus(sample->on_ground, rise), placed->anchor);
        finding.on_body = in_space(
            plus(leg->bodies[sample->body].anchor,
                 (struct vector){dot(placed->heading, offset), cross(placed->heading, offset)}));
    }
    return finding;
}

/* ---- Between two stances ---- */

bool gap_is_linear(const struct sweep_leg *leg, const struct gap_sample *a,
                   const struct gap_sample *b) {
    if (a->side == GAP_OVER) {
        if (!is_straight_between(leg, &leg->ceiling, &a->stance, &b->stance)) {
            return false;
        }
        if (isinf(a->gap)) {
            return true;
        }
    }
    return is_straight_between(leg, &leg->ground, &a->stance, &b->stance);
}

/* The stray of the corner with most leverage; and the little by which a line that turns as it
 * slides bulges out of its first and last places. */
static double padding(const struct sweep_leg *leg, const struct gap_sample *a,
                      const struct gap_sample *b, uint32_t body, const struct stray *stray) {
    double most = 0;
    double longest_track = 0;
    for (uint32_t i = 0; i < corner_count(leg, a, body); i++) {
        struct vector corner = corner_on_body(&leg->bodies[body], a, i);
        most = greater(most, body_stray(&leg->bodies[body], corner, stray->anchor, stray->wheel));
        longest_track = greater(
            longest_track, norm(minus(corner_at(leg, b, body, i), corner_at(leg, a, body, i))));
    }
    double half_turn_tangent =
        norm(minus(b->stance.bodies[body].heading, a->stance.bodies[body].heading)) / 2 /
        stray->half_turn_cosine;
    return most + longest_track * half_turn_tangent / 2 + TOUCHING / 2;
}

/* The padded outline at one sample. `drop` grows to what the padding comes to, measured straight
 * down from the lines that are not steep. For those, the sample's own gap is often proof enough. */
static bool edges_stay_above(const struct sweep_leg *leg, const struct gap_sample *sample,
                             uint32_t body, double pad, double floor, double *drop) {
    for (uint32_t i = 1; i < corner_count(leg, sample, body); i++) {
        struct vector from = corner_at(leg, sample, body, i - 1);
        struct vector to = corner_at(leg, sample, body, i);
        struct vector edge = minus(to, from);
        if (fabs(edge.y) >= fabs(edge.x)) {
            if (gap_under(obstacle(leg, sample), from, to, pad).size - pad < floor) {
                return false;
            }
            continue;
        }
        *drop = greater(*drop, pad * norm(edge) / fabs(edge.x));
        if (sample->gap - *drop < floor &&
            (body == sample->body ||
             gap_under(obstacle(leg, sample), from, to, TOUCHING).size - *drop < floor)) {
            return false;
        }
    }
    return true;
}

static bool body_stays_above(const struct sweep_leg *leg, const struct gap_sample *a,
                             const struct gap_sample *b, uint32_t body, const struct stray *stray,
                             double floor) {
    double pad = padding(leg, a, b, body, stray);
    double drop = pad;
    if (!edges_stay_above(leg, a, body, pad, floor, &drop) ||
        !edges_stay_above(leg, b, body, pad, floor, &drop)) {
        return false;
    }
    for (uint32_t i = 0; i < corner_count(leg, a, body); i++) {
        struct vertical_gap track = gap_under(obstacle(leg, a), corner_at(leg, a, body, i),
                                              corner_at(leg, b, body, i), pad);
        if (track.size - drop < floor) {
            return false;
        }
    }
    return true;
}

bool gap_stays_above(const struct sweep_leg *leg, const struct gap_sample *a,
                     const struct gap_sample *b, const struct stray *strays, double floor) {
    for (uint32_t body = 0; body < leg->body_count; body++) {
        if (!body_stays_above(leg, a, b, body, &strays[body], lesser(floor, OPEN_SKY / 2))) {
            return false;
        }
    }
    return true;
}
