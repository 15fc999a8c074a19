/* Finds the header, the row of units and the start of the data, among titles and comments. */
#include "common/cell.h"
#include "common/heading.h"
#include "common/study.h"
#include "lib/options/message.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_TITLE_ROWS = 100 };

/* 0 for a row that names no column; more, the more that it names. */
static int header_score(const struct study *study, const struct row *row) {
    int score = 0;
    for (size_t i = 0; i < row->count && row->count >= 2 && !row_is_data(row); i++) {
        score += heading_read(row->cells[i]).role != ROLE_NONE;
        for (size_t j = 0; j < study->asked_count; j++) {
            score += !cell_is_number(row->cells[i]) && !strcasecmp(row->cells[i], study->asked[j]);
        }
    }
    return score;
}

static bool is_units_row(const struct row *row) {
    bool any = false;
    for (size_t i = 0; i < row->count; i++) {
        struct heading heading = heading_read(row->cells[i]);
        if (cell_is_number(row->cells[i]) || (heading.role != ROLE_NONE && *heading.name &&
                                              heading.rank > 3 && heading.role != ROLE_INDEX)) {
            return false;
        }
        any = any || (!*heading.name && (heading.unit || heading.foreign_unit));
    }
    return any;
}

static size_t find_data(const struct table *table, size_t row) {
    while (row < table->sample_count && !row_is_data(table->sample[row])) {
        row++;
    }
    return row;
}

/* Titles may hold numbers too: "Route 66, 2024". So the data starts after a clear header or, with
 * none, at the first row to start with a number, as most rows do. */
static void skip_titles(struct study *study) {
    const struct table *table = study->table;
    for (size_t i = 0; i < table->sample_count && i < MAX_TITLE_ROWS; i++) {
        const struct row *row = table->sample[i];
        if (row_is_data(row) && !cell_is_word(row->cells[0])) {
            if (study_holds_numbers(study, 0)) {
                study->data = i;
            }
            return;
        }
        if (!row->is_comment && header_score(study, row) >= 2 &&
            (table->delimiter != ' ' || !row_count_numbers(row))) {
            if (find_data(table, i) < table->sample_count) {
                study->data = find_data(table, i);
            }
            return;
        }
    }
}

/* Between spaces, a line of words is a header only if it lines up with the data. */
static bool lines_up(struct study *study, const struct row *row) {
    const struct row *data = study_first_data(study);
    bool spaced = study->table->delimiter == ' ';
    bool one_short = row->count + 1 == data->count && row_count_numbers(data) == data->count;
    study->unnamed = one_short && study_rises(study, 0, true);
    if (!spaced || study->unnamed || row->count == data->count) {
        return true;
    }
    free(study->regrouped);
    study->regrouped = row_split_at_gaps(row);
    if (study->regrouped && study->regrouped->count == data->count) {
        return true;
    }
    free(study->regrouped);
    study->regrouped = NULL;
    /* A last column of remarks may be empty, or several words long. */
    return data->count > row->count ? !cell_is_number(row_cell(data, row->count))
                                    : data->count + 1 == row->count && !row->is_comment &&
                                          heading_read(row->cells[data->count]).role == ROLE_NONE;
}

/* The row above the data that names most columns; if none does, the last that could. */
static void find_header(struct study *study) {
    size_t best = NO_COLUMN;
    int best_score = 0;
    for (size_t i = 0; i < study->data; i++) {
        const struct row *row = study->table->sample[i];
        int score = 2 * header_score(study, row) - row->is_comment;
        if (row->count >= 2 && !row_count_numbers(row) && !is_units_row(row) &&
            score >= best_score && lines_up(study, row)) {
            best = i;
            best_score = score;
        }
    }
    study->unnamed = 0;
    free(study->regrouped);
    study->regrouped = NULL;
    if (best != NO_COLUMN && lines_up(study, study->table->sample[best])) {
        study->header = study->regrouped ? study->regrouped : study->table->sample[best];
        study->preamble = best + 1;
    }
    for (size_t i = study->preamble; i < study->data; i++) {
        if (study->table->sample[i]->count >= 2 && is_units_row(study->table->sample[i])) {
            study->units = study->table->sample[i];
            study->preamble = i + 1;
        }
    }
}

/* A line that names a station and an elevation, but does not line up with the data, is a title or a
 * header. It matters which if it has them the other way round, or has a unit. */
static bool check_stray_header(const struct study *study, const struct row *row) {
    char words[256];
    snprintf(words, sizeof words, "%s", row->text);
    int stations = 0;
    int elevations = 0;
    bool reversed = false;
    char *rest = words;
    for (const char *word; (word = strsep(&rest, " \t,;|"));) {
        enum role role = heading_read(word).role;
        reversed = reversed || (role == ROLE_STATION && !stations && elevations);
        stations += role == ROLE_STATION;
        elevations += role == ROLE_ELEVATION;
    }
    const struct unit *unit = heading_read(row->text).unit;
    bool needs_columns = reversed && !study->asked_count;
    bool needs_units = unit && unit != unit_metre && !study->format->units[0];
    if (row->is_comment || !stations || !elevations || (!needs_columns && !needs_units)) {
        return true;
    }
    return fail_at(study->file, row->line,
                   "this may be a header, but it does not line up with the columns; give %s",
                   needs_columns ? "--columns, by number" : "--units");
}

static bool refuse_no_data(const struct study *study) {
    const struct table *table = study->table;
    for (size_t i = 0; i < table->sample_count; i++) {
        const struct row *row = table->sample[i];
        for (size_t column = 0; column < row->count; column++) {
            if (cell_starts_as_number(row->cells[column]) && strpbrk(row->cells[column], "'\"")) {
                return fail_at(study->file, row->line,
                               "foot and inch marks are not read, as in %.40s; write a number in "
                               "one unit, such as 10.5 ft",
                               row->cells[column]);
            }
        }
    }
    return fail_at(study->file, table->sample_count ? table->sample[0]->line : 0,
                   "found no row that holds a station and an elevation");
}

bool study_find_header(struct study *study) {
    const struct table *table = study->table;
    study->data = find_data(table, 0);
    if (study->data == table->sample_count) {
        return refuse_no_data(study);
    }
    skip_titles(study);
    find_header(study);
    return study->header || study->data == 0 ||
           check_stray_header(study, table->sample[study->data - 1]);
}
