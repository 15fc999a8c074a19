/* The self-test's grounds and vehicles. Between them they take each way through the solvers. */
#include "suite.h"

static const trundle_point body[] = {
    {MM(-900), MM(300)}, {MM(100), MM(140)}, {MM(1900), MM(140)}, {MM(2800), MM(220)}};
static const trundle_point shell[] = {{MM(-10), MM(8)}, {MM(70), MM(5)}};
static const trundle_point deck[] = {{0, MM(400)}, {MM(12000), MM(130)}};

static const trundle_vehicle car = {.radius = MM(300),
                                    .wheelbase = MM(2000),
                                    .track = MM(1500),
                                    .underside = body,
                                    .underside_count = COUNT(body)};
static const trundle_vehicle tractor = {.radius = MM(1500),
                                        .wheelbase = MM(4000),
                                        .track = MM(2100),
                                        .underside = body,
                                        .underside_count = COUNT(body)};
static const trundle_vehicle toy = {.radius = MM(9),
                                    .wheelbase = MM(60),
                                    .track = MM(35),
                                    .underside = shell,
                                    .underside_count = COUNT(shell)};
static const trundle_vehicle knife_edged = {.radius = 0,
                                            .wheelbase = MM(12000),
                                            .track = MM(2500),
                                            .underside = deck,
                                            .underside_count = COUNT(deck)};

static const trundle_wave gentle[] = {{MM(500), Q16_ONE, 0}};
static const trundle_wave steep[] = {{Q16_INT(3), Q16_ONE, MM(700)}};
static const trundle_wave summed[] = {{MM(400), MM(700), 0},
                                      {MM(-150), MM(2300), MM(1000)},
                                      {MM(30), MM(-6100), MM(2000)},
                                      {MM(5), MM(17000), MM(-3000)}};

/* A kerb, a gap, a fin, a ramp, a wall, a drop and a spike. */
static const trundle_point obstacles[] = {
    {MM(-4000), 0},       {MM(-2000), 0},       {MM(-2000), MM(150)}, {MM(-1000), MM(150)},
    {MM(-1000), MM(80)},  {MM(-900), MM(80)},   {MM(-900), MM(150)},  {MM(500), MM(150)},
    {MM(500), MM(260)},   {MM(500), MM(150)},   {MM(1500), MM(150)},  {MM(4000), MM(900)},
    {MM(5000), MM(900)},  {MM(5000), MM(2500)}, {MM(7000), MM(2500)}, {MM(7000), MM(-200)},
    {MM(9000), MM(-200)}, {MM(9400), MM(1100)}, {MM(9800), MM(-200)}, {MM(12000), 0}};

/* Pieces enough for these grounds. With many more, the stack would not fit an ATmega2560. */
enum { ROAD_POINTS = 20, PIECES = 56 };

static q16 hump_height(void *context, q16 x) {
    (void)context;
    return q16_div(Q16_ONE, Q16_INT(2) + q16_mul(x, x));
}

static q16 hump_slope(void *context, q16 x) {
    q16 height = hump_height(context, x);
    return q16_mul(q16_mul(-2 * x, height), height);
}

static const trundle_function hump = {hump_height, hump_slope, NULL, MM(250), MM(500)};
static const trundle_function hump_by_height = {hump_height, NULL, NULL, MM(250), MM(500)};

struct selftest_course {
    trundle_ground ground;
    const trundle_vehicle *vehicle;
    q16 start, span;
};

#define WAVES(array) .kind = &trundle_waves_kind, .waves = (array), .count = COUNT(array)
#define PROFILE(array) .kind = &trundle_profile_kind, .points = (array), .count = COUNT(array)
#define FUNCTION(name) .kind = &trundle_function_kind, .function = &(name)

static const struct selftest_course courses[] = {
    {{.kind = &trundle_waves_kind}, &car, MM(-1000), MM(2000)},
    {{WAVES(gentle)}, &car, MM(-3000), MM(7000)},
    {{WAVES(gentle)}, &toy, MM(-500), MM(3000)},
    {{WAVES(gentle)}, &car, Q16_INT(32760), MM(7900)}, /* and out of Q16.16's span */
    {{WAVES(steep)}, &tractor, MM(-3000), MM(7000)},
    {{WAVES(steep)}, &knife_edged, MM(-3000), MM(7000)},
    {{WAVES(summed)}, &car, MM(-2000), MM(4000)},
    {{PROFILE(obstacles)}, &car, MM(-6000), MM(19000)},
    {{PROFILE(obstacles)}, &tractor, MM(-7000), MM(20000)},
    {{PROFILE(obstacles)}, &knife_edged, MM(-16000), MM(32000)},
    {{FUNCTION(hump)}, &car, MM(-4000), MM(6000)},
    {{FUNCTION(hump_by_height)}, &car, MM(-4000), MM(6000)},
};

static void run(tally *sum, const struct selftest_course *wanted) {
    trundle_piece pieces[PIECES];
    trundle_scene scene;
    if (trundle_prepare(&scene, &wanted->ground, wanted->vehicle, pieces, COUNT(pieces)) ==
        TRUNDLE_OK) {
        trundle_selftest_drive(sum, &scene, wanted->start, wanted->span);
    } else {
        sum->faults++;
    }
}

/* Each height is within a sixteenth of the spacing of the one before. */
static void run_road(tally *sum, const trundle_vehicle *vehicle, q16 start, uint32_t spacing_bits) {
    trundle_point points[ROAD_POINTS];
    q16 height = start / 2;
    for (uint32_t i = 0; i < ROAD_POINTS; i++) {
        height += (q16)noise(spacing_bits, i) >> (35 - spacing_bits);
        points[i].x = start + (q16)(i << spacing_bits);
        points[i].y = height;
    }

    struct selftest_course road;
    road.ground.kind = &trundle_profile_kind;
    road.ground.waves = NULL;
    road.ground.points = points;
    road.ground.count = ROAD_POINTS;
    road.ground.function = NULL;
    road.ground.strip = NULL;
    road.vehicle = vehicle;
    road.start = start - vehicle->wheelbase;
    road.span = vehicle->wheelbase + ((q16)ROAD_POINTS << spacing_bits);
    run(sum, &road);
}

void trundle_selftest_scenes(tally *sum) {
    for (uint32_t i = 0; i < COUNT(courses); i++) {
        run(sum, &courses[i]);
    }
    run_road(sum, &car, 0, 14);
    run_road(sum, &car, Q16_INT(-30000), 10);
    run_road(sum, &toy, Q16_INT(30000), 9);
}
