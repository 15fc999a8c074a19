/* Contour lines through a grid of values. */
#ifndef TRUNDLE_PLOT_CONTOUR_H
#define TRUNDLE_PLOT_CONTOUR_H

#include "lib/draw/plot/figure.h"

/* Value [row * columns + column] stands at first + (column * step.x, row * step.y). NaN is a gap.
 */
struct plot_field {
    const float *values;
    size_t columns, rows;
    size_t stride; /* only every so many columns and rows are used */
    struct vector first, step;
};

/* For plot_line: two points and a break for each piece. Start from zero, and free the points. */
struct plot_contour {
    struct vector *points;
    size_t count, capacity;
};

/* Replaces the contour's pieces by those at a level. False if memory is short. */
bool plot_trace_contour(struct plot_contour *contour, const struct plot_field *field, double level);

#endif
