/* The length of the centre path on waves.
 *
 * While the contact moves smoothly, the centre travels the ground's own length plus R times the
 * angle turned. Stretches are halved until that provably holds, which corners the jumps. */
#include "model.h"

#include <stdlib.h>

#define FARTHEST 65536.0 /* m from 0: twice Q16.16's span */
#define NARROWEST 1e-12  /* m */
#define QUADRATURE_TOLERANCE 1e-13
#define QUADRATURE_DEPTH 12
#define SETTLED 1e-10 /* m */
#define AIMED_ROUNDS 10
#define MOST_ROUNDS 150

/* The ground's length, by Gauss and Legendre's five points. */
static double gauss_length(const struct reference *model, double from, double width) {
    static const double nodes[] = {-0.9061798459386640, -0.5384693101056831, 0, 0.5384693101056831,
                                   0.9061798459386640};
    static const double weights[] = {0.2369268850561891, 0.4786286704993665, 0.5688888888888889,
                                     0.4786286704993665, 0.2369268850561891};
    double sum = 0;
    for (size_t i = 0; i < sizeof nodes / sizeof *nodes; i++) {
        double slope = waves_sample(model, from + width * (1 + nodes[i]) / 2).slope;
        sum += weights[i] * sqrt(1 + slope * slope);
    }
    return sum * width / 2;
}

static double ground_length(const struct reference *model, double from, double width, int depth) {
    double half = width / 2;
    double halves = gauss_length(model, from, half) + gauss_length(model, from + half, half);
    /* Far from 0, rounding x is noise that no halving removes. */
    double tolerance = QUADRATURE_TOLERANCE * (1 + fabs(from));
    if (depth == 0 || fabs(halves - gauss_length(model, from, width)) < tolerance) {
        return halves;
    }
    return ground_length(model, from, half, depth - 1) +
           ground_length(model, from + half, half, depth - 1);
}

/* Whether the ground between two contacts is nowhere as tight as the wheel. */
static bool fits_wheel(const struct reference *model, double from, double width) {
    struct waves_sample middle = waves_sample(model, from + width / 2);
    double least_slope = fmax(0, fabs(middle.slope) - model->bounds[2] * width / 2);
    return model->input.radius * waves_most_bend(model, middle, width) <
           pow(1 + least_slope * least_slope, 1.5);
}

static double slope_under(const struct reference *model, const struct reference_wheel *wheel) {
    return waves_sample(model, wheel->contact.x).slope;
}

/* How far a wheel's centre is along the path from the centre that its contact implies. The contact
 * is known only roughly, since the height hardly depends on it. */
static double slip(const struct reference *model, const struct reference_wheel *wheel) {
    double slope = slope_under(model, wheel);
    return (wheel->centre.x - wheel->contact.x + (wheel->centre.y - wheel->contact.y) * slope) /
           sqrt(1 + slope * slope);
}

static double path_length(const struct reference *model, const struct reference_wheel *a,
                          const struct reference_wheel *b) {
    double width = b->contact.x - a->contact.x;
    if (fits_wheel(model, a->contact.x, width)) {
        double turn = atan(slope_under(model, a)) - atan(slope_under(model, b));
        return ground_length(model, a->contact.x, width, QUADRATURE_DEPTH) +
               model->input.radius * turn + slip(model, b) - slip(model, a);
    }
    double x = (a->centre.x + b->centre.x) / 2;
    if (x - a->centre.x < NARROWEST || b->centre.x - x < NARROWEST) {
        return (b->centre.x - a->centre.x) *
               (hypot(1, slope_under(model, a)) + hypot(1, slope_under(model, b))) / 2;
    }
    struct reference_wheel middle = waves_rest(model, x);
    return path_length(model, a, &middle) + path_length(model, &middle, b);
}

/* Signed. */
static double length_between(const struct reference *model, double from, double to) {
    struct reference_wheel a = waves_rest(model, fmin(from, to));
    struct reference_wheel b = waves_rest(model, fmax(from, to));
    return copysign(path_length(model, &a, &b), to - from);
}

bool waves_prepare_milestones(struct reference *model) {
    model->milestone_spacing = 16;
    for (size_t i = 0; i < model->input.wave_count; i++) {
        while (model->milestone_spacing * fabs(model->input.waves[i].wavenumber) > 4) {
            model->milestone_spacing /= 2;
        }
    }
    size_t count = (size_t)(FARTHEST / model->milestone_spacing) + 2;
    model->ahead = (struct reference_milestones){calloc(count, sizeof(double)), 1};
    model->behind = (struct reference_milestones){calloc(count, sizeof(double)), 1};
    return model->ahead.lengths && model->behind.lengths;
}

/* `spacing` is negative behind 0, and then so is the length. */
static double milestone(struct reference *model, double spacing, size_t index) {
    struct reference_milestones *side = spacing > 0 ? &model->ahead : &model->behind;
    for (; side->known <= index; side->known++) {
        double x = (double)side->known * spacing;
        side->lengths[side->known] =
            side->lengths[side->known - 1] + length_between(model, x - spacing, x);
    }
    return side->lengths[index];
}

static double length_from_milestone(struct reference *model, double x) {
    double spacing = copysign(model->milestone_spacing, x);
    size_t index = (size_t)(fmin(fabs(x), FARTHEST) / model->milestone_spacing);
    return milestone(model, spacing, index) + length_between(model, (double)index * spacing, x);
}

/* One wave repeats itself. */
static double period_of(const struct reference *model) {
    double wavenumber = model->input.wave_count == 1 ? model->input.waves[0].wavenumber : 0;
    return wavenumber != 0 ? 2 * M_PI / fabs(wavenumber) : INFINITY;
}

static double length_to(struct reference *model, double x) {
    double period = period_of(model);
    double whole = trunc(x / period);
    if (whole == 0) {
        return length_from_milestone(model, x);
    }
    return whole * length_from_milestone(model, period) +
           length_from_milestone(model, x - whole * period);
}

double waves_rolled(struct reference *model, const struct reference_wheel *wheel) {
    return length_to(model, wheel->centre.x);
}

/* Newton's method in a bracket. It starts from the nearest x possible and at most doubles it, so
 * as not to measure far more of the path than it needs. */
struct reference_wheel waves_roll(struct reference *model, double distance) {
    double sign = copysign(1, distance);
    double high = fmin(fabs(distance), FARTHEST);
    double low = high / hypot(1, model->bounds[1]);
    double x = low;
    struct reference_wheel wheel = waves_rest(model, sign * x);
    for (int round = 0; round < MOST_ROUNDS && high - low > SETTLED / 100; round++) {
        double to_go = fabs(distance) - fabs(waves_rolled(model, &wheel));
        if (fabs(to_go) < SETTLED) {
            break;
        }
        if (to_go > 0) {
            low = x;
        } else {
            high = x;
        }
        double next = x + to_go / hypot(1, slope_under(model, &wheel));
        /* On rough ground Newton's steps can circle, so later every other round halves. */
        bool trusted = next > low && next < high && (round < AIMED_ROUNDS || round % 2 == 0);
        x = fmin(2 * x, trusted ? next : (low + high) / 2);
        wheel = waves_rest(model, sign * x);
    }
    return wheel;
}
