/* trundle-compare: how far fixed point is from exact, beside floating point. */
#include "compare/primitives/primitives.h"
#include "compare/print.h"
#include "compare/report.h"
#include "compare/surface/run.h"
#include "options/output.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_POSITIONS = 2000 };

static bool parse(struct compare_choices *choices, struct request *request, int argc, char **argv) {
    const struct option_spec options[] = {
        {"format", "table|csv|json", "CSV and JSON have a row for each method (default table)",
         option_choice, &choices->format},
        {"max-error", "LSB", "Exit 1 if the chosen solver, or the file of poses, is worse",
         option_number, &choices->max_error},
        {"against", "FILE",
         "Judge these poses instead, in the columns of trundle place; - is standard input",
         option_text, &choices->against},
        {"report", "FILE", "Also write a self-contained HTML page, with charts", option_text,
         &choices->report},
        {"samples", "N", "On a surface, how many seeded poses to judge (default 1000)",
         option_count, &choices->samples},
        {"primitives", NULL, "Measure the arithmetic routines and derivatives instead", option_flag,
         &choices->primitives},
        {"exhaustive", NULL, "With --primitives, try every input of sine, cosine and square root",
         option_flag, &choices->exhaustive},
        {0},
    };
    const struct command command = {
        .name = "trundle-compare",
        .summary = "Measures both Q16.16 solvers, the same method in float, and the textbook "
                   "method, against the exact pose. One LSB is 1/65536 m. Without --step it takes "
                   "2000 positions or more. On a surface, it measures the core and a fitted plane.",
        .options = options,
        .examples = "  trundle-compare --wave 0.5 --by contact\n"
                    "  trundle-compare --profile driveway --report accuracy.html\n"
                    "  trundle-compare --profile hump --against serial.log --max-error 1\n"
                    "  trundle-compare --surface yard --vehicle rover\n"
                    "  trundle-compare --primitives\n",
    };
    return request_parse(request, &command, argc, argv);
}

static bool choices_agree(const struct compare_choices *choices, const struct request *request) {
    if (choices->max_error < 0) {
        return fail("--max-error cannot be negative");
    }
    if (choices->exhaustive && !choices->primitives) {
        return fail("--exhaustive needs --primitives");
    }
    if (choices->primitives && (choices->against || choices->report || !isnan(choices->max_error) ||
                                choices->format == COMPARE_AS_JSON)) {
        return fail("--primitives takes no --against, --report, --max-error or --format json");
    }
    if (choices->samples && !request->surface.name) {
        return fail("--samples goes with a --surface; along a line, --step sets the positions");
    }
    if (is_dash(choices->against) && is_dash(request->profile)) {
        return fail("--against and --profile cannot both read standard input");
    }
    return true;
}

static int gate(const struct comparison *study, double max_error) {
    const struct score *score = study->subject;
    for (uint32_t i = 0; i < study->trailers.count; i++) {
        const struct score *trailer = &study->trailers.scores[i];
        score = trailer->errors.worst > score->errors.worst ? trailer : score;
    }
    if (!(score->errors.worst > max_error)) {
        return EXIT_DONE;
    }
    char fault[100] = "no pose is given, though there is one";
    if (isfinite(score->errors.worst)) {
        snprintf(fault, sizeof fault, "the error is %.4f LSB, over the limit of %g",
                 score->errors.worst, max_error);
    }
    struct number_text at = worst_position_text(study, &score->errors);
    const char *unit = study->job->unit->name;
    if (study->against) {
        note_at(study->against->name, study->against->rows[score->errors.worst_index].line,
                "at %s %s: %s", at.text, unit, fault);
    } else {
        note("%s, at %s %s: %s", score->name, at.text, unit, fault);
    }
    return EXIT_CHECK_FAILED;
}

static int present(struct comparison *study, const struct compare_choices *choices,
                   struct output *report) {
    struct summary summary;
    summary_make(&summary, study);
    if (choices->report &&
        !(report_write(study, &summary, report->stream) && output_commit(report))) {
        return EXIT_TROUBLE;
    }
    if (is_dash(choices->report)) {
        return gate(study, choices->max_error);
    }
    if (choices->format == COMPARE_AS_TABLE) {
        print_tables(&summary);
    } else if (!print_methods(study, choices->format == COMPARE_AS_JSON)) {
        return EXIT_TROUBLE;
    }
    fflush(stdout);
    return gate(study, choices->max_error);
}

static int compare(const struct job *job, const struct compare_choices *choices) {
    struct output report = {0};
    struct pose_file poses = {0};
    struct comparison study = {0};
    bool measured = (!choices->report || output_open(&report, choices->report)) &&
                    (!choices->against || pose_file_read(&poses, choices->against, job)) &&
                    study_run(&study, job, choices->against ? &poses : NULL);
    int status = measured ? present(&study, choices, &report) : EXIT_TROUBLE;
    study_free(&study);
    pose_file_free(&poses);
    output_abandon(&report);
    return status;
}

int main(int argc, char **argv) {
    struct compare_choices choices = {.max_error = NAN};
    struct request request = {
        .keep_unrounded_points = true, .limits_repeats = true, .default_count = DEFAULT_POSITIONS};
    if (!parse(&choices, &request, argc, argv) || !choices_agree(&choices, &request)) {
        return EXIT_TROUBLE;
    }
    if (choices.primitives) {
        struct primitives_options options = {choices.exhaustive, choices.format == COMPARE_AS_CSV};
        return finish(primitives_run(&options, stdout));
    }
    if (request.surface.name) {
        return finish(compare_on_surface(&request, &choices));
    }
    struct job job;
    if (!job_open(&job, &request)) {
        return EXIT_TROUBLE;
    }
    int status = compare(&job, &choices);
    job_free(&job);
    return finish(status);
}
