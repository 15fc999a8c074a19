/* The length of the path between two wheels, from the ground alone.
 *
 * While a wheel rolls without bridging, its path is parallel to the ground, and
 *
 *     path's length = ground's length between the contacts + R (angle before - angle after)
 *
 * where the angle is that of the spoke, and so of the ground. An error that slides a contact along
 * the ground changes both terms, and cancels.
 *
 * Where it bridges, the contact jumps and the path has a corner. That is closed in on, until it
 * lies between two wheels so near that their tangents serve for the path. The relative error is
 * under 10^-6, plus about 1/100 LSB for each corner. */
#include "../fixed/angle.h"
#include "../fixed/divide.h"
#include "length.h"

/* Three-point Gauss quadrature: the outer nodes are sqrt(3/20) of the width from the middle, and
 * each has the weight 5/18. */
#define GAUSS_OFFSET_Q16 25382
#define GAUSS_WEIGHT_Q30 ((int32_t)((INT64_C(5) << 30) / 18))

/* ---- Smooth ground ---- */

/* What the quadrature carries from one panel to the next. */
struct quadrature {
    const struct search *s;
    int64_t length;
    local furthest_centre; /* of the wheels tangent at the nodes so far */
    int32_t bridges;
};

/* A wheel tangent at each point in turn moves backward in a trough that it would bridge. */
COMPACT static void look_for_bridge(struct quadrature *sum, local u, int32_t k_q24,
                                    int32_t secant_q24) {
    const trundle_path *path = sum->s->path;
    const local radius = local_length(path->radius);
    const local noise = 2 + rescale(path->radius, 16, 5) * (path->ground.slope_noise + 1);
    const local centre = u - trundle_muldiv(radius, k_q24, secant_q24);
    sum->bridges |= centre + noise < sum->furthest_centre;
    sum->furthest_centre = greatest(sum->furthest_centre, centre);
}

/* sqrt(1 + k^2), which needs no scaling on a gentle slope. */
ALWAYS_INLINE int32_t secant_of(int32_t k_q24) {
    if (magnitude(k_q24) >= ONE(24) / 4 * 5) {
        return trundle_hypotenuse(ONE(24), k_q24);
    }
    const uint32_t n_q30 =
        ONE(30) + (uint32_t)square_q30(rescale((int32_t)magnitude(k_q24), 24, 30));
    const int32_t r_q15 = rescale(rough_inverse_root(n_q30), 16, 15);
    /* That root is short by up to 3/4 of a Q24, and by 1/4 on average, which would add up. */
    return round_to(near_root_q29(n_q30, r_q15) + ONE(29 - 24) / 4, 29, 24);
}

ALWAYS_INLINE int32_t gauss_mean(const int32_t values[3]) {
    return values[1] +
           trundle_mul_q30((values[0] - values[1]) + (values[2] - values[1]), GAUSS_WEIGHT_Q30);
}

/* A function's slopes may be off, but its heights are good. What the slopes miss of the true rise,
 * the length misses times the sine of the slope. */
COMPACT static int64_t correction(const struct quadrature *sum, local from, local to, int32_t k_q24,
                                  int32_t secant_q24) {
    const trundle_prepared_ground *ground = &sum->s->path->ground;
    struct ground_sample first;
    struct ground_sample last;
    ground->given.kind->sample(ground, sum->s->origin.x, from, &first);
    ground->given.kind->sample(ground, sum->s->origin.x, to, &last);
    const int64_t rise_q45 = (int64_t)(height_from(&last, first.base) - first.height) * ONE(24);
    const int32_t missed_q28 =
        (int32_t)((rise_q45 - trundle_product(to - from, k_q24)) >> (45 - 28));
    return (int64_t)trundle_muldiv(missed_q28, k_q24, secant_q24) * ONE(32 - 28);
}

