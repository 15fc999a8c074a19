#include "compare/line/line.h"

#include "options/message.h"

#include <stdlib.h>

/* The textbook's variants say little to a person, so only CSV and JSON have them. */
const struct score line_methods[METHOD_COUNT] = {
    {"fast", "The library's solver, in Q16.16. It is what a program gets from trundle_place.",
     FOR_ALL, .method = METHOD_FAST},
    {"bisect", "The same pose in Q16.16, by plain bisection. It is slower, and easier to follow.",
     FOR_ALL, .method = METHOD_BISECT},
    {"newton-float",
     "The library's exact method in 32-bit float, so this is the row that says whether fixed point "
     "is enough. By distance, or by contact on a profile, it is given its rear wheel.",
     FOR_ALL, .method = METHOD_NEWTON},
    {"textbook-float",
     "The textbook's method in float: each wheel sits along the normal at its contact, and the "
     "front contact is bisected to 0.1 mm. It cannot bridge a trough or pivot on a corner.",
     FOR_ALL, .method = METHOD_FLOAT},
    {"textbook-double", NULL, FOR_PROGRAMS, .method = METHOD_DOUBLE},
    {"textbook-scan", NULL, FOR_PROGRAMS, .method = METHOD_SCAN},
    {"textbook-unmended", NULL, FOR_PROGRAMS, .method = METHOD_UNMENDED},
    {"ideal float", NULL, FOR_PEOPLE, .method = METHOD_IDEAL},
};

bool contest_open(struct contest *contest, const struct job *job, trundle_scene *scene) {
    size_t count = scene->ground.count + 1;
    *contest = (struct contest){.job = *job, .model = reference_of_scene(scene)};
    contest->job.scene = scene;
    contest->float_points = calloc(count, sizeof(struct float_vector));
    contest->double_points = calloc(count, sizeof(struct vector));
    if (!contest->model || !contest->float_points || !contest->double_points) {
        return fail("out of memory");
    }
    newton_load(&contest->newton, scene, contest->float_points);
    textbook_double_load(&contest->in_double, scene, contest->double_points);
    return true;
}

void contest_close(struct contest *contest) {
    reference_destroy(contest->model);
    free(contest->float_points);
    free(contest->double_points);
}

enum reference_by meaning_of(const struct job *job) {
    static const enum reference_by meanings[] = {[BY_CENTRE] = REFERENCE_BY_CENTRE,
                                                 [BY_CONTACT] = REFERENCE_BY_CONTACT,
                                                 [BY_DISTANCE] = REFERENCE_BY_DISTANCE};
    return meanings[job->request.by];
}

struct reference *create_unrounded_model(const struct job *job) {
    const struct unrounded *given = &job->unrounded;
    size_t count = job->scene->ground.count;
    struct reference_input input = {.points = given->points,
                                    .point_count = job_has_profile(job) ? count : 0,
                                    .radius = given->radius,
                                    .wheelbase = given->wheelbase,
                                    .front_rise = given->front_radius - given->radius};
    for (size_t i = 0; i < count && !job_has_profile(job); i++) {
        input.waves[input.wave_count++] = (struct reference_wave){
            given->waves[i].amplitude, given->waves[i].wavenumber, given->waves[i].phase};
    }
    return reference_create(&input);
}

/* ---- One attempt ---- */

static const struct textbook_double_scene *double_scene(struct contest *contest, int method) {
    static const enum textbook_form forms[METHOD_COUNT] = {[METHOD_DOUBLE] = TEXTBOOK_MENDED,
                                                           [METHOD_SCAN] = TEXTBOOK_SCAN,
                                                           [METHOD_UNMENDED] = TEXTBOOK_UNMENDED};
    contest->in_double.form = forms[method];
    return &contest->in_double;
}

