/* What the parts of the plotting module share. */
#ifndef TRUNDLE_PLOT_FIGURE_H
#define TRUNDLE_PLOT_FIGURE_H

#include "lib/plot/plot.h"

#include <cairo.h>

struct plot_figure {
    struct plot_page page;
    cairo_surface_t *surface;
    cairo_t *cairo;
    FILE *stream; /* into `bytes` */
    char *bytes;
    size_t byte_count;

    /* The latest panel. */
    struct plot_box frame; /* inside the axes */
    struct plot_axis x, y; /* with the ranges shown */
    struct plot_point legend_next;
};

enum legend_key { KEY_LINE, KEY_AREA, KEY_DOT };

void figure_set_style(struct plot_figure *figure, struct plot_style style);
double figure_text_width(struct plot_figure *figure, const char *text, struct plot_font font);

/* From the latest panel's data to the figure. */
struct plot_point panel_project(const struct plot_figure *figure, struct plot_point data);

void panel_add_to_legend(struct plot_figure *figure, enum legend_key key, struct plot_style style);

#endif
