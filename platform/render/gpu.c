#include "render/gpu.h"

#include "shaders.inc"

static const char *const sources[PROGRAM_COUNT][2] = {
    [PROGRAM_SKY] = {sky_vert, sky_frag},
    [PROGRAM_GROUND] = {ground_vert, ground_frag},
    [PROGRAM_CAR] = {car_vert, car_frag},
    [PROGRAM_GHOST] = {car_vert, ghost_frag},
    [PROGRAM_SILHOUETTE] = {car_vert, silhouette_frag},
    [PROGRAM_BLUR] = {blur_vert, blur_frag},
    [PROGRAM_OVERLAY] = {overlay_vert, overlay_frag}};

static const char *const uniform_names[UNIFORM_COUNT] = {
    [U_TO_CLIP] = "u_to_clip", [U_TO_SHADOW] = "u_to_shadow",
    [U_PARTS] = "u_parts",     [U_EYE] = "u_eye",
    [U_SUN] = "u_sun",         [U_TINT] = "u_tint",
    [U_PIECE] = "u_piece",     [U_SCALE] = "u_scale",
    [U_UNDER] = "u_under",     [U_HAZE] = "u_haze",
    [U_PICTURE] = "u_picture", [U_MEADOW] = "u_meadow",
    [U_GRAIN] = "u_grain",     [U_SHADOW] = "u_shadow"};

/* mediump may be 16 bits. No uniform is in both stages, so their precisions cannot disagree. */
static const char fragment_preamble[] = "#ifdef GL_FRAGMENT_PRECISION_HIGH\n"
                                        "precision highp float;\n"
                                        "#else\n"
                                        "precision mediump float;\n"
                                        "#endif\n";

static bool attach(GLuint program, GLenum stage, const char *source, char *log, size_t log_size) {
    const char *parts[] = {"#version 100\n", stage == GL_FRAGMENT_SHADER ? fragment_preamble : "",
                           source};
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

bool gpu_start(struct gpu *device, char *log, size_t log_size) {
    for (uint32_t i = 0; i < PROGRAM_COUNT; i++) {
        const GLuint program = device->programs[i] = glCreateProgram();
        if (!attach(program, GL_VERTEX_SHADER, sources[i][0], log, log_size) ||
            !attach(program, GL_FRAGMENT_SHADER, sources[i][1], log, log_size) ||
            !link_program(program, log, log_size)) {
            return false;
        }
        for (uint32_t name = 0; name < UNIFORM_COUNT; name++) {
            device->uniforms[i][name] = glGetUniformLocation(program, uniform_names[name]);
        }
    }
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    return true;
}

void gpu_use(struct gpu *device, enum program_name program) {
    device->in_use = program;
    glUseProgram(device->programs[program]);
}

static GLint location(const struct gpu *device, enum uniform_name name) {
    return device->uniforms[device->in_use][name];
}

void gpu_set_matrices(const struct gpu *device, enum uniform_name name, const mat4s *values,
                      uint32_t count) {
    glUniformMatrix4fv(location(device, name), (GLsizei)count, GL_FALSE, &values->m00);
}

void gpu_set_vec3(const struct gpu *device, enum uniform_name name, vec3s value) {
    glUniform3fv(location(device, name), 1, value.raw);
}

void gpu_set_vec4(const struct gpu *device, enum uniform_name name, float x, float y, float z,
                  float w) {
    glUniform4f(location(device, name), x, y, z, w);
}

void gpu_set_colour(const struct gpu *device, enum uniform_name name, struct rgba colour) {
    gpu_set_vec4(device, name, (float)colour.r / 255, (float)colour.g / 255, (float)colour.b / 255,
                 (float)colour.a / 255);
}

/* Each sampler has a texture unit to itself. */
void gpu_set_texture(const struct gpu *device, enum uniform_name name, GLuint texture) {
    const GLenum unit = (GLenum)(name - U_PICTURE);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glUniform1i(location(device, name), (GLint)unit);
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

void gpu_draw(struct gpu *device, const struct gpu_mesh *buffers) {
    bind(buffers);
    gpu_attribute(ATTRIBUTE_POSITION, 4, GL_FLOAT, sizeof(struct vertex),
                  offsetof(struct vertex, position));
    gpu_attribute(ATTRIBUTE_NORMAL, 3, GL_FLOAT, sizeof(struct vertex),
                  offsetof(struct vertex, normal));
    gpu_attribute(ATTRIBUTE_COLOUR, 4, GL_UNSIGNED_BYTE, sizeof(struct vertex),
                  offsetof(struct vertex, colour));
    glDisableVertexAttribArray(ATTRIBUTE_GLYPH);
    gpu_draw_bound(device, buffers->index_count);
}

GLuint gpu_texture_create(GLenum format, int32_t width, int32_t height, const void *pixels,
                          bool tiled) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, format, GL_UNSIGNED_BYTE,
                 pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, tiled ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, tiled ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    tiled ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR);
    if (tiled) {
        glGenerateMipmap(GL_TEXTURE_2D);
    }
    return texture;
}
