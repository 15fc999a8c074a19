/* Ground that is a sum of sine waves. Each search bounds and subdivides, so that no bump or root
 * can be stepped over. */
#include "model.h"

#include <stdlib.h>

#define FLAT_ENOUGH 1e-10 /* m: a stretch that bulges less is its chord */
#define TOUCHING 1e-9     /* m: noise in the height of a wheel, far from 0 on steep ground */

/* ---- The ground ---- */

struct waves_sample {
    double height, slope, bend, twist; /* f, f', f'' and f''' */
};

static struct waves_sample waves_sample(const struct reference *model, double x) {
    struct waves_sample sum = {0};
    for (size_t i = 0; i < model->input.wave_count; i++) {
        const struct reference_wave *wave = &model->input.waves[i];
        double k = wave->wavenumber;
        double angle = k * x + wave->phase;
        double height = wave->amplitude * sin(angle);
        double slope = wave->amplitude * k * cos(angle);
        sum.height += height;
        sum.slope += slope;
        sum.bend -= height * k * k;
        sum.twist -= slope * k * k;
    }
    return sum;
}

/* The most that the ground can stray, up or down, from a chord this wide. */
static double waves_bulge(const struct reference *model, double width) {
    double sum = 0;
    for (size_t i = 0; i < model->input.wave_count; i++) {
        const struct reference_wave *wave = &model->input.waves[i];
        double angle = wave->wavenumber * width;
        sum += fabs(wave->amplitude) * fmin(2, angle * angle / 8);
    }
    return sum;
}

/* The greatest f'' can be over a stretch this wide, given the sample at its middle. */
static double waves_most_bend(const struct reference *model, struct waves_sample middle,
                              double width) {
    return fmin(model->bounds[2], middle.bend + fabs(middle.twist) * width / 2 +
                                      model->bounds[4] * width * width / 8);
}

static struct reference_sample sample(const struct reference *model, double x) {
    struct waves_sample ground = waves_sample(model, x);
    return (struct reference_sample){ground.height, ground.slope};
}

static struct vector ground_point(const struct reference *model, double x) {
    return (struct vector){x, waves_sample(model, x).height};
}

/* Lowers *least to the distance from the point to the ground between a and b, if that is less. */
static void approach(const struct reference *model, struct vector point, struct vector a,
                     struct vector b, double *least) {
    double bulge = waves_bulge(model, b.x - a.x);
    double to_chord = distance_to_line(point, a, b);
    if (to_chord - bulge >= *least) {
        return;
    }
    *least = fmin(*least, to_chord + bulge);
    if (bulge < FLAT_ENOUGH) {
        return;
    }
    struct vector middle = ground_point(model, (a.x + b.x) / 2);
    if (distance_between(point, a) < distance_between(point, b)) {
        approach(model, point, a, middle, least);
        approach(model, point, middle, b, least);
    } else {
        approach(model, point, middle, b, least);
        approach(model, point, a, middle, least);
    }
}

static double distance_to(const struct reference *model, struct vector point) {
    double least = fabs(point.y - waves_sample(model, point.x).height);
    approach(model, point, ground_point(model, point.x - least),
             ground_point(model, point.x + least), &least);
    return least;
}

/* ---- A wheel at rest on waves: the greatest lift(u) = f(x + u) + sqrt(R^2 - u^2) ----
 *
 * The range of u is halved until each part is either too low to matter or provably concave, and so
 * has at most one peak, which Newton's method finds. */

#define NOISE 1e-8 /* m: a part is dropped only if it is lower than this much below the best */
#define NARROWEST_PART 1e-7 /* m: a part this narrow cannot hide a second peak worth having */
#define SETTLED 1e-11       /* m */
#define NEWTON_ROUNDS 60

struct peak_probe {
    double u;
    struct waves_sample ground;
    double lift, slope; /* lift(u) and its derivative */
};

struct contact_search {
    const struct reference *model;
    double x;
    double highest;         /* of any probe */
    struct peak_probe peak; /* the highest found */
};

static double rim_bend(double radius, double u) {
    double drop = half_chord(radius, u);
    return radius * radius / (drop * drop * drop);
}

static struct peak_probe probe_at(struct contact_search *state, double u) {
    double drop = half_chord(state->model->input.radius, u);
    struct waves_sample ground = waves_sample(state->model, state->x + u);
    state->highest = fmax(state->highest, ground.height + drop);
    return (struct peak_probe){u, ground, ground.height + drop, ground.slope - u / drop};
}

