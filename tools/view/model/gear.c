/* The wheels, and what joins them to the body: beam axles, a tandem's beams, rockers and bogies.
 * Each is a part of its own, and gear_build and gear_place keep them in the same order. */
#include "view/model/bodies.h"

enum { ROUND_STEPS = 30, HUB_STEPS = 12, SPOKES = 5, GROOVES = 14 };

/* In radii above a wheel's centre: where a fork crosses the tyre, and where its arm ends. */
#define FORK_TOP 1.2F
#define KINGPIN_TOP 1.6F

static const struct rgba rubber = {52, 53, 58, 14};
static const struct rgba recess = {20, 21, 25, 0};
static const struct rgba alloy = {226, 228, 230, 90};
static const struct rgba hub_blue = {20, 95, 215, 40};
static const struct rgba marker_yellow = {255, 220, 30, 0};

/* What is added next is on a new part. Even indices are on the left, and are mirrored. */
static void start_part(struct mesh *shape, uint32_t index) {
    shape->part++;
    shape->placement = mesh_side(index % 2 == 0 ? -1 : 1);
}

/* Sweeps a section given in radii and tyre widths. */
static void add_sweep(struct mesh *shape, const struct axle_shape *axle, struct rgba colour,
                      const vec2s *section, uint32_t count, vec2s angles, uint32_t steps) {
    vec2s scaled[8];
    for (uint32_t i = 0; i < count; i++) {
        scaled[i] = xy(section[i].x * axle->height, section[i].y * axle->tyre);
    }
    shape->colour = colour;
    mesh_arc(shape, scaled, count, angles.x, angles.y, steps);
}

/* Centred on the origin, with its outside facing +z. */
static void add_wheel(struct mesh *shape, const struct axle_shape *axle) {
    static const vec2s tyre[] = {{{0, -0.45F}}, {{0.93F, -0.5F}}, {{1, -0.4F}},
                                 {{1, 0.4F}},   {{0.92F, 0.5F}},  {{0.62F, 0.45F}}};
    static const vec2s groove[] = {{{1.002F, 0.06F}}, {{1.002F, 0.405F}}, {{0.925F, 0.506F}}};
    static const vec2s marker[] = {{{0.84F, 0.505F}}, {{0.72F, 0.485F}}};
    static const vec2s well[] = {{{0.58F, 0.4F}}, {{0, 0.2F}}};
    static const vec2s lip[] = {{{0.64F, 0.43F}}, {{0.6F, 0.49F}}, {{0.54F, 0.36F}}};
    static const vec2s hub[] = {{{0.17F, 0.48F}}, {{0.13F, 0.53F}}, {{0, 0.55F}}};
    const float r = axle->height;
    const float w = axle->tyre;
    const vec3s spoke[] = {xyz(0, -0.14F * r, 0.3F * w),  xyz(0.6F * r, -0.09F * r, 0.3F * w),
                           xyz(0, -0.09F * r, 0.48F * w), xyz(0.6F * r, -0.055F * r, 0.42F * w),
                           xyz(0, 0.09F * r, 0.48F * w),  xyz(0.6F * r, 0.055F * r, 0.42F * w),
                           xyz(0, 0.14F * r, 0.3F * w),   xyz(0.6F * r, 0.09F * r, 0.3F * w)};
    const vec2s all_round = xy(0, 2 * GLM_PIf);
    const mat4s placement = shape->placement;
    /* Spokes alone can seem to stand still or turn backwards. This is at the top at spin 0. */
    add_sweep(shape, axle, marker_yellow, marker, COUNT(marker), xy(1.27F, GLM_PIf - 1.27F), 4);
    add_sweep(shape, axle, rubber, tyre, COUNT(tyre), all_round, ROUND_STEPS);
    add_sweep(shape, axle, recess, well, COUNT(well), all_round, HUB_STEPS * 2);
    add_sweep(shape, axle, hub_blue, hub, COUNT(hub), all_round, HUB_STEPS);
    add_sweep(shape, axle, alloy, lip, COUNT(lip), all_round, HUB_STEPS * 2);
    for (uint32_t i = 0; i < SPOKES; i++) {
        shape->placement =
            glms_rotate_z(placement, GLM_PI_2f + 2 * GLM_PIf * (float)i / (float)SPOKES);
        mesh_grid(shape, spoke, 4, 2);
    }
    for (uint32_t i = 0; !shape->plain && i < 2 * GROOVES; i++) { /* on each shoulder in turn */
        const float angle = GLM_PIf * (float)i / (float)GROOVES;
        shape->placement = glms_mat4_mul(placement, mesh_side(i % 2 == 0 ? 1 : -1));
        add_sweep(shape, axle, recess, groove, COUNT(groove), xy(angle, angle + 0.09F), 1);
    }
}

