/* The centre path: what each kind of ground offers, and what the solvers share. */
#ifndef TRUNDLE_PATH_H
#define TRUNDLE_PATH_H

#include "../include/trundle/trundle.h"
#include "fine.h"

/* A wheel somewhere on the centre path, before rounding. */
typedef struct spot {
    fine x, y;              /* its centre */
    int32_t lean_x, lean_y; /* Q24 m: from there to its contact */
    uint32_t piece;
    uint32_t on_wall;
} spot;

/* Two spots on the path, with the one that is wanted between them. */
typedef struct bracket {
    spot low, high;
} bracket;

typedef struct ground_sample {
    fine height;
    int64_t slope; /* Q24 */
} ground_sample;

struct trundle_ground_kind {
    /* Checks the ground and fills this kind's part of scene->prepared. */
    trundle_status (*prepare)(trundle_scene *scene, trundle_piece *pieces, uint32_t capacity);

    void (*sample)(const trundle_scene *scene, fine x, ground_sample *sample);

    /* The wheel with its centre at x. On entry, wheel->piece is a guess that may save a search. */
    void (*rest)(const trundle_scene *scene, fine x, spot *wheel);

    /* The first wheel with its contact at x. Returns 0 if there is none. */
    int32_t (*touch)(const trundle_scene *scene, q16 x, spot *wheel);

    /* Brackets the first front wheel, and no other. Returns how many places it tried. */
    uint32_t (*enclose)(const trundle_scene *scene, const spot *rear, bracket *ends);

    /* The fast solver. Returns how many places it tried. */
    uint32_t (*front)(const trundle_scene *scene, const spot *rear, spot *front);
};

/* Field by field, since a compiler may turn the assignment of a struct into a call of memcpy. */
void trundle_copy_spot(spot *to, const spot *from);

/* (x, y)'s squared distance from the rear centre less the squared wheelbase, in Q44 m^2. Far
 * outside the circle, only the sign is right. */
int64_t trundle_excess(const trundle_scene *scene, const spot *rear, fine x, fine y);

/* The spot that is a Q24 fraction of the way across a bracket, or up it where it is vertical. */
void trundle_between(const trundle_scene *scene, const bracket *ends, int32_t fraction,
                     spot *trial);

/* A quantity that is negative at a bracket's low end, and passes zero once on the way to the other.
 */
typedef struct goal {
    int64_t (*miss)(const trundle_scene *scene, const struct goal *self, const spot *trial);
    const spot *rear; /* for the wheelbase */
    fine from_x;      /* for a distance: where it is measured from, */
    int64_t target;   /* and how long it is */
    int64_t tolerance;
} goal;

/* Finds where the goal is met, using up the bracket. Returns how many places it tried. */
uint32_t trundle_close_in(const trundle_scene *scene, const goal *aim, bracket *ends, spot *found);

/* trundle_close_in, with the goal of one wheelbase from the rear centre. */
uint32_t trundle_close_in_on_front(const trundle_scene *scene, const spot *rear, bracket *ends,
                                   spot *front);

#endif
