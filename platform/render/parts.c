#include "render/parts.h"

void parts_start(struct parts *self) {
    self->buffers = gpu_mesh_create(MESH_VERTICES, MESH_INDICES);
}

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

struct bounds parts_bounds(const struct parts *self, const struct placed_parts *placed,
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

void parts_draw(const struct parts *self, struct gpu *device, const struct placed_parts *placed,
                mat4s to_clip) {
    mat4s placements[MOST_PARTS];
    for (uint32_t i = 0; i < MOST_PARTS; i++) {
        placements[i] = i < placed->count ? placed->placements[i] : glms_scale_make(xyz(0, 0, 0));
    }
    gpu_set_matrices(device, "u_parts", placements, MOST_PARTS);
    gpu_set_matrices(device, "u_to_clip", &to_clip, 1);
    gpu_draw(device, &self->buffers);
}
