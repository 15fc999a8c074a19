#include "gfx/gpu.h"

#include <GLES2/gl2ext.h>
#include <stdio.h>
#include <string.h>

/* mediump may be 16 bits. No uniform is in both stages, so their precisions cannot disagree. */
static const char fragment_preamble[] = "#ifdef GL_FRAGMENT_PRECISION_HIGH\n"
                                        "precision highp float;\n"
                                        "#else\n"
                                        "precision mediump float;\n"
                                        "#endif\n";

static bool attach(GLuint program, GLenum stage, const char *functions, const char *source,
                   char *log, size_t log_size) {
    const char *parts[] = {"#version 100\n", stage == GL_FRAGMENT_SHADER ? fragment_preamble : "",
                           functions, source};
    const GLuint shader = glCreateShader(stage);
    GLint compiled = GL_FALSE;
    glShaderSource(shader, COUNT(parts), parts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, (GLsizei)log_size, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled == GL_TRUE;
}

static bool link_program(GLuint program, char *log, size_t log_size) {
    GLint linked = GL_FALSE;
    glBindAttribLocation(program, ATTRIBUTE_POSITION, "a_position");
    glBindAttribLocation(program, ATTRIBUTE_NORMAL, "a_normal");
    glBindAttribLocation(program, ATTRIBUTE_NORMAL, "a_shape");
    glBindAttribLocation(program, ATTRIBUTE_COLOUR, "a_colour");
    glBindAttribLocation(program, ATTRIBUTE_GLYPH, "a_glyph");
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, (GLsizei)log_size, NULL, log);
    return linked == GL_TRUE;
}

void gpu_fail(struct gpu *device, const char *problem) {
    if (device->problem[0] == '\0') {
        (void)snprintf(device->problem, sizeof device->problem, "%s", problem);
    }
}

bool gpu_is_sound(struct gpu *device) {
    if (glGetError() != GL_NO_ERROR) {
        gpu_fail(device, "the driver ran out of graphics memory");
    }
    return device->problem[0] == '\0';
}

GLuint gpu_program_create(struct gpu *device, const char *vertex, const char *functions,
                          const char *fragment) {
    const GLuint program = glCreateProgram();
    char log[512] = "";
    if (!attach(program, GL_VERTEX_SHADER, "", vertex, log, sizeof log) ||
        !attach(program, GL_FRAGMENT_SHADER, functions, fragment, log, sizeof log) ||
        !link_program(program, log, sizeof log)) {
        char problem[sizeof device->problem];
        (void)snprintf(problem, sizeof problem, "the driver refused a shader: %s", log);
        gpu_fail(device, problem);
    }
    return program;
}

void gpu_use(struct gpu *device, GLuint program) {
    device->program = program;
    glUseProgram(program);
}

static GLint location(const struct gpu *device, const char *name) {
    return glGetUniformLocation(device->program, name);
}

void gpu_set_matrix(const struct gpu *device, const char *name, mat4s value) {
    glUniformMatrix4fv(location(device, name), 1, GL_FALSE, &value.m00);
}

void gpu_set_vectors(const struct gpu *device, const char *name, const vec4s *values,
                     uint32_t count) {
    glUniform4fv(location(device, name), (GLsizei)count, values->raw);
}

void gpu_set_vec3(const struct gpu *device, const char *name, vec3s value) {
    glUniform3fv(location(device, name), 1, value.raw);
}

void gpu_set_vec4(const struct gpu *device, const char *name, float x, float y, float z, float w) {
    glUniform4f(location(device, name), x, y, z, w);
}

void gpu_set_colour(const struct gpu *device, const char *name, struct rgba colour) {
    gpu_set_vec4(device, name, (float)colour.r / 255, (float)colour.g / 255, (float)colour.b / 255,
                 (float)colour.a / 255);
}

void gpu_set_texture(const struct gpu *device, const char *name, GLuint texture) {
    glBindTexture(GL_TEXTURE_2D, texture);
    glUniform1i(location(device, name), 0);
}

void gpu_set_filter(GLint filter) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

