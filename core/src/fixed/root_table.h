#ifndef TRUNDLE_ROOT_TABLE_H
#define TRUNDLE_ROOT_TABLE_H

#include <stdint.h>

#define ROOT_STEPS 96

/* 1 / sqrt(1 + i / 32) in Q16, rounded, but the first held to 65535: from 1 to 4. */
extern const uint16_t trundle_inverse_roots[ROOT_STEPS + 1];

#endif
