/* A looping GIF, written frame by frame. A write that fails leaves its mark on the stream. */
#ifndef VIEW_GIF_H
#define VIEW_GIF_H

#include <stdbool.h>
#include <stdio.h>

#include "gfx/colour.h"

struct gif;

/* NULL if memory runs out. Pixels are bottom row first. */
struct gif *gif_create(FILE *stream, uint16_t width, uint16_t height);

/* Before the first frame: pictures to choose the colours from. */
void gif_sample(struct gif *gif, const struct rgba *pixels);

bool gif_add_frame(struct gif *gif, const struct rgba *pixels, uint16_t centiseconds);

/* Ends the file and frees the rest. Takes NULL too. */
bool gif_finish(struct gif *gif);

#endif
