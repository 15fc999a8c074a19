/* A pose solved again in MPFR. Each wheel keeps the wave, line, arc or wall that bears it, so one
 * number says where it is, and the secant method finds that number. */
#include "model.h"

#include <mpfr.h>

#define BITS 256
#define ROUND MPFR_RNDN
#define FIRST_STEP 1e-13
#define SOLVED 1e-30 /* m */
#define SECANT_ROUNDS 100

struct precise_point {
    mpfr_t x, y;
};

/* What a wheel's centre must satisfy: a distance from a point, or else an x. */
struct secant_goal {
    const struct precise_point *from;
    double value;
};

/* Moves a contact to its centre, given any vector along the ground. */
static void lift(struct precise_point *point, mpfr_t run, mpfr_t rise, double radius) {
    MPFR_DECL_INIT(scale, BITS);
    mpfr_hypot(scale, run, rise, ROUND);
    mpfr_d_div(scale, radius, scale, ROUND);
    mpfr_fma(point->y, scale, run, point->y, ROUND);
    mpfr_neg(scale, scale, ROUND);
    mpfr_fma(point->x, scale, rise, point->x, ROUND);
}

static void sample_waves(const struct reference_input *input, mpfr_t x, mpfr_t height,
                         mpfr_t slope) {
    MPFR_DECL_INIT(angle, BITS);
    MPFR_DECL_INIT(sine, BITS);
    MPFR_DECL_INIT(cosine, BITS);
    mpfr_set_zero(height, 1);
    mpfr_set_zero(slope, 1);
    for (size_t i = 0; i < input->wave_count; i++) {
        const struct reference_wave *wave = &input->waves[i];
        mpfr_mul_d(angle, x, wave->wavenumber, ROUND);
        mpfr_add_d(angle, angle, wave->phase, ROUND);
        mpfr_sin_cos(sine, cosine, angle, ROUND);
        mpfr_mul_d(sine, sine, wave->amplitude, ROUND);
        mpfr_mul_d(cosine, cosine, wave->amplitude, ROUND);
        mpfr_mul_d(cosine, cosine, wave->wavenumber, ROUND);
        mpfr_add(height, height, sine, ROUND);
        mpfr_add(slope, slope, cosine, ROUND);
    }
}

/* The one number: an arc's heading, a wall's y, or else the contact's x. */
static double parameter_of(const struct reference_wheel *wheel) {
    if (wheel->shape == REFERENCE_ARC) {
        return atan2(wheel->a.x - wheel->centre.x, wheel->centre.y - wheel->a.y);
    }
    return wheel->shape == REFERENCE_WALL ? wheel->centre.y : wheel->contact.x;
}

static void centre_at(const struct reference_input *input, const struct reference_wheel *wheel,
                      mpfr_t parameter, struct precise_point *centre) {
    MPFR_DECL_INIT(run, BITS);
    MPFR_DECL_INIT(rise, BITS);
    mpfr_set(centre->x, parameter, ROUND);
    mpfr_set_ui(run, 1, ROUND);
    switch (wheel->shape) {
    case REFERENCE_WAVE:
        sample_waves(input, parameter, centre->y, rise);
        break;
    case REFERENCE_LINE:
        mpfr_set_d(rise, wheel->b.y - wheel->a.y, ROUND);
        mpfr_div_d(rise, rise, wheel->b.x - wheel->a.x, ROUND);
        mpfr_sub_d(centre->y, parameter, wheel->a.x, ROUND);
        mpfr_mul(centre->y, centre->y, rise, ROUND);
        mpfr_add_d(centre->y, centre->y, wheel->a.y, ROUND);
        break;
    case REFERENCE_ARC:
        mpfr_set_d(centre->x, wheel->a.x, ROUND);
        mpfr_set_d(centre->y, wheel->a.y, ROUND);
        mpfr_sin_cos(rise, run, parameter, ROUND);
        break;
    case REFERENCE_WALL:
        mpfr_set_d(centre->x, wheel->centre.x, ROUND);
        mpfr_set(centre->y, parameter, ROUND);
        return;
    }
    lift(centre, run, rise, input->radius);
}

static void measure_miss(const struct precise_point *centre, const struct secant_goal *aim,
                         mpfr_t miss) {
    mpfr_set(miss, centre->x, ROUND);
    if (aim->from) {
        MPFR_DECL_INIT(rise, BITS);
        mpfr_sub(miss, miss, aim->from->x, ROUND);
        mpfr_sub(rise, centre->y, aim->from->y, ROUND);
        mpfr_hypot(miss, miss, rise, ROUND);
    }
    mpfr_sub_d(miss, miss, aim->value, ROUND);
}

/* With no goal, the wheel stays at `start`. */
static void solve(const struct reference_input *input, struct reference_wheel *wheel, double start,
                  const struct secant_goal *aim, struct precise_point *centre) {
    MPFR_DECL_INIT(parameter, BITS);
    MPFR_DECL_INIT(step, BITS);
    MPFR_DECL_INIT(miss, BITS);
    MPFR_DECL_INIT(last_miss, BITS);
    mpfr_set_d(parameter, start, ROUND);
    mpfr_set_d(step, FIRST_STEP, ROUND);
    centre_at(input, wheel, parameter, centre);
    for (int round = 0; aim && round < SECANT_ROUNDS; round++) {
        measure_miss(centre, aim, miss);
        if (fabs(mpfr_get_d(miss, ROUND)) < SOLVED || mpfr_equal_p(miss, last_miss)) {
            break;
        }
        if (round > 0) {
            mpfr_sub(last_miss, last_miss, miss, ROUND);
            mpfr_mul(step, step, miss, ROUND);
            mpfr_div(step, step, last_miss, ROUND);
        }
        mpfr_set(last_miss, miss, ROUND);
        mpfr_add(parameter, parameter, step, ROUND);
        centre_at(input, wheel, parameter, centre);
    }
    wheel->centre = (struct vector){mpfr_get_d(centre->x, ROUND), mpfr_get_d(centre->y, ROUND)};
}

struct reference_pose reference_confirm(const struct reference *model,
                                        const struct reference_pose *pose) {
    struct reference_pose result = *pose;
    if (!pose->reachable) {
        return result;
    }
    struct precise_point rear;
    struct precise_point front;
    mpfr_inits2(BITS, rear.x, rear.y, front.x, front.y, (mpfr_ptr)NULL);

    bool by_x = pose->by == REFERENCE_BY_CENTRE;
    bool rolling = pose->rear.shape == REFERENCE_WAVE || pose->rear.shape == REFERENCE_LINE;
    double start =
        pose->by == REFERENCE_BY_CONTACT && rolling ? pose->position : parameter_of(&pose->rear);
    struct secant_goal at_x = {NULL, pose->position};
    solve(&model->input, &result.rear, start, by_x ? &at_x : NULL, &rear);

    struct secant_goal one_wheelbase = {&rear, model->axle_distance};
    solve(&model->front->input, &result.front, parameter_of(&pose->front), &one_wheelbase, &front);

    mpfr_clears(rear.x, rear.y, front.x, front.y, (mpfr_ptr)NULL);
    mpfr_free_cache();
    return result;
}
