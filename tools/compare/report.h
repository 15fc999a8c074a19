/* A study as one self-contained HTML page. */
#ifndef COMPARE_REPORT_H
#define COMPARE_REPORT_H

#include "compare/summary.h"

#include <stdio.h>

bool report_write(struct comparison *study, const struct summary *summary, FILE *out);

#endif
