#include "compare/summary.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

struct number_text worst_position_text(const struct comparison *study,
                                       const struct series *series) {
    if (series->count == 0) {
        return (struct number_text){""};
    }
    return job_position_text(study->job, study_position(study, series->worst_index));
}

/* ---- The sheets ---- */

static void add_errors(struct sheet *sheet, const struct comparison *study, const char *name,
                       const struct series *errors) {
    add_statistics(sheet, name, errors, worst_position_text(study, errors).text);
}

static void add_error_sheet(struct summary *summary, const struct comparison *study) {
    struct sheet *sheet = add_sheet_of_errors(summary, "Error of the centres, against exact");
    double mpfr_shift = NAN;
    for (size_t i = 0; i < study->score_count; i++) {
        add_errors(sheet, study, study->scores[i].name, &study->scores[i].errors);
        explain_row(sheet, study->against ? NULL : method_words[i].explanation);
        mpfr_shift = fmax(mpfr_shift, study->scores[i].mpfr_shift);
    }
    for (uint32_t i = 0; i < study->trailers.count; i++) {
        const struct score *score = &study->trailers.scores[i];
        add_errors(sheet, study, score->name, &score->errors);
        explain_row(sheet,
                    "The axle of that trailer, behind the chosen solver's pose or the file's. Its "
                    "error holds that of the bodies ahead, and its wheelbase runs to the hitch.");
    }
    APPEND(sheet->note, "One LSB is 15.26 micrometres (um). Exact is for the inputs as rounded.");
    if (!isnan(mpfr_shift)) {
        APPEND(sheet->note, "\nMPFR confirms the exact pose at each worst case to %.1e LSB.",
               mpfr_shift);
    }
}

static void add_residual_sheet(struct summary *summary, const struct comparison *study) {
    struct sheet *sheet = add_sheet(summary, "Residuals, faults and work");
    add_headings(sheet, (const char *const[]){"", "tangency LSB", "wheelbase LSB", "sink",
                                              "other root", "rounds", "ns a pose", NULL});
    for (size_t i = 0; study_score(study, i); i++) {
        const struct score *score = study_score(study, i);
        add_row(sheet, score->name);
        add_figure(sheet, score->tangency);
        add_figure(sheet, score->wheelbase);
        add_count(sheet, score->sinks, "");
        add_count(sheet, score->other_roots, "");
        add_figure(sheet, score->rounds / (double)score->errors.count);
        add_figure(sheet, score->seconds * 1e9 / (double)study->count);
    }
    APPEND(sheet->note, "Residuals are the worst. A pose sinks if a wheel is over %.0f LSB deep.",
           JUDGE_MOST_GAP);
}

static void add_rounding_sheet(struct summary *summary, const struct comparison *study) {
    struct sheet *sheet = add_sheet_of_errors(summary, "The two errors of Q16.16");
    add_errors(sheet, study, "rounding the inputs", &study->input_rounding);
    explain_row(sheet, "How far the exact pose moves when the ground, the vehicle and the position "
                       "are rounded to Q16.16. No solver in that format can avoid it.");
    add_errors(sheet, study, "the solver adds", &study->subject->errors);
    explain_row(sheet, "The chosen solver against the exact pose of those rounded inputs.");
    double total = study->subject->total_error;
    if (!isnan(total)) {
        APPEND(sheet->note, "Together, %s is within %s LSB (%s um) of the unrounded inputs' pose.",
               study->subject->name, figure_text(total).text,
               figure_text(total * MICROMETRES_PER_LSB).text);
    }
}

