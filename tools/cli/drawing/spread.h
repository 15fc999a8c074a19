/* Room for words that stand in a row. */
#ifndef CLI_DRAWING_SPREAD_H
#define CLI_DRAWING_SPREAD_H

#include "lib/draw/plot/plot.h"

/* Moves rising places across the figure apart, until they are `spacing` from each other and inside
 * the frame. Each crowd stays centred on where it was. */
void spread(double *places, size_t count, double spacing, struct plot_box frame);

#endif
