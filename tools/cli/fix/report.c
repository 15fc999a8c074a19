#include "cli/fix/report.h"

#include "lib/base/text.h"
#include "lib/site/job.h"

enum { LISTED_CHANGES = 60 };

/* A design is at the file's own stations, so it has no origin. */
static struct report_units design_units(const struct fix_report *report) {
    return report_units(report->before->members[0].job.request.output_unit, 0, 0);
}

static bool has_moved(const struct fix_change *change) {
    return change->is.station != change->was.station || change->is.level != change->was.level;
}

/* ---- Words ---- */

struct phrase no_design_phrase(const struct fleet *before, const struct fix_brief *brief,
                               const struct fix_result *result) {
    const struct report *check = &before->members[result->check].result;
    const struct report_units *units = &check->units;
    const char *advice = brief->hold_count ? "; hold less" : "";
    if (result->outcome == FIX_STILL_TOO_STEEP) {
        struct phrase from = station_phrase(units, result->steep.from - brief->origin.x);
        struct phrase grade =
            isfinite(result->grade)
                ? phrase("a grade of %.1f %% from %s to %s", 100 * fabs(result->grade), from.text,
                         station_phrase(units, result->steep.to - brief->origin.x).text)
                : phrase("a vertical face at %s", from.text);
        return phrase("the best attempt still has %s, and --max-grade is %.1f %%%s.", grade.text,
                      100 * brief->max_grade, advice);
    }
    bool is_held = result->outcome == FIX_HELD;
    return phrase(
        "%s, the %s of %.60s %s at station %s%s.",
        is_held ? "on ground that is all held" : "even in the best attempt",
        part_phrase(check, GAP_UNDER, result->pose.body, result->pose.on_body.x).text,
        check->job->vehicle_name,
        clearance_phrase(units, GAP_UNDER, result->pose.clearance, check->request.margin, true)
            .text,
        station_phrase(units, result->pose.on_ground.x).text, advice);
}

static struct phrase earthwork_phrase(const struct report_units *units, const char *name,
                                      double depth, double station) {
    return depth < 5e-5 ? phrase("no %s", name)
                        : phrase("greatest %s %s at %s", name, gap_phrase(units, depth).text,
                                 station_phrase(units, station).text);
}

struct phrase changes_phrase(const struct fix_report *report) {
    const struct fix_changes *changes = report->changes;
    const struct earthworks *earthworks = &changes->earthworks;
    struct report_units units = design_units(report);
    size_t moved = 0;
    for (size_t i = 0; i < changes->count; i++) {
        moved += has_moved(&changes->items[i]);
    }
    if (changes->count == 0) {
        return phrase("nothing needs to change");
    }
    return phrase(
        "%zu change%s, %s; %s, %s", changes->count, changes->count > 1 ? "s" : "",
        moved ? phrase("moving %zu point%s", moved, moved > 1 ? "s" : "").text : "moving no point",
        earthwork_phrase(&units, "cut", earthworks->cut, earthworks->cut_station).text,
        earthwork_phrase(&units, "fill", earthworks->fill, earthworks->fill_station).text);
}

/* ---- Text ---- */

static struct phrase remark_phrase(const struct report_units *units,
                                   const struct fix_change *change) {
    struct phrase words = {""};
    if (change->is_new) {
        words = phrase("  new");
    } else if (has_moved(change)) {
        words = phrase("  was %s, level %s", station_phrase(units, change->was.station).text,
                       elevation_phrase(units, change->was.level).text);
    }
    if (pvi_has_curve(&change->was) && change->was.before != change->is.before) {
        text_append(words.text, sizeof words.text, "  curve was %s",
                    length_phrase(units, pvi_curve_length(&change->was)).text);
    }
    return words;
}

