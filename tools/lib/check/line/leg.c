#include "lib/check/line/leg.h"

#include "lib/base/array.h"
#include "lib/base/search.h"

#include <stdlib.h>

/* A leg has this many points, or this many times the ground that one pose needs if that is more. */
#define LEG_POINTS 2048
#define LEG_REACHES 12

/* On waves: the most chords that one pose may need, and that a leg adds to those. */
#define MOST_POSE_CHORDS 200000
#define MOST_LEG_CHORDS 50000

/* m. Sampled waves stay this near to their origin once they are scaled. */
#define SCALED_SPAN 32000.0
#define LONGEST_WAVE_LEG 16000.0

/* m: the range of a chord's sagitta, and what it may come to at the end of the longest lever. */
#define FINEST_SAGITTA 1e-8
#define COARSEST_SAGITTA 4e-6
#define LEVERED_SAGITTA 2e-5

/* m: how well the core knows a centre path. */
#define PATH_RESOLUTION 0x1p-25

/* ---- Sizes ---- */

double lift_limit(const struct sweep_request *request) {
    return metres_of(request->train.vehicle.wheelbase) + greater(request->margin, 0);
}

double chord_sagitta(const struct sweep_train *train) {
    return greater(FINEST_SAGITTA,
                   lesser(LEVERED_SAGITTA / train_leverage(train), COARSEST_SAGITTA));
}

static bool is_on_waves(const struct sweep_request *request) {
    return request->ground.kind == &trundle_waves_kind;
}

/* The core takes Q16.16, whose rounding of sampled waves a long overhang would magnify. So it is
 * given them enlarged, by the greatest power of two that keeps all within its ranges. */
static double wave_scale(const struct sweep_request *request, double half_width) {
    double most = SCALED_SPAN / greater(1, greater(half_width, waves_amplitude(&request->ground)));
    for (uint32_t i = 0; i <= request->train.trailer_count; i++) {
        struct sweep_body body = sweep_body(&request->train, i);
        double radius = greater(body.axle_radius, body.wheel.y);
        most = radius * most > metres_of(TRUNDLE_MAX_RADIUS)
                   ? metres_of(TRUNDLE_MAX_RADIUS) / radius
                   : most;
    }
    return greater(1, exp2(floor(log2(most))));
}

double chord_error(const struct sweep_request *request) {
    double error = chord_sagitta(&request->train);
    if (is_on_waves(request)) {
        double half_width = LEG_REACHES * train_reach(&request->train, lift_limit(request));
        error = 2 * error + 0.5 / Q16_ONE / wave_scale(request, half_width);
    } else {
        error += PATH_RESOLUTION;
    }
    return error * train_leverage(&request->train);
}

/* How far from the rear centre the ground matters. The bounds on a wheel look up to its link's
 * length past it, and a wall must be seen up to the height at which it blocks. */
static double ground_needed(const struct sweep_leg *leg) {
    double longest_link = 0;
    double step = 0;
    for (uint32_t i = 0; i < leg->body_count; i++) {
        const struct sweep_body *body = &leg->bodies[i];
        double limit = step_limit(leg->request, body, greater(body->axle_radius, body->wheel.y));
        longest_link = greater(longest_link, body->length);
        step = greater(step, isfinite(limit) ? limit : 0);
    }
    if (is_on_waves(leg->request)) {
        step = lesser(step, 2 * waves_amplitude(&leg->request->ground));
    }
    return leg->reach + longest_link + 2 * step;
}

/* ---- A profile or a ceiling, the way that the leg faces ---- */

struct facing_line {
    const trundle_point *points;
    size_t count;
    bool is_reflected;
};

static struct facing_line facing(const struct sweep_leg *leg, const trundle_point *points,
                                 size_t count) {
    return (struct facing_line){points, count, leg->direction == SWEEP_BACKWARD};
}

static trundle_point point_of(const struct facing_line *line, size_t index) {
    if (!line->is_reflected) {
        return line->points[index];
    }
    trundle_point point = line->points[line->count - 1 - index];
    return (trundle_point){q16_sub(0, point.x), point.y};
}

