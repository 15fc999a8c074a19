#include "render/car.h"

/* The wheels are parts 0 to 3, in the core's order. */
enum { WHEELS = 4, BODY = WHEELS, PARTS };

void car_start(struct car *self) {
    self->buffers = gpu_mesh_create(MESH_VERTICES, MESH_INDICES);
}

void car_build(struct car *self, const trundle_vehicle *vehicle, struct mesh *scratch) {
    self->form = shape_for(vehicle);
    mesh_clear(scratch);
    for (uint32_t i = 0; i < WHEELS; i++) {
        scratch->part = (float)i;
        scratch->placement = mesh_side(i == TRUNDLE_REAR_LEFT || i == TRUNDLE_FRONT_LEFT ? -1 : 1);
        shape_add_wheel(scratch, &self->form);
    }
    scratch->part = BODY;
    scratch->placement = glms_mat4_identity();
    shape_add_body(scratch, &self->form);
    gpu_mesh_upload(&self->buffers, scratch);
}

static mat4s turned_about(const struct lens *view, trundle_point3 centre, float angle) {
    const vec3s at = lens_local(view, (trundle_point){centre.x, centre.y}, to_metres(centre.z));
    return glms_rotate_z(glms_translate_make(at), angle);
}

mat4s car_body_placement(const struct car *self, const struct lens *view,
                         const struct render_car *pose) {
    trundle_point3 axle = pose->centres[TRUNDLE_REAR_LEFT];
    axle.z = 0;
    return glms_translate_y(turned_about(view, axle, to_metres(pose->pitch)), -self->form.radius);
}

/* Whole turns come off in double precision, since a long drive has millions of them. */
static float wheel_angle(const struct car *self, const struct render_car *pose, uint32_t wheel) {
    const trundle_q48 spin = pose->spins[wheel < TRUNDLE_FRONT_LEFT ? 0 : 1];
    return self->form.radius > 0 ? (float)-fmod((double)spin / Q16_ONE, 2 * GLM_PI)
                                 : to_metres(pose->pitch);
}

void car_draw(const struct car *self, struct gpu *device, const struct lens *view,
              const struct render_car *pose, mat4s to_clip, struct rgba tint) {
    mat4s parts[PARTS];
    for (uint32_t i = 0; i < WHEELS; i++) {
        parts[i] = turned_about(view, pose->centres[i], wheel_angle(self, pose, i));
    }
    parts[BODY] = car_body_placement(self, view, pose);
    gpu_set_matrices(device, U_PARTS, parts, PARTS);
    gpu_set_matrices(device, U_TO_CLIP, &to_clip, 1);
    gpu_set_vec3(device, U_EYE, view->eye);
    gpu_set_vec3(device, U_SUN, sun_direction);
    gpu_set_colour(device, U_TINT, tint);
    gpu_draw(device, &self->buffers);
}
