/* What the parts of the reader of profile tables share. A table is read only if one reading
 * accounts for it: columns.c finds that reading, and rivals.c looks for others. */
#ifndef READ_PROFILE_COLUMNS_H
#define READ_PROFILE_COLUMNS_H

#include "lib/read/profile.h"
#include "lib/read/surface.h"
#include "lib/read/table.h"

enum profile_form {
    FORM_POINTS, /* station, elevation */
    FORM_SURVEY, /* easting, northing, elevation */
    FORM_CURVES, /* station, elevation, and a curve's length, or K if its heading has ROLE_K */
    FORM_GRADES, /* length, grade */
    FORM_RISES   /* length, rise */
};

struct profile_columns {
    struct table *table;
    enum profile_form form;
    size_t count, columns[3]; /* in the order above */

    /* Others that are read too. Each may be NO_COLUMN. */
    size_t label;
    size_t k;           /* beside curves' lengths */
    size_t twin;        /* must agree with the levels: a second ground, or rises beside grades */
    size_t east, north; /* must agree with the stations */
    size_t distance;    /* must agree with a survey's coordinates */
};

bool profile_columns_choose(struct table *table, struct profile_columns *chosen);

/* Where the ground is among the chosen columns. */
static inline size_t ground_index(const struct profile_columns *chosen) {
    return chosen->form == FORM_SURVEY ? 2 : 1;
}

bool is_chosen(const struct profile_columns *chosen, size_t column);

/* Whether a column holds numbers, and its heading suits the role at least so well. */
bool has_role(const struct column *column, enum role role, enum match least);

/* The first with a known name for the role, even if the sample has no numbers there; or NO_COLUMN.
 */
size_t headed_for(const struct table *table, enum role role);

/* ---- For messages ---- */

struct column_text {
    char text[80];
};

struct column_text column_name(const struct table *table, size_t column);

/* The value of the setting that would take `column` in place of the one at `index`. */
struct column_text setting_with(const struct profile_columns *chosen, size_t index, size_t column);
struct column_text setting_of(const struct profile_columns *chosen);

/* ---- Other readings ---- */

/* Refuses a table in which another column could stand for one of those chosen. */
bool has_no_rivals(const struct profile_columns *chosen);
bool has_one_ground(const struct profile_columns *chosen);

/* Warns of columns that lost to a better name, but whose numbers could be a ground's. */
void mind_the_others(struct profile_columns *chosen);

/* Whether each of `legs` is the step from the station before, or each the step to the next. */
bool holds_legs(const struct table *table, size_t legs, size_t stations);

/* The same for grades, in per cent, per mille or as a ratio, and the chosen stations and levels. */
bool holds_grades(const struct profile_columns *chosen, size_t grades);

/* Whether the two could be longitudes and latitudes, no more than `span` degrees apart. */
bool holds_degrees(const struct table *table, size_t a, size_t b, double span);

/* ---- Reading ---- */

/* Lengths with grades or rises. They start at station 0, and a leg's label is at its middle. */
bool legs_read(const struct profile_columns *chosen, struct profile *profile);

/* Points in plan, which must run along a nearly straight line. */
struct traverse {
    /* The caller's, who starts the rest from zero. */
    const struct profile_columns *chosen;
    struct profile *profile;
    const struct field *east, *north, *distance; /* any may have no column */

    struct decimal length; /* along the points so far */
    struct decimal last_east, last_north;
    struct vector step;
    struct extent extent;
    struct profile_mark latest;
    double written, written_at_mark, length_at_mark; /* of `distance`, and of `length` */
    bool is_in_doubt;
};

/* After each row, and after the last. They leave the profile its marks. */
bool traverse_follow(struct traverse *traverse);
bool traverse_finish(struct traverse *traverse);

#endif
