#include "ranges.h"

#include "../fixed/integer.h"

ALWAYS_INLINE int32_t is_within(q16 value, q16 low, q16 high) {
    return (uint32_t)value - (uint32_t)low <= (uint32_t)(high - low);
}

COMPACT static int32_t is_near(const trundle_point *point, q16 limit) {
    return is_within(point->x, -limit, limit) && is_within(point->y, -limit, limit);
}

ALWAYS_INLINE int32_t is_outline(const trundle_point *points, uint32_t count) {
    if (points == NULL || count < 2) {
        return count == 0;
    }
    for (const trundle_point *point = points; point != points + count; point++) {
        if (!is_near(point, TRUNDLE_MAX_BODY_EXTENT) ||
            (point != points && point->x < point[-1].x)) {
            return 0;
        }
    }
    return 1;
}

COMPACT trundle_status trundle_check_vehicle(const trundle_vehicle *vehicle) {
    if (!is_within(vehicle->radius, 0, TRUNDLE_MAX_RADIUS) ||
        !is_within(trundle_front_radius(vehicle), 0, TRUNDLE_MAX_RADIUS)) {
        return TRUNDLE_BAD_RADIUS;
    }
    if (!is_within(vehicle->wheelbase, TRUNDLE_MIN_WHEELBASE, TRUNDLE_MAX_WHEELBASE)) {
        return TRUNDLE_BAD_WHEELBASE;
    }
    if (!is_within(vehicle->track, 0, TRUNDLE_MAX_TRACK)) {
        return TRUNDLE_BAD_TRACK;
    }
    if (!is_outline(vehicle->underside, vehicle->underside_count)) {
        return TRUNDLE_BAD_UNDERSIDE;
    }
    if (!is_within(vehicle->width, 0, TRUNDLE_MAX_TRACK)) {
        return TRUNDLE_BAD_WIDTH;
    }
    return is_near(&vehicle->hitch, TRUNDLE_MAX_WHEELBASE) ? TRUNDLE_OK : TRUNDLE_BAD_HITCH;
}

COMPACT trundle_status trundle_check_trailer(const trundle_trailer *trailer,
                                             trundle_vehicle *as_vehicle) {
    if (trailer->coupling.x < TRUNDLE_MIN_WHEELBASE ||
        !is_near(&trailer->coupling, TRUNDLE_MAX_WHEELBASE)) {
        return TRUNDLE_BAD_HITCH;
    }
    as_vehicle->radius = trailer->radius;
    as_vehicle->wheelbase = trailer->coupling.x;
    as_vehicle->track = trailer->track;
    as_vehicle->underside = trailer->underside;
    as_vehicle->underside_count = trailer->underside_count;
    as_vehicle->front_radius = 0;
    as_vehicle->width = trailer->width;
    as_vehicle->hitch.x = trailer->hitch.x;
    as_vehicle->hitch.y = trailer->hitch.y;
    return trundle_check_vehicle(as_vehicle);
}
