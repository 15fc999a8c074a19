/* The cells of a height map that lie under a tyre. */
#ifndef TRUNDLE_SURFACE_SHADOW_H
#define TRUNDLE_SURFACE_SHADOW_H

#include "section.h"

/* Across the lines between columns, or between rows. */
struct shadow_range {
    int32_t rim, tread;  /* how far the radius and the half-width reach, at most */
    int32_t first, last; /* the contact is over these cells, or between */
};

struct tyre_shadow {
    struct shadow_range columns, rows;
    int32_t spread; /* Q20: once narrowed, no slope here differs from the facet's by more */
};

/* All the cells under a tyre. */
void trundle_shadow_cast(struct tyre_shadow *shadow, const struct tyre *tyre,
                         const struct patch *patch);

enum { NOT_NARROWED, NARROWED, ONE_TRIANGLE };

/* For a tyre that follows the plane of its facet, keeps only the cells where its contact can be.
 * ONE_TRIANGLE means that the plane's contact is the true one. */
int32_t trundle_shadow_narrow(struct tyre_shadow *shadow, const struct tyre *tyre,
                              struct patch *patch);

/* Adds the triangles to a section. Returns 0 if some are missing. */
int32_t trundle_shadow_scan(const struct tyre_shadow *shadow, struct section *section,
                            struct patch *patch);

#endif
