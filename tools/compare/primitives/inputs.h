/* Numbered inputs, so that any thread can make any of them and every run sees the same ones. */
#ifndef COMPARE_PRIMITIVES_INPUTS_H
#define COMPARE_PRIMITIVES_INPUTS_H

#include <stdint.h>

#include "trundle/q16.h"

struct routine_input {
    q16 a, b; /* b is 0 for a routine of one operand */
};

typedef struct routine_input input_source(uint64_t index, uint32_t arity);

/* A sample holds every pair of edge patterns once it is this long. */
#define EDGE_COUNT 288U
#define EDGE_PAIR_COUNT (EDGE_COUNT * EDGE_COUNT)

/* Edge patterns first, then seeded random values: near zero, of every size, and uniform. */
struct routine_input sampled_input(uint64_t index, uint32_t arity);

/* Seeded random values within 16 of zero. */
struct routine_input small_input(uint64_t index, uint32_t arity);

/* All 2^32 values of one operand. */
struct routine_input every_input(uint64_t index, uint32_t arity);

/* The operands as exact decimal text: a, and the low half of b as a fraction of an LSB. */
#define DECIMAL_INPUT_SIZE 48
double decimal_input_value(struct routine_input in);
void decimal_input_text(struct routine_input in, char text[DECIMAL_INPUT_SIZE]);

#endif
