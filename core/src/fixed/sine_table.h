#ifndef TRUNDLE_SINE_TABLE_H
#define TRUNDLE_SINE_TABLE_H

#include <stdint.h>

#define QUARTER_STEPS 256

/* sin(i / QUARTER_STEPS * pi / 2) in Q30, rounded. */
extern const int32_t trundle_quarter_sine[QUARTER_STEPS + 1];

#endif
