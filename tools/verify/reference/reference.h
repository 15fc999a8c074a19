/* The exact pose, as nearly as double precision holds it: about a thousandth of an LSB.
 *
 * It solves the definition by methods of its own and calls nothing in core/. On waves it bounds
 * and subdivides, so no bump or root can be stepped over. On a profile it takes the upper envelope
 * of one capsule for each line. Lengths are metres. */
#ifndef TRUNDLE_REFERENCE_H
#define TRUNDLE_REFERENCE_H

#include "wheel.h"

struct reference;

/* Each gives NULL if memory is short. The second reads only the scene's ground and vehicle, and
 * also gives NULL for a caller's function. */
struct reference *reference_create(const struct reference_input *input);
struct reference *reference_of_scene(const trundle_scene *scene);

/* Takes NULL too. */
void reference_destroy(struct reference *model);

const struct reference_input *reference_input_of(const struct reference *model);

/* The same ground under the front wheel. It may be the model itself. */
struct reference *reference_front(const struct reference *model);

/* ---- The ground ---- */

struct reference_sample reference_ground_at(const struct reference *model, double x);

/* The shortest way from the ground to a wheel with this centre. Negative is a depth. */
double reference_gap(const struct reference *model, struct vector centre);

/* ---- Wheels and poses ---- */

/* The wheel whose centre is at x. */
struct reference_wheel reference_rest(const struct reference *model, double x);

/* The first wheel ahead of `rear` whose centre is `reach` from it. */
struct reference_wheel reference_ahead(const struct reference *model,
                                       const struct reference_wheel *rear, double reach);

/* The first wheel whose centre is `reach` from any point, going forward from that point's x.
 * False if the wheel that rests at that x is already so far from it. */
bool reference_reach(const struct reference *model, struct vector from, double reach,
                     struct reference_wheel *wheel);

/* The distance rolled to a wheel. The model remembers what it has measured, so two threads may not
 * ask this of one model, nor place by distance on it. */
double reference_distance(struct reference *model, const struct reference_wheel *wheel);

enum reference_by { REFERENCE_BY_CENTRE, REFERENCE_BY_CONTACT, REFERENCE_BY_DISTANCE };

struct reference_pose {
    enum reference_by by;
    double position;
    bool reachable; /* if not, there are no wheels, or no front wheel */
    bool hangs;     /* the second: one of another size finds no ground at its distance */
    struct reference_wheel rear, front;
};

struct reference_pose reference_place(struct reference *model, enum reference_by by,
                                      double position);

/* The same pose, with both centres solved again in 256-bit MPFR from where `pose` left them. That
 * confirms the digits, not the choice of root. A rear wheel placed by distance, or by contact on
 * an edge, keeps its place along the path. */
struct reference_pose reference_confirm(const struct reference *model,
                                        const struct reference_pose *pose);

#endif
