#include "lib/site/made_surfaces.h"

#include "lib/site/export.h"

#include <strings.h>

/* 0 before `from`, 1 after `to`, and straight between. */
static double ramp(double x, double from, double to) {
    return lesser(greater((x - from) / (to - from), 0), 1);
}

/* 1 at the centre, falling smoothly to 0 at the radius. */
static double bump(struct vector point, struct vector centre, double radius) {
    return (1 + cos(M_PI * ramp(norm(minus(point, centre)), 0, radius))) / 2;
}

/* ---- The rover yard ---- */

/* From 0 to 1, and the same for the same whole numbers. */
static double scatter(uint32_t a, uint32_t b, uint32_t c) {
    uint32_t bits = (a * 374761393U + b * 668265263U + c) * 2246822519U;
    bits = (bits ^ bits >> 15) * 3266489917U;
    return (bits ^ bits >> 16) / 4294967296.0;
}

/* Each square metre has one rock, which stays inside it. */
static double rock_level(struct vector point) {
    uint32_t east = (uint32_t)point.x;
    uint32_t north = (uint32_t)point.y;
    double radius = 0.15 + 0.15 * scatter(east, north, 0);
    struct vector centre = {east + radius + (1 - 2 * radius) * scatter(east, north, 1),
                            north + radius + (1 - 2 * radius) * scatter(east, north, 2)};
    double rockiness = 0.1 + bump(centre, (struct vector){15, 14.5}, 7);
    return 0.45 * radius * rockiness * bump(point, centre, radius);
}

static double yard_level(struct vector point) {
    const struct vector crater = {5.5, 14};
    double swell = 0.12 * sin(0.55 * point.x + 1) * sin(0.45 * point.y) +
                   0.04 * sin(1.3 * point.x - 0.9 * point.y);
    double bowl = 0.9 * bump(point, crater, 4) - 1.4 * bump(point, crater, 2.6);
    double hill = 1.1 * bump(point, (struct vector){15.5, 7.5}, 3);
    double dunes = 0.07 * sin(7 * point.x + 3 * point.y) * bump(point, (struct vector){4.5, 6}, 4);
    return 1 + swell + bowl + hill + dunes + rock_level(point);
}

/* ---- The driveway ---- */

/* The street runs east, with its crown at north 4 and its kerb at north 8. The kerb is dropped from
 * east 10 to 20. Behind it a crossing climbs to the drive, which goes on north and falls to the
 * west. The dip at the gutter is too sharp for the B85 car's nose, unless it is taken askew. */
static double crossover_level(struct vector point) {
    const double kerb_north = 8;
    const double crossing_length = 3.5;
    const double crossing_rise = 0.55;
    double street = 10 - 0.03 * fabs(lesser(point.y, kerb_north) - 4);
    double back = point.y - kerb_north;
    double kerb = 0.02 + 0.13 * ramp(fabs(point.x - 15), 5, 6);
    double crossing =
        kerb * ramp(back, 0, 0.05) + (crossing_rise - kerb) * ramp(back, 0.05, crossing_length);
    double drive = 0.03 * greater(back - crossing_length, 0);
    double crossfall = 0.04 * (point.x - 15) * ramp(back, crossing_length, 12);
    return street + crossing + drive + crossfall;
}

/* ---- The list ---- */

const struct made_surface made_surfaces[] = {
    {"yard",
     "a rover yard 20 m square, with a crater, a hill, dunes and a field of rocks.",
     {20, 20},
     0.1,
     yard_level},
    {"crossover",
     "a street with a kerb, and a driveway with crossfall.",
     {30, 28},
     0.05,
     crossover_level},
    {0},
};

const struct made_surface *made_surface_named(const char *name) {
    for (const struct made_surface *made = made_surfaces; made->name; made++) {
        if (strcasecmp(name, made->name) == 0) {
            return made;
        }
    }
    return NULL;
}

bool made_surface_fill(const struct made_surface *made, struct surface *surface) {
    struct grid *grid = &surface->grid;
    if (!surface_start_grid(surface, round(made->size.x / made->cell) + 1,
                            round(made->size.y / made->cell) + 1)) {
        return false;
    }
    surface->form = "a made-up surface";
    surface->units[0] = surface->units[1] = unit_metre;
    grid->north = made->size.y;
    grid->cell = grid->row_cell = made->cell;
    q16 *height = surface->heights;
    for (uint32_t row = grid->rows; row-- > 0;) {
        for (uint32_t column = 0; column < grid->columns; column++) {
            struct vector point = {column * grid->cell, row * grid->cell};
            *height++ = (q16)lround(made->level_at(point) * Q16_ONE);
        }
    }
    return true;
}

bool made_surface_print(const struct made_surface *made, FILE *out,
                        struct diagnostics *diagnostics) {
    struct surface surface = {.file = made->name, .diagnostics = diagnostics};
    bool printed = made_surface_fill(made, &surface);
    struct raster_export writer = {.grid = surface.grid, .stream = out};
    float *values = g_new(float, surface.grid.columns);
    printed = printed && raster_export_open(&writer, diagnostics);
    for (size_t row = 0; printed && row < surface.grid.rows; row++) {
        for (size_t i = 0; i < surface.grid.columns; i++) {
            values[i] = (float)metres_of(surface.heights[row * surface.grid.columns + i]);
        }
        printed = raster_export_row(&writer, (uint32_t)row, values, diagnostics);
    }
    g_free(values);
    surface_free_file(&surface);
    return printed;
}
