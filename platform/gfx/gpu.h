/* The little of OpenGL ES 2.0 that is used: programs, buffers, textures and drawing. What is made
 * here lasts as long as the context. */
#ifndef GFX_GPU_H
#define GFX_GPU_H

#include "gfx/mesh.h"

#include <GLES2/gl2.h>

struct gpu_cost {
    uint32_t draw_calls, triangles;
};

/* Start from zero. */
struct gpu {
    GLuint program; /* in use */
    struct gpu_cost cost;
    char problem[640]; /* the first thing that could not be made, or empty */
};

/* The pair of buffers that holds one mesh. */
struct gpu_mesh {
    GLuint vertices, indices;
    uint32_t index_count;
};

/* A texture to draw into. Start from zero. With only a size, it is the screen. */
struct gpu_target {
    GLuint framebuffer, texture, depth;
    int32_t width, height;
    bool has_depth;
};

enum { ATTRIBUTE_POSITION, ATTRIBUTE_NORMAL, ATTRIBUTE_COLOUR, ATTRIBUTE_GLYPH };

/* Make everything first, and then ask once whether it all worked. If not, see `problem`. */
bool gpu_is_sound(struct gpu *device);
void gpu_fail(struct gpu *device, const char *problem);

/* `functions` go before the fragment shader. */
GLuint gpu_program_create(struct gpu *device, const char *vertex, const char *functions,
                          const char *fragment);
void gpu_use(struct gpu *device, GLuint program);

/* Each sets a uniform of the program in use. */
void gpu_set_matrix(const struct gpu *device, const char *name, mat4s value);
void gpu_set_vectors(const struct gpu *device, const char *name, const vec4s *values,
                     uint32_t count);
void gpu_set_vec3(const struct gpu *device, const char *name, vec3s value);
void gpu_set_vec4(const struct gpu *device, const char *name, float x, float y, float z, float w);
void gpu_set_colour(const struct gpu *device, const char *name, struct rgba colour);
void gpu_set_texture(const struct gpu *device, const char *name, GLuint texture);

/* Of the texture last set or made: GL_LINEAR, or GL_NEAREST, which is quicker in software. */
void gpu_set_filter(GLint filter);

/* Sets memory aside once; an upload only overwrites it, and must fit. */
GLuint gpu_buffer_create(GLenum target, size_t size, const void *data);
struct gpu_mesh gpu_mesh_create(uint32_t vertex_count, uint32_t index_count);
void gpu_mesh_upload(struct gpu_mesh *buffers, const struct mesh *shape);
struct gpu_mesh gpu_mesh_from(const struct mesh *shape);

void gpu_attribute(GLuint attribute, GLint count, GLenum type, size_t stride, size_t offset);
void gpu_draw_bound(struct gpu *device, uint32_t index_count);
void gpu_draw(struct gpu *device, const struct gpu_mesh *buffers);
void gpu_draw_first(struct gpu *device, const struct gpu_mesh *buffers, uint32_t index_count);

/* Empty, and interpolated. */
GLuint gpu_texture_create(GLenum format, int32_t width, int32_t height);

/* Makes it, or makes it again, unless it has this size already. */
void gpu_target_fit(struct gpu *device, struct gpu_target *target, int32_t width, int32_t height);

/* Draws there from now on. */
void gpu_draw_into(const struct gpu_target *target);

/* The frame just drawn, bottom row first. False if the driver has reported any error so far. */
bool gpu_read_pixels(int32_t width, int32_t height, struct rgba *pixels);

/* As the driver names itself. */
const char *gpu_driver_name(void);
int32_t gpu_largest_side(void);

#endif
