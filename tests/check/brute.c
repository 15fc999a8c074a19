#include "brute.h"

#define SCAN_STEP 0.004

static void copy_line(struct brute_line *line, const trundle_point *points, size_t count,
                      bool reflect) {
    for (size_t i = 0; i < count; i++) {
        struct vector point = vector_of(points[reflect ? count - 1 - i : i]);
        line->points[line->count++] = (struct vector){reflect ? -point.x : point.x, point.y};
    }
}

static void copy_ground(struct brute_line *line, const trundle_ground *ground, bool reflect) {
    line->count = 1;
    copy_line(line, ground->points, ground->count, reflect);
    line->points[0] = (struct vector){-1000, line->points[1].y};
    line->points[line->count++] = (struct vector){1000, line->points[ground->count].y};
}

void brute_start(struct brute *brute, const struct sweep_request *request,
                 enum sweep_direction direction) {
    bool backward = direction == SWEEP_BACKWARD;
    brute->train = request->train;
    brute->ceiling.count = 0;
    copy_ground(&brute->ground, &request->ground, backward);
    copy_ground(&brute->mirrored_ground, &request->ground, !backward);
    copy_line(&brute->ceiling, request->ceiling, request->ceiling_count, backward);
}

/* ---- Wheels ---- */

static double height_on(struct vector a, struct vector b, double x) {
    return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
}

/* On the ground from point `first` on. */
static double rest_from(const struct brute_line *ground, size_t first, double radius, double x) {
    double highest = -INFINITY;
    for (size_t i = first; i + 1 < ground->count && ground->points[i].x <= x + radius; i++) {
        struct vector a = ground->points[i];
        struct vector b = ground->points[i + 1];
        if (b.x < x - radius) {
            continue;
        }
        if (a.x >= x - radius) {
            highest = fmax(highest, a.y + sqrt(fmax(0, radius * radius - (a.x - x) * (a.x - x))));
        }
        if (b.x == a.x) {
            continue;
        }
        double length = norm(minus(b, a));
        double contact = x + radius * (b.y - a.y) / length;
        if (contact >= a.x && contact <= b.x) {
            highest = fmax(highest, height_on(a, b, contact) + radius * (b.x - a.x) / length);
        }
    }
    return highest;
}

double brute_centre_height(const struct brute_line *ground, double radius, double x) {
    return rest_from(ground, 0, radius, x);
}

struct brute_link {
    const struct brute_line *ground;
    double radius, length;
    struct vector anchor;
};

/* How much further than the link's length the centre at x is. */
static double excess(const struct brute_link *link, double x) {
    struct vector centre = {x, brute_centre_height(link->ground, link->radius, x)};
    return norm(minus(centre, link->anchor)) - link->length;
}

/* The next x to try: a step on, or sooner where the centre may meet a wall, turn a corner, or be at
 * its furthest round one. */
static double next_trial(const struct brute_link *link, double x) {
    double radius = link->radius;
    double next = x + fmax(1e-5, fmin(-excess(link, x) / 8, SCAN_STEP));
    for (size_t i = 0; i < link->ground->count && link->ground->points[i].x - radius < next; i++) {
        struct vector pivot = link->ground->points[i];
        double furthest = radius * (pivot.x - link->anchor.x) / norm(minus(pivot, link->anchor));
        double offsets[] = {-radius - 1e-10, -radius + 1e-10, furthest, radius - 1e-10,
                            radius + 1e-10};
        for (size_t j = 0; j < sizeof offsets / sizeof *offsets; j++) {
            if (pivot.x + offsets[j] > x) {
                next = fmin(next, pivot.x + offsets[j]);
            }
        }
    }
    return next;
}

static bool reach(const struct brute_link *link, struct vector *centre) {
    struct vector anchor = link->anchor;
    if (excess(link, anchor.x) >= 0) {
        return false;
    }
    double rise = 0;
    for (size_t i = 0; i < link->ground->count; i++) {
        rise = fmax(rise, fabs(link->ground->points[i].y + link->radius - anchor.y));
    }
    double near = anchor.x + fmax(0, sqrt(fmax(0, pow(link->length, 2) - rise * rise)) - 1e-6);
    double far = near;
    while (excess(link, far) < 0) {
        near = far;
        far = next_trial(link, far);
    }
    while (far - near > 1e-11) {
        double middle = (near + far) / 2;
        *(excess(link, middle) >= 0 ? &far : &near) = middle;
    }
    /* On the circle, which also serves for a wheel against a wall. */
    rise = brute_centre_height(link->ground, link->radius, far) - anchor.y;
    double on_circle = sqrt(fmax(0, pow(link->length, 2) - pow(far - anchor.x, 2)));
    *centre = (struct vector){far, anchor.y + copysign(on_circle, rise)};
    return true;
}

