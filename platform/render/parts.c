#include "render/private.h"
#include "shaders.inc"

/* Pixels each way. The silhouette is blurred as it is halved. */
enum { SHADOW_SIDE = 128 };

/* How far below the parts a shadow reaches, in their lengths. */
#define SHADOW_DEPTH 0.2F

void parts_load(struct parts *self, const struct mesh *shapes) {
    for (uint32_t i = 0; i < MOST_PARTS; i++) {
        self->bounds[i] = no_bounds;
    }
    for (uint32_t i = 0; i < shapes->vertex_count; i++) {
        struct bounds *box = &self->bounds[(uint32_t)shapes->vertices[i].part];
        *box = bounds_with(*box, shapes->vertices[i].position);
    }
    gpu_mesh_upload(&self->buffers, shapes);
}

/* A box round them all, after a further transform. */
static struct bounds parts_bounds(const struct parts *self, const struct placed_parts *placed,
                                  mat4s transform) {
    struct bounds all = no_bounds;
    for (uint32_t i = 0; i < placed->count; i++) {
        const struct bounds box = self->bounds[i];
        const mat4s placement = glms_mat4_mul(transform, placed->placements[i]);
        for (uint32_t corner = 0; box.low.x <= box.high.x && corner < 8; corner++) {
            all = bounds_with(all, glms_mat4_mulv3(placement, bounds_corner(box, corner), 1));
        }
    }
    return all;
}

/* Three rows are enough for a placement, and ES 2.0 promises room for only 128 in all. */
void parts_draw(const struct parts *self, struct gpu *device, const struct placed_parts *placed,
                mat4s to_clip) {
    vec4s rows[3 * MOST_PARTS] = {0};
    for (uint32_t i = 0; i < 3 * placed->count; i++) {
        rows[i] = glms_mat4_transpose(placed->placements[i / 3]).col[i % 3];
    }
    gpu_set_vectors(device, "u_parts", rows, COUNT(rows));
    gpu_set_matrix(device, "u_to_clip", to_clip);
    gpu_draw(device, &self->buffers);
}

void shadow_start(struct cast_shadow *self, struct gpu *device) {
    self->silhouette = gpu_program_create(device, parts_vert, "", silhouette_frag);
    self->blur = gpu_program_create(device, square_vert, "", blur_frag);
    gpu_target_fit(device, &self->sharp, 2 * SHADOW_SIDE, 2 * SHADOW_SIDE);
    gpu_target_fit(device, &self->soft, SHADOW_SIDE, SHADOW_SIDE);
}

/* Takes the box, made larger each way by these factors, to the cube from -1 to 1. */
static mat4s fit_to(struct bounds box, vec3s margins) {
    const vec3s size = glms_vec3_mul(glms_vec3_sub(box.high, box.low), margins);
    return glms_translate(glms_scale_make(glms_vec3_div(xyz(2, 2, 2), size)),
                          glms_vec3_negate(glms_vec3_center(box.low, box.high)));
}

/* The picture holds every part with a clear border, which is what lies beyond it too. */
static void aim_from_sun(struct cast_shadow *self, const struct parts *shapes,
                         const struct placed_parts *placed) {
    const mat4s from_sun = glms_look(xyz(0, 0, 0), glms_vec3_negate(sun_direction), xyz(0, 1, 0));
    const struct bounds seen = parts_bounds(shapes, placed, from_sun);
    self->to_texture = glms_mat4_mul(fit_to(seen, xyz(1.1F, 1.1F, 1.1F)), from_sun);
}

/* This works in the first part's frame, where the ground is about level whatever its slope. */
static void find_what_is_under(struct cast_shadow *self, const struct parts *shapes,
                               const struct placed_parts *placed) {
    const mat4s to_body = glms_mat4_inv(placed->placements[0]);
    const vec3s sun = glms_mat4_mulv3(to_body, sun_direction, 0);
    struct bounds all = parts_bounds(shapes, placed, to_body);
    struct bounds under = shapes->bounds[0];
    const float depth = SHADOW_DEPTH * (all.high.x - all.low.x);
    under.high.y = all.low.y;
    under.low.y = all.low.y - 2 * depth;
    self->to_under = glms_mat4_mul(fit_to(under, xyz(1.1F, 1, 1.45F)), to_body);

    all.low.z *= 1.45F;
    all.high.z *= 1.45F;
    for (uint32_t i = 0; i < 8; i++) {
        const vec3s corner = bounds_corner(all, i);
        const float fall = corner.y - all.low.y + depth;
        const vec3s cast = along(corner, sun, -fall / fmaxf(sun.y, 0.2F));
        self->corners[i] = glms_mat4_mulv3(placed->placements[0], cast, 1);
        self->corners[8 + i] =
            glms_mat4_mulv3(placed->placements[0],
                            xyz(corner.x, all.low.y + (corner.y - all.low.y) / 3, corner.z), 1);
    }
}

void shadow_cast(struct cast_shadow *self, struct gpu *device, const struct parts *shapes,
                 const struct placed_parts *placed, const struct gpu_mesh *square) {
    aim_from_sun(self, shapes, placed);
    find_what_is_under(self, shapes, placed);
    gpu_draw_into(&self->sharp);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    gpu_use(device, self->silhouette);
    parts_draw(shapes, device, placed, self->to_texture);

    gpu_draw_into(&self->soft);
    glClear(GL_COLOR_BUFFER_BIT); /* or a tiling processor would first load what was there */
    gpu_use(device, self->blur);
    gpu_set_texture(device, "u_picture", self->sharp.texture);
    gpu_draw(device, square);
}
