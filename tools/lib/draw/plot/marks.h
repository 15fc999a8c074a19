/* What is drawn inside the latest panel, in its data's units. */
#ifndef TRUNDLE_PLOT_MARKS_H
#define TRUNDLE_PLOT_MARKS_H

#include "lib/draw/plot/panel.h"

/* A point that is not finite breaks the line. Millions of points make a small file: a run that
 * falls in one hair-thin column is drawn by its ends and extremes, so no spike is lost. */
void plot_line(struct plot_figure *figure, const struct vector *points, size_t count,
               struct plot_style style);

/* Fills between a line and the height `base`; -INFINITY is the foot of the panel. */
void plot_fill(struct plot_figure *figure, const struct vector *points, size_t count, double base,
               struct plot_style style);

/* Fills a closed shape. */
void plot_polygon(struct plot_figure *figure, const struct vector *points, size_t count,
                  struct plot_style style);

/* Dots. Of those that land on one spot, one is drawn. */
void plot_markers(struct plot_figure *figure, const struct vector *points, size_t count,
                  struct plot_style style);

/* An outline and a filled disc, with the radius in the data's units. */
void plot_circle(struct plot_figure *figure, struct vector centre, double radius,
                 struct plot_style style);
void plot_disc(struct plot_figure *figure, struct vector centre, double radius,
               struct plot_style style);

/* Bar i stands between edges[i] and edges[i + 1], so there is one more edge than `count`. */
void plot_histogram(struct plot_figure *figure, const double *edges, const double *heights,
                    size_t count, struct plot_style style);

/* A line across the whole panel at a height, and a band up the whole panel over a range of x. */
void plot_level(struct plot_figure *figure, double y, struct plot_style style);
void plot_band(struct plot_figure *figure, struct plot_range x, struct plot_style style);

/* Words on a leader line to a point, kept inside the panel. */
void plot_callout(struct plot_figure *figure, struct vector at, const char *text, uint32_t colour);

#endif
