/* The triangles that still matter to a span. */
#include "lib/base/array.h"
#include "lib/check/surface/search.h"

struct sieve {
    struct pile *pile;
    triangle_test *test;
    void *context;
    size_t owner;
    size_t room; /* for more to pass */
};

static int32_t sift_one(void *context, const trundle_point3 corners[3]) {
    struct sieve *sieve = context;
    struct vector3 triangle[3] = {vector3_of(corners[0]), vector3_of(corners[1]),
                                  vector3_of(corners[2])};
    if (sieve->room > 0 && sieve->test(sieve->context, triangle)) {
        /* The corners may be in the pile, which may move. */
        struct listed_triangle listed = {{corners[0], corners[1], corners[2]}, sieve->owner};
        struct pile *pile = sieve->pile;
        pile->is_out_of_memory |= !ARRAY_PUSH(pile->triangles, pile->capacity, pile->count, listed);
        sieve->room--;
    }
    return sieve->room > 0;
}

/* ---- Height maps ----
 *
 * Under a body there may be a hundred thousand cells, and nearly all are beneath its floors. A scan
 * of the nodes finds the rest in a twentieth of the time that it takes to visit every triangle. */

static q16 place_of_node(trundle_q32 first, trundle_q32 spacing, int32_t node) {
    return (q16)((first + node * spacing + Q16_ONE / 2) >> 16);
}

static void sift_cell(const trundle_height_map *map, const q16 *north, int32_t column, int32_t row,
                      struct sieve *sieve) {
    /* The first three are the north-west triangle, and the last three the south-east. */
    trundle_point3 nodes[4];
    for (int32_t i = 0; i < 4; i++) {
        nodes[i] = (trundle_point3){place_of_node(map->x, map->spacing, column + i / 2),
                                    (i % 2 ? north + map->columns : north)[column + i / 2],
                                    place_of_node(map->z, map->spacing, row + i % 2)};
    }
    for (int32_t i = 0; i < 2; i++) {
        if (nodes[i].y != TRUNDLE_NO_HEIGHT && nodes[i + 1].y != TRUNDLE_NO_HEIGHT &&
            nodes[i + 2].y != TRUNDLE_NO_HEIGHT) {
            sift_one(sieve, &nodes[i]);
        }
    }
}

/* How far beneath a plane a point is at least, in either of two rows, times the normal's length. */
static double depth_in_rows(struct plane plane, struct vector3 north, double cell) {
    return plane.floor - dot3(plane.normal, north) - greater(0, plane.normal.z * cell);
}

/* Leaves out the cells at either end that are beneath both planes of a side. */
static struct interval columns_within(const struct triangle_source *source, struct vector3 start,
                                      double cell, struct interval columns) {
    for (size_t side = 0; side < source->side_count; side++) {
        struct interval either = {INFINITY, -INFINITY};
        for (int end = 0; end < 2; end++) {
            struct plane plane = source->sides[side][end];
            double depth = depth_in_rows(plane, start, cell);
            double rate = plane.normal.x * cell;
            either.low = lesser(either.low, rate > 0 ? depth / rate - 1 : -INFINITY);
            either.high = greater(either.high, rate < 0 ? depth / rate : INFINITY);
        }
        columns =
            (struct interval){greater(columns.low, either.low), lesser(columns.high, either.high)};
    }
    return columns;
}

/* The height in LSB, negative for a ceiling, under which a node is beneath both floors. */
static double safe_height(const struct triangle_source *source, struct vector3 start, double cell,
                          int32_t column) {
    double height = INFINITY;
    start.x += column * cell;
    for (int end = 0; end < 2; end++) {
        struct plane plane = source->floors[end];
        double rate = fabs(plane.normal.y) * LSB;
        height = lesser(height, rate > 1e-9 ? depth_in_rows(plane, start, cell) / rate : INT32_MIN);
    }
    return height;
}

