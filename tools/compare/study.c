#include "compare/study.h"

#include "lib/base/search.h"
#include "options/message.h"

#include <stdlib.h>
#include <string.h>

/* ---- For a judge ---- */

bool study_ask(struct study *study, size_t count) {
    study->asked = calloc(count + 1, study->key_count * sizeof *study->asked);
    study->asked_count = count;
    return study->asked || fail("out of memory for %zu positions", count);
}

void study_add_angle(struct study *study, const char *prefix, const char *name,
                     enum column_role role, q16 lever) {
    double leeway = 1 + (lever > 0 ? 3 / metres_of(lever) : 0);
    logbook_add_column(&study->log, prefix, name, (struct log_column){"", role, .leeway = leeway});
}

void study_add_score(struct study *study, struct score score) {
    if (score.readers & results_readers(study->results)) {
        study->scores[study->score_count++] = score;
    }
}

const double *study_keys(const struct study *study, size_t index) {
    return study->has_file ? &study->log.values[index * study->log.width]
                           : &study->asked[index * study->key_count];
}

double study_key(const struct study *study, size_t index, size_t key) {
    double value = study_keys(study, index)[key];
    return study->is_rounded ? rounded_to_q16(value) : value;
}

double study_tolerance(const struct study *study) {
    double limit = study->results->choices->max_error;
    return (isnan(limit) ? 1 : limit) * LSB;
}

void clear_spans(struct plot_range spans[MOST_COLUMNS]) {
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        spans[i] = plot_empty_range();
    }
}

double span_miss(struct plot_range span, double value) {
    if (!(span.low <= span.high)) {
        return NAN;
    }
    return isnan(value) ? INFINITY : fmax(0, fmax(span.low - value, value - span.high));
}

void share_error(double *misses, const double *claimed, const double *exact, size_t count,
                 double error) {
    double greatest = 0;
    for (size_t i = 0; i < count; i++) {
        greatest = fmax(greatest, fabs(claimed[i] - exact[i]));
    }
    for (size_t i = 0; i < count; i++) {
        bool is_shared = greatest > 0 && isfinite(error);
        misses[i] = error * LSB * (is_shared ? fabs(claimed[i] - exact[i]) / greatest : 1);
    }
}

/* ---- Each position must have its row ---- */

struct sorted_row {
    double key;
    size_t index; /* SIZE_MAX once a position has taken it */
};

static int in_order_of_key(const void *left, const void *right) {
    const struct sorted_row *a = left;
    const struct sorted_row *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->index > b->index) - (a->index < b->index);
}

/* How far a row's keys are from those asked for, in any one of them. It need not have them all. */
static double distance_from(const struct study *study, size_t row, const double *asked) {
    double distance = 0;
    for (size_t key = 0; key < study->key_count; key++) {
        double apart = study_keys(study, row)[key] - asked[key];
        bool is_angle = !study->log.columns[key].unit && isfinite(apart);
        distance = fmax(distance, fabs(is_angle ? remainder(apart, 2 * M_PI) : apart));
    }
    return distance;
}

/* Of a row or a position. On a surface it mixes east and north, so that no usual drive has many
 * alike. Two that are within a distance in each are within twice that in this. */
static double sort_key(const struct study *study, const double *keys) {
    return keys[0] + (study->key_count > 1 ? 0.618 * keys[1] : 0);
}

static double key_of_row(const void *rows, size_t index) {
    return ((const struct sorted_row *)rows)[index].key;
}

/* The nearest that is free and within reach, or NULL. */
static struct sorted_row *row_for(const struct study *study, struct sorted_row *rows,
                                  const double *asked) {
    struct sorted_row *nearest = NULL;
    double least = nextafter(study->reach, INFINITY);
    double key = sort_key(study, asked);
    size_t i = count_before(rows, study->count, key_of_row, key - 2 * study->reach);
    for (; i < study->count && rows[i].key <= key + 2 * least; i++) {
        if (rows[i].index != SIZE_MAX && distance_from(study, rows[i].index, asked) < least) {
            nearest = &rows[i];
            least = distance_from(study, rows[i].index, asked);
        }
    }
    return nearest;
}

