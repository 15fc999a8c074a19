/* Following a disc's touch from one triangle to the next. disc.h has the symbols. */
#include "disc.h"

/* A slope past 2^this would not leave Q20 room for n . f. */
#define STEEPEST_BITS 9

/* A plane or two nearly always finds a touch inside a triangle. If not, it is on an edge. */
#define MOST_PLANES 2

NEVER_INLINE int32_t trundle_disc_move_facet(struct disc *disc, struct patch *patch, int32_t x,
                                             int32_t z) {
    if (facet_holds(patch, &disc->facet, x, z)) {
        return 1;
    }
    if (!trundle_patch_facet(patch, x, z, &disc->facet)) {
        return 0;
    }
    int32_t rise_x = units_of_height(patch, disc->facet.rise_x);
    int32_t rise_z = units_of_height(patch, disc->facet.rise_z);
    if ((magnitude(rise_x) | magnitude(rise_z)) >> patch->cell_bits >= ONE(STEEPEST_BITS)) {
        patch->lack = TRUNDLE_STEEP;
        forget_facet(&disc->facet);
        return 0;
    }
    disc->facet_slope.x = rescale(rise_x, patch->cell_bits, SLOPE_Q);
    disc->facet_slope.z = rescale(rise_z, patch->cell_bits, SLOPE_Q);
    return 1;
}

/* G, on the disc's facet. */
NEVER_INLINE HOT static int32_t ground_at(const struct disc *disc, const struct patch *patch,
                                          int32_t x, int32_t z) {
    return units_of_height(patch, facet_height(patch, &disc->facet, x, z));
}

NEVER_INLINE int32_t trundle_along_normal(const struct slope *slope,
                                          const trundle_direction *direction) {
    int32_t half_rise = mul_short(slope->x, round_to(direction->x, 30, 15)) +
                        mul_short(slope->z, round_to(direction->z, 30, 15));
    return rescale(direction->y, 30, SLOPE_Q) - 2 * half_rise;
}

void trundle_disc_aim(const struct disc *disc, struct touch *touch) {
    int32_t a = -trundle_along_normal(&touch->slope, &disc->axes->forward);
    int32_t b = -trundle_along_normal(&touch->slope, &disc->axes->up);
    trundle_normalise(a, b, &touch->spoke);
    touch->facing = scale_q14(a, touch->spoke.cosine) + scale_q14(b, touch->spoke.sine);
}

int32_t trundle_disc_sample(struct disc *disc, struct patch *patch, struct touch *touch) {
    struct xyz *point = &touch->point;
    trundle_advance(point, &disc->centre, trundle_scale_q30(disc->radius, touch->spoke.cosine),
                    &disc->axes->forward);
    trundle_advance(point, point, trundle_scale_q30(disc->radius, touch->spoke.sine),
                    &disc->axes->up);
    if (!trundle_disc_move_facet(disc, patch, point->x, point->z)) {
        return 0;
    }
    touch->ground = ground_at(disc, patch, point->x, point->z);
    return 1;
}

int32_t trundle_disc_start(struct disc *disc, struct patch *patch, int32_t x, int32_t z) {
    forget_facet(&disc->facet);
    if (!trundle_disc_move_facet(disc, patch, x, z)) {
        return 0;
    }
    disc->touch.ground = ground_at(disc, patch, x, z);
    copy_slope(&disc->touch.slope, &disc->facet_slope);
    disc->touch.is_on_edge = 0;
    return 1;
}

void trundle_disc_follow(struct disc *disc, struct patch *patch) {
    struct touch *touch = &disc->touch;
    /* A touch that was on an edge is likely to be there still. */
    int32_t planes = touch->is_on_edge ? 1 : MOST_PLANES;
    touch->is_on_edge = 0;
    disc->is_searched = 0;
    for (;;) {
        trundle_disc_aim(disc, touch);
        if (!trundle_disc_sample(disc, patch, touch)) {
            disc->facet_slope.x = 0;
            disc->facet_slope.z = 0;
            forget_facet(&disc->facet);
        }
        if (is_same_slope(&touch->slope, &disc->facet_slope)) {
            return;
        }
        if (--planes == 0) {
            trundle_disc_search(disc, patch);
            return;
        }
        copy_slope(&touch->slope, &disc->facet_slope);
    }
}
