/* A study on standard output. */
#ifndef COMPARE_PRINT_H
#define COMPARE_PRINT_H

#include "compare/summary.h"

void print_tables(const struct comparison *study, const struct summary *summary);

/* A row, or an object, for each method. */
void print_csv(const struct comparison *study);
void print_json(const struct comparison *study);

#endif
