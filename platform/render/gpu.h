/* The little of OpenGL ES 2.0 that the renderer uses: programs, buffers, textures and drawing. */
#ifndef RENDER_GPU_H
#define RENDER_GPU_H

#include "render/mesh.h"
#include "render/render.h"

#include <GLES2/gl2.h>

/* Towards the sun: ahead of the car, to its right and well up. */
static const vec3s sun_direction = {{0.54F, 0.78F, 0.316F}};

enum program_name {
    PROGRAM_SKY,
    PROGRAM_GROUND,
    PROGRAM_CAR,
    PROGRAM_GHOST,
    PROGRAM_SILHOUETTE,
    PROGRAM_BLUR,
    PROGRAM_OVERLAY,
    PROGRAM_COUNT
};

enum uniform_name {
    U_TO_CLIP,
    U_TO_SHADOW,
    U_PARTS,
    U_EYE,
    U_SUN,
    U_TINT,
    U_PIECE,
    U_SCALE,
    U_UNDER,
    U_HAZE,
    U_PICTURE,
    U_MEADOW,
    U_GRAIN,
    U_SHADOW,
    UNIFORM_COUNT
};

struct gpu {
    GLuint programs[PROGRAM_COUNT];
    GLint uniforms[PROGRAM_COUNT][UNIFORM_COUNT];
    enum program_name in_use;
    struct render_cost cost;
};

/* The pair of buffers that holds one mesh. */
struct gpu_mesh {
    GLuint vertices, indices;
    uint32_t index_count;
};

enum { ATTRIBUTE_POSITION, ATTRIBUTE_NORMAL, ATTRIBUTE_COLOUR, ATTRIBUTE_GLYPH };

/* Compiles every program. On failure, `log` has the driver's reason. */
bool gpu_start(struct gpu *device, char *log, size_t log_size);

void gpu_use(struct gpu *device, enum program_name program);

/* Each sets a uniform of the program in use. */
void gpu_set_matrices(const struct gpu *device, enum uniform_name name, const mat4s *values,
                      uint32_t count);
void gpu_set_vec3(const struct gpu *device, enum uniform_name name, vec3s value);
void gpu_set_vec4(const struct gpu *device, enum uniform_name name, float x, float y, float z,
                  float w);
void gpu_set_colour(const struct gpu *device, enum uniform_name name, struct rgba colour);
void gpu_set_texture(const struct gpu *device, enum uniform_name name, GLuint texture);

/* Sets memory aside once; an upload only overwrites it. */
GLuint gpu_buffer_create(GLenum target, size_t size, const void *data);
struct gpu_mesh gpu_mesh_create(uint32_t vertex_count, uint32_t index_count);
void gpu_mesh_upload(struct gpu_mesh *buffers, const struct mesh *shape);
struct gpu_mesh gpu_mesh_from(const struct mesh *shape);

void gpu_attribute(GLuint attribute, GLint count, GLenum type, size_t stride, size_t offset);
void gpu_draw_bound(struct gpu *device, uint32_t index_count);
void gpu_draw(struct gpu *device, const struct gpu_mesh *buffers);

/* A tiled texture repeats and has mipmaps, so its sides are powers of two. */
GLuint gpu_texture_create(GLenum format, int32_t width, int32_t height, const void *pixels,
                          bool tiled);

#endif
