#include "compare/study.h"

#include "options/progress.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { BATCH = 128 };

#define HAIR 1e-10       /* m */
#define LEAST_TIMED 1e-4 /* s: a batch is repeated until the clock's own cost is lost in it */

/* Positions are taken a few at a time, so that a method can be timed alone. */
struct pose_batch {
    size_t first, count;
    struct reference_pose exact[BATCH], unrounded[BATCH];
    struct attempt attempts[BATCH];
};

trundle_q48 study_position(const struct comparison *study, size_t index) {
    return study->against ? study->against->rows[index].position
                          : job_position(study->job, (uint32_t)index);
}

const struct score *study_score(const struct comparison *study, size_t index) {
    if (index < study->score_count) {
        return &study->scores[index];
    }
    index -= study->score_count;
    return index < study->trailers.count ? &study->trailers.scores[index] : NULL;
}

/* Whether the core gave a pose, or said that there is none. */
static bool is_an_answer(trundle_status status) {
    return status == TRUNDLE_OK || status == TRUNDLE_UNREACHABLE || status == TRUNDLE_OUT_OF_REACH;
}

static bool is_in_range(struct comparison *study, trundle_q48 position) {
    struct attempt attempt = {.position = position};
    attempt_run(&study->contest, METHOD_FAST, &attempt);
    return is_an_answer(attempt.status) ||
           job_refuse_position(study->job, position, attempt.status);
}

static struct reference *create_unrounded_model(const struct job *job) {
    const struct unrounded *given = &job->unrounded;
    size_t count = job->scene->ground.count;
    struct reference_input input = {.radius = given->radius,
                                    .wheelbase = given->wheelbase,
                                    .front_rise = given->front_radius - given->radius};
    if (!job_has_profile(job)) {
        for (size_t i = 0; i < count; i++) {
            input.waves[input.wave_count++] = (struct reference_wave){
                given->waves[i].amplitude, given->waves[i].wavenumber, given->waves[i].phase};
        }
        return reference_create(&input);
    }
    struct vector *points = calloc(count, sizeof *points);
    if (!points) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        points[input.point_count++] = (struct vector){given->points[i].x, given->points[i].y};
    }
    input.points = points;
    struct reference *model = reference_create(&input);
    free(points);
    return model;
}

/* A position and a kerb that are one decimal may be two doubles, which would put the wheel on the
 * wrong side of it. So where the poses differ much, a hair to either side is tried too. */
static struct reference_pose
place_unrounded(struct reference *model, const struct reference_pose *rounded, double position) {
    struct judge_claim claim = judge_claim_of(rounded);
    struct reference_pose best = reference_place(model, rounded->by, position);
    for (int side = -1; side <= 1 && claim.placed; side += 2) {
        double error = best.reachable ? judge_plain_error(&best, &claim) : INFINITY;
        if (error < 2) {
            break;
        }
        struct reference_pose other = reference_place(model, rounded->by, position + side * HAIR);
        if (other.reachable && judge_plain_error(&other, &claim) < error) {
            best = other;
        }
    }
    return best;
}

static void solve_batch(struct comparison *study, struct reference *unrounded_model,
                        struct pose_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        uint32_t index = (uint32_t)(batch->first + i);
        trundle_q48 position = job_position(study->job, index);
        batch->exact[i] = contest_exact(&study->contest, position);
        batch->unrounded[i] = place_unrounded(unrounded_model, &batch->exact[i],
                                              job_position_unrounded(study->job, index));
        struct judge_claim rounded = judge_claim_of(&batch->exact[i]);
        if (rounded.placed && batch->unrounded[i].reachable) {
            series_set(&study->input_rounding, index,
                       judge_plain_error(&batch->unrounded[i], &rounded));
        }
    }
}

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static double time_batch(struct contest *contest, enum method method, struct pose_batch *batch) {
    for (size_t repeats = BATCH / batch->count;; repeats *= 2) {
        double start = processor_seconds();
        for (size_t repeat = 0; repeat < repeats; repeat++) {
            for (size_t i = 0; i < batch->count; i++) {
                attempt_run(contest, method, &batch->attempts[i]);
            }
        }
        double spent = processor_seconds() - start;
        if (spent >= LEAST_TIMED) {
            return spent / (double)repeats;
        }
    }
}