static void print_changes(const struct fix_report *report, FILE *out) {
    const struct fix_changes *changes = report->changes;
    struct report_units units = design_units(report);
    const char *curve = "curve";
    for (size_t i = 0; i < changes->count; i++) {
        curve = changes->items[i].is.shape == CURVE_STRAIGHT ? "transition" : curve;
    }
    fprintf(out, "\n%12s %11s  %-12s %10s %9s %9s\n", "station", "level", "change", curve, "cut",
            "fill");
    for (size_t i = 0; i < changes->count && i < LISTED_CHANGES; i++) {
        const struct fix_change *change = &changes->items[i];
        struct phrase bend =
            isfinite(change->grade_change)
                ? phrase("%-5s %4.1f %%", change->grade_change > 0 ? "sag" : "crest",
                         100 * fabs(change->grade_change))
                : phrase("face");
        fprintf(
            out, "%12s %11s  %-12s %10s %9s %9s%s\n",
            station_phrase(&units, change->is.station).text,
            elevation_phrase(&units, change->is.level).text, bend.text,
            pvi_has_curve(&change->is) ? length_phrase(&units, pvi_curve_length(&change->is)).text
                                       : "none",
            gap_phrase(&units, change->earthworks.cut).text,
            gap_phrase(&units, change->earthworks.fill).text, remark_phrase(&units, change).text);
    }
    if (changes->count > LISTED_CHANGES) {
        fprintf(out, "  and %zu more, which --format json lists\n",
                changes->count - LISTED_CHANGES);
    }
}

static void print_warnings(const struct diagnostics *warnings, FILE *out) {
    for (size_t i = 0; i < warnings->note_count; i++) {
        if (warnings->notes[i].is_warning) {
            fprintf(out, "Warning: %s\n", warnings->notes[i].text);
        }
    }
}

void fix_print_text(const struct fix_report *report, FILE *out) {
    const struct job *given = &report->before->members[0].job;
    if (!report->changes) {
        fprintf(out, "no design: %s\n", report->reason.text);
    } else {
        fprintf(out, "%s: %s.\n", report->changes->count ? "fixed" : "clear",
                changes_phrase(report).text);
    }
    print_warnings(given->notes, out);
    if (report->changes && report->changes->count) {
        print_changes(report, out);
    }
    fprintf(out, "\nRead %s.\n", job_describe(given).text);
    for (size_t i = 0; report->changes && i < report->after->count; i++) {
        const struct report *result = &report->after->members[i].result;
        fprintf(out, "As written, %s is %s: %s\n", result->job->vehicle_name,
                verdict_name(result->verdict), reason_phrase(result).text);
        print_warnings(&result->warnings, out);
        if (result->job->rig->caveat[0]) {
            fprintf(out, "Caveat: %s\n", result->job->rig->caveat);
        }
    }
}

/* ---- JSON ---- */

static json_t *pvi_json(const struct report_units *units, const struct pvi *pvi) {
    return json_pack("{so so so}", "station", length_json(units, pvi->station), "elevation",
                     length_json(units, pvi->level), "curve_length",
                     length_json(units, pvi_curve_length(pvi)));
}

static json_t *change_json(const struct report_units *units, const struct fix_change *change) {
    return merged(pvi_json(units, &change->is),
                  json_pack("{so so so so}", "grade_change", plain_json(change->grade_change),
                            "cut", length_json(units, change->earthworks.cut), "fill",
                            length_json(units, change->earthworks.fill), "was",
                            change->is_new ? json_null() : pvi_json(units, &change->was)));
}

json_t *fix_json(const struct fix_report *report) {
    const struct fix_changes *found = report->changes;
    struct report_units units = design_units(report);
    json_t *changes = json_array();
    json_t *checks = json_array();
    for (size_t i = 0; found && i < found->count; i++) {
        changes = appended(changes, change_json(&units, &found->items[i]));
    }
    for (size_t i = 0; found && i < report->after->count; i++) {
        checks = appended(checks, report_json(&report->after->members[i].result));
    }
    return json_pack("{sb so ss so so so so so}", "fixed", found != NULL, "reason",
                     json_text(found ? changes_phrase(report).text : report->reason.text), "unit",
                     units.length->name, "greatest_cut",
                     length_json(&units, found ? found->earthworks.cut : NAN), "greatest_fill",
                     length_json(&units, found ? found->earthworks.fill : NAN), "changes", changes,
                     "read", job_describe_json(&report->before->members[0].job), "checks", checks);
}