struct attempt attempt_prepare(struct contest *contest, int method,
                               const struct reference_pose *exact) {
    struct attempt attempt = {.exact = exact, .contact = exact->position};
    if (method < METHOD_FLOAT || method == METHOD_IDEAL || exact->by == REFERENCE_BY_CONTACT) {
        return attempt;
    }
    double x = exact->rear.centre.x;
    attempt.contact = method == METHOD_FLOAT
                          ? (double)textbook_float_contact_under(&contest->newton.given, (float)x)
                          : textbook_double_contact_under(double_scene(contest, method), x);
    return attempt;
}

/* The poses differ in type alone. */
#define RECORD(attempt, pose, metres_each)                                                         \
    do {                                                                                           \
        (attempt)->claim = (struct judge_claim){                                                   \
            (attempt)->status == TRUNDLE_OK,                                                       \
            {(pose).rear.centre.x * (metres_each), (pose).rear.centre.y * (metres_each)},          \
            {(pose).front.centre.x * (metres_each), (pose).front.centre.y * (metres_each)}};       \
        (attempt)->rounds = (pose).rounds;                                                         \
    } while (0)

static void run_core(struct contest *contest, int method, const trundle_observer *observer,
                     struct attempt *attempt) {
    contest->job.request.solver = method == METHOD_FAST ? SOLVER_FAST : SOLVER_BISECT;
    attempt->status =
        job_place(&contest->job, &contest->odometer,
                  (trundle_q48)(attempt->exact->position * Q16_ONE), observer, &attempt->pose);
    RECORD(attempt, attempt->pose, LSB);
}

static struct float_vector float_point(struct vector point) {
    return (struct float_vector){in_float(point.x), in_float(point.y)};
}

static void run_newton(const struct contest *contest, int method, struct attempt *attempt) {
    const struct reference_pose *exact = attempt->exact;
    struct textbook_float_pose pose = {
        .rear = {float_point(exact->rear.centre), float_point(exact->rear.contact)},
        .front.centre = float_point(exact->front.centre)};
    bool is_placed = exact->reachable;
    if (method == METHOD_NEWTON) {
        if (exact->by == REFERENCE_BY_CENTRE) {
            pose.rear = newton_rest(&contest->newton, (float)exact->position);
        } else if (exact->by == REFERENCE_BY_CONTACT && !contest->newton.given.points) {
            pose.rear = newton_waves_touch(&contest->newton, (float)exact->position);
        }
        is_placed = (exact->reachable || exact->hangs) && newton_reach(&contest->newton, &pose);
    }
    attempt->status = is_placed ? TRUNDLE_OK : TRUNDLE_UNREACHABLE;
    RECORD(attempt, pose, 1.0);
}

void attempt_run(struct contest *contest, int method, struct attempt *attempt) {
    if (method < METHOD_NEWTON) {
        run_core(contest, method, NULL, attempt);
    } else if (method == METHOD_NEWTON || method == METHOD_IDEAL) {
        run_newton(contest, method, attempt);
    } else if (method == METHOD_FLOAT) {
        struct textbook_float_pose pose;
        textbook_float_place(&contest->newton.given, (float)attempt->contact, &pose);
        RECORD(attempt, pose, 1.0);
    } else {
        struct textbook_double_pose pose;
        textbook_double_place(double_scene(contest, method), attempt->contact, &pose);
        RECORD(attempt, pose, 1.0);
    }
}

struct judge_claim attempt_at(struct contest *contest, int method,
                              const struct reference_pose *exact) {
    struct attempt attempt = attempt_prepare(contest, method, exact);
    attempt_run(contest, method, &attempt);
    return attempt.claim;
}

static void note_float(void *context, float excess) {
    GArray *misses = context;
    series_add(misses, misses->len + 1, fabsf(excess) / LSB);
}

static void note_round(void *context, const trundle_round *round) {
    note_float(context, (float)metres_of(round->excess));
}

