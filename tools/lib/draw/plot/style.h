/* Colours and pens. */
#ifndef TRUNDLE_PLOT_STYLE_H
#define TRUNDLE_PLOT_STYLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 0xRRGGBB. The hues stay distinct to colour-blind readers. */
enum {
    PLOT_INK = 0x1f2933,
    PLOT_GREY = 0x6b7785,
    PLOT_PALE = 0xe4e8ec,
    PLOT_WHITE = 0xffffff,
    PLOT_EARTH = 0xdccdb4,
    PLOT_BLUE = 0x0b69b3,
    PLOT_ORANGE = 0xe69500,
    PLOT_GREEN = 0x00875f,
    PLOT_RED = 0xcf2e2e,
    PLOT_PURPLE = 0xa05bb5,
    PLOT_SKY = 0x56b4e9
};

/* The hue for the nth series of a chart. */
uint32_t plot_series_colour(size_t index);

struct plot_style {
    uint32_t colour;
    double width;        /* points: of a line, or across a marker; 0 for the usual */
    double transparency; /* 0 is solid, 1 unseen */
    bool dashed;
    const char *label; /* its entry in the panel's legend, or NULL */
};

#endif
