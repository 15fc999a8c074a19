/* Axles on a spine, and the search for the angles at which all their wheels touch.
 *
 * The spine passes through an origin, which is fixed in plan at the patch's anchor. A car has an
 * axle there and one ahead, and its origin is free to rise. A trailer has one axle behind, and its
 * origin is held by the hitch. Vectors here have the origin at height 0, so a wheel's lift is the
 * height that it asks of the origin. */
#ifndef TRUNDLE_SURFACE_CHASSIS_H
#define TRUNDLE_SURFACE_CHASSIS_H

#include "disc.h"

struct axle {
    int32_t along; /* from the origin, on the spine */
    int32_t half_track;
    int32_t roll; /* Q32 turns */
    struct xyz middle;
    struct axes axes; /* forward is along the spine */
    struct disc discs[2];
};

/* Front wheels that are turned about their axle's up direction. */
struct steering {
    struct direction angles[2]; /* to the left */
    struct axes axes[2];
};

struct chassis {
    struct patch patch;
    const trundle_spine *spine;
    struct direction heading;
    int32_t is_steered;
    struct steering steering; /* of the second axle */
    int32_t axle_count;
    struct axle axles[2];

    int32_t pitch;                     /* Q32 turns, of the spine */
    int32_t height;                    /* of the origin; given, if there is one axle */
    struct axes level;                 /* of an axle with no roll */
    struct xyz heading_q15, spine_q15; /* directions, for what may be rough */
    uint32_t rounds;
};

/* Opens the patch with the origin at (x, z), and leaves the chassis with no axle or steering. */
trundle_status trundle_chassis_open(struct chassis *chassis, const trundle_surface_scene *scene,
                                    const trundle_spine *spine, q16 x, q16 z, q16 heading);

void trundle_chassis_add_axle(struct chassis *chassis, int32_t along, q16 track, q16 radius);

/* Finds the pitch, the rolls and any free height. With TRUNDLE_OK, every wheel has been searched
 * and found to rest. */
trundle_status trundle_chassis_settle(struct chassis *chassis);

/* ---- Results ---- */

/* Wheels count left and right, from the first axle. */
void trundle_chassis_wheel(const struct chassis *chassis, int32_t index, trundle_wheel3 *wheel);

/* The body over the first axle, whose wheels have this radius. */
void trundle_chassis_body(const struct chassis *chassis, q16 radius, trundle_transform3 *body);

/* m, in the world. */
ALWAYS_INLINE q16 height_of_origin(const struct chassis *chassis) {
    return chassis->patch.datum + metres_of(&chassis->patch, chassis->height);
}

/* Q32 turns: the mean of the axles'. */
ALWAYS_INLINE int32_t roll_of_body(const struct chassis *chassis) {
    return (chassis->axles[0].roll + chassis->axles[chassis->axle_count - 1].roll) / 2;
}

/* Q32 turns as Q16 radians. */
q16 trundle_radians_of(int32_t turns);

/* Q29 radians as Q32 turns. */
int32_t trundle_turns_of(int32_t radians_q29);

/* ---- For the solver ---- */

/* Takes in a new pitch. Every axle must then be moved. */
void trundle_chassis_pitch(struct chassis *chassis);

/* Takes in an axle's roll, and follows its wheels' touches. */
void trundle_chassis_move(struct chassis *chassis, struct axle *axle);

#endif
