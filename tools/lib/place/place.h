/* What the parts of a placer share. Its callers use lib/host.h. */
#ifndef PLACE_PLACE_H
#define PLACE_PLACE_H

#include "lib/check/line/sweep.h"
#include "lib/site/job.h"

enum place_status {
    PLACED_OK = STANDING_OK,
    PLACED_STEEP = STANDING_STEEP,
    PLACED_OFF = STANDING_OFF,
    PLACED_ON_WALL,
    PLACED_UNREACHABLE,
    PLACED_OUT_OF_REACH
};

enum { PLACE_MAX_COLUMNS = 80, PLACE_MAX_AXLES = 2 + TRUNDLE_MAX_TRAILERS };

struct place_column {
    char name[40];
    int decimals;
};

/* One function both names the columns and fills them, so that the two cannot fall out of step. */
struct place_row {
    enum place_status status;
    double *numbers; /* in the unit of results; NaN for none */
    size_t count;
    struct place_column *columns; /* NULL, unless they are being named */
    bool is_blank;                /* from here on */
};

void row_name(struct place_row *row, const char *part, const char *name, int decimals);

/* The column is called part_name, or name alone. */
static inline void row_add(struct place_row *row, const char *part, const char *name, double number,
                           int decimals) {
    if (row->columns) {
        row_name(row, part, name, decimals);
    }
    row->numbers[row->count++] = row->is_blank ? (double)NAN : number;
}

static inline void row_add_length(struct place_row *row, const char *part, const char *name,
                                  double metres, const struct unit *unit) {
    row_add(row, part, name, unit == unit_metre ? metres : metres / unit_in_metres(unit),
            row->columns ? unit_decimals(unit) : 0);
}

static inline void row_add_angle(struct place_row *row, const char *part, const char *name,
                                 double radians) {
    row_add(row, part, name, radians, 5);
}

extern const char *const wheel_names[TRUNDLE_MAX_WHEELS];
extern const char *const trailer_names[TRUNDLE_MAX_TRAILERS];

struct spinning_axle {
    trundle_path path;
    trundle_odometer odometer;
    trundle_q48 start; /* its length at the job's start_x */
};

struct placer {
    struct job job;
    struct place_column columns[PLACE_MAX_COLUMNS];
    size_t column_count, status_column; /* how many numbers there are, and come before the status */
    size_t count;                       /* of positions */
    bool (*fill)(struct placer *placer, size_t index, struct place_row *row,
                 struct diagnostics *diagnostics);

    /* Along a line: */
    struct spinning_axle axles[PLACE_MAX_AXLES]; /* rear, front, then the trailers' */
    struct sideways sideways;                    /* for a rig with a linkage */
    trundle_pose pose;                           /* the latest */
};

/* Each sets the status column, the count and the way to fill, and names the columns in `heading`.
 */
bool open_along_a_line(struct placer *placer, struct place_row *heading,
                       struct diagnostics *diagnostics);
bool open_on_a_surface(struct placer *placer, struct place_row *heading,
                       struct diagnostics *diagnostics);

#endif
