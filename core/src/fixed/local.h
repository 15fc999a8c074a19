/* The lengths that the solvers work in.
 *
 * A local length is a Q21 offset from an origin near the wheel. That is 32 times finer than Q16.16,
 * reaches past the longest wheelbase and still fits 32 bits. Results are rounded once. */
#ifndef TRUNDLE_FIXED_LOCAL_H
#define TRUNDLE_FIXED_LOCAL_H

#include "integer.h"

typedef int32_t local;

#define LOCAL_Q 21
#define LOCAL_METRE ONE(LOCAL_Q)
#define LOCAL_LSB ONE(LOCAL_Q - 16)

/* Further than any wheel or contact that matters. */
#define LOCAL_LIMIT Q16_INT(540)

/* For a length under 1,024 m. */
ALWAYS_INLINE local local_length(q16 length) {
    return rescale(length, 16, LOCAL_Q);
}

/* value - origin, held within LOCAL_LIMIT. */
local trundle_to_local(q16 value, q16 origin);

/* Halves round up, so that moving the origin never changes a result. */
ALWAYS_INLINE q16 from_local(local offset, q16 origin) {
    return wrapping_add(origin, round_to(offset, LOCAL_Q, 16));
}

#endif
