#include "compare/surface/run.h"

#include "compare/surface/charts.h"
#include "compare/surface/tables.h"
#include "options/message.h"
#include "options/output.h"
#include "options/shared.h"

enum { USUAL_SAMPLES = 1000, MOST_SAMPLES = 1000000 };

static bool choices_agree(const struct request *request, const struct compare_choices *choices) {
    bool has_poses = request->at.given || request->surface.poses;
    if (has_poses + (choices->against != NULL) + (choices->samples > 0) > 1) {
        return fail("--at, --poses, --against and --samples each choose the poses: give one");
    }
    if (!has_poses &&
        (request->surface.heading.given || (request->surface.steer.given && !choices->against))) {
        return fail("seeded poses take any heading and steer: give --at or --poses to set them");
    }
    if (is_dash(choices->against) && is_dash(request->surface.name)) {
        return fail("--against and --surface cannot both read standard input");
    }
    return choices->samples <= MOST_SAMPLES || fail("--samples is at most %d", MOST_SAMPLES);
}

static bool choose_trials(struct surface_trials *trials, const struct job *job,
                          const struct request *request, const struct compare_choices *choices) {
    struct diagnostics diagnostics = {0};
    if (!choices->against) {
        size_t count = choices->samples ? choices->samples : USUAL_SAMPLES;
        return print_diagnostics(&diagnostics, trials_choose(trials, job, count, &diagnostics));
    }
    if (job->rig->trailer_count > 0) {
        return fail("on a surface, --against judges a vehicle without trailers");
    }
    return print_diagnostics(
        &diagnostics,
        trials_read(trials, job, choices->against, request->surface.steer.radians, &diagnostics));
}

static int gate(const struct surface_comparison *comparison, double max_error) {
    for (size_t i = 0; i < comparison->score_count && !isnan(max_error); i++) {
        const struct surface_score *score = &comparison->scores[i];
        bool is_broken = score->totals.broken > 0;
        if (!score->is_bound || !(is_broken || score->errors.worst > max_error)) {
            continue;
        }
        size_t index = is_broken ? score->first_broken : score->errors.worst_index;
        char fault[100] = "";
        if (is_broken) {
            APPEND(fault, "%s", score->marks[index].finding.broken_promise);
        } else {
            APPEND(fault, "the error is %.4f LSB, over the limit of %g", score->errors.worst,
                   max_error);
        }
        const struct surface_trials *trials = comparison->trials;
        note_at(*trials->file ? trials->file : score->name, trials->items[index].line, "at %s: %s",
                trial_place_text(comparison, index).text, fault);
        return EXIT_CHECK_FAILED;
    }
    return EXIT_DONE;
}

static bool present(const struct surface_comparison *comparison,
                    const struct compare_choices *choices, struct output *report) {
    struct summary summary;
    surface_summary_make(&summary, comparison);
    if (choices->report &&
        !(surface_report_write(comparison, &summary, report->stream) && output_commit(report))) {
        return false;
    }
    if (is_dash(choices->report)) {
        return true;
    }
    if (choices->format != COMPARE_AS_TABLE) {
        return surface_print_methods(comparison, choices->format == COMPARE_AS_JSON);
    }
    print_tables(&summary);
    return true;
}

int compare_on_surface(const struct request *request, const struct compare_choices *choices) {
    if (!choices_agree(request, choices)) {
        return EXIT_TROUBLE;
    }
    struct job job;
    struct surface_trials trials = {0};
    struct surface_comparison comparison = {0};
    struct output report = {0};
    bool done = job_open(&job, request) && choose_trials(&trials, &job, request, choices) &&
                (!choices->report || output_open(&report, choices->report)) &&
                marks_make(&comparison, &job, &trials) && present(&comparison, choices, &report);
    fflush(stdout);
    int status = done ? gate(&comparison, choices->max_error) : EXIT_TROUBLE;
    output_abandon(&report);
    marks_free(&comparison);
    trials_free(&trials);
    job_free(&job);
    return status;
}
