#include "lib/read/surfaces/lattice.h"

#include "lib/base/array.h"

#include <stdlib.h>

/* Of a cell. Coordinates are often written with fewer digits than their spacing has. */
#define TOLERANCE 0.01

/* Scattered points lie on a grid too, that of their last digit, but leave it all but empty. */
#define MAX_NODES_FOR_A_POINT 20

/* The values that one coordinate takes. */
struct lattice_axis {
    double low, high;
    double steps; /* from low to high, if the least gap between values is one */
};

/* Steps are counted gap by gap, so that the rounding of the least gap does not add up. */
static struct lattice_axis study_axis(double *values, size_t count) {
    sort_numbers(values, count);
    struct lattice_axis axis = {values[0], values[count - 1], 0};
    double noise = 1e-7 * (axis.high - axis.low);
    double least = INFINITY;
    for (size_t i = 1; i < count; i++) {
        double gap = values[i] - values[i - 1];
        least = gap > noise ? lesser(least, gap) : least;
    }
    for (size_t i = 1; i < count; i++) {
        axis.steps += round((values[i] - values[i - 1]) / least);
    }
    return axis;
}

static bool is_near_whole(double cells) {
    return fabs(cells - round(cells)) <= TOLERANCE;
}

static bool holds_points(const struct grid *grid, const struct vector3 *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!is_near_whole((points[i].x - grid->west) / grid->cell) ||
            !is_near_whole((grid->north - points[i].y) / grid->cell)) {
            return false;
        }
    }
    return true;
}

static struct grid grid_over(struct lattice_axis x, struct lattice_axis y, double cell) {
    return (struct grid){(uint32_t)round((x.high - x.low) / cell) + 1,
                         (uint32_t)round((y.high - y.low) / cell) + 1,
                         x.low,
                         y.high,
                         cell,
                         cell};
}

bool lattice_fit(const struct vector3 *points, size_t count, struct lattice *lattice) {
    *lattice = (struct lattice){.fit = LATTICE_FLAT};
    if (count == 0) {
        return true;
    }
    double *values = malloc(count * sizeof *values);
    if (!values) {
        return false;
    }
    struct lattice_axis axes[2];
    for (size_t axis = 0; axis < 2; axis++) {
        for (size_t i = 0; i < count; i++) {
            values[i] = axis ? points[i].y : points[i].x;
        }
        axes[axis] = study_axis(values, count);
    }
    free(values);
    struct lattice_axis x = axes[0];
    struct lattice_axis y = axes[1];
    struct vector size = {x.high - x.low, y.high - y.low};
    if (x.steps == 0 || y.steps == 0) {
        return true;
    }
    double cell = (size.x + size.y) / (x.steps + y.steps);
    if ((x.steps + 1) * (y.steps + 1) <= MAX_NODES_FOR_A_POINT * (double)count &&
        fabs(size.x / cell - x.steps) <= TOLERANCE) {
        *lattice = (struct lattice){LATTICE_SQUARE, grid_over(x, y, cell)};
        if (holds_points(&lattice->grid, points, count)) {
            return true;
        }
    }
    /* A power of two, with some sixteen nodes for each point. */
    cell = exp2(floor(log2(sqrt(size.x * size.y / (double)count) / 3)));
    *lattice = (struct lattice){LATTICE_SCATTERED,
                                grid_over(x, y, greater(cell, greater(size.x, size.y) / 10000))};
    return true;
}
