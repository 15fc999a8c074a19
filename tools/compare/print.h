/* A study on standard output. */
#ifndef COMPARE_PRINT_H
#define COMPARE_PRINT_H

#include "compare/summary.h"

/* A row, or an object, for each method. */
bool print_methods(const struct comparison *study, bool as_json);

#endif
