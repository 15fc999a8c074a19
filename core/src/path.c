#include "path.h"

NEVER_INLINE void trundle_copy_spot(spot *to, const spot *from) {
    to->x = from->x;
    to->y = from->y;
    to->lean_x = from->lean_x;
    to->lean_y = from->lean_y;
    to->piece = from->piece;
    to->on_wall = from->on_wall;
}

/* Q22 holds 512 m, which is more than any wheelbase. */
int64_t trundle_excess(const trundle_scene *scene, const spot *rear, fine x, fine y) {
    int32_t wheelbase = scene->vehicle.wheelbase * 64;
    int64_t dx = (x - rear->x) >> 2;
    int64_t dy = (y - rear->y) >> 2;
    if (!fits_32_bits(dx) || !fits_32_bits(dy)) {
        return (int64_t)1 << 62;
    }
    return trundle_product((int32_t)dx, (int32_t)dx) - trundle_product(wheelbase, wheelbase) +
           trundle_product((int32_t)dy, (int32_t)dy);
}

/* Of up to 2^42, in two parts so that no product overflows. */
COMPACT static fine fraction_of(fine whole, int32_t fraction) {
    return (trundle_product((int32_t)(whole >> 12), fraction) >> 12) +
           (((int32_t)(whole & 0xFFF) * (fraction >> 6)) >> 18);
}

COMPACT void trundle_between(const trundle_scene *scene, const bracket *ends, int32_t fraction,
                             spot *trial) {
    const spot *low = &ends->low;
    fine inner_width = ends->high.x - low->x - 1;
    trundle_copy_spot(trial, low);
    if (inner_width > 0) {
        scene->ground.kind->rest(scene, low->x + 1 + fraction_of(inner_width, fraction), trial);
    } else {
        trial->y += fraction_of(ends->high.y - low->y, fraction);
        trial->lean_y += (int32_t)fraction_of(ends->high.lean_y - low->lean_y, fraction);
    }
}
