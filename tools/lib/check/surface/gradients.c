#include "lib/check/surface/gradients.h"

#include <stdbool.h>

static double node_height(const trundle_height_map *map, int32_t column, int32_t row) {
    q16 height = 0;
    bool known = trundle_height_map_node(map, column, row, &height) == TRUNDLE_OK;
    return known ? metres_of(height) : NAN;
}

/* Of the north-west triangle, then the south-east one. Returns the highest of the nodes. */
static double cell_gradients(const trundle_height_map *map, int32_t column, int32_t row,
                             struct vector gradients[2]) {
    double north_west = node_height(map, column, row);
    double north_east = node_height(map, column + 1, row);
    double south_west = node_height(map, column, row + 1);
    double south_east = node_height(map, column + 1, row + 1);
    struct vector upper = {north_east - north_west, south_west - north_west};
    struct vector lower = {south_east - south_west, south_east - north_east};
    gradients[0] = scaled(upper, 1 / cell_size(map));
    gradients[1] = scaled(lower, 1 / cell_size(map));
    return greater(greater(north_west, north_east), greater(south_west, south_east));
}

/* Columns and rows from the first node. */
static struct vector in_cells(const trundle_height_map *map, struct vector point) {
    struct vector first_node = {(double)map->x * 0x1p-32, (double)map->z * 0x1p-32};
    return scaled(minus(point, first_node), 1 / cell_size(map));
}

double ground_slope_at(const trundle_height_map *map, q16 x, q16 z) {
    struct vector at = in_cells(map, (struct vector){metres_of(x), metres_of(z)});
    struct vector node = {floor(at.x), floor(at.y)};
    struct vector gradients[2];
    cell_gradients(map, (int32_t)node.x, (int32_t)node.y, gradients);
    return norm(gradients[at.x - node.x + at.y - node.y > 1]);
}

/* Of a gradient's two parts, of its part along the direction, and of its square. */
enum { PART_X, PART_Z, PART_ALONG, PART_SQUARE, PARTS };

struct extremes {
    double low[PARTS], high[PARTS];
};

static void include(struct extremes *extremes, struct vector gradient, struct vector direction) {
    double parts[PARTS] = {gradient.x, gradient.y, dot(gradient, direction),
                           dot(gradient, gradient)};
    if (isnan(parts[PART_SQUARE])) {
        extremes->high[PART_SQUARE] = INFINITY;
        return;
    }
    for (int i = 0; i < PARTS; i++) {
        extremes->low[i] = lesser(extremes->low[i], parts[i]);
        extremes->high[i] = greater(extremes->high[i], parts[i]);
    }
}

static double range_of(const struct extremes *extremes, int part) {
    return greater(0, extremes->high[part] - extremes->low[part]);
}

/* The lowest that the rim can be, so far along the strip from its middle. */
static double lowest_rim(const struct strip *strip, double along) {
    double from_centre = greater(0, along - (strip->half_length - strip->radius));
    return strip->lowest_centre -
           sqrt(greater(0, strip->radius * strip->radius - from_centre * from_centre));
}

struct gradient_range gradients_under(const trundle_height_map *map, const struct strip *strip,
                                      struct vector direction) {
    struct extremes extremes = {{INFINITY, INFINITY, INFINITY, INFINITY},
                                {-INFINITY, -INFINITY, -INFINITY, 0}};
    struct vector centre = in_cells(map, strip->centre);
    struct vector across = {fabs(strip->across.x), fabs(strip->across.y)};
    double length = strip->half_length / cell_size(map);
    double width = strip->half_width / cell_size(map);
    struct vector reach = {length * across.y + width * across.x,
                           length * across.x + width * across.y};
    double half_cell = (across.x + across.y) / 2;
    for (int32_t row = (int32_t)floor(centre.y - reach.y); row <= centre.y + reach.y; row++) {
        for (int32_t column = (int32_t)floor(centre.x - reach.x); column <= centre.x + reach.x;
             column++) {
            struct vector offset = minus((struct vector){column + 0.5, row + 0.5}, centre);
            if (fabs(dot(offset, strip->across)) > width + half_cell) {
                continue;
            }
            struct vector gradients[2];
            double top = cell_gradients(map, column, row, gradients);
            double along = (fabs(cross(offset, strip->across)) - half_cell) * cell_size(map);
            if (!(top < lowest_rim(strip, along))) {
                include(&extremes, gradients[0], direction);
                include(&extremes, gradients[1], direction);
            }
        }
    }
    return (struct gradient_range){range_of(&extremes, PART_ALONG),
                                   hypot(range_of(&extremes, PART_X), range_of(&extremes, PART_Z)),
                                   sqrt(extremes.high[PART_SQUARE])};
}
