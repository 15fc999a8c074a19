/* Sheets of paper, and true scales on them. */
#ifndef TRUNDLE_PLOT_PAPER_H
#define TRUNDLE_PLOT_PAPER_H

#include <stddef.h>

#define PLOT_POINTS_PER_METRE (72 / 0.0254)

struct plot_paper {
    const char *name;
    double short_side, long_side; /* points */
};

/* For messages and help. */
#define PLOT_PAPER_NAMES "A4, A3, A2, A1, A0, letter, legal, tabloid, arch-c or arch-d"

/* By its name, in any case. NULL if there is no such paper. */
const struct plot_paper *plot_paper_named(const char *name);

/* Points on paper to one unit of the data, at a scale of 1:`ratio`. */
double plot_scale(double ratio, double metres_per_unit);

/* The least N, no less than `ratio`, that is round: 100, 125, 150, 200, 250, 300, 400, 500, 750. */
double plot_round_ratio(double ratio);

#endif
