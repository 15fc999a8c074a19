/* Preparing a path, resting a wheel on it, and reaching along it. */
#include "search.h"

COMPACT static trundle_status open_path(trundle_path *path, const trundle_ground *ground,
                                        q16 radius) {
    trundle_copy(path, NULL, sizeof *path);
    if (ground == NULL || ground->kind == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    if (radius < 0 || radius > TRUNDLE_MAX_RADIUS) {
        return TRUNDLE_BAD_RADIUS;
    }
    trundle_copy(&path->ground.given, ground, sizeof *ground);
    trundle_status status = ground->kind->prepare(&path->ground);
    path->radius = radius;
    /* Two radii and a metre short of the ground's end, so that no x in a search can overflow. */
    path->prepared.last_x = Q16_MAX - path->ground.margin - Q16_ONE - 2 * radius;
    if (status == TRUNDLE_OK && solver_of(path)->prepare != NULL) {
        solver_of(path)->prepare(path);
    }
    return status;
}

COMPACT trundle_status trundle_path_prepare(trundle_path *path, const trundle_ground *ground,
                                            q16 radius, trundle_piece *pieces, uint32_t capacity) {
    if (path == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    trundle_status status = open_path(path, ground, radius);
    if (status == TRUNDLE_OK && solver_of(path)->lay != NULL) {
        status = solver_of(path)->lay(path, pieces, capacity);
    }
    if (status != TRUNDLE_OK) {
        path->ground.given.kind = NULL;
    }
    return status;
}

HOT trundle_status trundle_search_from(struct search *s, const trundle_path *path, q16 x) {
    trundle_status status = begin_search(s, path, x);
    return status != TRUNDLE_OK ? status : solver_of(path)->begin_at_centre(s);
}

COMPACT trundle_status trundle_path_rest(const trundle_path *path, q16 x, trundle_wheel *wheel) {
    struct search s;
    RETURN_IF_FAILED(check_path(path, wheel));
    RETURN_IF_FAILED(trundle_search_from(&s, path, x));
    trundle_round_wheel(&s, &s.start, wheel);
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_path_rest_at_contact(const trundle_path *path, q16 x,
                                                    trundle_wheel *wheel) {
    struct search s;
    RETURN_IF_FAILED(check_path(path, wheel));
    RETURN_IF_FAILED(begin_search(&s, path, x));
    RETURN_IF_FAILED(solver_of(path)->begin_at_contact(&s));
    trundle_round_wheel(&s, &s.start, wheel);
    return TRUNDLE_OK;
}

HOT trundle_status trundle_reach_from(const trundle_path *path, const trundle_point *from,
                                      const trundle_link *link, int32_t direction,
                                      trundle_wheel *wheel) {
    struct search s;
    RETURN_IF_FAILED(begin_search(&s, path, from->x));
    RETURN_IF_FAILED(trundle_set_origin_height(&s, from->y));
    solver_of(path)->rest(&s, 0, &s.start);
    RETURN_IF_FAILED(begin_reach(&s, link, 0, direction));
    solver_of(path)->reach(&s);
    trundle_round_wheel(&s, &s.trial, wheel);
    return TRUNDLE_OK;
}

COMPACT trundle_status trundle_path_reach(const trundle_path *path, trundle_point from,
                                          q16 distance, trundle_wheel *wheel) {
    trundle_link link;
    RETURN_IF_FAILED(check_path(path, wheel));
    if (distance == 0 || magnitude(distance) > TRUNDLE_MAX_REACH) {
        return TRUNDLE_BAD_DISTANCE;
    }
    trundle_set_length(&link, local_length((q16)magnitude(distance)));
    return trundle_reach_from(path, &from, &link, distance < 0 ? -1 : 1, wheel);
}
