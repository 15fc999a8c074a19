/* The page, and lines and boxes placed on it in points from its top left. */
#ifndef TRUNDLE_PLOT_FIGURE_H
#define TRUNDLE_PLOT_FIGURE_H

#include "lib/base/vector.h"
#include "lib/draw/plot/style.h"

#include <stdio.h>

enum plot_format { PLOT_SVG, PLOT_PNG, PLOT_PDF };

/* By the name's ending, in any case. False if it is none of the three. */
bool plot_format_of(const char *path, enum plot_format *format);

struct plot_page {
    enum plot_format format;
    double width, height; /* points; a PNG has two pixels to each */
    /* For an SVG inside an HTML page: letters and digits, different for each figure on the page.
     * They go before every id, and the XML declaration is left out. NULL for a file of its own. */
    const char *inline_id;
};

struct plot_figure;

/* NULL if memory is short. */
struct plot_figure *plot_open(const struct plot_page *page);

/* Writes the figure and frees it. Returns NULL, or what went wrong. `out` stays open; use
 * open_memstream for a figure in memory. */
const char *plot_close(struct plot_figure *figure, FILE *out);

struct plot_box {
    double left, top, width, height;
};

/* A filled box, the outline of one, and a straight line. */
void plot_rectangle(struct plot_figure *figure, struct plot_box box, struct plot_style style);
void plot_border(struct plot_figure *figure, struct plot_box box, struct plot_style style);
void plot_rule(struct plot_figure *figure, struct vector from, struct vector to,
               struct plot_style style);

#endif
