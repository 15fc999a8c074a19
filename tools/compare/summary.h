/* A study in words and tables, the same for the terminal and the report. */
#ifndef COMPARE_SUMMARY_H
#define COMPARE_SUMMARY_H

#include "compare/results/sheet.h"
#include "compare/study.h"

void summary_make(struct summary *summary, const struct comparison *study);

/* Where a series is worst, at the file's own stations. Empty if nowhere. */
struct number_text worst_position_text(const struct comparison *study, const struct series *series);

#endif
