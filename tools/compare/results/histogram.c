#include "compare/results/histogram.h"

#include <math.h>

enum { BINS = 40 };

void draw_histograms(struct plot_figure *figure, const struct named_series *all, size_t count,
                     size_t length) {
    /* One scale for all, so that they can be compared. */
    struct plot_range errors = {LEAST_SHOWN, 10};
    for (size_t index = 0; index < count; index++) {
        plot_include(&errors, fmax(all[index].errors->worst, LEAST_SHOWN));
    }
    double decades = ceil(log10(errors.high / errors.low));
    double edges[BINS + 1];
    for (int i = 0; i <= BINS; i++) {
        edges[i] = errors.low * pow(10, decades * i / (double)BINS);
    }

    for (size_t index = 0; index < count; index++) {
        const struct series *series = all[index].errors;
        struct plot_panel panel = page_panel(all[index].name, index, count);
        panel.x = (struct plot_axis){.name = "Error", .unit = "LSB", .range = errors, .log = true};
        panel.y = (struct plot_axis){.name = "Poses", .unit = "%", .range = {0, 1}};
        double shares[BINS] = {0};
        for (size_t i = 0; i < length; i++) {
            if (isnan(series->values[i])) {
                continue;
            }
            double bin = log10(fmax(series->values[i] / errors.low, 1)) / decades * (double)BINS;
            double *share = &shares[(size_t)fmin(bin, BINS - 1)];
            *share += 100 / (double)series->count;
            plot_include(&panel.y.range, *share);
        }
        plot_add_panel(figure, &panel);
        plot_histogram(figure, edges, shares, BINS,
                       (struct plot_style){.colour = plot_series_colour(index)});
    }
}
