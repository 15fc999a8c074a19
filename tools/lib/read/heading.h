/* What a column's heading says: "Ground level (mm)" is a known name for the ground, in mm. */
#ifndef READ_HEADING_H
#define READ_HEADING_H

#include "lib/base/units.h"

enum role {
    ROLE_NONE,
    ROLE_STATION,
    ROLE_GROUND,
    ROLE_EAST,
    ROLE_NORTH,
    ROLE_X,
    ROLE_Y,
    ROLE_DEGREES, /* a latitude or a longitude */
    ROLE_LENGTH,  /* of a leg, or perhaps a station */
    ROLE_GRADE,
    ROLE_RISE,
    ROLE_CURVE, /* the length of a vertical curve */
    ROLE_K,
    ROLE_RADIUS,
    ROLE_LABEL,
    ROLE_OTHER /* known to be none of these: a point's number, a rod's height, a depth */
};

enum match { MATCH_NONE, MATCH_PARTIAL, MATCH_WEAK, MATCH_KNOWN };

struct heading {
    char name[64]; /* its words in lower case, less its unit: "ground level" */
    enum role role;
    enum match match;
    const struct unit *unit;
    char other_unit[16];    /* one that is not a length that is read: "%", "deg", "dm" */
    bool has_unknown_label; /* brackets with no unit in them */
};

struct heading heading_read(const char *cell);

/* Whether its whole name is in a list such as "east curve_length", where _ stands for a space. */
bool heading_is(const struct heading *heading, const char *names);
bool heading_mentions(const struct heading *heading, const char *words); /* any one of them */

#endif
