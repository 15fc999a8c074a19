/* Rolling ground 32 m square: six seeded waves, 4 to 16 m long and equally steep, scaled so that
 * the steepest slope is just under 1/2. Each fits the square a whole number of times each way, so
 * one table of sines serves them all. A kerb is the same car's hard case. */
#include "verify/benchmark/scenes.h"

#include <string.h>

enum { METRES = 32, STEPS = 320, WAVES = 6 };

#define STEEPEST Q16_RATIO(49, 100)

static const trundle_point underside[] = {{Q16_INT(-1), Q16_RATIO(1, 4)},
                                          {0, Q16_RATIO(1, 8)},
                                          {Q16_RATIO(28, 10), Q16_RATIO(1, 8)},
                                          {Q16_RATIO(35, 10), Q16_RATIO(1, 4)}};

static struct {
    int32_t east, south; /* times that it fits */
    int32_t phase;       /* steps */
    q16 amplitude;
} waves[WAVES];

static q16 sines[STEPS];
/* Not zeroed at start-up, which would be most of a traced run. */
static __attribute__((section(".noinit"))) q16 heights[TERRAIN_MOST_NODES];
static struct bench_terrain terrain;

/* Heights along a row, every `stride` steps. */
static void fill_row(q16 *row, int32_t south, uint32_t stride) {
    const uint32_t count = STEPS / stride + 1;
    memset(row, 0, count * sizeof *row);
    for (int i = 0; i < WAVES; i++) {
        const int32_t advance = waves[i].east * (int32_t)stride;
        int32_t phase = (waves[i].phase + waves[i].south * south % STEPS + STEPS) % STEPS;
        for (uint32_t column = 0; column < count; column++) {
            row[column] += (waves[i].amplitude / 4 * sines[phase]) >> 14;
            phase += phase + advance < STEPS ? advance : advance - STEPS;
        }
    }
}

/* Over 0.1 m, from points 0.5 m apart. */
static q16 steepest_slope(void) {
    q16 steepest = 0;
    for (int32_t south = 0; south < STEPS; south += 5) {
        fill_row(heights, south, 1);
        fill_row(heights + STEPS + 1, south + 1, 5);
        for (int32_t east = 0; east < STEPS; east += 5) {
            q16 slope = 10 * q16_hypot(heights[east + 1] - heights[east],
                                       heights[STEPS + 1 + east / 5] - heights[east]);
            steepest = slope > steepest ? slope : steepest;
        }
    }
    return steepest;
}

static void choose_waves(uint32_t *seed) {
    for (int32_t i = 0; i < STEPS; i++) {
        sines[i] = q16_sin(2 * Q16_PI * i / STEPS);
    }
    for (int i = 0; i < WAVES;) {
        waves[i].east = 4 + random_within(seed, 4);
        waves[i].south = random_within(seed, 8);
        waves[i].phase = STEPS / 2 + random_within(seed, STEPS / 2);
        q16 times = q16_hypot(Q16_INT(waves[i].east), Q16_INT(waves[i].south));
        waves[i].amplitude = q16_div(Q16_ONE / 2, times);
        i += times >= Q16_INT(2) && times <= Q16_INT(8);
    }
    const q16 scale = q16_div(STEEPEST, steepest_slope());
    for (int i = 0; i < WAVES; i++) {
        waves[i].amplitude = q16_mul(waves[i].amplitude, scale);
    }
}

static void set_map(uint32_t side, trundle_q32 width) {
    terrain.map = (trundle_height_map){.heights = {.values = heights},
                                       .columns = side,
                                       .rows = side,
                                       .spacing = (width + (side - 1) / 2) / (side - 1),
                                       .x = -width / 2,
                                       .z = -width / 2};
}

/* Each within its limit, either way. */
static void scatter(uint32_t *seed, q16 x, q16 z, q16 heading) {
    for (int i = 0; i < TERRAIN_PLACEMENTS; i++) {
        terrain.placements[i].x = random_within(seed, x);
        terrain.placements[i].z = random_within(seed, z);
        terrain.placements[i].heading = random_within(seed, heading);
    }
}

/* `stride` is the steps of 0.1 m from node to node. */
static void build_rolling(uint32_t stride) {
    uint32_t seed = 2463534242U;
    const uint32_t side = STEPS / stride + 1;
    choose_waves(&seed);
    for (uint32_t row = 0; row < side; row++) {
        fill_row(&heights[(size_t)row * side], (int32_t)(row * stride), stride);
    }
    set_map(side, TRUNDLE_Q32_RATIO(METRES, 1));
    scatter(&seed, Q16_INT(12), Q16_INT(12), Q16_PI);
    terrain.is_gentle = true;
}

static void build_coarse(void) {
    build_rolling(5);
}

static void build_fine(void) {
    build_rolling(1);
}

/* 150 mm high at x = 0, on cells of 5 cm. The rear wheels are climbing it, or near it. */
static void build_kerb(void) {
    uint32_t seed = 150;
    const uint32_t side = 201;
    for (uint32_t i = 0; i < side * side; i++) {
        heights[i] = i % side < side / 2 ? 0 : Q16_RATIO(15, 100);
    }
    set_map(side, TRUNDLE_Q32_RATIO(10, 1));
    scatter(&seed, Q16_RATIO(4, 10), Q16_ONE, Q16_ONE / 2);
    terrain.is_gentle = false;
}

static const struct {
    const char *name;
    void (*build)(void);
} grids[] = {{"terrain", build_coarse}, {"terrain-fine", build_fine}, {"kerb", build_kerb}};

const char *terrain_name(uint32_t index) {
    return index < sizeof grids / sizeof grids[0] ? grids[index].name : NULL;
}

const struct bench_terrain *terrain_build(const char *name) {
    terrain.vehicle = (trundle_vehicle){.radius = Q16_RATIO(3, 10),
                                        .wheelbase = Q16_RATIO(28, 10),
                                        .track = Q16_RATIO(15, 10),
                                        .underside = underside,
                                        .underside_count = sizeof underside / sizeof underside[0]};
    for (uint32_t i = 0; terrain_name(i) != NULL; i++) {
        if (strcmp(name, grids[i].name) == 0) {
            grids[i].build();
            return &terrain;
        }
    }
    return NULL;
}
