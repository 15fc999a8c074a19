#ifndef TRUNDLE_ARCTANGENT_TABLE_H
#define TRUNDLE_ARCTANGENT_TABLE_H

#include <stdint.h>

#define ARCTANGENT_STEPS 64

/* atan(i / ARCTANGENT_STEPS) in Q22, rounded, with two entries past 1 to interpolate towards. */
extern const uint32_t trundle_arctangents[ARCTANGENT_STEPS + 3];

#endif
