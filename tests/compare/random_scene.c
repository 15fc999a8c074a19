#include "random_scene.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define LSB (1.0 / Q16_ONE)
#define FAR 29000.0 /* m: leaves room for the longest profile and vehicle */

const char *const random_ground_names[RANDOM_GROUND_COUNT] = {
    "classic", "gentle profile", "wild profile", "grid profile",
    "strip",   "mild waves",     "wild waves"};

double random_between(struct random_scene *made, double low, double high) {
    return low + (high - low) * erand48(made->state);
}

static bool chance(struct random_scene *made, double share) {
    return random_between(made, 0, 1) < share;
}

/* Every magnitude is as likely, and the two ends turn up too. */
static double magnitude(struct random_scene *made, double low, double high) {
    return fmin(high, fmax(low, exp(random_between(made, log(low) - 0.3, log(high) + 0.3))));
}

static double either_sign(struct random_scene *made, double value) {
    return chance(made, 0.5) ? value : -value;
}

static q16 to_q16(double metres) {
    return (q16)lround(metres * Q16_ONE);
}

static double somewhere(struct random_scene *made) {
    return chance(made, 0.5) ? 0 : round(random_between(made, -FAR, FAR));
}

static void make_wave(struct random_scene *made, trundle_wave *wave, bool wild) {
    double wavenumber = wild ? magnitude(made, 0.01, 50) : magnitude(made, 0.1, 5);
    double slope = wild ? magnitude(made, 0.05, 8) : magnitude(made, 0.01, 0.5);
    wave->wavenumber = to_q16(either_sign(made, wavenumber));
    double amplitude = fmin(50, slope / (abs(wave->wavenumber) * LSB));
    wave->amplitude = (q16)either_sign(made, floor(amplitude * Q16_ONE));
    wave->phase = to_q16(either_sign(made, magnitude(made, 0.1, wild ? 32767 : 7)));
}

static void make_waves(struct random_scene *made, enum random_ground ground) {
    uint32_t count = 1;
    if (ground == RANDOM_CLASSIC) {
        made->waves[0] = (trundle_wave){chance(made, 0.5) ? Q16_ONE : Q16_ONE / 2, Q16_ONE, 0};
    } else {
        count = (uint32_t)random_between(made, 1, TRUNDLE_MAX_WAVES + 1);
        for (uint32_t i = 0; i < count; i++) {
            make_wave(made, &made->waves[i], ground == RANDOM_WILD_WAVES);
        }
    }
    made->scene.ground = (trundle_ground){.waves = made->waves, .count = count};
    made->from = somewhere(made) - 20;
    made->to = made->from + 40;
}

static trundle_point next_step(struct random_scene *made, enum random_ground ground, double scale) {
    if (ground == RANDOM_GRID_PROFILE) {
        double run = floor(random_between(made, 0, 4));
        return (trundle_point){to_q16(run * made->grid),
                               to_q16(round(random_between(made, -4, 4)) * made->grid)};
    }
    q16 run =
        to_q16(chance(made, 0.15) ? magnitude(made, LSB, scale) : random_between(made, LSB, scale));
    if (ground == RANDOM_GENTLE_PROFILE) {
        double slope =
            chance(made, 0.3) ? magnitude(made, 1e-4, 0.75) : random_between(made, 0, 0.75);
        return (trundle_point){run, (q16)(run * either_sign(made, slope))};
    }
    double rise =
        chance(made, 0.2) ? 0 : either_sign(made, magnitude(made, scale / 100, scale * 2));
    return (trundle_point){chance(made, 0.25) ? 0 : run, to_q16(rise)};
}

