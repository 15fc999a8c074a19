/* The centre path that the core prepared, as straight lines in double precision. */
#ifndef TRUNDLE_SWEEP_PATH_H
#define TRUNDLE_SWEEP_PATH_H

#include "lib/sweep/chain.h"

struct path {
    struct chain chain;
    double *lengths; /* along the path, up to each point */
    size_t length_room;
};

/* A place on the path. */
struct spot {
    struct vector at;
    double along;
    size_t index; /* of the point at or before it */
};

/* From a profile's scene, and level out to `left` and `right` at least. False if memory is short.
 */
bool path_build(struct path *path, const trundle_scene *scene, double left, double right);
void path_free(struct path *path);

/* On a wall, its top. */
struct spot path_at_x(const struct path *path, double x);

/* `along` lies between the two spots. */
struct spot path_between(const struct path *path, const struct spot *from, const struct spot *to,
                         double along);

/* The first spot from `start` on that is not inside a circle. */
struct spot path_leave_circle(const struct path *path, struct spot start, struct vector centre,
                              double radius);

struct extent {
    struct vector low, high;
};

/* The box round the path between two spots, measured from the first: x is along the unit vector
 * `ahead`, and y is to the left of that. */
struct extent path_extent(const struct path *path, const struct spot *from, const struct spot *to,
                          struct vector ahead);

#endif
