/* The made-up surfaces that work by name. */
#ifndef SITE_MADE_SURFACES_H
#define SITE_MADE_SURFACES_H

#include "lib/read/surface.h"

#include <stdio.h>

struct made_surface {
    const char *name; /* NULL ends the list */
    const char *summary;
    struct vector size; /* m; the south-west node is at 0,0 */
    double cell;
    double (*level_at)(struct vector point);
};

extern const struct made_surface made_surfaces[];

/* In any case. NULL if there is none. */
const struct made_surface *made_surface_named(const char *name);

/* Fills a surface as a reader would. */
bool made_surface_fill(const struct made_surface *made, struct surface *surface);

/* As an ESRI ASCII grid. */
bool made_surface_print(const struct made_surface *made, FILE *out,
                        struct diagnostics *diagnostics);

#endif
