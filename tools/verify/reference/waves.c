/* Ground that is a sum of sine waves. */
#include "model.h"

#define FLAT_ENOUGH 1e-10 /* m: a stretch that bulges less is its chord */
#define TOUCHING 1e-9     /* m: noise in the height of a wheel, far from 0 on steep ground */

static bool prepare(struct reference *model) {
    for (size_t i = 0; i < model->input.wave_count; i++) {
        const struct reference_wave *wave = &model->input.waves[i];
        double bound = fabs(wave->amplitude);
        for (size_t order = 0; order < sizeof model->bounds / sizeof *model->bounds; order++) {
            model->bounds[order] += bound;
            bound *= fabs(wave->wavenumber);
        }
    }
    return waves_prepare_milestones(model);
}

struct waves_sample waves_sample(const struct reference *model, double x) {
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

double waves_bulge(const struct reference *model, double width) {
    double sum = 0;
    for (size_t i = 0; i < model->input.wave_count; i++) {
        const struct reference_wave *wave = &model->input.waves[i];
        double angle = wave->wavenumber * width;
        sum += fabs(wave->amplitude) * fmin(2, angle * angle / 8);
    }
    return sum;
}

double waves_most_bend(const struct reference *model, struct waves_sample middle, double width) {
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

static bool touch(const struct reference *model, double x, struct reference_wheel *wheel) {
    struct waves_sample ground = waves_sample(model, x);
    double rise = model->input.radius / sqrt(1 + ground.slope * ground.slope);
    *wheel = (struct reference_wheel){.centre = {x - ground.slope * rise, ground.height + rise},
                                      .contact = {x, ground.height}};
    return waves_rest(model, wheel->centre.x).centre.y <= wheel->centre.y + TOUCHING;
}

const struct reference_ground_kind reference_waves_kind = {
    prepare, sample, distance_to, waves_rest, touch, waves_ahead, waves_rolled, waves_roll};