/* Integrates sqrt(1 + k^2). */
HOT static void add_panel(struct quadrature *sum, local from, local to) {
    const trundle_path *path = sum->s->path;
    const local width = to - from;
    const local offset = mul_short(width, GAUSS_OFFSET_Q16);
    int32_t k_q24[3];
    int32_t secant_q24[3];
    for (int32_t i = 0; i < 3; i++) {
        struct ground_sample ground;
        const local u = from + width / 2 + (i - 1) * offset;
        path->ground.given.kind->sample(&path->ground, sum->s->origin.x, u, &ground);
        k_q24[i] = round_to(ground.slope_q25, 25, 24);
        secant_q24[i] = secant_of(k_q24[i]);
        if (path->prepared.tightness >= Q16_ONE) {
            look_for_bridge(sum, u, k_q24[i], secant_q24[i]);
        }
    }
    const int32_t mean_secant_q24 = gauss_mean(secant_q24);
    sum->length += trundle_product(width, mean_secant_q24) >> (45 - 32);
    if (path->ground.slope_noise != 0) {
        sum->length += correction(sum, from, to, gauss_mean(k_q24), mean_secant_q24);
    }
}

/* Panels are half of the smallest feature, or of the tightest radius of curvature. */
HOT static local panel_width(const trundle_path *path) {
    local width = local_length(path->ground.feature_size) >> 1;
    const int32_t curvature_q20 = rescale(path->ground.max_curvature, 16, 20);
    while (mul_high_rough(rescale(width, LOCAL_Q, 27), curvature_q20) > ONE(15) / 2) {
        width >>= 1;
    }
    /* Closer nodes, so that a bridge between two of them is too small to matter. */
    return path->prepared.tightness >= Q16_ONE ? width / 2 : width;
}

HOT static int32_t roll_on_smooth(const struct search *s, const struct local_wheel *first,
                                  const struct local_wheel *last, int64_t *length) {
    const local panel = panel_width(s->path);
    const local end = contact_x(last);
    struct quadrature sum;
    sum.s = s;
    sum.length = 0;
    sum.furthest_centre = INT32_MIN;
    sum.bridges = 0;
    local from = contact_x(first);
    do {
        const local to = end - from > panel + (panel >> 2) ? from + panel : end;
        add_panel(&sum, from, to);
        from = to;
    } while (from != end && !sum.bridges);
    *length = sum.length;
    return !sum.bridges;
}

/* ---- Polylines ---- */

struct local_point {
    local x, y;
};

COMPACT static int64_t add_chord(struct local_point *from, local x, local y) {
    const local far = local_length(LOCAL_LIMIT);
    const local length =
        trundle_hypotenuse(x - from->x, clamp(wrapping_sub(y, from->y), -far, far));
    from->x = x;
    from->y = y;
    return (int64_t)length * ONE(32 - LOCAL_Q);
}

/* A wheel bridges every node at which the ground bends upward. */
COMPACT static int32_t roll_on_polyline(const struct search *s, const struct local_wheel *first,
                                        const struct local_wheel *last, int64_t *length) {
    const trundle_prepared_ground *ground = &s->path->ground;
    struct local_point from = {contact_x(first), first->y + first->spoke_y};
    const struct local_point end = {contact_x(last), last->y + last->spoke_y};
    struct line_cursor line;
    const q16 last_node = least((q16)last->piece, from_local(end.x, s->origin.x) + 1);
    *length = 0;
    ground->given.kind->seek(ground, (q16)first->piece, &line);
    while (line.ahead.x <= last_node) {
        const q16 rise_before = line.ahead.y - line.behind.y;
        next_line(ground, &line);
        if (s->path->radius > 0 && line.ahead.y - line.behind.y > rise_before) {
            return 0;
        }
        *length += add_chord(&from, trundle_to_local(line.behind.x, s->origin.x),
                             trundle_to_local(line.behind.y, s->origin.y));
    }
    *length += add_chord(&from, end.x, end.y);
    return 1;
}

/* ---- Any ground ---- */

HOT int32_t trundle_spoke_angle(const struct local_wheel *wheel) {
    return trundle_angle_of(-wheel->spoke_y, wheel->spoke_x);
}

/* The length so far, up to s->low. */
struct running_length {
    int64_t length;
    int32_t angle_q29; /* of that wheel's spoke */
};

