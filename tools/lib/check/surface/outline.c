/* The new outline at x is the lowest of the old one within `along` of x. It may jump where a corner
 * enters or leaves that window. Between those places it is the least of three straight lines, so it
 * is concave, and a straight line between its ends stays under it. */
#include "lib/check/surface/outline.h"

#include "lib/base/search.h"

/* The lowest of the outline in a window, in LSB, just before the window gets there if `side` is
 * -1, or just after if it is 1. Infinite if none of the outline is in it. */
static double lowest_in(const struct route_body *body, q16 low, q16 high, int side) {
    const trundle_point *points = body->underside;
    size_t first = points_before(points, body->underside_count, metres_of(low));
    double lowest = INFINITY;
    for (size_t i = first > 0 ? first - 1 : 0; i + 1 < body->underside_count; i++) {
        trundle_point a = points[i];
        trundle_point b = points[i + 1];
        if (a.x > high + side / 2.0) {
            break;
        }
        if (b.x < low + side / 2.0) {
            continue;
        }
        double y = lesser(a.y, b.y);
        if (a.x < b.x) {
            double x = a.y < b.y ? greater(low, a.x) : lesser(high, b.x);
            y = a.y + (x - a.x) * (b.y - a.y) / (b.x - a.x);
        }
        lowest = lesser(lowest, y);
    }
    return lowest;
}

/* Leaves out a point that adds nothing, since each costs the clearance a pass across the body. */
static uint32_t append(trundle_point *points, uint32_t count, trundle_point point) {
    if (count >= 1 && points[count - 1].y == point.y &&
        (points[count - 1].x == point.x || (count >= 2 && points[count - 2].y == point.y))) {
        count--;
    }
    points[count] = point;
    return count + 1;
}

static q16 rounded_up(double metres) {
    return (q16)ceil(lesser(metres, metres_of(TRUNDLE_MAX_BODY_EXTENT)) * Q16_ONE);
}

struct route_body swayed_body(struct route_body body, struct sway sway, trundle_point *points) {
    q16 along = rounded_up(sway.along);
    q16 down = rounded_up(sway.down);
    const trundle_point *corners = body.underside;
    uint32_t count = 0;
    for (uint32_t i = 0; along == 0 && i < body.underside_count; i++) {
        points[count++] = (trundle_point){corners[i].x, corners[i].y - down};
    }
    q16 last_x = Q16_MIN;
    for (uint32_t entered = 0, left = 0; along > 0 && left < body.underside_count;) {
        bool enters =
            entered < body.underside_count && corners[entered].x - along <= corners[left].x + along;
        q16 x = enters ? corners[entered++].x - along : corners[left++].x + along;
        for (int side = -1; side <= 1 && x > last_x; side += 2) {
            double y = lowest_in(&body, x - along, x + along, side);
            if (isfinite(y)) {
                count = append(points, count, (trundle_point){x, (q16)floor(y) - down});
            }
        }
        last_x = x;
    }
    body.width += 2 * metres_of(rounded_up(sway.across));
    body.underside = points;
    body.underside_count = count;
    return body;
}
