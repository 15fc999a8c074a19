/* A profile that is given as a vertical alignment, by whichever format. */
#ifndef READ_PROFILE_DESIGN_H
#define READ_PROFILE_DESIGN_H

#include "lib/read/profile.h"

enum { DESIGN_MAX_PVIS = 1000000 };

/* A PVI as files give it, in metres. Its curve is set by the first of the rest that is not 0. */
struct written_pvi {
    size_t line;
    double station, level;
    double radius;        /* of a circle; `before + after`, if given, should be its length */
    double before, after; /* of a parabola */
    double k;             /* a parabola's length for each per cent by which the grade changes */
};

/* Start from zero, and free the items. */
struct written_pvis {
    struct written_pvi *items;
    size_t count, capacity;
};

bool written_pvis_add(struct written_pvis *pvis, struct written_pvi pvi, const char *file,
                      struct diagnostics *diagnostics);

/* Keeps the PVIs as the profile's design, and adds the points that follow it. Curves that overlap
 * are refused, unless the profile's window lies clear of them: then only that stretch is added. */
bool profile_add_design(struct profile *profile, const struct written_pvis *pvis,
                        struct diagnostics *diagnostics);

#endif
