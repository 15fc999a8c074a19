/* Faces steeper than 80 degrees that are too tall for a wheel, from poses given in order. */
#ifndef ROUTE_WALLS_H
#define ROUTE_WALLS_H

#include "lib/check/surface/old_search.h"

/* Faces are seen if, on ground this steep, a wheel moves at most this many cells between poses. */
#define WALL_SLOPE 5.67
#define WALL_CELLS 0.125

/* What one wheel has met. Start from zero. */
struct climb {
    bool has_begun;
    struct vector3 ground; /* under its centre, at the last pose */
    double lowest_rim;     /* since a face came under the wheel */
    double foot;           /* the lowest ground since the face began */
    double tread;          /* how far it has come since it was last on a face */
    size_t wall;           /* one more than the index of this face's wall, or 0 */
};

void climb_follow(struct route_search *search, struct climb *climb, const struct route_pose *pose,
                  size_t wheel, bool near_face);

#endif