static void make_profile(struct random_scene *made, enum random_ground ground) {
    trundle_vehicle *vehicle = &made->scene.vehicle;
    if (ground == RANDOM_GRID_PROFILE) {
        made->grid = 0.125;
        vehicle->radius = to_q16(floor(random_between(made, 0, 5)) * made->grid);
        vehicle->wheelbase = to_q16(floor(random_between(made, 1, 14)) * made->grid);
    }
    double size = (chance(made, 0.5) ? vehicle->wheelbase : vehicle->radius) * LSB;
    double scale = fmin(40, fmax(0.002, size * magnitude(made, 0.05, 5)));
    uint32_t count = (uint32_t)random_between(made, 2, RANDOM_MOST_POINTS + 1);
    trundle_point *points = made->points;
    points[0].x = to_q16(somewhere(made));
    points[0].y = to_q16(somewhere(made));
    for (uint32_t i = 1; i < count; i++) {
        trundle_point step = next_step(made, ground, scale);
        points[i] = (trundle_point){points[i - 1].x + step.x, points[i - 1].y + step.y};
    }
    if (points[count - 1].x == points[0].x) {
        points[count - 1] = (trundle_point){points[0].x + Q16_ONE, points[count - 1].y};
    }
    made->scene.ground = (trundle_ground){.points = points, .count = count};
    made->from = (points[0].x - vehicle->radius - vehicle->wheelbase) * LSB;
    made->to = (points[count - 1].x + vehicle->radius) * LSB;
}

static void make_strip(struct random_scene *made) {
    const trundle_vehicle *vehicle = &made->scene.vehicle;
    double size = (chance(made, 0.5) ? vehicle->wheelbase : vehicle->radius) * LSB;
    double spacing = fmin(40, fmax(0.002, size * magnitude(made, 0.05, 5)));
    double steepest = magnitude(made, 0.05, 20);
    uint32_t count = (uint32_t)random_between(made, 2, RANDOM_MOST_POINTS + 1);
    made->strip = (trundle_strip){.heights.values = made->heights, .spacing = to_q16(spacing)};
    double height = somewhere(made) / 2;
    for (uint32_t i = 0; i < count; i++) {
        made->heights[i] = to_q16(height);
        made->points[i] = (trundle_point){(q16)i * made->strip.spacing, made->heights[i]};
        height += chance(made, 0.2) ? 0 : spacing * random_between(made, -steepest, steepest);
    }
    made->scene.ground = (trundle_ground){.points = made->points, .count = count};
    made->from = -(vehicle->radius + vehicle->wheelbase) * LSB;
    made->to = (made->points[count - 1].x + vehicle->radius) * LSB;
}

void random_scene_make(struct random_scene *made, enum random_ground ground, uint32_t seed) {
    uint32_t mixed = seed * 2654435761U;
    *made = (struct random_scene){
        .ground = ground,
        .seed = seed,
        .state = {(unsigned short)ground, (unsigned short)mixed, (unsigned short)(mixed >> 16)},
        .grid = LSB};
    bool everyday = ground == RANDOM_MILD_WAVES || chance(made, 0.3);
    double radius = everyday ? magnitude(made, 0.1, 1) : magnitude(made, 0.001, 20);
    double wheelbase = everyday ? magnitude(made, 1, 12) : magnitude(made, 0.02, 500);
    made->scene.vehicle = (trundle_vehicle){.radius = chance(made, 0.1) ? 0 : to_q16(radius),
                                            .wheelbase = to_q16(wheelbase),
                                            .track = Q16_ONE};
    if (ground >= RANDOM_GENTLE_PROFILE && ground <= RANDOM_GRID_PROFILE) {
        make_profile(made, ground);
    } else if (ground == RANDOM_STRIP) {
        make_strip(made);
    } else {
        make_waves(made, ground);
    }
}

static q16 on_grid(const struct random_scene *made, double metres) {
    return to_q16(round(metres / made->grid) * made->grid);
}

/* Of the car's own order of size, or a knife edge. */
static q16 other_radius(struct random_scene *made) {
    const trundle_vehicle *car = &made->scene.vehicle;
    double size = fmax(car->radius, car->wheelbase / 20.0) * LSB;
    return chance(made, 0.1) ? 0 : on_grid(made, fmin(20, size * magnitude(made, 0.3, 3)));
}

void random_front_wheel(struct random_scene *made) {
    q16 radius = other_radius(made);
    made->scene.vehicle.front_radius = radius != 0 ? radius : TRUNDLE_KNIFE_EDGE;
}

