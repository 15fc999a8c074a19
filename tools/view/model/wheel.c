#include "view/model/bodies.h"

enum { ROUND_STEPS = 30, HUB_STEPS = 12, SPOKES = 5, GROOVES = 14 };

/* Alpha is gloss. */
static const struct rgba rubber = {52, 53, 58, 14};
static const struct rgba recess = {20, 21, 25, 0};
static const struct rgba alloy = {226, 228, 230, 90};
static const struct rgba hub_blue = {20, 95, 215, 40};
static const struct rgba marker_yellow = {255, 220, 30, 0};

/* Sweeps a section given in radii and tyre widths. */
static void add_sweep(struct mesh *shape, const struct axle_shape *form, const vec2s *section,
                      uint32_t count, vec2s angles, uint32_t steps) {
    vec2s scaled[8];
    for (uint32_t i = 0; i < count; i++) {
        scaled[i] = xy(section[i].x * form->height, section[i].y * form->tyre);
    }
    mesh_arc(shape, scaled, count, angles.x, angles.y, steps);
}

static void add_tyre(struct mesh *shape, const struct axle_shape *form) {
    static const vec2s tyre[] = {{{0, -0.45F}}, {{0.93F, -0.5F}}, {{1, -0.4F}},
                                 {{1, 0.4F}},   {{0.92F, 0.5F}},  {{0.62F, 0.45F}}};
    static const vec2s groove[] = {{{1.002F, 0.06F}}, {{1.002F, 0.405F}}, {{0.925F, 0.506F}}};
    static const vec2s marker[] = {{{0.84F, 0.505F}}, {{0.72F, 0.485F}}};
    shape->colour = rubber;
    add_sweep(shape, form, tyre, COUNT(tyre), xy(0, 2 * GLM_PIf), ROUND_STEPS);

    const mat4s placement = shape->placement;
    shape->colour = recess;
    for (uint32_t i = 0; !shape->plain && i < 2 * GROOVES; i++) { /* on each shoulder in turn */
        const float angle = GLM_PIf * (float)i / (float)GROOVES;
        shape->placement = glms_mat4_mul(placement, mesh_side(i % 2 == 0 ? 1 : -1));
        add_sweep(shape, form, groove, COUNT(groove), xy(angle, angle + 0.09F), 1);
    }
    shape->placement = placement;

    /* Spokes alone can seem to stand still or turn backwards. This is at the top at spin 0. */
    shape->colour = marker_yellow;
    add_sweep(shape, form, marker, COUNT(marker), xy(GLM_PI_2f - 0.3F, GLM_PI_2f + 0.3F), 4);
}

static void add_spoke(struct mesh *shape, const struct axle_shape *form, float angle) {
    const mat4s placement = shape->placement;
    const float r = form->height;
    const float w = form->tyre;
    const vec3s ridge[] = {xyz(0, -0.14F * r, 0.3F * w),  xyz(0.6F * r, -0.09F * r, 0.3F * w),
                           xyz(0, -0.09F * r, 0.48F * w), xyz(0.6F * r, -0.055F * r, 0.42F * w),
                           xyz(0, 0.09F * r, 0.48F * w),  xyz(0.6F * r, 0.055F * r, 0.42F * w),
                           xyz(0, 0.14F * r, 0.3F * w),   xyz(0.6F * r, 0.09F * r, 0.3F * w)};
    shape->placement = glms_rotate_z(placement, angle);
    mesh_grid(shape, ridge, 4, 2);
    shape->placement = placement;
}

void add_wheel(struct mesh *shape, const struct axle_shape *form) {
    static const vec2s well[] = {{{0.58F, 0.4F}}, {{0, 0.2F}}};
    static const vec2s lip[] = {{{0.64F, 0.43F}}, {{0.6F, 0.49F}}, {{0.54F, 0.36F}}};
    static const vec2s hub[] = {{{0.17F, 0.48F}}, {{0.13F, 0.53F}}, {{0, 0.55F}}};
    const vec2s all_round = xy(0, 2 * GLM_PIf);
    add_tyre(shape, form);
    shape->colour = recess;
    add_sweep(shape, form, well, COUNT(well), all_round, HUB_STEPS * 2);
    shape->colour = hub_blue;
    add_sweep(shape, form, hub, COUNT(hub), all_round, HUB_STEPS);
    shape->colour = alloy;
    add_sweep(shape, form, lip, COUNT(lip), all_round, HUB_STEPS * 2);
    for (uint32_t i = 0; i < SPOKES; i++) {
        add_spoke(shape, form, GLM_PI_2f + 2 * GLM_PIf * (float)i / (float)SPOKES);
    }
}
