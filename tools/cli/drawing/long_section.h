/* The long section on paper, at a stated scale, with its labels and its band. */
#ifndef CLI_DRAWING_LONG_SECTION_H
#define CLI_DRAWING_LONG_SECTION_H

#include "cli/drawing/easel.h"

/* The least N for which 1:N fits a box so wide. */
double long_section_least_ratio(const struct subject *subject, double width);

/* A ratio of 0 is chosen here, and one at which it does not fit is refused. */
bool draw_long_section(const struct easel *easel, struct plot_box box, struct vector *ratio);

#endif
