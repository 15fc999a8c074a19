/* The order in which a frame is drawn. */
#include "render/render.h"

#include "render/parts.h"
#include "render/shadow.h"
#include "render/sky.h"
#include "shaders.inc"

#include <stdlib.h>

/* Buffers take turns, so that filling one never waits for a frame that is still being drawn. */
enum { MARKING_BUFFERS = 2 };

struct renderer {
    struct gpu *device;
    GLuint plain, painted, glassy;
    struct mesh scratch;
    struct sky backdrop;
    struct parts parts;
    struct shadow cast;
    struct gpu_mesh markings[MARKING_BUFFERS];
    uint32_t turn;
};

struct renderer *render_create(struct gpu *device) {
    struct renderer *self = calloc(1, sizeof *self);
    if (self == NULL) {
        gpu_fail(device, "out of memory");
        return NULL;
    }
    self->device = device;
    self->plain = gpu_program_create(device, plain_vert, plain_frag);
    self->painted = gpu_program_create(device, parts_vert, parts_frag);
    self->glassy = gpu_program_create(device, parts_vert, ghost_frag);
    for (uint32_t i = 0; i < MARKING_BUFFERS; i++) {
        self->markings[i] = gpu_mesh_create(MESH_VERTICES, MESH_INDICES);
    }
    shadow_start(&self->cast, device, &self->scratch);
    sky_start(&self->backdrop, &self->scratch);
    parts_start(&self->parts);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (!gpu_is_sound(device)) {
        free(self);
        return NULL;
    }
    return self;
}

void render_set_parts(struct renderer *self, const struct mesh *shapes) {
    parts_load(&self->parts, shapes);
}

static void start_frame(const struct lens *view) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, view->width, view->height);
    glClearColor((float)colour_haze.r / 255, (float)colour_haze.g / 255, (float)colour_haze.b / 255,
                 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* The tint's alpha is its strength. */
static void draw_parts(struct renderer *self, GLuint program, const struct lens *view,
                       const struct placed_parts *placed, struct rgba tint) {
    gpu_use(self->device, program);
    gpu_set_vec3(self->device, "u_eye", view->eye);
    gpu_set_vec3(self->device, "u_sun", sun_direction);
    gpu_set_colour(self->device, "u_tint", tint);
    glEnable(GL_CULL_FACE);
    parts_draw(&self->parts, self->device, placed, lens_to_clip(view));
    glDisable(GL_CULL_FACE);
}

static void draw_markings(struct renderer *self, const struct render_frame *frame) {
    const mat4s to_clip = lens_to_clip(&frame->view);
    self->turn = (self->turn + 1) % MARKING_BUFFERS;
    gpu_mesh_upload(&self->markings[self->turn], frame->markings);
    gpu_use(self->device, self->plain);
    gpu_set_matrices(self->device, "u_to_clip", &to_clip, 1);
    glDepthMask(GL_FALSE);
    gpu_draw(self->device, &self->markings[self->turn]);
    glDepthMask(GL_TRUE);
}

void render_draw(struct renderer *self, const struct render_frame *frame) {
    const struct lens *view = &frame->view;
    glDisable(GL_BLEND);
    if (!view->flat) {
        shadow_cast(&self->cast, self->device, &self->parts, &frame->parts);
    }

    start_frame(view);
    glEnable(GL_BLEND);
    gpu_use(self->device, self->plain);
    sky_draw(&self->backdrop, self->device, frame);

    glEnable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    draw_parts(self, self->painted, view, &frame->parts,
               (struct rgba){240, 244, 248, frame->diagram ? 165 : 0});

    glEnable(GL_BLEND);
    frame->ground->draw(frame->ground, self->device, frame, &self->cast.shade, &self->scratch);
    if (frame->markings != NULL && frame->markings->index_count > 0) {
        draw_markings(self, frame);
    }

    glDisable(GL_DEPTH_TEST);
    if (frame->ghost.count > 0) {
        draw_parts(self, self->glassy, view, &frame->ghost,
                   colour_with_alpha(colour_ghost, frame->diagram ? 28 : 55));
    }
}
