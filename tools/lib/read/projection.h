/* A file's map projection, kept so that a result can be put in the same place. PROJ reads it. */
#ifndef READ_PROJECTION_H
#define READ_PROJECTION_H

#include "lib/base/units.h"
#include "lib/base/vector.h"

#include <stddef.h>

/* Start from zero, which is none. */
struct projection {
    char *definition; /* as PROJ takes it: "EPSG:3875", well-known text or a PROJ string */

    /* A GeoTIFF's own three tags, which may say more. */
    uint16_t *keys;
    double *numbers;
    char *words;
    size_t key_count, number_count;
};

enum projection_kind {
    PROJECTION_UNKNOWN,
    PROJECTION_TRUE_TO_SCALE,
    PROJECTION_DEGREES,
    PROJECTION_MERCATOR /* whose metres are true only near one parallel */
};

struct projection_facts {
    enum projection_kind kind;
    double unit, vertical_unit; /* m, or 0 where it does not say */
};

struct projection_facts projection_study(const char *definition);

/* Of the part in plan, or 0 if it has none. */
int projection_epsg_code(const char *definition);

/* The longitude and latitude of a point, or 0,0 if that cannot be told. */
struct vector projection_to_degrees(const char *definition, struct vector point);

/* The part in plan, as a .prj file has it, for free(). NULL if it cannot be put so. */
char *projection_esri_text(const char *definition);

/* The one that is this many metres long, or NULL. */
const struct unit *unit_of_length(double metres);

void projection_free(struct projection *projection);

#endif
