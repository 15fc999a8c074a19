/* A tractor with a trailer, stepped forward and back along a line and over a surface. */
#include "suite.h"

enum { STEPS = 12, NODES = 8 };

static const trundle_point belly[] = {{MM(-600), MM(400)}, {MM(2500), MM(300)}};
static const trundle_vehicle tractor = {.radius = MM(750),
                                        .front_radius = MM(400),
                                        .wheelbase = MM(2250),
                                        .track = MM(1500),
                                        .underside = belly,
                                        .underside_count = COUNT(belly),
                                        .hitch = {MM(-1000), MM(450)}};
static const trundle_trailer trailer = {.radius = MM(300),
                                        .track = MM(1400),
                                        .underside = belly,
                                        .underside_count = COUNT(belly),
                                        .coupling = {MM(3000), MM(450)}};

/* Read as a loop along a line, and as a tile of NODES by NODES on a surface. */
static const uint8_t bumps[NODES * NODES] = {
    0,  9,  30, 41, 35, 50, 22, 4,  7,  20, 44, 60, 52, 38, 31, 12, 15, 33, 61, 80, 74, 49,
    28, 19, 11, 40, 72, 99, 85, 57, 36, 14, 6,  29, 58, 77, 90, 66, 42, 21, 3,  17, 39, 55,
    63, 70, 34, 10, 13, 8,  26, 37, 45, 47, 25, 16, 5,  2,  18, 32, 27, 43, 24, 1};
#define BUMPS .values = bumps, .form = TRUNDLE_HEIGHTS_U8, .scale = TRUNDLE_Q32_RATIO(1, 200)

static q16 length_of_step(int32_t step) {
    return step % 4 == 3 ? MM(-250) : MM(370);
}

static void fold_train(tally *sum, const trundle_train *train, const trundle_train_drive *drive) {
    fold_point(sum, &drive->car.pose.front.centre);
    fold_point(sum, &drive->trailers[0].wheel.centre);
    fold_wide(sum, drive->car.rear.spin);
    fold_wide(sum, drive->car.front.spin);
    fold_wide(sum, drive->wheels[0].spin);
    fold_result(sum, trundle_pitch(&drive->car.pose));
    fold_result(sum, trundle_trailer_pitch(&drive->trailers[0]));

    trundle_gap gap;
    if (succeeded(sum, trundle_trailer_clearance(train, 0, &drive->trailers[0], &gap))) {
        fold(sum, gap.clearance);
    }
    q16 heights[2];
    if (succeeded(sum, trundle_ground_heights(train->scene, drive->car.pose.rear.centre.x, MM(700),
                                              COUNT(heights), heights))) {
        fold(sum, heights[0] ^ heights[1]);
    }
}

static trundle_status tow_along(tally *sum, const trundle_ground *ground) {
    trundle_scene scene;
    trundle_train train;
    trundle_train_drive drive;
    trundle_status status = trundle_prepare(&scene, ground, &tractor, NULL, 0);
    if (status == TRUNDLE_OK) {
        status = trundle_train_prepare(&train, &scene, &trailer, 1, NULL, 0);
    }
    if (status == TRUNDLE_OK) {
        status = trundle_train_start(&train, Q16_INT(30), &drive);
    }
    for (int32_t step = 0; status == TRUNDLE_OK && step < STEPS; step++) {
        fold_train(sum, &train, &drive);
        status = trundle_train_step(&train, &drive, length_of_step(step));
    }
    return status;
}

void trundle_selftest_line_trains(tally *sum) {
    static const trundle_strip loop = {.heights = {BUMPS}, .spacing = MM(500), .loops = 1};
    static const trundle_wave wave = {MM(400), MM(900), 0};
    static const trundle_ground grounds[] = {
        {.kind = &trundle_strip_kind, .strip = &loop, .count = COUNT(bumps)},
        {.kind = &trundle_waves_kind, .waves = &wave, .count = 1}};
    for (uint32_t i = 0; i < COUNT(grounds); i++) {
        sum->faults += tow_along(sum, &grounds[i]) != TRUNDLE_OK;
    }
}

static const trundle_height_map tile = {.heights = {BUMPS},
                                        .columns = NODES,
                                        .rows = NODES,
                                        .spacing = TRUNDLE_Q32_RATIO(7, 10),
                                        .repeats = 1};
static const trundle_placement start = {MM(1200), MM(3100), MM(700), 0};

void trundle_selftest_surface_car(tally *sum) {
    trundle_surface_scene scene;
    trundle_surface_drive drive;
    trundle_status status = trundle_surface_prepare(&scene, &tile, &tractor);
    if (status == TRUNDLE_OK) {
        status = trundle_surface_drive_start(&scene, &start, &drive);
    }
    for (int32_t step = 0; status == TRUNDLE_OK && step < STEPS; step++) {
        trundle_selftest_fold_drive(sum, &scene, &drive);
        status = trundle_surface_drive_step(&scene, &drive, length_of_step(step), MM(-40) * step);
    }
    sum->faults += status != TRUNDLE_OK;
}

void trundle_selftest_surface_train(tally *sum) {
    trundle_surface_scene scene;
    trundle_surface_train train;
    trundle_surface_train_drive drive;
    trundle_status status = trundle_surface_prepare(&scene, &tile, &tractor);
    if (status == TRUNDLE_OK) {
        status = trundle_surface_train_prepare(&train, &scene, &trailer, 1);
    }
    if (status == TRUNDLE_OK) {
        status = trundle_surface_train_start(&train, &start, &start.heading, &drive);
    }
    for (int32_t step = 0; status == TRUNDLE_OK && step < STEPS; step++) {
        trundle_selftest_fold_drive(sum, &scene, &drive.car);
        fold_point3(sum, &drive.trailers[0].wheels[0].centre);
        fold_point3(sum, &drive.trailers[0].wheels[1].centre);
        status = trundle_surface_train_step(&train, &drive, length_of_step(step), MM(40) * step);
    }
    sum->faults += status != TRUNDLE_OK;
}
