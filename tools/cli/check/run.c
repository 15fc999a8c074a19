#include "cli/check/run.h"

#include "cli/check/causes.h"
#include "cli/check/ceiling.h"
#include "cli/check/range.h"
#include "lib/base/search.h"

#include <stdlib.h>

static double rounded_metres(struct given_length length) {
    return metres_of(decimal_to_q16(length.metres));
}

struct sweep_train check_train(const struct job *job) {
    const struct rig *rig = job->rig;
    struct sweep_train train = {.vehicle = job->scene->vehicle,
                                .trailer_count = rig->trailer_count,
                                .heights = {rounded_metres(rig->vehicle.sizes.height)}};
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        train.trailers[i] = trailer_rounded(&rig->trailers[i]);
        train.heights[i + 1] = rounded_metres(rig->trailers[i].sizes.height);
    }
    return train;
}

static struct sweep_request request_of(const struct job *job,
                                       const struct check_settings *settings) {
    struct sweep_train train = check_train(job);
    for (uint32_t i = 0; i < SWEEP_MAX_BODIES && !settings->ceiling; i++) {
        train.heights[i] = 0; /* so that a tall body does not lengthen the drive for nothing */
    }
    struct sweep_request request = sweep_whole_drive(&job->scene->ground, &train);
    request.drives[SWEEP_FORWARD] = !settings->skips[SWEEP_FORWARD];
    request.drives[SWEEP_BACKWARD] = !settings->skips[SWEEP_BACKWARD];
    request.margin = rounded_metres(settings->margin);
    request.max_step = settings->max_step.given ? rounded_metres(settings->max_step) : NAN;
    request.headroom = rounded_metres(settings->headroom);
    request.wants_lift = true;
    request.on_progress = settings->on_progress;
    return request;
}

static bool has_rules(const struct grade_rules *rules) {
    return rules->limits[RULE_GRADE].given || rules->limits[RULE_SAG].given ||
           rules->limits[RULE_CREST].given;
}

/* On the profile's own points, where the rear axle goes. */
static bool check_rules(struct check_result *result, struct diagnostics *diagnostics) {
    const struct job *job = result->job;
    if (!has_rules(&result->settings->rules)) {
        return true;
    }
    if (!job_has_profile(job)) {
        return diag_fail(diagnostics, "{max-grade}, {max-sag} and {max-crest} need a {profile}");
    }
    const trundle_ground *ground = &result->request.ground;
    size_t first = points_before(ground->points, ground->count, metres_of(job->least.x));
    size_t end = points_before(ground->points, ground->count, metres_of(job->most.x + INT64_C(1)));
    struct grade_breaches *breaches = &result->breaches;
    if (!grades_check(ground->points + first, end - first, &result->settings->rules, breaches,
                      diagnostics)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < breaches->count; i++) {
        struct grade_breach breach = breaches->items[i];
        if (breach.to >= result->request.from && breach.from <= result->request.to) {
            breaches->items[kept++] = breach;
        }
    }
    breaches->count = kept;
    return true;
}

static void warn_of_gaps_in_the_input(const struct check_result *result,
                                      struct diagnostics *diagnostics) {
    if (!request_has_ground(&result->job->request)) {
        diag_warn(diagnostics,
                  "no ground was given, so this is the example wave %s; give {profile}",
                  result->job->ground_name);
    }
    for (uint32_t i = 0; i <= result->request.train.trailer_count; i++) {
        if (body_of(result, i)->underside_count == 0) {
            diag_warn(diagnostics, "%s has no underside, so only its wheels are checked",
                      body_of(result, i)->name);
        }
    }
}

static void keep_warnings(struct check_result *result, const struct diagnostics *from) {
    for (size_t i = 0; i < from->note_count; i++) {
        if (from->notes[i].is_warning) {
            diag_warn(&result->warnings, "%s", from->notes[i].text);
        }
    }
}

bool check_run(const struct job *job, const struct check_settings *settings,
               struct check_result *result, struct diagnostics *diagnostics) {
    *result = (struct check_result){
        .job = job,
        .settings = settings,
        .units = report_units(job->request.output_unit, job->origin_x, job->origin_y),
        .request = request_of(job, settings)};
    if (!ceiling_place(result, diagnostics) || !range_choose(result, diagnostics) ||
        !check_rules(result, diagnostics) ||
        !sweep_run(&result->request, &result->sweep, diagnostics) ||
        !ceiling_confirm(result, diagnostics) || !causes_explain(result, diagnostics)) {
        check_free(result);
        return false;
    }
    result->verdict = verdict_worse(result->sweep.verdict,
                                    result->breaches.count > 0 ? VERDICT_BREAKS : VERDICT_CLEAR);
    warn_of_gaps_in_the_input(result, diagnostics);
    keep_warnings(result, job->notes);
    keep_warnings(result, diagnostics);
    return true;
}

void check_free(struct check_result *result) {
    sweep_free(&result->sweep);
    free(result->breaches.items);
    free(result->ceiling);
    result->breaches = (struct grade_breaches){0};
    result->ceiling = NULL;
}