static void add_growth_sheet(struct summary *summary, const struct comparison *study) {
    struct sheet *sheet = add_sheet(summary, "Worst error in LSB, by distance from the origin");
    add_row(sheet, "");
    for (int step = 0; step < GROWTH_STEPS; step++) {
        add_count(sheet, (size_t)growth_distances[step], " m");
    }
    for (int row = 0; row < GROWTH_ROWS; row++) {
        add_row(sheet, growth_row_name(row));
        for (int step = 0; step < GROWTH_STEPS; step++) {
            add_figure(sheet, study->growth.errors[row][step]);
        }
    }
    if (job_has_profile(study->job)) {
        APPEND(sheet->note, "The ground about the worst pose is moved to each distance.\n");
    }
    APPEND(sheet->note, "Ideal float is the exact pose rounded to float: no float code beats it.");
    int behind =
        growth_float_falls_behind(&study->growth, (enum method)(study->subject - study->scores));
    if (behind >= 0) {
        APPEND(sheet->note, "\nFrom %d m on, even that falls behind %s in Q16.16.",
               (int)growth_distances[behind], study->subject->name);
    }
}

/* ---- The sentences ---- */

static void append_error(struct summary *summary, const struct score *score) {
    APPEND(summary->verdict, "within %s LSB (%s micrometres)",
           figure_text(score->errors.worst).text,
           figure_text(score->errors.worst * MICROMETRES_PER_LSB).text);
}

static void write_verdict(struct summary *summary, const struct comparison *study) {
    const struct score *subject = study->subject;
    if (subject->errors.count == 0) {
        APPEND(summary->verdict, "A wheel of this size can touch none of these contacts.");
        return;
    }
    if (study->against) {
        APPEND(summary->verdict, "The file ");
    } else {
        APPEND(summary->verdict, "Q16.16 (%s) ", subject->name);
    }
    if (subject->refusals > 0) {
        APPEND(summary->verdict, "gives no pose at %zu positions that have one", subject->refusals);
    } else {
        APPEND(summary->verdict, "is ");
        append_error(summary, subject);
        APPEND(summary->verdict, " of exact");
    }
    if (study->against) {
        APPEND(summary->verdict, "; its worst row is line %zu.",
               study->against->rows[subject->errors.worst_index].line);
        return;
    }
    APPEND(summary->verdict, ";\nthe same method in float is ");
    append_error(summary, &study->scores[METHOD_NEWTON]);
    APPEND(summary->verdict, ", and the textbook method within %s LSB.",
           figure_text(study->scores[METHOD_FLOAT].errors.worst).text);
}

static void add_trailer_verdicts(struct summary *summary, const struct comparison *study) {
    for (uint32_t i = 0; i < study->trailers.count; i++) {
        const struct score *score = &study->trailers.scores[i];
        APPEND(summary->verdict, "\nTrailer %u ", (unsigned)i + 1);
        if (score->refusals > 0) {
            APPEND(summary->verdict, "has no pose at %zu positions that have one.",
                   score->refusals);
        } else if (score->errors.count == 0) {
            APPEND(summary->verdict, "reaches the ground at none of these positions.");
        } else {
            APPEND(summary->verdict, "is ");
            append_error(summary, score);
            APPEND(summary->verdict, ".");
        }
    }
}

static void write_setting(struct summary *summary, const struct comparison *study) {
    static const char *const meanings[] = {
        [BY_CENTRE] = "centre", [BY_CONTACT] = "contact", [BY_DISTANCE] = "distance"};
    const struct job *job = study->job;
    const char *unit = job->unit->name;
    APPEND(summary->setting, "radius %g %s, wheelbase %g %s; ",
           job_length_shown(job, job->unrounded.radius), unit,
           job_length_shown(job, job->unrounded.wheelbase), unit);
    APPEND(summary->setting, "%zu position%s by %s, %s to %s %s", study->count,
           study->count == 1 ? "" : "s", meanings[job->request.by],
           job_position_text(job, study_position(study, 0)).text,
           job_position_text(job, study_position(study, study->count - 1)).text, unit);
}

void summary_make(struct summary *summary, const struct comparison *study) {
    memset(summary, 0, sizeof *summary);
    summary->ground = study->job->ground_name;
    summary->vehicle = study->job->vehicle_name;
    summary->against = study->against ? study->against->name : NULL;
    write_verdict(summary, study);
    add_trailer_verdicts(summary, study);
    write_setting(summary, study);
    add_error_sheet(summary, study);
    add_residual_sheet(summary, study);
    if (!study->against) {
        add_rounding_sheet(summary, study);
        add_growth_sheet(summary, study);
    }
}
