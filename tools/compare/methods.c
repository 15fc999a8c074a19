#include "compare/methods.h"

#include <math.h>
#include <stdlib.h>

const struct method_words method_words[METHOD_COUNT] = {
    [METHOD_FAST] = {"fast", "The library's solver, in Q16.16 fixed point. It is what a program "
                             "gets from trundle_place."},
    [METHOD_BISECT] = {"bisect", "The same pose in Q16.16, by plain bisection along the centre "
                                 "path. It is slower, and easier to follow."},
    [METHOD_NEWTON] = {"newton-float",
                       "The library's exact method in 32-bit float. It differs from fast in the "
                       "number format, so this is the row that says whether fixed point is enough. "
                       "By distance, or by contact on a profile, it is given its rear wheel."},
    [METHOD_FLOAT] = {"textbook-float",
                      "The textbook's method in float: each wheel sits along the normal at its "
                      "contact, and the front contact is bisected to 0.1 mm. It cannot bridge a "
                      "trough or pivot on a corner."},
    [METHOD_DOUBLE] = {"textbook-double",
                       "The textbook's method in 64-bit double. Where it is no better than in "
                       "float, the error is the method's and not the number format's."},
    [METHOD_SCAN] = {"textbook-scan", "The textbook's method in double, stepping forward about a "
                                      "millimetre at a time in place of bisecting."},
    [METHOD_UNMENDED] = {"textbook-unmended",
                         "The textbook's method in double, with a slip left in: its test for level "
                         "ground has no absolute value, so it takes every downhill as level."},
};

bool contest_open(struct contest *contest, const struct job *job) {
    *contest = (struct contest){.job = *job, .model = reference_of_scene(job->scene)};
    size_t count = job->scene->ground.count + 1;
    contest->float_points = calloc(count, sizeof(struct float_vector));
    contest->double_points = calloc(count, sizeof(struct vector));
    if (!contest->model || !contest->float_points || !contest->double_points) {
        return fail("out of memory");
    }
    newton_load(&contest->newton, job->scene, contest->float_points);
    contest->in_float = contest->newton.given;
    textbook_double_load(&contest->in_double, job->scene, contest->double_points);
    return true;
}

void contest_close(struct contest *contest) {
    reference_destroy(contest->model);
    free(contest->float_points);
    free(contest->double_points);
}

struct reference_pose contest_exact(struct contest *contest, trundle_q48 position) {
    static const enum reference_by meanings[] = {[BY_CENTRE] = REFERENCE_BY_CENTRE,
                                                 [BY_CONTACT] = REFERENCE_BY_CONTACT,
                                                 [BY_DISTANCE] = REFERENCE_BY_DISTANCE};
    return reference_place(contest->model, meanings[contest->job.request.by],
                           (double)position * REFERENCE_LSB);
}

static const struct textbook_double_scene *double_scene(struct contest *contest,
                                                        enum method method) {
    static const enum textbook_form forms[METHOD_COUNT] = {[METHOD_DOUBLE] = TEXTBOOK_MENDED,
                                                           [METHOD_SCAN] = TEXTBOOK_SCAN,
                                                           [METHOD_UNMENDED] = TEXTBOOK_UNMENDED};
    contest->in_double.form = forms[method];
    return &contest->in_double;
}

struct attempt attempt_prepare(struct contest *contest, enum method method, trundle_q48 position,
                               const struct reference_pose *exact) {
    struct attempt attempt = {.position = position, .contact = exact->position, .exact = exact};
    if (method < METHOD_FLOAT || exact->by == REFERENCE_BY_CONTACT) {
        return attempt;
    }
    double x = exact->rear.centre.x;
    attempt.contact = method == METHOD_FLOAT
                          ? (double)textbook_float_contact_under(&contest->in_float, (float)x)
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

static void run_core(struct contest *contest, enum method method, const trundle_observer *observer,
                     struct attempt *attempt) {
    trundle_pose pose = {.rounds = 0};
    contest->job.request.solver = method == METHOD_FAST ? SOLVER_FAST : SOLVER_BISECT;
    attempt->status =
        job_place(&contest->job, &contest->odometer, attempt->position, observer, &pose);
    attempt->pose = pose;
    RECORD(attempt, pose, REFERENCE_LSB);
}

static struct float_vector in_float(struct vector point) {
    return (struct float_vector){(float)point.x, (float)point.y};
}

static void run_newton(const struct contest *contest, struct attempt *attempt) {
    const struct reference_pose *exact = attempt->exact;
    struct textbook_float_pose pose = {
        .rear = {in_float(exact->rear.centre), in_float(exact->rear.contact)}};
    if (exact->by == REFERENCE_BY_CENTRE) {
        pose.rear = newton_rest(&contest->newton, (float)exact->position);
    } else if (exact->by == REFERENCE_BY_CONTACT && !contest->newton.given.points) {
        pose.rear = newton_waves_touch(&contest->newton, (float)exact->position);
    }
    bool is_placed = (exact->reachable || exact->hangs) && newton_reach(&contest->newton, &pose);
    attempt->status = is_placed ? TRUNDLE_OK : TRUNDLE_UNREACHABLE;
    RECORD(attempt, pose, 1.0);
}

void attempt_run(struct contest *contest, enum method method, struct attempt *attempt) {
    if (method < METHOD_NEWTON) {
        run_core(contest, method, NULL, attempt);
    } else if (method == METHOD_NEWTON) {
        run_newton(contest, attempt);
    } else if (method == METHOD_FLOAT) {
        struct textbook_float_pose pose;
        textbook_float_place(&contest->in_float, (float)attempt->contact, &pose);
        RECORD(attempt, pose, 1.0);
    } else {
        struct textbook_double_pose pose;
        textbook_double_place(double_scene(contest, method), attempt->contact, &pose);
        RECORD(attempt, pose, 1.0);
    }
}

static void note_double(void *context, double excess) {
    struct round_trace *trace = context;
    if (trace->count < TRACE_MOST_ROUNDS) {
        trace->misses[trace->count++] = fabs(excess) / REFERENCE_LSB;
    }
}

static void note_float(void *context, float excess) {
    note_double(context, excess);
}

static void note_round(void *context, const trundle_round *round) {
    note_double(context, round->excess * REFERENCE_LSB);
}

/* Whatever the position means, the rear centre is found first and the search follows from its x. */
static void trace_fast(struct contest *contest, struct attempt *attempt,
                       struct round_trace *trace) {
    run_core(contest, METHOD_FAST, NULL, attempt);
    trundle_pose pose;
    if (attempt->claim.placed &&
        trundle_place_observed(contest->job.scene, attempt->pose.rear.centre.x,
                               &(trundle_observer){note_round, trace}, &pose) == TRUNDLE_OK) {
        double distance = norm(minus(vector_of(pose.front.centre), vector_of(pose.rear.centre)));
        note_double(trace, distance - contest->in_double.wheelbase);
    }
}

void attempt_trace(struct contest *contest, enum method method, struct attempt *attempt,
                   struct round_trace *trace) {
    trace->count = 0;
    if (method == METHOD_FAST) {
        trace_fast(contest, attempt, trace);
        return;
    }
    if (method == METHOD_BISECT) {
        run_core(contest, method, &(trundle_observer){note_round, trace}, attempt);
        return;
    }
    struct contest watched = *contest;
    watched.newton.given.on_round = watched.in_float.on_round = note_float;
    watched.in_double.on_round = note_double;
    watched.newton.given.context = watched.in_float.context = watched.in_double.context = trace;
    attempt_run(&watched, method, attempt);
}