/* ---- Bodies ---- */

struct vector brute_point(const struct brute *brute, const struct brute_pose *pose, uint32_t body,
                          struct vector point) {
    struct vector axle = body ? pose->trailers[body - 1].centre : pose->rear;
    double pitch = body ? pose->trailers[body - 1].pitch : pose->pitch;
    double up = point.y - metres_of(body ? brute->train.trailers[body - 1].radius
                                         : brute->train.vehicle.radius);
    return (struct vector){axle.x + point.x * cos(pitch) - up * sin(pitch),
                           axle.y + point.x * sin(pitch) + up * cos(pitch)};
}

static bool tow(const struct brute *brute, uint32_t index, struct brute_pose *pose) {
    const trundle_trailer *trailer = &brute->train.trailers[index];
    trundle_point ahead = index ? trailer[-1].hitch : brute->train.vehicle.hitch;
    struct vector hitch = brute_point(brute, pose, index, vector_of(ahead));
    double along = metres_of(trailer->coupling.x);
    double up = metres_of(trailer->coupling.y - trailer->radius);
    struct brute_link link = {
        &brute->mirrored_ground, metres_of(trailer->radius), hypot(along, up), {-hitch.x, hitch.y}};
    struct vector centre;
    if (!reach(&link, &centre)) {
        return false;
    }
    pose->trailers[index].centre = (struct vector){-centre.x, centre.y};
    pose->trailers[index].pitch = atan2(hitch.y - centre.y, hitch.x + centre.x) - atan2(up, along);
    return true;
}

bool brute_place(const struct brute *brute, double x, struct brute_pose *pose) {
    const trundle_vehicle *vehicle = &brute->train.vehicle;
    double radius = metres_of(vehicle->radius);
    double front_radius = metres_of(trundle_front_radius(vehicle));
    double wheelbase = metres_of(vehicle->wheelbase);
    *pose = (struct brute_pose){.rear = {x, brute_centre_height(&brute->ground, radius, x)}};
    struct brute_link link = {&brute->ground, front_radius, hypot(wheelbase, front_radius - radius),
                              pose->rear};
    bool placed = reach(&link, &pose->front);
    pose->pitch = atan2(pose->front.y - pose->rear.y, pose->front.x - x) -
                  atan2(front_radius - radius, wheelbase);
    for (uint32_t i = 0; placed && i < brute->train.trailer_count; i++) {
        placed = tow(brute, i, pose);
    }
    return placed;
}

/* ---- Gaps ---- */

/* The least height of the line from a to b over that from p to q, which is at an end of one. */
static double gap_between(struct vector a, struct vector b, struct vector p, struct vector q) {
    struct vector upper[] = {a, b};
    struct vector lower[] = {p, q};
    double least = INFINITY;
    for (int end = 0; end < 2; end++) {
        if (p.x != q.x && upper[end].x >= fmin(p.x, q.x) && upper[end].x <= fmax(p.x, q.x)) {
            least = fmin(least, upper[end].y - height_on(p, q, upper[end].x));
        }
        if (a.x != b.x && lower[end].x >= fmin(a.x, b.x) && lower[end].x <= fmax(a.x, b.x)) {
            least = fmin(least, height_on(a, b, lower[end].x) - lower[end].y);
        }
    }
    return least;
}

static uint32_t underside_of(const struct brute *brute, uint32_t body,
                             const trundle_point **corners) {
    const struct sweep_train *train = &brute->train;
    *corners = body ? train->trailers[body - 1].underside : train->vehicle.underside;
    return body ? train->trailers[body - 1].underside_count : train->vehicle.underside_count;
}

