/* The definitions, worked out by trying everything. */
#include "support.h"

double ground_height(const struct world *w, double x) {
    double height = 0;
    for (uint32_t i = 0; i < w->wave_count; i++) {
        const trundle_wave *wave = &w->waves[i];
        height += real(wave->amplitude) * sin(real(wave->wavenumber) * x + real(wave->phase));
    }
    if (w->point_count == 0) {
        return height;
    }
    const trundle_point *last = &w->points[w->point_count - 1];
    height = x <= real(w->points->x) ? real(w->points->y)
             : x >= real(last->x)    ? real(last->y)
                                     : -INFINITY;
    for (const trundle_point *p = w->points; p <= last; p++) {
        if (real(p->x) == x) {
            height = fmax(height, real(p->y));
        } else if (p < last && real(p->x) < x && x < real(p[1].x)) {
            height = real(p->y) +
                     (real(p[1].y) - real(p->y)) * (x - real(p->x)) / (real(p[1].x) - real(p->x));
        }
    }
    return height;
}

typedef double score(const struct world *w, double x, double y, double offset);

/* Samples finely, and polishes every sample that beats its neighbours by ternary search. */
static double best_score(score *rate, const struct world *w, double x, double y, double reach) {
    double wavenumber = 0;
    for (uint32_t i = 0; i < w->wave_count; i++) {
        wavenumber = fmax(wavenumber, fabs(real(w->waves[i].wavenumber)));
    }
    int32_t steps = 30 + (int32_t)(reach * wavenumber * 12);
    double step = 2 * reach / steps;
    double best = -INFINITY;
    double before = -INFINITY;
    double here = rate(w, x, y, -reach);
    for (int32_t i = 0; i <= steps; i++) {
        double after = i == steps ? -INFINITY : rate(w, x, y, -reach + (i + 1) * step);
        if (here >= before && here >= after) {
            double low = fmax(-reach, -reach + (i - 1) * step);
            double high = fmin(reach, -reach + (i + 1) * step);
            while (high - low > 1e-8) {
                double third = (high - low) / 3;
                if (rate(w, x, y, low + third) < rate(w, x, y, high - third)) {
                    low += third;
                } else {
                    high -= third;
                }
            }
            best = fmax(best, fmax(here, rate(w, x, y, (low + high) / 2)));
        }
        before = here;
        here = after;
    }
    return best;
}

static double centre_height(const struct world *w, double x, double radius, double offset) {
    return ground_height(w, x + offset) + sqrt(fmax(0, radius * radius - offset * offset));
}

static double nearness(const struct world *w, double x, double y, double offset) {
    return -hypot(offset, ground_height(w, x + offset) - y);
}

double path_height(const struct world *w, double x) {
    double radius = real(w->vehicle.radius);
    double height = ground_height(w, x) + radius;
    if (w->point_count == 0) {
        return radius == 0 ? height : best_score(centre_height, w, x, radius, radius);
    }
    for (const trundle_point *p = w->points; p < w->points + w->point_count; p++) {
        double offset = real(p->x) - x;
        if (fabs(offset) <= radius) {
            height = fmax(height, real(p->y) + sqrt(radius * radius - offset * offset));
        }
        if (p > w->points && p->x > p[-1].x) {
            double slope = (real(p->y) - real(p[-1].y)) / (real(p->x) - real(p[-1].x));
            double lean = radius * slope / hypot(1, slope);
            if (lean < offset && lean > real(p[-1].x) - x) {
                height =
                    fmax(height, real(p->y) + slope * (lean - offset) + radius / hypot(1, slope));
            }
        }
    }
    return height;
}

static double distance_to_segment(double x, double y, double x0, double y0, double x1, double y1) {
    double squared = (x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0);
    double t = squared == 0
                   ? 0
                   : fmax(0, fmin(1, ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / squared));
    return hypot(x - x0 - t * (x1 - x0), y - y0 - t * (y1 - y0));
}

double wheel_gap(const struct world *w, double x, double y) {
    double radius = real(w->vehicle.radius);
    double distance = INFINITY;
    if (w->point_count == 0) {
        distance = -best_score(nearness, w, x, y, radius + 4 * LSB);
    }
    for (uint32_t i = 0; w->point_count > 0 && i <= w->point_count; i++) {
        const trundle_point *a = &w->points[i > 0 ? i - 1 : 0];
        const trundle_point *b = &w->points[i < w->point_count ? i : i - 1];
        distance = fmin(distance,
                        distance_to_segment(x, y, i > 0 ? real(a->x) : -40000, real(a->y),
                                            i < w->point_count ? real(b->x) : 40000, real(b->y)));
    }
    return (y < ground_height(w, x) ? -distance : distance) - radius;
}
