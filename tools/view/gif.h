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

/* ---- palette.c ----
 * One set of 255 colours for a whole GIF, so that nothing flickers between frames. */

/* Colours are counted in a cube of cells. The GIF's 256th colour is for transparency. */
enum { PALETTE_COLOURS = 255, PALETTE_BITS = 6, PALETTE_CELLS = 1 << 3 * PALETTE_BITS };

/* Start from zero. */
struct palette {
    uint8_t colours[PALETTE_COLOURS][3];

    uint32_t counts[PALETTE_CELLS];
    uint32_t used[PALETTE_CELLS];   /* the cells that were counted, box by box */
    uint8_t nearest[PALETTE_CELLS]; /* a colour's index plus 1, once it has been looked up */
};

/* Show it a few frames, have it choose, and then map every frame. */
void palette_count(struct palette *palette, const struct rgba *pixels, size_t count);
void palette_choose(struct palette *palette);

/* Dithered in a fixed pattern. The pixels start at the bottom row, and the indices at the top. */
void palette_map(struct palette *palette, const struct rgba *pixels, size_t width, size_t height,
                 uint8_t *indices);

#endif
