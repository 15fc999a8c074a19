/* Triangles built on the processor, in memory that is set aside once. */
#ifndef GFX_MESH_H
#define GFX_MESH_H

#include "gfx/colour.h"
#include "gfx/maths.h"

enum { MESH_VERTICES = 20480, MESH_INDICES = 4 * MESH_VERTICES };

struct vertex {
    vec3s position;
    float part;
    vec3s normal;
    struct rgba colour;
};

/* Whatever would overfill it is left out. */
struct mesh {
    struct vertex vertices[MESH_VERTICES];
    uint16_t indices[MESH_INDICES];
    uint32_t vertex_count, index_count;

    /* These apply to whatever is added next. The placement may turn, move and mirror. */
    struct rgba colour;
    float part;
    mat4s placement;
    bool plain; /* round things have half the steps, and boxes are sharp */
};

void mesh_clear(struct mesh *shape);

/* Joins three vertices, anticlockwise from outside, unless two of them are in one place. */
void mesh_triangle(struct mesh *shape, uint32_t a, uint32_t b, uint32_t c);

/* A smooth surface. Seen from outside, a row runs to the right and the next row lies above it.
 * Returns its vertices, in the same order, for the caller to touch up; NULL if it did not fit. */
struct vertex *mesh_grid(struct mesh *shape, const vec3s *points, uint32_t rows, uint32_t columns);

/* A grid of two rows: a and b below, c and d above. */
struct vertex *mesh_quad(struct mesh *shape, vec3s a, vec3s b, vec3s c, vec3s d);

/* Sweeps (radius, z) points round the z axis. The outside is where z rises or the radius falls. */
void mesh_arc(struct mesh *shape, const vec2s *section, uint32_t count, float from, float to,
              uint32_t steps);
void mesh_lathe(struct mesh *shape, const vec2s *section, uint32_t count, uint32_t steps);

/* A level rectangle with round corners, as a closed row for mesh_grid. The corners come in the
 * order +x+z, +x-z, -x-z, -x+z. */
enum { CORNER_POINTS = 3, RING_POINTS = 4 * CORNER_POINTS + 1 };
void mesh_ring(vec3s ring[RING_POINTS], vec3s middle, vec2s half_size, float radius);

/* A box with round edges, unless they would be too small to see. */
void mesh_box(struct mesh *shape, vec3s middle, vec3s half_size, float radius);

/* A round bar with flat ends. */
void mesh_rod(struct mesh *shape, vec3s from, vec3s to, float radius);

/* The placement for something's twin on the other side of z = 0: side is 1 or -1. */
mat4s mesh_side(float side);

#endif
