/* Seeded numbers that are the same on every target. */
#ifndef BENCHMARK_RANDOM_H
#define BENCHMARK_RANDOM_H

#include <stdint.h>

/* From -limit to limit, by a xorshift generator. The state must not be zero. */
static inline int32_t random_within(uint32_t *state, int32_t limit) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (int32_t)(*state % (2 * (uint32_t)limit + 1)) - limit;
}

#endif
