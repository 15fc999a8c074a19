/* The path on a strip, worked out afresh from the heights under the wheel.
 *
 * With t the offset from the centre's x, and d = sqrt(R^2 - t^2) the drop to the rim, the centre is
 * at the greatest f + d. Along a line of slope k that sum is concave, with the slope k - t / d. So
 * it peaks where that slope turns negative: at a node, or on a line at t = R sin(atan k).
 *
 * A wheel is within 1/4 LSB of the ground. Its `piece` is the x of the last node up to its contact.
 */
#include "../ground/strip.h"
#include "../fixed/divide.h"
#include "../fixed/root.h"
#include "fine.h"
#include "march.h"

/* How far rounding may move a contact, in Q24. */
#define CONTACT_SLACK (FINE_LSB / 32)

/* The highest place found for the centre. Its t and d are in Q24. */
struct support {
    fine y;
    int32_t t, d;
    q16 node_x;
};

HOT static void consider(struct support *best, fine y, int32_t t, int32_t d, q16 node_x) {
    if (y >= best->y) {
        best->y = y;
        best->t = t;
        best->d = d;
        best->node_x = node_x;
    }
}

/* What stays the same while one wheel is let down. Lengths are in Q24. */
struct descent {
    int32_t radius;
    q16 run;
    /* The spoke to a line that rises by this much. On whole pixels the next is seldom different. */
    q16 rise;
    int32_t t, d;
};

/* The t at which f + d would peak if the line were endless. */
HOT static int32_t peak_of_line(struct descent *wheel, q16 rise) {
    if (rise == 0) {
        return 0;
    }
    if ((q16)magnitude(rise) != wheel->rise) {
        struct direction unit;
        wheel->rise = (q16)magnitude(rise);
        trundle_normalise(wheel->run, wheel->rise, &unit);
        wheel->t = least(trundle_mul_q30(wheel->radius, unit.sine), wheel->radius);
        wheel->d = trundle_mul_q30(wheel->radius, unit.cosine);
    }
    return with_sign((uint32_t)wheel->t, rise);
}

/* For a line that peaks at t, which is `along` past its node behind. */
HOT static void consider_line(struct support *best, const struct descent *wheel,
                              const struct line_cursor *line, int32_t t, int32_t along) {
    const q16 rise = line->ahead.y - line->behind.y;
    const int32_t d = rise == 0 ? wheel->radius : wheel->d;
    fine y = fine_of(line->behind.y, d);
    if (rise != 0) {
        const uint32_t share_q30 =
            trundle_scaled_quotient((uint32_t)along, (uint32_t)fine_length(wheel->run), 30);
        y += (trundle_product(rise, (int32_t)share_q30) + ONE(30 + 16 - FINE_Q - 1)) >>
             (30 + 16 - FINE_Q);
    }
    consider(best, y, t, d, line->behind.x);
}

/* The square root is spared if the node is surely outside a wheel at the best height so far. That
 * test is in Q10, with the node's offsets rounded down and the radius up. */
HOT static void consider_node(struct support *best, int32_t radius, const trundle_point *node,
                              int32_t t) {
    const q16 centre_y = whole_part(best->y);
    if (node->y < centre_y) {
        const uint32_t below = ((uint32_t)centre_y - (uint32_t)node->y) >> (16 - 10);
        const uint32_t aside = magnitude(t) >> (FINE_Q - 10);
        const uint32_t reach = ((uint32_t)radius >> (FINE_Q - 10)) + 1;
        if (below > reach || below * below + aside * aside > reach * reach) {
            return;
        }
    }
    const int32_t d = trundle_other_leg(radius, t);
    consider(best, fine_of(node->y, d), t, d, node->x);
}

