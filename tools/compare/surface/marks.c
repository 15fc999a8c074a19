#include "compare/surface/marks.h"

#include "lib/base/parallel.h"
#include "options/message.h"
#include "options/progress.h"

#include <stdlib.h>

static struct surface_mark mark_of(const struct stance_problem *problem,
                                   const struct stance_truth *truth,
                                   const struct stance_claim *claim) {
    return (struct surface_mark){true, claim->body_is_off ? TRUNDLE_OFF_SURFACE : claim->status,
                                 truth->slope, stance_judge(problem, truth, claim)};
}

/* In double precision, and with an exact clearance for its pose, so that all its error is the
 * method's. */
static struct stance_claim shortcut_claim(const struct stance_problem *problem) {
    struct exact_stance stance;
    struct stance_claim claim = {.status = TRUNDLE_OFF_SURFACE, .clearance = NAN};
    if (!stance_on_fitted_plane(problem, &stance) || stance_wheels(problem, &stance).off) {
        return claim;
    }
    claim.status = TRUNDLE_OK;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        claim.centres[i] = stance.wheels[i].centre;
    }
    struct footprint underside = stance_underside(problem, &stance);
    claim.body_is_off = underside.off;
    claim.clearance = underside.off || isinf(underside.gap) ? NAN : underside.gap;
    return claim;
}

/* Each is in line with the car, and is judged from the rounded hitch that holds it. */
static void mark_trailers(struct surface_comparison *comparison, size_t index,
                          const trundle_surface_pose *car) {
    const struct job *job = comparison->job;
    trundle_surface_train train = job->surface_train;
    trundle_surface_trailer_pose poses[TRUNDLE_MAX_TRAILERS];
    trundle_status status = TRUNDLE_OK;
    for (uint32_t i = 0; i < job->surface_train.count && status == TRUNDLE_OK; i++) {
        trundle_point held =
            i == 0 ? job->surface_scene.vehicle.hitch : train.trailers[i - 1].hitch;
        trundle_point3 hitch = {0};
        trundle_transform3_point(i == 0 ? &car->body : &poses[i - 1].body,
                                 &(trundle_point3){held.x, held.y, 0}, &hitch);
        train.count = i + 1;
        status = trundle_surface_tow(&train, car, NULL, poses);
        struct stance_claim claim = stance_claim_of(status, poses[i].wheels, 2);
        trundle_gap3 gap = {0};
        if (status == TRUNDLE_OK) {
            stance_claim_gap(&claim, trundle_surface_trailer_clearance(&train, i, &poses[i], &gap),
                             &gap);
        }
        struct stance_problem problem = stance_of_trailer(
            (struct exact_surface){.map = &job->surface_scene.map}, &train.trailers[i],
            stance_point_of(hitch), metres_of(car->placement.heading));
        struct stance_truth truth = stance_truth_of(&problem, &claim);
        comparison->scores[1 + i].marks[index] = mark_of(&problem, &truth, &claim);
    }
}

static void mark_trial(void *context, size_t index, size_t worker) {
    struct surface_comparison *comparison = context;
    const trundle_surface_scene *scene = &comparison->job->surface_scene;
    const struct surface_trial *trial = &comparison->trials->items[index];
    const trundle_placement *at = &trial->placement;
    bool is_file = *comparison->trials->file;
    if (worker == 0) {
        progress_show("comparing", index, comparison->trials->count);
    }
    struct stance_claim claim = trial->claim;
    if (!is_file) {
        trundle_surface_pose pose;
        trundle_gap3 gap = {0};
        claim = stance_claim_of(trundle_surface_place(scene, at, &pose), pose.wheels, 4);
        if (claim.status == TRUNDLE_OK) {
            stance_claim_gap(&claim, trundle_surface_clearance(scene, &pose, &gap), &gap);
            mark_trailers(comparison, index, &pose);
        }
    }
    struct stance_problem problem =
        stance_of_vehicle(exact_surface_of(scene), &scene->vehicle,
                          (struct vector){metres_of(at->x), -metres_of(at->z)},
                          metres_of(at->heading), metres_of(at->steer));
    struct stance_truth truth = stance_truth_of(&problem, &claim);
    comparison->scores[0].marks[index] = mark_of(&problem, &truth, &claim);
    if (!is_file) {
        claim = shortcut_claim(&problem);
        comparison->scores[comparison->score_count - 1].marks[index] =
            mark_of(&problem, &truth, &claim);
    }
}

