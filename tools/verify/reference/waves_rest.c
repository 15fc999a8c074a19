/* A wheel at rest on waves: the greatest lift(u) = f(x + u) + sqrt(R^2 - u^2).
 *
 * The range of u is halved until each part is either too low to matter or provably concave, and so
 * has at most one peak, which Newton's method finds. */
#include "model.h"

#define NOISE 1e-8     /* m: a part is dropped only if it is lower than this much below the best */
#define NARROWEST 1e-7 /* m: a part this narrow cannot hide a second peak worth having */
#define SETTLED 1e-11  /* m */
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
        width < NARROWEST) {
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

struct reference_wheel waves_rest(const struct reference *model, double x) {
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
