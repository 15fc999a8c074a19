#include "compare/surface/tables.h"

#include "compare/results/record.h"
#include "lib/base/array.h"

#include <string.h>

struct number_text trial_place_text(const struct surface_comparison *comparison, size_t index) {
    const struct loaded_surface *surface = &comparison->job->surface;
    const trundle_placement *at = &comparison->trials->items[index].placement;
    struct number_text place = {""};
    APPEND(place.text, "%s,%s", surface_east_text(surface, at->x, at->z).text,
           surface_north_text(surface, at->x, at->z).text);
    return place;
}

/* ---- For a person ---- */

static const char *explanation_of(const struct surface_comparison *comparison, size_t row) {
    if (*comparison->trials->file) {
        return "The poses in the file, rounded to Q16.16.";
    }
    if (row == 0) {
        return "The library's solver, in Q16.16 fixed point. It is what a program gets from "
               "trundle_surface_place.";
    }
    return comparison->scores[row].is_bound
               ? "The wheels of that trailer, in line with the car. They are judged from the "
                 "rounded hitch that holds it, so its error leaves out that of the bodies ahead."
               : "The usual shortcut: it takes the height under each wheel, fits a plane and puts "
                 "the wheels on that. It is in double, so all its error is the method's: it knows "
                 "neither a wheel's rim nor an axle's twist.";
}

static void add_error_sheet(struct summary *summary, const struct surface_comparison *comparison) {
    struct sheet *sheet = add_sheet_of_errors(summary, "Error of the centres, against exact");
    for (size_t i = 0; i < comparison->score_count; i++) {
        const struct surface_score *score = &comparison->scores[i];
        const struct series *errors = &score->errors;
        add_statistics(sheet, score->name, errors,
                       errors->count ? trial_place_text(comparison, errors->worst_index).text : "");
        explain_row(sheet, explanation_of(comparison, i));
    }
    APPEND(sheet->note, "One LSB is 15.26 micrometres (um). Exact is for the inputs as rounded.");
    if (!*comparison->trials->file) {
        APPEND(sheet->note,
               "\nfitted-plane stands the wheels on a plane through four height samples.");
    }
}

static struct sheet *add_totals_sheet(struct summary *summary, const char *title) {
    struct sheet *sheet = add_sheet(summary, title);
    add_headings(sheet, (const char *const[]){"", "ok", "steep", "off", "sink", "centre LSB",
                                              "resting LSB", "shape LSB", "clearance LSB", NULL});
    return sheet;
}

static void add_totals(struct sheet *sheet, const char *name, struct mark_totals totals) {
    add_row(sheet, name);
    add_count(sheet, totals.ok, "");
    add_count(sheet, totals.steep, "");
    add_count(sheet, totals.off, "");
    add_count(sheet, totals.sinks, "");
    add_figure(sheet, totals.error);
    add_figure(sheet, totals.gap);
    add_figure(sheet, totals.shape);
    add_figure(sheet, totals.clearance);
}

static void add_residual_sheet(struct summary *summary,
                               const struct surface_comparison *comparison) {
    struct sheet *sheet = add_totals_sheet(summary, "Statuses, and the worst of each error");
    for (size_t i = 0; i < comparison->score_count; i++) {
        add_totals(sheet, comparison->scores[i].name, comparison->scores[i].totals);
    }
    APPEND(sheet->note, "Resting is a wheel's distance from the ground, and shape is that of the "
                        "spine and axles.\nA pose sinks if a wheel is deeper than is promised.");
}

static void add_slope_sheet(struct summary *summary, const struct surface_comparison *comparison) {
    static const char *const names[] = {"up to 1/2", "up to 1", "steeper, or no pose"};
    static const double edges[] = {-1, GENTLE_SLOPE, MODERATE_SLOPE, INFINITY};
    struct sheet *sheet =
        add_totals_sheet(summary, "The first row again, by the slope under the vehicle");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        add_totals(sheet, names[i],
                   marks_total(comparison, comparison->scores, edges[i], edges[i + 1]));
    }
    APPEND(sheet->note,
           "Promised: resting %g LSB, times 1 + slope if that is over 1; shape %g; and up to 1/2, "
           "centres %g and clearance %g.",
           STANCE_MOST_GAP, STANCE_MOST_SHAPE_ERROR, STANCE_MOST_ERROR,
           STANCE_MOST_CLEARANCE_ERROR);
}

static void write_promises(struct summary *summary, const struct surface_comparison *comparison) {
    for (size_t i = 0; i < comparison->score_count; i++) {
        const struct surface_score *score = &comparison->scores[i];
        if (score->is_bound && score->totals.broken > 0) {
            size_t index = score->first_broken;
            APPEND(summary->verdict, "\n%zu of the poses of %s break a promise; at %s, %s.",
                   score->totals.broken, score->name, trial_place_text(comparison, index).text,
                   score->marks[index].finding.broken_promise);
            return;
        }
    }
    APPEND(summary->verdict, " It keeps every promise.");
}

