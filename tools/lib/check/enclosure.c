/* Closed walls that hold a whole body.
 *
 * Side clearance is measured to the walls' lines, so it sees a body that goes into a building, but
 * not one that is in it from the start. That one place is judged here. */
#include "lib/check/trip.h"

static bool ring_holds(const struct plan_lines *walls, struct wall_ring ring, struct vector point) {
    bool holds = false;
    for (size_t i = ring.first; i < ring.first + ring.count; i += 2) {
        holds ^=
            crosses_ray_east(minus(walls->points[i], point), minus(walls->points[i + 1], point));
    }
    return holds;
}

bool walls_part(const struct plan_lines *walls, struct vector a, struct vector b) {
    for (size_t i = 0; i < walls->ring_count; i++) {
        if (ring_holds(walls, walls->rings[i], a) != ring_holds(walls, walls->rings[i], b)) {
            return true;
        }
    }
    return false;
}

/* A polygon round the vehicle may be a building or the site's boundary, and only the user knows. */
bool trip_may_start(const struct trip *trip, const struct course_pose *start,
                    struct diagnostics *diagnostics) {
    const struct plan_lines *walls = &trip->job->walls;
    const bool is_enclosed = trip->job->request.check.enclosed;
    const struct passage_pose pose = passage_stand(&trip->passage, start);
    if (!(passage_gap(&trip->passage, &pose, PASSAGE_BESIDE).clearance >= 0)) {
        return true; /* the check will say what is wrong with it */
    }
    for (size_t body = 0; body <= trip->passage.train->count; body++) {
        int polygons = 0;
        bool is_fenced = false;
        for (size_t i = 0; i < walls->ring_count; i++) {
            if (ring_holds(walls, walls->rings[i], start->axles[body])) {
                polygons += walls->rings[i].solid;
                is_fenced |= walls->rings[i].solid == 0;
            }
        }
        const char *name = body == 0 ? "the vehicle" : "a trailer";
        if (polygons > 1) {
            return diag_fail_at(diagnostics, walls->name, 0,
                                "%s starts inside %d polygons, which are solid, as buildings are; "
                                "only one can be the site's boundary",
                                name, polygons);
        }
        if (polygons == 1 && !is_enclosed) {
            return diag_fail_at(diagnostics, walls->name, 0,
                                "%s starts inside a polygon, which is solid, as a building is; if "
                                "that is the site's boundary, give {enclosed}",
                                name);
        }
        if (is_fenced && !is_enclosed && body == 0) {
            diag_warn_at(diagnostics, walls->name, 0,
                         "the vehicle starts inside a closed line, which is taken as a fence and "
                         "not as a building; if that is right, give {enclosed}");
        }
    }
    return true;
}
