/* Each body's parts are itself, its wheels, and then its links. */
#include "view/model/bodies.h"

_Static_assert(1 + 6 + 8 + (1 + 4 + 2) * TRUNDLE_MAX_TRAILERS <= MOST_PARTS,
               "every part has a placement");

void model_build(const struct model *model, bool plain, struct mesh *shape) {
    mesh_clear(shape);
    shape->plain = plain;
    for (uint32_t body = 0; body < model->count; body++) {
        const struct body_shape *form = &model->bodies[body];
        const uint32_t first = shape->vertex_count;
        shape->placement = glms_mat4_identity();
        if (body + 1 < model->count) {
            add_hitch(shape, form);
        }
        form->build(shape, form);
        gear_build(shape, form);
        shape->part++;
        for (uint32_t i = first; i < shape->vertex_count; i++) {
            shape->vertices[i].position =
                glms_vec3_scale(shape->vertices[i].position, form->module);
        }
    }
}

static mat4s place_body(const struct body_shape *form, const struct lens *view,
                        const struct body_pose *pose) {
    const float radius = form->axles[REAR_AXLE].radius * form->module;
    return frame_at(along(lens_local(view, pose->axle), pose->up, -radius), pose->up,
                    glms_vec3_cross(pose->forward, pose->up));
}

struct placed_parts model_place(const struct model *model, const struct lens *view,
                                const struct body_pose *poses, uint32_t count) {
    struct placed_parts parts = {.count = 0};
    for (uint32_t body = 0; body < count; body++) {
        parts.placements[parts.count++] = place_body(&model->bodies[body], view, &poses[body]);
        gear_place(&model->bodies[body], view, &poses[body], &parts);
    }
    return parts;
}

static vec3s unit_vector(trundle_direction way) {
    return glms_vec3_scale(xyz((float)way.x, (float)way.y, (float)way.z), 0x1p-30F);
}

static struct body_pose body_at(int64_t distance, const trundle_transform3 *frame,
                                const trundle_wheel3 *wheels, const int64_t *spins,
                                uint32_t wheel_count) {
    struct body_pose body = {.axle = frame->axle,
                             .forward = unit_vector(frame->forward),
                             .up = unit_vector(frame->up),
                             .distance = (double)distance / Q16_ONE};
    for (uint32_t i = 0; i < wheel_count; i++) {
        body.wheels[i] =
            (struct wheel_pose){wheels[i].centre, unit_vector(wheels[i].axis), spins[i]};
    }
    return body;
}

void model_poses(const trundle_surface_train_drive *drive, uint32_t trailer_count,
                 struct body_pose bodies[MOST_BODIES]) {
    const trundle_surface_pose *car = &drive->car.pose;
    bodies[0] =
        body_at(drive->car.distance, &car->body, car->wheels, drive->car.spins, car->wheel_count);
    bodies[0].rocker = to_metres(car->rocker);
    bodies[0].bogies[0] = to_metres(car->bogies[0]);
    bodies[0].bogies[1] = to_metres(car->bogies[1]);
    for (uint32_t i = 0; i < trailer_count; i++) {
        const trundle_surface_trailer_pose *own = &drive->trailers[i];
        bodies[1 + i] = body_at(drive->car.distance, &own->body, own->wheels, drive->spins[i],
                                own->wheel_count);
    }
}

vec3s model_middle(const struct model *model, const struct body_pose *poses,
                   trundle_point3 anchor) {
    const struct lens view = {.anchor = anchor};
    const uint32_t last = model->count - 1;
    return glms_vec3_center(
        along(lens_local(&view, poses[0].axle), poses[0].forward, model->own[0].nose),
        along(lens_local(&view, poses[last].axle), poses[last].forward, model->own[last].tail));
}

/* How far along a line it enters a box, or INFINITY. */
static float entry_into(struct bounds box, vec3s from, vec3s direction) {
    const vec3s to_low = glms_vec3_div(glms_vec3_sub(box.low, from), direction);
    const vec3s to_high = glms_vec3_div(glms_vec3_sub(box.high, from), direction);
    const float enters = glms_vec3_max(glms_vec3_minv(to_low, to_high));
    const float leaves = glms_vec3_min(glms_vec3_maxv(to_low, to_high));
    return enters > 0 && enters <= leaves ? enters : INFINITY;
}

bool model_pick(const struct model *model, const struct lens *view, const struct body_pose *poses,
                struct sight_line sight, vec3s *touched) {
    float nearest = INFINITY;
    for (uint32_t body = 0; body < model->count; body++) {
        const struct body_extent *size = &model->own[body];
        const struct bounds box = {xyz(size->tail, 0, -size->half_width),
                                   xyz(size->nose, size->height, size->half_width)};
        const mat4s to_body = glms_mat4_inv(place_body(&model->bodies[body], view, &poses[body]));
        nearest = fminf(nearest, entry_into(box, glms_mat4_mulv3(to_body, sight.from, 1),
                                            glms_mat4_mulv3(to_body, sight.direction, 0)));
    }
    *touched = along(sight.from, sight.direction, nearest);
    return isfinite(nearest);
}