static void climb(struct contact_search *state, double low, double high, struct peak_probe at) {
    for (int round = 0; round < NEWTON_ROUNDS && high - low > SETTLED; round++) {
        double step = at.slope / (rim_bend(state->model->input.radius, at.u) - at.ground.bend);
        if (fabs(step) < SETTLED) {
            break;
        }
        if (at.slope > 0) {
            low = at.u;
        } else {
            high = at.u;
        }
        double next = at.u + step;
        at = probe_at(state, next > low && next < high ? next : (low + high) / 2);
    }
    if (at.lift > state->peak.lift || (at.lift == state->peak.lift && at.u > state->peak.u)) {
        state->peak = at;
    }
}

static void explore(struct contact_search *state, const struct peak_probe *a,
                    const struct peak_probe *b) {
    const struct reference *model = state->model;
    double radius = model->input.radius;
    double width = b->u - a->u;
    double inner = fmax(0, fmax(a->u, -b->u)); /* the least and greatest |u| */
    double outer = fmax(-a->u, b->u);
    double bulge = waves_bulge(model, width);
    double crest = fmin(model->bounds[0], fmax(a->ground.height, b->ground.height) + bulge);
    double ceiling =
        fmin(crest + half_chord(radius, inner),
             fmax(a->lift, b->lift) + bulge + rim_bend(radius, outer) * width * width / 8);
    if (ceiling < state->highest - NOISE) {
        return;
    }
    struct peak_probe middle = probe_at(state, (a->u + b->u) / 2);
    if (waves_most_bend(model, middle.ground, width) < rim_bend(radius, inner) ||
        width < NARROWEST_PART) {
        if (a->slope >= 0 && b->slope <= 0) {
            climb(state, a->u, b->u, middle);
        }
    } else if (a->lift > b->lift) {
        explore(state, a, &middle);
        explore(state, &middle, b);
    } else {
        explore(state, &middle, b);
        explore(state, a, &middle);
    }
}

static struct reference_wheel waves_rest(const struct reference *model, double x) {
    double radius = model->input.radius;
    if (radius == 0) {
        struct vector point = {x, waves_sample(model, x).height};
        return (struct reference_wheel){.centre = point, .contact = point};
    }
    /* The contact is where the rim is as steep as the ground, so never where it is steeper. */
    double too_steep = model->bounds[1] + 0.01;
    double limit = radius * too_steep / sqrt(1 + too_steep * too_steep);
    struct contact_search state = {model, x, -INFINITY, {.lift = -INFINITY}};
    struct peak_probe back = probe_at(&state, -limit);
    struct peak_probe front = probe_at(&state, limit);
    explore(&state, &back, &front);
    return (struct reference_wheel){.centre = {x, state.peak.lift},
                                    .contact = {x + state.peak.u, state.peak.ground.height}};
}

static bool touch(const struct reference *model, double x, struct reference_wheel *wheel) {
    struct waves_sample ground = waves_sample(model, x);
    double rise = model->input.radius / sqrt(1 + ground.slope * ground.slope);
    *wheel = (struct reference_wheel){.centre = {x - ground.slope * rise, ground.height + rise},
                                      .contact = {x, ground.height}};
    return waves_rest(model, wheel->centre.x).centre.y <= wheel->centre.y + TOUCHING;
}

/* ---- A reach on waves: where the centre path first leaves a circle ----
 *
 * A stretch of x is passed over only when the path is provably inside the circle all along it.
 * Otherwise it is halved, and the nearer half is searched first. */

#define NARROWEST_STRETCH 1e-9 /* m */

struct reference_circle {
    const struct reference *model;
    struct vector centre;
    double radius;
};

/* The path is the highest of many shifted copies of the ground. So it bulges above its chord no
 * more than the ground can, and it never falls below the copy that bears wheel a. */