GLuint gpu_buffer_create(GLenum target, size_t size, const void *data) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, data != NULL ? GL_STATIC_DRAW : GL_DYNAMIC_DRAW);
    return buffer;
}

struct gpu_mesh gpu_mesh_create(uint32_t vertex_count, uint32_t index_count) {
    return (struct gpu_mesh){
        .vertices = gpu_buffer_create(GL_ARRAY_BUFFER, vertex_count * sizeof(struct vertex), NULL),
        .indices =
            gpu_buffer_create(GL_ELEMENT_ARRAY_BUFFER, index_count * sizeof(uint16_t), NULL)};
}

static void bind(const struct gpu_mesh *buffers) {
    glBindBuffer(GL_ARRAY_BUFFER, buffers->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers->indices);
}

void gpu_mesh_upload(struct gpu_mesh *buffers, const struct mesh *shape) {
    bind(buffers);
    glBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(shape->vertex_count * sizeof(struct vertex)),
                    shape->vertices);
    glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0, (GLsizeiptr)(shape->index_count * sizeof(uint16_t)),
                    shape->indices);
    buffers->index_count = shape->index_count;
}

struct gpu_mesh gpu_mesh_from(const struct mesh *shape) {
    struct gpu_mesh buffers = gpu_mesh_create(shape->vertex_count, shape->index_count);
    gpu_mesh_upload(&buffers, shape);
    return buffers;
}

void gpu_attribute(GLuint attribute, GLint count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, count, type, type != GL_FLOAT, (GLsizei)stride,
                          (const void *)offset);
}

void gpu_draw_bound(struct gpu *device, uint32_t index_count) {
    glDrawElements(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_SHORT, NULL);
    device->cost.draw_calls++;
    device->cost.triangles += index_count / 3;
}

void gpu_draw_first(struct gpu *device, const struct gpu_mesh *buffers, uint32_t index_count) {
    bind(buffers);
    gpu_attribute(ATTRIBUTE_POSITION, 4, GL_FLOAT, sizeof(struct vertex),
                  offsetof(struct vertex, position));
    gpu_attribute(ATTRIBUTE_NORMAL, 3, GL_FLOAT, sizeof(struct vertex),
                  offsetof(struct vertex, normal));
    gpu_attribute(ATTRIBUTE_COLOUR, 4, GL_UNSIGNED_BYTE, sizeof(struct vertex),
                  offsetof(struct vertex, colour));
    glDisableVertexAttribArray(ATTRIBUTE_GLYPH);
    gpu_draw_bound(device, index_count);
}

void gpu_draw(struct gpu *device, const struct gpu_mesh *buffers) {
    gpu_draw_first(device, buffers, buffers->index_count);
}

GLuint gpu_texture_create(GLenum format, int32_t width, int32_t height) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, format, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gpu_set_filter(GL_LINEAR);
    return texture;
}

static void add_depth(struct gpu_target *target) {
    const bool fine = strstr((const char *)glGetString(GL_EXTENSIONS), "GL_OES_depth24") != NULL;
    glGenRenderbuffers(1, &target->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, target->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, fine ? GL_DEPTH_COMPONENT24_OES : GL_DEPTH_COMPONENT16,
                          target->width, target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, target->depth);
}

void gpu_target_fit(struct gpu *device, struct gpu_target *target, int32_t width, int32_t height) {
    if (target->width == width && target->height == height) {
        return;
    }
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->depth);
    glDeleteTextures(1, &target->texture);
    target->width = width;
    target->height = height;
    target->texture = gpu_texture_create(GL_RGBA, width, height);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
    if (target->has_depth) {
        add_depth(target);
    }
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        gpu_fail(device, "the driver cannot draw into a texture");
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void gpu_draw_into(const struct gpu_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

bool gpu_read_pixels(int32_t width, int32_t height, struct rgba *pixels) {
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return glGetError() == GL_NO_ERROR;
}

const char *gpu_driver_name(void) {
    const GLubyte *name = glGetString(GL_RENDERER);
    return name != NULL ? (const char *)name : "unknown";
}

int32_t gpu_largest_side(void) {
    GLint buffer = 0;
    GLint texture = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &buffer);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture);
    return buffer < texture ? buffer : texture;
}
