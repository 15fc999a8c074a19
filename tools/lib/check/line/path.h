/* The core's centre path for one radius, as straight lines in double precision. */
#ifndef TRUNDLE_SWEEP_PATH_H
#define TRUNDLE_SWEEP_PATH_H

#include "lib/base/diagnostics.h"
#include "lib/check/line/chain.h"

/* A profile as the core is given it: its points are (x - origin, y) times `scale`. */
struct scaled_profile {
    trundle_point *points;
    size_t count, capacity;
    double origin, scale;
};

static inline struct vector unscaled(const struct scaled_profile *profile, struct vector point) {
    return (struct vector){profile->origin + point.x / profile->scale, point.y / profile->scale};
}

/* Start from zero, and set the first three. */
struct centre_path {
    double radius;
    double sagitta;   /* the most that a chord may lie inside the arc that it stands for */
    bool is_mirrored; /* x is negated in the chain, so that a trailer too reaches to higher x */

    struct chain chain;
    double *lengths; /* along the path, up to each point */
    size_t length_capacity;
    trundle_path exact; /* the core's, on the scaled profile */
    trundle_piece *pieces;
    size_t piece_capacity;
};

struct path_point {
    struct vector at;
    double along;
    size_t index; /* of the chain's point at or before it */
};

/* Level out to `left` and `right` at least. It borrows the profile's points. */
bool path_build(struct centre_path *path, const struct scaled_profile *profile, double left,
                double right, struct diagnostics *diagnostics);
void path_free(struct centre_path *path);

/* From the ground's coordinates to the chain's, or back. */
static inline struct vector path_mirror(const struct centre_path *path, struct vector point) {
    return (struct vector){path->is_mirrored ? -point.x : point.x, point.y};
}

/* In the ground's coordinates: the centre's last place before the wheel, rolling to higher x, first
 * touches any ground at or past `x`. */
struct vector path_before_touching(const struct centre_path *path,
                                   const struct scaled_profile *profile, double x);

/* ---- In the chain's coordinates ---- */

/* On a wall, its top. */
struct path_point path_at_x(const struct centre_path *path, double x);

/* `along` lies between the two points. */
struct path_point path_between(const struct centre_path *path, const struct path_point *from,
                               const struct path_point *to, double along);

/* The first point from `start` on that is not inside a circle. */
struct path_point path_leave_circle(const struct centre_path *path, struct path_point start,
                                    struct vector centre, double radius);

struct path_box {
    struct vector low, high;
};

/* The box round the path between two points, measured from the first: x is along the unit vector
 * `ahead`, and y is to the left of that. */
struct path_box path_extent(const struct centre_path *path, const struct path_point *from,
                            const struct path_point *to, struct vector ahead);

#endif
