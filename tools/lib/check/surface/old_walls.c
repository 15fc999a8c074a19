/* A climb runs from the foot of a face to its top. Where the wheel bridges the foot, as in a narrow
 * trench, it starts from the lowest that the rim came. A ledge narrower than half a radius gives
 * the wheel no rest, so the faces below and above it are one. */
#include "lib/check/surface/walls.h"

#include "lib/base/array.h"
#include "lib/check/surface/gradients.h"

/* The steepness of the triangle itself, so that a wall met askew is still a wall. */
static bool is_on_face(const struct route *route, trundle_point3 centre) {
    return ground_slope_at(&route->train->scene->map, centre.x, centre.z) > WALL_SLOPE;
}

static void record(struct route_search *search, struct climb *climb, struct route_wall wall) {
    struct route_result *result = search->result;
    if (climb->wall > 0) {
        struct route_wall *known = &result->walls[climb->wall - 1];
        *known = wall.height > known->height ? wall : *known;
    } else if (ARRAY_PUSH(result->walls, result->wall_capacity, result->wall_count, wall)) {
        climb->wall = result->wall_count;
    } else {
        search->out_of_memory = true;
    }
}

void climb_follow(struct route_search *search, struct climb *climb, const struct route_pose *pose,
                  size_t wheel, bool near_face) {
    const struct route *route = search->route;
    trundle_point3 centre = route_wheel(pose, wheel)->centre;
    trundle_point3 under = centre;
    if (trundle_height_map_at(&route->train->scene->map, centre.x, centre.z, &under.y) !=
        TRUNDLE_OK) {
        return;
    }
    struct vector3 ground = vector3_of(under);
    double radius = route_wheel_radius(route, wheel);
    double rim = metres_of(centre.y) - radius;
    if (!near_face || !climb->has_begun) {
        *climb = (struct climb){true, ground, rim, ground.y, INFINITY, 0};
        return;
    }
    climb->lowest_rim = lesser(climb->lowest_rim, rim);
    bool on_face = is_on_face(route, centre);
    if (on_face || climb->tread == 0) {
        double height = ground.y - greater(climb->foot, climb->lowest_rim);
        double limit = route_step_limit(route, search->request->max_step, wheel);
        if (height > limit + SHORTEST_SPAN) {
            record(search, climb,
                   (struct route_wall){pose->progress, wheel, ground, height, limit});
        }
    }
    double moved = norm(minus(plan_of(ground), plan_of(climb->ground)));
    climb->tread = on_face ? 0 : climb->tread + moved;
    climb->ground = ground;
    climb->foot = lesser(climb->foot, ground.y);
    if (climb->tread > radius / 2) {
        climb->foot = ground.y;
        climb->wall = 0;
    }
}