/* For a contact whose x is known to lie from `first` to `last`. */
HOT static void find_support(const trundle_path *path, fine x, q16 first, q16 last,
                             struct support *best) {
    const q16 whole_x = whole_part(x);
    struct descent wheel;
    wheel.radius = fine_length(path->radius);
    wheel.run = path->ground.given.strip->spacing;
    wheel.rise = wheel.t = wheel.d = 0;
    /* Only the level lines beyond the strip's ends go further than this. */
    const q16 furthest = path->radius + wheel.run + 1;

    struct line_cursor line;
    last = least(last, whole_x + path->radius);
    trundle_strip_seek(&path->ground, clamp(first, whole_x - path->radius, whole_x + path->radius),
                       &line);
    int32_t ahead =
        fine_length(greatest(line.behind.x, whole_x - furthest) - whole_x) - fraction_part(x);
    best->y = fine_of(Q16_MIN, 0);
    best->t = best->d = best->node_x = 0;
    for (int32_t was_rising = 1;; trundle_strip_next(&path->ground, &line)) {
        const int32_t behind = ahead;
        const q16 rise = line.ahead.y - line.behind.y;
        ahead = fine_length(least(line.ahead.x, whole_x + furthest) - whole_x) - fraction_part(x);
        /* The peak is between 0 and R k. If the line is outside that, 0 serves as well. */
        const int32_t bound =
            magnitude(rise) <= (uint32_t)wheel.run / 8 ? wheel.radius / 8 : wheel.radius;
        const int32_t is_aside = ahead < (rise < 0 ? -bound : 0) || behind > (rise > 0 ? bound : 0);
        const int32_t peak = is_aside ? 0 : peak_of_line(&wheel, rise);
        if (peak <= behind && was_rising) {
            consider_node(best, wheel.radius, &line.behind, behind);
        } else if (peak > behind && peak < ahead) {
            consider_line(best, &wheel, &line, peak, peak - behind);
        }
        was_rising = peak >= ahead;
        if (line.ahead.x > last) {
            if (was_rising) {
                consider_node(best, wheel.radius, &line.ahead, ahead);
            }
            return;
        }
    }
}

HOT static void put_on(const struct search *s, const struct support *support, local x,
                       struct local_wheel *wheel) {
    wheel->x = x;
    wheel->y = fine_to_local(support->y, s->origin.y);
    wheel->spoke_x = round_to(support->t, FINE_Q, LOCAL_Q);
    wheel->spoke_y = -round_to(support->d, FINE_Q, LOCAL_Q);
    wheel->piece = (uint32_t)support->node_x;
    wheel->on_wall = 0;
}

HOT static void rest_between(const struct search *s, local x, q16 first, q16 last,
                             struct local_wheel *wheel) {
    struct support support;
    find_support(s->path, local_to_fine(x, s->origin.x), first, last, &support);
    put_on(s, &support, x, wheel);
}

HOT static void rest(const struct search *s, local x, struct local_wheel *wheel) {
    rest_between(s, x, Q16_MIN, Q16_MAX, wheel);
}

/* The x of a wheel's contact, moved one way by more than rounding can have moved it. */
HOT static q16 beyond_contact(const struct search *s, const struct local_wheel *wheel,
                              int32_t direction) {
    return from_local(contact_x(wheel), s->origin.x) + 2 * direction;
}

enum touch_kind { ON_NODE, ON_LINE, TOO_COARSE };

/* On a slope over 1, or far above the origin, a wheel's height is too coarse to build on. */
HOT static enum touch_kind touch_of(const struct search *s, const struct local_wheel *wheel) {
    const local past_node = contact_x(wheel) - trundle_to_local((q16)wheel->piece, s->origin.x);
    if (magnitude(wheel->spoke_x) >= magnitude(wheel->spoke_y) ||
        magnitude(wheel->y) >= (uint32_t)local_length(LOCAL_LIMIT) / 2) {
        return TOO_COARSE;
    }
    return past_node == 0 ? ON_NODE : past_node > 2 * LOCAL_LSB ? ON_LINE : TOO_COARSE;
}

/* Contacts only move forward as the centre does, so this one is between the bracket's. If those
 * are on one line the path is straight, and if they are on one node it is an arc. */
HOT static void rest_in_bracket(struct search *s, local x) {
    const struct local_wheel *low = &s->low;
    const struct local_wheel *high = &s->high;
    struct local_wheel *trial = &s->trial;
    const enum touch_kind touch = low->piece == high->piece ? touch_of(s, low) : TOO_COARSE;
    if (touch == TOO_COARSE || touch != touch_of(s, high)) {
        const q16 from = beyond_contact(s, low, -s->direction);
        const q16 to = beyond_contact(s, high, s->direction);
        rest_between(s, x, least(from, to), greatest(from, to), trial);
        return;
    }
    trundle_copy_wheel(trial, low);
    trial->x = x;
    if (touch == ON_LINE) {
        trial->y += trundle_muldiv(high->y - low->y, x - low->x, high->x - low->x);
    } else {
        trial->spoke_x = contact_x(low) - x;
        trial->spoke_y = -trundle_other_leg(local_length(s->path->radius), trial->spoke_x);
        trial->y += low->spoke_y - trial->spoke_y;
    }
}