/* Whether the wheel rolls from s->low to another without bridging. If so, that is tallied. */
HOT static int32_t rolls_to(const struct search *s, const struct local_wheel *last,
                            struct running_length *tally) {
    static int32_t (*const roll_on[GROUND_FAMILIES])(
        const struct search *, const struct local_wheel *, const struct local_wheel *,
        int64_t *) = {[GROUND_SMOOTH] = roll_on_smooth, [GROUND_POLYLINE] = roll_on_polyline};
    int64_t on_ground = 0;
    if (!roll_on[s->path->ground.given.kind->family](s, &s->low, last, &on_ground)) {
        return 0;
    }
    const int32_t angle_q29 = trundle_spoke_angle(last);
    const int64_t turn_q45 =
        trundle_product(s->path->radius, wrapping_sub(tally->angle_q29, angle_q29));
    tally->length += on_ground + (turn_q45 >> (45 - 32));
    tally->angle_q29 = angle_q29;
    return 1;
}

/* The length along the tangents at both ends of the bracket, to where they meet. With T the sum of
 * the two unit tangents, that is 2 chord.T / T.T. */
COMPACT static int64_t round_corner(const struct search *s) {
    struct direction before;
    struct direction after;
    trundle_normalise(-s->low.spoke_y, s->low.spoke_x, &before);
    trundle_normalise(-s->high.spoke_y, s->high.spoke_x, &after);
    const int32_t mean_x = before.cosine / 2 + after.cosine / 2;
    const int32_t mean_y = before.sine / 2 + after.sine / 2;
    const int64_t along_q51 = trundle_product(s->high.x - s->low.x, mean_x) +
                              trundle_product(wrapping_sub(s->high.y, s->low.y), mean_y);
    const uint32_t square_q30 = (uint32_t)trundle_dot_q30(mean_x, mean_x, mean_y, mean_y) + 1;
    /* Short ones, as most are, keep more bits. */
    const int32_t is_short = along_q51 >> 51 == 0;
    const uint64_t size = along_q51 < 0 ? 0 : (uint64_t)along_q51 << (is_short ? 11 : 0);
    return (int64_t)(trundle_divide_wide(size, square_q30) << (is_short ? 0 : 11));
}

/* How far across the bracket its two tangents meet, kept an eighth from each end. */
COMPACT static int32_t aim_at_corner(const struct search *s) {
    const local width = s->high.x - s->low.x;
    const local rise_before = trundle_muldiv(s->low.spoke_x, width, -s->low.spoke_y) / 4;
    const local rise_after = trundle_muldiv(s->high.spoke_x, width, -s->high.spoke_y) / 4;
    const local rise = s->high.y / 4 - s->low.y / 4;
    return clamp(trundle_muldiv(rise_after - rise, ONE(30), rise_after - rise_before), ONE(30) / 8,
                 ONE(30) / 8 * 7);
}

/* The path bends by up to 1 / R, so tangents over a chord c miss by about c^2 / R. */
COMPACT static int32_t tangents_serve(const struct search *s) {
    const local width = s->high.x - s->low.x;
    const uint32_t chord = (uint32_t)width + magnitude(wrapping_sub(s->high.y, s->low.y));
    return width <= 1 || (chord < ONE(15) && chord * chord <= (uint32_t)s->path->radius * 4);
}

/* Closes the bracket on a corner, tallying the path up to it. */
ALWAYS_INLINE void close_in_on_corner(struct search *s, struct running_length *tally) {
    s->direction = 1;
    while (!tangents_serve(s)) {
        trundle_try_between(s, aim_at_corner(s));
        trundle_copy_wheel(rolls_to(s, &s->trial, tally) ? &s->low : &s->high, &s->trial);
    }
}

HOT int64_t trundle_length_to(struct search *s, int32_t start_angle_q29,
                              const struct local_wheel *end) {
    struct running_length tally;
    tally.length = 0;
    tally.angle_q29 = start_angle_q29;
    trundle_copy_wheel(&s->low, &s->start);
    while (!rolls_to(s, end, &tally)) {
        trundle_copy_wheel(&s->high, end);
        close_in_on_corner(s, &tally);
        tally.length += round_corner(s);
        if (s->high.x == end->x) {
            break;
        }
        trundle_copy_wheel(&s->low, &s->high);
        tally.angle_q29 = trundle_spoke_angle(&s->low);
    }
    return tally.length;
}
