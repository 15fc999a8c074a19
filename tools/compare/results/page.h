/* A report as one self-contained HTML page: the summary, and then charts. */
#ifndef COMPARE_RESULTS_PAGE_H
#define COMPARE_RESULTS_PAGE_H

#include "compare/results/sheet.h"
#include "lib/draw/plot/plot.h"

#define CHART_WIDTH 720.0
#define CHART_ROW 190.0

void page_begin(const struct summary *summary, FILE *out);
void page_end(FILE *out);

/* A figure CHART_WIDTH wide, in rows CHART_ROW high. NULL if memory is short, which closing it
 * reports. */
struct plot_figure *page_open_chart(const char *id, size_t rows);
bool page_close_chart(struct plot_figure *figure, const char *title, const char *caption,
                      FILE *out);

/* One of `count` panels, two to a row. */
struct plot_panel page_panel(const char *title, size_t index, size_t count);

#endif