HOT static void begin_on(struct search *s, const struct support *support, fine x) {
    s->origin.y = whole_part(support->y);
    put_on(s, support, fine_to_local(x, s->origin.x), &s->start);
}

HOT static trundle_status begin_at_centre(struct search *s) {
    const fine x = fine_of(s->origin.x, 0);
    struct support support;
    find_support(s->path, x, Q16_MIN, Q16_MAX, &support);
    begin_on(s, &support, x);
    return TRUNDLE_OK;
}

/* Contacts only move forward as the centre does, so halving finds the first that gets to a node. */
COMPACT static fine first_to_touch(const trundle_path *path, q16 node_x) {
    const fine node = fine_of(node_x, 0);
    int32_t enough = fine_length(path->radius);
    for (int32_t short_of = -enough - 1; enough - short_of > 1;) {
        struct support support;
        const int32_t middle = short_of + (enough - short_of) / 2;
        find_support(path, node + middle, Q16_MIN, Q16_MAX, &support);
        if (support.node_x >= node_x) {
            enough = middle;
        } else {
            short_of = middle;
        }
    }
    return node + enough;
}

/* Finds where the centre would be, and then whether the wheel that rests there touches the origin.
 */
COMPACT static trundle_status begin_at_contact(struct search *s) {
    const trundle_path *path = s->path;
    const fine contact = fine_of(s->origin.x, 0);
    struct line_cursor line;
    struct support support;
    fine x = 0;
    trundle_strip_seek(&path->ground, s->origin.x, &line);
    if (line.behind.x == s->origin.x) {
        x = first_to_touch(path, s->origin.x);
    } else {
        struct direction unit;
        trundle_normalise(path->ground.given.strip->spacing, line.ahead.y - line.behind.y, &unit);
        x = contact - trundle_mul_q30(fine_length(path->radius), unit.sine);
    }
    find_support(path, x, Q16_MIN, Q16_MAX, &support);
    begin_on(s, &support, x);
    return magnitude((int32_t)(x + support.t - contact)) > CONTACT_SLACK ? TRUNDLE_UNREACHABLE
                                                                         : TRUNDLE_OK;
}

/* ---- Reaching ---- */

struct range {
    int32_t least, greatest;
};

ALWAYS_INLINE void widen(struct range *range, int32_t value) {
    range->least = least(range->least, value);
    range->greatest = greatest(range->greatest, value);
}

/* The rise that a wheel's own slope makes over one spacing. */
COMPACT static q16 rise_of_path(const struct local_wheel *wheel, q16 spacing) {
    return trundle_muldiv(wheel->spoke_x, spacing, -wheel->spoke_y);
}

/* Between two wheels the path is parallel to the lines between their contacts, or turns on a node
 * from one such line to the next. A wheel on a node has turned only part of the way. */
COMPACT static q16 spread_in_bracket(const struct search *s) {
    const trundle_prepared_ground *ground = &s->path->ground;
    const q16 spacing = ground->given.strip->spacing;
    const struct local_wheel *first = s->direction > 0 ? &s->low : &s->high;
    const struct local_wheel *last = s->direction > 0 ? &s->high : &s->low;
    const fine from = local_to_fine(contact_x(first), s->origin.x);
    const fine to = local_to_fine(contact_x(last), s->origin.x);

    struct range rises = {INT32_MAX, INT32_MIN};
    struct line_cursor line;
    trundle_strip_seek(ground, whole_part(from), &line);
    if (from == fine_of(line.behind.x, 0) && s->path->radius > 0) {
        widen(&rises, rise_of_path(first, spacing));
    }
    if (from != to) {
        widen(&rises, line.ahead.y - line.behind.y);
    }
    while (fine_of(line.ahead.x, 0) < to) {
        trundle_strip_next(ground, &line);
        widen(&rises, line.ahead.y - line.behind.y);
    }
    if ((to == from || to == fine_of(line.ahead.x, 0)) && s->path->radius > 0) {
        widen(&rises, rise_of_path(last, spacing));
    }
    uint32_t spread = trundle_muldiv_unsigned((uint32_t)rises.greatest - (uint32_t)rises.least,
                                              Q16_ONE, (uint32_t)spacing);
    return spread < Q16_MAX ? (q16)spread + 1 : Q16_MAX;
}

