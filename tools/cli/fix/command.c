/* `trundle fix`: the least change to a profile that lets the vehicles clear it. */
#include "cli/commands.h"
#include "cli/fix/options.h"
#include "cli/fix/report.h"
#include "lib/read/profile.h"
#include "lib/read/source.h"
#include "lib/sheet/sheet.h"
#include "lib/site/job.h"
#include "options/output.h"

#include <stdlib.h>

#define MAX_BYTES ((size_t)1 << 25) /* of a profile, which is read once for each vehicle */

/* All that a run of the command owns. Start from zero. */
struct fix_run {
    struct fix_command_line line;
    struct source given;
    struct site ceiling;
    struct fleet before, after;
    struct alignment ground;
    struct fix_result result;
    char *written; /* the new profile */
    size_t written_size;
    struct fix_report report;
};

static void free_run(struct fix_run *run) {
    source_close(&run->given);
    source_close(&run->ceiling.source);
    fleet_free(&run->before);
    fleet_free(&run->after);
    alignment_free(&run->ground);
    fix_free(&run->result);
    free(run->written);
}

/* ---- The ground as it is ---- */

static bool is_whole(const struct fix_run *run, struct diagnostics *diagnostics) {
    const struct profile *profile = &run->before.members[0].job.profile;
    bool is_whole = !profile->is_piece;
    for (size_t i = 0; i + 1 < run->ground.count; i++) {
        is_whole = is_whole && !alignment_overlaps(&run->ground, i);
    }
    return is_whole || diag_fail_at(diagnostics, profile->file, 0,
                                    "only a part of it could be read, and a fix writes the whole");
}

static bool check_before(struct fix_run *run, struct diagnostics *diagnostics) {
    struct fix_command_line *line = &run->line;
    line->request.step.given = false;
    line->request.keep_unrounded_points = true;
    line->request.source = &run->given;
    return source_open_named(&run->given, &builtin_grounds, line->request.profile, diagnostics) &&
           source_read_all(&run->given, MAX_BYTES, diagnostics) &&
           request_keep_ceiling(&line->request, &run->ceiling, diagnostics) &&
           fleet_check(&run->before, &line->request, &line->vehicles, diagnostics) &&
           (job_alignment(&run->before.members[0].job, &run->ground) ||
            diag_no_memory(diagnostics)) &&
           is_whole(run, diagnostics);
}

