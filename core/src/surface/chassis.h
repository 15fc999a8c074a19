/* A linkage on the ground, and the search for the height and angles at which all its wheels rest.
 */
#ifndef TRUNDLE_SURFACE_CHASSIS_H
#define TRUNDLE_SURFACE_CHASSIS_H

#include "linkage.h"
#include "tyre.h"

/* Where a hinge is, and the axes of what it carries. On level ground they are the vehicle's. */
struct hinge_frame {
    struct xyz pivot;
    struct axes axes;
};

struct chassis {
    struct patch patch; /* its anchor is the origin, in plan */
    const trundle_linkage *linkage;
    struct direction heading;
    uint32_t steered;           /* a bit for each wheel */
    struct direction steers[4]; /* of those wheels, to the left */

    int32_t unknowns[MOST_UNKNOWNS];    /* the origin's height in units, then angles in Q32 turns */
    int32_t is_on_end;                  /* 1 if an angle was held at its limit */
    const trundle_suspension *mirrored; /* the linkage's, while its sides are kept alike; or NULL */
    struct hinge_frame *frames;         /* the caller lends room for each hinge */
    struct tyre *tyres;                 /* and for each wheel */
    uint32_t rounds;
};

/* Once it has its room, opens the patch with the origin at (x, z). No wheel is steered. */
trundle_status trundle_chassis_open(struct chassis *chassis, const trundle_surface_scene *scene,
                                    const trundle_linkage *linkage, q16 x, q16 z, q16 heading);

/* Finds the unknowns, but for a trailer's height, which is given. With TRUNDLE_OK, every tyre has
 * been searched and found to rest. */
trundle_status trundle_chassis_settle(struct chassis *chassis);

/* ---- Results ---- */

/* Once for each wheel. */
void trundle_chassis_wheel(struct chassis *chassis, int32_t index, trundle_wheel3 *wheel);

/* The body, whose rear wheels have this radius. */
void trundle_chassis_body(const struct chassis *chassis, q16 radius, trundle_transform3 *body);

/* Q32 turns: with two beams, the mean of theirs. */
int32_t trundle_chassis_roll(const struct chassis *chassis);

/* rad: the left and the right one's, or 0. */
void trundle_chassis_bogies(const struct chassis *chassis, q16 bogies[2]);

/* ---- For the solver ---- */

#define MOST_TILT (ONE(30) - ONE(22)) /* Q32 turns: just short of upright */

/* Takes new unknowns, held within their limits, and moves the tyres. */
void trundle_chassis_move(struct chassis *chassis, const int32_t unknowns[]);

/* The changes of the unknowns that would close every gap, if gaps changed steadily. Angles are in
 * Q28 radians. */
void trundle_chassis_balance(const struct chassis *chassis, int32_t changes[]);

/* Q28 radians as Q32 turns, roughly, for up to 2 radians. */
static inline int32_t rough_turns_of(int32_t radians_q28) {
    const int32_t radian_in_turns_q17 = 20861;
    TRUNDLE_ASSERT(magnitude(radians_q28) <= ONE(29));
    return rescale(mul_short(radians_q28, radian_in_turns_q17), 28 + 17 - 16, 32);
}

enum walk { WALK_ENCLOSES, WALK_GOES_ON, WALK_ON_END };

/* Walks from where the chassis is, in steps that lift a wheel by `size`, to a simplex that encloses
 * a pose: at one corner no tyre cuts the ground, and each tyre cuts it at another. Leaves the
 * chassis at the first. It breaks off when `rounds` reaches the most. */
enum walk trundle_chassis_enclose(struct chassis *chassis, int32_t size, uint32_t most_rounds);

#endif
