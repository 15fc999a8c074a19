/* Colours, in the byte order that OpenGL reads. */
#ifndef RENDER_COLOUR_H
#define RENDER_COLOUR_H

#include <stdint.h>

typedef struct rgba {
    uint8_t r, g, b, a;
} rgba;

/* What far things fade into, and the sky at the horizon. */
static const rgba colour_haze = {214, 228, 236, 255};
static const rgba colour_scrape = {235, 20, 30, 255};
static const rgba colour_ghost = {170, 60, 255, 255};

static inline uint8_t channel_mix(uint8_t from, uint8_t to, float share) {
    return (uint8_t)((float)from + (float)(to - from) * share + 0.5F);
}

/* `share` is from 0 to 1. */
static inline rgba colour_mix(rgba from, rgba to, float share) {
    return (rgba){channel_mix(from.r, to.r, share), channel_mix(from.g, to.g, share),
                  channel_mix(from.b, to.b, share), channel_mix(from.a, to.a, share)};
}

static inline rgba colour_with_alpha(rgba colour, uint8_t alpha) {
    colour.a = alpha;
    return colour;
}

#endif
