#include "verify/benchmark/scenes.h"

#include <string.h>

#define TURN 411775 /* 2 pi */
#define HALF Q16_RATIO(1, 2)
#define CAR .radius = Q16_RATIO(3, 10), .wheelbase = Q16_RATIO(28, 10)
#define CLASSIC .radius = HALF, .wheelbase = Q16_INT(2)

struct recipe {
    const char *name;
    q16 radius, wheelbase;
    bool by_contact, is_for_games;
    bool is_strip;     /* the core is given the points' heights alone, and prepares nothing */
    int32_t positions; /* if set, only the first so many, because each takes long */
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
    {"half-sine", CLASSIC, .by_contact = true, .waves = {{HALF, Q16_ONE, 0}}},
    {"half-sine-centre", .is_for_games = true, CLASSIC, .waves = {{HALF, Q16_ONE, 0}}},
    {"sine", CLASSIC, .by_contact = true, .waves = {{Q16_ONE, Q16_ONE, 0}}},
    {"road", .is_for_games = true, CAR, .points = 2000, .spacing = Q16_RATIO(1, 4),
     .roughness = Q16_RATIO(1, 40)},
    {"road-short", .is_for_games = true, CAR, .points = 100, .spacing = Q16_RATIO(1, 4),
     .roughness = Q16_RATIO(1, 40)},
    {"road-strip", .is_for_games = true, CAR, .points = 2000, .spacing = Q16_RATIO(1, 4),
     .roughness = Q16_RATIO(1, 40), .is_strip = true},
    {"pixels", .is_for_games = true, CLASSIC, .points = 2000, .spacing = Q16_RATIO(1, 16),
     .pixel = Q16_RATIO(1, 16), .is_strip = true},
    {"road-long", CAR, .points = 20000, .spacing = Q16_RATIO(1, 4), .roughness = Q16_RATIO(1, 40)},
    {"road-dense", CAR, .points = 20000, .spacing = Q16_RATIO(1, 40), .roughness = 163},
    {"function", .is_for_games = true, CLASSIC, .waves = {{HALF, Q16_ONE, 0}},
     .function = &half_sine},
    {"gentle", .is_for_games = true, CLASSIC,
     .waves = {{Q16_RATIO(3, 10), Q16_RATIO(8, 10), 0},
               {Q16_RATIO(1, 10), Q16_RATIO(19, 10), Q16_ONE},
               {Q16_RATIO(3, 100), Q16_RATIO(37, 10), Q16_INT(2)}}},
    {"steep", .is_for_games = true, CLASSIC,
     .waves = {{Q16_RATIO(7, 10), Q16_ONE, 0}, {Q16_RATIO(15, 100), Q16_RATIO(23, 10), Q16_ONE}}},
    {"trough", .is_for_games = true, .radius = Q16_RATIO(3, 2), .wheelbase = Q16_INT(4),
     .waves = {{Q16_ONE, Q16_ONE, 0}}},
    {"summed", .is_for_games = true, CLASSIC,
     .waves = {{HALF, Q16_ONE, 0},
               {Q16_RATIO(1, 5), Q16_RATIO(23, 10), Q16_ONE},
               {Q16_RATIO(1, 20), Q16_RATIO(61, 10), Q16_INT(2)},
               {Q16_RATIO(1, 100), Q16_INT(17), Q16_INT(3)}}},
    {"extreme", .radius = TRUNDLE_MAX_RADIUS, .wheelbase = TRUNDLE_MAX_WHEELBASE, .positions = 10,
     .waves = {{TRUNDLE_MAX_AMPLITUDE, Q16_RATIO(159, 1000), 0},
               {Q16_INT(4), Q16_INT(2), Q16_ONE},
               {HALF, Q16_INT(16), Q16_INT(2)},
               {Q16_RATIO(159, 1000), TRUNDLE_MAX_WAVENUMBER, Q16_INT(3)}}},
    {"stairs", .is_for_games = true, CAR, .points = 120, .spacing = Q16_RATIO(28, 100),
     .riser = Q16_RATIO(18, 100)},
    {"gravel", CAR, .points = 20000, .spacing = 65, .roughness = 20}, /* 600 points a wheel */
};

enum { RECIPE_COUNT = sizeof recipes / sizeof recipes[0] };

static struct bench_scene scene;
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

