#include "verify/benchmark/scenes.h"

#include <string.h>

#define TURN 411775 /* 2 pi */
#define HALF Q16_RATIO(1, 2)
#define GAME (BY_CENTRE | FOR_GAMES)
#define CAR .radius = Q16_RATIO(3, 10), .wheelbase = Q16_RATIO(28, 10)
#define CLASSIC .radius = HALF, .wheelbase = Q16_INT(2)

struct recipe {
    const char *name;
    uint32_t traits;
    q16 radius, wheelbase;
    bool is_strip;      /* the core is given the points' heights alone, and prepares nothing */
    uint32_t positions; /* if set, only the first so many, because each takes long */
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    const trundle_function *function; /* which computes the waves */
    uint32_t points;
    q16 spacing;
    q16 roughness; /* the greatest rise or fall from one point to the next */
    q16 riser;     /* if set, the points make stairs */
    q16 pixel; /* if set, they make rough hills, with slopes up to 0.6, in whole multiples of it */
};

static q16 half_sine_height(void *context, q16 x) {
    (void)context;
    return q16_mul(HALF, q16_sin(x));
}

static q16 half_sine_slope(void *context, q16 x) {
    (void)context;
    return q16_mul(HALF, q16_cos(x));
}

static const trundle_function half_sine = {
    .height = half_sine_height, .slope = half_sine_slope, .max_slope = HALF, .max_curvature = HALF};

static const struct recipe recipes[] = {
    {"half-sine", IS_CLASSIC, CLASSIC, .waves = {{HALF, Q16_ONE, 0}}},
    {"half-sine-centre", GAME, CLASSIC, .waves = {{HALF, Q16_ONE, 0}}},
    {"sine", IS_CLASSIC, CLASSIC, .waves = {{Q16_ONE, Q16_ONE, 0}}},
    {"road", GAME, CAR, .points = 2000, .spacing = Q16_RATIO(1, 4), .roughness = Q16_RATIO(1, 40)},
    {"road-short", GAME, CAR, .points = 100, .spacing = Q16_RATIO(1, 4),
     .roughness = Q16_RATIO(1, 40)},
    {"road-strip", GAME, CAR, .points = 2000, .spacing = Q16_RATIO(1, 4),
     .roughness = Q16_RATIO(1, 40), .is_strip = true},
    {"pixels", GAME, CLASSIC, .points = 2000, .spacing = Q16_RATIO(1, 16),
     .pixel = Q16_RATIO(1, 16), .is_strip = true},
    {"road-long", BY_CENTRE, CAR, .points = 20000, .spacing = Q16_RATIO(1, 4),
     .roughness = Q16_RATIO(1, 40)},
    {"road-dense", BY_CENTRE, CAR, .points = 20000, .spacing = Q16_RATIO(1, 40), .roughness = 163},
    {"function", GAME, CLASSIC, .waves = {{HALF, Q16_ONE, 0}}, .function = &half_sine},
    {"gentle", GAME, CLASSIC,
     .waves = {{Q16_RATIO(3, 10), Q16_RATIO(8, 10), 0},
               {Q16_RATIO(1, 10), Q16_RATIO(19, 10), Q16_ONE},
               {Q16_RATIO(3, 100), Q16_RATIO(37, 10), Q16_INT(2)}}},
    {"steep", GAME, CLASSIC,
     .waves = {{Q16_RATIO(7, 10), Q16_ONE, 0}, {Q16_RATIO(15, 100), Q16_RATIO(23, 10), Q16_ONE}}},
    {"trough", GAME, .radius = Q16_RATIO(3, 2), .wheelbase = Q16_INT(4),
     .waves = {{Q16_ONE, Q16_ONE, 0}}},
    {"summed", GAME, CLASSIC,
     .waves = {{HALF, Q16_ONE, 0},
               {Q16_RATIO(1, 5), Q16_RATIO(23, 10), Q16_ONE},
               {Q16_RATIO(1, 20), Q16_RATIO(61, 10), Q16_INT(2)},
               {Q16_RATIO(1, 100), Q16_INT(17), Q16_INT(3)}}},
    {"extreme", BY_CENTRE, .radius = TRUNDLE_MAX_RADIUS, .wheelbase = TRUNDLE_MAX_WHEELBASE,
     .positions = 10,
     .waves = {{TRUNDLE_MAX_AMPLITUDE, Q16_RATIO(159, 1000), 0},
               {Q16_INT(4), Q16_INT(2), Q16_ONE},
               {HALF, Q16_INT(16), Q16_INT(2)},
               {Q16_RATIO(159, 1000), TRUNDLE_MAX_WAVENUMBER, Q16_INT(3)}}},
    {"stairs", GAME, CAR, .points = 120, .spacing = Q16_RATIO(28, 100),
     .riser = Q16_RATIO(18, 100)},
    {"gravel", BY_CENTRE, CAR, .points = 20000, .spacing = 65,
     .roughness = 20}, /* 600 points a wheel */
};

enum { RECIPE_COUNT = sizeof recipes / sizeof recipes[0] };

static struct bench_scene scene;
const struct bench_scene *described;
static trundle_point points[SCENE_MAX_POINTS];
static trundle_point underside[4];

static void lay_points(const struct recipe *from) {
    uint32_t seed = 2000;
    for (uint32_t i = 1; i < from->points; i++) {
        bool is_riser = from->riser != 0 && i % 2 == 0;
        points[i].x = points[i - 1].x + (is_riser ? 0 : from->spacing);
        points[i].y =
            points[i - 1].y + (is_riser ? from->riser : random_within(&seed, from->roughness));
        if (from->pixel != 0) {
            const q16 hill = Q16_ONE + q16_sin(points[i].x / 3) / 4 * 3 + q16_sin(points[i].x) / 3;
            points[i].y =
                (hill + random_within(&seed, from->pixel / 3)) / from->pixel * from->pixel -
                Q16_ONE;
        }
    }
}