double brute_gap(const struct brute *brute, const struct brute_pose *pose, struct vector move) {
    const struct vector *ground = brute->ground.points;
    double least = INFINITY;
    for (uint32_t body = 0; body <= brute->train.trailer_count; body++) {
        const trundle_point *corners = NULL;
        uint32_t count = underside_of(brute, body, &corners);
        struct vector before = {0, 0};
        for (uint32_t i = 0; i < count; i++) {
            struct vector lifted = plus(vector_of(corners[i]), (struct vector){0, move.y});
            struct vector corner = brute_point(brute, pose, body, lifted);
            corner.x += move.x;
            for (size_t j = 1; i > 0 && j < brute->ground.count; j++) {
                least = fmin(least, gap_between(before, corner, ground[j - 1], ground[j]));
            }
            before = corner;
        }
    }
    return least;
}

double brute_headroom(const struct brute *brute, const struct brute_pose *pose, double shift) {
    const struct vector *ceiling = brute->ceiling.points;
    double least = INFINITY;
    for (uint32_t body = 0; body <= brute->train.trailer_count; body++) {
        const trundle_point *corners = NULL;
        uint32_t count = underside_of(brute, body, &corners);
        struct vector top[2];
        for (uint32_t end = 0; end < 2; end++) {
            struct vector corner = {metres_of(corners[end ? count - 1 : 0].x),
                                    brute->train.heights[body]};
            top[end] = plus(brute_point(brute, pose, body, corner), (struct vector){shift, 0});
        }
        for (size_t j = 1; j < brute->ceiling.count; j++) {
            least = fmin(least, gap_between(ceiling[j - 1], ceiling[j], top[0], top[1]));
        }
    }
    return least;
}

/* ---- Climbs ---- */

static bool is_steep(struct vector from, struct vector to, double degrees) {
    return atan2(to.y - from.y, to.x - from.x) > degrees * M_PI / 180;
}

/* Rolls up to a foot in small steps, and then in smaller ones, until the ground from the foot on
 * would hold the wheel as high as all the ground does. Returns the wheel's lowest point. */
static struct vector bottom_on_meeting(const struct brute_line *ground, double radius,
                                       size_t foot) {
    if (radius == 0) { /* it may come along the top of a slot with no width */
        struct vector at = ground->points[foot];
        return (struct vector){at.x, fmax(at.y, rest_from(ground, 0, 0, at.x - 1e-9))};
    }
    double x = ground->points[foot].x - radius - 1e-3;
    while (ground->points[foot - 1].x == ground->points[foot].x) {
        foot--;
    }
    for (int digits = 3; digits <= 8; digits++) {
        double step = pow(10, -digits);
        while (rest_from(ground, foot, radius, x + step) < rest_from(ground, 0, radius, x + step)) {
            x += step;
        }
    }
    return (struct vector){x, brute_centre_height(ground, radius, x) - radius};
}

/* The top of the face that goes on from a segment, for a wheel that touches it at x = `wheel.x`
 * with its bottom at `wheel.y`. A steeper face than the rule's must have narrower ledges too. */
static double top_from(const struct brute_line *ground, size_t segment, double radius,
                       struct vector wheel, double degrees) {
    const struct vector *points = ground->points;
    struct vector top = points[segment + 1];
    for (size_t i = segment + 1; i + 1 < ground->count; i++) {
        double widest = fmax(radius / 2, (top.y - wheel.y) / 4) / tan(degrees * M_PI / 180);
        bool goes_on = points[i].x == top.x || is_steep(wheel, points[i + 1], degrees);
        if (points[i].x - top.x <= widest && goes_on && points[i + 1].y > top.y &&
            is_steep(points[i], points[i + 1], degrees)) {
            top = points[i + 1];
        }
    }
    return top.y;
}

double brute_climb(const struct brute_line *ground, double radius, double degrees) {
    const struct vector *points = ground->points;
    double most = 0;
    for (size_t foot = 1; foot + 1 < ground->count; foot++) {
        if (!is_steep(points[foot], points[foot + 1], degrees)) {
            continue;
        }
        struct vector bottom = bottom_on_meeting(ground, radius, foot);
        struct vector centre = {bottom.x, bottom.y + radius};
        struct vector line = minus(points[foot + 1], points[foot]);
        double share = fmax(0, fmin(dot(minus(centre, points[foot]), line) / dot(line, line), 1));
        struct vector contact = plus(points[foot], scaled(line, share));
        if (norm(minus(contact, centre)) < radius + 1e-5 && contact.x >= centre.x) {
            struct vector wheel = {contact.x, bottom.y};
            most = fmax(most, top_from(ground, foot, radius, wheel, degrees) - bottom.y);
        }
    }
    return most;
}
