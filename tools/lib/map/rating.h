/* What the files that rate a point share.
 *
 *     relief.c  sums up the ground about the point, ring by ring
 *     sway.c    bounds from that what the rig can do as it turns
 *     rating.c  tries headings until those bounds, or else the full check, settle the point */
#ifndef MAP_RATING_H
#define MAP_RATING_H

#include "lib/map/map.h"

/* What the bounds may use of the tolerances. The rest is for the core's own error. */
#define LENGTH_SLACK (0.9 * MAP_LENGTH_TOLERANCE)
#define ANGLE_SLACK (0.9 * MAP_ANGLE_TOLERANCE)

/* ---- relief.c. Here a vector in the plane is the core's x and z. ---- */

enum { RINGS = 40, TILES_IN_A_REACH = 7, TILES_KEPT = 16 /* each way */ };

struct relief {
    struct vector low, high; /* of the gradients */
    double steepest;         /* squared */
    double lowest, highest;  /* above a plane */
    bool is_open;            /* there is an upright face, or an edge with ground on one side only */
};

struct surroundings {
    struct vector centre;
    struct vector slope; /* of the plane, whose height at the centre is 0 */
    double ring_width;
    struct relief rings[RINGS]; /* each with all that is inside it */
};

/* The squares of a fixed lattice that were last needed. Neighbouring points share them. */
struct tiles {
    struct tile {
        int64_t x, z;
        bool is_known;
        double middle; /* its height there */
        struct relief relief;
    } kept[TILES_KEPT][TILES_KEPT];
};

/* Each fills the rings. Tiles are the quicker on fine ground, but take in a little too much. */
void relief_from_triangles(struct surroundings *around, const trundle_surface_scene *scene);
void relief_from_tiles(struct surroundings *around, const trundle_surface_scene *scene,
                       struct tiles *tiles);

/* Beyond the last ring, the ground is open and may be at any height. */
const struct relief *relief_within(const struct surroundings *around, double reach);

/* ---- sway.c ---- */

/* A rig that is held straight. Lengths in plan are from the middle of its wheelbase. */
struct turning_rig {
    const struct passage_request *check;
    struct build builds[MAX_BODIES];
    double axles[MAX_BODIES]; /* how far ahead each rear or only one is */
    double gap_lever;         /* an underside strays by at most this times what the wheels do */
    double turn_lever;        /* and a joint's angle by this */
};

struct turning_rig turning_rig_of(const struct passage_request *check,
                                  const struct course_pose *facing_east);

/* How far out it can be, if no link is tilted by more than `tilt`, or by more than `lean` against
 * the plane that it stands on. */
struct reaches {
    double feet; /* the tyres' lowest points */
    double wheels, whole;
};

struct reaches turning_reaches(const struct turning_rig *rig, double tilt, double lean);

/* A clearance that it keeps at every heading, as well as all its limits, or else -INFINITY. */
double turning_floor(const struct turning_rig *rig, const struct surroundings *around);

/* How far from straight runs between its two ends a turn of a radian may take the clearance and the
 * angles, so long as no link is tilted by more than `tilt`. INFINITY if there is no telling. */
struct strays {
    double tilt, gap, angle;
    double bend; /* of the angles, for the square of the turn */
};

struct strays turning_strays(const struct turning_rig *rig, const struct surroundings *around,
                             double tilt);

#endif
