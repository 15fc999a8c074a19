/* The highest point of g(x) = f(x) + c(x), where f is smooth ground and c is a straight line or the
 * top of a circle. That is where an edge or a wheel, lowered from above, would first touch. */
#ifndef TRUNDLE_GROUND_PEAK_H
#define TRUNDLE_GROUND_PEAK_H

#include "ground.h"

struct probe {
    local x;
    local height;      /* g */
    int32_t slope_q24; /* g', within +-64 */
    int32_t residual; /* has the sign of g', and is as near linear in x as the caller can make it */
};

struct peak_search {
    const trundle_prepared_ground *ground;
    /* Fills in a probe, given its x. To reach its own data, it may cast the search to a struct that
     * starts with one. */
    void (*measure)(const struct peak_search *search, struct probe *probe);
    local scale;        /* g'' changes little in much less than this */
    local last_step;    /* the longest step to a peak that needs no probe */
    int32_t is_concave; /* then there is one peak, and nothing to rule out */

    /* The best so far. Start with the height to beat, or with that of the higher end. */
    local x, height;
};

/* Searches between two probes that are at most 64 m apart, moving the left one as it goes. The
 * height is within the ground's noise, and of two equal peaks it takes the later. */
void trundle_find_peak(struct peak_search *search, struct probe *left, const struct probe *last);

/* Whether the ground less a line is sure to have no peak within a width, over which it changes by
 * so much. That takes far less work than a search. */
int32_t trundle_is_monotonic(const trundle_prepared_ground *ground, q16 width, q16 change);

/* Fills in the two rates, from max_curvature and a Q32 limit on |d4y/dx4|, or 0 for none. */
void trundle_prepare_peaks(trundle_prepared_ground *ground, int64_t max_fourth);

#endif
