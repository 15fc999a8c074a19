#include "seeded_surface.h"

#include <stdlib.h>

void made_seed(struct seeded_surface *made, uint32_t seed) {
    uint32_t mixed = seed * 2654435761U;
    made->state[0] = (unsigned short)seed;
    made->state[1] = (unsigned short)mixed;
    made->state[2] = (unsigned short)(mixed >> 16);
    erand48(made->state);
}

double made_between(struct seeded_surface *made, double low, double high) {
    return low + (high - low) * erand48(made->state);
}

bool made_chance(struct seeded_surface *made, double chance) {
    return erand48(made->state) < chance;
}

/* ---- Ground ---- */

void made_grid(struct seeded_surface *made, uint32_t side, double spacing,
               double (*height)(double east, double north)) {
    made->map = (trundle_height_map){.heights = {.values = made->heights},
                                     .columns = side,
                                     .rows = side,
                                     .spacing = llround(spacing * 0x1p32)};
    made->map.z = -made->map.spacing * (side - 1);
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t rows_north = side - 1 - i / side;
        made->heights[i] = height ? rounded(height(i % side * spacing, rows_north * spacing)) : 0;
    }
}

/* In Q16 for each cell. */
static double steepest_rise(const struct seeded_surface *made) {
    size_t side = made->map.columns;
    double square = 0;
    for (size_t row = 0; row + 1 < side; row++) {
        for (size_t column = 0; column + 1 < side; column++) {
            const q16 *north = &made->heights[row * side + column];
            const q16 *south = north + side;
            struct vector upper = {north[1] - north[0], north[0] - south[0]};
            struct vector lower = {south[1] - south[0], north[1] - south[1]};
            square = greater(square, greater(dot(upper, upper), dot(lower, lower)));
        }
    }
    return sqrt(square);
}

/* A plane, a wave and noise in random shares, scaled to a slope. */
static void roll(struct seeded_surface *made, double slope) {
    size_t side = made->map.columns;
    struct vector tilt = {made_between(made, -1, 1), made_between(made, -1, 1)};
    struct vector wave = {made_between(made, -0.3, 0.3), made_between(made, -0.3, 0.3)};
    double amplitude = made_between(made, 0, 10);
    double noise = made_chance(made, 0.5) ? made_between(made, 0, 3) : 0;
    for (size_t i = 0; i < side * side; i++) {
        size_t row = i / side;
        struct vector at = {(double)(i % side), (double)row};
        made->heights[i] = rounded(dot(tilt, at) + amplitude * sin(dot(wave, at)) +
                                   made_between(made, -noise, noise));
    }
    double wanted = slope * (double)made->map.spacing / Q16_ONE - 2;
    double scale = fmax(0, wanted) / steepest_rise(made);
    for (size_t i = 0; i < side * side; i++) {
        made->heights[i] = (q16)lround(made->heights[i] * scale);
    }
}

static void add_kerb(struct seeded_surface *made, double step) {
    size_t side = made->map.columns;
    double angle = made_between(made, 0, 2 * M_PI);
    angle = made_chance(made, 0.25) ? M_PI / 4 * round(angle / (M_PI / 4)) : angle;
    struct vector across = {cos(angle), sin(angle)};
    struct vector through = {made_between(made, 0.3, 0.7) * (double)side,
                             made_between(made, 0.3, 0.7) * (double)side};
    q16 height = rounded(made_between(made, 0.2, 1) * step);
    for (size_t row = 0; row < side; row++) {
        for (size_t column = 0; column < side; column++) {
            struct vector at = {(double)column, (double)row};
            made->heights[row * side + column] += dot(across, minus(at, through)) > 0 ? height : 0;
        }
    }
}

void made_relief(struct seeded_surface *made, enum relief relief, double step) {
    static const double slopes[RELIEF_COUNT] = {0.5, 1, 5, 0.15, 0.15, 0.5};
    roll(made, slopes[relief] * (made_chance(made, 0.5) ? 1 : made_between(made, 0.2, 1)));
    for (int i = 0; relief == RELIEF_KERBS && i < 2; i++) {
        add_kerb(made, step);
    }
    double density = exp(made_between(made, log(0.0003), log(0.01)));
    for (size_t i = 0; i < made->map.columns * made->map.rows; i++) {
        if (relief == RELIEF_NEEDLES && made_chance(made, density)) {
            made->heights[i] += rounded(made_between(made, -step, step));
        } else if (relief == RELIEF_HOLES && made_chance(made, density)) {
            made->heights[i] = TRUNDLE_NO_HEIGHT;
        }
    }
}

void made_narrow(struct seeded_surface *made, uint32_t form) {
    size_t count = made->map.columns * made->map.rows;
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (made->heights[i] != TRUNDLE_NO_HEIGHT) {
            low = fmin(low, made->heights[i]);
            high = fmax(high, made->heights[i]);
        }
    }
    double hole = form == TRUNDLE_HEIGHTS_U8 ? UINT8_MAX : UINT16_MAX;
    double scale = (high - low + 1) / (hole - 1);
    for (size_t i = 0; i < count; i++) {
        bool missing = made->heights[i] == TRUNDLE_NO_HEIGHT;
        made->words[i] = (uint16_t)(missing ? hole : round((made->heights[i] - low) / scale));
        made->bytes[i] = (uint8_t)made->words[i];
    }
    made->map.has_holes = 1;
    made->map.heights = (trundle_heights){
        .values = form == TRUNDLE_HEIGHTS_U8 ? (const void *)made->bytes : made->words,
        .form = form,
        .offset = (q16)low,
        .scale = llround(scale * Q16_ONE)};
}

