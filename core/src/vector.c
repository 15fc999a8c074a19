/* Lengths, directions and proportions of any size. These divide in 64 bits, which is slow on a
 * small chip, so the solvers keep clear of them. */
#include "fine.h"

/* Long division in two digits of 20 bits keeps every product within 63. */
COMPACT fine trundle_share(fine whole, fine part, fine total) {
    uint64_t size = (uint64_t)wide_magnitude(whole);
    uint64_t divisor = (uint64_t)total;
    uint64_t upper = size * ((uint64_t)part >> 20);
    uint64_t quotient = upper / divisor;
    uint64_t lower = ((upper - quotient * divisor) << 20) + size * ((uint64_t)part & 0xFFFFF);
    fine result = (fine)((quotient << 20) + (lower + divisor / 2) / divisor);
    return whole < 0 ? -result : result;
}

typedef struct sized {
    int32_t x, y, length; /* of the magnitudes, times 2^shift: the larger is in [2^29, 2^30] */
    int32_t shift;
} sized;

/* Rounds up where it drops bits, so that a long stretch of path is never measured short. */
COMPACT static void resize(fine x, fine y, sized *result) {
    uint64_t across = (uint64_t)wide_magnitude(x);
    uint64_t up = (uint64_t)wide_magnitude(y);
    int32_t shift = 0;
    for (; (across | up) >> 30 != 0; shift--) {
        across = (across + 1) >> 1;
        up = (up + 1) >> 1;
    }
    uint32_t a = (uint32_t)across;
    uint32_t b = (uint32_t)up;
    for (; (a | b) >> 29 == 0 && shift < 30; shift++) {
        a <<= 1;
        b <<= 1;
    }
    result->x = (int32_t)a;
    result->y = (int32_t)b;
    result->length =
        trundle_root(trundle_product(result->x, result->x) + trundle_product(result->y, result->y));
    result->shift = shift;
}

COMPACT int64_t trundle_length(fine x, fine y) {
    sized vector;
    if (y == 0) {
        return wide_magnitude(x) * 256;
    }
    resize(x, y, &vector);
    if (vector.shift < 0) {
        return ((int64_t)vector.length + 1) << (8 - vector.shift);
    }
    return ((((int64_t)vector.length << 9) >> vector.shift) + 1) >> 1;
}

COMPACT direction trundle_direction(fine x, fine y) {
    direction result = {x < 0 ? -(1 << 30) : 1 << 30, 0};
    sized vector;
    if (y != 0) {
        resize(x, y, &vector);
        result.x = (int32_t)trundle_share(result.x, vector.x, vector.length);
        result.y = (int32_t)trundle_share(y < 0 ? -(1 << 30) : 1 << 30, vector.y, vector.length);
    }
    return result;
}
