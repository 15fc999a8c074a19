#include "compare/print.h"

#include "compare/results/record.h"

#include <math.h>

static struct method_record record_of(const struct comparison *study, size_t index) {
    const struct score *score = study_score(study, index);
    const struct series *errors = &score->errors;
    struct method_record record = record_of_errors(score->name, errors);
    record_add_text(&record, "worst_at", worst_position_text(study, errors));
    record_add(&record, "max_tangency_lsb", 4, score->tangency);
    record_add(&record, "max_wheelbase_lsb", 4, score->wheelbase);
    record_add(&record, "mean_iterations", 3, score->rounds / (double)errors->count);
    record_add(&record, "ns_per_pose", 1, score->seconds * 1e9 / (double)study->count);
    record_add(&record, "sinks", 0, (double)score->sinks);
    record_add(&record, "other_roots", 0, (double)score->other_roots);
    record_add(&record, "refusals", 0, (double)score->refusals);
    record_add(&record, "mpfr_shift_lsb", 9, score->mpfr_shift);
    if (study->against) {
        record_add(&record, "worst_line", 0,
                   errors->count ? (double)study->against->rows[errors->worst_index].line : NAN);
        return record;
    }
    record_add(&record, "input_rounding_lsb", 4, study->input_rounding.worst);
    record_add(&record, "total_error_lsb", 4, score->total_error);
    for (int step = 0; step < GROWTH_STEPS; step++) {
        char name[sizeof record.fields->name];
        snprintf(name, sizeof name, "error_at_%dm_lsb", (int)growth_distances[step]);
        record_add(&record, name, 4,
                   index < METHOD_COUNT ? study->growth.errors[index][step] : NAN);
    }
    return record;
}

bool print_methods(const struct comparison *study, bool as_json) {
    struct method_record records[METHOD_COUNT + TRUNDLE_MAX_TRAILERS];
    size_t count = study->score_count + study->trailers.count;
    for (size_t i = 0; i < count; i++) {
        records[i] = record_of(study, i);
    }
    if (as_json) {
        return print_json_records(records, count);
    }
    print_csv_records(records, count);
    return true;
}
