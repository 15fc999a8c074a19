#include "compare/growth.h"

#include "options/progress.h"

#include <math.h>
#include <stdlib.h>

enum { POSES = 100, STRETCH = Q16_INT(7), FARTHEST = Q16_INT(32000) };

const int32_t growth_distances[GROWTH_STEPS] = {0, 16, 64, 128, 256, 1024, 4096, 30000};

static struct vector in_float(struct vector point) {
    /* volatile, since GCC 12 can vectorise the pair of roundings into none. */
    volatile float x = (float)point.x;
    volatile float y = (float)point.y;
    return (struct vector){x, y};
}

static void measure_pose(struct contest *contest, trundle_q48 position, struct growth *growth,
                         int step) {
    struct reference_pose exact = contest_exact(contest, position);
    for (int row = 0; row < GROWTH_ROWS; row++) {
        struct attempt attempt = {
            .claim = {true, in_float(exact.rear.centre), in_float(exact.front.centre)}};
        if (row != GROWTH_IDEAL_FLOAT) {
            attempt = attempt_prepare(contest, (enum method)row, position, &exact);
            attempt_run(contest, (enum method)row, &attempt);
        }
        double *worst = &growth->errors[row][step];
        *worst = fmax(*worst, judge(contest->model, &exact, &attempt.claim).error);
    }
}

static bool measure_stretch(struct growth *growth, int step, const struct job *job,
                            trundle_scene *scene, trundle_q48 start, trundle_q48 length) {
    struct job by_centre = *job;
    by_centre.scene = scene;
    by_centre.request.by = BY_CENTRE;
    struct contest contest;
    bool done = contest_open(&contest, &by_centre);
    for (int i = 0; done && i < POSES; i++) {
        progress_show("moving away", (uint64_t)step * POSES + (uint64_t)i, GROWTH_STEPS * POSES);
        measure_pose(&contest, start + length * i / POSES, growth, step);
    }
    contest_close(&contest);
    return done;
}

/* The points that bear on the ground from `low` to `high`: two stations at least. */
static trundle_ground crop(const trundle_ground *ground, trundle_q48 low, trundle_q48 high) {
    const trundle_point *first = ground->points;
    const trundle_point *last = first + ground->count - 1;
    while (first[1].x < low && first[1].x < last->x) {
        first++;
    }
    while (last[-1].x > high && last[-1].x > first->x) {
        last--;
    }
    return (trundle_ground){
        .kind = ground->kind, .points = first, .count = (uint32_t)(last - first + 1)};
}

/* False if a point would not fit. */
static bool move_points(const trundle_ground *ground, trundle_q48 right, trundle_q48 up,
                        trundle_point *moved) {
    for (uint32_t i = 0; i < ground->count; i++) {
        trundle_q48 x = ground->points[i].x + right;
        trundle_q48 y = ground->points[i].y + up;
        if (llabs(x) > FARTHEST || llabs(y) > FARTHEST) {
            return false;
        }
        moved[i] = (trundle_point){(q16)x, (q16)y};
    }
    return true;
}

static trundle_q48 whole_metres(trundle_q48 value) {
    return value - (value & (Q16_ONE - 1));
}

static bool measure_profile(struct growth *growth, const struct job *job, double x) {
    const trundle_ground *whole = &job->scene->ground;
    const trundle_vehicle *vehicle = &job->scene->vehicle;
    trundle_q48 length = (trundle_q48)whole->points[whole->count - 1].x - whole->points[0].x;
    length = length < STRETCH ? length : STRETCH;
    trundle_q48 start = llround(x * Q16_ONE) - length / 2;
    trundle_q48 margin = 2 * ((trundle_q48)vehicle->radius + trundle_front_radius(vehicle));
    trundle_ground near = crop(whole, start - margin, start + length + vehicle->wheelbase + margin);
    trundle_point *points = calloc(near.count, sizeof *points);
    trundle_ground moved = {.kind = near.kind, .points = points, .count = near.count};
    bool done = points || fail("out of memory");
    for (int step = 0; done && step < GROWTH_STEPS; step++) {
        trundle_q48 right = Q16_INT(growth_distances[step]) - whole_metres(start);
        if (!move_points(&near, right, -whole_metres(near.points[0].y), points)) {
            continue;
        }
        struct diagnostics diagnostics = {.note_count = 0};
        trundle_scene *scene = scene_create(&moved, vehicle, &diagnostics);
        done = print_diagnostics(&diagnostics, scene != NULL) &&
               measure_stretch(growth, step, job, scene, start + right, length);
        scene_destroy(scene);
    }
    free(points);
    return done;
}

bool growth_measure(struct growth *growth, const struct job *job, double x) {
    for (int row = 0; row < GROWTH_ROWS; row++) {
        for (int step = 0; step < GROWTH_STEPS; step++) {
            growth->errors[row][step] = NAN;
        }
    }
    if (job_has_profile(job)) {
        return measure_profile(growth, job, x);
    }
    for (int step = 0; step < GROWTH_STEPS; step++) {
        if (!measure_stretch(growth, step, job, job->scene, Q16_INT(growth_distances[step]),
                             STRETCH + 1)) {
            return false;
        }
    }
    return true;
}

const char *growth_row_name(int row) {
    return row == GROWTH_IDEAL_FLOAT ? "ideal float" : method_words[row].name;
}

int growth_float_falls_behind(const struct growth *growth, enum method method) {
    int from = -1;
    for (int step = GROWTH_STEPS - 1; step >= 0; step--) {
        double lead = growth->errors[GROWTH_IDEAL_FLOAT][step] - growth->errors[method][step];
        if (lead <= 0) {
            break;
        }
        if (!isnan(lead)) {
            from = step;
        }
    }
    return from;
}
