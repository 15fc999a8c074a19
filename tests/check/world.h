/* Seeded random grounds, trains and ceilings for the tests of the sweep. */
#ifndef TESTS_CHECK_WORLD_H
#define TESTS_CHECK_WORLD_H

#include "brute.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { WORLD_POINTS = 14, WORLD_CORNERS = 6, WORLD_CEILING_POINTS = 4 };
enum world_terrain { GENTLE, KERBS, SPIKES, CRAGS, LEDGES };

struct random_world {
    unsigned seed;
    unsigned short random[3];
    trundle_point points[BRUTE_MAX_POINTS], ceiling[WORLD_CEILING_POINTS];
    trundle_point undersides[MAX_BODIES][WORLD_CORNERS];
    struct sweep_request request;
    struct drive drives[SWEEP_DIRECTIONS];
};

/* A plain car, or one whose wheels differ and that has up to three trailers under a ceiling. */
void world_make(struct random_world *world, enum world_terrain terrain, bool has_train,
                unsigned seed);

/* Sweeps the request, or fails the test. */
void world_sweep(const struct random_world *world, struct drive drives[SWEEP_DIRECTIONS]);

double uniform(struct random_world *world, double low, double high);

static inline q16 fixed(double metres) {
    return (q16)lround(metres * Q16_ONE);
}

#define expect(world, condition, value)                                                            \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("seed %u: %s, with %s = %.7f", (world)->seed, #condition, #value, value);     \
        }                                                                                          \
    } while (0)

#endif
