#include "compare/report.h"

#include "compare/charts.h"

static const struct chart {
    const char *id, *title, *caption;
    void (*draw)(struct plot_figure *figure, struct comparison *study);
    bool panel_for_each, methods_only;
} charts[] = {
    {"ground", "The ground and the worst pose",
     "The close-ups are to scale, so a small error hides under the exact pose.", chart_ground,
     false, false},
    {"along", "Error along the ground",
     "Each panel has its own scale. Where positions crowd, a dot is the worst of its neighbours.",
     chart_errors_along, true, false},
    {"histogram", "Error histogram", "The first bar also holds every smaller error.",
     chart_histograms, true, false},
    {"rounds", "Convergence round by round",
     "At the chosen solver's worst position: how far each trial front wheel is from one wheelbase. "
     "Misses under 0.1 LSB are drawn at 0.1. The fast solver's last dot is its answer, which it "
     "works out with no further trial.",
     chart_convergence, true, true},
    {"growth", "Far from the origin",
     "Q16.16 has the same step everywhere, while that of float grows with the distance.",
     chart_growth, false, true},
};

static bool write_chart(const struct chart *chart, struct comparison *study, FILE *out) {
    size_t rows = chart->panel_for_each ? (study->score_count + 1) / 2 : 2;
    struct plot_figure *figure = page_open_chart(chart->id, rows);
    if (figure) {
        chart->draw(figure, study);
    }
    return page_close_chart(figure, chart->title, chart->caption, out);
}

bool report_write(struct comparison *study, const struct summary *summary, FILE *out) {
    page_begin(summary, out);
    for (size_t i = 0; i < COUNT_OF(charts); i++) {
        if (!(charts[i].methods_only && study->against) && !write_chart(&charts[i], study, out)) {
            return false;
        }
    }
    page_end(out);
    return true;
}
