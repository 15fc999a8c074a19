/* What the parts of a sheet draw on, and the marks that they share. Marks go in the latest panel.
 */
#ifndef CLI_DRAWING_EASEL_H
#define CLI_DRAWING_EASEL_H

#include "cli/drawing/bodies.h"

struct easel {
    const struct subject *subject;
    struct plot_figure *figure;
    struct diagnostics *diagnostics;
};

struct plot_axis station_axis(const struct easel *easel, const char *name, struct plot_range x);
struct plot_axis level_axis(const struct easel *easel, struct plot_range y);

/* From shown stations back to the scene's. */
struct plot_range scene_stations(const struct easel *easel, struct plot_range x);

struct plot_style direction_style(enum sweep_direction direction);

void mark_line(const struct easel *easel, const struct polyline *line, struct plot_style style);
void mark_ground(const struct easel *easel, const struct polyline *line, const char *label);
void mark_ceiling(const struct easel *easel, const struct polyline *line, const char *label);
void mark_train(const struct easel *easel, const struct drawn_train *train,
                struct plot_style style);

/* A red or green dot, with words. */
void mark_worst(const struct easel *easel, enum sweep_side side, struct vector at,
                struct phrase words);

/* "1:100", or "1:100 along, 1:20 up". */
struct phrase scale_phrase(struct vector ratio);

#endif
