/* Each body's parts are itself, its wheels, and then its links. */
#include "view/model/bodies.h"

_Static_assert(1 + 6 + 8 + (1 + 4 + 2) * TRUNDLE_MAX_TRAILERS <= MOST_PARTS,
               "every part has a placement");

static void (*const builders[STYLE_COUNT])(struct mesh *, const struct body_shape *) = {
    [STYLE_CAR] = add_car,
    [STYLE_LORRY] = add_lorry,
    [STYLE_BUS] = add_bus,
    [STYLE_ROVER] = add_rover,
    [STYLE_FARM_TRACTOR] = add_farm_tractor,
    [STYLE_TRACTOR_UNIT] = add_tractor_unit,
    [STYLE_FLAT_TRAILER] = add_flat_trailer,
    [STYLE_BOAT_TRAILER] = add_boat_trailer,
    [STYLE_CARAVAN] = add_caravan,
    [STYLE_BOX_TRAILER] = add_box_trailer,
    [STYLE_LOW_LOADER] = add_low_loader};

struct model model_of(const trundle_vehicle *vehicle, const trundle_trailer *trailers,
                      uint32_t trailer_count, const struct body_looks *looks) {
    struct model model = {.bodies = {shape_of_vehicle(vehicle, looks[0], trailer_count > 0)},
                          .count = 1 + trailer_count};
    struct body_extent *all = &model.extent;
    float axle = 0;
    *all = model.bodies[0].extent;
    for (uint32_t i = 1; i <= trailer_count; i++) {
        model.bodies[i] = shape_of_trailer(&trailers[i - 1], looks[i], i < trailer_count);
        const struct body_extent *own = &model.bodies[i].extent;
        axle += model.bodies[i - 1].hitch.x - model.bodies[i].coupling.x;
        all->tail = fminf(all->tail, axle + own->tail);
        all->height = fmaxf(all->height, own->height);
        all->half_width = fmaxf(all->half_width, own->half_width);
    }
    all->size = shape_size(*all);
    return model;
}

void start_part(struct mesh *shape, float side) {
    shape->part++;
    shape->placement = mesh_side(side);
}

void model_build(const struct model *model, bool plain, struct mesh *shape) {
    mesh_clear(shape);
    shape->plain = plain;
    shape->part = -1;
    for (const struct body_shape *form = model->bodies; form < model->bodies + model->count;
         form++) {
        start_part(shape, 1);
        if (form->tows) {
            add_hitch(shape, form);
        }
        builders[form->style](shape, form);
        for (uint32_t i = 0; i < 2 * form->axle_count; i++) {
            start_part(shape, i % 2 == 0 ? -1 : 1);
            add_wheel(shape, &form->axles[i / 2]);
        }
        linkage_build(shape, form);
    }
}

mat4s frame_at(vec3s origin, vec3s up, vec3s right) {
    const vec3s forward = glms_vec3_normalize(glms_vec3_cross(up, right));
    mat4s frame;
    frame.col[0] = glms_vec4(forward, 0);
    frame.col[1] = glms_vec4(glms_vec3_cross(right, forward), 0);
    frame.col[2] = glms_vec4(right, 0);
    frame.col[3] = glms_vec4(origin, 1);
    return frame;
}

static mat4s place_body(const struct body_shape *form, const struct lens *view,
                        const struct body_pose *pose) {
    return frame_at(along(lens_local(view, pose->axle), pose->up, -form->axles[0].radius), pose->up,
                    glms_vec3_cross(pose->forward, pose->up));
}

/* Spin counts from the vertical. Whole turns come off in double precision, since a long drive has
 * millions of them. A knife edge is drawn as a wheel that stands on it. */
static mat4s place_wheel(const struct axle_shape *form, const struct lens *view,
                         const struct body_pose *body, const struct wheel_pose *wheel) {
    const vec3s centre =
        along(lens_local(view, wheel->centre), body->up, form->height - form->radius);
    const double spin =
        form->radius > 0 ? (double)wheel->spin / Q16_ONE : body->distance / form->height;
    return glms_rotate_z(frame_at(centre, xyz(0, 1, 0), wheel->axis),
                         (float)-fmod(spin, 2 * GLM_PI));
}

struct placed_parts model_place(const struct model *model, const struct lens *view,
                                const struct body_pose *poses, uint32_t count) {
    struct placed_parts parts = {.count = 0};
    for (uint32_t body = 0; body < count; body++) {
        const struct body_shape *form = &model->bodies[body];
        const struct body_pose *pose = &poses[body];
        parts.placements[parts.count++] = place_body(form, view, pose);
        for (uint32_t i = 0; i < 2 * form->axle_count; i++) {
            parts.placements[parts.count++] =
                place_wheel(&form->axles[i / 2], view, pose, &pose->wheels[i]);
        }
        linkage_place(form, pose, &parts);
    }
    return parts;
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
        along(lens_local(&view, poses[0].axle), poses[0].forward, model->bodies[0].extent.nose),
        along(lens_local(&view, poses[last].axle), poses[last].forward,
              model->bodies[last].extent.tail));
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
        const struct body_extent *size = &model->bodies[body].extent;
        const struct bounds box = {xyz(size->tail, 0, -size->half_width),
                                   xyz(size->nose, size->height, size->half_width)};
        const mat4s to_body = glms_mat4_inv(place_body(&model->bodies[body], view, &poses[body]));
        nearest = fminf(nearest, entry_into(box, glms_mat4_mulv3(to_body, sight.from, 1),
                                            glms_mat4_mulv3(to_body, sight.direction, 0)));
    }
    *touched = along(sight.from, sight.direction, nearest);
    return isfinite(nearest);
}