static trundle_ground ground_of(const struct recipe *from, trundle_ground plain) {
    static q16 heights[SCENE_MAX_GAME_POINTS];
    static trundle_strip strip;
    if (from->function != NULL) {
        return (trundle_ground){.kind = &trundle_function_kind, .function = from->function};
    }
    if (!from->is_strip) {
        return plain;
    }
    for (uint32_t i = 0; i < from->points; i++) {
        heights[i] = points[i].y;
    }
    strip = (trundle_strip){.heights.values = heights, .spacing = from->spacing};
    if (from->pixel != 0) {
        static uint8_t bytes[SCENE_MAX_GAME_POINTS];
        for (uint32_t i = 0; i < from->points; i++) {
            bytes[i] = (uint8_t)((heights[i] + Q16_INT(2)) / from->pixel);
        }
        strip.heights = (trundle_heights){bytes, TRUNDLE_HEIGHTS_U8, -Q16_INT(2),
                                          (trundle_q32)from->pixel << 16};
    }
    return (trundle_ground){.kind = &trundle_strip_kind, .strip = &strip, .count = from->points};
}

/* A level belly, and overhangs that slope up from it. */
static trundle_vehicle vehicle_of(const struct recipe *from) {
    q16 overhang = from->wheelbase / 4;
    underside[0] = (trundle_point){-overhang, from->radius};
    underside[1] = (trundle_point){0, from->radius / 2};
    underside[2] = (trundle_point){from->wheelbase, from->radius / 2};
    underside[3] = (trundle_point){from->wheelbase + overhang, from->radius};
    return (trundle_vehicle){.radius = from->radius,
                             .wheelbase = from->wheelbase,
                             .track = Q16_ONE,
                             .underside = underside,
                             .underside_count = 4,
                             .hitch = {-overhang, from->radius}};
}

static trundle_trailer trailer_of(const struct recipe *from) {
    return (trundle_trailer){.radius = from->radius * 5 / 6,
                             .track = Q16_ONE,
                             .coupling = {from->wheelbase * 5 / 4, from->radius}};
}

/* Evenly over a turn of the waves, or anywhere that keeps both wheels on the profile. */
static void choose_positions(const struct recipe *from) {
    uint32_t seed = 200;
    int32_t count = from->positions != 0 ? from->positions : SCENE_POSITIONS;
    scene.position_count = (uint32_t)count;
    for (int32_t i = 0; i < count; i++) {
        if (from->points == 0) {
            scene.positions[i] = TURN * i / SCENE_POSITIONS;
        } else {
            q16 middle = (points[from->points - 1].x - from->wheelbase) / 2;
            scene.positions[i] = middle + random_within(&seed, middle);
        }
    }
}

const char *scene_name(uint32_t index) {
    return index < RECIPE_COUNT ? recipes[index].name : NULL;
}

const struct bench_scene *scene_build(const char *name) {
    for (const struct recipe *from = recipes; from < recipes + RECIPE_COUNT; from++) {
        if (strcmp(from->name, name) == 0) {
            scene.name = from->name;
            scene.plain = plain_ground_of(from);
            scene.ground = ground_of(from, scene.plain);
            scene.trailer = trailer_of(from);
            scene.is_for_games = from->is_for_games;
            scene.vehicle = vehicle_of(from);
            scene.by_contact = from->by_contact;
            scene.suits_soft_float = scene.ground.kind == scene.plain.kind &&
                                     from->points < SCENE_MAX_POINTS &&
                                     from->waves[TRUNDLE_MAX_WAVES - 1].amplitude == 0;
            choose_positions(from);
            scene.start = from->points != 0 ? points[from->points / 4].x : 0;
            return &scene;
        }
    }
    return NULL;
}

/* ---- Routines ---- */

static const char *const names[ROUTINE_COUNT] = {"add", "sub", "mul",   "div",   "sqrt", "hypot",
                                                 "sin", "cos", "atan2", "parse", "print"};

const char *routine_name(uint32_t id) {
    return id < ROUTINE_COUNT ? names[id] : NULL;
}

enum routine_id routine_named(const char *name) {
    uint32_t id = 0;
    while (id < ROUTINE_COUNT && strcmp(names[id], name) != 0) {
        id++;
    }
    return (enum routine_id)id;
}

void operands_fill(enum routine_id id, struct operand_pair pairs[OPERAND_PAIRS]) {
    uint32_t seed = 1616;
    q16 limit = id == ROUTINE_SIN || id == ROUTINE_COS ? Q16_PI : Q16_INT(16);
    for (struct operand_pair *pair = pairs; pair < pairs + OPERAND_PAIRS; pair++) {
        pair->a = random_within(&seed, limit);
        pair->b = random_within(&seed, limit);
        if (id == ROUTINE_SQRT && pair->a < 0) {
            pair->a = -pair->a;
        }
    }
}
