/* Proves that a compiler and a processor give the same bits as every other.
 *
 * It is a library of its own, trundle::selftest, and is as freestanding as the core.
 * docs/porting.md says how much stack, flash and time it takes. */
#ifndef TRUNDLE_SELFTEST_H
#define TRUNDLE_SELFTEST_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The published hash of this release. */
#define TRUNDLE_SELFTEST_HASH 0x2F08A9D8U

/* Where addresses have 16 bits, trailers and rovers on a surface would not fit in RAM. There the
 * suite ends before them, with this hash. */
#define TRUNDLE_SELFTEST_SMALL_HASH 0x5B02978CU

typedef struct trundle_selftest_report {
    uint32_t hash;            /* of every result */
    uint32_t arithmetic_hash; /* of those from q16.h alone, to show where a port differs */
    uint32_t results;         /* how many calls were hashed */
    uint32_t faults; /* scenes that were refused, or whose results depended on the order of calls */
    uint32_t small_hash; /* of the part that every machine runs */
} trundle_selftest_report;

/* Runs a fixed suite: arithmetic, then poses, spin and clearance on every kind of ground, then
 * trailers along a line and on a surface, and rovers on triangles. Returns 1 if it gives the
 * published hash with no fault, else 0. The report may be NULL. */
int32_t trundle_selftest(trundle_selftest_report *report);

#ifdef __cplusplus
}
#endif

#endif
