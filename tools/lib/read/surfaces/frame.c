/* From a file's coordinates to true metres. */
#include "lib/read/surfaces/readers.h"

/* m: coordinates that stay within this are left as they are. */
#define NEAR_ZERO 1000

/* Coordinates whose lengths are this near the truth are taken as true, as those who work in them
 * do. A grade of 25 % is then at most 0.08 % out. UTM keeps to it for 500 km each way. */
#define TRUE_ENOUGH 0.003

struct extent extent_with(struct extent extent, struct vector point) {
    return (struct extent){{lesser(extent.low.x, point.x), lesser(extent.low.y, point.y)},
                           {greater(extent.high.x, point.x), greater(extent.high.y, point.y)}};
}

struct extent extent_of(const struct vector3 *points, size_t count) {
    struct extent box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < count; i++) {
        box = extent_with(box, (struct vector){points[i].x, points[i].y});
    }
    return box;
}

bool extents_meet(struct extent one, struct extent other, double reach) {
    return greater(one.low.x - other.high.x, other.low.x - one.high.x) <= reach &&
           greater(one.low.y - other.high.y, other.low.y - one.high.y) <= reach;
}

bool may_be_degrees(struct extent extent, double widest) {
    return extent.low.x >= -181 && extent.high.x <= 361 && extent.low.y >= -91 &&
           extent.high.y <= 91 && norm(minus(extent.high, extent.low)) <= widest;
}

double origin_near(double low, double high) {
    return low >= -NEAR_ZERO && high <= NEAR_ZERO ? 0 : round((low + high) / 2);
}

struct vector frame_to_plan(const struct plan_frame *frame, struct vector own) {
    struct vector d = minus(own, frame->origin);
    if (!frame->moves) {
        return d;
    }
    struct vector by_x =
        plus(frame->by_x, plus(scaled(frame->by_xx, d.x), scaled(frame->by_xy, d.y)));
    struct vector by_y = plus(frame->by_y, scaled(frame->by_yy, d.y));
    return plus(scaled(by_x, d.x), scaled(by_y, d.y));
}

void frame_rates(const struct plan_frame *frame, struct vector own, struct vector rates[2]) {
    struct vector d = minus(own, frame->origin);
    rates[0] = (struct vector){1, 0};
    rates[1] = (struct vector){0, 1};
    if (frame->moves) {
        rates[0] =
            plus(frame->by_x, plus(scaled(frame->by_xx, 2 * d.x), scaled(frame->by_xy, d.y)));
        rates[1] =
            plus(frame->by_y, plus(scaled(frame->by_yy, 2 * d.y), scaled(frame->by_xy, d.x)));
    }
}

/* Newton's method, from the origin. The squares are small, so a few rounds settle it. */
struct vector frame_to_own(const struct plan_frame *frame, struct vector plan) {
    struct vector own = frame->moves ? frame->origin : plus(frame->origin, plan);
    for (int round = 0; frame->moves && round < 5; round++) {
        struct vector rates[2];
        frame_rates(frame, own, rates);
        struct vector miss = minus(plan, frame_to_plan(frame, own));
        struct vector step = {cross(miss, rates[1]), cross(rates[0], miss)};
        own = plus(own, scaled(step, 1 / cross(rates[0], rates[1])));
    }
    return own;
}

struct vector frame_metres(const struct plan_frame *frame) {
    return frame->moves ? (struct vector){norm(frame->by_x), norm(frame->by_y)}
                        : (struct vector){1, 1};
}

/* Central differences, from where PROJ puts the origin and the eight points round it. The plan is
 * then turned, and mirrored if need be, to lie as the file's own axes do at the origin. */
static bool measure(const struct surface *surface, struct plan_frame *frame) {
    enum { HERE, E, W, N, S, NE, SW, NW, SE, COUNT };
    static const struct vector offsets[COUNT] = {{0, 0}, {1, 0},   {-1, 0}, {0, 1}, {0, -1},
                                                 {1, 1}, {-1, -1}, {-1, 1}, {1, -1}};
    double step = surface->system.is_in_degrees ? 0.002 : 200;
    struct vector3 points[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        struct vector own = plus(frame->origin, scaled(offsets[i], step));
        own = scaled(own, 1 / unit_in_metres(surface->units[0]));
        points[i] = (struct vector3){own.x, own.y, 0};
    }
    if (!system_move_points(surface->system.text, NULL, points, COUNT, surface->file,
                            surface->diagnostics)) {
        return false;
    }
    struct vector3 east = minus3(points[E], points[W]);
    struct vector3 north = minus3(points[N], points[S]);
    struct vector turn = scaled((struct vector){east.x, -east.y}, 1 / norm3(east));
    struct vector at[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        struct vector3 offset = minus3(points[i], points[HERE]);
        at[i] = turned((struct vector){offset.x, offset.y}, turn);
        at[i].y *= copysign(1, cross3(east, north).z);
    }
    frame->by_x = scaled(minus(at[E], at[W]), 0.5 / step);
    frame->by_y = scaled(minus(at[N], at[S]), 0.5 / step);
    frame->by_xx = scaled(plus(at[E], at[W]), 0.5 / (step * step));
    frame->by_yy = scaled(plus(at[N], at[S]), 0.5 / (step * step));
    frame->by_xy = scaled(minus(plus(at[NE], at[SW]), plus(at[NW], at[SE])), 0.25 / (step * step));
    frame->moves = true;
    return true;
}

static bool is_true_at(const struct plan_frame *frame, struct vector own) {
    struct vector rates[2];
    frame_rates(frame, own, rates);
    return fabs(norm(rates[0]) - 1) <= TRUE_ENOUGH && fabs(norm(rates[1]) - 1) <= TRUE_ENOUGH &&
           fabs(dot(rates[0], rates[1])) <= TRUE_ENOUGH;
}

bool surface_find_frame(struct surface *surface) {
    const struct gis_system *system = &surface->system;
    struct extent box = surface->extent;
    struct plan_frame *frame = &surface->frame;
    frame->origin = system->is_in_degrees ? between(box.low, box.high, 0.5)
                                          : (struct vector){origin_near(box.low.x, box.high.x),
                                                            origin_near(box.low.y, box.high.y)};
    /* A system whose unit has been overruled does not describe this file. */
    bool is_believed =
        system->is_in_degrees || fabs(system->unit / unit_in_metres(surface->units[0]) - 1) < 1e-4;
    if (!system_is_on_globe(system) || !is_believed) {
        return true;
    }
    if (!measure(surface, frame)) {
        return false;
    }
    frame->moves = !is_true_at(frame, box.low) || !is_true_at(frame, box.high);
    return true;
}