static void scan_row(const struct triangle_source *source, int32_t row, struct interval columns,
                     struct sieve *sieve) {
    const trundle_height_map *map = &source->scene->map;
    double cell = (double)map->spacing * 0x1p-32;
    struct vector3 start = {(double)map->x * 0x1p-32, 0, (double)map->z * 0x1p-32 + row * cell};
    columns = columns_within(source, start, cell, columns);
    if (columns.low > columns.high) {
        return;
    }
    int32_t first = (int32_t)columns.low;
    int32_t last = (int32_t)columns.high + 1;
    /* The lesser of two straight lines is above its own chord. */
    double safe = safe_height(source, start, cell, first);
    double rise = (safe_height(source, start, cell, last) - safe) / (last - first);
    int32_t flip = source->floors[0].normal.y < 0 ? -1 : 0; /* h ^ -1 is -h - 1 */
    safe += flip;
    const q16 *north = (const q16 *)map->heights.values + (size_t)row * map->columns;
    const q16 *south = north + map->columns;
    int32_t undone = first; /* the first cell that has not been sifted */
    for (int32_t column = first; column <= last; column++) {
        q16 northern = north[column] ^ flip;
        q16 southern = south[column] ^ flip;
        if ((northern > southern ? northern : southern) >= safe + rise * (column - first)) {
            for (undone = undone < column ? column - 1 : undone; undone <= column && undone < last;
                 undone++) {
                sift_cell(map, north, undone, row, sieve);
            }
        }
    }
}

static int32_t cell_at(double place, trundle_q32 first, trundle_q32 spacing, uint32_t nodes) {
    return (int32_t)held((place * 0x1p32 - (double)first) / (double)spacing, 0, nodes - 2);
}

static void scan_map(const struct triangle_source *source, struct sieve *sieve) {
    const trundle_height_map *map = &source->scene->map;
    struct interval columns = {cell_at(source->low.x, map->x, map->spacing, map->columns),
                               cell_at(source->high.x, map->x, map->spacing, map->columns)};
    int32_t last_row = cell_at(source->high.z, map->z, map->spacing, map->rows);
    for (int32_t row = cell_at(source->low.z, map->z, map->spacing, map->rows);
         row <= last_row && sieve->room > 0; row++) {
        scan_row(source, row, columns, sieve);
    }
}

/* ---- Any source ---- */

struct shortlist source_sift(const struct triangle_source *source, triangle_test *test,
                             void *context, size_t owner) {
    struct pile *pile = source->pile;
    const trundle_surface_scene *scene = source->scene;
    struct sieve sieve = {pile, test, context, owner, source->most > 0 ? source->most : SIZE_MAX};
    size_t first = pile ? pile->count : 0;
    if (pile && source->list.is_made) {
        for (size_t i = 0; i < source->list.count; i++) {
            sift_one(&sieve, pile->triangles[source->list.first + i].corners);
        }
    } else if (!scene->mesh && scene->map.heights.form == TRUNDLE_HEIGHTS_Q16 &&
               !scene->map.repeats) {
        scan_map(source, &sieve);
    } else {
        trundle_box box = {q16_nearest(source->low.x), q16_nearest(source->low.z),
                           q16_nearest(source->high.x), q16_nearest(source->high.z)};
        trundle_surface_triangles(scene, &box, sift_one, &sieve);
    }
    return (struct shortlist){sieve.room > 0, first, pile ? pile->count - first : 0};
}

void source_surround(struct triangle_source *source, const struct vector3 *points, size_t count,
                     double room) {
    room += LSB;
    source->low = (struct vector3){INFINITY, 0, INFINITY};
    source->high = (struct vector3){-INFINITY, 0, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        source->low.x = lesser(source->low.x, points[i].x - room);
        source->low.z = lesser(source->low.z, points[i].z - room);
        source->high.x = greater(source->high.x, points[i].x + room);
        source->high.z = greater(source->high.z, points[i].z + room);
    }
}

struct shortlist shortlist_take(const struct pile *pile, struct shortlist *list, size_t owner) {
    struct shortlist own = {list->is_made, list->first, 0};
    while (own.count < list->count && pile->triangles[own.first + own.count].owner == owner) {
        own.count++;
    }
    list->first += own.count;
    list->count -= own.count;
    return own;
}
