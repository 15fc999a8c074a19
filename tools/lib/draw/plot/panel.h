/* A pair of axes with a title and a legend. */
#ifndef TRUNDLE_PLOT_PANEL_H
#define TRUNDLE_PLOT_PANEL_H

#include "lib/draw/plot/axis.h"
#include "lib/draw/plot/figure.h"

enum plot_aspect {
    PLOT_FREE,        /* the axes are unrelated */
    PLOT_TRUE_SCALE,  /* one range is widened so that circles are round */
    PLOT_EXAGGERATED, /* heights are stretched by a round factor, which the panel states */
    PLOT_GIVEN_SCALE  /* both ranges keep their middles, and take the panel's `scale` */
};

struct plot_panel {
    struct plot_box box; /* all of it: title, legend, ticks and axis names too */
    const char *title;
    struct plot_axis x, y;
    bool has_no_legend; /* so that no row is kept for one */
    enum plot_aspect aspect;
    struct vector scale; /* points to one unit of the data, across and up; see plot_scale */
};

/* Draws the axes. Marks are drawn in the latest panel, clipped to it, and the legend gathers in a
 * row under its title. Returns the x range that the panel shows. */
struct plot_range plot_add_panel(struct plot_figure *figure, const struct plot_panel *panel);

/* The part of a panel's box that is inside its axes. */
struct plot_box plot_frame(const struct plot_panel *panel);

/* From the latest panel's data to the figure. */
struct vector plot_project(const struct plot_figure *figure, struct vector data);

#endif
