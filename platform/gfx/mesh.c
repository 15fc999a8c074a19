#include "gfx/mesh.h"

enum { ARC_POINTS = 512 };

void mesh_clear(struct mesh *shape) {
    shape->vertex_count = shape->index_count = 0;
    shape->part = 0;
    shape->placement = glms_mat4_identity();
    shape->plain = false;
}

void mesh_triangle(struct mesh *shape, uint32_t a, uint32_t b, uint32_t c) {
    const struct vertex *at = shape->vertices;
    if (!glms_vec3_eqv(at[a].position, at[b].position) &&
        !glms_vec3_eqv(at[b].position, at[c].position) &&
        !glms_vec3_eqv(at[c].position, at[a].position)) {
        shape->indices[shape->index_count++] = (uint16_t)a;
        shape->indices[shape->index_count++] = (uint16_t)b;
        shape->indices[shape->index_count++] = (uint16_t)c;
    }
}

/* The direction of a line of points at one of them. A line that ends where it began is a loop. */
static vec3s tangent(const vec3s *line, uint32_t count, uint32_t stride, uint32_t at) {
    const uint32_t last = count - 1;
    const bool loop = last > 2 && glms_vec3_eqv(line[0], line[last * stride]);
    const uint32_t before_first = loop ? last - 1 : 0;
    const uint32_t after_last = loop ? 1 : last;
    return glms_vec3_sub(line[(at < last ? at + 1 : after_last) * stride],
                         line[(at > 0 ? at - 1 : before_first) * stride]);
}

static vec3s grid_normal(const vec3s *points, uint32_t rows, uint32_t columns, uint32_t row,
                         uint32_t column) {
    vec3s right = tangent(points + row * columns, columns, 1, column);
    if (glms_vec3_eq(right, 0)) { /* a row drawn to a point, like the tip of a cone */
        right = tangent(points + (row > 0 ? row - 1 : 1) * columns, columns, 1, column);
    }
    const vec3s up = tangent(points + column, rows, columns, row);
    const vec3s normal = glms_vec3_cross(glms_vec3_normalize(right), glms_vec3_normalize(up));
    return glms_vec3_eq(normal, 0) ? xyz(0, 1, 0) : glms_vec3_normalize(normal);
}

static void join_grid(struct mesh *shape, uint32_t rows, uint32_t columns) {
    const bool mirrored = glms_mat4_det(shape->placement) < 0;
    const uint32_t right = mirrored ? columns : 1;
    const uint32_t up = mirrored ? 1 : columns;
    for (uint32_t row = 0; row + 1 < rows; row++) {
        for (uint32_t column = 0; column + 1 < columns; column++) {
            const uint32_t first = shape->vertex_count + row * columns + column;
            mesh_triangle(shape, first, first + right, first + right + up);
            mesh_triangle(shape, first, first + right + up, first + up);
        }
    }
}

struct vertex *mesh_grid(struct mesh *shape, const vec3s *points, uint32_t rows, uint32_t columns) {
    if (shape->vertex_count + rows * columns > MESH_VERTICES ||
        shape->index_count + 6 * (rows - 1) * (columns - 1) > MESH_INDICES) {
        return NULL;
    }
    struct vertex *added = &shape->vertices[shape->vertex_count];
    for (uint32_t i = 0; i < rows * columns; i++) {
        const vec3s normal = grid_normal(points, rows, columns, i / columns, i % columns);
        added[i] = (struct vertex){.position = glms_mat4_mulv3(shape->placement, points[i], 1),
                                   .part = shape->part,
                                   .normal = glms_mat4_mulv3(shape->placement, normal, 0),
                                   .colour = shape->colour};
    }
    join_grid(shape, rows, columns);
    shape->vertex_count += rows * columns;
    return added;
}

struct vertex *mesh_quad(struct mesh *shape, vec3s a, vec3s b, vec3s c, vec3s d) {
    return mesh_grid(shape, (vec3s[]){a, b, c, d}, 2, 2);
}

void mesh_arc(struct mesh *shape, const vec2s *section, uint32_t count, float from, float to,
              uint32_t steps) {
    vec3s points[ARC_POINTS];
    steps = shape->plain && steps > 6 ? (steps + 1) / 2 : steps;
    const uint32_t columns = steps + 1;
    if (count < 2 || count * columns > ARC_POINTS) {
        return;
    }
    const bool closed = to - from >= 2 * GLM_PIf;
    for (uint32_t column = 0; column < columns; column++) {
        const float share = closed && column == steps ? 0 : (float)column / (float)steps;
        const float angle = glm_lerp(from, to, share);
        const vec2s out = xy(cosf(angle), sinf(angle));
        for (uint32_t row = 0; row < count; row++) {
            points[row * columns + column] =
                xyz(section[row].x * out.x, section[row].x * out.y, section[row].y);
        }
    }
    mesh_grid(shape, points, count, columns);
}

