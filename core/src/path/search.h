/* A search along a centre path: what each kind of ground offers it, and what all of them share. */
#ifndef TRUNDLE_PATH_SEARCH_H
#define TRUNDLE_PATH_SEARCH_H

#include "../../include/trundle/path.h"
#include "../fixed/multiply.h"
#include "../ground/ground.h"

/* A wheel on the path, before rounding. */
struct local_wheel {
    local x, y;             /* its centre */
    local spoke_x, spoke_y; /* from there to its contact */
    uint32_t piece;
    uint32_t on_wall;
};

ALWAYS_INLINE local contact_x(const struct local_wheel *wheel) {
    return wheel->x + wheel->spoke_x;
}

struct search {
    const trundle_path *path;
    trundle_point origin;
    local zero_height; /* y = 0, from the origin */
    uint32_t rounds;
    /* Told of each wheel that a reach tries. It may be NULL. */
    void (*on_trial)(struct search *s, const struct local_wheel *trial);

    /* A reach seeks where the path leaves the circle of radius link->length round the pivot. */
    const trundle_link *link;
    local pivot_x, pivot_y;
    int32_t direction; /* 1 forward, -1 backward */

    struct local_wheel start;     /* where it starts from: inside the circle, at the pivot's x */
    struct local_wheel trial;     /* the latest wheel tried, and in the end the one wanted */
    struct local_wheel low, high; /* a bracket: inside the circle, and outside it */
};

/* How a path's length is found. A table for each use keeps that out of programs that need none. */
enum path_meter { METER_PIECES, METER_CELLS, METERS };

struct path_solver {
    /* Makes s->start the wheel at the origin's x, and brings the origin near its height. */
    trundle_status (*begin_at_centre)(struct search *s);

    /* The same for the first wheel whose contact is at the origin's x. */
    trundle_status (*begin_at_contact)(struct search *s);

    /* The wheel with its centre at x. */
    void (*rest)(const struct search *s, local x, struct local_wheel *wheel);

    /* The same into s->trial, for an x inside the bracket, which narrows the search. */
    void (*rest_in_bracket)(struct search *s, local x);

    /* Brackets the first place where the path leaves the circle, and no other. */
    void (*enclose)(struct search *s);

    /* Makes s->trial that place, by the fastest method. */
    void (*reach)(struct search *s);

    /* Fills in path->prepared. Only `lay` takes work in step with the ground; either may be NULL.
     */
    void (*prepare)(trundle_path *path);
    trundle_status (*lay)(trundle_path *path, trundle_piece *pieces, uint32_t capacity);

    enum path_meter meter;
    int32_t may_change; /* 1 if the ground may differ from one call to the next */
};

ALWAYS_INLINE const struct path_solver *solver_of(const trundle_path *path) {
    return path->ground.given.kind->solver;
}

ALWAYS_INLINE trundle_status check_path(const trundle_path *path, const void *result) {
    if (path == NULL || result == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    return path->ground.given.kind == NULL ? TRUNDLE_NOT_PREPARED : TRUNDLE_OK;
}

/* Starts a search with its origin at (x, 0). */
ALWAYS_INLINE trundle_status begin_search(struct search *s, const trundle_path *path, q16 x) {
    s->path = path;
    s->origin.x = x;
    s->origin.y = 0;
    s->zero_height = 0;
    s->rounds = 0;
    s->on_trial = NULL;
    return magnitude(x) > (uint32_t)path->prepared.last_x ? TRUNDLE_OUT_OF_SPAN : TRUNDLE_OK;
}

/* Starts a search, and makes s->start the wheel with its centre at x. */
trundle_status trundle_search_from(struct search *s, const trundle_path *path, q16 x);

/* Moves the origin up or down. It is out of the span if a reach from there could be. */
trundle_status trundle_set_origin_height(struct search *s, q16 y);

/* Moves the origin to within an LSB of s->start. No other wheel follows it. */
trundle_status trundle_move_origin_to_start(struct search *s);

/* Sets the lengths of a link, from 1 LSB to TRUNDLE_MAX_REACH. */
void trundle_set_length(trundle_link *link, local length);

/* Sets up a reach from a pivot at the x of s->start. */
ALWAYS_INLINE trundle_status begin_reach(struct search *s, const trundle_link *link, local pivot_y,
                                         int32_t direction) {
    s->link = link;
    s->pivot_x = s->start.x;
    s->pivot_y = pivot_y;
    s->direction = direction;
    s->rounds = 0;
    if (magnitude(wrapping_sub(s->start.y, pivot_y)) >= (uint32_t)link->length) {
        return TRUNDLE_OUT_OF_REACH;
    }
    /* Twice the length, since Newton's method may look past it. */
    q16 last_x = s->path->prepared.last_x - 2 * rescale(link->length, LOCAL_Q, 16);
    return s->origin.x * direction > last_x ? TRUNDLE_OUT_OF_SPAN : TRUNDLE_OK;
}

/* A whole reach from a point. */
trundle_status trundle_reach_from(const trundle_path *path, const trundle_point *from,
                                  const trundle_link *link, int32_t direction,
                                  trundle_wheel *wheel);

ALWAYS_INLINE void note_trial(struct search *s) {
    s->rounds++;
    if (s->on_trial != NULL) {
        s->on_trial(s, &s->trial);
    }
}

void trundle_round_wheel(const struct search *s, const struct local_wheel *from,
                         trundle_wheel *wheel);
void trundle_unround_wheel(const struct search *s, const trundle_wheel *from,
                           struct local_wheel *wheel);

/* Field by field, since a compiler may turn the assignment of a struct into a call of memcpy. */
void trundle_copy_wheel(struct local_wheel *to, const struct local_wheel *from);

/* ---- Brackets ---- */

/* Has the sign of |(dx, dy)| less the link's length, for a third of the work. Inside the circle it
 * is at most twice that difference. */
local trundle_excess(const trundle_link *link, local dx, local dy);

ALWAYS_INLINE local excess_of(const struct search *s, const struct local_wheel *wheel) {
    return trundle_excess(s->link, wheel->x - s->pivot_x, wrapping_sub(wheel->y, s->pivot_y));
}

/* A centre's distance from the pivot, less the link's length. */
local trundle_overreach(const struct search *s, const struct local_wheel *wheel);

/* Puts s->trial a Q30 fraction of the way across the bracket, or up it where it is vertical. */
void trundle_try_between(struct search *s, int32_t fraction);

/* Makes s->trial the wheel in the bracket that is on the circle, within 1/16 LSB. */
void trundle_close_in(struct search *s);

/* A solver's `reach`, made of its `enclose` and the above. */
void trundle_reach_by_bracket(struct search *s);

#endif
