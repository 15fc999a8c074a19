#include "lib/draw/plot/plot.h"

#include <math.h>
#include <stdio.h>

/* Keeps a value that is on a tick, but for rounding, on it. */
#define TICK_SLACK 1e-9

struct plot_range plot_empty_range(void) {
    return (struct plot_range){INFINITY, -INFINITY};
}

void plot_include(struct plot_range *range, double value) {
    if (isfinite(value)) {
        range->low = fmin(range->low, value);
        range->high = fmax(range->high, value);
    }
}

double axis_round_down(double value) {
    double power = pow(10, floor(log10(value) + TICK_SLACK));
    double leading = value / power + TICK_SLACK;
    return power * (leading >= 5 ? 5 : leading >= 2 ? 2 : 1);
}

double axis_reading(const struct plot_axis *axis, double value) {
    return axis->size > 0 ? (value + axis->origin) / axis->size : value;
}

double axis_value(const struct plot_axis *axis, double reading) {
    return axis->size > 0 ? reading * axis->size - axis->origin : reading;
}

static struct plot_range readings_of(const struct plot_axis *axis) {
    return (struct plot_range){axis_reading(axis, axis->range.low),
                               axis_reading(axis, axis->range.high)};
}

static double linear_step(const struct plot_axis *axis, struct plot_range range, double wanted) {
    double step =
        axis_round_down(1.8 * (range.high - range.low) / fmax(wanted, 3.6)); /* two ticks */
    return axis->whole ? fmax(step, 1) : step;
}

static struct plot_range shown_log_range(const struct plot_axis *axis) {
    struct plot_range range = axis->range;
    if (!(range.high > 0)) {
        return (struct plot_range){1, 10};
    }
    if (!(range.low > 0)) {
        range.low = range.high / 1e6;
    }
    if (axis->tight && range.high >= 10 * range.low) {
        return range;
    }
    double low = floor(log10(range.low) + TICK_SLACK);
    double high = fmax(ceil(log10(range.high) - TICK_SLACK), low + 1);
    return (struct plot_range){pow(10, low), pow(10, high)};
}

struct plot_range axis_shown_range(const struct plot_axis *axis, double wanted) {
    if (axis->log) {
        return shown_log_range(axis);
    }
    struct plot_range range = readings_of(axis);
    if (!(range.low <= range.high)) {
        range = (struct plot_range){0, 1};
    } else if (range.high - range.low <= 1e-12 * fabs(range.high)) {
        double half = range.high == 0 ? 1 : fmin(1, fabs(range.high) / 10);
        half = fmax(half, 1e-9 * fabs(range.high));
        range = (struct plot_range){range.low - half, range.high + half};
    }
    if (!axis->tight) {
        double step = linear_step(axis, range, wanted);
        range = (struct plot_range){step * floor(range.low / step + TICK_SLACK),
                                    step * ceil(range.high / step - TICK_SLACK)};
    }
    return (struct plot_range){axis_value(axis, range.low), axis_value(axis, range.high)};
}

static void name_tick(struct axis_tick *tick, double value, double step, bool hundreds) {
    int decimals = (int)fmax(0, -floor(log10(step) + TICK_SLACK));
    const char *sign = value < 0 ? "\u2212" : "";
    if (decimals > 6 || step >= 1e7 || fabs(value) >= 1e15) {
        (void)snprintf(tick->text, sizeof tick->text, "%s%.10g", sign, fabs(value));
    } else if (hundreds) {
        double whole = floor(fabs(value) / 100 + TICK_SLACK);
        (void)snprintf(tick->text, sizeof tick->text, "%s%.0f+%0*.*f", sign, whole,
                       decimals ? decimals + 3 : 2, decimals, fabs(fabs(value) - 100 * whole));
    } else {
        (void)snprintf(tick->text, sizeof tick->text, "%s%.*f", sign, decimals, fabs(value));
    }
}

size_t axis_ticks(const struct plot_axis *axis, double wanted,
                  struct axis_tick ticks[AXIS_MAX_TICKS]) {
    struct plot_range range = readings_of(axis);
    double step = 0;
    if (axis->log) {
        range = (struct plot_range){log10(range.low), log10(range.high)};
        step = ceil((range.high - range.low) / fmax(1.5 * wanted, 2));
    } else {
        step = linear_step(axis, range, wanted);
    }
    double first = ceil(range.low / step - TICK_SLACK);
    double last = floor(range.high / step + TICK_SLACK);
    size_t count = 0;
    for (; count < AXIS_MAX_TICKS && first + (double)count <= last; count++) {
        double place = (first + (double)count) * step;
        double value = axis->log ? pow(10, place) : place;
        ticks[count].value = axis_value(axis, value);
        name_tick(&ticks[count], value, axis->log ? value : step, axis->hundreds);
    }
    return count;
}

double axis_fraction(const struct plot_axis *axis, double value) {
    struct plot_range range = axis->range;
    if (axis->log) {
        return value > 0 ? log(value / range.low) / log(range.high / range.low) : 0;
    }
    return (value - range.low) / (range.high - range.low);
}
