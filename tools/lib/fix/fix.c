#include "lib/fix/draft.h"

#include <stdlib.h>

#define MAX_BYTES ((size_t)1 << 25) /* of a profile, which is read once for each vehicle */

/* ---- Every vehicle's check ---- */

/* Only the first vehicle's notes are kept, since they are the same for all. */
static bool fleet_check(struct fleet *fleet, struct request request,
                        const struct fix_settings *settings, struct diagnostics *diagnostics) {
    for (; fleet->count == 0 || fleet->count < settings->vehicle_count; fleet->count++) {
        struct diagnostics later = {0};
        request.vehicle.name = settings->vehicles[fleet->count];
        fleet->reports[fleet->count] = check_request(&request, fleet->count ? &later : diagnostics);
        if (!fleet->reports[fleet->count]) {
            return fleet->count > 0 && diag_fail(diagnostics, "%s", later.error);
        }
        diag_keep_inputs(diagnostics, &later);
    }
    return true;
}

const struct report *fleet_worst(const struct fleet *fleet) {
    const struct report *worst = fleet->reports[0];
    for (size_t i = 1; i < fleet->count; i++) {
        const struct report *other = fleet->reports[i];
        if (other->verdict > worst->verdict ||
            (other->verdict == worst->verdict &&
             report_least(other, GAP_UNDER)->value < report_least(worst, GAP_UNDER)->value)) {
            worst = other;
        }
    }
    return worst;
}

/* ---- The ground as it is ---- */

static bool is_whole(const struct fix *fix, struct diagnostics *diagnostics) {
    const struct profile *profile = &fix_given(fix)->profile;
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
           (job_alignment(fix_given(fix), &fix->ground) || diag_no_memory(diagnostics)) &&
           is_whole(fix, diagnostics);
}

/* Whether no curve could help, and why. */
static bool is_hopeless(struct fix *fix) {
    for (size_t i = 0; i < fix->before.count; i++) {
        const struct report *result = fix->before.reports[i];
        const char *name = result->job->vehicle_name;
        const struct drive *blocked = report_blocked(result);
        if (blocked && blocked->stop.cause != STOPPED_BY_ANGLE) { /* which a change may ease */
            fix->reason = phrase("%.60s is blocked, which takes a slope and not a curve: %s", name,
                                 reason_phrase(result).text);
            return true;
        }
        for (uint32_t index = 0; index <= result->request.train.trailer_count; index++) {
            double ride_height = sweep_body(&result->request.train, index).ride_height;
            if (ride_height <= result->margins[GAP_UNDER]) {
                fix->reason =
                    phrase("even on level ground %.60s has only %s under it, which is no more than "
                           "the margin.",
                           name, gap_phrase(&result->units, ride_height).text);
                return true;
            }
        }
    }
    return false;
}

/* ---- The design ---- */

static double held_station(const struct job *job, struct given_length station, double open_end) {
    const struct unit *unit = job->profile.reading.units[0];
    return station.given ? decimal_to_double(station_in(station, unit ? unit : unit_metre).metres)
                         : open_end;
}

static bool search(struct fix *fix, const struct fix_settings *settings,
                   struct diagnostics *diagnostics) {
    const struct job *job = fix_given(fix);
    const struct grade_limit *limit = &job->request.check.grades[RULE_GRADE];
    const double unit = unit_in_metres(job->unit);
    struct fix_brief brief = {
        .ground = &fix->ground,
        .extends = job->request.ends == ENDS_EXTEND,
        .fleet = &fix->before,
        .origin = {(double)job->origin_x, (double)job->origin_y},
        .wheelbase = INFINITY,
        .max_grade = limit->given ? limit->grade : INFINITY,
        .shape = settings->shape,
        .resolution =
            unit * pow(10, floor(log10(1.001e-3 / unit))), /* a millimetre, or just under */
        .diagnostics = diagnostics};
    for (size_t i = 0; i < fix->before.count; i++) {
        const struct sweep_train *train = &fix->before.reports[i]->request.train;
        brief.wheelbase = lesser(brief.wheelbase, metres_of(train->vehicle.wheelbase));
        brief.reach = greater(brief.reach, train_reach(train, 0));
    }
    const double first = fix->ground.pvis[0].station;
    const double last = fix->ground.pvis[fix->ground.count - 1].station;
    for (size_t i = 0; i < settings->hold_count; i++) {
        double from = held_station(job, settings->holds[i].from, -INFINITY);
        double to = held_station(job, settings->holds[i].to, INFINITY);
        brief.holds[brief.hold_count++] =
            (struct station_range){lesser(from, to), greater(from, to)};
        if (lesser(from, to) > last + 1e-6 || greater(from, to) < first - 1e-6) {
            struct report_units units = report_units(job->request.output_unit, 0, 0);
            return diag_fail(diagnostics,
                             "a {hold} lies outside the profile, which runs from %s to %s; a bare "
                             "number is in metres",
                             station_phrase(&units, first).text, station_phrase(&units, last).text);
        }
    }
    return fix_search(&brief, fix);
}

/* Reads the very bytes that will be written, with none of the old file's options. */
static bool check_after(struct fix *fix, const struct fix_settings *settings,
                        struct diagnostics *diagnostics) {
    const struct job *job = fix_given(fix);
    FILE *stream = open_memstream(&fix->written, &fix->written_size);
    need_memory(stream != NULL);
    design_write_csv(stream, &fix->design, &job->profile, job->unit);
    need_memory(fclose(stream) == 0);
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
    return check_before(fix, *request, settings, diagnostics) &&
           (is_hopeless(fix) || (search(fix, settings, diagnostics) &&
                                 (!fix->is_found || check_after(fix, settings, diagnostics))));
}

void fix_free(struct fix *fix) {
    for (size_t i = 0; i < FIX_MAX_VEHICLES; i++) {
        trundle_report_free(fix->before.reports[i]);
        trundle_report_free(fix->after.reports[i]);
    }
    source_close(&fix->given);
    source_close(&fix->ceiling.source);
    alignment_free(&fix->ground);
    alignment_free(&fix->design);
    free(fix->changes.items);
    free(fix->written);
}
