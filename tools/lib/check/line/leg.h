/* A drive is searched one leg at a time, each with its own small copy of the ground. Here the
 * vehicle always faces higher x: driving backward, the ground is reflected instead. */
#ifndef TRUNDLE_SWEEP_LEG_H
#define TRUNDLE_SWEEP_LEG_H

#include "lib/check/line/path.h"
#include "lib/check/line/sweep.h"

/* m: how high the ceiling is taken to be where there is none. */
#define OPEN_SKY 1e6

#define TAN_80_DEGREES 5.671281819617709

struct sweep_leg {
    const struct sweep_request *request;
    enum sweep_direction direction;
    double drive_from, drive_to;
    double from, to; /* the rear centre's x over this leg */
    bool started;

    struct sweep_body bodies[SWEEP_MAX_BODIES];
    uint32_t body_count;
    double reach;   /* of the train from its rear centre, at any lift that is tried */
    double sagitta; /* of the chords that stand for waves and arcs */

    struct scaled_profile profile; /* waves become one too */
    struct chain ground;
    struct chain ceiling; /* upside down, so that it is searched like a ground */

    /* The first is the rear wheel's. Wheels of one size that reach the same way share one. */
    struct centre_path paths[SWEEP_MAX_BODIES + 1];
    uint32_t path_count, path_of_body[SWEEP_MAX_BODIES];
};

/* Before the first leg. */
void leg_start(struct sweep_leg *leg, const struct sweep_request *request,
               enum sweep_direction direction);

/* Moves `from` and `to` on to the next leg. False after the last. */
bool leg_advance(struct sweep_leg *leg);

/* Fills in the ground, the ceiling and the paths. */
bool leg_load(struct sweep_leg *leg, struct diagnostics *diagnostics);

void leg_free(struct sweep_leg *leg);

/* From the leg's x to the request's, or back. */
static inline double leg_reflect(const struct sweep_leg *leg, double x) {
    return leg->direction == SWEEP_BACKWARD ? -x : x;
}

static inline const struct centre_path *leg_wheel_path(const struct sweep_leg *leg, uint32_t body) {
    return &leg->paths[leg->path_of_body[body]];
}

static inline double leg_wheelbase(const struct sweep_leg *leg) {
    return leg->bodies[0].wheel.x;
}

/* The greatest lift that is tried. */
double lift_limit(const struct sweep_request *request);

/* How closely chords must follow waves and arcs under this train. */
double chord_sagitta(const struct sweep_train *train);

/* m: the most that chords and rounding can move a gap. */
double chord_error(const struct sweep_request *request);

#endif
