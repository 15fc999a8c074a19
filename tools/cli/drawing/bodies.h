/* The vehicle and its trailers in a pose, as shown outlines and wheels. */
#ifndef CLI_DRAWING_BODIES_H
#define CLI_DRAWING_BODIES_H

#include "cli/drawing/subject.h"

struct drawn_wheel {
    struct vector centre;
    double radius;          /* 0 for a knife edge */
    struct vector wedge[4]; /* which is drawn as this closed shape, standing on its point */
};

struct drawn_body {
    struct polyline outline; /* closed; the underside's corners come first */
    size_t underside_count;
    struct polyline drawbar; /* from the hitch that holds it to the body; empty for the vehicle */
    struct drawn_wheel wheels[2];
    size_t wheel_count;
};

struct drawn_train {
    struct drawn_body bodies[SWEEP_MAX_BODIES];
    size_t count;
};

/* Above its underside a body is a sketch; but under a ceiling it is the box that was checked. */
struct drawn_train outline_train(const struct subject *subject, const struct sweep_pose *pose);
void train_include(const struct drawn_train *train, struct plot_range *x, struct plot_range *y);

/* Frees it, and fails if memory ran out. */
bool train_finish(struct drawn_train *train, struct diagnostics *diagnostics);

#endif
