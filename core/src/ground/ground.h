/* A ground is a shape, and knows no wheel. It belongs to one of two families: smooth ground gives a
 * sample at any x, and a polyline gives its points in order. */
#ifndef TRUNDLE_GROUND_GROUND_H
#define TRUNDLE_GROUND_GROUND_H

#include "../../include/trundle/prepared.h"
#include "../../include/trundle/status.h"
#include "../fixed/local.h"

/* Passes a failure up to the caller. */
#define RETURN_IF_FAILED(call)                                                                     \
    do {                                                                                           \
        const trundle_status call_status = (call);                                                 \
        if (call_status != TRUNDLE_OK) {                                                           \
            return call_status;                                                                    \
        }                                                                                          \
    } while (0)

enum ground_family { GROUND_SMOOTH, GROUND_POLYLINE, GROUND_FAMILIES };

struct ground_sample {
    local height; /* above the base */
    int32_t slope_q25;
    int32_t bend_q28; /* on waves: -d2y/dx2, as a share of max_curvature */
    q16 base;
};

/* One line of a polyline. The level lines beyond its ends go on to Q16_MIN and Q16_MAX. */
struct line_cursor {
    trundle_point behind, ahead;
    uint32_t index; /* the ground's own count */
};

/* Make this the first member of a struct that holds what the visitor needs. */
struct point_query {
    q16 floor; /* a point that is no higher is left out; the visitor may raise it */
    void (*visit)(struct point_query *query, q16 x, q16 y);
};

/* Each kind's table is in path/, beside the solver that it names. */
struct trundle_ground_kind {
    const struct path_solver *solver;
    enum ground_family family;
    const char *baked_name; /* in C, or NULL if it cannot be baked */

    /* Checks what was given and fills in the rest, which starts from zero. Its work is fixed. */
    trundle_status (*prepare)(trundle_prepared_ground *ground);

    /* Smooth: the ground at origin + x. */
    void (*sample)(const trundle_prepared_ground *ground, q16 origin, local x,
                   struct ground_sample *sample);

    /* Polyline: the line with behind.x <= x < ahead.x, and then each next one. `pass` goes on to
     * the first that ends at or beyond x, and visits the points on the way. */
    void (*seek)(const trundle_prepared_ground *ground, q16 x, struct line_cursor *line);
    void (*next)(const trundle_prepared_ground *ground, struct line_cursor *line);
    void (*pass)(const trundle_prepared_ground *ground, struct line_cursor *line, q16 x,
                 struct point_query *query);
};

ALWAYS_INLINE void next_line(const trundle_prepared_ground *ground, struct line_cursor *line) {
    ground->given.kind->next(ground, line);
}

ALWAYS_INLINE int32_t is_defined_at(const trundle_prepared_ground *ground, q16 x) {
    return x >= Q16_MIN + ground->margin && x <= Q16_MAX - ground->margin;
}

/* A sample's height from an origin, held near enough to fit. */
ALWAYS_INLINE local height_from(const struct ground_sample *sample, q16 origin) {
    return trundle_to_local(sample->base, origin) + sample->height;
}

trundle_status trundle_height_and_slope(const trundle_prepared_ground *ground, q16 x,
                                        trundle_sample *sample);
trundle_status trundle_heights_along(const trundle_prepared_ground *ground, q16 x, q16 step,
                                     uint32_t count, q16 *heights);

/* The height of a polyline at x, rounded. Moves the cursor there, cheaply if it is just behind. */
q16 trundle_polyline_height(const trundle_prepared_ground *ground, struct line_cursor *line, q16 x);

#endif
