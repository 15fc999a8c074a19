#ifndef TRUNDLE_ARCTANGENT_TABLE_H
#define TRUNDLE_ARCTANGENT_TABLE_H

#include <stdint.h>

#define ARCTANGENT_BITS 6
#define ARCTANGENT_STEPS (1 << ARCTANGENT_BITS)

/* atan(i / ARCTANGENT_STEPS) in Q29, rounded. */
extern const int32_t trundle_arctangents[ARCTANGENT_STEPS + 1];

#endif
