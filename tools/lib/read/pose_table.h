/* A table of places on a surface: east, north, heading, and perhaps steer and trailers' headings.
 */
#ifndef READ_POSE_TABLE_H
#define READ_POSE_TABLE_H

#include "lib/base/vector.h"
#include "lib/read/source.h"

enum { POSES_MAX = 10000000 };

/* A log may count them. Up to here, a double holds each LSB of a heading. */
#define POSE_MAX_TURNS 1000000000

struct asked_pose {
    struct vector own;     /* east and north, m */
    double heading, steer; /* rad */
    double trailer_headings[TRUNDLE_MAX_TRAILERS];
    bool gives_trailer[TRUNDLE_MAX_TRAILERS]; /* its heading; or else that is in line */
};

/* Start from zero. */
struct pose_list {
    /* The caller's. */
    const struct unit *unit;           /* of a coordinate that names none */
    bool is_in_degrees;                /* the surface */
    struct given_angle heading, steer; /* for a table that has no such column */

    struct asked_pose *poses; /* for free() */
    size_t count, capacity;
};

/* Of the options, which are the surface's, only the decimal mark and skip_missing count. A trailer
 * with no column is in line with the body ahead. */
bool pose_table_read(struct source *source, const struct read_options *shared,
                     struct pose_list *list, struct diagnostics *diagnostics);

#endif
