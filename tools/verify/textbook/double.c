#include "textbook.h"

#define REAL double
#define POINT vector
#define TEXTBOOK(name) textbook_double_##name
#define MATH(name) name
#include "method.h"
