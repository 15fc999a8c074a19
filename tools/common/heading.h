/* What a column's heading says: "Ground level (mm)" is an elevation, in millimetres. */
#ifndef COMMON_HEADING_H
#define COMMON_HEADING_H

#include "lib/base/decimal.h"

enum role {
    ROLE_NONE,
    ROLE_STATION,
    ROLE_ELEVATION,
    ROLE_EASTING,
    ROLE_NORTHING,
    ROLE_X,
    ROLE_Y,
    ROLE_INDEX,
    ROLE_UNUSABLE /* a depth, a grade or an angle: never taken unasked */
};

struct heading {
    enum role role;
    int rank; /* the surer the role, the higher */
    const struct unit *unit;
    bool foreign_unit;  /* one that is not read, such as yards */
    bool unknown_label; /* brackets with no unit in them */
    char name[64];      /* its other words, in lower case */
};

struct heading heading_read(const char *cell);

#endif
