/* A comparison on a surface in words and tables, and as a record for each method. */
#ifndef COMPARE_SURFACE_TABLES_H
#define COMPARE_SURFACE_TABLES_H

#include "compare/results/sheet.h"
#include "compare/surface/marks.h"

void surface_summary_make(struct summary *summary, const struct surface_comparison *comparison);
bool surface_print_methods(const struct surface_comparison *comparison, bool as_json);

/* Where one of the poses is: "2.00000,-3.00000". */
struct number_text trial_place_text(const struct surface_comparison *comparison, size_t index);

#endif
