/* Whether a rig stays on the ground all through a span. */
#include "lib/check/surface/search.h"

/* Whether there is ground under a rectangle that holds some points. The core knows where the ground
 * ends, and says so when it is asked for the clearance of a level plate of that shape. */
static bool is_ground_under(const trundle_surface_scene *scene, const trundle_transform3 *near,
                            struct vector3 ahead, const struct vector3 *corners, size_t count,
                            double room) {
    ahead =
        scaled3((struct vector3){ahead.x, 0, ahead.z}, 1 / greater(length_in_plan(ahead), 1e-9));
    struct vector3 right = {-ahead.z, 0, ahead.x};
    struct interval along = {INFINITY, -INFINITY};
    struct interval across = along;
    for (size_t i = 0; i < count; i++) {
        along.low = lesser(along.low, dot3(corners[i], ahead) - room);
        along.high = greater(along.high, dot3(corners[i], ahead) + room);
        across.low = lesser(across.low, dot3(corners[i], right) - room);
        across.high = greater(across.high, dot3(corners[i], right) + room);
    }
    struct vector3 back =
        plus3(scaled3(ahead, along.low), scaled3(right, (across.low + across.high) / 2));
    int32_t cosine = (int32_t)(ahead.x * 0x1p30);
    int32_t sine = (int32_t)(ahead.z * 0x1p30);
    trundle_surface_pose pose = {.body = {{q16_nearest(back.x), near->axle.y, q16_nearest(back.z)},
                                          .forward = {cosine, 0, sine},
                                          .up = {0, 1 << 30, 0},
                                          .right = {-sine, 0, cosine}}};
    trundle_point plate[2] = {{0, 0}, {q16_nearest(along.high - along.low + LSB), 0}};
    trundle_vehicle vehicle = {.wheelbase = scene->vehicle.wheelbase,
                               .track = scene->vehicle.track,
                               .underside = plate,
                               .underside_count = 2,
                               .width = q16_nearest(across.high - across.low + LSB)};
    trundle_surface_scene probe;
    trundle_gap3 gap;
    trundle_status status = scene->mesh
                                ? trundle_surface_prepare_mesh(&probe, scene->mesh, &vehicle)
                                : trundle_surface_prepare(&probe, &scene->map, &vehicle);
    return status == TRUNDLE_OK && trundle_surface_clearance(&probe, &pose, &gap) == TRUNDLE_OK;
}

static bool is_box_on_ground(const struct course_search *search, const struct span *span,
                             size_t body, struct vector3 low, struct vector3 high, double room) {
    const trundle_transform3 *middle = passage_frame(span->poses[MIDDLE], body);
    struct vector3 corners[8];
    box_corners(NULL, low, high, corners);
    room += span_leeway(search, span, body, corners, 8).level;
    struct vector3 ahead = vector3_of_direction(middle->forward);
    struct vector3 ends[16];
    box_corners(passage_frame(span->poses[FROM], body), low, high, ends);
    box_corners(passage_frame(span->poses[TO], body), low, high, ends + 8);
    return is_ground_under(search->passage->train->scene, middle, ahead, ends, 16, room);
}

static bool are_parts_on_ground(const struct course_search *search, const struct span *span,
                                size_t body) {
    const struct passage_body *shape = &search->builds[body].body;
    for (size_t wheel = 0; wheel < shape->wheel_count; wheel++) {
        struct tyre_sweep tyre = span_tyre(search, span, body, wheel);
        struct vector3 corners[8];
        tyre_corners(&tyre, corners);
        if (!is_ground_under(search->passage->train->scene,
                             passage_frame(span->poses[MIDDLE], body), tyre.axes[MIDDLE], corners,
                             8, tyre.stray + span_tyre_stray(search, span, body, &tyre))) {
            return false;
        }
    }
    if (shape->underside_count == 0) {
        return true;
    }
    struct vector3 low = {metres_of(shape->underside[0].x), shape->ride_height, -shape->width / 2};
    struct vector3 high = {metres_of(shape->underside[shape->underside_count - 1].x), low.y,
                           -low.z};
    for (uint32_t i = 0; i < shape->underside_count; i++) {
        high.y = greater(high.y, metres_of(shape->underside[i].y));
    }
    return is_box_on_ground(search, span, body, low, high, 0);
}

/* Far from any edge, one look does for a body and all its wheels, however they swing. */
bool span_is_on_ground(const struct course_search *search, const struct span *span) {
    for (size_t body = 0; body < search->body_count; body++) {
        const struct build *build = &search->builds[body];
        double swing = greater(build->radii[0], build->radii[build->body.wheel_count > 2 ? 2 : 0]) +
                       build->body.tyre_width + build->pivot_height + span->length;
        if (!is_box_on_ground(search, span, body, build->body.low, build->body.high, swing) &&
            !are_parts_on_ground(search, span, body)) {
            return false;
        }
    }
    return true;
}
