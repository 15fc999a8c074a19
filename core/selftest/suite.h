/* The parts of the self-test, and the running hash that they feed. */
#ifndef TRUNDLE_SUITE_H
#define TRUNDLE_SUITE_H

#include "../include/trundle/selftest.h"
#include "../include/trundle/trundle.h"

#define MM(length) Q16_RATIO(length, 1000)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef trundle_selftest_report tally;

/* Each step can be undone, so a change to any one word changes the hash. */
static inline uint32_t mix(uint32_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9E3779B1U;
    return hash ^ (hash >> 15);
}

/* By value and not by bytes, so that byte order and padding play no part. */
static inline void fold(tally *sum, int32_t value) {
    sum->hash = mix(sum->hash, (uint32_t)value);
}

/* For what a call returned. */
static inline void fold_result(tally *sum, int32_t value) {
    fold(sum, value);
    sum->results++;
}

static inline void fold_point(tally *sum, const trundle_point *point) {
    fold(sum, point->x);
    fold(sum, point->y);
}

static inline void fold_point3(tally *sum, const trundle_point3 *point) {
    fold(sum, point->x);
    fold(sum, point->y);
    fold(sum, point->z);
}

static inline void fold_wide(tally *sum, trundle_q48 value) {
    fold(sum, (int32_t)value);
    fold(sum, (int32_t)(value >> 32));
}

static inline int32_t succeeded(tally *sum, trundle_status status) {
    fold_result(sum, status);
    return status == TRUNDLE_OK;
}

/* The index-th word of a seeded stream. With no state, the order of evaluation cannot matter. */
static inline uint32_t noise(uint32_t seed, uint32_t index) {
    return mix(mix(mix(1, seed), index), index);
}

void trundle_selftest_arithmetic(tally *sum);
void trundle_selftest_scenes(tally *sum);
void trundle_selftest_line_trains(tally *sum);
void trundle_selftest_surface_car(tally *sum);
void trundle_selftest_surface_train(tally *sum);
void trundle_selftest_rovers(tally *sum);

/* A drive's pose and spins, its clearance and its tip margin. */
void trundle_selftest_fold_drive(tally *sum, const trundle_surface_scene *scene,
                                 const trundle_surface_drive *drive);

/* Makes every call for a car at positions from `start` on, about an eighth of `span` apart. */
void trundle_selftest_drive(tally *sum, const trundle_scene *scene, q16 start, q16 span);

#endif
