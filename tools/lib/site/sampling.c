#include "lib/site/sampling.h"

#include "lib/base/array.h"

/* A node that is to be sampled. It is below every real height. */
#define WANTED (TRUNDLE_NO_HEIGHT + 1)

/* Of a cell: a node this near a triangle is on it, so that none falls between two. */
#define ON_EDGE 1e-6

static double spacing_of(const trundle_height_map *map) {
    return ldexp((double)map->spacing, -32);
}

/* x counts columns and y rows, and z is in the map's metres. */
static struct vector3 in_cells(const struct sampling *sampling, struct vector3 point) {
    const trundle_height_map *map = &sampling->map;
    struct vector3 local = minus3(point, sampling->origin);
    return (struct vector3){(local.x - ldexp((double)map->x, -32)) / spacing_of(map),
                            (-local.y - ldexp((double)map->z, -32)) / spacing_of(map), local.z};
}

/* The whole numbers from `low` to `high` that are indices below `count`: first <= i < end. */
struct index_range {
    size_t first, end;
};

static struct index_range indices_between(double low, double high, uint32_t count) {
    double first = lesser(greater(ceil(low - ON_EDGE), 0), count);
    return (struct index_range){(size_t)first,
                                (size_t)greater(lesser(floor(high + ON_EDGE) + 1, count), first)};
}

/* Widens `west` and `east` to take in the part of an edge that is within `reach` rows of a row. */
static void take_in_edge(struct vector3 a, struct vector3 b, double row, double reach,
                         struct vector3 *west, struct vector3 *east) {
    if (row + reach < lesser(a.y, b.y) || row - reach > greater(a.y, b.y)) {
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        double share = a.y == b.y ? side : (row + side * reach - a.y) / (b.y - a.y);
        struct vector3 end = between3(a, b, lesser(greater(share, 0), 1));
        *west = end.x < west->x ? end : *west;
        *east = end.x > east->x ? end : *east;
    }
}

/* ---- Which nodes are wanted ---- */

static void want_along(const struct sampling *sampling, struct vector from, struct vector to,
                       double reach) {
    const trundle_height_map *map = &sampling->map;
    struct vector3 a = in_cells(sampling, (struct vector3){from.x, from.y, 0});
    struct vector3 b = in_cells(sampling, (struct vector3){to.x, to.y, 0});
    double cells = reach / spacing_of(map);
    struct index_range rows =
        indices_between(lesser(a.y, b.y) - cells, greater(a.y, b.y) + cells, map->rows);
    for (size_t row = rows.first; row < rows.end; row++) {
        struct vector3 west = {INFINITY, 0, 0};
        struct vector3 east = {-INFINITY, 0, 0};
        take_in_edge(a, b, (double)row, cells, &west, &east);
        struct index_range columns = indices_between(west.x - cells, east.x + cells, map->columns);
        for (size_t column = columns.first; column < columns.end; column++) {
            sampling->heights[row * map->columns + column] = WANTED;
        }
    }
}

/* Points near the last that was taken are passed over, and the reach grows to make up for it. */
static void want_near(const struct sampling *sampling, const struct vector *line, size_t count,
                      double reach) {
    double slack = reach / 8;
    size_t last = 0;
    want_along(sampling, line[0], line[0], reach + slack);
    for (size_t i = 1; i < count; i++) {
        if (norm(minus(line[i], line[last])) > slack) {
            want_along(sampling, line[last], line[i], reach + slack);
            last = i;
        }
    }
}

/* ---- Sampling ---- */

static void sample_triangle(const struct sampling *sampling, const struct triangle *triangle) {
    const trundle_height_map *map = &sampling->map;
    struct vector3 a = in_cells(sampling, triangle->corners[0]);
    struct vector3 b = in_cells(sampling, triangle->corners[1]);
    struct vector3 c = in_cells(sampling, triangle->corners[2]);
    struct index_range rows =
        indices_between(lesser(a.y, lesser(b.y, c.y)), greater(a.y, greater(b.y, c.y)), map->rows);
    for (size_t row = rows.first; row < rows.end; row++) {
        struct vector3 west = {INFINITY, 0, 0};
        struct vector3 east = {-INFINITY, 0, 0};
        take_in_edge(a, b, (double)row, ON_EDGE, &west, &east);
        take_in_edge(b, c, (double)row, ON_EDGE, &west, &east);
        take_in_edge(c, a, (double)row, ON_EDGE, &west, &east);
        struct index_range columns = indices_between(west.x, east.x, map->columns);
        for (size_t column = columns.first; column < columns.end; column++) {
            q16 *node = &sampling->heights[row * map->columns + column];
            if (*node != TRUNDLE_NO_HEIGHT) {
                double share = ((double)column - west.x) / greater(east.x - west.x, ON_EDGE);
                double level = west.z + (east.z - west.z) * lesser(greater(share, 0), 1);
                q16 height = (q16)lround(level * Q16_ONE);
                *node = height > *node ? height : *node;
            }
        }
    }
}

