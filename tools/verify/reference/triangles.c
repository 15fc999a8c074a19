#include "verify/reference/triangles.h"

#include <math.h>

/* m. A point this near a triangle is on it. */
#define TOUCHING 1e-9

/* Anticlockwise from above. A missing height is NaN. */
struct exact_triangle {
    struct vector3 corners[3];
};

/* Cells by their north-west nodes, both ends included. They may lie beyond the edge. */
struct cell_block {
    int64_t west, east, north, south;
};

static double metres_of_q32(trundle_q32 length) {
    return (double)length * 0x1p-32;
}

static double stored_height(const trundle_height_map *map, size_t index) {
    const trundle_heights *heights = &map->heights;
    if (heights->form == TRUNDLE_HEIGHTS_Q16) {
        q16 height = ((const q16 *)heights->values)[index];
        return height == TRUNDLE_NO_HEIGHT ? NAN : (double)height / Q16_ONE;
    }
    bool bytes = heights->form == TRUNDLE_HEIGHTS_U8;
    int count = bytes ? ((const uint8_t *)heights->values)[index]
                      : ((const uint16_t *)heights->values)[index];
    if (map->has_holes && count == (bytes ? UINT8_MAX : UINT16_MAX)) {
        return NAN;
    }
    return (heights->offset + floor(count * (double)heights->scale / Q16_ONE + 0.5)) / Q16_ONE;
}

static struct vector3 node(const trundle_height_map *map, int64_t column, int64_t row) {
    struct vector3 point = {metres_of_q32(map->x + column * map->spacing),
                            -metres_of_q32(map->z + row * map->spacing), NAN};
    int64_t columns = map->columns;
    int64_t rows = map->rows;
    if (map->repeats) {
        column = (column % columns + columns) % columns;
        row = (row % rows + rows) % rows;
    }
    if (column >= 0 && column < columns && row >= 0 && row < rows) {
        point.z = stored_height(map, (size_t)(row * columns + column));
    }
    return point;
}

static void split_cell(const trundle_height_map *map, int64_t column, int64_t row,
                       struct exact_triangle halves[2]) {
    struct vector3 south_west = node(map, column, row + 1);
    struct vector3 north_east = node(map, column + 1, row);
    halves[0] = (struct exact_triangle){{south_west, node(map, column + 1, row + 1), north_east}};
    halves[1] = (struct exact_triangle){{south_west, north_east, node(map, column, row)}};
}

/* Every cell that meets or touches a box. */
static struct cell_block cells_under(const trundle_height_map *map, struct vector3 low,
                                     struct vector3 high) {
    double spacing = metres_of_q32(map->spacing);
    double west = metres_of_q32(map->x);
    double north = -metres_of_q32(map->z);
    return (struct cell_block){.west = (int64_t)floor((low.x - TOUCHING - west) / spacing),
                               .east = (int64_t)floor((high.x + TOUCHING - west) / spacing),
                               .north = (int64_t)floor((north - high.y - TOUCHING) / spacing),
                               .south = (int64_t)floor((north - low.y + TOUCHING) / spacing)};
}

static bool is_missing(const struct exact_triangle *triangle) {
    return isnan(triangle->corners[0].z + triangle->corners[1].z + triangle->corners[2].z);
}

/* Upward, and not of unit length. */
static struct vector3 normal_of(const struct exact_triangle *triangle) {
    const struct vector3 *corners = triangle->corners;
    return cross3(minus3(corners[1], corners[0]), minus3(corners[2], corners[0]));
}

static double height_above(const struct exact_triangle *triangle, struct vector3 point) {
    struct vector3 normal = normal_of(triangle);
    return dot3(normal, minus3(point, triangle->corners[0])) / normal.z;
}

/* How far a point is inside one side, in plan. */
static double inside(const struct exact_triangle *triangle, int side, struct vector3 point) {
    struct vector3 from = triangle->corners[side];
    struct vector3 along = minus3(triangle->corners[(side + 1) % 3], from);
    return (along.x * (point.y - from.y) - along.y * (point.x - from.x)) /
           sqrt(along.x * along.x + along.y * along.y);
}

static bool covers(const struct exact_triangle *triangle, struct vector3 point) {
    return !is_missing(triangle) && inside(triangle, 0, point) >= -TOUCHING &&
           inside(triangle, 1, point) >= -TOUCHING && inside(triangle, 2, point) >= -TOUCHING;
}

double triangles_height(const trundle_height_map *map, double east, double north) {
    struct vector3 point = {east, north, 0};
    struct cell_block cells = cells_under(map, point, point);
    for (int64_t row = cells.north; row <= cells.south; row++) {
        for (int64_t column = cells.west; column <= cells.east; column++) {
            struct exact_triangle halves[2];
            split_cell(map, column, row, halves);
            for (int half = 0; half < 2; half++) {
                if (covers(&halves[half], point)) {
                    return -height_above(&halves[half], point);
                }
            }
        }
    }
    return NAN;
}

/* ---- Discs ---- */

static double distance_to_segment(struct vector3 point, struct vector3 a, struct vector3 b) {
    struct vector3 along = minus3(b, a);
    double square = dot3(along, along);
    double share = square > 0 ? dot3(minus3(point, a), along) / square : 0;
    return norm3(minus3(point, between3(a, b, fmax(0, fmin(share, 1)))));
}

