/* The surfaces that tools/bench measures on. They are built in integers, so that every target and
 * the judge have the same. */
#ifndef BENCHMARK_SURFACE_TERRAIN_H
#define BENCHMARK_SURFACE_TERRAIN_H

#include <stdbool.h>
#include <trundle/trundle.h>

enum { TERRAIN_PLACEMENTS = 200, TERRAIN_MOST_NODES = 321 * 321 };

struct bench_terrain {
    trundle_height_map map;
    trundle_vehicle vehicle;
    bool is_gentle; /* no slope is over 1/2 */
    trundle_placement placements[TERRAIN_PLACEMENTS];
};

/* NULL past the last. */
const char *terrain_name(uint32_t index);

/* NULL if there is none of that name. It lasts until the next is built. */
const struct bench_terrain *terrain_build(const char *name);

#endif
