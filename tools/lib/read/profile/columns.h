/* What the parts of the reader of profile tables share. A table is read only if one reading
 * accounts for it. */
#ifndef READ_PROFILE_COLUMNS_H
#define READ_PROFILE_COLUMNS_H

#include "lib/read/profile.h"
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

/* ---- Ramps as they were designed: with vertical curves, or leg by leg ---- */

enum { CURVE_FIELDS = 2 };

/* The fields that a table of points has for its curves: their length, then K. Neither has a column
 * unless the table is of that form. */
bool design_curve_fields(struct table *table, const struct profile_columns *chosen,
                         struct field fields[CURVE_FIELDS]);

/* Adds the row just read. */
bool design_add_row(struct table *table, const struct field *station, const struct field *level,
                    const struct field curve[CURVE_FIELDS], struct written_pvis *pvis);

/* Lengths with grades or rises. They start at station 0, and a leg's label is at its middle. */
bool design_read_legs(struct table *table, const struct profile_columns *chosen,
                      struct profile *profile);

/* ---- Points in plan, which must run along a nearly straight line ---- */

enum { TRAVERSE_FIELDS = 2 };

struct traverse {
    struct decimal station; /* the distance along the points so far */

    /* Private: */
    struct table *table;
    const struct profile_columns *chosen;
    struct profile *profile;
    const struct field *east, *north, *distance; /* any may have no column */
    const struct field *with_unit;               /* lends it to those that have none */
    size_t count;
    struct decimal last_east, last_north;
    struct vector step, least, most;
    struct profile_mark latest;
    double written, written_at_mark, length_at_mark; /* of `distance`, and of `station` */
    bool is_in_doubt;
};

/* `first` are the table's fields of its station, or of its east and north. This fills `extra`. */
struct traverse traverse_start(struct table *table, const struct profile_columns *chosen,
                               const struct field first[2], struct field extra[TRAVERSE_FIELDS],
                               struct profile *profile);

/* After each row, and after the last. They leave the profile its marks. */
bool traverse_follow(struct traverse *traverse);
bool traverse_finish(struct traverse *traverse);

#endif