/* ---- Vehicles ---- */

static q16 share_of(struct seeded_surface *made, double length, double low, double high) {
    return rounded(length * made_between(made, low, high));
}

static q16 random_radius(struct seeded_surface *made, double length) {
    return made_chance(made, 0.2) ? 0 : share_of(made, length, 0.02, 0.3);
}

/* Some have upright faces. */
static uint32_t random_outline(struct seeded_surface *made, double length, trundle_point *points) {
    uint32_t count = (uint32_t)made_between(made, 2, MADE_MOST_POINTS + 1);
    double reach = made_chance(made, 0.2) ? 0.99 : 0.4;
    double tail = -made_between(made, 0, reach);
    double pitch = (1 + made_between(made, 0, reach) - tail) / (count - 1);
    for (uint32_t i = 0; i < count; i++) {
        bool upright = i > 0 && i + 1 < count && made_chance(made, 0.2);
        points[i].x = upright ? points[i - 1].x : rounded(length * (tail + i * pitch));
        points[i].y = share_of(made, length, 0.04, 0.15);
    }
    return count;
}

static trundle_point random_hitch(struct seeded_surface *made, double length) {
    q16 x = share_of(made, length, -0.4, 0.1);
    return (trundle_point){x, share_of(made, length, 0.1, 0.25)};
}

void made_train(struct seeded_surface *made, double wheelbase, uint32_t trailer_count) {
    trundle_vehicle *vehicle = &made->vehicle;
    *vehicle = (trundle_vehicle){.wheelbase = rounded(wheelbase), .underside = made->undersides[0]};
    vehicle->radius = random_radius(made, wheelbase);
    vehicle->track = share_of(made, wheelbase, 0.35, 1);
    vehicle->underside_count = random_outline(made, wheelbase, made->undersides[0]);
    if (made_chance(made, 0.3)) {
        q16 front = random_radius(made, wheelbase);
        vehicle->front_radius = front == 0 ? TRUNDLE_KNIFE_EDGE : front;
    }
    if (made_chance(made, 0.7)) {
        vehicle->width = share_of(made, metres_of(vehicle->track), 0.6, 1.3);
    }
    vehicle->hitch = random_hitch(made, wheelbase);

    made->trailer_count = trailer_count;
    for (uint32_t i = 0; i < trailer_count; i++) {
        trundle_trailer *trailer = &made->trailers[i];
        double length = wheelbase * made_between(made, 0.6, 1.2);
        *trailer =
            (trundle_trailer){.coupling.x = rounded(length), .underside = made->undersides[i + 1]};
        trailer->coupling.y = share_of(made, wheelbase, 0.1, 0.25);
        trailer->radius = random_radius(made, length);
        trailer->track = share_of(made, wheelbase, 0.35, 1);
        trailer->underside_count = random_outline(made, length, made->undersides[i + 1]);
        trailer->width = share_of(made, metres_of(trailer->track), 0.6, 1.3);
        trailer->hitch = random_hitch(made, wheelbase);
    }
}

/* ---- Triangles ---- */

static void add_quadrilateral(struct made_mesh *made, uint32_t a, uint32_t b, uint32_t c,
                              uint32_t d) {
    made->triangles[made->mesh.triangle_count++] = (trundle_triangle){{a, b, c}};
    made->triangles[made->mesh.triangle_count++] = (trundle_triangle){{a, c, d}};
}

/* Returns the first of its four corners. */
static uint32_t add_rectangle(struct made_mesh *made, struct vector centre, struct vector along,
                              struct vector half, double level) {
    for (int i = 0; i < 4; i++) {
        struct vector corner = {i == 1 || i == 2 ? half.x : -half.x, i < 2 ? -half.y : half.y};
        corner = plus(centre, turned(corner, along));
        made->points[made->mesh.point_count++] =
            (trundle_point3){rounded(corner.x), rounded(level), rounded(-corner.y)};
    }
    return made->mesh.point_count - 4;
}

void made_mesh_begin(struct made_mesh *made, double size) {
    made->mesh = (trundle_mesh){.points = made->points, .triangles = made->triangles};
    struct vector half = {size / 2, size / 2};
    add_rectangle(made, half, (struct vector){1, 0}, half, 0);
    add_quadrilateral(made, 0, 1, 2, 3);
}

void made_mesh_box(struct made_mesh *made, struct vector centre, struct vector along,
                   struct vector half, double top) {
    uint32_t low = add_rectangle(made, centre, along, half, 0);
    uint32_t high = add_rectangle(made, centre, along, half, top);
    add_quadrilateral(made, high, high + 1, high + 2, high + 3);
    for (uint32_t i = 0; i < 4; i++) {
        add_quadrilateral(made, low + i, low + (i + 1) % 4, high + (i + 1) % 4, high + i);
    }
}

const trundle_mesh *made_mesh_end(struct made_mesh *made) {
    trundle_mesh_index(&made->mesh, made->index, TRUNDLE_MESH_INDEX_LENGTH(MADE_MOST_TRIANGLES));
    return &made->mesh;
}
