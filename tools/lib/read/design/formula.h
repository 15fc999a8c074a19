/* Ground that is typed as y = f(x), in metres and radians. */
#ifndef DESIGN_FORMULA_H
#define DESIGN_FORMULA_H

#include "lib/base/diagnostics.h"
#include "lib/read/design/alignment.h"

enum {
    FORMULA_MAX_LENGTH = 1000, /* bytes of text */
    FORMULA_MAX_CORNERS = 2000000,
    FORMULA_MAX_HEIGHT = 30000 /* m, either way */
};

/* The formula must have a value from `from` to `to`. Either side of that it is followed for `spare`
 * more, or until it has none. */
struct formula_range {
    double from, to, spare;
};

/* Gives `take` the corners of a polyline, on whole LSBs, that is within 1 LSB of the formula. A
 * jump becomes a wall. A mistake is pointed at, and a pole or an undefined value refused. */
bool formula_follow(const char *text, struct formula_range range, corner_taker *take, void *context,
                    struct diagnostics *diagnostics);

#endif
