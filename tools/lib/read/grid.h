/* Where the nodes of a grid are, in the unit of its file. */
#ifndef READ_GRID_H
#define READ_GRID_H

#include "lib/base/vector.h"

#include <stdbool.h>
#include <stdint.h>

/* Rows run from north to south, and each from west to east. */
struct grid {
    uint32_t columns, rows;
    double west, north; /* of the first node, which is the centre of a raster's first pixel */
    double cell;
    double row_cell; /* from one row to the next; 0 is the same as `cell` until it is read whole */
};

static inline struct vector grid_node(const struct grid *grid, double column, double row) {
    return (struct vector){grid->west + grid->cell * column, grid->north - grid->row_cell * row};
}

static inline struct vector grid_centre(const struct grid *grid) {
    return grid_node(grid, (grid->columns - 1) / 2.0, (grid->rows - 1) / 2.0);
}

/* Whether to take `cell` for the rows' `height` too moves no node by a thousandth of a cell. */
static inline bool grid_is_square(const struct grid *grid, double height) {
    return fabs(grid->cell - height) * grid->rows <= grid->cell / 1000;
}

#endif
