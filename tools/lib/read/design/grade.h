/* Grades as people write them. */
#ifndef DESIGN_GRADE_H
#define DESIGN_GRADE_H

#include <stdbool.h>

#define GRADE_FORMS "a grade such as 12.5%, 1:8, 1 in 8 or 7deg"

/* Gives rise over run, from -12.5%, 125 per mille with its sign, 7deg, 1:-8, -1 in 8, 1/8, 1V:8H,
 * 8H:1V, "level" or 0. Any other bare number is refused, and so is a ratio such as 8:1, which
 * some write for 1:8. */
bool grade_parse(const char *text, double *grade);

#endif
