/* The drawing of `trundle check`: a heading and three panels on a sheet of A4. */
#ifndef CLI_CHECK_DRAWING_H
#define CLI_CHECK_DRAWING_H

#include "cli/check/words.h"
#include "lib/plot/plot.h"

struct drawing {
    const struct check_result *check;
    const struct job *job;
    const struct report_units *units;
    struct plot_figure *figure;
};

bool draw_worst_pose(const struct drawing *drawing, struct plot_box box);
bool draw_envelope(const struct drawing *drawing, struct plot_box box);
bool draw_clearance(const struct drawing *drawing, struct plot_box box);

/* ---- What the panels share ---- */

/* From the scene's metres to the file's stations and elevations, in the unit of results. */
struct vector shown(const struct drawing *drawing, struct vector point);
struct vector corner_of_underside(const struct drawing *drawing, const struct sweep_pose *pose,
                                  uint32_t index);
double ground_height(const struct drawing *drawing, double x);

/* Adds a panel of elevation against station with the ground in it. It shows the scene's `x` at
 * least, the ground there, and the elevations `y`. */
bool add_section(const struct drawing *drawing, struct plot_panel panel, struct plot_range x,
                 struct plot_range y);

struct plot_style direction_style(enum sweep_direction direction);

/* A red or green dot. */
void mark_worst(const struct drawing *drawing, struct vector at, struct phrase words);

#endif
