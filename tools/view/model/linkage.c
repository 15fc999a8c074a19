/* What joins the wheels to the body: beam axles, a tandem's beams, rockers and bogies. Each is a
 * part of its own, and the two functions here keep them in the same order. */
#include "view/model/bodies.h"

/* In radii above a wheel's centre: where a fork crosses the tyre, and where its arm ends. */
#define FORK_TOP 1.2F
#define KINGPIN_TOP 1.6F

/* Left, then right. */
static float side_of(uint32_t index) {
    return index % 2 == 0 ? -1 : 1;
}

static float rod_radius(const struct body_shape *form) {
    return 0.14F * form->axles[0].height;
}

/* From the middle of a tyre to a rod that clears it. */
static float inboard(const struct body_shape *form) {
    return form->axles[0].tyre / 2 + 1.5F * rod_radius(form);
}

float linkage_plane(const struct body_shape *form) {
    return form->track / 2 - (form->has_forks ? 0 : inboard(form));
}

/* A bogie carries the middle axle and this one. */
static uint32_t axle_on_bogie(const struct body_shape *form) {
    return form->bogie.x > form->axles[MIDDLE_AXLE].x ? FRONT_AXLE : REAR_AXLE;
}

static void add_joint(struct mesh *shape, const struct body_shape *form, vec3s at) {
    const vec3s half = xyz(0, 0, 1.4F * rod_radius(form));
    shape->colour = trim;
    mesh_rod(shape, glms_vec3_sub(at, half), glms_vec3_add(at, half), 1.9F * rod_radius(form));
}

/* From a pivot to the hub of an axle's right wheel, or to the top of its fork. */
static void add_arm(struct mesh *shape, const struct body_shape *form, vec3s pivot,
                    uint32_t index) {
    const struct axle_shape *axle = &form->axles[index];
    const vec3s hub = xyz(axle->x, axle->height, axle->track / 2);
    const bool forked = form->has_forks && index != MIDDLE_AXLE;
    const vec3s end = forked ? xyz(hub.x, hub.y + KINGPIN_TOP * axle->height, hub.z)
                             : xyz(hub.x, hub.y, hub.z - inboard(form));
    shape->colour = chrome;
    mesh_rod(shape, pivot, end, rod_radius(form));
    if (forked) {
        add_block(shape, trim, end, glms_vec3_fill(1.8F * rod_radius(form)));
    } else {
        add_joint(shape, form, end);
    }
}

static void add_fork(struct mesh *shape, const struct body_shape *form,
                     const struct axle_shape *axle) {
    const float top = FORK_TOP * axle->height;
    const vec3s bends[] = {xyz(0, KINGPIN_TOP * axle->height, 0), xyz(0, top, 0),
                           xyz(0, top, -inboard(form)), xyz(0, 0, -inboard(form))};
    shape->colour = steel;
    for (uint32_t i = 1; i < COUNT(bends); i++) {
        mesh_rod(shape, bends[i - 1], bends[i], 0.8F * rod_radius(form));
    }
    add_joint(shape, form, bends[COUNT(bends) - 1]);
}

/* In the body's frame, as they stand on level ground. */
static void add_rocker(struct mesh *shape, const struct body_shape *form, float side) {
    const vec3s pivot = xyz(form->pivot.x, form->pivot.y, linkage_plane(form));
    const vec3s bogie = xyz(form->bogie.x, form->bogie.y, linkage_plane(form));
    const bool has_bogie = form->axle_count > MIDDLE_AXLE;
    start_part(shape, side);
    add_joint(shape, form, pivot);
    mesh_rod(shape, xyz(pivot.x, pivot.y, 0), pivot, rod_radius(form));
    for (uint32_t i = REAR_AXLE; i <= FRONT_AXLE; i++) {
        if (has_bogie && i == axle_on_bogie(form)) {
            shape->colour = chrome;
            mesh_rod(shape, pivot, bogie, rod_radius(form));
        } else {
            add_arm(shape, form, pivot, i);
        }
    }
    if (has_bogie) {
        start_part(shape, side);
        add_joint(shape, form, bogie);
        add_arm(shape, form, bogie, MIDDLE_AXLE);
        add_arm(shape, form, bogie, axle_on_bogie(form));
    }
    for (uint32_t i = REAR_AXLE; form->has_forks && i <= FRONT_AXLE; i++) {
        start_part(shape, side);
        add_fork(shape, form, &form->axles[i]);
    }
}

