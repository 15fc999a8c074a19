/* Rolling ground 32 m square: six seeded waves, 4 to 16 m long and equally steep, scaled so that
 * the steepest slope is just under 1/2. Each fits the square a whole number of times each way, so
 * one table of sines serves them all. Kerbs are the car's hard cases, and a small rover has rocks,
 * noise and cliffs. */
#include "verify/benchmark/scenes.h"

#include <string.h>

enum { METRES = 32, STEPS = 320, WAVES = 6 };

#define STEEPEST Q16_RATIO(49, 100)

static const trundle_point underside[] = {{Q16_INT(-1), Q16_RATIO(1, 4)},
                                          {0, Q16_RATIO(1, 8)},
                                          {Q16_RATIO(28, 10), Q16_RATIO(1, 8)},
                                          {Q16_RATIO(35, 10), Q16_RATIO(1, 4)}};

static const trundle_point belly[] = {{Q16_RATIO(-5, 100), Q16_RATIO(1, 10)},
                                      {Q16_RATIO(35, 100), Q16_RATIO(1, 10)}};

static const trundle_vehicle car = {.radius = Q16_RATIO(3, 10),
                                    .wheelbase = Q16_RATIO(28, 10),
                                    .track = Q16_RATIO(15, 10),
                                    .underside = underside,
                                    .underside_count = sizeof underside / sizeof underside[0]};

static const trundle_vehicle rover = {.radius = Q16_RATIO(1, 16),
                                      .wheelbase = Q16_RATIO(3, 10),
                                      .track = Q16_RATIO(35, 100),
                                      .underside = belly,
                                      .underside_count = 2};

static struct {
    int32_t east, south; /* times that it fits */
    int32_t phase;       /* steps */
    q16 amplitude;
} waves[WAVES];

static q16 sines[STEPS];
static NOT_ZEROED q16 heights[TERRAIN_MOST_NODES];
static struct bench_scene *terrain;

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
    terrain->map = (trundle_height_map){.heights = {.values = heights},
                                        .columns = side,
                                        .rows = side,
                                        .spacing = (width + (side - 1) / 2) / (side - 1),
                                        .x = -width / 2,
                                        .z = -width / 2};
}

/* Each within its limit, either way. */
static void scatter(uint32_t *seed, q16 x, q16 z, q16 heading) {
    for (int i = 0; i < SCENE_POSITIONS; i++) {
        terrain->placements[i].x = random_within(seed, x);
        terrain->placements[i].z = random_within(seed, z);
        terrain->placements[i].heading = random_within(seed, heading);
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
    terrain->traits |= IS_EASY;
}

static void build_coarse(void) {
    build_rolling(5);
}

static void build_fine(void) {
    build_rolling(1);
}

/* 150 mm high through the origin, on cells of 5 cm. The rear wheels are climbing it, or near it.
 * Its line goes `skew` columns west in ten rows. */
static void build_any_kerb(int32_t skew, q16 noise) {
    uint32_t seed = 150;
    const int32_t side = 201;
    for (int32_t i = 0; i < side * side; i++) {
        const bool is_road = 10 * (i % side - side / 2) + skew * (i / side - side / 2) < 0;
        heights[i] = (is_road ? 0 : Q16_RATIO(15, 100)) + (noise ? random_within(&seed, noise) : 0);
    }
    set_map((uint32_t)side, TRUNDLE_Q32_RATIO(10, 1));
    scatter(&seed, Q16_RATIO(4, 10), Q16_ONE, Q16_ONE / 2);
}

static void build_kerb(void) {
    build_any_kerb(0, 0);
}

static void build_rough_kerb(void) {
    build_any_kerb(3, Q16_RATIO(1, 1000));
}

/* The rover's ground is 6.4 m square, on cells of 4 cm. */
enum { YARD = 161 };

static void finish_yard(uint32_t *seed) {
    set_map(YARD, TRUNDLE_Q32_RATIO(64, 10));
    scatter(seed, Q16_RATIO(16, 10), Q16_RATIO(16, 10), Q16_PI);
    terrain->vehicle = rover;
    terrain->traits |= HAS_ROVER;
}

/* The rolling ground at a fifth of the size, with 150 rounded rocks up to 0.5 m across and 6 cm
 * high. */
static void build_rocks(void) {
    uint32_t seed = 2022;
    choose_waves(&seed);
    for (int32_t row = 0; row < YARD; row++) {
        fill_row(&heights[row * YARD], 2 * row, 2);
    }
    for (int32_t i = 0; i < YARD * YARD; i++) {
        heights[i] /= 5;
    }
    for (int rock = 0; rock < 150; rock++) {
        const int32_t size = 4 + random_within(&seed, 2);
        const int32_t middle =
            YARD * YARD / 2 + YARD * random_within(&seed, 70) + random_within(&seed, 70);
        for (int32_t south = -size; south <= size; south++) {
            for (int32_t east = -size; east <= size; east++) {
                const q16 near = Q16_ONE - Q16_ONE * (east * east + south * south) / (size * size);
                heights[middle + south * YARD + east] +=
                    near > 0 ? q16_mul(near, near) * size / 100 : 0;
            }
        }
    }
    finish_yard(&seed);
}

/* Each node is up to 1 cm high or low. */
static void build_noise(void) {
    uint32_t seed = 40;
    for (int32_t i = 0; i < YARD * YARD; i++) {
        heights[i] = random_within(&seed, Q16_RATIO(1, 100));
    }
    finish_yard(&seed);
}

/* A chequerboard of blocks 0.2 m high and 0.64 m across, so that most poses have a wheel at one. */
static void build_cliffs(void) {
    uint32_t seed = 200;
    for (int32_t i = 0; i < YARD * YARD; i++) {
        heights[i] = (i % YARD / 16 + i / YARD / 16) % 2 * Q16_RATIO(2, 10);
    }
    finish_yard(&seed);
    terrain->traits = HAS_ROVER; /* they stop most drives, so frames are not measured */
}

/* ---- Variants of a scene ---- */

/* In place, with the whole range of values spanning 4 m. */
static void narrow(uint32_t form, int32_t bits) {
    for (uint32_t i = 0; i < terrain->map.columns * terrain->map.rows; i++) {
        const uint16_t value = (uint16_t)((heights[i] + Q16_INT(2)) >> (18 - bits));
        memcpy((uint8_t *)heights + i * (uint32_t)bits / 8, &value, (size_t)bits / 8);
    }
    terrain->map.heights =
        (trundle_heights){heights, form, Q16_INT(-2), (trundle_q32)1 << (34 - bits)};
}

static void in_8_bits(void) {
    narrow(TRUNDLE_HEIGHTS_U8, 8);
}

static void in_16_bits(void) {
    narrow(TRUNDLE_HEIGHTS_U16, 16);
}

/* The triangles of the map of 0.5 m cells. */
static void as_mesh(void) {
    enum { SIDE = STEPS / 5 + 1, COUNT = 2 * (SIDE - 1) * (SIDE - 1) };
    static NOT_ZEROED trundle_point3 points[SIDE * SIDE];
    static NOT_ZEROED trundle_triangle triangles[COUNT];
    static NOT_ZEROED int32_t room[TRUNDLE_MESH_INDEX_LENGTH(COUNT)];
    static trundle_mesh mesh;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        points[i] = (trundle_point3){(i % SIDE - SIDE / 2) * Q16_ONE / 2, heights[i],
                                     (i / SIDE - SIDE / 2) * Q16_ONE / 2};
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t node = i / 2 + i / 2 / (SIDE - 1);
        triangles[i] = (trundle_triangle){{node + i % 2 * (SIDE + 1), node + 1, node + SIDE}};
    }
    mesh = (trundle_mesh){points, triangles, NULL, SIDE * SIDE, COUNT, 0};
    trundle_mesh_index(&mesh, room, TRUNDLE_MESH_INDEX_LENGTH(COUNT));
    terrain->mesh = &mesh;
    terrain->symbols = "trundle_surface_prepare_mesh";
}

