/* Reading a table's rows of data into its fields. */
#include "lib/base/text.h"
#include "lib/read/table/state.h"

#include <string.h>

/* ---- Rows that are not data ---- */

/* The row's first words, in whichever column, are such as "Total" or "Max grade". A point may be
 * called "Max dip" too, so where every value is there, such a word must stand alone. */
bool row_is_summary(const struct row *row, bool starts_as_data) {
    if (is_one_of(row->cells[row->count - 1], "total totals subtotal sum summe")) {
        return true; /* where the labels follow the numbers */
    }
    size_t first = 0;
    while (first < row->count && !*row->cells[first]) {
        first++;
    }
    if (!cell_is_word(row_cell(row, first))) {
        return false;
    }
    struct heading label = heading_read(row_cell(row, first));
    if (heading_mentions(&label, "total totals subtotal sum summe")) {
        return !heading_mentions(&label, "station") || !starts_as_data;
    }
    if (!starts_as_data) {
        label.name[strcspn(label.name, " ")] = '\0';
    }
    return is_one_of(label.name, "average avg mean median min max minimum maximum count");
}

/* Text where the numbers should be, such as "End of survey" or a row of totals. */
static bool is_remark(const struct table *table, const struct row *row) {
    bool starts_as_data = cell_starts_as_number(row_cell(row, table->state->fields[0].column));
    if ((!starts_as_data || table->rows > 0) && row_is_summary(row, starts_as_data)) {
        return true;
    }
    if (starts_as_data) {
        return false;
    }
    EACH_FIELD(table) {
        if (!field->is_optional && cell_is_value(row_cell(row, field->column))) {
            return false;
        }
    }
    return !cell_is_missing(row->cells[0]) && !cell_is_number(row->cells[0]);
}

/* A comment, a page's repeated header, or a note that is off to one side. */
static bool is_aside(const struct table *table, const struct row *row) {
    const char *header = table->state->header.line;
    if (row->is_comment || (header && strcmp(row->text, header) == 0)) {
        return true;
    }
    EACH_FIELD(table) {
        if (!field->is_optional && *row_cell(row, field->column)) {
            return false;
        }
    }
    return row_count_numbers(row) == 0;
}

/* ---- Rows whose cells have slipped into other columns ---- */

static size_t run_of_numbers(const struct row *row) {
    size_t run = 0;
    for (size_t i = 0; i < row->count; i++) {
        if (cell_is_value(row->cells[i]) || cell_is_missing(row->cells[i])) {
            run++;
        } else if (run) {
            break;
        }
    }
    return run;
}

static bool lines_up(struct table *table, const struct row *row) {
    struct table_state *state = table->state;
    if (table->delimiter == ',' && cell_is_number(row_cell(row, state->most_cells))) {
        return table_fail(table,
                          "the row has more than %zu columns; if its numbers hold commas, quote "
                          "them or save the file with semicolons",
                          state->most_cells);
    }
    if (table->delimiter != ' ' || (row->count == 2 && state->run == 2)) {
        return true;
    }
    size_t run = run_of_numbers(row);
    state->run = state->run ? state->run : run;
    bool fills_header = table->has_header && row->count == state->most_cells;
    bool may_end_early = false; /* as a point with no curve does */
    EACH_FIELD(table) {
        may_end_early = may_end_early || (field->is_optional && field->kind != FIELD_TEXT &&
                                          field->column == 2 && run + state->run == 2 + 3);
    }
    return run == state->run || fills_header || may_end_early ||
           table_fail(table,
                      "the row has %zu numbers and the first has %zu, and spaces cannot show which "
                      "is which; mend it, or save the file with commas",
                      run, state->run);
}

/* ---- Rows of data ---- */

bool table_lacks(struct table *table, const struct field *field) {
    if (!table->options->skip_missing) {
        return table_fail(table,
                          "the %s is missing (it reads '%.40s'); fill it in, or leave such rows "
                          "out with {skip-missing}",
                          field->what, field->text);
    }
    if (!table->state->skipped++) {
        table->state->first_skipped_line = table->line;
    }
    return true;
}

static void make_comma_a_point(char *cell) {
    for (char *comma; cell_is_value(cell) && (comma = strchr(cell, ','));) {
        *comma = '.';
    }
}

/* False if the row is left out, or the table fails. */
static bool fill_fields(struct table *table, const struct row *row) {
    EACH_FIELD(table) {
        field->text = row_cell(row, field->column);
        field->is_present = !cell_is_missing(field->text);
        field->value = field->written = (struct decimal){0, 0};
        bool is_word = field->kind != FIELD_TEXT && !strpbrk(field->text, "0123456789");
        if ((!field->is_present || is_word) && !field->is_optional) {
            table_lacks(table, field);
            return false;
        }
    }
    if (!lines_up(table, row)) {
        return false;
    }
    EACH_FIELD(table) {
        if (field->is_present && field->kind == FIELD_TEXT) {
            make_comma_a_point(row->cells[field->column]);
        } else if (field->is_present && !table_read_number(table, field)) {
            return false;
        }
    }
    return true;
}

static bool take_row(struct table *table, const struct row *row) {
    struct table_state *state = table->state;
    if (is_aside(table, row)) {
        return false;
    }
    if (is_remark(table, row)) {
        state->remark_line =
            state->remark_line || !state->has_yielded ? state->remark_line : row->line;
        return false;
    }
    if (++table->rows < table->options->first_row) {
        return false;
    }
    if (state->remark_line) {
        table->line = state->remark_line;
        return table_fail(table, "there is text among the numbers; start the line with # to make "
                                 "it a comment, or stop before it with {rows}");
    }
    return fill_fields(table, row);
}

static bool finish_rows(struct table *table) {
    const struct table_state *state = table->state;
    const struct read_options *options = table->options;
    table->failed = table->failed || state->rows.failed;
    table->line = 0;
    if (table->failed) {
        return false;
    }
    if (table->rows < options->first_row ||
        (table->rows < options->last_row && options->last_row != UINT32_MAX)) {
        return table_fail(table, "{rows}: there are only %zu rows of data", table->rows);
    }
    if (state->remark_line) {
        diag_note_at(table->diagnostics, table->file, state->remark_line,
                     "ignoring the text from here to the end");
    }
    if (state->skipped) {
        diag_warn_at(table->diagnostics, table->file, state->first_skipped_line,
                     "left out this row, which lacks a value, and %zu more", state->skipped - 1);
    }
    return false;
}

bool table_next(struct table *table) {
    uint32_t last_row = table->options->last_row;
    for (int idle = 0; idle <= LINES_MAX_BLANK; idle += table->rows >= table->options->first_row) {
        bool has_ended = table->failed || (last_row && table->rows == last_row);
        const struct row *row = has_ended ? NULL : rows_next(&table->state->rows);
        if (!row) {
            return finish_rows(table);
        }
        table->line = row->line;
        if (take_row(table, row)) {
            table->state->has_yielded = true;
            return true;
        }
    }
    return table_fail(table, "the lines with no data pass the limit of %d in a row",
                      LINES_MAX_BLANK);
}