void linkage_build(struct mesh *shape, const struct body_shape *form) {
    const float half = form->tandem / 2;
    for (uint32_t i = 0; form->has_rockers && i < 2; i++) {
        add_rocker(shape, form, side_of(i));
    }
    for (uint32_t i = 0; form->tandem > 0 && i < 2; i++) {
        start_part(shape, side_of(i));
        add_block(shape, steel, xyz(0, 0, -inboard(form)),
                  xyz(1.1F * half, 1.6F * rod_radius(form), rod_radius(form)));
    }
    for (uint32_t i = REAR_AXLE; !form->has_rockers && !form->is_trailer && i <= FRONT_AXLE; i++) {
        start_part(shape, 1);
        shape->colour = trim;
        mesh_rod(shape, xyz(0, 0, -form->track / 2), xyz(0, 0, form->track / 2), rod_radius(form));
    }
}

/* Nose up, about a point of the frame. */
static mat4s turned_about(mat4s frame, vec2s pivot, float angle) {
    const vec3s at = xyz(pivot.x, pivot.y, 0);
    return glms_translate(glms_rotate_z(glms_translate(frame, at), angle), glms_vec3_negate(at));
}

static void place_rocker(const struct body_shape *form, const struct body_pose *pose,
                         const mat4s *placed, uint32_t side, struct placed_parts *parts) {
    const bool has_bogie = form->axle_count > MIDDLE_AXLE;
    const mat4s rocker = turned_about(placed[0], form->pivot, -side_of(side) * pose->rocker);
    const mat4s bogie = turned_about(rocker, form->bogie, pose->bogies[side]);
    parts->placements[parts->count++] = rocker;
    if (has_bogie) {
        parts->placements[parts->count++] = bogie;
    }
    for (uint32_t i = REAR_AXLE; form->has_forks && i <= FRONT_AXLE; i++) {
        const mat4s carrier = has_bogie && i == axle_on_bogie(form) ? bogie : rocker;
        const mat4s wheel = placed[1 + 2 * i + side];
        parts->placements[parts->count++] =
            frame_at(glms_vec3(wheel.col[3]), glms_vec3(carrier.col[1]), glms_vec3(wheel.col[2]));
    }
}

void linkage_place(const struct body_shape *form, const struct body_pose *pose,
                   struct placed_parts *parts) {
    const mat4s *placed = &parts->placements[parts->count - 1 - 2 * form->axle_count];
    vec3s ends[2 * MOST_AXLES_A_BODY]; /* of each axle */
    for (uint32_t i = 0; i < 2 * form->axle_count; i++) {
        ends[i] = glms_vec3(placed[1 + i].col[3]);
    }
    for (uint32_t i = 0; form->has_rockers && i < 2; i++) {
        place_rocker(form, pose, placed, i, parts);
    }
    for (uint32_t i = 0; form->tandem > 0 && i < 2; i++) {
        const vec3s ahead = ends[2 * (form->axle_count - 1) + i];
        const vec3s axis = pose->wheels[i].axis;
        const vec3s up = glms_vec3_cross(axis, glms_vec3_sub(ahead, ends[i]));
        ends[i] = glms_vec3_center(ends[i], ahead);
        parts->placements[parts->count++] = frame_at(ends[i], up, axis);
    }
    for (uint32_t i = REAR_AXLE; !form->has_rockers && !form->is_trailer && i <= FRONT_AXLE; i++) {
        const vec3s across = glms_vec3_sub(ends[2 * i + 1], ends[2 * i]);
        parts->placements[parts->count++] =
            frame_at(glms_vec3_center(ends[2 * i], ends[2 * i + 1]), pose->up,
                     glms_vec3_eq(across, 0) ? pose->wheels[0].axis : glms_vec3_normalize(across));
    }
}
