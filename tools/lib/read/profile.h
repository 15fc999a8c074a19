/* A profile as a reader gathers it: points in order, within the limits, at the file's stations. */
#ifndef READ_PROFILE_H
#define READ_PROFILE_H

#include "lib/read/design/design.h"
#include "lib/read/source.h"

#include <glib.h>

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
void profile_add_label(struct profile *profile, struct decimal station, const char *text);

/* Puts the points in rising order. There are then two stations at least. */
bool profile_finish(struct profile *profile, struct diagnostics *diagnostics);

/* The other profile's points at the stations of this one, in rising order, for free(). Where either
 * has no stations of its own, they are matched by their coordinates. NULL if they cannot be. */
struct profile_point *profile_points_along(const struct profile *profile,
                                           const struct profile *other,
                                           struct diagnostics *diagnostics);

void profile_points_reverse(struct profile_point *points, size_t count);

/* An end of the window, now that the stations' unit is known. */
struct given_length profile_window_end(const struct profile *profile, struct given_length asked);

void profile_free(struct profile *profile);

/* ---- A profile that is given as a vertical alignment ---- */

enum { DESIGN_MAX_PVIS = 1000000 };

/* A PVI as files give it, in metres. Its curve is set by the first of the rest that is not 0. */
struct written_pvi {
    size_t line;
    double station, level;
    double radius;        /* of a circle; `before + after`, if given, should be its length */
    double before, after; /* of a parabola */
    double k;             /* a parabola's length for each per cent by which the grade changes */
};

/* Keeps an array of those as the profile's design, and adds the points that follow it. Curves that
 * overlap are refused, unless the profile's window lies clear of them: then only that stretch is
 * added. It refuses too many PVIs as well, so a reader need only stop once it is past the limit. */
bool profile_add_design(struct profile *profile, const GArray *pvis,
                        struct diagnostics *diagnostics);

/* ---- Profiles in tables of text ---- */

bool profile_table_read(struct source *source, const struct read_options *options,
                        struct profile *profile, struct diagnostics *diagnostics);

/* Its curves are symmetric parabolas, or straight transitions, which become two rows each. If
 * `labelled` has labels they go in a fourth column. The stream keeps its own errors. */
void design_write_csv(FILE *out, const struct alignment *design, const struct profile *labelled,
                      const struct unit *unit);

#endif
