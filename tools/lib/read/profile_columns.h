/* What a table holds, and in which columns. It is read only if one reading accounts for it. */
#ifndef READ_PROFILE_COLUMNS_H
#define READ_PROFILE_COLUMNS_H

#include "lib/read/table.h"

enum { PROFILE_MAX_COLUMNS = 1024 };

enum profile_form {
    FORM_POINTS, /* station, elevation */
    FORM_SURVEY, /* easting, northing, elevation */
    FORM_CURVES, /* station, elevation, and a curve's length, or K if its heading has ROLE_K */
    FORM_GRADES, /* length, grade */
    FORM_RISES   /* length, rise */
};

struct profile_columns {
    enum profile_form form;
    size_t count, columns[3]; /* in the order above */
    size_t label;             /* of descriptions, or NO_COLUMN */
    size_t twin; /* a second ground that is empty, or the same, in the first rows; or NO_COLUMN */

    /* Other columns that say where a point is, and so must agree with those; or NO_COLUMN. */
    size_t east, north; /* beside a station */
    size_t distance;    /* beside coordinates */
};

bool profile_columns_choose(struct table *table, struct profile_columns *chosen);

/* Given the columns of east, north and elevation, refuses a table that has a second ground. */
bool has_one_ground(struct table *table, const size_t columns[3]);

#endif
