#include "lib/check/surface/gaps.h"

#include "lib/check/surface/outline.h"

#include <stdlib.h>

bool gauge_open(struct gauge *gauge, const struct route *route) {
    size_t most = 2;
    for (size_t body = 0; body <= route->train->count; body++) {
        size_t count = route_body(route, body).underside_count;
        most = count > most ? count : most;
    }
    *gauge = (struct gauge){route, 0, calloc(SWAYED_POINTS_FOR_EACH * most, sizeof *gauge->points)};
    return gauge->points != NULL;
}

void gauge_close(struct gauge *gauge) {
    free(gauge->points);
}

static struct route_gap swayed_gap(const struct gauge *gauge, const struct route_pose *pose,
                                   size_t body, struct sway sway) {
    sway.down -= gauge->lift;
    struct route_body shape = swayed_body(route_body(gauge->route, body), sway, gauge->points);
    return route_body_clearance(gauge->route, pose, body, &shape);
}

struct gauged_pose gauge_at(const struct gauge *gauge, double progress) {
    struct gauged_pose at = {route_place(gauge->route, progress), {.clearance = INFINITY}};
    for (size_t body = 0; body <= gauge->route->train->count && at.gap.status == TRUNDLE_OK;
         body++) {
        if (route_body(gauge->route, body).underside_count > 0) {
            struct route_gap gap = swayed_gap(gauge, &at.pose, body, (struct sway){0});
            at.gap = at.gap.clearance <= gap.clearance ? at.gap : gap;
        }
    }
    return at;
}

bool gauge_stays_above(const struct gauge *gauge, const struct span *span, double least) {
    const struct route *route = gauge->route;
    struct wheel_bounds wheels[ROUTE_MAX_WHEELS] = {0};
    for (size_t wheel = 0; wheel < route_wheel_count(route); wheel++) {
        wheels[wheel] = span_wheel(route, span, wheel);
    }
    struct body_wander wanders[COURSE_MAX_BODIES];
    span_body_wanders(route, wheels, wanders);
    for (size_t body = 0; body <= route->train->count; body++) {
        if (route_body(route, body).underside_count > 0) {
            struct sway sway = span_sway(route, span, body, &wanders[body]);
            if (!(swayed_gap(gauge, span->middle, body, sway).clearance >= least)) {
                return false;
            }
        }
    }
    return true;
}