static void write_verdict(struct summary *summary, const struct surface_comparison *comparison) {
    const struct surface_score *subject = comparison->scores;
    bool is_file = *comparison->trials->file;
    APPEND(summary->verdict, "%s ", is_file ? "The file" : "Q16.16 (fast)");
    if (isnan(subject->totals.error)) {
        APPEND(summary->verdict, "has no pose to measure.");
    } else {
        APPEND(summary->verdict, "is within %s LSB (%s micrometres) of exact.",
               figure_text(subject->totals.error).text,
               figure_text(subject->totals.error * MICROMETRES_PER_LSB).text);
    }
    write_promises(summary, comparison);
    const struct mark_totals *shortcut = &comparison->scores[comparison->score_count - 1].totals;
    if (is_file && subject->errors.count > 0) {
        APPEND(summary->verdict, "\nIts worst row is line %zu.",
               comparison->trials->items[subject->errors.worst_index].line);
    } else if (!is_file && !isnan(shortcut->error)) {
        APPEND(summary->verdict,
               "\nA fitted plane is within %s mm, and sinks a wheel by up to %s mm.",
               figure_text(shortcut->error * MICROMETRES_PER_LSB / 1000).text,
               figure_text(shortcut->depth * MICROMETRES_PER_LSB / 1000).text);
    }
}

void surface_summary_make(struct summary *summary, const struct surface_comparison *comparison) {
    const struct job *job = comparison->job;
    const struct surface_trials *trials = comparison->trials;
    const trundle_vehicle *vehicle = &job->surface_scene.vehicle;
    memset(summary, 0, sizeof *summary);
    summary->ground = job->surface.name;
    summary->vehicle = job->rig->name;
    summary->against = *trials->file ? trials->file : NULL;
    write_verdict(summary, comparison);
    APPEND(summary->setting, "radius %.4g m, wheelbase %.4g m, track %.4g m; %zu %spose%s",
           metres_of(vehicle->radius), metres_of(vehicle->wheelbase), metres_of(vehicle->track),
           trials->count, trials->are_seeded ? "seeded " : "", trials->count == 1 ? "" : "s");
    add_error_sheet(summary, comparison);
    add_residual_sheet(summary, comparison);
    add_slope_sheet(summary, comparison);
}

/* ---- For a program ---- */

static void add_worst_place(struct method_record *record,
                            const struct surface_comparison *comparison,
                            const struct series *errors) {
    const struct loaded_surface *surface = &comparison->job->surface;
    const struct surface_trial *trial = &comparison->trials->items[errors->worst_index];
    const trundle_placement *at = &trial->placement;
    const struct {
        const char *name;
        struct number_text text;
    } fields[] = {{"worst_east", surface_east_text(surface, at->x, at->z)},
                  {"worst_north", surface_north_text(surface, at->x, at->z)},
                  {"worst_heading", wide_text(at->heading, unit_metre)},
                  {"worst_steer", wide_text(at->steer, unit_metre)}};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        record_add_text(record, fields[i].name,
                        errors->count > 0 ? fields[i].text : (struct number_text){""});
    }
    if (*comparison->trials->file) {
        record_add(record, "worst_line", 0, errors->count > 0 ? (double)trial->line : NAN);
    }
}

bool surface_print_methods(const struct surface_comparison *comparison, bool as_json) {
    struct method_record records[SURFACE_MOST_SCORES];
    for (size_t i = 0; i < comparison->score_count; i++) {
        const struct surface_score *score = &comparison->scores[i];
        struct method_record *record = &records[i];
        *record = record_of_errors(score->name, &score->errors);
        add_worst_place(record, comparison, &score->errors);
        record_add(record, "max_tangency_lsb", 4, score->totals.gap);
        record_add(record, "max_depth_lsb", 4, score->totals.depth);
        record_add(record, "max_shape_lsb", 4, score->totals.shape);
        record_add(record, "max_clearance_lsb", 4, score->totals.clearance);
        record_add(record, "ok", 0, (double)score->totals.ok);
        record_add(record, "steep", 0, (double)score->totals.steep);
        record_add(record, "off", 0, (double)score->totals.off);
        record_add(record, "sinks", 0, (double)score->totals.sinks);
        record_add(record, "broken_promises", 0, (double)score->totals.broken);
    }
    if (as_json) {
        return print_json_records(records, comparison->score_count);
    }
    print_csv_records(records, comparison->score_count);
    return true;
}
