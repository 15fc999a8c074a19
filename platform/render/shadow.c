#include "render/shadow.h"

static bool start_target(struct shadow_target *target, int32_t side) {
    target->side = side;
    target->texture = gpu_texture_create(GL_RGBA, side, side, NULL, false);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
    const bool complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return complete;
}

bool shadow_start(struct shadow *self, struct mesh *scratch) {
    mesh_clear(scratch);
    mesh_quad(scratch, xyz(-1, -1, 0), xyz(1, -1, 0), xyz(-1, 1, 0), xyz(1, 1, 0));
    self->square = gpu_mesh_from(scratch);
    return start_target(&self->sharp, 512) && start_target(&self->soft, 256);
}

static void draw_into(const struct shadow_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->side, target->side);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

/* The picture holds the whole car with a clear border, which is what lies beyond it too. */
static void aim(struct shadow *self, const struct car *model, const struct render_frame *frame) {
    const struct render_extent *size = &model->form.extent;
    const mat4s body = car_body_placement(model, &frame->view, &frame->car);
    const vec3s half = xyz((size->nose - size->tail) / 2, size->height / 2, size->half_width);
    const vec3s middle = glms_mat4_mulv3(body, xyz(size->tail + half.x, half.y, 0), 1);
    const float reach = 1.15F * glms_vec3_norm(half);
    self->to_clip = glms_mat4_mul(glms_ortho(-reach, reach, -reach, reach, -reach, reach),
                                  glms_look(middle, glms_vec3_negate(sun_direction), xyz(0, 1, 0)));
    self->middle_x = glms_mat4_mulv3(body, xyz(size->tail + half.x, 0, 0), 1).x;
    self->half_length = 1.1F * half.x;
    self->half_width = 1.55F * half.z;
}

void shadow_cast(struct shadow *self, struct gpu *device, const struct car *model,
                 const struct render_frame *frame) {
    aim(self, model, frame);
    draw_into(&self->sharp);
    gpu_use(device, PROGRAM_SILHOUETTE);
    car_draw(model, device, &frame->view, &frame->car, self->to_clip, (struct rgba){0});

    draw_into(&self->soft);
    gpu_use(device, PROGRAM_BLUR);
    gpu_set_texture(device, U_PICTURE, self->sharp.texture);
    gpu_draw(device, &self->square);
}