/* A row also takes from its position any key that it lacks, such as the steer. */
static void match_rows(struct study *study) {
    struct sorted_row *rows = g_new(struct sorted_row, study->count + 1);
    for (size_t i = 0; i < study->count; i++) {
        rows[i] = (struct sorted_row){sort_key(study, study_keys(study, i)), i};
    }
    qsort(rows, study->count, sizeof *rows, in_order_of_key);
    for (size_t i = 0; i < study->asked_count; i++) {
        const double *asked = &study->asked[i * study->key_count];
        struct sorted_row *row = row_for(study, rows, asked);
        if (!row) {
            study->first_missing = study->missing == 0 ? i : study->first_missing;
            study->missing++;
            continue;
        }
        double *keys = &study->log.values[row->index * study->log.width];
        for (size_t key = 0; key < study->key_count; key++) {
            keys[key] = isnan(keys[key]) ? asked[key] : keys[key];
        }
        row->index = SIZE_MAX;
    }
    g_free(rows);
}

static bool read_file(struct study *study) {
    if (!logbook_read(&study->log, study->results->choices->against)) {
        return false;
    }
    study->count = study->log.count;
    match_rows(study);
    return study->count > 0 || study->asked_count > 0 ||
           fail_at(study->log.name, 0, "there are no poses under the header");
}

/* ---- Adding up ---- */

static void clear_marks(const struct study *study, size_t index, struct position_marks *marks) {
    *marks = (struct position_marks){.abscissa = NAN};
    for (struct pose_mark *mark = marks->of; mark < marks->of + study->score_count; mark++) {
        mark->error = NAN;
        for (int i = 0; i < MEASURE_COUNT; i++) {
            mark->measures[i] = NAN;
        }
    }
    /* A row that claims no pose needs only its keys. */
    for (size_t i = 0; study->has_file && i < study->log.width; i++) {
        bool counts = i < study->key_count ||
                      study->log.rows[index].word < study->log.placed_words ||
                      isfinite(study_keys(study, index)[study->key_count]);
        marks->misses[i] = counts && isinf(study_keys(study, index)[i]) ? INFINITY : NAN;
        marks->is_void |= isinf(marks->misses[i]) != 0;
    }
    marks->of[study->subject].error = marks->is_void ? INFINITY : NAN;
}

static void add_mark(struct score *score, size_t index, const struct pose_mark *mark) {
    score->errors[index] = (float)mark->error;
    if (!isnan(mark->error) && (score->count++ == 0 || mark->error > score->worst)) {
        score->worst = mark->error;
        score->worst_index = index;
    }
    for (int i = 0; i < MEASURE_COUNT; i++) {
        double *total = &score->measures[i];
        bool is_summed = i >= MEASURE_ROUNDS && !isnan(*total + mark->measures[i]);
        *total = is_summed ? *total + mark->measures[i] : fmax(*total, mark->measures[i]);
    }
    if (mark->fault && !score->fault) {
        score->fault = mark->fault;
        score->fault_index = index;
    }
}

static void add_marks(struct study *study, size_t index, const struct position_marks *marks) {
    study->abscissae[index] = (float)marks->abscissa;
    for (size_t i = 0; i < study->score_count; i++) {
        add_mark(&study->scores[i], index, &marks->of[i]);
    }
    double limit = study->results->choices->max_error * LSB;
    for (size_t i = 0; study->has_file && i < study->log.width; i++) {
        struct column_score *column = &study->columns[i];
        double miss = marks->misses[i];
        if (isnan(miss) || !study->log.columns[i].is_judged) {
            continue;
        }
        column->failures += isinf(miss) || miss > limit * study->log.columns[i].leeway;
        column->worst_index = miss <= column->worst ? column->worst_index : index;
        column->worst = fmax(column->worst, miss);
    }
}

