/* Made-up and seeded surfaces, vehicles and trailers. */
#ifndef TESTS_ROUTE_SEEDED_SURFACE_H
#define TESTS_ROUTE_SEEDED_SURFACE_H

#include "lib/base/vector.h"

#include <stdbool.h>
#include <trundle/surface_train.h>

enum { MADE_MOST_SIDE = 401, MADE_MOST_POINTS = 6 };

enum relief {
    RELIEF_GENTLE,   /* rolling and rough, with slopes up to 1/2 */
    RELIEF_MODERATE, /* the same up to 1 */
    RELIEF_STEEP,    /* the same up to 5 */
    RELIEF_KERBS,    /* gentle, with steps at any angle */
    RELIEF_NEEDLES,  /* gentle, with spikes and pits one node wide */
    RELIEF_HOLES,    /* gentle, with missing heights */
    RELIEF_COUNT
};

/* It is large and points into itself, so keep it static. */
struct seeded_surface {
    unsigned short state[3];
    trundle_height_map map;
    q16 heights[MADE_MOST_SIDE * MADE_MOST_SIDE];
    uint16_t words[MADE_MOST_SIDE * MADE_MOST_SIDE];
    uint8_t bytes[MADE_MOST_SIDE * MADE_MOST_SIDE];
    trundle_vehicle vehicle;
    trundle_trailer trailers[TRUNDLE_MAX_TRAILERS];
    uint32_t trailer_count;
    trundle_point undersides[1 + TRUNDLE_MAX_TRAILERS][MADE_MOST_POINTS];
};

static inline q16 rounded(double value) {
    return (q16)llround(value * Q16_ONE);
}

void made_seed(struct seeded_surface *made, uint32_t seed);
double made_between(struct seeded_surface *made, double low, double high);
bool made_chance(struct seeded_surface *made, double chance);

/* A square grid of a function of east and north, with its south-west node at 0, 0. */
void made_grid(struct seeded_surface *made, uint32_t side, double spacing,
               double (*height)(double east, double north));

/* Fills the grid. Kerbs and needles are up to `step` high. */
void made_relief(struct seeded_surface *made, enum relief relief, double step);

/* Stores the heights in 8 or 16 bits instead. */
void made_narrow(struct seeded_surface *made, uint32_t form);

/* With wheels of one size or two, or knife edges. */
void made_train(struct seeded_surface *made, double wheelbase, uint32_t trailer_count);

/* ---- Triangles: a level square from 0, 0, with boxes on it that have upright sides ---- */

enum { MADE_MOST_BOXES = 16, MADE_MOST_TRIANGLES = 2 + 10 * MADE_MOST_BOXES };

struct made_mesh {
    trundle_mesh mesh;
    trundle_point3 points[4 + 8 * MADE_MOST_BOXES];
    trundle_triangle triangles[MADE_MOST_TRIANGLES];
    int32_t index[TRUNDLE_MESH_INDEX_LENGTH(MADE_MOST_TRIANGLES)];
};

void made_mesh_begin(struct made_mesh *made, double size);

/* It reaches `half` each way, along a unit vector and across it, and from 0 to `top`. */
void made_mesh_box(struct made_mesh *made, struct vector centre, struct vector along,
                   struct vector half, double top);

/* Indexes it, and returns it. */
const trundle_mesh *made_mesh_end(struct made_mesh *made);

#endif
