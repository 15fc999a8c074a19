/* The classes of a map's values, and their colours. These grow lighter as the value grows, and the
 * classes that fail are hatched, so that a map reads without colour vision. */
#ifndef MAP_LEGEND_H
#define MAP_LEGEND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* m: what counts as the clearance of a pose that is steep, or past one of the vehicle's limits. */
#define MAP_BLOCKED (-1.0)

enum { MAP_CLASSES = 6 };

struct map_class {
    double least;    /* it holds the values from here up to the next class's */
    uint32_t colour; /* 0xRRGGBB */
    bool fails;
    char label[48];
};

struct map_legend {
    struct map_class classes[MAP_CLASSES];
};

/* For clearances in metres, in round steps from the margin that end short of `usual`, that on
 * level ground. */
struct map_legend map_legend_of_clearance(double usual, double margin, bool in_inches);

/* For shares, from 0 to 1. */
struct map_legend map_legend_of_share(void);

const struct map_class *map_class_of(const struct map_legend *legend, double value);

#endif
