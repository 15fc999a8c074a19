#include "lib/sweep/leg.h"

#include "lib/base/array.h"

#include <stdlib.h>
#include <string.h>

/* A leg has this many points, or this many times the vehicle's reach if that is more. */
enum { LEG_POINTS = 2048, LEG_REACHES = 12 };

/* m: the most that a chord strays from the waves that it stands for. */
#define WAVE_SAGITTA 2e-6

double vehicle_reach(const trundle_vehicle *vehicle, double lift) {
    double radius = metres_of(vehicle->radius);
    double reach = metres_of(vehicle->wheelbase);
    for (uint32_t i = 0; i < vehicle->underside_count; i++) {
        struct vector point = vector_of(vehicle->underside[i]);
        reach = greater(reach, norm((struct vector){point.x, fabs(point.y - radius) + lift}));
    }
    return reach + radius;
}

double lift_limit(const struct sweep_request *request) {
    return metres_of(request->scene->vehicle.wheelbase) + greater(request->margin, 0);
}

/* The bounds on the front wheel look up to a wheelbase past it. */
static double ground_needed(const struct sweep_request *request) {
    const trundle_vehicle *vehicle = &request->scene->vehicle;
    return greater(vehicle_reach(vehicle, lift_limit(request)),
                   2 * metres_of(vehicle->wheelbase) + metres_of(vehicle->radius));
}

static bool is_on_waves(const struct leg *leg) {
    return leg->request->scene->ground.kind == &trundle_waves_kind;
}

/* In LSBs. */
static int64_t wave_spacing(const trundle_ground *ground) {
    double curvature = 8 * WAVE_SAGITTA;
    for (uint32_t i = 0; i < ground->count; i++) {
        double wavenumber = metres_of(ground->waves[i].wavenumber);
        curvature += fabs(metres_of(ground->waves[i].amplitude)) * wavenumber * wavenumber;
    }
    return (int64_t)ceil(Q16_ONE * sqrt(8 * WAVE_SAGITTA / curvature));
}

static trundle_point profile_point(const struct leg *leg, size_t index) {
    const trundle_ground *ground = &leg->request->scene->ground;
    if (leg->direction == SWEEP_FORWARD) {
        return ground->points[index];
    }
    trundle_point point = ground->points[ground->count - 1 - index];
    return (trundle_point){q16_sub(0, point.x), point.y};
}

static size_t points_before(const struct leg *leg, double x) {
    size_t low = 0;
    size_t high = leg->request->scene->ground.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (metres_of(profile_point(leg, middle).x) < x) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

struct leg leg_start(const struct sweep_request *request, enum sweep_direction direction) {
    struct leg leg = {.request = request, .direction = direction};
    leg.drive_from = lesser(leg_reflect(&leg, request->from), leg_reflect(&leg, request->to));
    leg.drive_to = greater(leg_reflect(&leg, request->from), leg_reflect(&leg, request->to));
    leg.to = leg.drive_from;
    return leg;
}

bool leg_advance(struct leg *leg) {
    if (leg->started && leg->to >= leg->drive_to) {
        return false;
    }
    const trundle_ground *ground = &leg->request->scene->ground;
    leg->started = true;
    leg->from = leg->to;
    double end = INFINITY;
    if (is_on_waves(leg)) {
        end = leg->from + LEG_POINTS * (double)wave_spacing(ground) / Q16_ONE;
    } else {
        size_t index = points_before(leg, leg->from) + LEG_POINTS;
        end = index < ground->count ? metres_of(profile_point(leg, index).x) : end;
    }
    end = greater(end, leg->from + LEG_REACHES * ground_needed(leg->request));
    leg->to = lesser(end, leg->drive_to);
    return true;
}

static const char *copy_profile(struct leg *leg, double left, double right, size_t *count) {
    size_t last_of_all = leg->request->scene->ground.count - 1;
    size_t first = points_before(leg, left);
    size_t last = points_before(leg, right);
    first -= first > 0;
    last -= last > last_of_all;
    /* A profile needs two stations, even where the leg is beyond its end. */
    while (profile_point(leg, first).x == profile_point(leg, last).x) {
        first -= first > 0;
        last += last < last_of_all;
    }
    *count = last - first + 1;
    if (!ARRAY_RESERVE(leg->points, leg->point_room, *count)) {
        return "out of memory";
    }
    for (size_t i = 0; i < *count; i++) {
        leg->points[i] = profile_point(leg, first + i);
    }
    return NULL;
}

static const char *sample_waves(struct leg *leg, double left, double right, size_t *count) {
    const trundle_scene *scene = leg->request->scene;
    int64_t spacing = wave_spacing(&scene->ground);
    int64_t first = (int64_t)floor(left * Q16_ONE / (double)spacing);
    int64_t last = (int64_t)ceil(right * Q16_ONE / (double)spacing);
    if (first * spacing < -Q16_MAX || last * spacing > Q16_MAX) {
        return trundle_status_text(TRUNDLE_OUT_OF_SPAN);
    }
    *count = (size_t)(last - first + 1);
    if (!ARRAY_RESERVE(leg->points, leg->point_room, *count)) {
        return "out of memory";
    }
    for (size_t i = 0; i < *count; i++) {
        q16 x = (q16)((first + (int64_t)i) * spacing);
        trundle_sample sample;
        trundle_status status = trundle_ground_at(scene, (q16)leg_reflect(leg, x), &sample);
        if (status != TRUNDLE_OK) {
            return trundle_status_text(status);
        }
        leg->points[i] = (trundle_point){x, sample.height};
    }
    return NULL;
}

static bool build_ground(struct leg *leg, double left, double right) {
    const trundle_ground *ground = &leg->scene.ground;
    struct vector first = vector_of(ground->points[0]);
    struct vector last = vector_of(ground->points[ground->count - 1]);
    leg->ground.count = 0;
    bool added = chain_add(&leg->ground, (struct vector){lesser(left, first.x) - 1, first.y});
    for (uint32_t i = 0; added && i < ground->count; i++) {
        added = chain_add(&leg->ground, vector_of(ground->points[i]));
    }
    return added && chain_add(&leg->ground, (struct vector){greater(right, last.x) + 1, last.y}) &&
           chain_build(&leg->ground);
}

const char *leg_load(struct leg *leg) {
    double left = leg->from - ground_needed(leg->request);
    double right = leg->to + ground_needed(leg->request);
    size_t count = 0;
    const char *problem = is_on_waves(leg) ? sample_waves(leg, left, right, &count)
                                           : copy_profile(leg, left, right, &count);
    if (problem) {
        return problem;
    }
    if (!ARRAY_RESERVE(leg->pieces, leg->piece_room, TRUNDLE_PIECES_FOR(count))) {
        return "out of memory";
    }
    trundle_ground ground = {
        .kind = &trundle_profile_kind, .points = leg->points, .count = (uint32_t)count};
    trundle_status status = trundle_prepare(&leg->scene, &ground, &leg->request->scene->vehicle,
                                            leg->pieces, (uint32_t)TRUNDLE_PIECES_FOR(count));
    if (status != TRUNDLE_OK) {
        return trundle_status_text(status);
    }
    bool built = build_ground(leg, left, right) && path_build(&leg->path, &leg->scene, left, right);
    return built ? NULL : "out of memory";
}

void leg_free(struct leg *leg) {
    chain_free(&leg->ground);
    path_free(&leg->path);
    free(leg->points);
    free(leg->pieces);
}
