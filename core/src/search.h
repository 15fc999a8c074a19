/* A search along the centre path: what each kind of ground offers it, and what the solvers share.
 */
#ifndef TRUNDLE_SEARCH_H
#define TRUNDLE_SEARCH_H

#include "../include/trundle/trundle.h"
#include "local.h"

/* The comparator builds the core again with a hook, to plot each front centre that is tried. */
#ifndef TRUNDLE_TRACE
#define TRUNDLE_TRACE(x, y) ((void)0)
#endif

/* A wheel somewhere on the centre path, before rounding. */
typedef struct spot {
    local x, y;           /* its centre */
    local lean_x, lean_y; /* from there to its contact */
    uint32_t piece;
    uint32_t on_wall;
} spot;

typedef struct search {
    const trundle_scene *scene;
    q16 x, y; /* the origin; finding the rear wheel may move y */
    trundle_status status;
    uint32_t rounds;
    spot rear;
    spot trial;     /* the latest wheel tried, and in the end the one that was wanted */
    spot low, high; /* the bracket: the wanted wheel is between them */
    int64_t wanted; /* Q32 m: in a search by distance, how far there is to go */
} search;

/* Height and slope are each the sum of two parts. Only a profile has a base slope, and waves have
 * no base at all: those are left as they were.
 */
typedef struct ground_sample {
    int32_t height; /* Q23 m */
    int32_t slope;  /* Q25 */
    int32_t bend;   /* Q29: -R d2y/dx2, on gentle waves */
    trundle_sample base;
} ground_sample;

struct trundle_ground_kind {
    /* Checks the ground and fills this kind's part of scene->prepared. */
    trundle_status (*prepare)(trundle_scene *scene, trundle_piece *pieces, uint32_t capacity);

    /* The ground at origin + x. A profile takes only x = 0. */
    void (*sample)(const trundle_scene *scene, q16 origin, local x, ground_sample *sample);

    /* The wheel with its centre at x: first s->rear, at 0, and then others. Pass &s->trial
     * only for an x inside the bracket, since the search is then confined to it. */
    void (*rest)(search *s, local x, spot *wheel);

    /* Makes s->rear the first wheel whose contact is at the origin's x, or sets s->status. */
    void (*touch)(search *s);

    /* Brackets the first front wheel, and no other. */
    void (*enclose)(search *s);

    /* The fast solver: makes s->trial the front wheel. */
    void (*front)(search *s);
};

ALWAYS_INLINE trundle_status check_call(const trundle_scene *scene, const void *result) {
    if (scene == NULL || result == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    return scene->prepared.format == 0 ? TRUNDLE_NOT_PREPARED : TRUNDLE_OK;
}

ALWAYS_INLINE void take_sample(const trundle_scene *scene, q16 origin, local x,
                               ground_sample *ground) {
    ground->base.height = 0;
    scene->ground.kind->sample(scene, origin, x, ground);
}

/* Checks a call and starts a search at x. Returns s->status. */
trundle_status trundle_begin(search *s, const trundle_scene *scene, q16 x, const void *result);

/* Moves the origin, and makes s->rear the wheel that has rolled a distance; or sets s->status. */
void trundle_roll_to(search *s, trundle_odometer *odometer, trundle_q48 distance);

/* Has `solve` find the front wheel, and rounds the pose; unless the search has failed. */
trundle_status trundle_finish(search *s, void (*solve)(search *s), trundle_pose *pose);

void trundle_spot_to_wheel(const search *s, const spot *from, trundle_wheel *wheel);

/* Field by field, since a compiler may turn the assignment of a struct into a call of memcpy. */
void trundle_copy_spot(spot *to, const spot *from);

/* Has the sign of a centre's distance from the rear one less the wheelbase. Near 0 it is one to two
 * times that difference, and inside the circle it is never more than twice. */
local trundle_excess(search *s, const spot *wheel);

/* Puts s->trial a Q30 fraction of the way across the bracket, or up it where it is vertical. */
void trundle_try_between(search *s, int32_t fraction);

/* Makes s->trial the wheel where `miss` is 0, within 1/16 LSB. It is negative at s->low. */
void trundle_close_in(search *s, local (*miss)(search *s, const spot *wheel));

#endif
