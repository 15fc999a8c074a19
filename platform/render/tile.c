/* A tile of heights on a lattice. */
#include "render/private.h"

static const struct rgba low_ground = {176, 128, 88, 0};
static const struct rgba high_ground = {228, 200, 152, 0};
static const struct rgba bare_rock = {142, 128, 120, 0};
static const struct rgba cut_earth = {122, 92, 70, 255};

struct tile_builder {
    struct mesh *shape;
    const struct terrain_lattice *lattice;
    struct tile_key key;
    q16 base;
    float lowest;           /* of its nodes */
    uint32_t columns, rows; /* of vertices, the skirt's among them */
    /* Its nodes and a ring of those outside it, from the north-west. x is NaN if one is missing. */
    vec3s nodes[TILE_SIDE][TILE_SIDE];
    bool present[TILE_SIDE * TILE_SIDE];
};

bool lattice_height(const struct terrain_lattice *lattice, uint32_t column, uint32_t row,
                    q16 *height) {
    const trundle_surface_scene *scene = lattice->plan.scene;
    const trundle_box *box = &lattice->plan.bounds;
    if (scene->mesh == NULL) {
        return trundle_height_map_node(&scene->map, (int32_t)column, (int32_t)row, height) ==
               TRUNDLE_OK;
    }
    const q16 x = nearest_q16(lattice->x + column * lattice->spacing);
    const q16 z = nearest_q16(lattice->z + row * lattice->spacing);
    return trundle_surface_height(scene, x < box->east ? x : box->east,
                                  z < box->south ? z : box->south, height) == TRUNDLE_OK;
}

/* Paler with height, and grey where it is steep. */
struct rgba terrain_colour(const struct terrain_plan *plan, double x, double y, double z,
                           float upright) {
    const float range = fmaxf(to_metres((int64_t)plan->highest - plan->lowest), plan->scale / 100);
    const float above = (float)(y - (double)plan->lowest / Q16_ONE);
    const struct rgba natural =
        colour_mix(colour_mix(low_ground, high_ground, glm_clamp_zo(above / range)), bare_rock,
                   glm_clamp_zo(5 * (0.95F - upright)));
    if (plan->colour == NULL) {
        return natural;
    }
    const struct rgba draped = plan->colour(plan->context, x, z);
    return colour_with_alpha(colour_mix(natural, draped, (float)draped.a / 255), 0);
}

/* The node so many strides from the first, or failing that the nearest of `count`. */
static uint32_t node_at(uint32_t first, int32_t strides, uint32_t level, uint32_t count) {
    const int64_t node = first + strides * ((int64_t)1 << level);
    return node < 0 ? 0 : node >= count ? count - 1 : (uint32_t)node;
}

/* The vertices along one side: fewer where the grid ends. */
static uint32_t side_of(uint32_t first, uint32_t level, uint32_t count) {
    const uint32_t cells = ((count - 2 - first) >> level) + 1;
    return (cells < TILE_CELLS ? cells : TILE_CELLS) + 3;
}

static void find_nodes(struct tile_builder *tile) {
    const struct terrain_lattice *lattice = tile->lattice;
    const struct tile_key key = tile->key;
    for (int32_t south = -1; south + 1 < (int32_t)tile->rows; south++) {
        for (int32_t east = -1; east + 1 < (int32_t)tile->columns; east++) {
            const uint32_t column = node_at(key.column, east, key.level, lattice->columns);
            const uint32_t row = node_at(key.row, south, key.level, lattice->rows);
            q16 height = 0;
            const bool found = lattice_height(lattice, column, row, &height);
            tile->nodes[south + 1][east + 1] =
                xyz(found ? (float)(((double)column - key.column) * lattice->spacing) : NAN,
                    to_metres((int64_t)height - tile->base),
                    (float)(((double)row - key.row) * lattice->spacing));
        }
    }
}

/* The node so many strides east and south, or `otherwise` if it is missing. */
static vec3s point_at(const struct tile_builder *tile, int32_t east, int32_t south,
                      vec3s otherwise) {
    const vec3s node = tile->nodes[south + 1][east + 1];
    return isnan(node.x) ? otherwise : node;
}

static float slope_between(float rise, float run) {
    return run != 0 ? rise / run : 0;
}

static vec3s normal_at(const struct tile_builder *tile, int32_t east, int32_t south, vec3s here) {
    const vec3s eastward =
        glms_vec3_sub(point_at(tile, east + 1, south, here), point_at(tile, east - 1, south, here));
    const vec3s southward =
        glms_vec3_sub(point_at(tile, east, south + 1, here), point_at(tile, east, south - 1, here));
    return glms_vec3_normalize(
        xyz(-slope_between(eastward.y, eastward.x), 1, -slope_between(southward.y, southward.z)));
}

