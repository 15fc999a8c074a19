/* Every point of the body is a linear function of the two wheel centres. So while those slide along
 * straight lines, each corner of the underside does too, and the underside sweeps a shape bounded
 * by its first place, its last place and the tracks of its corners. The real motion stays within a
 * padding of that shape which shrinks as the square of the step on smooth ground, and is nothing on
 * straight ground. */
#include "lib/sweep/body.h"

/* m. A corner this near to a wall counts as over it, so that rounding cannot decide a dead heat. */
#define TOUCHING 2e-7

struct gap {
    double size;
    struct vector on_ground;
};

static struct gap least_of(struct gap a, struct gap b) {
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
static struct gap gap_under_line(const struct chain *ground, struct vector point, double slope,
                                 double left, double right) {
    size_t first = chain_find(ground, left);
    size_t end = chain_find(ground, right);
    struct vector up = {-slope, 1};
    struct vector at_left = ground_at(ground, first, left);
    struct vector at_right = ground_at(ground, end, right);
    struct vector nearest = chain_farthest(
        ground, first, end, up, dot(minus(at_right, at_left), up) > 0 ? at_right : at_left);
    return (struct gap){dot(minus(point, nearest), up), nearest};
}

/* At most the gap under a line that may be moved left or right by `play`. */
static struct gap gap_under(const struct chain *ground, struct vector a, struct vector b,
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

/* From the rear centre, along and across the heading. */
static struct vector corner_offset(const trundle_vehicle *vehicle, uint32_t index, double lift) {
    struct vector corner = vector_of(vehicle->underside[index]);
    return (struct vector){corner.x, corner.y + lift - metres_of(vehicle->radius)};
}

static struct vector corner_at(const struct leg *leg, const struct sample *sample, uint32_t index) {
    struct vector offset = corner_offset(&leg->scene.vehicle, index, sample->lift);
    return plus(sample->stance.rear.at, turned(offset, sample->stance.heading));
}

struct sample body_sample(const struct leg *leg, struct stance stance, double lift) {
    struct sample sample = {.stance = stance, .lift = lift};
    struct gap least = {.size = INFINITY};
    for (uint32_t i = 1; i < leg->scene.vehicle.underside_count; i++) {
        least = least_of(least, gap_under(&leg->ground, corner_at(leg, &sample, i - 1),
                                          corner_at(leg, &sample, i), TOUCHING));
    }
    sample.gap = least.size;
    sample.on_ground = least.on_ground;
    return sample;
}

/* Each wheel's wander, magnified by its leverage on a corner; and the little by which a line that
 * turns as it slides bulges out of its first and last places. */
static double padding(const struct leg *leg, const struct sample *a, const struct sample *b,
                      const struct wander *wander) {
    const trundle_vehicle *vehicle = &leg->scene.vehicle;
    double wheelbase = metres_of(vehicle->wheelbase);
    double most = 0;
    double longest_track = 0;
    for (uint32_t i = 0; i < vehicle->underside_count; i++) {
        struct vector offset = corner_offset(vehicle, i, a->lift);
        most = greater(most, wander->front * norm(offset) +
                                 wander->rear * norm(minus(offset, (struct vector){wheelbase, 0})));
        longest_track =
            greater(longest_track, norm(minus(corner_at(leg, b, i), corner_at(leg, a, i))));
    }
    double half_turn_tangent =
        norm(minus(b->stance.heading, a->stance.heading)) / 2 / wander->half_turn_cosine;
    return most / wheelbase + longest_track * half_turn_tangent / 2 + TOUCHING / 2;
}

/* The padded underside at one sample. The sample's own gap answers for lines that are not steep:
 * `drop` grows to what the padding comes to, measured straight down from those. */
static bool edges_stay_above(const struct leg *leg, const struct sample *sample, double pad,
                             double floor, double *drop) {
    for (uint32_t i = 1; i < leg->scene.vehicle.underside_count; i++) {
        struct vector from = corner_at(leg, sample, i - 1);
        struct vector to = corner_at(leg, sample, i);
        struct vector edge = minus(to, from);
        if (fabs(edge.y) < fabs(edge.x)) {
            *drop = greater(*drop, pad * norm(edge) / fabs(edge.x));
            if (sample->gap - *drop < floor) {
                return false;
            }
        } else if (gap_under(&leg->ground, from, to, pad).size - pad < floor) {
            return false;
        }
    }
    return true;
}

bool body_stays_above(const struct leg *leg, const struct sample *a, const struct sample *b,
                      const struct wander *wander, double floor) {
    double pad = padding(leg, a, b, wander);
    double drop = pad;
    if (!edges_stay_above(leg, a, pad, floor, &drop) ||
        !edges_stay_above(leg, b, pad, floor, &drop)) {
        return false;
    }
    for (uint32_t i = 0; i < leg->scene.vehicle.underside_count; i++) {
        struct gap track = gap_under(&leg->ground, corner_at(leg, a, i), corner_at(leg, b, i), pad);
        if (track.size - drop < floor) {
            return false;
        }
    }
    return true;
}

static struct vector reflected(const struct leg *leg, struct vector point) {
    return (struct vector){leg_reflect(leg, point.x), point.y};
}

struct sweep_pose body_pose(const struct leg *leg, const struct sample *sample) {
    const struct stance *stance = &sample->stance;
    struct vector above = {sample->on_ground.x, sample->on_ground.y + sample->gap};
    struct vector offset = minus(above, stance->rear.at);
    return (struct sweep_pose){
        .direction = leg->direction,
        .rear = reflected(leg, stance->rear.at),
        .front = reflected(leg, stance->front.at),
        .pitch = atan2(stance->heading.y, stance->heading.x),
        .clearance = sample->gap,
        .on_body = {dot(stance->heading, offset),
                    cross(stance->heading, offset) + metres_of(leg->scene.vehicle.radius)},
        .on_ground = reflected(leg, sample->on_ground),
    };
}
