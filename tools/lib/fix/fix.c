#include "lib/fix/draft.h"

#include <stdlib.h>

#define MAX_BYTES ((size_t)1 << 25) /* of a profile, which is read once for each vehicle */

/* ---- Every vehicle's check ---- */

/* Only the first vehicle's notes are kept, since they are the same for all. */
static bool fleet_check(struct fleet *fleet, struct request request,
                        const struct fix_settings *settings, struct diagnostics *diagnostics) {
    size_t count = settings->vehicle_count ? settings->vehicle_count : 1;
    fleet->members = calloc(count, sizeof *fleet->members);
    if (!fleet->members) {
        return diag_no_memory(diagnostics);
    }
    for (; fleet->count < count; fleet->count++) {
        struct owned_report *member = &fleet->members[fleet->count];
        struct diagnostics later = {0};
        struct diagnostics *notes = fleet->count ? &later : diagnostics;
        request.vehicle.name = settings->vehicles[fleet->count];
        bool is_loaded = job_load(&member->job, &request, notes);
        if (!is_loaded || !check_run(&member->report, &member->job, notes)) {
            if (is_loaded) {
                job_free(&member->job);
            }
            return fleet->count > 0 && diag_fail(diagnostics, "%s", later.error);
        }
        diag_keep_inputs(diagnostics, &later);
    }
    return true;
}

static void fleet_free(struct fleet *fleet) {
    for (size_t i = 0; i < fleet->count; i++) {
        check_free(&fleet->members[i].report);
        job_free(&fleet->members[i].job);
    }
    free(fleet->members);
}

const struct report *fleet_worst(const struct fleet *fleet) {
    const struct report *worst = &fleet->members[0].report;
    for (size_t i = 1; i < fleet->count; i++) {
        const struct report *other = &fleet->members[i].report;
        if (other->verdict > worst->verdict ||
            (other->verdict == worst->verdict &&
             report_least(other, GAP_UNDER)->gap < report_least(worst, GAP_UNDER)->gap)) {
            worst = other;
        }
    }
    return worst;
}

/* ---- The ground as it is ---- */

static bool is_whole(const struct fix *fix, struct diagnostics *diagnostics) {
    const struct profile *profile = &fix->before.members[0].job.profile;
    bool is_whole = !profile->is_piece;
    for (size_t i = 0; i + 1 < fix->ground.count; i++) {
        is_whole = is_whole && !alignment_overlaps(&fix->ground, i);
    }
    return is_whole || diag_fail_at(diagnostics, profile->file, 0,
                                    "only a part of it could be read, and a fix writes the whole");
}

static bool check_before(struct fix *fix, struct request request,
                         const struct fix_settings *settings, struct diagnostics *diagnostics) {
    if (!request.profile || request_has_surface(&request)) {
        return diag_fail(diagnostics, "give the ground to fix with {profile}");
    }
    if (request.by != BY_CENTRE) {
        return diag_fail(diagnostics,
                         "a fix changes distances and contacts, so {by} cannot be used");
    }
    request.step.given = false;
    request.keep_unrounded_points = true;
    request.source = &fix->given;
    return source_open_named(&fix->given, &builtin_grounds, request.profile, diagnostics) &&
           source_read_all(&fix->given, MAX_BYTES, diagnostics) &&
           request_keep_ceiling(&request, &fix->ceiling, diagnostics) &&
           fleet_check(&fix->before, request, settings, diagnostics) &&
           (job_alignment(&fix->before.members[0].job, &fix->ground) ||
            diag_no_memory(diagnostics)) &&
           is_whole(fix, diagnostics);
}

/* Whether no curve could help, and why. */
static bool is_hopeless(struct fix *fix) {
    for (size_t i = 0; i < fix->before.count; i++) {
        const struct report *result = &fix->before.members[i].report;
        const char *name = result->job->vehicle_name;
        if (result->verdict == VERDICT_BLOCKED) {
            fix->reason = phrase("%.60s is blocked, which takes a slope and not a curve: %s", name,
                                 reason_phrase(result).text);
            return true;
        }
        for (uint32_t index = 0; index <= result->request.train.trailer_count; index++) {
            struct sweep_body body = sweep_body(&result->request.train, index);
            if (sweep_ride_height(&body) <= result->request.margin) {
                fix->reason =
                    phrase("even on level ground %.60s has only %s under it, which is no more than "
                           "the margin.",
                           name, gap_phrase(&result->units, sweep_ride_height(&body)).text);
                return true;
            }
        }
    }
    return false;
}

/* ---- The design ---- */

