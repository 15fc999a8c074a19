/* Where an axis ends, where its ticks go and how they read. */
#ifndef TRUNDLE_PLOT_AXIS_H
#define TRUNDLE_PLOT_AXIS_H

#include "lib/plot/plot.h"

enum { AXIS_MAX_TICKS = 48 };

struct axis_tick {
    double value;
    char text[32];
};

/* A range with some width, ending at round numbers unless the axis is tight. `wanted` is about how
 * many ticks there is room for. */
struct plot_range axis_shown_range(const struct plot_axis *axis, double wanted);

/* For an axis whose range is the one shown. Returns how many. */
size_t axis_ticks(const struct plot_axis *axis, double wanted,
                  struct axis_tick ticks[AXIS_MAX_TICKS]);

/* 0 at the low end and 1 at the high. */
double axis_fraction(const struct plot_axis *axis, double value);

/* The greatest of 1, 2 and 5 times a power of ten that is at most `value`. */
double axis_round_down(double value);

#endif