static double station_of(const void *line, size_t index) {
    return metres_of(point_of(line, index).x);
}

/* The points that shape the line from `left` to `right`. They have two stations, as a profile
 * must, even where that is beyond the line's end. */
static void find_window(const struct facing_line *line, double left, double right, size_t *first,
                        size_t *last) {
    size_t last_of_all = line->count - 1;
    *first = count_before(line, line->count, station_of, left);
    *last = count_before(line, line->count, station_of, right);
    *first -= *first > 0;
    *last -= *last > last_of_all;
    while (station_of(line, *first) == station_of(line, *last) && *last - *first < last_of_all) {
        *first -= *first > 0;
        *last += *last < last_of_all;
    }
}

/* ---- From leg to leg ---- */

static uint32_t path_for(struct sweep_leg *leg, double radius, bool is_mirrored) {
    for (uint32_t i = 0; i < leg->path_count; i++) {
        if (leg->paths[i].radius == radius && leg->paths[i].is_mirrored == is_mirrored) {
            return i;
        }
    }
    leg->paths[leg->path_count] =
        (struct centre_path){.radius = radius, .sagitta = leg->sagitta, .is_mirrored = is_mirrored};
    return leg->path_count++;
}

void leg_start(struct sweep_leg *leg, const struct sweep_request *request,
               enum sweep_direction direction) {
    const struct sweep_train *train = &request->train;
    *leg = (struct sweep_leg){.request = request,
                              .direction = direction,
                              .body_count = 1 + train->trailer_count,
                              .reach =
                                  train_reach(train, request->wants_lift ? lift_limit(request) : 0),
                              .sagitta = chord_sagitta(train)};
    leg->drive_from = lesser(leg_reflect(leg, request->from), leg_reflect(leg, request->to));
    leg->drive_to = greater(leg_reflect(leg, request->from), leg_reflect(leg, request->to));
    leg->to = leg->drive_from;
    path_for(leg, metres_of(train->vehicle.radius), false);
    for (uint32_t i = 0; i < leg->body_count; i++) {
        leg->bodies[i] = sweep_body(train, i);
        leg->path_of_body[i] = path_for(leg, leg->bodies[i].wheel.y, i > 0);
    }
}

static double leg_length(const struct sweep_leg *leg) {
    const trundle_ground *ground = &leg->request->ground;
    double shortest = LEG_REACHES * ground_needed(leg);
    if (is_on_waves(leg->request)) {
        double chord = waves_chord(ground, leg->sagitta);
        return lesser(greater(shortest, LEG_POINTS * chord),
                      lesser(MOST_LEG_CHORDS * chord, LONGEST_WAVE_LEG));
    }
    struct facing_line line = facing(leg, ground->points, ground->count);
    size_t index = count_before(&line, line.count, station_of, leg->from) + LEG_POINTS;
    return index < line.count ? greater(shortest, station_of(&line, index) - leg->from) : INFINITY;
}

bool leg_advance(struct sweep_leg *leg) {
    if (leg->started && leg->to >= leg->drive_to) {
        return false;
    }
    leg->started = true;
    leg->from = leg->to;
    leg->to = lesser(leg->from + leg_length(leg), leg->drive_to);
    return true;
}

/* ---- Loading. Each is false if memory is short. ---- */

static bool copy_profile(struct sweep_leg *leg, double left, double right) {
    struct facing_line line = facing(leg, leg->request->ground.points, leg->request->ground.count);
    struct scaled_profile *profile = &leg->profile;
    size_t first = 0;
    size_t last = 0;
    find_window(&line, left, right, &first, &last);
    profile->count = last - first + 1;
    profile->scale = 1;
    if (!ARRAY_RESERVE(profile->points, profile->capacity, profile->count)) {
        return false;
    }
    for (size_t i = 0; i < profile->count; i++) {
        profile->points[i] = point_of(&line, first + i);
    }
    return true;
}

