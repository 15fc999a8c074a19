/* Marches along the path in steps that provably hold no crossing, until one provably holds just
 * one.
 *
 * Over a step of width w, let the path's slope k stay within a range of width `spread`. Then
 *
 *     it strays from its chord by at most        sag = w spread / 4
 *     its distance r from the pivot has          r dr/dx = dx + dy k
 *
 * So a step holds no crossing if both its ends are inside the circle by the sag. It holds at most
 * one if dx + dy k starts out positive for every such k, and cannot fall, which is so if spread
 * <= 2. A step that proves nothing is halved, and one with no crossing is doubled. */
#include "march.h"

#include "../fixed/divide.h"

/* Whether a centre would be inside the circle if it were `sag` further above or below. */
COMPACT static int32_t is_inside(const struct search *s, const struct local_wheel *wheel,
                                 local sag) {
    uint32_t dy = magnitude(wrapping_sub(wheel->y, s->pivot_y)) + (uint32_t)sag;
    return dy < (uint32_t)s->link->length &&
           trundle_excess(s->link, wheel->x - s->pivot_x, (local)dy) < 0;
}

/* Whether dx + dy k >= 0 at s->low, with k = chord's slope +- spread. Each term is times w / 4. */
COMPACT static int32_t heads_outward(const struct search *s, local width, local sag) {
    local dx = (s->low.x - s->pivot_x) * s->direction;
    local dy = s->low.y - s->pivot_y;
    local worst_rise = (s->high.y >> 2) - (s->low.y >> 2) + (dy < 0 ? sag : -sag);
    return trundle_product(dx, width >> 2) + trundle_product(dy, worst_rise) >= 0;
}

COMPACT void trundle_march(struct search *s, march_step *step_to) {
    local left = s->link->length; /* no crossing is further than this from s->low */
    local width = left;
    trundle_copy_wheel(&s->low, &s->start);
    for (;;) {
        width = least(width, left);
        q16 spread = step_to(s, s->low.x + width * s->direction);
        local sag = trundle_muldiv(width, spread, Q16_INT(4));
        s->rounds++;
        if (width > 1 && !(spread <= Q16_INT(2) && heads_outward(s, width, sag)) &&
            !(is_inside(s, &s->high, sag) && is_inside(s, &s->low, sag))) {
            width >>= 1;
        } else if (width < left && is_inside(s, &s->high, 0)) {
            trundle_copy_wheel(&s->low, &s->high);
            left -= width;
            width *= 2;
        } else {
            return;
        }
    }
}