static trundle_point hitch_behind(struct random_scene *made, q16 radius, q16 length) {
    return (trundle_point){on_grid(made, length * LSB * random_between(made, -0.5, 0.1)),
                           on_grid(made, radius * LSB * random_between(made, 0.5, 2))};
}

void random_trailers(struct random_scene *made) {
    trundle_vehicle *car = &made->scene.vehicle;
    trundle_point hitch = car->hitch = hitch_behind(made, car->radius, car->wheelbase);
    made->trailer_count = (uint32_t)random_between(made, 1, TRUNDLE_MAX_TRAILERS + 1);
    for (uint32_t i = 0; i < made->trailer_count; i++) {
        trundle_trailer *trailer = &made->trailers[i];
        double length = fmin(200, car->wheelbase * LSB * magnitude(made, 0.5, 2));
        trailer->radius = other_radius(made);
        trailer->coupling.x = on_grid(made, fmax(length, fmax(0.02, made->grid)));
        trailer->coupling.y = on_grid(made, hitch.y * LSB * random_between(made, 0.8, 1.2));
        made->undersides[i][0] = (trundle_point){-trailer->coupling.x / 4, trailer->radius / 2};
        made->undersides[i][1] = trailer->coupling;
        trailer->underside = made->undersides[i];
        trailer->underside_count = 2;
        hitch = trailer->hitch = hitch_behind(made, trailer->radius, trailer->coupling.x);
    }
}

trundle_status random_scene_prepare(const struct random_scene *made, trundle_scene *scene,
                                    trundle_piece pieces[RANDOM_PIECES]) {
    trundle_ground ground = made->scene.ground;
    ground.kind = ground.points ? &trundle_profile_kind : &trundle_waves_kind;
    if (made->ground == RANDOM_STRIP) {
        ground = (trundle_ground){
            .kind = &trundle_strip_kind, .strip = &made->strip, .count = ground.count};
    }
    uint32_t paths = made->scene.vehicle.front_radius != 0 ? 2 : 1;
    return trundle_prepare(scene, &ground, &made->scene.vehicle, pieces,
                           paths * TRUNDLE_PIECES_FOR(ground.count));
}

q16 random_position(struct random_scene *made) {
    const trundle_ground *ground = &made->scene.ground;
    if (ground->points && chance(made, 0.3)) {
        /* At a station, or where a wheel just meets or leaves it, give or take an LSB or two. */
        q16 station = ground->points[(size_t)random_between(made, 0, ground->count)].x;
        q16 radii = (q16)floor(random_between(made, -1, 2));
        q16 nudge = chance(made, 0.5) ? 0 : (q16)floor(random_between(made, -2, 3));
        return station + radii * made->scene.vehicle.radius + nudge;
    }
    return to_q16(round(random_between(made, made->from, made->to) / made->grid) * made->grid);
}

void random_scene_print(const struct random_scene *made, FILE *out) {
    const trundle_ground *ground = &made->scene.ground;
    if (ground->points) {
        fputs("printf '%s\\n'", out);
        for (uint32_t i = 0; i < ground->count; i++) {
            fprintf(out, " %.6f,%.6f", ground->points[i].x * LSB, ground->points[i].y * LSB);
        }
        fputs(" | trundle-compare --profile -", out);
    } else {
        fputs("trundle-compare", out);
        for (uint32_t i = 0; i < ground->count; i++) {
            const trundle_wave *wave = &ground->waves[i];
            fprintf(out, " --wave %.6f,%.6f,%.6f", wave->amplitude * LSB, wave->wavenumber * LSB,
                    wave->phase * LSB);
        }
    }
    fprintf(out, " --radius %.6f --wheelbase %.6f", made->scene.vehicle.radius * LSB,
            made->scene.vehicle.wheelbase * LSB);
    if (made->scene.vehicle.front_radius != 0) {
        fprintf(out, " --front-radius %.6f", trundle_front_radius(&made->scene.vehicle) * LSB);
    }
}
