/* Finding the square grid that a set of points lies on. */
#ifndef READ_LATTICE_H
#define READ_LATTICE_H

#include "lib/read/grid.h"

#include <stddef.h>

enum lattice_fit {
    LATTICE_SQUARE,    /* each point is within a hundredth of a cell of a node */
    LATTICE_SCATTERED, /* `grid` is then one that would suit them */
    LATTICE_FLAT       /* they all have the same x, or the same y */
};

struct lattice {
    enum lattice_fit fit;
    struct grid grid;
};

/* z is not read. False if memory runs out. */
bool lattice_fit(const struct vector3 *points, size_t count, struct lattice *lattice);

#endif
