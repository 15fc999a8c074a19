#include "view/model/bodies.h"

enum { ROUND_STEPS = 36, HUB_STEPS = 12, SPOKES = 5, GROOVES = 14 };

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
        scaled[i] = xy(section[i].x * form->radius, section[i].y * form->tyre);
    }
    mesh_arc(shape, scaled, count, angles.x, angles.y, steps);
}

static void add_tyre(struct mesh *shape, const struct axle_shape *form) {
    static const vec2s tyre[] = {{{0, -0.45F}},   {{0.85F, -0.5F}}, {{0.96F, -0.43F}},
                                 {{1, -0.28F}},   {{1, 0.28F}},     {{0.96F, 0.43F}},
                                 {{0.84F, 0.5F}}, {{0.62F, 0.44F}}};
    static const vec2s groove[] = {
        {{1.002F, 0.06F}}, {{1.002F, 0.285F}}, {{0.963F, 0.436F}}, {{0.87F, 0.492F}}};
    static const vec2s marker[] = {{{0.82F, 0.505F}}, {{0.7F, 0.48F}}};
    shape->colour = rubber;
    add_sweep(shape, form, tyre, COUNT(tyre), xy(0, 2 * GLM_PIf), ROUND_STEPS);

    const mat4s placement = shape->placement;
    shape->colour = recess;
    for (uint32_t i = 0; i < 2 * GROOVES; i++) { /* staggered, on each shoulder in turn */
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
    const float r = form->radius;
    const float w = form->tyre;
    const vec3s ridge[] = {xyz(0, -0.14F * r, 0.3F * w),  xyz(0.6F * r, -0.09F * r, 0.3F * w),
                           xyz(0, -0.09F * r, 0.48F * w), xyz(0.6F * r, -0.055F * r, 0.42F * w),
                           xyz(0, 0.09F * r, 0.48F * w),  xyz(0.6F * r, 0.055F * r, 0.42F * w),
                           xyz(0, 0.14F * r, 0.3F * w),   xyz(0.6F * r, 0.09F * r, 0.3F * w)};
    shape->placement = glms_rotate_z(placement, angle);
    mesh_grid(shape, ridge, 4, 2);
    shape->placement = placement;
}

static void add_rim(struct mesh *shape, const struct axle_shape *form) {
    static const vec2s well[] = {{{0.58F, 0.4F}}, {{0, 0.2F}}};
    static const vec2s lip[] = {{{0.64F, 0.43F}}, {{0.6F, 0.49F}}, {{0.54F, 0.36F}}};
    static const vec2s hub[] = {{{0.17F, 0.48F}}, {{0.13F, 0.53F}}, {{0, 0.55F}}};
    const vec2s all_round = xy(0, 2 * GLM_PIf);
    shape->colour = recess;
    add_sweep(shape, form, well, COUNT(well), all_round, HUB_STEPS * 2);
    shape->colour = hub_blue;
    add_sweep(shape, form, hub, COUNT(hub), all_round, HUB_STEPS);
    shape->colour = alloy;
    add_sweep(shape, form, lip, COUNT(lip), all_round, ROUND_STEPS);
    for (uint32_t i = 0; i < SPOKES; i++) {
        add_spoke(shape, form, GLM_PI_2f + 2 * GLM_PIf * (float)i / (float)SPOKES);
    }
}

/* A wheel of radius 0 touches at its centre, so a cone stands there on its point. */
static void add_knife_edge(struct mesh *shape, const struct axle_shape *form) {
    const float r = form->height;
    const vec2s point[] = {xy(0, 0), xy(0.55F * r, 0.9F * r)};
    const vec2s leg[] = {xy(0, 0.9F * r), xy(0.55F * r, 0.9F * r), xy(0.55F * r, 1.1F * r),
                         xy(0.28F * r, 1.15F * r), xy(0.28F * r, 2.2F * r)};
    shape->placement = glms_rotate_x(shape->placement, -GLM_PI_2f);
    shape->colour = marker_yellow;
    mesh_lathe(shape, point, COUNT(point), HUB_STEPS);
    shape->colour = alloy;
    mesh_lathe(shape, leg, COUNT(leg), HUB_STEPS);
}

void add_wheel(struct mesh *shape, const struct axle_shape *form) {
    if (form->radius > 0) {
        add_tyre(shape, form);
        add_rim(shape, form);
    } else {
        add_knife_edge(shape, form);
    }
}

void add_beam_axle(struct mesh *shape, const struct axle_shape *form, float track) {
    shape->colour = rubber;
    if (form->radius > 0) {
        mesh_rod(shape, xyz(0, 0, -track / 2), xyz(0, 0, track / 2), 0.14F * form->radius);
    }
}
