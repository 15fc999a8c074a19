/* The centre path: the places where the centre of a wheel can rest, for one radius on one ground.
 *
 * A wheel is a rigid disc. Its path has a corner where it bridges a trough, an arc where it pivots
 * on an edge, and a vertical piece where a wall is taller than it can reach. A car is two paths and
 * a reach, and any other linkage can be built the same way. */
#ifndef TRUNDLE_PATH_H
#define TRUNDLE_PATH_H

#include "prepared.h"
#include "status.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TRUNDLE_MAX_REACH Q16_INT(510)

/* It may be copied. It points at the caller's waves, points, function, strip and pieces, which must
 * outlive it and, but for a strip's heights, stay unchanged. */
typedef struct trundle_path {
    q16 radius; /* m */
    trundle_prepared_path prepared;
    trundle_prepared_ground ground;
} trundle_path;

/* Pieces enough for any profile of this many points. Most use under half of them, but preparing
 * needs a few more than it keeps. */
#define TRUNDLE_PIECES_FOR(point_count) (4 * (point_count) + 8)

/* Checks every range and fills the path. That of a profile goes into `pieces`; other grounds take
 * NULL and 0. After a failure, the path answers every call with TRUNDLE_NOT_PREPARED. */
trundle_status trundle_path_prepare(trundle_path *path, const trundle_ground *ground, q16 radius,
                                    trundle_piece *pieces, uint32_t capacity);

/* ---- Resting and reaching ---- */

typedef struct trundle_wheel {
    trundle_point centre;
    trundle_point contact; /* the forward one, if there are two */
    uint32_t on_wall;      /* 1 if a wall makes the path vertical here, else 0 */
    uint32_t piece;        /* for measuring distance; its value may differ between releases */
    uint32_t is_front;     /* 1 for the front wheel of a pose, else 0 */
} trundle_wheel;

/* The wheel whose centre is at x. At a vertical piece, that means its top. */
trundle_status trundle_path_rest(const trundle_path *path, q16 x, trundle_wheel *wheel);

/* The first wheel that touches the ground at x, or TRUNDLE_UNREACHABLE if all bridge over it. */
trundle_status trundle_path_rest_at_contact(const trundle_path *path, q16 x, trundle_wheel *wheel);

/* The first wheel whose centre is |distance| from a point, going forward from that point's x, or
 * backward if the distance is negative. It is TRUNDLE_OUT_OF_REACH if the wheel that rests at that
 * x is already further away. */
trundle_status trundle_path_reach(const trundle_path *path, trundle_point from, q16 distance,
                                  trundle_wheel *wheel);

/* ---- Rolling ---- */

/* Q48.16: the same LSB as q16, with room for any drive. */
typedef int64_t trundle_q48;

/* Remembers how far the path has been measured on ground other than a profile, where that takes
 * work in step with the distance. It changes speed only, and may be NULL. Give each wheel its own.
 * Start it from zero for each new path, or distances will be wrong. To count from another whole
 * metre than 0, start it with that x. */
typedef struct trundle_odometer {
    int64_t length; /* Q32 m, at x */
    q16 x;
    struct {
        q16 x, y; /* private: the wheel at x, which counts once length is not 0 */
        int32_t above, spoke_x, spoke_y, angle;
        uint32_t piece;
    } kept;
} trundle_odometer;

/* Metres along the path to a wheel that it gave: from a profile's first station, or from x = 0 on
 * other ground. Negative behind that. */
trundle_status trundle_path_length(const trundle_path *path, trundle_odometer *odometer,
                                   const trundle_wheel *wheel, trundle_q48 *length);

/* The wheel that has rolled that far. */
trundle_status trundle_path_rest_at_distance(const trundle_path *path, trundle_odometer *odometer,
                                             trundle_q48 distance, trundle_wheel *wheel);

/* Radians that the wheel turns over a length, not wrapped. TRUNDLE_NO_SPIN if its radius is 0. */
trundle_status trundle_path_spin(const trundle_path *path, trundle_q48 length, trundle_q48 *spin);

/* ---- The segments of a profile's path ---- */

enum {
    TRUNDLE_PIECE_LINE = 0,
    TRUNDLE_PIECE_ARC = 1,  /* the wheel pivots on a point */
    TRUNDLE_PIECE_WALL = 2, /* vertical */
    TRUNDLE_PIECE_STEEP = 3 /* not a wall, but vertical as far as 2^-24 m can tell */
};

typedef struct trundle_point_q32 {
    trundle_q32 x, y; /* m */
} trundle_point_q32;

typedef struct trundle_segment {
    uint32_t shape; /* TRUNDLE_PIECE_LINE and so on */
    trundle_point_q32 start, end;
    trundle_point pivot;                  /* of an arc, which turns clockwise */
    trundle_q32 start_length, end_length; /* m, as trundle_path_length counts */
} trundle_segment;

/* They are in order of x, and cover all of Q16.16's span; the first and the last are level. Ground
 * other than a profile has none. */
uint32_t trundle_path_segment_count(const trundle_path *path);

/* TRUNDLE_OUT_OF_SPAN past the last. */
trundle_status trundle_path_segment(const trundle_path *path, uint32_t index,
                                    trundle_segment *segment);

#ifdef __cplusplus
}
#endif

#endif
