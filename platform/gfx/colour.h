/* Colours, in the byte order that OpenGL reads. */
#ifndef GFX_COLOUR_H
#define GFX_COLOUR_H

#include <stdint.h>

struct rgba {
    uint8_t r, g, b, a;
};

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
