/* Colours, in the byte order that OpenGL reads. */
#ifndef RENDER_COLOUR_H
#define RENDER_COLOUR_H

#include <stdint.h>

struct rgba {
    uint8_t r, g, b, a;
};

/* What far things fade into, and the sky at the horizon. */
static const struct rgba colour_haze = {214, 228, 236, 255};
static const struct rgba colour_scrape = {235, 20, 30, 255};
static const struct rgba colour_ghost = {170, 60, 255, 255};

static inline uint8_t channel_mix(uint8_t from, uint8_t to, float share) {
    return (uint8_t)((float)from + (float)(to - from) * share + 0.5F);
}

/* `share` is from 0 to 1. */
static inline struct rgba colour_mix(struct rgba from, struct rgba to, float share) {
    return (struct rgba){channel_mix(from.r, to.r, share), channel_mix(from.g, to.g, share),
                         channel_mix(from.b, to.b, share), channel_mix(from.a, to.a, share)};
}

static inline struct rgba colour_with_alpha(struct rgba colour, uint8_t alpha) {
    colour.a = alpha;
    return colour;
}

#endif