static void with_wide_tyres(void) {
    terrain->vehicle.tyre = &trundle_wide_tyre;
    terrain->vehicle.tyre_width = Q16_RATIO(2, 10);
    terrain->symbols = "trundle_surface_prepare trundle_wide_tyre";
}

static void with_rockers(void) {
    terrain->vehicle.suspension = &trundle_rocker;
    terrain->vehicle.pivot = (trundle_point){Q16_RATIO(15, 100), Q16_RATIO(15, 100)};
    terrain->symbols = "trundle_surface_prepare trundle_rocker";
}

static void with_bogies(void) {
    terrain->vehicle.suspension = &trundle_rocker_bogie;
    terrain->vehicle.wheelbase = Q16_RATIO(58, 100);
    terrain->vehicle.middle_axle = Q16_RATIO(31, 100);
    terrain->vehicle.pivot = (trundle_point){Q16_RATIO(31, 100), Q16_RATIO(26, 100)};
    terrain->vehicle.bogie = (trundle_point){Q16_RATIO(41, 100), Q16_RATIO(17, 100)};
    terrain->symbols = "trundle_surface_prepare trundle_rocker_bogie";
}

static const struct {
    const char *name;
    void (*build)(void), (*vary)(void);
} terrains[] = {{"terrain", build_coarse, NULL},
                {"terrain-u8", build_coarse, in_8_bits},
                {"terrain-u16", build_coarse, in_16_bits},
                {"terrain-mesh", build_coarse, as_mesh},
                {"terrain-wide", build_coarse, with_wide_tyres},
                {"terrain-fine", build_fine, NULL},
                {"terrain-fine-u16", build_fine, in_16_bits},
                {"terrain-fine-wide", build_fine, with_wide_tyres},
                {"kerb", build_kerb, NULL},
                {"kerb-rough", build_rough_kerb, NULL},
                {"kerb-rough-wide", build_rough_kerb, with_wide_tyres},
                {"rocks", build_rocks, NULL},
                {"rocks-rocker", build_rocks, with_rockers},
                {"rocks-bogie", build_rocks, with_bogies},
                {"noise", build_noise, NULL},
                {"cliffs", build_cliffs, NULL}};

const char *terrain_name(uint32_t index) {
    return index < sizeof terrains / sizeof terrains[0] ? terrains[index].name : NULL;
}

void terrain_build(uint32_t index, struct bench_scene *scene) {
    terrain = scene;
    scene->vehicle = car;
    scene->traits = FOR_GAMES;
    scene->symbols = "trundle_surface_prepare";
    terrains[index].build();
    if (terrains[index].vary != NULL) {
        terrains[index].vary();
    } else if (!(scene->traits & HAS_ROVER)) {
        scene->traits |= IS_PLAIN;
    }
    bool is_slow_to_judge = scene->mesh != NULL || scene->vehicle.tyre != NULL;
    scene->calls = is_slow_to_judge ? SCENE_POSITIONS / 8 : SCENE_POSITIONS;
}

trundle_status terrain_prepare(trundle_surface_scene *scene) {
    return terrain->mesh != NULL
               ? trundle_surface_prepare_mesh(scene, terrain->mesh, &terrain->vehicle)
               : trundle_surface_prepare(scene, &terrain->map, &terrain->vehicle);
}