HOT static void rest_beyond_low(struct search *s, local x) {
    const q16 from = beyond_contact(s, &s->low, -s->direction);
    const int32_t is_forward = s->direction > 0;
    rest_between(s, x, is_forward ? from : Q16_MIN, is_forward ? Q16_MAX : from, &s->high);
}

HOT static q16 step_to(struct search *s, local x) {
    rest_beyond_low(s, x);
    return spread_in_bracket(s);
}

/* Whether a bracket of a whole link's width holds just one crossing. It does if the pivot is on a
 * path no steeper than 1. It does too if the path keeps within D of the pivot's height and its
 * slope within S, where D^2 (1 + S^2) < L^2: wherever it could cross, it is then heading outward.
 */
HOT static int32_t crosses_once(const struct search *s) {
    const trundle_prepared_ground *ground = &s->path->ground;
    const struct local_wheel *first = s->direction > 0 ? &s->low : &s->high;
    const struct local_wheel *last = s->direction > 0 ? &s->high : &s->low;
    const int32_t starts_at_pivot = s->start.y == s->pivot_y;
    const local radius = local_length(s->path->radius);
    const local longest_spoke = greatest(last->x - contact_x(first), contact_x(last) - first->x);
    if (starts_at_pivot && longest_spoke < radius / 16 * 11) {
        return 1; /* no spoke leans by 45 degrees */
    }

    const q16 end = from_local(greatest(last->x, contact_x(last)), s->origin.x) + 1;
    struct line_cursor line;
    trundle_strip_seek(ground, from_local(least(first->x, contact_x(first)), s->origin.x) - 1,
                       &line);
    struct range heights = {line.behind.y, line.behind.y};
    uint32_t steepest_rise = 0;
    for (;; trundle_strip_next(ground, &line)) {
        const uint32_t rise = magnitude(line.ahead.y - line.behind.y);
        steepest_rise = rise > steepest_rise ? rise : steepest_rise;
        widen(&heights, line.ahead.y);
        if (line.ahead.x > end) {
            break;
        }
    }
    const q16 spacing = ground->given.strip->spacing;
    if (starts_at_pivot && steepest_rise <= (uint32_t)spacing) {
        return 1;
    }
    const q16 level = from_local(s->pivot_y - radius, s->origin.y); /* would hold it at the pivot */
    const q16 d = greatest(q16_sub(heights.greatest, level), q16_sub(level, heights.least));
    const q16 length = rescale(s->link->length, LOCAL_Q, 16);
    if (d >= length) {
        return 0;
    }
    const q16 d_times_s = least(trundle_muldiv(d + 1, (q16)steepest_rise, spacing), length) + 1;
    return trundle_excess(s->link, local_length(d + 1), local_length(d_times_s)) < 0;
}

HOT static void enclose(struct search *s) {
    trundle_copy_wheel(&s->low, &s->start);
    rest_beyond_low(s, s->low.x + s->link->length * s->direction);
    s->rounds++;
    if (!crosses_once(s)) {
        trundle_march(s, step_to);
    }
}

static const struct path_solver solver = {
    .begin_at_centre = begin_at_centre,
    .begin_at_contact = begin_at_contact,
    .rest = rest,
    .rest_in_bracket = rest_in_bracket,
    .enclose = enclose,
    .reach = trundle_reach_by_bracket,

    .meter = METER_CELLS,
    .may_change = 1,
};

const trundle_ground_kind trundle_strip_kind = {
    .solver = &solver,
    .family = GROUND_POLYLINE,
    .prepare = trundle_strip_prepare,
    .seek = trundle_strip_seek,
    .next = trundle_strip_next,
    .pass = trundle_strip_pass,
};