void mesh_lathe(struct mesh *shape, const vec2s *section, uint32_t count, uint32_t steps) {
    mesh_arc(shape, section, count, 0, 2 * GLM_PIf, steps);
}

void mesh_ring(vec3s ring[RING_POINTS], vec3s middle, vec2s half_size, float radius) {
    for (uint32_t i = 0; i < RING_POINTS - 1; i++) {
        const uint32_t corner = i / CORNER_POINTS;
        const float turned = (float)(i % CORNER_POINTS) / (CORNER_POINTS - 1);
        const float angle = ((float)corner + turned) * GLM_PI_2f;
        const float x = (half_size.x - radius) * (corner < 2 ? 1.0F : -1.0F);
        const float z = (half_size.y - radius) * (corner % 3 == 0 ? 1.0F : -1.0F);
        ring[i] = glms_vec3_add(middle, xyz(x + radius * sinf(angle), 0, z + radius * cosf(angle)));
    }
    ring[RING_POINTS - 1] = ring[0];
}

static void add_sharp_box(struct mesh *shape, vec3s middle, vec3s half_size) {
    /* The corners of each face, as mesh_quad takes them. */
    static const uint32_t faces[][4] = {{4, 5, 6, 7}, {1, 0, 3, 2}, {5, 1, 7, 3},
                                        {0, 4, 2, 6}, {6, 7, 2, 3}, {0, 1, 4, 5}};
    const struct bounds box = {glms_vec3_sub(middle, half_size), glms_vec3_add(middle, half_size)};
    for (uint32_t i = 0; i < COUNT(faces); i++) {
        mesh_quad(shape, bounds_corner(box, faces[i][0]), bounds_corner(box, faces[i][1]),
                  bounds_corner(box, faces[i][2]), bounds_corner(box, faces[i][3]));
    }
}

void mesh_box(struct mesh *shape, vec3s middle, vec3s half_size, float radius) {
    /* From the side to the top: how far in and how far up the round edge has come. */
    static const vec2s edge[] = {{{0, 0}}, {{0.29F, 0.71F}}, {{1, 1}}};
    enum { HALF = COUNT(edge) + 1 };
    vec3s rings[2 * HALF * RING_POINTS];
    radius = fminf(radius, glms_vec3_min(half_size));
    if (shape->plain || radius < glms_vec3_max(half_size) / 30) {
        add_sharp_box(shape, middle, half_size);
        return;
    }
    for (uint32_t row = 0; row < 2 * HALF; row++) {
        const uint32_t level = row < HALF ? HALF - 1 - row : row - HALF;
        const bool cap = level == COUNT(edge);
        const vec2s round = glms_vec2_scale(edge[cap ? level - 1 : level], radius);
        const float height = (half_size.y - radius + round.y) * (row < HALF ? -1.0F : 1.0F);
        mesh_ring(&rings[row * RING_POINTS], xyz(middle.x, middle.y + height, middle.z),
                  cap ? xy(0, 0) : xy(half_size.x - round.x, half_size.z - round.x),
                  radius - round.x);
    }
    mesh_grid(shape, rings, 2 * HALF, RING_POINTS);
}

void mesh_rod(struct mesh *shape, vec3s from, vec3s to, float radius) {
    enum { STEPS = 8 };
    const mat4s placement = shape->placement;
    const float length = glms_vec3_distance(from, to);
    const vec2s section[] = {xy(0, 0),           xy(radius, 0),      xy(radius, 0),
                             xy(radius, length), xy(radius, length), xy(0, length)};
    if (length > 0) {
        const vec3s back = glms_vec3_sub(from, to);
        const vec3s up = fabsf(back.y) > 0.9F * length ? xyz(1, 0, 0) : xyz(0, 1, 0);
        shape->placement = glms_mat4_mul(placement, glms_mat4_inv(glms_look(from, back, up)));
        mesh_lathe(shape, section, COUNT(section), STEPS);
        shape->placement = placement;
    }
}

mat4s mesh_side(float side) {
    return glms_scale_make(xyz(1, 1, side));
}
