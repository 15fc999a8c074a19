/* A profile as a reader gathers it: points in order, within the limits, at the file's stations. */
#ifndef READ_PROFILE_H
#define READ_PROFILE_H

#include "lib/base/diagnostics.h"
#include "lib/base/quantity.h"
#include "lib/read/design/alignment.h"

/* The span leaves room in Q16.16 for the longest vehicle, beyond either end. */
enum { PROFILE_MAX_POINTS = 10000000, PROFILE_MAX_SPAN = 62000, PROFILE_MAX_LABELS = 250000 };

struct profile_point {
    trundle_q48 x, y;
    float x_error, y_error; /* m: what rounding took away */
};

struct profile_label {
    struct decimal station;
    char text[64];
};

/* Where a station is in plan. */
struct profile_mark {
    struct vector place; /* east and north, m */
    double station;
};

/* How the file was read, for a person to confirm. */
struct profile_reading {
    char columns[256];               /* such as "'Chainage' and 'RL'", or "alignment 'loop'" */
    const struct unit *units[2];     /* of the stations and the levels; NULL if assumed */
    bool has_start_level, has_layer; /* whether those options applied */
};

/* Start from zero. */
struct profile {
    /* The caller's. If the whole file is past the limits, only the window is kept. */
    const char *file;
    struct given_length window_from, window_to;
    int64_t window_margin; /* m */
    double window_reach;   /* m: the part of that margin which the vehicle can touch */

    struct profile_reading reading; /* the reader's, before it adds a point */

    struct profile_point *points;
    size_t count, capacity;
    struct profile_label *labels;
    size_t label_count, label_capacity;
    struct profile_mark *marks; /* a few metres apart, if the file has coordinates */
    size_t mark_count, mark_capacity;
    bool is_measured_in_plan;   /* the file has no stations, so they count from its first point */
    struct alignment design;    /* that the points follow; empty if they were given as they are */
    struct decimal first, last; /* the whole file's stations */
    bool is_piece;
    int direction; /* of the stations in the file: 1, -1, or 0 until two differ */
};

/* In metres. `line` is for messages, and may be 0. */
bool profile_add(struct profile *profile, size_t line, struct decimal station,
                 struct decimal elevation, struct diagnostics *diagnostics);

/* Those past the limit are left out. */
bool profile_add_label(struct profile *profile, struct decimal station, const char *text,
                       struct diagnostics *diagnostics);

/* Puts the points in rising order. There are then two stations at least. */
bool profile_finish(struct profile *profile, struct diagnostics *diagnostics);

/* The other profile's points at the stations of this one, in rising order, for free(). Where either
 * has no stations of its own, they are matched by their coordinates. NULL if they cannot be. */
struct profile_point *profile_points_along(const struct profile *profile,
                                           const struct profile *other,
                                           struct diagnostics *diagnostics);

void profile_free(struct profile *profile);

#endif