static void score_batch(struct comparison *study, enum method method, struct pose_batch *batch) {
    struct contest *contest = &study->contest;
    struct score *score = &study->scores[method];
    for (size_t i = 0; i < batch->count; i++) {
        batch->attempts[i] = attempt_prepare(
            contest, method, study_position(study, batch->first + i), &batch->exact[i]);
    }
    score->seconds += time_batch(contest, method, batch);
    for (size_t i = 0; i < batch->count; i++) {
        const struct attempt *attempt = &batch->attempts[i];
        score->rounds += attempt->rounds;
        score_add(score, batch->first + i, contest->model, &batch->exact[i], &attempt->claim);
        if (score == study->subject && attempt->claim.placed) {
            struct trailer_claim towed = trailers_tow(study->job->train, &attempt->pose);
            trailers_add(&study->trailers, batch->first + i, &batch->exact[i], &attempt->claim,
                         &towed);
        }
        if (attempt->claim.placed && batch->unrounded[i].reachable) {
            score->total_error =
                fmax(score->total_error, judge_plain_error(&batch->unrounded[i], &attempt->claim));
        }
    }
}

static bool score_methods(struct comparison *study) {
    struct reference *unrounded_model = create_unrounded_model(study->job);
    struct pose_batch *batch = calloc(1, sizeof *batch);
    bool done = (unrounded_model && batch) || fail("out of memory");
    for (size_t first = 0; done && first < study->count; first += BATCH) {
        progress_show("comparing", first, study->count);
        batch->first = first;
        batch->count = study->count - first < BATCH ? study->count - first : BATCH;
        solve_batch(study, unrounded_model, batch);
        for (int method = 0; method < METHOD_COUNT; method++) {
            score_batch(study, (enum method)method, batch);
        }
    }
    free(batch);
    reference_destroy(unrounded_model);
    return done;
}

static bool study_methods(struct comparison *study) {
    const struct job *job = study->job;
    study->subject =
        &study->scores[job->request.solver == SOLVER_FAST ? METHOD_FAST : METHOD_BISECT];
    return series_open(&study->input_rounding, study->count) &&
           is_in_range(study, study_position(study, 0)) &&
           is_in_range(study, study_position(study, study->count - 1)) && score_methods(study) &&
           series_finish(&study->input_rounding, study->count) &&
           growth_measure(&study->growth, job,
                          study->subject->worst_exact.reachable
                              ? study->subject->worst_exact.rear.centre.x
                              : (double)study_position(study, 0) * REFERENCE_LSB);
}

static bool study_file(struct comparison *study) {
    struct score *score = &study->scores[0];
    study->subject = score;
    score->name = "against";
    score->rounds = score->seconds = NAN;
    for (size_t i = 0; i < study->count; i++) {
        const struct claimed_pose *row = &study->against->rows[i];
        progress_show("judging", i, study->count);
        struct attempt attempt = {.position = row->position};
        attempt_run(&study->contest, METHOD_FAST, &attempt);
        if (!is_an_answer(attempt.status)) {
            return fail_at(study->against->name, row->line, "%s",
                           trundle_status_text(attempt.status));
        }
        struct reference_pose exact = contest_exact(&study->contest, row->position);
        score_add(score, i, study->contest.model, &exact, &row->claim);
        trailers_add(&study->trailers, i, &exact, &row->claim, &row->trailers);
    }
    return true;
}

static bool finish_score(struct comparison *study, struct score *score) {
    struct reference_pose precise = reference_confirm(study->contest.model, &score->worst_exact);
    struct judge_claim claim = judge_claim_of(&precise);
    score->mpfr_shift = precise.reachable ? judge_plain_error(&score->worst_exact, &claim) : NAN;
    return series_finish(&score->errors, study->count);
}

bool study_run(struct comparison *study, const struct job *job, const struct pose_file *against) {
    *study = (struct comparison){.job = job,
                                 .against = against,
                                 .count = against ? against->count : job->count,
                                 .score_count = against ? 1 : METHOD_COUNT,
                                 .input_rounding.worst = NAN};
    bool done = contest_open(&study->contest, job) &&
                trailers_open(&study->trailers, job->train, study->contest.model, study->count);
    for (size_t i = 0; done && i < study->score_count; i++) {
        study->scores[i] = (struct score){.name = method_words[i].name, .total_error = NAN};
        done = series_open(&study->scores[i].errors, study->count);
    }
    done = done && (against ? study_file(study) : study_methods(study));
    for (size_t i = 0; done && i < study->score_count; i++) {
        done = finish_score(study, &study->scores[i]);
    }
    for (uint32_t i = 0; done && i < study->trailers.count; i++) {
        done = series_finish(&study->trailers.scores[i].errors, study->count);
    }
    progress_end();
    return done;
}

void study_free(struct comparison *study) {
    for (size_t i = 0; i < study->score_count; i++) {
        series_close(&study->scores[i].errors);
    }
    series_close(&study->input_rounding);
    trailers_close(&study->trailers);
    contest_close(&study->contest);
}
