#include "brute.h"

#include <math.h>

#define SCAN_STEP 0.004

struct brute brute_of(const trundle_scene *scene, enum sweep_direction direction) {
    const trundle_vehicle *vehicle = &scene->vehicle;
    size_t count = scene->ground.count;
    struct brute brute = {.ground_count = count + 2,
                          .underside_count = vehicle->underside_count,
                          .radius = vehicle->radius / 65536.0,
                          .wheelbase = vehicle->wheelbase / 65536.0};
    bool backward = direction == SWEEP_BACKWARD;
    for (size_t i = 0; i < count; i++) {
        trundle_point point = scene->ground.points[backward ? count - 1 - i : i];
        brute.ground[i + 1] =
            (struct vector){(backward ? -point.x : point.x) / 65536.0, point.y / 65536.0};
    }
    brute.ground[0] = (struct vector){-1000, brute.ground[1].y};
    brute.ground[count + 1] = (struct vector){1000, brute.ground[count].y};
    for (size_t i = 0; i < brute.underside_count; i++) {
        brute.underside[i] =
            (struct vector){vehicle->underside[i].x / 65536.0, vehicle->underside[i].y / 65536.0};
    }
    return brute;
}

static double height_on(struct vector a, struct vector b, double x) {
    return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
}

double brute_centre_height(const struct brute *brute, double x) {
    double radius = brute->radius;
    double highest = -INFINITY;
    for (size_t i = 1; i < brute->ground_count && brute->ground[i - 1].x <= x + radius; i++) {
        struct vector a = brute->ground[i - 1];
        struct vector b = brute->ground[i];
        if (b.x < x - radius) {
            continue;
        }
        if (b.x <= x + radius) {
            highest = fmax(highest, b.y + sqrt(fmax(0, radius * radius - (b.x - x) * (b.x - x))));
        }
        if (b.x == a.x) {
            continue;
        }
        double length = sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
        double contact = x + radius * (b.y - a.y) / length;
        if (contact >= a.x && contact <= b.x) {
            highest = fmax(highest, height_on(a, b, contact) + radius * (b.x - a.x) / length);
        }
    }
    return highest;
}

/* How much further than a wheelbase the centre at x is. */
static double excess(const struct brute *brute, struct vector rear, double x) {
    double rise = brute_centre_height(brute, x) - rear.y;
    return sqrt((x - rear.x) * (x - rear.x) + rise * rise) - brute->wheelbase;
}

/* The next x to try: a step on, or sooner where the centre may meet a wall, turn a corner, or be at
 * its furthest round one. */
static double next_trial(const struct brute *brute, struct vector rear, double x) {
    double radius = brute->radius;
    double next = x + fmax(1e-5, fmin(-excess(brute, rear, x) / 8, SCAN_STEP));
    for (size_t i = 0; i < brute->ground_count && brute->ground[i].x - radius < next; i++) {
        struct vector pivot = brute->ground[i];
        double furthest = radius * (pivot.x - rear.x) / hypot(pivot.x - rear.x, pivot.y - rear.y);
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

struct vector brute_front(const struct brute *brute, struct vector rear) {
    double lowest = rear.y;
    double highest = rear.y;
    for (size_t i = 0; i < brute->ground_count; i++) {
        lowest = fmin(lowest, brute->ground[i].y + brute->radius);
        highest = fmax(highest, brute->ground[i].y + brute->radius);
    }
    double rise = fmax(highest - rear.y, rear.y - lowest);
    double near = rear.x + sqrt(fmax(0, pow(brute->wheelbase, 2) - rise * rise)) - 1e-6;
    double far = near;
    while (excess(brute, rear, far) < 0) {
        near = far;
        far = next_trial(brute, rear, far);
    }
    while (far - near > 1e-11) {
        double middle = (near + far) / 2;
        *(excess(brute, rear, middle) >= 0 ? &far : &near) = middle;
    }
    /* On the circle, which also serves for a wheel against a wall. */
    rise = brute_centre_height(brute, far) - rear.y;
    double on_circle = sqrt(fmax(0, pow(brute->wheelbase, 2) - pow(far - rear.x, 2)));
    return (struct vector){far, rear.y + copysign(on_circle, rise)};
}

/* The least height of one line over another, which is at an end of one of them. */
static double gap_between(struct vector a, struct vector b, struct vector p, struct vector q) {
    double least = INFINITY;
    if (p.x < q.x && a.x >= p.x && a.x <= q.x) {
        least = fmin(least, a.y - height_on(p, q, a.x));
    }
    if (p.x < q.x && b.x >= p.x && b.x <= q.x) {
        least = fmin(least, b.y - height_on(p, q, b.x));
    }
    if (a.x != b.x && p.x >= fmin(a.x, b.x) && p.x <= fmax(a.x, b.x)) {
        least = fmin(least, height_on(a, b, p.x) - p.y);
    }
    return least;
}

double brute_gap(const struct brute *brute, struct vector rear, struct vector front, double lift,
                 double shift) {
    double cosine = (front.x - rear.x) / brute->wheelbase;
    double sine = (front.y - rear.y) / brute->wheelbase;
    double least = INFINITY;
    struct vector before = {0, 0};
    for (size_t i = 0; i < brute->underside_count; i++) {
        double along = brute->underside[i].x;
        double up = brute->underside[i].y + lift - brute->radius;
        struct vector corner = {rear.x + shift + along * cosine - up * sine,
                                rear.y + along * sine + up * cosine};
        for (size_t j = 1; i > 0 && j < brute->ground_count; j++) {
            least =
                fmin(least, gap_between(before, corner, brute->ground[j - 1], brute->ground[j]));
        }
        before = corner;
    }
    return least;
}
