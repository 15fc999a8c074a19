#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct world current;
static uint64_t random_state;

void check_near(double value, double expected, double tolerance, const char *name, const char *file,
                int line) {
    if (fabs(value - expected) <= tolerance) {
        return;
    }
    print_error("%s is %.8f, not %.8f: %.2f LSB off, at %s:%d\n", name, value, expected,
                (value - expected) / LSB, file, line);
    print_error("--radius %.6f --wheelbase %.6f", real(current.vehicle.radius),
                real(current.vehicle.wheelbase));
    for (uint32_t i = 0; i < current.wave_count; i++) {
        const trundle_wave *wave = &current.waves[i];
        print_error(" --wave %.6f,%.6f,%.6f", real(wave->amplitude), real(wave->wavenumber),
                    real(wave->phase));
    }
    for (uint32_t i = 0; i < current.point_count; i++) {
        print_error(" %.6f,%.6f", real(current.points[i].x), real(current.points[i].y));
    }
    fail();
}

q16 fixed(double value) {
    return (q16)llround(value * 65536);
}

double real(int64_t value) {
    return (double)value / 65536;
}

struct world *new_world(double radius, double wheelbase) {
    memset(&current, 0, sizeof current);
    current.vehicle.radius = fixed(radius);
    current.vehicle.wheelbase = fixed(wheelbase);
    return &current;
}

void add_wave(struct world *w, double amplitude, double wavenumber, double phase) {
    w->waves[w->wave_count++] = (trundle_wave){fixed(amplitude), fixed(wavenumber), fixed(phase)};
}

void add_point(struct world *w, double x, double y) {
    w->points[w->point_count++] = (trundle_point){fixed(x), fixed(y)};
}

void add_points(struct world *w, const char *text) {
    while (*text != '\0') {
        char *end = NULL;
        double x = strtod(text, &end);
        add_point(w, x, strtod(end + 1, &end));
        text = end;
    }
}

void add_underside(struct world *w, double x, double y) {
    w->vehicle.underside = w->underside;
    w->underside[w->vehicle.underside_count++] = (trundle_point){fixed(x), fixed(y)};
}

trundle_status try_prepare(struct world *w) {
    trundle_ground ground = {
        .kind = &trundle_waves_kind, .waves = w->waves, .count = w->wave_count};
    if (w->point_count > 0) {
        ground = (trundle_ground){
            .kind = &trundle_profile_kind, .points = w->points, .count = w->point_count};
    }
    return trundle_prepare(&w->scene, &ground, &w->vehicle, w->pieces,
                           (w->vehicle.front_radius ? 2 : 1) * TRUNDLE_PIECES_FOR(w->point_count));
}

const trundle_scene *prepare(struct world *w) {
    assert_ok(try_prepare(w));
    return &w->scene;
}

void seed(uint64_t value) {
    random_state = value;
}

double uniform(double low, double high) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * ldexp((double)(random_state >> 11), -53);
}

double log_uniform(double low, double high) {
    return exp(uniform(log(low), log(high)));
}

int32_t trials(int32_t usual) {
    const char *factor = getenv("TRUNDLE_TRIALS");
    return usual * (factor == NULL ? 1 : (int32_t)strtol(factor, NULL, 10));
}

static double random_sign(void) {
    return uniform(0, 1) < 0.5 ? -1 : 1;
}

struct world *random_waves(void) {
    double radius = uniform(0, 1) < 0.1 ? 0 : log_uniform(0.001, 20);
    struct world *w = new_world(radius, log_uniform(0.01, 500));
    for (int32_t count = (int32_t)uniform(1, 5); count > 0; count--) {
        double wavenumber = log_uniform(0.02, 50);
        double amplitude = fmin(50, log_uniform(0.02, 8) / wavenumber);
        add_wave(w, amplitude * random_sign(), wavenumber * random_sign(), uniform(-100, 100));
    }
    return w;
}

struct world *random_profile(int32_t rough) {
    double size = log_uniform(0.02, 200);
    double radius = uniform(0, 1) < 0.15 ? 0 : fmin(20, size * log_uniform(0.01, 2));
    struct world *w = new_world(radius, size * uniform(0.5, 2.5));
    double x = uniform(-30000, 20000);
    double y = uniform(-20000, 20000);
    double spacing = size * log_uniform(0.003, 1);
    int32_t count = (int32_t)uniform(2, 40);
    add_point(w, x, y);
    for (int32_t i = 1; i < count; i++) {
        double kind = rough && i > 1 ? uniform(0, 1) : 1;
        double run = fmax(spacing * log_uniform(0.05, 1), 40 * LSB);
        double rise = run * fmax(-0.7, fmin(0.7, uniform(-1, 1)));
        if (kind < 0.6) {
            run = kind < 0.25 ? 0 : kind < 0.35 ? LSB * log_uniform(1, 100) : run;
            rise = random_sign() * size * log_uniform(0.001, 1.5);
        } else if (kind < 0.7) {
            rise = 0;
        }
        x += run;
        y += rise;
        add_point(w, x, y);
    }
    return w;
}

double random_position(const struct world *w) {
    if (w->point_count == 0) {
        return real(fixed(uniform(-32000, 32000)));
    }
    double radius = real(w->vehicle.radius);
    double station = real(w->points[(int32_t)uniform(0, w->point_count)].x);
    double kind = uniform(0, 1);
    if (kind < 0.15) {
        return station + random_sign() * radius;
    }
    return real(fixed(station - real(w->vehicle.wheelbase) * (kind < 0.5 ? 0 : uniform(0, 1.1)) +
                      uniform(-1.2, 1.2) * radius));
}
