/* A study in words, tables and charts, whichever its judge. */
#include "compare/study.h"

#define LEAST_SHOWN 0.001 /* LSB, on a logarithmic axis */

enum { MOST_DOTS = 600, MOST_COLUMNS_NAMED = 8 };

/* ---- The gate ---- */

static struct number_text place_of(const struct study *study, size_t index) {
    const double *keys = study_keys(study, index);
    return isfinite(keys[0] + keys[study->key_count > 1]) ? study->judge->place_text(study, keys)
                                                          : (struct number_text){"no position"};
}

static void fail_row(struct study *study, size_t index, const char *what) {
    results_fail(study->results, "%s, line %zu: at %s, %s", study->log.name,
                 study->log.rows[index].line, place_of(study, index).text, what);
}

static void fail_column(struct study *study, size_t i) {
    const struct log_column *column = &study->log.columns[i];
    const struct column_score *score = &study->columns[i];
    double value = study_keys(study, score->worst_index)[i];
    double allowed = study->results->choices->max_error * column->leeway;
    g_autoptr(GString) what = g_string_new(column->name);
    if (isinf(score->worst)) {
        g_string_append(what, isnan(value)   ? " is empty"
                              : isinf(value) ? " is not finite"
                                             : " is nowhere near the ground");
    } else if (column->unit) {
        g_string_append_printf(what, " is out by %s, over the limit of %.4g LSB",
                               error_text(score->worst / LSB).text, allowed);
    } else {
        g_string_append_printf(what, " is out by %.3g rad, over the limit of %.3g", score->worst,
                               allowed * LSB);
    }
    if (score->failures > 1) {
        g_string_append_printf(what, "; %zu rows fail there", score->failures);
    }
    fail_row(study, score->worst_index, what->str);
}

/* The one that is furthest out for its leeway, of those not yet named. `width` if there is none. */
static size_t worst_column(const struct study *study, const bool *is_named) {
    size_t worst = study->log.width;
    double most = -1;
    for (size_t i = 0; i < study->log.width; i++) {
        double share = study->columns[i].worst / study->log.columns[i].leeway;
        worst = !is_named[i] && share > most ? i : worst;
        most = worst == i ? share : most;
    }
    return worst;
}

static void gate_file(struct study *study) {
    if (study->missing > 0) {
        const double *first = &study->asked[study->first_missing * study->key_count];
        results_fail(study->results, "%s: %zu of the %zu positions are missing, the first at %s",
                     study->log.name, study->missing, study->asked_count,
                     study->judge->place_text(study, first).text);
    }
    for (const struct score *score = study->scores; score < study->scores + study->score_count;
         score++) {
        if (score->is_gated && score->fault) {
            g_autofree char *what = g_strconcat("the status is wrong: ", score->fault, NULL);
            fail_row(study, score->fault_index, what);
        }
    }
    bool is_named[MOST_COLUMNS] = {false};
    for (int named = 0; named < MOST_COLUMNS_NAMED; named++) {
        size_t i = worst_column(study, is_named);
        if (i < study->log.width && study->columns[i].failures > 0) {
            fail_column(study, i);
            is_named[i] = true;
        }
    }
}

static void gate_core(struct study *study) {
    double limit = study->results->choices->max_error;
    for (const struct score *score = study->scores; score < study->scores + study->score_count;
         score++) {
        if (score->is_gated && score->fault && !isnan(limit)) {
            results_fail(study->results, "%s, at %s: %s", score->name,
                         place_of(study, score->fault_index).text, score->fault);
        } else if (score->is_gated && score->worst > limit) {
            results_fail(study->results, "%s, at %s: the error is %.4f LSB, over the limit of %g",
                         score->name, place_of(study, score->worst_index).text, score->worst,
                         limit);
        }
    }
}

/* ---- The verdict ---- */

/* In the verdict and the charts. */
static bool is_on_show(const struct score *score) {
    return (score->readers & FOR_PEOPLE) && !score->is_part && score->count > 0;
}

static void write_verdict(const struct study *study) {
    GString *verdict = study->results->verdict;
    const struct score *subject = &study->scores[study->subject];
    size_t worst = worst_column(study, (const bool[MOST_COLUMNS]){false});
    g_string_printf(verdict, study->has_file ? "The file" : "Q16.16 (%s)", subject->name);
    if (study->results->failures->len > 0) {
        g_string_append_printf(verdict, " fails: %s.", (char *)study->results->failures->pdata[0]);
        return;
    }
    if (subject->fault) {
        g_string_append_printf(verdict, " breaks a promise at %s: %s.",
                               place_of(study, subject->fault_index).text, subject->fault);
        return;
    }
    if (subject->count == 0) {
        g_string_append(verdict, " has no pose to measure at these positions.");
        return;
    }
    bool has_limit = !isnan(study->results->choices->max_error);
    g_string_append_printf(verdict, "%s within %s of exact over %zu pose%s",
                           has_limit ? " passes: it is" : " is", error_text(subject->worst).text,
                           subject->count, subject->count == 1 ? "" : "s");
    if (study->has_file && worst < study->log.width &&
        study->log.columns[worst].role != COLUMN_CENTRE) {
        const struct log_column *column = &study->log.columns[worst];
        g_string_append_printf(verdict, " at its centres, with %s out by up to %.3g %s",
                               column->name, study->columns[worst].worst,
                               column->unit ? "m" : "rad");
    }
    const char *joint = ", beside";
    for (const struct score *score = study->scores; score < study->scores + study->score_count;
         score++) {
        if (score != subject && is_on_show(score)) {
            g_string_append_printf(verdict, "%s %s LSB for %s", joint,
                                   figure_text(score->worst).text, score->name);
            joint = ",";
        }
    }
    g_string_append(verdict, ".");
}

