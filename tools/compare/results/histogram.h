/* Histograms of errors, on one logarithmic scale. */
#ifndef COMPARE_RESULTS_HISTOGRAM_H
#define COMPARE_RESULTS_HISTOGRAM_H

#include "compare/results/page.h"

#define LEAST_SHOWN 0.01 /* LSB, on a logarithmic axis */

struct named_series {
    const char *name;
    const struct series *errors;
};

/* A panel for each of `count` series, which have `length` positions. */
void draw_histograms(struct plot_figure *figure, const struct named_series *all, size_t count,
                     size_t length);

#endif
