/* A table's points in plan. To be a profile they must run along a line that is nearly straight,
 * and agree with any stations that they have. */
#ifndef READ_TRAVERSE_H
#define READ_TRAVERSE_H

#include "lib/read/profile.h"
#include "lib/read/profile_columns.h"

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