/* From the centre to where the disc's plane cuts the triangle; infinite if it does not. */
static double distance_to_cut(const struct exact_triangle *triangle,
                              const struct exact_disc *disc) {
    if (is_missing(triangle)) {
        return INFINITY;
    }
    double sides[3];
    for (int i = 0; i < 3; i++) {
        sides[i] = dot3(disc->normal, minus3(triangle->corners[i], disc->centre));
    }
    struct vector3 ends[3];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        if (sides[i] == 0) {
            ends[count++] = triangle->corners[i];
        } else if (sides[i] * sides[next] < 0) {
            ends[count++] = between3(triangle->corners[i], triangle->corners[next],
                                     sides[i] / (sides[i] - sides[next]));
        }
    }
    return count == 0 ? INFINITY : distance_to_segment(disc->centre, ends[0], ends[count - 1]);
}

/* Sees all of the polyline that is within `reach` of the centre. */
static double distance_to_polyline(const trundle_height_map *map, const struct exact_disc *disc,
                                   double reach) {
    struct vector3 normal = disc->normal;
    struct vector3 extent = {reach * hypot(normal.y, normal.z), reach * hypot(normal.x, normal.z),
                             0};
    struct cell_block cells =
        cells_under(map, minus3(disc->centre, extent), plus3(disc->centre, extent));
    double least = INFINITY;
    for (int64_t row = cells.north; row <= cells.south; row++) {
        for (int64_t column = cells.west; column <= cells.east; column++) {
            struct exact_triangle halves[2];
            split_cell(map, column, row, halves);
            least = fmin(least, distance_to_cut(&halves[0], disc));
            least = fmin(least, distance_to_cut(&halves[1], disc));
        }
    }
    return least;
}

double triangles_disc_gap(const trundle_height_map *map, const struct exact_disc *disc) {
    double above = disc->centre.z - triangles_height(map, disc->centre.x, disc->centre.y);
    if (disc->radius == 0 || isnan(above)) {
        return above;
    }
    /* A plane that lies flatter than the ground may miss it, so the search is limited. */
    double limit = 4 * (disc->radius + fabs(above));
    double reach = 1.05 * disc->radius;
    double distance = distance_to_polyline(map, disc, reach);
    while (distance > reach && reach < limit) {
        reach = fmin(distance, 2 * reach);
        distance = distance_to_polyline(map, disc, reach);
    }
    return copysign(fmin(distance, reach), above) - disc->radius;
}

/* ---- Plates. Over one triangle the gap is linear, so it is least at a corner of the part of the
 * plate that lies over it. ---- */

/* Keeps what is at least `inset` inside one side (Sutherland and Hodgman). */
static void clip(const struct plate *whole, const struct exact_triangle *triangle, int side,
                 double inset, struct plate *part) {
    part->count = 0;
    for (size_t i = 0; i < whole->count && part->count + 2 <= PLATE_MOST_CORNERS; i++) {
        struct vector3 a = whole->corners[i];
        struct vector3 b = whole->corners[(i + 1) % whole->count];
        double a_inside = inside(triangle, side, a) - inset;
        double b_inside = inside(triangle, side, b) - inset;
        if (a_inside >= 0) {
            part->corners[part->count++] = a;
        }
        if (a_inside * b_inside < 0) {
            part->corners[part->count++] = between3(a, b, a_inside / (a_inside - b_inside));
        }
    }
}

static void add_triangle(struct footprint *footprint, const struct exact_triangle *triangle,
                         const struct plate *plate) {
    bool missing = is_missing(triangle);
    double inset = missing ? TOUCHING : -TOUCHING;
    struct plate part;
    struct plate rest;
    clip(plate, triangle, 0, inset, &part);
    clip(&part, triangle, 1, inset, &rest);
    clip(&rest, triangle, 2, inset, &part);
    if (part.count == 0) {
        return;
    }
    if (missing) {
        footprint->off = true;
        return;
    }
    struct vector3 normal = normal_of(triangle);
    footprint->slope = fmax(footprint->slope, hypot(normal.x, normal.y) / normal.z);
    for (size_t i = 0; i < part.count; i++) {
        double gap = height_above(triangle, part.corners[i]);
        if (gap < footprint->gap) {
            footprint->gap = gap;
            footprint->on_plate = part.corners[i];
        }
    }
}

struct footprint footprint_empty(void) {
    return (struct footprint){.gap = INFINITY};
}

void footprint_add(struct footprint *footprint, const trundle_height_map *map,
                   const struct plate *plate) {
    struct vector3 low = plate->corners[0];
    struct vector3 high = low;
    for (size_t i = 1; i < plate->count; i++) {
        struct vector3 corner = plate->corners[i];
        low = (struct vector3){fmin(low.x, corner.x), fmin(low.y, corner.y), 0};
        high = (struct vector3){fmax(high.x, corner.x), fmax(high.y, corner.y), 0};
    }
    struct cell_block cells = cells_under(map, low, high);
    for (int64_t row = cells.north; row <= cells.south; row++) {
        for (int64_t column = cells.west; column <= cells.east; column++) {
            struct exact_triangle halves[2];
            split_cell(map, column, row, halves);
            add_triangle(footprint, &halves[0], plate);
            add_triangle(footprint, &halves[1], plate);
        }
    }
}
