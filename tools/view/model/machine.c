/* Working machines, whose wheels stand clear of a narrow chassis. */
#include "view/model/bodies.h"

static const struct rgba cab_glass = {52, 98, 130, 200};
static const struct rgba solar_cell = {24, 40, 84, 150};

/* The half width that leaves the wheels room to steer. */
static float between_wheels(const struct body_shape *form) {
    return fmaxf(form->track / 2 - 1.1F * form->axles[1].tyre, 0.1F * form->module);
}

/* A panel of cells on top, and a mast with two cameras. Between rockers, the hull is only as long
 * as the underside, and leaves them in sight. */
void add_rover(struct mesh *shape, const struct body_shape *form) {
    enum { PANELS = 3 };
    const float m = form->module;
    const bool slung = form->has_rockers;
    const bool cut_short = slung && form->underside_count > 0;
    const float half = slung ? fmaxf(linkage_plane(form) - 0.45F * form->axles[0].height, 0.05F * m)
                             : between_wheels(form);
    const float tail = cut_short ? to_metres(form->underside[0].x) : form->extent.tail;
    const float nose =
        cut_short ? to_metres(form->underside[form->underside_count - 1].x) : form->extent.nose;
    const float deck = fmaxf(form->belt - 0.02F * m, form->pivot.y + 0.08F * m);
    const float mast = glm_lerp(tail, nose, 0.82F);
    add_slab(shape, form, steel, (struct slab){tail, nose, half, 0, 0.04F * m});
    add_slab(shape, form, cream,
             (struct slab){glm_lerp(tail, nose, 0.06F), mast, 0.9F * half, deck - 0.1F * m, 0});
    add_case(shape, paint, xy(glm_lerp(tail, nose, 0.02F), deck - 0.12F * m),
             xy(glm_lerp(tail, nose, 0.97F), deck), 1.03F * half, 0.03F * m);
    for (uint32_t i = 0; i < PANELS; i++) {
        const float from = glm_lerp(tail, mast, 0.9F * (float)i / (float)PANELS);
        const float to = glm_lerp(tail, mast, 0.9F * ((float)i + 0.95F) / (float)PANELS);
        add_case(shape, solar_cell, xy(from, deck), xy(to, deck + 0.02F * m),
                 (slung ? 0.9F : 1.25F) * half, 0);
    }
    const vec3s head = xyz(mast, fmaxf(form->extent.height + 0.05F * m, deck + 0.25F * m), 0);
    shape->colour = chrome;
    mesh_rod(shape, xyz(head.x, deck, 0), head, 0.018F * m);
    add_block(shape, cream, head, xyz(0.045F * m, 0.04F * m, 0.11F * m));
    for (int32_t side = -1; side <= 1; side += 2) {
        add_headlamp(shape, xyz(head.x + 0.045F * m, head.y, (float)side * 0.055F * m), 0.02F * m);
    }
}

/* Glass between four posts, under a roof. */
static void add_cab(struct mesh *shape, vec2s low, vec2s high, float half, float m) {
    add_case(shape, cab_glass, low, xy(high.x, high.y - 0.02F * m), half, 0.02F * m);
    shape->colour = trim;
    for (uint32_t i = 0; i < 4; i++) {
        const float x = i % 2 == 0 ? low.x : high.x;
        const float z = i < 2 ? half : -half;
        mesh_rod(shape, xyz(x, low.y, z), xyz(x, high.y - 0.02F * m, z), 0.016F * m);
    }
    add_case(shape, cream, xy(low.x - 0.05F * m, high.y - 0.05F * m),
             xy(high.x + 0.07F * m, high.y), half + 0.04F * m, 0.025F * m);
}

/* A cab between the big wheels, and a long bonnet with an exhaust stack. */
void add_farm_tractor(struct mesh *shape, const struct body_shape *form) {
    const float m = form->module;
    const struct body_extent *size = &form->extent;
    const struct axle_shape *rear = &form->axles[0];
    const float cab_half = fmaxf(form->track / 2 - 0.6F * rear->tyre, 0.12F * m);
    const float half = fminf(between_wheels(form), 0.15F * m);
    const float floor = fmaxf(1.25F * rear->height, shape_underside(form, 0) + 0.06F * m);
    const float bonnet = floor + 0.24F * m;
    const float dash = 0.42F * form->wheelbase;
    const float nose = fminf(size->nose, form->wheelbase + 1.1F * form->axles[1].arch);
    add_slab(shape, form, trim, (struct slab){size->tail, size->nose, half, 0, 0.07F * m});
    add_slab(shape, form, steel, (struct slab){-0.3F * rear->arch, nose, 0.85F * half, floor, 0});
    add_case(shape, paint, xy(dash - 0.05F * m, floor), xy(nose, bonnet), 1.1F * half, 0.06F * m);
    add_case(shape, trim, xy(nose - 0.05F * m, floor + 0.03F * m),
             xy(nose + 0.008F * m, bonnet - 0.05F * m), 0.7F * half, 0.01F * m);
    add_case(shape, paint, xy(-0.5F * rear->arch, floor), xy(dash, bonnet), cab_half, 0.03F * m);
    add_cab(shape, xy(-0.45F * rear->arch, bonnet - 0.02F * m),
            xy(dash - 0.02F * m, fmaxf(size->height, bonnet + 0.2F * m)), 0.94F * cab_half, m);
    add_wings(shape, form, paint);
    shape->colour = chrome;
    mesh_rod(shape, xyz(dash + 0.14F * m, floor, 1.2F * half),
             xyz(dash + 0.14F * m, bonnet + 0.36F * m, 1.2F * half), 0.018F * m);
    for (int32_t side = -1; side <= 1; side += 2) {
        add_headlamp(shape, xyz(nose + 0.01F * m, bonnet - 0.08F * m, (float)side * 0.5F * half),
                     0.022F * m);
    }
}
