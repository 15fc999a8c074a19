/* Narrowing a bracket on the centre path, whatever the ground. */
#include "../fixed/divide.h"
#include "../fixed/root.h"
#include "search.h"

#define AIMED_ROUNDS 12
#define MOST_ROUNDS 80
#define TOLERANCE (LOCAL_LSB / 16)

/* (dx^2 + dy^2 - L^2) / U, where the unit U is the power of two just above L. Beyond 9/8 L only the
 * sign matters, so each side is held to that, and the squares fit. */
HOT local trundle_excess(const trundle_link *link, local dx, local dy) {
    const uint32_t limit = (uint32_t)(link->length + link->length / 8);
    const uint32_t x = magnitude(dx) < limit ? magnitude(dx) : limit;
    const uint32_t y = magnitude(dy) < limit ? magnitude(dy) : limit;
    int32_t sum = square_q30((int32_t)(x << link->shift)) - link->length_squared;
    return (sum + square_q30((int32_t)(y << link->shift))) >> link->shift;
}

HOT local trundle_overreach(const struct search *s, const struct local_wheel *wheel) {
    const local far = local_length(LOCAL_LIMIT);
    local dy = clamp(wrapping_sub(wheel->y, s->pivot_y), -far, far);
    return trundle_hypotenuse(wheel->x - s->pivot_x, dy) - s->link->length;
}

/* from + (to - from) fraction, where the difference may not fit. */
COMPACT static local interpolate(local from, local to, int32_t fraction) {
    return from - trundle_mul_q30(from, fraction) + trundle_mul_q30(to, fraction);
}

COMPACT void trundle_try_between(struct search *s, int32_t fraction) {
    const struct local_wheel *low = &s->low;
    const struct local_wheel *high = &s->high;
    if ((high->x - low->x) * s->direction > 1) {
        solver_of(s->path)->rest_in_bracket(
            s, interpolate(low->x + s->direction, high->x - s->direction, fraction));
    } else {
        trundle_copy_wheel(&s->trial, low);
        s->trial.y = interpolate(low->y, high->y, fraction);
        s->trial.spoke_y = interpolate(low->spoke_y, high->spoke_y, fraction);
    }
    note_trial(s);
}

/* False position, the Illinois way: aim where the straight line through the bracket's ends misses
 * by nothing, and halve the miss of an end that is left in place twice. That takes about 4 rounds.
 * If it is slow, halving takes over, which reaches the last bit of any bracket within MOST_ROUNDS.
 */
COMPACT void trundle_close_in(struct search *s) {
    local short_by = greatest(0, -trundle_overreach(s, &s->low));
    local over_by = greatest(0, trundle_overreach(s, &s->high));
    local last_missed = 0;
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        int32_t fraction = ONE(30) / 2;
        if (round < AIMED_ROUNDS) {
            fraction = trundle_muldiv(short_by, ONE(30), short_by + over_by + 1);
        }
        trundle_try_between(s, fraction);
        local missed = trundle_overreach(s, &s->trial);
        if (missed < -TOLERANCE) {
            trundle_copy_wheel(&s->low, &s->trial);
            short_by = -missed;
            over_by = last_missed < 0 ? over_by >> 1 : over_by;
        } else if (missed > TOLERANCE) {
            trundle_copy_wheel(&s->high, &s->trial);
            over_by = missed;
            short_by = last_missed > 0 ? short_by >> 1 : short_by;
        } else {
            return;
        }
        last_missed = missed;
    }
}

HOT void trundle_reach_by_bracket(struct search *s) {
    solver_of(s->path)->enclose(s);
    trundle_close_in(s);
}