struct mark_totals marks_total(const struct surface_comparison *comparison,
                               const struct surface_score *score, double low, double high) {
    struct mark_totals totals = {
        .error = NAN, .gap = NAN, .depth = NAN, .shape = NAN, .clearance = NAN};
    for (size_t i = 0; i < comparison->trials->count; i++) {
        const struct surface_mark *mark = &score->marks[i];
        const struct stance_finding *finding = &mark->finding;
        double slope = isnan(mark->slope) ? INFINITY : mark->slope;
        if (!mark->was_tried || slope <= low || slope > high) {
            continue;
        }
        totals.ok += mark->status == TRUNDLE_OK;
        totals.off += mark->status == TRUNDLE_OFF_SURFACE;
        totals.steep += mark->status != TRUNDLE_OK && mark->status != TRUNDLE_OFF_SURFACE;
        totals.broken += finding->broken_promise != NULL;
        if (mark->status == TRUNDLE_OK) {
            totals.sinks += finding->depth > stance_most_gap(slope);
            totals.error = fmax(totals.error, finding->error);
            totals.gap = fmax(totals.gap, finding->gap);
            totals.depth = fmax(totals.depth, finding->depth);
            totals.shape = fmax(totals.shape, finding->shape);
            totals.clearance = fmax(totals.clearance, finding->clearance);
        }
    }
    return totals;
}

static bool add_up(const struct surface_comparison *comparison, struct surface_score *score) {
    size_t count = comparison->trials->count;
    score->totals = marks_total(comparison, score, -1, INFINITY);
    score->first_broken = count;
    for (size_t i = 0; i < count; i++) {
        const struct surface_mark *mark = &score->marks[i];
        const struct stance_finding *finding = &mark->finding;
        if (finding->broken_promise && score->first_broken == count) {
            score->first_broken = i;
        }
        if (mark->was_tried && mark->status == TRUNDLE_OK && !isnan(finding->error)) {
            series_set(&score->errors, i, finding->error);
        } else if (finding->broken_promise && score->is_bound) {
            series_set(&score->errors, i, INFINITY);
        }
    }
    return series_finish(&score->errors, count);
}

static bool add_score(struct surface_comparison *comparison, const char *name, bool is_bound) {
    size_t count = comparison->trials->count;
    struct surface_score *score = &comparison->scores[comparison->score_count++];
    *score = (struct surface_score){
        .name = name, .is_bound = is_bound, .marks = calloc(count, sizeof *score->marks)};
    return (score->marks || fail("out of memory")) && series_open(&score->errors, count);
}

bool marks_make(struct surface_comparison *comparison, const struct job *job,
                const struct surface_trials *trials) {
    static const char *const trailer_names[] = {"trailer1", "trailer2", "trailer3"};
    *comparison = (struct surface_comparison){.job = job, .trials = trials};
    bool is_file = *trials->file;
    bool made = add_score(comparison, is_file ? "against" : "fast", true);
    for (uint32_t i = 0;
         made && !is_file && i < job->surface_train.count && i < TRUNDLE_MAX_TRAILERS; i++) {
        made = add_score(comparison, trailer_names[i], true);
    }
    made = made && (is_file || add_score(comparison, "fitted-plane", false));
    if (made) {
        parallel_for(trials->count, mark_trial, comparison);
        progress_end();
    }
    for (size_t i = 0; made && i < comparison->score_count; i++) {
        made = add_up(comparison, &comparison->scores[i]);
    }
    return made;
}

void marks_free(struct surface_comparison *comparison) {
    for (size_t i = 0; i < comparison->score_count; i++) {
        free(comparison->scores[i].marks);
        series_close(&comparison->scores[i].errors);
    }
}