static trundle_ground plain_ground_of(const struct recipe *from) {
    if (from->points != 0) {
        lay_points(from);
        return (trundle_ground){
            .kind = &trundle_profile_kind, .points = points, .count = from->points};
    }
    trundle_ground ground = {.kind = &trundle_waves_kind, .waves = from->waves};
    while (ground.count < TRUNDLE_MAX_WAVES && from->waves[ground.count].amplitude != 0) {
        ground.count++;
    }
    return ground;
}

/* The heights of the points alone. */
static const trundle_strip *strip_of(const struct recipe *from) {
    static q16 heights[SCENE_MAX_GAME_POINTS];
    static uint8_t bytes[SCENE_MAX_GAME_POINTS];
    static trundle_strip strip;
    strip = (trundle_strip){.heights.values = heights, .spacing = from->spacing};
    for (uint32_t i = 0; i < from->points; i++) {
        heights[i] = points[i].y;
        bytes[i] = from->pixel != 0 ? (uint8_t)((heights[i] + Q16_INT(2)) / from->pixel) : 0;
    }
    if (from->pixel != 0) {
        strip.heights = (trundle_heights){bytes, TRUNDLE_HEIGHTS_U8, -Q16_INT(2),
                                          (trundle_q32)from->pixel << 16};
    }
    return &strip;
}

static void lay_ground(const struct recipe *from) {
    scene.ground = scene.plain = plain_ground_of(from);
    if (from->function != NULL) {
        scene.ground = (trundle_ground){&trundle_function_kind, .function = from->function};
        scene.symbols = "trundle_prepare trundle_function_kind";
    } else if (from->is_strip) {
        scene.ground =
            (trundle_ground){&trundle_strip_kind, .strip = strip_of(from), .count = from->points};
        scene.symbols = "trundle_prepare trundle_strip_kind";
    } else {
        bool is_easy = from->points < SCENE_MAX_POINTS && from->waves[3].amplitude == 0;
        scene.traits |= IS_PLAIN | (is_easy ? IS_EASY : 0) | (from->points <= 100 ? IS_SHORT : 0);
        scene.symbols = from->points != 0 ? "trundle_prepare trundle_profile_kind"
                                          : "trundle_prepare trundle_waves_kind";
    }
}

/* A level belly, overhangs that slope up from it, and a trailer. */
static void size_vehicle(const struct recipe *from) {
    q16 overhang = from->wheelbase / 4;
    underside[0] = (trundle_point){-overhang, from->radius};
    underside[1] = (trundle_point){0, from->radius / 2};
    underside[2] = (trundle_point){from->wheelbase, from->radius / 2};
    underside[3] = (trundle_point){from->wheelbase + overhang, from->radius};
    scene.vehicle = (trundle_vehicle){.radius = from->radius,
                                      .wheelbase = from->wheelbase,
                                      .track = Q16_ONE,
                                      .underside = underside,
                                      .underside_count = 4,
                                      .hitch = {-overhang, from->radius}};
    scene.trailer = (trundle_trailer){.radius = from->radius * 5 / 6,
                                      .track = Q16_ONE,
                                      .coupling = {from->wheelbase * 5 / 4, from->radius}};
}

/* Positions lie evenly over a turn of the waves, or anywhere that keeps both wheels on the points.
 */
static void build_line(const struct recipe *from) {
    uint32_t seed = 200;
    scene.traits = from->traits;
    scene.calls = from->positions != 0 ? from->positions : SCENE_POSITIONS;
    lay_ground(from);
    size_vehicle(from);
    for (int32_t i = 0; i < SCENE_POSITIONS; i++) {
        if (from->points == 0) {
            scene.positions[i] = TURN * i / SCENE_POSITIONS;
        } else {
            q16 middle = (points[from->points - 1].x - from->wheelbase) / 2;
            scene.positions[i] = middle + random_within(&seed, middle);
        }
    }
    scene.start = points[from->points / 4].x;
}

static void build_operands(void) {
    uint32_t seed = 1616;
    bool is_angle = strcmp(scene.name, "sin") == 0 || strcmp(scene.name, "cos") == 0;
    bool is_root = strcmp(scene.name, "sqrt") == 0;
    scene.calls = OPERAND_PAIRS;
    for (uint32_t i = 0; i < 2 * OPERAND_PAIRS; i++) {
        q16 operand = random_within(&seed, is_angle ? Q16_PI : Q16_INT(16));
        scene.operands[i / 2][i % 2] = is_root && operand < 0 ? -operand : operand;
    }
}

const char *scene_name(enum scene_kind kind, uint32_t index) {
    static const char *const routines[] = {"add", "sub", "mul",   "div",   "sqrt",  "hypot",
                                           "sin", "cos", "atan2", "parse", "print", NULL};
    if (kind == SCENE_LINE) {
        return index < RECIPE_COUNT ? recipes[index].name : NULL;
    }
    return kind == SCENE_TERRAIN ? terrain_name(index) : routines[index];
}

void scene_build(enum scene_kind kind, uint32_t index) {
    scene = (struct bench_scene){.name = scene_name(kind, index), .symbols = ""};
    described = &scene;
    if (kind == SCENE_LINE) {
        build_line(&recipes[index]);
    } else if (kind == SCENE_TERRAIN) {
        terrain_build(index, &scene);
    } else {
        build_operands();
    }
}
