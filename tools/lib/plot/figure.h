/* What the parts of the plotting module share. */
#ifndef TRUNDLE_PLOT_FIGURE_H
#define TRUNDLE_PLOT_FIGURE_H

#include "lib/plot/plot.h"

#include <cairo.h>

struct plot_figure {
    plot_page page;
    cairo_surface_t *surface;
    cairo_t *cairo;
    FILE *stream; /* into `bytes` */
    char *bytes;
    size_t byte_count;

    /* The latest panel. */
    plot_box frame; /* inside the axes */
    plot_axis x, y; /* with the ranges shown */
    plot_point legend_next;
};

typedef enum legend_key { KEY_LINE, KEY_AREA, KEY_DOT } legend_key;

void figure_set_style(plot_figure *figure, plot_style style);
double figure_text_width(plot_figure *figure, const char *text, plot_font font);

/* From the latest panel's data to the figure. */
plot_point panel_project(const plot_figure *figure, plot_point data);

void panel_add_to_legend(plot_figure *figure, legend_key key, plot_style style);

#endif
