/* Finds a table's header, its row of units and the start of its data, among titles and comments. */
#include "lib/read/table/state.h"

#include <stdlib.h>

enum { MAX_TITLE_ROWS = 100 };

bool rows_hold_numbers(const struct rows *rows, size_t first, size_t column) {
    size_t numbers = 0;
    size_t words = 0;
    for (size_t i = first; i < rows->sample_count; i++) {
        const char *cell = rows->sample[i]->is_comment ? "" : row_cell(rows->sample[i], column);
        numbers += cell_is_value(cell);
        words += cell_is_word(cell);
    }
    return numbers > 0 && numbers >= words;
}

/* A comment is often prose, where a word proves nothing. */
static int count_known_names(const struct row *row) {
    enum match least = row->is_comment ? MATCH_WEAK : MATCH_PARTIAL;
    int count = 0;
    size_t cells = row->count >= 2 && !row_is_data(row) ? row->count : 0;
    for (size_t i = 0; i < cells; i++) {
        count += heading_read(row->cells[i]).match >= least;
    }
    return count;
}

static bool is_units_row(const struct row *row) {
    bool any = false;
    for (size_t i = 0; i < row->count; i++) {
        struct heading heading = heading_read(row->cells[i]);
        if (cell_is_number(row->cells[i]) ||
            (heading.match == MATCH_KNOWN && heading.role != ROLE_OTHER)) {
            return false;
        }
        any = any || (!*heading.name && (heading.unit || *heading.other_unit));
    }
    return any && row->count >= 2;
}

static size_t next_data(const struct rows *rows, size_t row) {
    while (row < rows->sample_count && !row_is_data(rows->sample[row])) {
        row++;
    }
    return row;
}

/* Titles may hold numbers too: "Route 66, 2024". So the data starts after a clear header or, with
 * none, at the first row to start with a number, as most rows do. */
static size_t find_data(const struct rows *rows) {
    size_t first = next_data(rows, 0);
    for (size_t i = 0; i < rows->sample_count && i < MAX_TITLE_ROWS; i++) {
        const struct row *row = rows->sample[i];
        if (row_is_data(row) && !cell_is_word(row->cells[0])) {
            return rows_hold_numbers(rows, first, 0) ? i : first;
        }
        if (!row->is_comment && count_known_names(row) >= 2 &&
            (rows->delimiter != ' ' || !row_count_numbers(row))) {
            return next_data(rows, i) < rows->sample_count ? next_data(rows, i) : first;
        }
    }
    return first;
}

/* R writes no heading over its row numbers. */
static bool starts_with_row_numbers(const struct rows *rows, size_t data) {
    long before = 0;
    for (size_t i = data; i < rows->sample_count; i = next_data(rows, i + 1)) {
        char *end = NULL;
        long number = strtol(rows->sample[i]->cells[0], &end, 10);
        if (*end || number < 0 || (i > data && number - 1 != before)) {
            return false;
        }
        before = number;
    }
    return true;
}

/* Between spaces, a line of words is a header only if it lines up with the data. A last column of
 * remarks may be empty or several words long, and the first point has no curve. */
static bool lines_up(const struct row *names, const struct row *data) {
    if (names->count <= data->count) {
        return !cell_is_number(row_cell(data, names->count));
    }
    enum role last = heading_read(names->cells[data->count]).role;
    return names->count == data->count + 1 && !names->is_comment &&
           (last == ROLE_NONE || last >= ROLE_CURVE);
}

static bool try_names(struct header *header, const struct rows *rows, const struct row *row) {
    const struct row *data = rows->sample[header->data];
    bool unnamed = row->count + 1 == data->count && row_count_numbers(data) == data->count &&
                   starts_with_row_numbers(rows, header->data);
    bool fits = rows->delimiter != ' ' || unnamed || row->count == data->count;
    struct row *regrouped = fits ? NULL : row_split_at_gaps(row);
    if (regrouped && regrouped->count >= 2 && lines_up(regrouped, data)) {
        row = regrouped;
    } else if (!fits && !lines_up(row, data)) {
        free(regrouped);
        return false;
    }
    free(header->regrouped);
    header->regrouped = regrouped;
    header->names = row;
    header->unnamed = unnamed;
    return true;
}

/* The names are the row above the data that knows most; if none knows any, the last that fits. */
struct header header_find(const struct rows *rows) {
    struct header header = {.data = find_data(rows)};
    if (header.data == rows->sample_count) {
        return header;
    }
    int best = 0;
    for (size_t i = 0; i < header.data; i++) {
        const struct row *row = rows->sample[i];
        int score = 2 * count_known_names(row) - row->is_comment;
        if (score >= best && row->count >= 2 && !row_count_numbers(row) && !is_units_row(row) &&
            try_names(&header, rows, row)) {
            best = score;
            header.line = row->text;
            header.end = i + 1;
        }
    }
    for (size_t i = header.end; i < header.data; i++) {
        if (is_units_row(rows->sample[i])) {
            header.units = rows->sample[i];
            header.end = i + 1;
        }
    }
    return header;
}

void header_free(struct header *header) {
    free(header->regrouped);
    header->regrouped = NULL;
}
