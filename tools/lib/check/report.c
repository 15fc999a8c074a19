/* A check from start to finish, on any site. */
#include "lib/check/report.h"

#include "lib/base/text.h"

#include <stdarg.h>
#include <stdlib.h>

/* ---- Running ---- */

struct request request_for_check(struct request request) {
    if (!request_has_surface(&request)) {
        request.step.given = false; /* nothing is sampled */
    }
    request.turns_round = request.check.direction != DRIVE_FORWARD;
    return request;
}

/* Walls can be checked with no underside, but the ground cannot. The viewer drives anything. */
static bool has_something_to_check(const struct job *job, struct diagnostics *diagnostics) {
    bool has_any = job->walls.count > 0 || (job->request.purposes & TRUNDLE_FOR_VIEW);
    for (uint32_t i = 0; i <= job->rig->trailer_count; i++) {
        has_any = has_any || job_body(job, i)->underside_count > 0;
    }
    for (uint32_t i = 0; has_any && i <= job->rig->trailer_count; i++) {
        if (job_body(job, i)->underside_count == 0) {
            diag_warn(diagnostics, "%s has no underside, so only its wheels are checked",
                      job_body(job, i)->name);
        }
    }
    return has_any ||
           diag_fail(diagnostics, "the vehicle has no underside to check: give "
                                  "{clearance}, or a {vehicle} that has one, such as b85");
}

static void keep_warnings(struct report *report, const struct diagnostics *from) {
    diag_keep_inputs(&report->warnings, from);
    for (size_t i = 0; i < from->note_count; i++) {
        if (note_of(from, i).is_warning) {
            diag_warn(&report->warnings, "%s", note_of(from, i).text);
        }
    }
}

/* The usual is both ways along a line, and forward over a surface. */
static void choose_directions(struct report *report) {
    int asked = report->job->request.check.direction;
    bool is_on_a_line = job_is_on_a_line(report->job);
    report->drives[0].direction = asked == DRIVE_BACKWARD ? SWEEP_BACKWARD : SWEEP_FORWARD;
    report->drives[1].direction = SWEEP_BACKWARD;
    report->drive_count = asked == DRIVE_BOTH || (asked == DRIVE_USUAL && is_on_a_line) ? 2 : 1;
    report->names_directions = is_on_a_line || asked > DRIVE_FORWARD;
}

bool check_run(struct report *report, const struct job *job, struct diagnostics *diagnostics) {
    const struct check_settings *settings = &job->request.check;
    *report = (struct report){
        .job = job,
        .kind = job_is_on_a_line(job) ? &check_along_a_line : &check_on_a_surface,
        .units = report_units(job->unit == unit_metre ? job->request.output_unit : job->unit,
                              job->origin_x, job->origin_y),
        .margins = {[GAP_UNDER] = rounded_metres(settings->margin),
                    [GAP_OVER] = rounded_metres(settings->headroom),
                    [GAP_BESIDE] = rounded_metres(settings->side_margin)}};
    choose_directions(report);
    if (!has_something_to_check(job, diagnostics) || !report->kind->search(report, diagnostics)) {
        check_free(report);
        return false;
    }
    report->verdict = report->breaches.count > 0 ? VERDICT_BREAKS : VERDICT_CLEAR;
    for (size_t i = 0; i < report->drive_count; i++) {
        report->verdict = verdict_worse(report->verdict, report->drives[i].verdict);
        report->lift = greater(report->lift, report->drives[i].lift);
    }
    keep_warnings(report, job->notes);
    keep_warnings(report, diagnostics);
    return true;
}

void check_free(struct report *report) {
    for (size_t i = 0; i < report->input_count; i++) {
        g_free(report->inputs[i].says);
    }
    drives_free(report->drives);
    json_decref(report->read);
    free(report->breaches.items);
    free(report->ceiling);
    free(report->longer_ground);
    trip_free(&report->trip);
    *report = (struct report){.job = NULL};
}

/* ---- For the kinds ---- */

void report_add_input(struct report *report, const char *heading, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report->inputs[report->input_count].heading = heading;
    report->inputs[report->input_count++].says =
        text_make_printable(g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

const char *report_input(const struct report *report, const char *heading) {
    for (size_t i = 0; i < report->input_count; i++) {
        if (strcmp(report->inputs[i].heading, heading) == 0) {
            return report->inputs[i].says;
        }
    }
    return NULL;
}

bool report_has_grade_rules(const struct report *report) {
    const struct grade_limit *limits = report->job->request.check.grades;
    return limits[RULE_GRADE].given || limits[RULE_SAG].given || limits[RULE_CREST].given;
}

/* ---- Reading it ---- */

const struct drive *report_closest(const struct report *report, enum gap_side side) {
    const struct drive *first = report->drives;
    const struct drive *last = &report->drives[report->drive_count - 1];
    return is_smaller_gap(last->gaps[side].least.value, first->gaps[side].least.value) ? last
                                                                                       : first;
}

/* Angles within an LSB are a tie. */
const struct finding *report_peak(const struct report *report, enum passage_angle angle) {
    const struct finding *first = &report->drives[0].peaks[angle];
    const struct finding *last = &report->drives[report->drive_count - 1].peaks[angle];
    bool has_sign = angle == PASSAGE_PITCH && isfinite(first->value) && isfinite(last->value);
    double more = has_sign ? fabs(last->value) - fabs(first->value) : last->value - first->value;
    return more > 1e-5 ? last : first;
}

enum gap_side report_side(const struct report *report) {
    if (report->verdict == VERDICT_STRIKES) {
        return report_fails(report, GAP_OVER) ? GAP_OVER : GAP_BESIDE;
    }
    return report->verdict == VERDICT_SCRAPES ? GAP_UNDER : report->foremost;
}

const struct drive *report_blocked(const struct report *report) {
    for (size_t i = 0; i < report->drive_count; i++) {
        if (report->drives[i].stop.cause != STOPPED_BY_NOTHING) {
            return &report->drives[i];
        }
    }
    return NULL;
}

/* ---- As a handle ---- */

struct owned_report {
    struct report report; /* first, so that the two share an address */
    struct job job;
};

static struct report *check_owned(struct owned_report *owned, bool is_loaded,
                                  struct diagnostics *diagnostics) {
    if (is_loaded && check_run(&owned->report, &owned->job, diagnostics)) {
        return &owned->report;
    }
    trundle_report_free(&owned->report);
    return NULL;
}

struct report *check_request(const struct request *request, struct diagnostics *diagnostics) {
    struct owned_report *owned = g_new0(struct owned_report, 1);
    return check_owned(owned, job_load(&owned->job, request, diagnostics), diagnostics);
}

trundle_report *trundle_check(trundle_context *context, const trundle_site *site,
                              const trundle_rig *rig, const trundle_settings *settings) {
    struct request request = request_for_check(*settings);
    struct owned_report *owned = g_new0(struct owned_report, 1);
    return check_owned(owned, job_load_on(&owned->job, site, rig, &request, context), context);
}

bool trundle_report_is_clear(const trundle_report *report) {
    return report->verdict == VERDICT_CLEAR;
}

bool trundle_report_write(trundle_context *context, const trundle_report *report,
                          enum trundle_format format, FILE *out) {
    if (format != TRUNDLE_AS_JSON) {
        report_write_text(report, out);
        return true;
    }
    return write_document(out, report_json(report), context);
}

void trundle_report_free(trundle_report *report) {
    struct owned_report *owned = (struct owned_report *)report;
    if (owned) {
        check_free(&owned->report);
        job_free(&owned->job);
    }
    g_free(owned);
}