static bool find_holds(const struct fix *fix, const struct fix_settings *settings,
                       struct station_range *holds, struct diagnostics *diagnostics) {
    const struct unit *unit = fix->before.members[0].job.profile.reading.units[0];
    struct report_units units = report_units(fix->before.members[0].job.request.output_unit, 0, 0);
    double first = fix->ground.pvis[0].station;
    double last = fix->ground.pvis[fix->ground.count - 1].station;
    for (size_t i = 0; i < settings->hold_count; i++) {
        const struct given_hold *hold = &settings->holds[i];
        double from =
            hold->from.given
                ? decimal_to_double(station_in(hold->from, unit ? unit : unit_metre).metres)
                : -INFINITY;
        double to = hold->to.given
                        ? decimal_to_double(station_in(hold->to, unit ? unit : unit_metre).metres)
                        : INFINITY;
        holds[i] = (struct station_range){lesser(from, to), greater(from, to)};
        if (holds[i].from > last + 1e-6 || holds[i].to < first - 1e-6) {
            return diag_fail(diagnostics,
                             "a {hold} lies outside the profile, which runs from %s to %s; a bare "
                             "number is in metres",
                             station_phrase(&units, first).text, station_phrase(&units, last).text);
        }
    }
    return true;
}

static bool search(struct fix *fix, const struct fix_settings *settings,
                   struct diagnostics *diagnostics) {
    const struct job *job = &fix->before.members[0].job;
    const struct grade_limit *limit = &job->request.check.grades[RULE_GRADE];
    struct sweep_request checks[FIX_MAX_VEHICLES];
    struct station_range holds[FIX_MAX_HOLDS];
    for (size_t i = 0; i < fix->before.count; i++) {
        checks[i] = fix->before.members[i].report.request;
    }
    double unit = unit_in_metres(job->unit);
    struct fix_brief brief = {
        .ground = &fix->ground,
        .extends = job->request.ends == ENDS_EXTEND,
        .checks = checks,
        .check_count = fix->before.count,
        .origin = {(double)job->origin_x, (double)job->origin_y},
        .holds = holds,
        .hold_count = settings->hold_count,
        .max_grade = limit->given ? limit->grade : INFINITY,
        .shape = settings->shape,
        .resolution =
            unit * pow(10, floor(log10(1.001e-3 / unit))), /* a millimetre, or just under */
    };
    struct fix_result result;
    if (!find_holds(fix, settings, holds, diagnostics) ||
        !fix_search(&brief, fix, &result, diagnostics)) {
        return false;
    }
    fix->is_found = result.outcome == FIX_FOUND;
    if (!fix->is_found) {
        fix->reason = no_design_phrase(&fix->before, &brief, &result);
    }
    return true;
}

/* Reads the very bytes that will be written, with none of the old file's options. */
static bool check_after(struct fix *fix, const struct fix_settings *settings,
                        struct diagnostics *diagnostics) {
    const struct job *job = &fix->before.members[0].job;
    FILE *stream = open_memstream(&fix->written, &fix->written_size);
    if (!stream) {
        return diag_no_memory(diagnostics);
    }
    design_write_csv(stream, &fix->design, &job->profile, job->unit);
    if (fclose(stream) != 0) {
        return diag_no_memory(diagnostics);
    }
    fix->new_source = source_from_memory(settings->name, fix->written, fix->written_size);
    struct request request = job->request;
    request.format = (struct read_options){0};
    request.source = &fix->new_source;
    struct diagnostics again = {0};
    if (!fleet_check(&fix->after, request, settings, &again)) {
        return diag_fail(diagnostics, "%s", again.error);
    }
    const struct report *worst = fleet_worst(&fix->after);
    fix->is_found = worst->verdict == VERDICT_CLEAR;
    if (!fix->is_found) {
        fix->reason =
            phrase("the least change that clears the ground fails the full check with %.60s: %s",
                   worst->job->vehicle_name, reason_phrase(worst).text);
    }
    return true;
}

bool fix_run(struct fix *fix, const struct request *request, const struct fix_settings *settings,
             struct diagnostics *diagnostics) {
    if (!check_before(fix, *request, settings, diagnostics)) {
        return false;
    }
    if (is_hopeless(fix)) {
        return true;
    }
    return search(fix, settings, diagnostics) &&
           (!fix->is_found || check_after(fix, settings, diagnostics));
}

void fix_free(struct fix *fix) {
    fleet_free(&fix->before);
    fleet_free(&fix->after);
    source_close(&fix->given);
    source_close(&fix->ceiling.source);
    alignment_free(&fix->ground);
    alignment_free(&fix->design);
    free(fix->changes.items);
    free(fix->written);
}
