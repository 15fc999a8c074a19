#include "render/shadow.h"

#include "shaders.inc"

void shadow_start(struct shadow *self, struct gpu *device, struct mesh *scratch) {
    mesh_clear(scratch);
    mesh_quad(scratch, xyz(-1, -1, 0), xyz(1, -1, 0), xyz(-1, 1, 0), xyz(1, 1, 0));
    self->square = gpu_mesh_from(scratch);
    self->silhouette = gpu_program_create(device, parts_vert, silhouette_frag);
    self->blur = gpu_program_create(device, blur_vert, blur_frag);
    self->sharp = gpu_target_create(device, 512);
    self->soft = gpu_target_create(device, 256);
    self->shade.texture = self->soft.texture;
}

/* Takes the box, made larger each way by these factors, to the cube from -1 to 1. */
static mat4s fit_to(struct bounds box, vec3s margins) {
    const vec3s size = glms_vec3_mul(glms_vec3_sub(box.high, box.low), margins);
    return glms_translate(glms_scale_make(glms_vec3_div(xyz(2, 2, 2), size)),
                          glms_vec3_negate(glms_vec3_center(box.low, box.high)));
}

/* The picture holds every part with a clear border, which is what lies beyond it too. */
static void aim(struct shade *shade, const struct parts *shapes,
                const struct placed_parts *placed) {
    const mat4s from_sun = glms_look(xyz(0, 0, 0), glms_vec3_negate(sun_direction), xyz(0, 1, 0));
    const struct bounds seen = parts_bounds(shapes, placed, from_sun);
    shade->to_texture = glms_mat4_mul(fit_to(seen, xyz(1.1F, 1.1F, 1.1F)), from_sun);
    shade->to_under = glms_mat4_mul(fit_to(shapes->bounds[0], xyz(1.1F, 1, 1.45F)),
                                    glms_mat4_inv(placed->placements[0]));
}

void shadow_cast(struct shadow *self, struct gpu *device, const struct parts *shapes,
                 const struct placed_parts *placed) {
    aim(&self->shade, shapes, placed);
    gpu_draw_into(&self->sharp);
    gpu_use(device, self->silhouette);
    parts_draw(shapes, device, placed, self->shade.to_texture);

    gpu_draw_into(&self->soft);
    gpu_use(device, self->blur);
    gpu_set_texture(device, "u_picture", 0, self->sharp.texture);
    gpu_draw(device, &self->square);
}
