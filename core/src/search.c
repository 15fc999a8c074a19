/* Narrowing a bracket on the centre path, whatever the ground. */
#include "search.h"

#define AIMED_ROUNDS 12
#define MOST_ROUNDS 80

COMPACT void trundle_copy_spot(spot *to, const spot *from) {
    to->x = from->x;
    to->y = from->y;
    to->lean_x = from->lean_x;
    to->lean_y = from->lean_y;
    to->piece = from->piece;
    to->on_wall = from->on_wall;
}

/* Compares squares, in a unit that makes the wheelbase 30 bits long. */
COMPACT local trundle_excess(search *s, const spot *wheel) {
    const trundle_prepared *prepared = &s->scene->prepared;
    uint32_t limit = (uint32_t)s->scene->vehicle.wheelbase * (LOCAL_LSB + 4);
    uint32_t dx = magnitude(wheel->x - s->rear.x);
    uint32_t dy = magnitude(difference(wheel->y, s->rear.y));
    int32_t sum = square((int32_t)((dx < limit ? dx : limit) << prepared->shift)) -
                  prepared->wheelbase_squared;
    return (sum + square((int32_t)((dy < limit ? dy : limit) << prepared->shift))) >>
           prepared->shift;
}

COMPACT void trundle_try_between(search *s, int32_t fraction) {
    s->rounds++;
    trundle_copy_spot(&s->trial, &s->low);
    if (s->high.x > s->low.x + 1) {
        local x = trundle_dot(s->high.x - 1, fraction, s->low.x + 1, Q30_ONE - fraction);
        s->scene->ground.kind->rest(s, x, &s->trial);
    } else {
        s->trial.y = trundle_dot(s->high.y, fraction, s->low.y, Q30_ONE - fraction);
        s->trial.lean_y += mul_q30(s->high.lean_y - s->low.lean_y, fraction);
    }
}

/* False position, the Illinois way: aim where the straight line through the bracket's ends misses
 * by nothing, and halve the miss of an end that is left in place twice. That takes about 5 rounds.
 * If it is slow, halving takes over, which reaches the last bit of any bracket within MOST_ROUNDS.
 */
COMPACT void trundle_close_in(search *s, local (*miss)(search *s, const spot *wheel)) {
    uint32_t short_by = magnitude(miss(s, &s->low));
    uint32_t over_by = magnitude(miss(s, &s->high));
    local last_missed = 0;
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        uint32_t fraction = Q30_ONE / 2;
        if (round < AIMED_ROUNDS) {
            fraction = trundle_share(short_by, Q30_ONE, short_by + over_by + 1);
        }
        trundle_try_between(s, (int32_t)fraction);
        if (miss == trundle_excess) {
            TRUNDLE_TRACE(from_local(s->trial.x, s->x), from_local(s->trial.y, s->y));
        }
        local missed = miss(s, &s->trial);
        if (missed < -2) {
            trundle_copy_spot(&s->low, &s->trial);
            short_by = 0U - (uint32_t)missed;
            over_by >>= last_missed < 0;
        } else if (missed > 2) {
            trundle_copy_spot(&s->high, &s->trial);
            over_by = (uint32_t)missed;
            short_by >>= last_missed > 0;
        } else {
            return;
        }
        last_missed = missed;
    }
}