/* ---- Records and tables ---- */

void record_measure(struct record *record, const char *name, const struct score *score,
                    enum measurement which) {
    if (which < MEASURE_ROUNDS) {
        record_figure(record, name, 4, score->measures[which]);
    } else {
        record_number(record, name, "%.0f", fmax(score->measures[which], 0));
    }
}

static void add_record(struct study *study, const struct score *score) {
    struct record *record = record_new(study->results->records, score->readers, score->about);
    record_words(record, "method", score->name);
    record_number(record, "poses", "%zu", score->count);
    record_figure(record, "max_error_lsb", 4, score->worst);
    record_figure(record, "mean_error_lsb", 4, score->mean);
    record_figure(record, "p99_error_lsb", 4, score->percentiles[99]);
    record_figure(record, "max_error_um", 3, score->worst * MICROMETRES_PER_LSB);
    record_figure(record, "mean_error_um", 3, score->mean * MICROMETRES_PER_LSB);
    record_figure(record, "p99_error_um", 3, score->percentiles[99] * MICROMETRES_PER_LSB);
    record_measure(record, "max_tangency_lsb", score, MEASURE_TANGENCY);
    record_measure(record, "sinks", score, MEASURE_SINKS);
    if (study->has_file) {
        record_figure(record, "worst_line", 0,
                      score->count ? (double)study->log.rows[score->worst_index].line : NAN);
        record_number(record, "missing", "%zu", study->missing);
    }
}

static void add_column_table(struct study *study) {
    g_autoptr(GPtrArray) records = records_new();
    for (size_t i = 0; i < study->log.width; i++) {
        const struct column_score *score = &study->columns[i];
        if (isnan(score->worst) && i >= study->key_count && study->log.columns[i].has_values) {
            note_at(study->log.name, 0, "not judged, as nothing is known of it on this vehicle: %s",
                    study->log.columns[i].name);
        } else if (!isnan(score->worst)) {
            struct record *record = record_new(records, FOR_PEOPLE, NULL);
            record_words(record, "name", study->log.columns[i].name);
            record_figure(record, "worst", 0, score->worst / LSB);
            record_figure(record, "limit", 0,
                          study->results->choices->max_error * study->log.columns[i].leeway);
            record_number(record, "line", "%zu", study->log.rows[score->worst_index].line);
            record_number(record, "failures", "%zu", score->failures);
        }
    }
    results_table(
        study->results, "Each column of the file", records,
        "name:|worst:worst LSB|limit:limit LSB|line:on line|failures:rows that fail",
        "An angle's LSB is 1/65536 rad. A column that follows from the centres is measured\n"
        "from what the row's own centres allow.");
}

static void add_facts(const struct study *study) {
    struct results *results = study->results;
    if (study->has_file) {
        results_fact(results, "Poses", "%s, %zu row%s%s", study->log.name, study->count,
                     study->count == 1 ? "" : "s",
                     study->asked_count ? "" : "; no positions were given, so none can be missed");
    }
    if (study->asked_count > 0) {
        const double *last = &study->asked[(study->asked_count - 1) * study->key_count];
        results_fact(results, "Positions", "%zu, from %s to %s", study->asked_count,
                     study->judge->place_text(study, study->asked).text,
                     study->judge->place_text(study, last).text);
    }
    results_fact(results, "Exact", "for the inputs as %s; one LSB is 15.26 micrometres (um)",
                 study->is_rounded ? "rounded to Q16.16" : "given");
}

void study_summarise(struct study *study) {
    (study->has_file ? gate_file : gate_core)(study);
    write_verdict(study);
    add_facts(study);
    for (size_t i = 0; i < study->score_count; i++) {
        add_record(study, &study->scores[i]);
    }
    if (study->has_file) {
        add_column_table(study);
    }
}

/* ---- Charts ---- */

/* The worst of each run of positions, so that no spike is lost. */
static void thin_out(const struct study *study, const float *errors, GArray *points) {
    size_t run = (study->count + MOST_DOTS - 1) / MOST_DOTS;
    for (size_t first = 0; first < study->count; first += run) {
        size_t worst = first;
        for (size_t i = first; i < first + run && i < study->count; i++) {
            worst = errors[i] > errors[worst] || isnan(errors[worst]) ? i : worst;
        }
        series_add(points, study->abscissae[worst], errors[worst]);
    }
}

void study_chart(const struct study *study, struct plot_axis abscissa) {
    const struct plot_axis errors = {"Error", "LSB", {LEAST_SHOWN, 1}, .log = true};
    struct chart places = {"Where the errors are",
                           "Where poses crowd, a dot is the worst of several. Errors under 0.001 "
                           "LSB are drawn at that.",
                           abscissa,
                           errors,
                           .least = LEAST_SHOWN,
                           .limit = study->results->choices->max_error};
    struct chart shares = {
        "How the errors are spread",
        "Each line gives the share of a method's poses that are within an error.", errors,
        .y = {"Poses within it", "%", .range = {0, 100}}};
    for (size_t i = 0; i < study->score_count; i++) {
        const struct score *score = &study->scores[i];
        if (!is_on_show(score)) {
            continue;
        }
        struct plot_style style = {plot_series_colour(shares.count), .label = score->name};
        GArray *line = chart_series(&shares, SERIES_LINE, style);
        for (int share = 0; share <= 100; share++) {
            series_add(line, fmax(score->percentiles[share], LEAST_SHOWN), share);
        }
        style.width = i == study->subject ? 4 : 2.2;
        thin_out(study, score->errors, chart_series(&places, SERIES_DOTS, style));
    }
    results_chart(study->results, &places);
    results_chart(study->results, &shares);
}
