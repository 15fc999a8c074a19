#include "textbook.h"

#define REAL double
#define TEXTBOOK(name) textbook_double_##name
#define MATH(name) name
#include "method.h"
