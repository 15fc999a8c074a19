#include "inputs.h"

#include <stdio.h>

#define SMALL_SHIFT 11 /* leaves 20 bits and a sign: within 16 of zero */

/* Nine kinds for each bit: its neighbours and 3 times it in both signs, and pi times it. */
static q16 edge_pattern(uint64_t index) {
    uint32_t bit = 1U << (index / 9);
    const uint32_t patterns[] = {bit - 1, bit, bit + 1, 3 * bit, Q16_PI * bit / 4};
    uint32_t pattern = patterns[index % 9 / 2];
    return (q16)(index % 9 % 2 == 0 ? pattern : 0U - pattern);
}

/* SplitMix64, which needs no state but the index. */
static uint64_t random_bits(uint64_t index) {
    uint64_t bits = (index + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static struct routine_input random_input(uint64_t index, uint32_t arity, uint64_t a_shift,
                                         uint64_t b_shift) {
    uint64_t bits = random_bits(index);
    return (struct routine_input){(q16)bits >> a_shift,
                                  arity == 1 ? 0 : (q16)(bits >> 32) >> b_shift};
}

struct routine_input small_input(uint64_t index, uint32_t arity) {
    return random_input(index, arity, SMALL_SHIFT, SMALL_SHIFT);
}

struct routine_input sampled_input(uint64_t index, uint32_t arity) {
    if (index < (arity == 1 ? EDGE_COUNT : EDGE_PAIR_COUNT)) {
        return (struct routine_input){edge_pattern(index % EDGE_COUNT),
                                      edge_pattern(index / EDGE_COUNT)};
    }
    switch (index % 3) {
    case 0:
        return small_input(index, arity);
    case 1:
        return random_input(index, arity, index % 32, index / 32 % 32);
    default:
        return random_input(index, arity, 0, 0);
    }
}

struct routine_input every_input(uint64_t index, uint32_t arity) {
    (void)arity;
    return (struct routine_input){(q16)index, 0};
}

double decimal_input_value(struct routine_input in) {
    return in.a + (in.b & 0xFFFF) / 65536.0;
}

void decimal_input_text(struct routine_input in, char text[DECIMAL_INPUT_SIZE]) {
    snprintf(text, DECIMAL_INPUT_SIZE, "%.32f", decimal_input_value(in) / Q16_ONE);
}