static bool open_scores(struct study *study) {
    bool has_room = (study->abscissae = calloc(study->count + 1, sizeof(float))) != NULL;
    for (size_t i = 0; i < study->score_count; i++) {
        struct score *score = &study->scores[i];
        has_room &= (score->errors = calloc(study->count + 1, sizeof(float))) != NULL;
        score->worst = score->percentiles[99] = NAN;
        for (int which = 0; which < MEASURE_COUNT; which++) {
            score->measures[which] = NAN;
        }
    }
    for (size_t i = 0; i < study->log.width; i++) {
        study->columns[i].worst = NAN;
    }
    return has_room || fail("out of memory for %zu positions", study->count);
}

static void free_scores(struct study *study) {
    free(study->abscissae);
    for (size_t i = 0; i < study->score_count; i++) {
        free(study->scores[i].errors);
    }
}

static void finish_score(struct score *score, size_t length) {
    double *sorted = g_new(double, score->count + 1);
    double sum = 0;
    for (size_t i = 0, kept = 0; i < length; i++) {
        if (!isnan(score->errors[i])) {
            sorted[kept++] = score->errors[i];
            sum += score->errors[i];
        }
    }
    sort_numbers(sorted, score->count);
    for (size_t share = 0; share <= 100 && score->count > 0; share++) {
        size_t above = MIN(score->count * (100 - share) / 100, score->count - 1);
        score->percentiles[share] = sorted[score->count - 1 - above];
    }
    score->mean = sum / (double)score->count;
    g_free(sorted);
}

static bool mark_all(struct study *study) {
    struct position_marks *marks = g_new(struct position_marks, BATCH);
    bool done = open_scores(study);
    for (size_t first = 0; done && first < study->count; first += BATCH) {
        size_t count = MIN((size_t)BATCH, study->count - first);
        progress_show("comparing", first, study->count);
        for (size_t i = 0; i < count; i++) {
            clear_marks(study, first + i, &marks[i]);
        }
        done = study->judge->mark(study, first, count, marks);
        for (size_t i = 0; done && i < count; i++) {
            add_marks(study, first + i, &marks[i]);
        }
    }
    for (size_t i = 0; done && i < study->score_count; i++) {
        finish_score(&study->scores[i], study->count);
    }
    progress_end();
    g_free(marks);
    return done;
}

/* ---- The inputs of a port ---- */

static double worst_of_finite_rows(const struct study *study) {
    const struct score *score = &study->scores[study->subject];
    double worst = 0;
    for (size_t i = 0; i < study->count; i++) {
        worst = isfinite(score->errors[i]) ? fmax(worst, score->errors[i]) : worst;
    }
    return worst;
}

/* A port in Q16.16 has the inputs as rounded to that. A finer one may have them so too, or as they
 * were given, and it is judged by whichever it fits. The peers keep the first. */
static bool mark_by_better_inputs(struct study *study) {
    struct study given = *study;
    given.is_rounded = false;
    bool done = mark_all(study);
    if (!done || !study->has_file || study->log.is_q16) {
        return done;
    }
    done = mark_all(&given);
    if (done && worst_of_finite_rows(&given) < worst_of_finite_rows(study)) {
        study->is_rounded = false;
        memcpy(study->columns, given.columns, sizeof study->columns);
        for (size_t i = 0; i < study->score_count; i++) {
            struct score kept = study->scores[i];
            bool is_files = kept.is_gated || kept.is_part;
            study->scores[i] = is_files ? given.scores[i] : kept;
            given.scores[i] = is_files ? kept : given.scores[i];
        }
    }
    free_scores(&given);
    return done;
}

bool study_run(const struct study_judge *judge, const struct job *job, struct results *results) {
    struct study study = {.job = job,
                          .results = results,
                          .judge = judge,
                          .has_file = results->choices->against != NULL,
                          .is_rounded = true};
    study.reach = study_tolerance(&study) + 2 * LSB;
    bool done = judge->open(&study);
    study.count = study.asked_count;
    done = done && (!study.has_file || read_file(&study)) && mark_by_better_inputs(&study);
    if (done) {
        study_summarise(&study);
        done = judge->summarise(&study);
    }
    if (done && results->choices->report && study.count > 0) {
        judge->chart(&study);
    }
    judge->close(&study);
    free_scores(&study);
    logbook_free(&study.log);
    free(study.asked);
    return done;
}
