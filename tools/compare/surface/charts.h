/* A comparison on a surface as one self-contained HTML page. */
#ifndef COMPARE_SURFACE_CHARTS_H
#define COMPARE_SURFACE_CHARTS_H

#include "compare/results/sheet.h"
#include "compare/surface/marks.h"

#include <stdio.h>

bool surface_report_write(const struct surface_comparison *comparison,
                          const struct summary *summary, FILE *out);

#endif
