/* Where an axis ends, where its ticks go and how they read. */
#ifndef TRUNDLE_PLOT_AXIS_H
#define TRUNDLE_PLOT_AXIS_H

#include <stdbool.h>
#include <stddef.h>

struct plot_range {
    double low, high;
};

/* Holds nothing, until plot_include widens it. */
struct plot_range plot_empty_range(void);

/* Values that are not finite are passed over. */
void plot_include(struct plot_range *range, double value);

struct plot_axis {
    const char *name;        /* "Station" */
    const char *unit;        /* "m", or NULL */
    struct plot_range range; /* of the data; it may be empty or a single value */
    bool log;                /* values at or below 0 are drawn at the low end */
    bool tight;              /* ends at the range itself, not at the round numbers beyond it */
    bool whole;              /* ticks at whole numbers only */
    bool hundreds;           /* ticks read 1+50 for 150, as stations in feet do */
    bool bare;               /* of x: no grid, ticks or name, and no room kept for them */
};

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
