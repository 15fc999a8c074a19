/* The textbook method, kept as textbooks give it so that it can be measured: a wheel sits along the
 * normal at its contact, and the front contact is bisected. It sinks into tight troughs, knows
 * nothing of kerbs and may land on any root.
 *
 * Everything in interface.h exists twice, as textbook_float_NAME and textbook_double_NAME.
 * It needs libm and no heap, so it also builds for a microcontroller. */
#ifndef TRUNDLE_TEXTBOOK_H
#define TRUNDLE_TEXTBOOK_H

#include "lib/base/vector.h"

#include <stdint.h>

/* struct vector, in single precision. */
struct float_vector {
    float x, y;
};

enum textbook_form {
    TEXTBOOK_MENDED,   /* bisection, with the level test on |slope| */
    TEXTBOOK_UNMENDED, /* the level test has no absolute value, so every downhill is level */
    TEXTBOOK_SCAN      /* mended, but steps forward from the rear contact instead of bisecting */
};

#define REAL float
#define POINT float_vector
#define TEXTBOOK(name) textbook_float_##name
#include "interface.h"
#undef REAL
#undef POINT
#undef TEXTBOOK

#define REAL double
#define POINT vector
#define TEXTBOOK(name) textbook_double_##name
#include "interface.h"
#undef REAL
#undef POINT
#undef TEXTBOOK

#endif
