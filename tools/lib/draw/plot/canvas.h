/* What the parts of the plotting module share. */
#ifndef TRUNDLE_PLOT_CANVAS_H
#define TRUNDLE_PLOT_CANVAS_H

#include "lib/draw/plot/plot.h"

#include <pango/pangocairo.h>

struct plot_figure {
    struct plot_page page;
    cairo_surface_t *surface;
    cairo_t *cairo;
    PangoLayout *layout;
    GString *bytes; /* of the file */

    /* The latest panel. */
    struct plot_box frame; /* inside the axes */
    struct plot_axis x, y; /* with the ranges shown */
    struct vector legend_next;
};

enum legend_key { KEY_LINE, KEY_AREA, KEY_DOT };

void figure_set_style(struct plot_figure *figure, struct plot_style style);
void panel_add_to_legend(struct plot_figure *figure, enum legend_key key, struct plot_style style);

#endif
