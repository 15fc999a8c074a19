/* Every routine of q16.h, on every pair of edge values and on seeded pairs of all sizes. */
#include "suite.h"

enum { SEEDED_PAIRS = 8400 };

static const q16 edges[] = {0,       1,       -1,      2,        -2,          0x7FFF,
                            0x8000,  -32768,  0xFFFF,  Q16_ONE,  -Q16_ONE,    Q16_PI,
                            -Q16_PI, Q16_MAX, Q16_MIN, 0xB504F3, Q16_MIN + 1, 0x40000000};

static void fold_text(tally *sum, q16 value, q16 other) {
    char text[Q16_TEXT_SIZE];
    size_t length = q16_print(value, text);
    fold_result(sum, (int32_t)length);
    for (size_t i = 0; i < length; i++) {
        fold(sum, text[i]);
    }

    /* With another last digit, the text lies between two values and must be rounded. */
    q16 parsed = 0;
    text[length - 1] = (char)('0' + (other & 7));
    fold_result(sum, (int32_t)q16_parse(text, &parsed));
    fold(sum, parsed);
}

static void fold_pair(tally *sum, q16 a, q16 b) {
    fold_result(sum, q16_add(a, b));
    fold_result(sum, q16_sub(a, b));
    fold_result(sum, q16_mul(a, b));
    fold_result(sum, q16_div(a, b));
    fold_result(sum, q16_sqrt(a));
    fold_result(sum, q16_hypot(a, b));
    fold_result(sum, q16_sin(a));
    fold_result(sum, q16_cos(b));
    fold_result(sum, q16_atan2(a, b));
    fold_text(sum, a, b);
}

static q16 of_any_size(uint32_t seed, uint32_t index) {
    return (q16)noise(seed, index) >> (noise(~seed, index) & 31);
}

void trundle_selftest_arithmetic(tally *sum) {
    const q16 *end = edges + sizeof edges / sizeof edges[0];
    for (const q16 *a = edges; a < end; a++) {
        for (const q16 *b = edges; b < end; b++) {
            fold_pair(sum, *a, *b);
        }
    }
    for (uint32_t i = 0; i < SEEDED_PAIRS; i++) {
        fold_pair(sum, of_any_size(1, i), of_any_size(2, i));
    }
}
