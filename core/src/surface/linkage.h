/* A suspension as a tree of hinges, with a wheel at the end of each branch.
 *
 * The root is the pitch, about an origin that is fixed in plan. A vehicle's origin is the middle of
 * its rear axle, and is free to rise. A trailer's is its coupling, which the hitch holds. Either
 * way there are as many unknowns as wheels:
 *
 *     beams          pitch -+- roll: two wheels, or with a tandem, a bogie each side
 *                           +- front roll: two wheels
 *     rockers        pitch - roll -+- left rocker: two wheels, or a wheel and a bogie
 *                                  +- right rocker, which turns the other way: the same
 *     a trailer      pitch - roll: two wheels, or a bogie each side
 */
#ifndef TRUNDLE_SURFACE_LINKAGE_H
#define TRUNDLE_SURFACE_LINKAGE_H

#include "../../include/trundle/car.h"
#include "vector.h"

/* The unknowns. A vehicle's fourth is its front axle's roll or its rockers' angle, and the last two
 * are those of any bogies, left and right. */
enum { HEIGHT, PITCH, ROLL, TWIST_OR_ROCKER, MOST_UNKNOWNS = TRUNDLE_MAX_WHEELS };

/* The first bogie's unknown. With no bogies, it is the count of unknowns. */
static inline int32_t first_bogie(const trundle_linkage *linkage) {
    return linkage->is_towed ? ROLL + 1 : TWIST_OR_ROCKER + 1;
}

/* The first two hinges are the pitch, and the roll of the body or of its rear axle. */
enum { ROOT, BODY_HINGE };

/* Which way a hinge turns as its angle grows. */
enum { NOSE_DOWN = -1, LEFT_UP, NOSE_UP };

/* What is being built, and from what. */
struct builder {
    trundle_linkage *linkage;
    const trundle_vehicle *vehicle; /* for a trailer, one whose wheelbase reaches its coupling */
    int32_t to_units;               /* Q30, as a patch's */
    trundle_point origin;           /* m, in the vehicle's frame */
};

struct chassis;

/* What each kind of suspension does in its own way. */
struct trundle_suspension {
    /* Checks its sizes, and adds what hangs from the body's hinge. */
    trundle_status (*build)(struct builder *builder);
    /* If it has six wheels, trundle_place_on_six. So four pay for no stack that they do not use. */
    trundle_status (*place_on_six)(const trundle_surface_scene *scene,
                                   const trundle_placement *placement, trundle_surface_pose *pose);
    void (*mirror)(struct chassis *chassis); /* trundle_chassis_mirror */
    int32_t has_rockers;
};

/* Makes the new angles of the two sides alike, or else ends the mirroring. */
void trundle_chassis_mirror(struct chassis *chassis);

/* trundle_surface_place, once its arguments have been checked. */
trundle_status trundle_place_on_six(const trundle_surface_scene *scene,
                                    const trundle_placement *placement, trundle_surface_pose *pose);

/* Builds the linkage of a vehicle, or with a coupling, of a trailer. The sizes that every vehicle
 * has must have been checked. */
trundle_status trundle_linkage_build(trundle_linkage *linkage, const trundle_vehicle *vehicle,
                                     const trundle_point *coupling, const trundle_grid *grid);

/* A hub's `changes` are those that lift it by 2^this units, on level ground. Angles are in Q28
 * radians. Each hub is taken to be the linkage's `inboard` nearer the middle than it is. */
#define LIFT_BITS 14

/* Works those out, once the linkage has all its hinges and wheels. */
void trundle_linkage_weigh(trundle_linkage *linkage);

/* Adds a hinge through a point of the vehicle's frame, and returns its number. */
int32_t trundle_add_hinge(struct builder *builder, int32_t parent, int32_t unknown, int32_t sense,
                          q16 x, q16 y);

/* Hangs a wheel on a hinge. An even wheel is on the left. */
void trundle_add_wheel(struct builder *builder, int32_t wheel, int32_t hinge, q16 x, q16 radius,
                       q16 track);

#endif