/* Whether no curve could help, and why. */
static bool is_hopeless(struct fix_run *run) {
    for (size_t i = 0; i < run->before.count; i++) {
        const struct report *result = &run->before.members[i].result;
        const char *name = result->job->vehicle_name;
        if (result->verdict == VERDICT_BLOCKED) {
            run->report.reason = phrase("%.60s is blocked, which takes a slope and not a curve: %s",
                                        name, reason_phrase(result).text);
            return true;
        }
        for (uint32_t index = 0; index <= result->request.train.trailer_count; index++) {
            struct sweep_body body = sweep_body(&result->request.train, index);
            if (sweep_ride_height(&body) <= result->request.margin) {
                run->report.reason =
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

static bool find_holds(const struct fix_run *run, struct station_range *holds,
                       struct diagnostics *diagnostics) {
    const struct unit *unit = run->before.members[0].job.profile.reading.units[0];
    struct report_units units = report_units(run->line.request.output_unit, 0, 0);
    double first = run->ground.pvis[0].station;
    double last = run->ground.pvis[run->ground.count - 1].station;
    for (size_t i = 0; i < run->line.hold_count; i++) {
        const struct given_hold *hold = &run->line.holds[i];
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

static bool search(struct fix_run *run, struct diagnostics *diagnostics) {
    const struct job *job = &run->before.members[0].job;
    const struct grade_limit *limit = &run->line.request.check.grades[RULE_GRADE];
    struct sweep_request checks[FLEET_MAX];
    struct station_range holds[FIX_MAX_HOLDS];
    for (size_t i = 0; i < run->before.count; i++) {
        checks[i] = run->before.members[i].result.request;
    }
    double unit = unit_in_metres(job->unit);
    struct fix_brief brief = {
        .ground = &run->ground,
        .extends = job->request.ends == ENDS_EXTEND,
        .checks = checks,
        .check_count = run->before.count,
        .origin = {(double)job->origin_x, (double)job->origin_y},
        .holds = holds,
        .hold_count = run->line.hold_count,
        .max_grade = limit->given ? limit->grade : INFINITY,
        .shape = run->line.transition == TRANSITION_STRAIGHT ? CURVE_STRAIGHT : CURVE_PARABOLA,
        .resolution =
            unit * pow(10, floor(log10(1.001e-3 / unit))), /* a millimetre, or just under */
    };
    if (!find_holds(run, holds, diagnostics) || !fix_find(&brief, &run->result, diagnostics)) {
        return false;
    }
    if (run->result.outcome != FIX_FOUND) {
        run->report.reason = no_design_phrase(&run->before, &brief, &run->result);
    }
    return true;
}

/* Reads the very bytes that will be written, with none of the old file's options. */
static bool check_after(struct fix_run *run, struct diagnostics *diagnostics) {
    const struct job *job = &run->before.members[0].job;
    FILE *stream = open_memstream(&run->written, &run->written_size);
    if (!stream) {
        return diag_no_memory(diagnostics);
    }
    design_write_csv(stream, &run->result.design, &job->profile, job->unit);
    if (fclose(stream) != 0) {
        return diag_no_memory(diagnostics);
    }
    bool has_name = run->line.out && !fix_prints_profile(&run->line);
    struct source source = source_from_memory(has_name ? run->line.out : "the new profile",
                                              run->written, run->written_size);
    struct request request = job->request;
    request.format = (struct read_options){0};
    request.source = &source;
    struct diagnostics again = {0};
    if (!fleet_check(&run->after, &request, &run->line.vehicles, &again)) {
        return diag_fail(diagnostics, "%s", again.error);
    }
    const struct report *worst = fleet_worst(&run->after);
    if (worst->verdict == VERDICT_CLEAR) {
        run->report.changes = &run->result.changes;
    } else {
        run->report.reason =
            phrase("the least change that clears the ground fails the full check with %.60s: %s",
                   worst->job->vehicle_name, reason_phrase(worst).text);
    }
    return true;
}

static bool design(struct fix_run *run, struct diagnostics *diagnostics) {
    run->report = (struct fix_report){.before = &run->before, .after = &run->after};
    return check_before(run, diagnostics) &&
           (is_hopeless(run) || (search(run, diagnostics) && (run->result.outcome != FIX_FOUND ||
                                                              check_after(run, diagnostics))));
}

/* ---- Results ---- */

/* The drawing shows the vehicle that comes closest. */
static bool draw_fix(const struct fix_run *run) {
    const struct report *closest = fleet_worst(&run->after);
    struct phrase remark = changes_phrase(&run->report);
    for (size_t i = 0; i < run->after.count; i++) {
        const struct fleet_member *member = &run->after.members[i];
        if (&member->result != closest) {
            text_append(remark.text, sizeof remark.text, "; %.60s clears too",
                        member->job.vehicle_name);
        }
    }
    return write_drawing(&(struct subject){closest, &run->before.members[0].job, remark.text},
                         &run->line.request.drawing);
}

static bool write_files(const struct fix_run *run) {
    if (!run->line.out) {
        note("the new profile is not kept; give --out FILE");
        return draw_fix(run);
    }
    struct output output = {0};
    bool written = output_open(&output, run->line.out) && draw_fix(run);
    if (written) {
        (void)fwrite(run->written, 1, run->written_size, output.stream);
        written = output_commit(&output);
    }
    output_abandon(&output);
    return written;
}

static bool print(const struct fix_run *run) {
    if (run->line.format == FIX_JSON) {
        struct diagnostics diagnostics = {.note_count = 0};
        return print_diagnostics(&diagnostics,
                                 write_document(stdout, fix_json(&run->report), &diagnostics));
    }
    fix_print_text(&run->report, fix_prints_profile(&run->line) ? stderr : stdout);
    return true;
}

int fix_command(int argc, char **argv) {
    struct fix_run run = {0};
    struct diagnostics diagnostics = {0};
    int status = EXIT_TROUBLE;
    if (fix_parse(&run.line, argc, argv) &&
        print_diagnostics(&diagnostics, design(&run, &diagnostics)) &&
        (!run.report.changes || write_files(&run)) && print(&run)) {
        status = run.report.changes ? EXIT_DONE : EXIT_CHECK_FAILED;
    }
    free_run(&run);
    return status;
}
