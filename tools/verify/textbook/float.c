#include "textbook.h"

#define REAL float
#define POINT float_vector
#define TEXTBOOK(name) textbook_float_##name
#define MATH(name) name##f
#include "method.h"
