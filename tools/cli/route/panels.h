/* The panels of the drawing of a path. Each is false if memory is short. */
#ifndef CLI_ROUTE_PANELS_H
#define CLI_ROUTE_PANELS_H

#include "cli/route/trace.h"
#include "lib/draw/plot/plot.h"

struct route_drawing {
    const struct route_findings *findings;
    struct plot_figure *figure;
    struct route_trace trace;
};

/* Contours, the swept area in bands of clearance, and the wheels' tracks, at a scale of 1:`*ratio`.
 */
bool route_draw_plan(const struct route_drawing *drawing, struct plot_box box, double *ratio);

/* The worst pose, cut along the body and across it through its least gap. */
void route_draw_sections(const struct route_drawing *drawing, struct plot_box box);

bool route_draw_clearance(const struct route_drawing *drawing, struct plot_box box);

/* A red or green dot, with the least gap beside it. */
void route_mark_worst(const struct route_drawing *drawing, struct vector at);

#endif
