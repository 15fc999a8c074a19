#include "lib/check/line/leg.h"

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

/* ---- Waves, which are followed by chords ---- */

double waves_height(const trundle_ground *ground, double x) {
    double height = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        const trundle_wave *wave = &ground->waves[i];
        height += metres_of(wave->amplitude) *
                  sin(metres_of(wave->wavenumber) * x + metres_of(wave->phase));
    }
    return height;
}

static double waves_amplitude(const trundle_ground *ground) {
    double sum = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        sum += fabs(metres_of(ground->waves[i].amplitude));
    }
    return sum;
}

double waves_longest_wavelength(const trundle_ground *ground) {
    double longest = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        if (ground->waves[i].amplitude != 0 && ground->waves[i].wavenumber != 0) {
            longest = greater(longest, 2 * M_PI / fabs(metres_of(ground->waves[i].wavenumber)));
        }
    }
    return longest > 0 ? longest : 2 * M_PI;
}

/* A chord c strays by c^2 k / 8 at most, where the curvature k is at most the sum of A K^2. The
 * first term keeps c to a metre. */
double waves_chord(const trundle_ground *ground, double sagitta) {
    double curvature = 8 * sagitta;
    for (uint32_t i = 0; i < ground->count; i++) {
        double wavenumber = metres_of(ground->waves[i].wavenumber);
        curvature += fabs(metres_of(ground->waves[i].amplitude)) * wavenumber * wavenumber;
    }
    return ceil(Q16_ONE * sqrt(8 * sagitta / curvature)) / Q16_ONE;
}

/* ---- Sizes ---- */

double lift_limit(const struct sweep_request *request) {
    return metres_of(request->train.vehicle.wheelbase) + greater(request->margins[GAP_UNDER], 0);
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
        double limit = step_limit(body, greater(body->axle_radius, body->wheel.y));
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
    (void)path_for(leg, metres_of(train->vehicle.radius), false);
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

/* ---- Loading ---- */

static void copy_profile(struct sweep_leg *leg, double left, double right) {
    struct facing_line line = facing(leg, leg->request->ground.points, leg->request->ground.count);
    size_t first = 0;
    size_t last = 0;
    find_window(&line, left, right, &first, &last);
    leg->profile.scale = 1;
    for (size_t i = first; i <= last; i++) {
        LIST_ADD(&leg->profile, point_of(&line, i));
    }
}

static void sample_waves(struct sweep_leg *leg, double left, double right) {
    const trundle_ground *ground = &leg->request->ground;
    struct scaled_profile *profile = &leg->profile;
    double chord = waves_chord(ground, leg->sagitta);
    profile->origin = round((left + right) / 2);
    profile->scale = wave_scale(leg->request, (right - left) / 2 + 2);
    double lsbs = profile->scale * Q16_ONE;
    for (int64_t i = (int64_t)floor(left / chord), last = (int64_t)ceil(right / chord); i <= last;
         i++) {
        double x = (double)i * chord;
        LIST_ADD(profile,
                 (trundle_point){(q16)lround((x - profile->origin) * lsbs),
                                 (q16)lround(waves_height(ground, leg_reflect(leg, x)) * lsbs)});
    }
}

static void build_ground(struct sweep_leg *leg, double left, double right) {
    const struct scaled_profile *profile = &leg->profile;
    struct vector first = unscaled(profile, vector_of(profile->items[0]));
    struct vector last = unscaled(profile, vector_of(profile->items[profile->count - 1]));
    leg->ground.count = 0;
    chain_add(&leg->ground, (struct vector){lesser(left, first.x) - 1, first.y});
    for (size_t i = 0; i < profile->count; i++) {
        chain_add(&leg->ground, unscaled(profile, vector_of(profile->items[i])));
    }
    chain_add(&leg->ground, (struct vector){greater(right, last.x) + 1, last.y});
    chain_build(&leg->ground);
}

static void build_ceiling(struct sweep_leg *leg, double left, double right) {
    struct facing_line line = facing(leg, leg->request->ceiling, leg->request->ceiling_count);
    struct chain *ceiling = &leg->ceiling;
    size_t first = 0;
    size_t last = 0;
    find_window(&line, left, right, &first, &last);
    ceiling->count = 0;
    chain_add(ceiling, (struct vector){station_of(&line, first) - 1, -OPEN_SKY});
    chain_add(ceiling, (struct vector){station_of(&line, first), -OPEN_SKY});
    for (size_t i = first; i <= last; i++) {
        struct vector point = vector_of(point_of(&line, i));
        chain_add(ceiling, (struct vector){point.x, -point.y});
    }
    chain_add(ceiling, (struct vector){station_of(&line, last), -OPEN_SKY});
    chain_add(ceiling, (struct vector){station_of(&line, last) + 1, -OPEN_SKY});
    chain_build(ceiling);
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
    leg->profile.count = 0;
    (is_on_waves(request) ? sample_waves : copy_profile)(leg, left, right);
    build_ground(leg, left, right);
    if (request->ceiling) {
        build_ceiling(leg, left, right);
    }
    bool is_built = true;
    for (uint32_t i = 0; is_built && i < leg->path_count; i++) {
        is_built = is_ok(path_build(&leg->paths[i], &leg->profile, left, right), diagnostics);
    }
    return is_built;
}

void leg_free(struct sweep_leg *leg) {
    free(leg->profile.items);
    chain_free(&leg->ground);
    chain_free(&leg->ceiling);
    for (uint32_t i = 0; i < leg->path_count; i++) {
        path_free(&leg->paths[i]);
    }
}
