/* The ground about a path as a picture's pixels, with the least gap that passed over each. */
#ifndef CLI_ROUTE_SWEPT_H
#define CLI_ROUTE_SWEPT_H

#include "cli/route/trace.h"

/* Rows run from north to south. */
struct swept_area {
    size_t columns, rows;
    struct vector north_west; /* the corner of the first pixel, in local east and north */
    double pixel;             /* m */
    float *ground;            /* local heights; NaN where there is none */
    float *gaps;              /* INFINITY where no underside passed */
};

/* Fills the arrays of an area whose place and size are set. Free it either way. */
bool swept_area_fill(struct swept_area *area, const struct route *route,
                     const struct route_trace *trace);
void swept_area_free(struct swept_area *area);

/* At a local east and north; NaN where there is none. */
double ground_under(const struct route *route, struct vector point);

#endif