void attempt_trace(struct contest *contest, int method, const struct reference_pose *exact,
                   GArray *misses) {
    const trundle_observer observer = {note_round, misses};
    struct attempt attempt = attempt_prepare(contest, method, exact);
    struct contest watched = *contest;
    watched.newton.given.on_round = note_float;
    watched.newton.given.context = misses;
    if (method == METHOD_BISECT) {
        run_core(contest, method, &observer, &attempt);
        return;
    }
    attempt_run(&watched, method, &attempt);
    /* Whatever the position means, the fast solver finds the rear centre first, and goes on from
     * its x. */
    trundle_pose pose;
    if (method == METHOD_FAST && attempt.claim.placed &&
        trundle_place_observed(contest->job.scene, attempt.pose.rear.centre.x, &observer, &pose) ==
            TRUNDLE_OK) {
        double distance = norm(minus(vector_of(pose.front.centre), vector_of(pose.rear.centre)));
        note_float(misses, (float)(distance - contest->in_double.wheelbase));
    }
}

/* ---- Far from the origin ---- */

enum { POSES = 100, STRETCH = Q16_INT(7), FARTHEST = Q16_INT(32000) };

const int32_t growth_distances[GROWTH_STEPS] = {0, 16, 64, 128, 256, 1024, 4096, 30000};

static bool measure_stretch(const struct study *study, int step, trundle_scene *scene,
                            trundle_q48 start, trundle_q48 length) {
    struct contest contest;
    bool done = contest_open(&contest, study->job, scene);
    contest.job.request.by = BY_CENTRE;
    for (int i = 0; done && i < POSES; i++) {
        progress_show("moving away", (uint64_t)step * POSES + (uint64_t)i, GROWTH_STEPS * POSES);
        struct reference_pose exact = reference_place(contest.model, REFERENCE_BY_CENTRE,
                                                      metres_of(start + length * i / POSES));
        for (size_t score = 0; study->scores[score].method < METHOD_COUNT; score++) {
            struct judge_claim claim = attempt_at(&contest, study->scores[score].method, &exact);
            double *worst = &line_of(study)->growth[score][step];
            *worst = fmax(*worst, judge(contest.model, &exact, &claim).error);
        }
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

static trundle_q48 whole_metres(trundle_q48 value) {
    return value - (value & (Q16_ONE - 1));
}

static bool measure_profile(const struct study *study, int step, double x) {
    const trundle_ground *whole = &study->job->scene->ground;
    const trundle_vehicle *vehicle = &study->job->scene->vehicle;
    trundle_q48 length =
        MIN((trundle_q48)whole->points[whole->count - 1].x - whole->points[0].x, STRETCH);
    trundle_q48 start = llround(x * Q16_ONE) - length / 2;
    trundle_q48 margin = 2 * ((trundle_q48)vehicle->radius + trundle_front_radius(vehicle));
    trundle_ground near = crop(whole, start - margin, start + length + vehicle->wheelbase + margin);
    trundle_q48 right = Q16_INT(growth_distances[step]) - whole_metres(start);
    trundle_point *points = g_new(trundle_point, near.count);
    bool fits = true;
    for (uint32_t i = 0; i < near.count; i++) {
        trundle_q48 moved_x = near.points[i].x + right;
        trundle_q48 moved_y = near.points[i].y - whole_metres(near.points[0].y);
        fits &= llabs(moved_x) <= FARTHEST && llabs(moved_y) <= FARTHEST;
        points[i] = (trundle_point){(q16)moved_x, (q16)moved_y};
    }
    near.points = points;
    trundle_scene *scene = fits ? scene_create(&near, vehicle, &program.context) : NULL;
    bool done = !fits || (print_outcome(scene != NULL) && scene &&
                          measure_stretch(study, step, scene, start + right, length));
    scene_destroy(scene);
    g_free(points);
    return done;
}

bool growth_measure(const struct study *study, double x) {
    bool done = true;
    for (int step = 0; done && step < GROWTH_STEPS; step++) {
        done = job_has_profile(study->job)
                   ? measure_profile(study, step, x)
                   : measure_stretch(study, step, study->job->scene,
                                     Q16_INT(growth_distances[step]), STRETCH + 1);
    }
    progress_end();
    return done;
}