void sampling_fill(const struct sampling *sampling, const struct vector *line, size_t count,
                   double reach) {
    size_t nodes = (size_t)sampling->map.columns * sampling->map.rows;
    for (size_t i = 0; i < nodes; i++) {
        sampling->heights[i] = count ? TRUNDLE_NO_HEIGHT : WANTED;
    }
    if (count) {
        want_near(sampling, line, count, reach);
    }
    for (size_t i = 0; i < sampling->triangle_count; i++) {
        sample_triangle(sampling, &sampling->triangles[i]);
    }
    for (size_t i = 0; i < nodes; i++) {
        sampling->heights[i] =
            sampling->heights[i] == WANTED ? TRUNDLE_NO_HEIGHT : sampling->heights[i];
    }
}

/* ---- The departure ----
 *
 * The map and the triangles are both flat between their edges, so they are furthest apart at a node
 * (where they agree), at a corner of a triangle, or where an edge of each cross in plan. The map's
 * edges lie where x, y or x + y is a whole number of cells. */

struct departure_search {
    const trundle_height_map *map;
    const struct swath *within;
    double greatest;
};

/* The map may end at this very point, so those one LSB away are tried too. */
static void measure_at(struct departure_search *search, struct vector3 cells) {
    static const trundle_point nudges[] = {{0, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};
    const trundle_height_map *map = search->map;
    if (cells.x < -1 || cells.y < -1 || cells.x > map->columns || cells.y > map->rows) {
        return;
    }
    q16 x = (q16)lround(ldexp((double)map->x + cells.x * (double)map->spacing, -16));
    q16 z = (q16)lround(ldexp((double)map->z + cells.y * (double)map->spacing, -16));
    for (size_t i = 0; i < COUNT_OF(nudges); i++) {
        q16 height = 0;
        if (trundle_height_map_at(map, x + nudges[i].x, z + nudges[i].y, &height) != TRUNDLE_OK) {
            continue;
        }
        double departure = fabs(metres_of(height) - cells.z);
        struct vector place = {metres_of(x), -metres_of(z)};
        if (departure > search->greatest &&
            (!search->within || swath_holds(search->within, place))) {
            search->greatest = departure;
        }
        return;
    }
}

/* Where a measure that goes from `from` at a to `to` at b is a whole number below `count`. */
static void measure_crossings(struct departure_search *search, struct vector3 a, struct vector3 b,
                              double from, double to, uint32_t count) {
    struct index_range lines = indices_between(lesser(from, to), greater(from, to), count);
    for (size_t line = lines.first; line < lines.end && fabs(to - from) > ON_EDGE; line++) {
        double share = lesser(greater(((double)line - from) / (to - from), 0), 1);
        measure_at(search, between3(a, b, share));
    }
}

double sampling_departure(const struct sampling *sampling, const struct swath *within) {
    const trundle_height_map *map = &sampling->map;
    struct departure_search search = {map, within, 0};
    for (size_t i = 0; i < 3 * sampling->triangle_count; i++) {
        const struct vector3 *corners = sampling->triangles[i / 3].corners;
        struct vector3 a = in_cells(sampling, corners[i % 3]);
        struct vector3 b = in_cells(sampling, corners[(i + 1) % 3]);
        if (greater(a.x, b.x) < 0 || lesser(a.x, b.x) > map->columns || greater(a.y, b.y) < 0 ||
            lesser(a.y, b.y) > map->rows) {
            continue;
        }
        measure_at(&search, a);
        measure_crossings(&search, a, b, a.x, b.x, map->columns);
        measure_crossings(&search, a, b, a.y, b.y, map->rows);
        measure_crossings(&search, a, b, a.x + a.y, b.x + b.y, map->columns + map->rows);
    }
    return search.greatest;
}
