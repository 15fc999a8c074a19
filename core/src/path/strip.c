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

/* For a line whose node behind is at the offset `behind`. */
HOT static void consider_line(struct support *best, const struct line_cursor *line, q16 run,
                              int32_t radius, fine behind) {
    const q16 rise = line->ahead.y - line->behind.y;
    struct direction unit;
    trundle_normalise(run, rise, &unit);
    const int32_t t = trundle_mul_q30(radius, unit.sine);
    const int32_t d = trundle_mul_q30(radius, unit.cosine);
    fine y = fine_of(line->behind.y, d);
    if (rise != 0) {
        const int32_t along = clamp((int32_t)(t - behind), 0, fine_length(run));
        const uint64_t area = (uint64_t)trundle_product(along, (q16)magnitude(rise));
        const fine climb = (fine)trundle_divide_wide(area + (uint32_t)run / 2, (uint32_t)run);
        y += rise < 0 ? -climb : climb;
    }
    consider(best, y, t, d, line->behind.x);
}

/* A node under the wheel. Its drop takes a square root, so it is put off until it is needed. */
struct node {
    int32_t radius, t, d;
};

#define NOT_YET (-1)

/* Whether k - t / d is positive at a node, for k = rise / run. As d <= R, the second term outweighs
 * any k up to 1/8 where t is beyond R / 8. */
HOT static int32_t is_rising(const struct line_cursor *line, q16 run, struct node *node) {
    const q16 rise = line->ahead.y - line->behind.y;
    const int32_t t = node->t;
    if (magnitude(t) > (uint32_t)node->radius / 8 && (t < 0 ? -rise : rise) <= run / 8) {
        return t < 0;
    }
    if (node->d == NOT_YET) {
        node->d = trundle_other_leg(node->radius, t);
    }
    return trundle_product(rise, node->d) > trundle_product(t, run);
}

HOT static void find_support(const trundle_path *path, fine x, struct support *best) {
    const q16 run = path->ground.given.strip->spacing;
    const int32_t radius = fine_length(path->radius);
    struct line_cursor line;
    trundle_strip_seek(&path->ground, whole_part(x - radius), &line);
    best->y = INT64_MIN;
    int32_t starts_rising = 1; /* as it does at the wheel's rear side */
    for (;;) {
        const fine ahead = fine_of(line.ahead.x, 0) - x;
        struct node node = {radius, (int32_t)ahead, NOT_YET};
        const int32_t ends_rising = ahead <= radius && is_rising(&line, run, &node);
        if (starts_rising && !ends_rising) {
            consider_line(best, &line, run, radius, fine_of(line.behind.x, 0) - x);
        }
        if (ahead > radius) {
            return;
        }
        trundle_strip_next(&path->ground, &line);
        starts_rising = is_rising(&line, run, &node);
        if (ends_rising && !starts_rising) {
            TRUNDLE_ASSERT(node.d != NOT_YET); /* the short cut gives both lines one answer */
            consider(best, fine_of(line.behind.y, node.d), node.t, node.d, line.behind.x);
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

HOT static void rest(const struct search *s, local x, struct local_wheel *wheel) {
    struct support support;
    find_support(s->path, local_to_fine(x, s->origin.x), &support);
    put_on(s, &support, x, wheel);
}

/* Whether its contact is clear of the node behind. On a slope over 1, or far above the origin, its
 * height is too coarse to build on. */
HOT static int32_t is_inside_line(const struct search *s, const struct local_wheel *wheel) {
    return contact_x(wheel) > trundle_to_local((q16)wheel->piece, s->origin.x) + 2 * LOCAL_LSB &&
           magnitude(wheel->spoke_x) < magnitude(wheel->spoke_y) &&
           magnitude(wheel->y) < (uint32_t)local_length(LOCAL_LIMIT) / 2;
}

/* Contacts only move forward as the centre does. So between two wheels that rest inside one line,
 * every wheel does, and the path is straight. */
HOT static void rest_in_bracket(struct search *s, local x) {
    const struct local_wheel *low = &s->low;
    const struct local_wheel *high = &s->high;
    if (low->piece != high->piece || !is_inside_line(s, low) || !is_inside_line(s, high)) {
        rest(s, x, &s->trial);
        return;
    }
    trundle_copy_wheel(&s->trial, low);
    s->trial.x = x;
    s->trial.y += trundle_muldiv(high->y - low->y, x - low->x, high->x - low->x);
}

HOT static void begin_on(struct search *s, const struct support *support, fine x) {
    s->origin.y = whole_part(support->y);
    put_on(s, support, fine_to_local(x, s->origin.x), &s->start);
}

HOT static trundle_status begin_at_centre(struct search *s) {
    const fine x = fine_of(s->origin.x, 0);
    struct support support;
    find_support(s->path, x, &support);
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
        find_support(path, node + middle, &support);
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
    find_support(path, x, &support);
    begin_on(s, &support, x);
    return magnitude((int32_t)(x + support.t - contact)) > CONTACT_SLACK ? TRUNDLE_UNREACHABLE
                                                                         : TRUNDLE_OK;
}

/* ---- Reaching ---- */

struct range {
    int32_t least, greatest;
};

HOT static void widen(struct range *range, int32_t value) {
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

HOT static q16 step_to(struct search *s, local x) {
    rest(s, x, &s->high);
    return spread_in_bracket(s);
}

HOT static void enclose(struct search *s) {
    trundle_march(s, step_to);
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
    .advance = trundle_strip_advance,
};
