#include "compare/surface/charts.h"

#include "compare/results/histogram.h"
#include "options/message.h"

#include <stdlib.h>

/* `dots` has room for one for each pose. */
typedef void surface_chart(struct plot_figure *figure, const struct surface_comparison *comparison,
                           struct vector *dots);

static void chart_places(struct plot_figure *figure, const struct surface_comparison *comparison,
                         struct vector *dots) {
    static const struct plot_style styles[] = {{.colour = PLOT_BLUE, .width = 2, .label = "ok"},
                                               {.colour = PLOT_GREY, .width = 1.4, .label = "off"},
                                               {.colour = PLOT_RED, .width = 4, .label = "steep"}};
    const struct loaded_surface *surface = &comparison->job->surface;
    struct vector low = scaled(surface->south_west, surface_length_shown(surface, 1));
    struct vector high = scaled(surface->north_east, surface_length_shown(surface, 1));
    plot_add_panel(
        figure, &(struct plot_panel){
                    .box = {0, 0, CHART_WIDTH, 2 * CHART_ROW},
                    .x = {.name = "East", .unit = surface->unit->name, .range = {low.x, high.x}},
                    .y = {.name = "North", .unit = surface->unit->name, .range = {low.y, high.y}},
                    .aspect = PLOT_TRUE_SCALE});
    for (size_t kind = 0; kind < COUNT_OF(styles); kind++) {
        size_t count = 0;
        for (size_t i = 0; i < comparison->trials->count; i++) {
            trundle_status status = comparison->scores[0].marks[i].status;
            const trundle_placement *at = &comparison->trials->items[i].placement;
            struct vector3 shown =
                surface_shown(surface, (struct vector3){metres_of(at->x), 0, metres_of(at->z)});
            dots[count] = (struct vector){shown.x, shown.y};
            count +=
                kind == (status == TRUNDLE_OK ? 0 : 2 - (size_t)(status == TRUNDLE_OFF_SURFACE));
        }
        plot_markers(figure, dots, count, styles[kind]);
    }
}

static void chart_slopes(struct plot_figure *figure, const struct surface_comparison *comparison,
                         struct vector *dots) {
    for (size_t index = 0; index < comparison->score_count; index++) {
        const struct surface_score *score = &comparison->scores[index];
        struct plot_panel panel = page_panel(score->name, index, comparison->score_count);
        panel.x = (struct plot_axis){.name = "Steepest slope under it", .range = {0, GENTLE_SLOPE}};
        panel.y = (struct plot_axis){.name = "Error", .unit = "LSB", .range = {0, 1}};
        size_t count = 0;
        for (size_t i = 0; i < comparison->trials->count; i++) {
            if (isfinite(score->errors.values[i])) {
                dots[count] = (struct vector){score->marks[i].slope, score->errors.values[i]};
                plot_include(&panel.x.range, dots[count].x);
                plot_include(&panel.y.range, dots[count++].y);
            }
        }
        plot_add_panel(figure, &panel);
        plot_markers(figure, dots, count,
                     (struct plot_style){.colour = plot_series_colour(index), .width = 2});
    }
}

static bool write_histograms(const struct surface_comparison *comparison, size_t rows, FILE *out) {
    struct named_series all[SURFACE_MOST_SCORES];
    for (size_t i = 0; i < comparison->score_count; i++) {
        all[i] = (struct named_series){comparison->scores[i].name, &comparison->scores[i].errors};
    }
    struct plot_figure *figure = page_open_chart("histogram", rows);
    if (figure) {
        draw_histograms(figure, all, comparison->score_count, comparison->trials->count);
    }
    return page_close_chart(figure, "Error histogram",
                            "The first bar also holds every smaller error.", out);
}

static struct plot_figure *charted(const struct surface_comparison *comparison,
                                   surface_chart *chart, const char *id, size_t rows) {
    struct vector *dots = calloc(comparison->trials->count, sizeof *dots);
    struct plot_figure *figure = dots ? page_open_chart(id, rows) : NULL;
    if (figure) {
        chart(figure, comparison, dots);
    }
    free(dots);
    return figure;
}

bool surface_report_write(const struct surface_comparison *comparison,
                          const struct summary *summary, FILE *out) {
    size_t rows = (comparison->score_count + 1) / 2;
    page_begin(summary, out);
    bool written = page_close_chart(charted(comparison, chart_places, "places", 2), "The poses",
                                    "Each dot is the middle of a rear axle.", out) &&
                   page_close_chart(charted(comparison, chart_slopes, "slopes", rows),
                                    "Error by slope", "Each panel has its own scale.", out) &&
                   write_histograms(comparison, rows, out);
    page_end(out);
    return written;
}