static struct rgba colour_at(const struct tile_builder *tile, const struct vertex *vertex) {
    const struct terrain_lattice *lattice = tile->lattice;
    return terrain_colour(
        &lattice->plan, lattice->x + tile->key.column * lattice->spacing + vertex->position.x,
        (double)tile->base / Q16_ONE + vertex->position.y,
        lattice->z + tile->key.row * lattice->spacing + vertex->position.z, vertex->normal.y);
}

/* A vertex of the skirt starts as a copy of the one inside it. */
static int32_t strides_to(uint32_t vertex, uint32_t count) {
    return vertex == 0 ? 0 : (int32_t)(vertex + 1 == count ? vertex - 2 : vertex - 1);
}

static void add_vertices(struct tile_builder *tile) {
    struct mesh *shape = tile->shape;
    for (uint32_t i = 0; i < tile->rows * tile->columns; i++) {
        const int32_t east = strides_to(i % tile->columns, tile->columns);
        const int32_t south = strides_to(i / tile->columns, tile->rows);
        const vec3s point = point_at(tile, east, south, xyz(NAN, 0, 0));
        struct vertex *vertex = &shape->vertices[shape->vertex_count++];
        *vertex = (struct vertex){.part = 0};
        tile->present[i] = !isnan(point.x);
        if (tile->present[i]) {
            tile->lowest = fminf(tile->lowest, point.y);
            vertex->position = point;
            vertex->normal = normal_at(tile, east, south, point);
            vertex->colour = colour_at(tile, vertex);
        }
    }
}

static void add_triangle(const struct tile_builder *tile, uint32_t a, uint32_t b, uint32_t c) {
    if (tile->present[a] && tile->present[b] && tile->present[c]) {
        mesh_triangle(tile->shape, a, b, c);
    }
}

/* Split from south-west to north-east, as the core splits a cell. */
static void add_triangles(const struct tile_builder *tile) {
    for (uint32_t row = 0; row + 1 < tile->rows; row++) {
        for (uint32_t column = 0; column + 1 < tile->columns; column++) {
            const uint32_t north_west = row * tile->columns + column;
            const uint32_t south_west = north_west + tile->columns;
            add_triangle(tile, south_west, south_west + 1, north_west + 1);
            add_triangle(tile, south_west, north_west + 1, north_west);
        }
    }
}

/* Lets down one side's skirt: `count` vertices from `first`, `step` apart, seen from outside left
 * to right. Where the grid ends, a face of cut earth goes down to a level floor instead. */
static void hang_skirt(const struct tile_builder *tile, int32_t first, int32_t step, uint32_t count,
                       bool at_edge) {
    const struct terrain_plan *plan = &tile->lattice->plan;
    const float floor = to_metres((int64_t)plan->lowest - tile->base) - plan->scale / 16;
    const float hem = tile->lowest - (float)ldexp(tile->lattice->spacing, (int)tile->key.level);
    tile->shape->colour = cut_earth;
    for (int32_t i = 1; i + 1 < (int32_t)count; i++) {
        const int32_t at = first + i * step;
        struct vertex *left = &tile->shape->vertices[at];
        const vec3s right = left[step].position;
        if (!at_edge) {
            left->position.y = fmaxf(hem, floor);
        } else if (tile->present[at] && tile->present[at + step] && i + 2 < (int32_t)count) {
            mesh_quad(tile->shape, xyz(left->position.x, floor, left->position.z),
                      xyz(right.x, floor, right.z), left->position, right);
        }
    }
}

void tile_build(struct mesh *shape, const struct terrain_lattice *lattice, struct tile_key key,
                q16 base) {
    struct tile_builder tile = {.shape = shape,
                                .lattice = lattice,
                                .key = key,
                                .base = base,
                                .lowest = FLT_MAX,
                                .columns = side_of(key.column, key.level, lattice->columns),
                                .rows = side_of(key.row, key.level, lattice->rows)};
    mesh_clear(shape);
    find_nodes(&tile);
    add_vertices(&tile);
    const int32_t down = (int32_t)tile.columns;
    const int32_t last = (int32_t)(tile.rows * tile.columns) - 1;
    const uint32_t span = (uint32_t)TILE_CELLS << key.level;
    hang_skirt(&tile, down - 1, -1, tile.columns, key.row == 0);
    hang_skirt(&tile, 0, down, tile.rows, key.column == 0);
    hang_skirt(&tile, last - down + 1, 1, tile.columns, key.row + span + 1 >= lattice->rows);
    hang_skirt(&tile, last, -down, tile.rows, key.column + span + 1 >= lattice->columns);
    add_triangles(&tile);
}