static bool stays_inside(const struct reference_circle *ring, const struct reference_wheel *a,
                         const struct reference_wheel *b) {
    const struct reference *model = ring->model;
    if (distance_between(b->centre, ring->centre) >= ring->radius) {
        return false;
    }
    double width = b->centre.x - a->centre.x;
    double bulge = waves_bulge(model, width);
    double room_a = half_chord(ring->radius, a->centre.x - ring->centre.x);
    double room_b = half_chord(ring->radius, b->centre.x - ring->centre.x);
    double level = model->input.radius - ring->centre.y;
    double y_a = a->centre.y - ring->centre.y;
    double y_b = b->centre.y - ring->centre.y;
    bool under_top =
        level + model->bounds[0] < room_b || (y_a + bulge < room_a && y_b + bulge < room_b);
    if (!under_top || level - model->bounds[0] > -room_b) {
        return under_top;
    }
    double copy_b = y_a + waves_sample(model, a->contact.x + width).height - a->contact.y;
    return y_a - bulge > -room_a && copy_b - bulge > -room_b;
}

/* Wheel a is inside the circle. */
static bool find_exit(const struct reference_circle *ring, const struct reference_wheel *a,
                      const struct reference_wheel *b, struct reference_wheel *exit) {
    double width = b->centre.x - a->centre.x;
    if (width < NARROWEST_STRETCH) {
        double short_by = ring->radius - distance_between(a->centre, ring->centre);
        double over_by = distance_between(b->centre, ring->centre) - ring->radius;
        if (over_by >= 0) {
            *exit = waves_rest(ring->model, a->centre.x + width * short_by / (short_by + over_by));
        }
        return over_by >= 0;
    }
    if (stays_inside(ring, a, b)) {
        return false;
    }
    struct reference_wheel middle = waves_rest(ring->model, a->centre.x + width / 2);
    return find_exit(ring, a, &middle, exit) || find_exit(ring, &middle, b, exit);
}

static struct reference_wheel waves_ahead(const struct reference *model,
                                          const struct reference_wheel *start, struct vector from,
                                          double reach) {
    struct reference_circle ring = {model, from, reach};
    struct reference_wheel beyond = waves_rest(model, from.x + reach + REFERENCE_LSB);
    struct reference_wheel exit = beyond;
    find_exit(&ring, start, &beyond, &exit);
    return exit;
}

/* ---- The length of the centre path on waves ----
 *
 * While the contact moves smoothly, the centre travels the ground's own length plus R times the
 * angle turned. Stretches are halved until that provably holds, which corners the jumps. */

#define FARTHEST 65536.0     /* m from 0: twice Q16.16's span */
#define NARROWEST_ROLL 1e-12 /* m */
#define QUADRATURE_TOLERANCE 1e-13
#define QUADRATURE_DEPTH 12
#define ARRIVED 1e-10 /* m */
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
    if (x - a->centre.x < NARROWEST_ROLL || b->centre.x - x < NARROWEST_ROLL) {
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

static double waves_rolled(struct reference *model, const struct reference_wheel *wheel) {
    return length_to(model, wheel->centre.x);
}

/* Newton's method in a bracket. It starts from the nearest x possible and at most doubles it, so
 * as not to measure far more of the path than it needs. */
static struct reference_wheel waves_roll(struct reference *model, double distance) {
    double sign = copysign(1, distance);
    double high = fmin(fabs(distance), FARTHEST);
    double low = high / hypot(1, model->bounds[1]);
    double x = low;
    struct reference_wheel wheel = waves_rest(model, sign * x);
    for (int round = 0; round < MOST_ROUNDS && high - low > ARRIVED / 100; round++) {
        double to_go = fabs(distance) - fabs(waves_rolled(model, &wheel));
        if (fabs(to_go) < ARRIVED) {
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

static bool prepare(struct reference *model) {
    model->milestone_spacing = 16;
    for (size_t i = 0; i < model->input.wave_count; i++) {
        const struct reference_wave *wave = &model->input.waves[i];
        double bound = fabs(wave->amplitude);
        for (size_t order = 0; order < sizeof model->bounds / sizeof *model->bounds; order++) {
            model->bounds[order] += bound;
            bound *= fabs(wave->wavenumber);
        }
        while (model->milestone_spacing * fabs(wave->wavenumber) > 4) {
            model->milestone_spacing /= 2;
        }
    }
    size_t count = (size_t)(FARTHEST / model->milestone_spacing) + 2;
    model->ahead = (struct reference_milestones){calloc(count, sizeof(double)), 1};
    model->behind = (struct reference_milestones){calloc(count, sizeof(double)), 1};
    return model->ahead.lengths && model->behind.lengths;
}

const struct reference_ground_kind reference_waves_kind = {
    prepare, sample, distance_to, waves_rest, touch, waves_ahead, waves_rolled, waves_roll};
