/* A picture of pixels, placed on the figure. */
#ifndef TRUNDLE_PLOT_IMAGE_H
#define TRUNDLE_PLOT_IMAGE_H

#include "lib/draw/plot/figure.h"

struct plot_image {
    uint32_t *pixels; /* 0xRRGGBB, in rows from the top */
    size_t width, height;
};

/* Stretches it over the box, with no smoothing. The pixels may then be freed. */
void plot_image(struct plot_figure *figure, struct plot_box box, const struct plot_image *image);

#endif
