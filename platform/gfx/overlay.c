#include "gfx/overlay.h"

#include "gfx/font.h"
#include "shaders.inc"

#include <stdlib.h>

/* Buffers take turns, so that filling one never waits for a frame that is still being drawn. */
enum { MAX_QUADS = 4096, BUFFERS = 3, MIN_TEXT_HEIGHT = 11 };

struct flat_vertex {
    vec2s position, offset;
    vec3s shape;
    struct rgba colour;
    vec2s glyph;
};

struct overlay {
    struct flat_vertex vertices[4 * MAX_QUADS];
    uint16_t indices[6 * MAX_QUADS];
    uint32_t quads, turn;
    GLuint program, vertex_buffers[BUFFERS], index_buffer, texture;
    struct font letters;
};

struct overlay *overlay_create(struct gpu *device) {
    static const uint32_t corners[] = {0, 1, 3, 0, 3, 2};
    struct overlay *self = calloc(1, sizeof *self);
    if (self == NULL) {
        gpu_fail(device, "out of memory");
        return NULL;
    }
    self->program = gpu_program_create(device, overlay_vert, "", overlay_frag);
    for (uint32_t i = 0; i < COUNT(self->indices); i++) {
        self->indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    }
    self->index_buffer =
        gpu_buffer_create(GL_ELEMENT_ARRAY_BUFFER, sizeof self->indices, self->indices);
    for (uint32_t i = 0; i < BUFFERS; i++) {
        self->vertex_buffers[i] = gpu_buffer_create(GL_ARRAY_BUFFER, sizeof self->vertices, NULL);
    }
    self->texture = gpu_texture_create(GL_ALPHA, FONT_SIDE, FONT_SIDE);
    gpu_set_filter(GL_NEAREST); /* letters lie on whole pixels */
    return self;
}

vec2s overlay_set_text_height(struct overlay *self, float pixels) {
    const int32_t height = (int32_t)glm_clamp(roundf(pixels), MIN_TEXT_HEIGHT, FONT_MAX_HEIGHT);
    if (height != self->letters.height) {
        font_bake(&self->letters, height);
        glBindTexture(GL_TEXTURE_2D, self->texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, FONT_SIDE, FONT_SIDE, GL_ALPHA, GL_UNSIGNED_BYTE,
                        self->letters.pixels);
    }
    return xy((float)self->letters.width, (float)self->letters.height);
}

/* Everything within `radius` of a box, which is turned to lie `along`. */
static void add_shape(struct overlay *self, vec2s middle, vec2s along, vec2s half_core,
                      float radius, int32_t character, struct rgba colour) {
    if (self->quads == MAX_QUADS) {
        return;
    }
    const struct font *letters = &self->letters;
    const vec2s cell = xy((float)font_left(letters, character) + (float)letters->width / 2,
                          (float)font_top(letters, character) + (float)letters->height / 2);
    const vec2s half = glms_vec2_adds(half_core, radius + 1);
    for (uint32_t i = 0; i < 4; i++) {
        const vec2s offset = xy(i % 2 == 0 ? -half.x : half.x, i < 2 ? -half.y : half.y);
        const vec2s glyph = character == FONT_SOLID ? cell : glms_vec2_add(cell, offset);
        self->vertices[4 * self->quads + i] =
            (struct flat_vertex){.position = xy(middle.x + offset.x * along.x - offset.y * along.y,
                                                middle.y + offset.x * along.y + offset.y * along.x),
                                 .offset = offset,
                                 .shape = xyz(half_core.x, half_core.y, radius),
                                 .colour = colour,
                                 .glyph = glms_vec2_divs(glyph, FONT_SIDE)};
    }
    self->quads++;
}

void overlay_text(struct overlay *self, vec2s corner, const char *text, struct rgba colour) {
    const vec2s half = xy((float)self->letters.width / 2, (float)self->letters.height / 2);
    vec2s middle = xy(roundf(corner.x) + half.x, roundf(corner.y) + half.y);
    for (; *text != '\0'; text++) {
        if (*text != ' ') {
            const bool printable = *text > FONT_FIRST && *text < FONT_SOLID;
            add_shape(self, middle, xy(1, 0), half, 1, printable ? *text : '?', colour);
        }
        middle.x += 2 * half.x;
    }
}

void overlay_line(struct overlay *self, vec2s from, vec2s to, float width, struct rgba colour) {
    const float length = glms_vec2_distance(from, to);
    const vec2s along = length > 0 ? glms_vec2_divs(glms_vec2_sub(to, from), length) : xy(1, 0);
    add_shape(self, glms_vec2_lerp(from, to, 0.5F), along, xy(length / 2, 0), width / 2, FONT_SOLID,
              colour);
}

void overlay_disc(struct overlay *self, vec2s middle, float radius, struct rgba colour) {
    overlay_line(self, middle, middle, 2 * radius, colour);
}

void overlay_box(struct overlay *self, vec2s corner, vec2s size, float radius, struct rgba colour) {
    const vec2s half = glms_vec2_scale(size, 0.5F);
    add_shape(self, glms_vec2_add(corner, half), xy(1, 0), glms_vec2_subs(half, radius), radius,
              FONT_SOLID, colour);
}

void overlay_draw(struct overlay *self, struct gpu *device, int32_t width, int32_t height) {
    const size_t stride = sizeof(struct flat_vertex);
    if (self->quads == 0) {
        return;
    }
    self->turn = (self->turn + 1) % BUFFERS;
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, self->index_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, self->vertex_buffers[self->turn]);
    glBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(4 * stride * self->quads), self->vertices);
    gpu_attribute(ATTRIBUTE_POSITION, 4, GL_FLOAT, stride, offsetof(struct flat_vertex, position));
    gpu_attribute(ATTRIBUTE_NORMAL, 3, GL_FLOAT, stride, offsetof(struct flat_vertex, shape));
    gpu_attribute(ATTRIBUTE_COLOUR, 4, GL_UNSIGNED_BYTE, stride,
                  offsetof(struct flat_vertex, colour));
    gpu_attribute(ATTRIBUTE_GLYPH, 2, GL_FLOAT, stride, offsetof(struct flat_vertex, glyph));
    gpu_use(device, self->program);
    gpu_set_vec4(device, "u_scale", 2 / (float)width, 2 / (float)height, 0, 0);
    gpu_set_texture(device, "u_picture", self->texture);
    gpu_draw_bound(device, 6 * self->quads);
    self->quads = 0;
}