static float rod_radius(const struct body_shape *form) {
    return 0.14F * form->axles[REAR_AXLE].height;
}

/* From the middle of a tyre to a rod that clears it. */
static float inboard(const struct body_shape *form) {
    return form->axles[REAR_AXLE].tyre / 2 + 1.5F * rod_radius(form);
}

float rocker_plane(const struct body_shape *form) {
    return form->track / 2 - (form->has_forks ? 0 : inboard(form));
}

/* If there is a bogie, it carries the middle axle and one of the others. */
static bool is_on_bogie(const struct body_shape *form, uint32_t axle) {
    return form->axle_count > MIDDLE_AXLE &&
           (form->bogie.x > form->axles[MIDDLE_AXLE].x) == (axle == FRONT_AXLE);
}

static void add_joint(struct mesh *shape, const struct body_shape *form, vec3s at) {
    const vec3s half = xyz(0, 0, 1.4F * rod_radius(form));
    add_rod(shape, trim, glms_vec3_sub(at, half), glms_vec3_add(at, half), 1.9F * rod_radius(form));
}

/* From a pivot to the hub of an axle's right wheel, or to the top of its fork. */
static void add_arm(struct mesh *shape, const struct body_shape *form, vec3s pivot,
                    uint32_t index) {
    const struct axle_shape *axle = &form->axles[index];
    vec3s end = xyz(axle->x, axle->height, axle->track / 2);
    if (form->has_forks && index != MIDDLE_AXLE) {
        end.y += KINGPIN_TOP * axle->height;
        add_block(shape, trim, end, glms_vec3_fill(1.8F * rod_radius(form)));
    } else {
        end.z -= inboard(form);
        add_joint(shape, form, end);
    }
    add_rod(shape, chrome, pivot, end, rod_radius(form));
}

static void add_fork(struct mesh *shape, const struct body_shape *form, float radius) {
    const vec3s bends[] = {xyz(0, KINGPIN_TOP * radius, 0), xyz(0, FORK_TOP * radius, 0),
                           xyz(0, FORK_TOP * radius, -inboard(form)), xyz(0, 0, -inboard(form))};
    for (uint32_t i = 1; i < COUNT(bends); i++) {
        add_rod(shape, steel, bends[i - 1], bends[i], 0.8F * rod_radius(form));
    }
    add_joint(shape, form, bends[COUNT(bends) - 1]);
}

/* In the body's frame, as they stand on level ground. A rocker that has no bogie gets an empty part
 * in its place. */
static void add_rocker(struct mesh *shape, const struct body_shape *form, uint32_t side) {
    const vec3s pivot = xyz(form->pivot.x, form->pivot.y, rocker_plane(form));
    const vec3s bogie = xyz(form->bogie.x, form->bogie.y, rocker_plane(form));
    start_part(shape, side);
    add_joint(shape, form, pivot);
    add_rod(shape, trim, xyz(pivot.x, pivot.y, 0), pivot, rod_radius(form));
    for (uint32_t i = REAR_AXLE; i <= FRONT_AXLE; i++) {
        if (is_on_bogie(form, i)) {
            add_rod(shape, chrome, pivot, bogie, rod_radius(form));
        } else {
            add_arm(shape, form, pivot, i);
        }
    }
    start_part(shape, side);
    if (form->axle_count > MIDDLE_AXLE) {
        add_joint(shape, form, bogie);
        add_arm(shape, form, bogie, MIDDLE_AXLE);
        add_arm(shape, form, bogie, is_on_bogie(form, FRONT_AXLE) ? FRONT_AXLE : REAR_AXLE);
    }
    for (uint32_t i = REAR_AXLE; form->has_forks && i <= FRONT_AXLE; i++) {
        start_part(shape, side);
        add_fork(shape, form, form->axles[i].height);
    }
}

