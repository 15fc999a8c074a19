/* `trundle-compare --primitives`: each arithmetic routine and derivative, against its bound. */
#ifndef COMPARE_PRIMITIVES_H
#define COMPARE_PRIMITIVES_H

#include <stdbool.h>
#include <stdio.h>

struct primitives_options {
    bool exhaustive; /* every input of sine, cosine and square root, and more of the rest */
    bool csv;
};

/* Returns the exit status: 0, 1 if a bound is broken, or 2 if the results could not be written. */
int primitives_run(const struct primitives_options *options, FILE *out);

#endif
