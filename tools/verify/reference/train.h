/* The exact poses of trailers along a line, and the frames of bodies. */
#ifndef TRUNDLE_REFERENCE_TRAIN_H
#define TRUNDLE_REFERENCE_TRAIN_H

#include "reference.h"

/* A rigid body in the world. */
struct reference_body {
    struct vector axle;    /* the centre of its rear or only wheel */
    double radius;         /* of that wheel */
    struct vector heading; /* the unit vector at its pitch */
};

struct reference_body reference_car_body(const struct reference *model,
                                         const struct reference_pose *pose);

/* Where a point of the body's frame is in the world. */
struct vector reference_to_world(const struct reference_body *body, struct vector on_body);

/* The least vertical gap from the ground to an underside of two points or more, which must run
 * forward in the world, as it does at modest pitch. */
double reference_clearance(const struct reference *model, const struct reference_body *body,
                           const trundle_point *underside, size_t count);

struct reference_trailer {
    /* Its wheel's centre path with x negated, so that a reach backward is one forward. */
    struct reference *mirror;
    double radius;
    struct vector tongue; /* from its axle to its coupling, when it stands level */
    struct vector hitch;
};

/* False if memory is short. Close it either way. */
bool reference_trailer_open(struct reference_trailer *trailer, const struct reference *model,
                            const trundle_trailer *described);
void reference_trailer_close(struct reference_trailer *trailer);

struct reference_body reference_trailer_body(const struct reference_trailer *trailer,
                                             struct vector hitch, struct vector axle);

/* The trailer whose coupling is at this point of the world. False if it cannot reach the ground. */
bool reference_tow(const struct reference_trailer *trailer, struct vector hitch,
                   struct reference_body *body);

static inline struct vector mirrored(struct vector point) {
    return (struct vector){-point.x, point.y};
}

#endif
