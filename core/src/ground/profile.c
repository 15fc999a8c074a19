/* A cursor's index is that of the point ahead. */
#include "profile.h"

COMPACT trundle_status trundle_profile_prepare(trundle_prepared_ground *ground) {
    if (ground->given.points == NULL) {
        return TRUNDLE_NULL_ARGUMENT;
    }
    return ground->given.count > TRUNDLE_MAX_POINTS ? TRUNDLE_PROFILE_TOO_LONG : TRUNDLE_OK;
}

COMPACT trundle_status trundle_profile_check(const trundle_ground *profile, q16 margin) {
    const trundle_point *points = profile->points;
    const uint32_t limit = (uint32_t)(Q16_MAX - margin);
    q16 last = Q16_MIN;
    for (const trundle_point *point = points; point != points + profile->count; point++) {
        if (magnitude(point->x) >= limit || magnitude(point->y) >= limit) {
            return TRUNDLE_OUT_OF_SPAN;
        }
        if (point->x < last) {
            return TRUNDLE_UNSORTED_STATIONS;
        }
        last = point->x;
    }
    return profile->count == 0 || points->x == last ? TRUNDLE_TOO_FEW_STATIONS : TRUNDLE_OK;
}

ALWAYS_INLINE void look_ahead(const trundle_ground *profile, uint32_t index,
                              struct line_cursor *line) {
    line->index = index;
    if (index < profile->count) {
        line->ahead.x = profile->points[index].x;
        line->ahead.y = profile->points[index].y;
    } else {
        line->ahead.x = Q16_MAX;
        line->ahead.y = line->behind.y;
    }
}

HOT void trundle_profile_seek(const trundle_prepared_ground *ground, q16 x,
                              struct line_cursor *line) {
    const trundle_point *points = ground->given.points;
    const trundle_point *behind = points;
    for (uint32_t count = ground->given.count; count > 1; count -= count / 2) {
        if (behind[count / 2].x <= x) {
            behind += count / 2;
        }
    }
    int32_t is_before_first = x < points->x;
    line->behind.x = is_before_first ? Q16_MIN : behind->x;
    line->behind.y = behind->y;
    look_ahead(&ground->given, is_before_first ? 0 : (uint32_t)(behind - points) + 1, line);
}

HOT static void start_at(const trundle_ground *profile, const trundle_point *behind,
                         struct line_cursor *line) {
    line->behind.x = behind->x;
    line->behind.y = behind->y;
    look_ahead(profile, (uint32_t)(behind - profile->points) + 1, line);
}

HOT void trundle_profile_next(const trundle_prepared_ground *ground, struct line_cursor *line) {
    TRUNDLE_ASSERT(line->ahead.x != Q16_MAX);
    start_at(&ground->given, ground->given.points + line->index, line);
}

HOT void trundle_profile_pass(const trundle_prepared_ground *ground, struct line_cursor *line,
                              q16 x, struct point_query *query) {
    TRUNDLE_ASSERT(line->ahead.x < x);
    const trundle_point *end = ground->given.points + ground->given.count;
    const trundle_point *point = ground->given.points + line->index;
    do {
        if (point->y > query->floor) {
            query->visit(query, point->x, point->y);
        }
    } while (++point != end && point->x < x);
    start_at(&ground->given, point - 1, line);
}
