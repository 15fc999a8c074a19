#include "common/study.h"

#include "common/cell.h"

bool row_is_data(const struct row *row) {
    return !row->is_comment && row_count_numbers(row) >= 2;
}

const struct row *study_first_data(const struct study *study) {
    return study->table->sample[study->data];
}

bool study_holds_numbers(const struct study *study, size_t column) {
    size_t numbers = 0;
    size_t words = 0;
    for (size_t i = study->data; i < study->table->sample_count; i++) {
        const struct row *row = study->table->sample[i];
        const char *cell = row_cell(row, column);
        numbers += !row->is_comment && cell_is_number(cell);
        words += !row->is_comment && cell_is_word(cell);
    }
    return numbers > 0 && numbers >= words;
}

bool study_rises(const struct study *study, size_t column, bool by_one) {
    struct decimal before = {0, 0};
    for (size_t i = study->data; i < study->table->sample_count; i++) {
        const struct row *row = study->table->sample[i];
        const char *cell = row_cell(row, column);
        struct cell_number number;
        if (!row_is_data(row)) {
            continue;
        }
        if (!cell_read(cell, MARK_POINT, unit_metre, &number) &&
            !cell_read(cell, MARK_COMMA, unit_metre, &number)) {
            return false;
        }
        struct decimal rise = decimal_subtract(number.written, before);
        before = number.written;
        if (by_one && cell_style(cell) != CELL_PLAIN) {
            return false;
        }
        if (i > study->data && (by_one ? decimal_compare(rise, (struct decimal){1, 0}) != 0
                                       : decimal_compare(rise, (struct decimal){0, 0}) <= 0)) {
            return false;
        }
    }
    return true;
}

size_t study_width(const struct study *study) {
    size_t named = study->header ? study->header->count + study->unnamed : 0;
    return named > study_first_data(study)->count ? named : study_first_data(study)->count;
}

const char *study_name(const struct study *study, size_t column) {
    bool named = study->header && column >= study->unnamed;
    return named ? row_cell(study->header, column - study->unnamed) : "";
}

size_t study_line(const struct study *study) {
    return study->header ? study->header->line : study_first_data(study)->line;
}