void gear_build(struct mesh *shape, const struct body_shape *form) {
    const float rod = rod_radius(form);
    for (uint32_t i = 0; i < 2 * form->axle_count; i++) {
        start_part(shape, i);
        add_wheel(shape, &form->axles[i / 2]);
    }
    for (uint32_t side = 0; form->has_rockers && side < 2; side++) {
        add_rocker(shape, form, side);
    }
    for (uint32_t side = 0; form->tandem > 0 && side < 2; side++) {
        start_part(shape, side);
        add_block(shape, steel, xyz(0, 0, -inboard(form)),
                  xyz(0.55F * form->tandem, 1.6F * rod, rod));
    }
    for (uint32_t i = REAR_AXLE; !form->has_rockers && !form->is_trailer && i <= FRONT_AXLE; i++) {
        start_part(shape, 1);
        add_rod(shape, trim, xyz(0, 0, -form->track / 2), xyz(0, 0, form->track / 2), rod);
    }
}

mat4s frame_at(vec3s origin, vec3s up, vec3s right) {
    const vec3s forward = glms_vec3_normalize(glms_vec3_cross(up, right));
    return (mat4s){.col = {glms_vec4(forward, 0), glms_vec4(glms_vec3_cross(right, forward), 0),
                           glms_vec4(right, 0), glms_vec4(origin, 1)}};
}

/* Nose up, about a point of a body's frame. */
static mat4s turned_about(const struct body_shape *form, mat4s frame, vec2s pivot, float angle) {
    const vec3s at = xyz(pivot.x * form->module, pivot.y * form->module, 0);
    return glms_translate(glms_rotate_z(glms_translate(frame, at), angle), glms_vec3_negate(at));
}

/* Spin counts from the vertical. Whole turns come off in double precision, since a long drive has
 * millions of them. A knife edge is drawn as a wheel that stands on it. */
void gear_place(const struct body_shape *form, const struct lens *view,
                const struct body_pose *pose, struct placed_parts *parts) {
    const mat4s body = parts->placements[parts->count - 1];
    vec3s hubs[2 * MOST_AXLES_A_BODY] = {0};
    for (uint32_t i = 0; i < 2 * form->axle_count; i++) {
        const struct axle_shape *axle = &form->axles[i / 2];
        const struct wheel_pose *wheel = &pose->wheels[i];
        const float lift = (axle->height - axle->radius) * form->module;
        const double spin = lift > 0 ? pose->distance / lift : (double)wheel->spin / Q16_ONE;
        hubs[i] = along(lens_local(view, wheel->centre), pose->up, lift);
        parts->placements[parts->count++] = glms_rotate_z(
            frame_at(hubs[i], xyz(0, 1, 0), wheel->axis), (float)-fmod(spin, 2 * GLM_PI));
    }
    for (uint32_t side = 0; form->has_rockers && side < 2; side++) {
        const float angle = side == 0 ? pose->rocker : -pose->rocker;
        const mat4s rocker = turned_about(form, body, form->pivot, angle);
        const mat4s bogie = turned_about(form, rocker, form->bogie, pose->bogies[side]);
        parts->placements[parts->count++] = rocker;
        parts->placements[parts->count++] = bogie;
        for (uint32_t i = side; form->has_forks && i / 2 <= FRONT_AXLE; i += 2) {
            const vec3s up = glms_vec3((is_on_bogie(form, i / 2) ? bogie : rocker).col[1]);
            parts->placements[parts->count++] = frame_at(hubs[i], up, pose->wheels[i].axis);
        }
    }
    for (uint32_t side = 0; form->tandem > 0 && side < 2; side++) {
        const vec3s ahead = hubs[2 * (form->axle_count - 1) + side];
        const vec3s axis = pose->wheels[side].axis;
        const vec3s up = glms_vec3_cross(axis, glms_vec3_sub(ahead, hubs[side]));
        hubs[side] = glms_vec3_center(hubs[side], ahead); /* the rear axle ends at this beam */
        parts->placements[parts->count++] = frame_at(hubs[side], up, axis);
    }
    for (uint32_t i = REAR_AXLE; !form->has_rockers && !form->is_trailer && i <= FRONT_AXLE; i++) {
        const vec3s across = glms_vec3_sub(hubs[2 * i + 1], hubs[2 * i]);
        parts->placements[parts->count++] =
            frame_at(glms_vec3_center(hubs[2 * i], hubs[2 * i + 1]), pose->up,
                     glms_vec3_eq(across, 0) ? pose->wheels[0].axis : glms_vec3_normalize(across));
    }
}
