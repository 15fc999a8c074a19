/* A check along a line. */
#include "lib/base/search.h"
#include "lib/check/report.h"

/* ---- Words for a place ---- */

static struct phrase point_on_line(const struct report *report, const struct finding *at) {
    return station_phrase(&report->units, at->on_site.x);
}

static struct phrase moment_on_line(const struct report *report, const struct finding *at) {
    return phrase("rear axle at %s", station_phrase(&report->units, at->station).text);
}

static struct phrase pose_on_line(const struct report *report, const struct finding *at) {
    return phrase("the %s", moment_on_line(report, at).text);
}

static json_t *json_on_line(const struct report *report, const struct finding *at) {
    const struct report_units *units = &report->units;
    return json_pack("{so so so}", "station", station_json(units, at->on_site.x), "elevation",
                     elevation_json(units, at->on_site.y), "rear_x",
                     station_json(units, at->station));
}

/* ---- The search ---- */

/* On the profile's own points, where the rear axle goes. */
static bool check_grades(struct report *report, struct diagnostics *diagnostics) {
    const struct job *job = report->job;
    if (!job_has_profile(job)) {
        return diag_fail(diagnostics, "{max-grade}, {max-sag} and {max-crest} need a {profile}");
    }
    const trundle_ground *ground = &job->scene->ground;
    size_t first = points_before(ground->points, ground->count, metres_of(job->least.x));
    size_t end = points_before(ground->points, ground->count, metres_of(job->most.x + INT64_C(1)));
    g_autofree struct vector *points = diag_allocate(diagnostics, end - first, sizeof *points);
    for (size_t i = first; points && i < end; i++) {
        points[i - first] = vector_of(ground->points[i]);
    }
    struct grade_breaches *breaches = &report->breaches;
    bool checked = points && grades_check(&(struct polyline){points, end - first, 0},
                                          &job->request.check, breaches, diagnostics);
    size_t kept = 0;
    for (size_t i = 0; i < breaches->count; i++) {
        if (breaches->items[i].to >= report->from && breaches->items[i].from <= report->to) {
            breaches->items[kept++] = breaches->items[i];
        }
    }
    breaches->count = kept;
    return checked;
}

static void describe_drive(struct report *report) {
    report->max_step = INFINITY;
    for (uint32_t i = 0; i <= report->request.train.trailer_count; i++) {
        struct sweep_body body = sweep_body(&report->request.train, i);
        report->max_step = lesser(report->max_step, lesser(step_limit(&body, body.axle_radius),
                                                           step_limit(&body, body.wheel.y)));
    }
    report_add_input(report, "Checked", "rear axle from %s to %s, %s",
                     station_phrase(&report->units, report->from).text,
                     station_phrase(&report->units, report->to).text,
                     report->drive_count > 1 ? "both directions"
                                             : direction_name(report->drives[0].direction));
    report->read = job_describe_json(report->job);
}

static bool search_line(struct report *report, struct diagnostics *diagnostics) {
    const struct job *job = report->job;
    const bool has_ceiling = request_has_ceiling(&job->request);
    const struct sweep_train train = sweep_train_of(job);
    struct sweep_request *request = &report->request;
    *request = sweep_whole_drive(&job->scene->ground, &train);
    request->first = report->drives[0].direction;
    request->drive_count = report->drive_count;
    memcpy(request->margins, report->margins, sizeof request->margins);
    request->wants_lift = true;
    report_add_input(report, "Ground", "%s", job_describe(job).text);
    if (!request_has_ground(&job->request)) {
        diag_warn(diagnostics,
                  "no ground was given, so this is the example wave %s; give {profile}",
                  job->ground_name);
    }
    if ((has_ceiling && !ceiling_load(report, diagnostics)) || !range_choose(report, diagnostics) ||
        (report_has_grade_rules(report) && !check_grades(report, diagnostics)) ||
        !sweep_run(request, report->drives, diagnostics)) {
        return false;
    }
    describe_drive(report);
    return (!has_ceiling || ceiling_confirm(report, diagnostics)) &&
           causes_explain(report, diagnostics);
}

const struct check_kind check_along_a_line = {.search = search_line,
                                              .point_phrase = point_on_line,
                                              .point_noun = "station ",
                                              .pose_phrase = pose_on_line,
                                              .moment_phrase = moment_on_line,
                                              .traveller = "rear axle",
                                              .place_json = json_on_line};
