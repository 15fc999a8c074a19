/* The report's charts. Each fills a figure CHART_WIDTH wide, in rows CHART_ROW high. */
#ifndef COMPARE_CHARTS_H
#define COMPARE_CHARTS_H

#include "compare/results/page.h"
#include "compare/study.h"

/* Two rows. */
void chart_ground(struct plot_figure *figure, struct comparison *study);

/* A panel for each score, two to a row. */
void chart_errors_along(struct plot_figure *figure, struct comparison *study);
void chart_histograms(struct plot_figure *figure, struct comparison *study);
void chart_convergence(struct plot_figure *figure, struct comparison *study);

/* Two rows. */
void chart_growth(struct plot_figure *figure, struct comparison *study);

#endif