static bool sample_waves(struct sweep_leg *leg, double left, double right) {
    const trundle_ground *ground = &leg->request->ground;
    struct scaled_profile *profile = &leg->profile;
    double chord = waves_chord(ground, leg->sagitta);
    double first = floor(left / chord);
    profile->count = (size_t)(ceil(right / chord) - first) + 1;
    profile->origin = round((left + right) / 2);
    profile->scale = wave_scale(leg->request, (right - left) / 2 + 2);
    if (!ARRAY_RESERVE(profile->points, profile->capacity, profile->count)) {
        return false;
    }
    double lsbs = profile->scale * Q16_ONE;
    for (size_t i = 0; i < profile->count; i++) {
        double x = (first + (double)i) * chord;
        profile->points[i] =
            (trundle_point){(q16)lround((x - profile->origin) * lsbs),
                            (q16)lround(waves_height(ground, leg_reflect(leg, x)) * lsbs)};
    }
    return true;
}

static bool build_ground(struct sweep_leg *leg, double left, double right) {
    const struct scaled_profile *profile = &leg->profile;
    struct vector first = unscaled(profile, vector_of(profile->points[0]));
    struct vector last = unscaled(profile, vector_of(profile->points[profile->count - 1]));
    leg->ground.count = 0;
    bool added = chain_add(&leg->ground, (struct vector){lesser(left, first.x) - 1, first.y});
    for (size_t i = 0; added && i < profile->count; i++) {
        added = chain_add(&leg->ground, unscaled(profile, vector_of(profile->points[i])));
    }
    return added && chain_add(&leg->ground, (struct vector){greater(right, last.x) + 1, last.y}) &&
           chain_build(&leg->ground);
}

static bool add_sky(struct chain *ceiling, double from) {
    return chain_add(ceiling, (struct vector){from, -OPEN_SKY});
}

static bool build_ceiling(struct sweep_leg *leg, double left, double right) {
    struct facing_line line = facing(leg, leg->request->ceiling, leg->request->ceiling_count);
    struct chain *ceiling = &leg->ceiling;
    size_t first = 0;
    size_t last = 0;
    find_window(&line, left, right, &first, &last);
    ceiling->count = 0;
    bool added = add_sky(ceiling, station_of(&line, first) - 1) &&
                 add_sky(ceiling, station_of(&line, first));
    for (size_t i = first; added && i <= last; i++) {
        struct vector point = vector_of(point_of(&line, i));
        added = chain_add(ceiling, (struct vector){point.x, -point.y});
    }
    return added && add_sky(ceiling, station_of(&line, last)) &&
           add_sky(ceiling, station_of(&line, last) + 1) && chain_build(ceiling);
}

bool leg_load(struct sweep_leg *leg, struct diagnostics *diagnostics) {
    const struct sweep_request *request = leg->request;
    double needed = ground_needed(leg);
    if (is_on_waves(request) &&
        2 * needed > MOST_POSE_CHORDS * waves_chord(&request->ground, leg->sagitta)) {
        return diag_fail(diagnostics,
                         "the waves are too tight for so long a vehicle: following them to 0.1 mm "
                         "takes more than %d points around it, which is the limit",
                         MOST_POSE_CHORDS);
    }
    double left = leg->from - needed;
    double right = leg->to + needed;
    if (!(is_on_waves(request) ? sample_waves : copy_profile)(leg, left, right) ||
        !build_ground(leg, left, right) || (request->ceiling && !build_ceiling(leg, left, right))) {
        return diag_no_memory(diagnostics);
    }
    for (uint32_t i = 0; i < leg->path_count; i++) {
        if (!path_build(&leg->paths[i], &leg->profile, left, right, diagnostics)) {
            return false;
        }
    }
    return true;
}

void leg_free(struct sweep_leg *leg) {
    free(leg->profile.points);
    chain_free(&leg->ground);
    chain_free(&leg->ceiling);
    for (uint32_t i = 0; i < leg->path_count; i++) {
        path_free(&leg->paths[i]);
    }
}
