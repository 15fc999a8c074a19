/* The words at the head and the foot of the sheet. `box` is all that is printed on. */
#ifndef CLI_DRAWING_CAPTIONS_H
#define CLI_DRAWING_CAPTIONS_H

#include "cli/drawing/easel.h"

/* The title, the verdict and the main figures. Returns their height. */
double draw_heading(const struct easel *easel, struct plot_box box, const char *title);

double title_block_height(const struct easel *easel, struct plot_box box);
void draw_title_block(const struct easel *easel, struct plot_box box, const char *title,
                      const char *scale);

#endif
