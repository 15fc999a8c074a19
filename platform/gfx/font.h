/* Printable ASCII, drawn into a grid of equal cells. */
#ifndef GFX_FONT_H
#define GFX_FONT_H

#include <stdint.h>

enum { FONT_SIDE = 512, FONT_COLUMNS = 14, FONT_MAX_HEIGHT = 56 };

/* The cell after '~' is solid, for shapes that are not letters. */
enum { FONT_FIRST = ' ', FONT_SOLID = '~' + 1 };

struct font {
    uint8_t pixels[FONT_SIDE * FONT_SIDE];
    int32_t width, height; /* of a cell */
};

/* In DejaVu Sans Mono where the system has it, else in stb's built-in strokes. */
void font_bake(struct font *self, int32_t height);

/* Where a character's cell starts. */
int32_t font_left(const struct font *self, int32_t character);
int32_t font_top(const struct font *self, int32_t character);

#endif
