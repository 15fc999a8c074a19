/* A tyre with width. Of a triangle it sees the part between its two sides, whose outline is a line
 * in each side and a piece of each edge. */
#include "section.h"
#include "step.h"

/* An end of an edge, or where the edge crosses a side of the tyre on the way to it. */
static const struct xyz *clipped(const struct xyz *end, const struct xyz *left,
                                 const struct xyz *right, int32_t half_width) {
    if (end->z < -half_width) {
        return left;
    }
    return end->z > half_width ? right : end;
}

/* What touches the tread is pushed square to the axle. */
static void offer_edge(struct section *section, const struct xyz *a, const struct xyz *b,
                       const struct xyz *left, const struct xyz *right) {
    const int32_t half_width = section->tyre->half_width;
    if (least(a->z, b->z) >= half_width || greatest(a->z, b->z) <= -half_width) {
        return;
    }
    const struct xyz *from = clipped(a, left, right, half_width);
    const struct xyz *to = clipped(b, left, right, half_width);
    const int32_t where = trundle_section_offer(section, from, to);
    if (where == NOT_NEARER) {
        return;
    }
    set_xyz(&section->slant, 0, 0, 1);
    if (where == BETWEEN) {
        const struct direction *along = &section->along;
        const int32_t before = -trundle_mix_q30(from->x, along->cosine, from->y, along->sine);
        const int32_t after = trundle_mix_q30(to->x, along->cosine, to->y, along->sine);
        const int32_t share_q30 = trundle_share_q30(before, greatest(before + after, 1));
        section->nearest.z = from->z + trundle_scale_q30(to->z - from->z, share_q30);
    } else if (magnitude(section->nearest.z) == (uint32_t)half_width) { /* on the rim */
        subtract(&section->slant, b, a);
    }
}

/* In the view's x and y alone. */
static int64_t flat_cross(const struct xyz *a, const struct xyz *b) {
    return trundle_product(a->x, b->y) - trundle_product(a->y, b->x);
}

/* A face beside the tyre can be in it with every edge outside. Then the axle runs through it, at
 * the mean of the corners, each weighted by the area that the centre makes with the other two. */
static void offer_inside(struct section *section, const struct xyz *const corners[3]) {
    const struct xyz *a = corners[0];
    const struct xyz *b = corners[1];
    const struct xyz *c = corners[2];
    if (greatest(a->y, greatest(b->y, c->y)) < 0 || least(a->x, least(b->x, c->x)) > 0 ||
        greatest(a->x, greatest(b->x, c->x)) < 0) {
        return;
    }
    const int64_t of_a = flat_cross(b, c);
    const int64_t of_b = flat_cross(c, a);
    const int64_t of_c = flat_cross(a, b);
    const int64_t whole = of_a + of_b + of_c;
    if (whole == 0 || ((of_a < 0 || of_b < 0 || of_c < 0) && (of_a > 0 || of_b > 0 || of_c > 0))) {
        return;
    }
    const int32_t z = a->z + trundle_mix_q30(b->z - a->z, trundle_share_q30(of_b, whole),
                                             c->z - a->z, trundle_share_q30(of_c, whole));
    if (magnitude(z) < (uint32_t)section->tyre->half_width) {
        trundle_section_limit(section, 0);
        section->found = FOUND_AXLE;
        set_xyz(&section->nearest, 0, 0, z);
        struct xyz triangle[3];
        for (int32_t i = 0; i < 3; i++) {
            copy_xyz(&triangle[i], corners[i]);
        }
        (void)trundle_is_steep(triangle, &section->slant); /* for its normal */
        section->slant.z |= 1;                             /* which must not be 0 */
    }
}

static void cut(struct section *section, const struct xyz *const corners[3]) {
    struct xyz left[3];
    struct xyz right[3];
    trundle_section_cut(section, corners, -section->tyre->half_width, left);
    trundle_section_cut(section, corners, section->tyre->half_width, right);
    for (int32_t i = 0; i < 3; i++) {
        offer_edge(section, corners[i], corners[next_corner(i)], &left[i], &right[i]);
    }
    offer_inside(section, corners);
}

const trundle_tyre_kind trundle_wide_tyre = {.cut = cut};
