/* Reading a table's rows of data into the fields that the caller chose. */
#include "lib/read/table.h"

#include <math.h>
#include <string.h>

/* ---- Titles ---- */

/* A first row with a gap or a slip in it is still data, to be refused, and not a title. */
static bool may_be_data(const struct table *table, const struct row *row) {
    size_t numbers = 0;
    size_t words = 0;
    for (const struct field *field = table->fields; field < table->fields_end; field++) {
        bool counts = !field->is_optional || field->kind <= FIELD_VERTICAL;
        numbers += counts && cell_is_value(row_cell(row, field->column));
        words += counts && cell_is_word(row_cell(row, field->column));
    }
    bool starts_a_pair = row->count == 2 && cell_is_number(row->cells[0]);
    return !row->is_comment && numbers && (table->header || starts_a_pair || !words);
}

static bool names_level_before_station(const struct row *row) {
    bool has_level = false;
    for (size_t i = 0; i < row->count; i++) {
        enum role role = heading_read(row->cells[i]).role;
        if (role == ROLE_STATION) {
            return has_level;
        }
        has_level = has_level || role == ROLE_GROUND;
    }
    return false;
}

/* In a number with decimals, or one near that of the first row. */
static bool ends_like_data(const struct table *table, const struct row *row) {
    const double near = 10;
    size_t last = row->count - 1;
    struct cell_number number;
    return cell_style(row->cells[last]) > CELL_PLAIN ||
           (last < table->width && cell_read(row->cells[last], MARK_POINT, unit_metre, &number) &&
            fabs(decimal_to_double(number.metres) - table->columns[last].first) < near);
}

/* A title may be a header that does not line up or, if it has numbers, the first point mistyped. */
static bool check_title(struct table *table, const struct row *row) {
    if (!table->header && !table->options->columns && names_level_before_station(row)) {
        return table_fail(table, "this may be a header, but it does not line up with the columns; "
                                 "give {columns}, by number");
    }
    size_t numbers = row_count_numbers(row);
    bool same_width = row->count == table->sample[0]->count;
    if ((same_width || numbers >= 2) && ends_like_data(table, row)) {
        return table_fail(table,
                          "'%.40s' is not a number; mend it, or if this line is a title, start it "
                          "with #",
                          row->cells[0]);
    }
    if (same_width && numbers) {
        table_warn(table, "taking this line for a title, not for data");
    }
    return true;
}

/* Among rows that start with names, "#2" is more likely to be one than a comment. */
static bool check_comment(struct table *table, const struct row *row) {
    return *row->text != '#' || !g_ascii_isdigit(row->text[1]) || row_count_numbers(row) < 3 ||
           table->columns[0].holds_numbers ||
           table_fail(table,
                      "'#%.20s' could be a name or a comment; put a name in quotes, or a "
                      "space after the # of a comment",
                      row->cells[0]);
}

/* Whether no comma in the row can be part of a number, as it might be in 1,234.5 or 2,5. */
static bool has_whole_cells(const struct row *row) {
    for (size_t i = 1; i < row->count; i++) {
        if (strspn(row->cells[i], "0123456789") == 3 &&
            cell_style(row->cells[i - 1]) == CELL_PLAIN) {
            return false;
        }
    }
    return strchr(row->text, '.') != NULL;
}

bool table_use(struct table *table, struct field *fields, size_t count) {
    const struct row *first = table->sample[0];
    table->fields = fields;
    table->fields_end = fields + count;
    table->most_cells = table->header_width;
    if (!table->header || table->options->columns || has_whole_cells(first)) {
        table->most_cells = MAX(table->most_cells, first->count);
    }
    for (size_t i = 0; i < count && !table->header; i++) {
        table->most_cells = MAX(table->most_cells, fields[i].column + 1); /* NO_COLUMN gives 0 */
    }
    size_t titles = table->header_end;
    while (titles < table->rows.sample_count && !may_be_data(table, table->rows.sample[titles])) {
        titles++;
    }
    if (table->failed || !table_study_numbers(table, titles)) {
        return false;
    }
    const size_t line = table->line;
    for (size_t i = 0; i < titles; i++) {
        const struct row *row = rows_next(&table->rows);
        table->line = row->line;
        if (i >= table->header_end &&
            !(row->is_comment ? check_comment : check_title)(table, row)) {
            return false;
        }
    }
    table->line = line;
    return titles < table->rows.sample_count ||
           table_fail(table, "the chosen columns hold no numbers; choose others with {columns}");
}

/* ---- Rows that are not data ---- */

/* A comment, a page's repeated header, or a note that is off to one side. */
static bool is_aside(struct table *table, const struct row *row) {
    if (row->is_comment) {
        check_comment(table, row);
        return true;
    }
    if (table->header && strcmp(row->text, table->header_text) == 0) {
        return true;
    }
    for (const struct field *field = table->fields; field < table->fields_end; field++) {
        if (!field->is_optional && *row_cell(row, field->column)) {
            return false;
        }
    }
    return row_count_numbers(row) == 0;
}

/* A road has a median, and a dip a minimum. So a row with such a name is passed over only if it
 * holds its columns' extremes, or the footer has begun. */
static void check_summary(struct table *table, const struct row *row) {
    bool is_extreme = true;
    for (const struct field *field = table->fields; field < table->fields_end; field++) {
        if (!field->is_optional && *row_cell(row, field->column)) {
            const struct column *column = &table->columns[field->column];
            double number = table_number_in(table, row->cells[field->column], field->column);
            is_extreme = is_extreme && (number == column->least || number == column->most);
        }
    }
    if (!is_extreme && !table->remark_line && table->row_count + 1 >= table->options->first_row) {
        (void)table_fail(table, "by its name, this row could be a point or a summary; rename a "
                                "point, or start a summary with #");
    }
}

/* Text where the numbers should be, such as "End of survey" or a row of totals. */
static bool is_remark(struct table *table, const struct row *row) {
    bool starts_as_data = cell_starts_as_number(row_cell(row, table->fields[0].column));
    enum summary summary = row_summary(row, starts_as_data);
    if (summary != SUMMARY_NONE && (!starts_as_data || table->row_count > 0)) {
        if (summary == SUMMARY_OR_POINT) {
            check_summary(table, row);
        }
        return true;
    }
    for (const struct field *field = table->fields; field < table->fields_end; field++) {
        if (starts_as_data ||
            (!field->is_optional && cell_is_value(row_cell(row, field->column)))) {
            return false;
        }
    }
    return !cell_is_missing(row->cells[0]) && !cell_is_number(row->cells[0]);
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
    if ((table->rows.delimiter == ',' || table->fields[0].has_gaps) &&
        cell_is_number(row_cell(row, table->most_cells))) {
        return table_fail(table,
                          "the row has more than %zu columns; if its numbers hold commas, quote "
                          "them or save the file with semicolons",
                          table->most_cells);
    }
    if (table->rows.delimiter != ' ' || (row->count == 2 && table->run == 2)) {
        return true;
    }
    size_t run = run_of_numbers(row);
    table->run = table->run ? table->run : run;
    bool fits = run == table->run || (table->header && row->count == table->most_cells);
    for (const struct field *field = table->fields; field < table->fields_end && !fits; field++) {
        /* A row may end early, as a point with no curve does. */
        fits = field->is_optional && field->kind != FIELD_TEXT && field->column == 2 &&
               run + table->run == 2 + 3;
    }
    return fits || table_fail(table,
                              "the row has %zu numbers and the first has %zu, and spaces cannot "
                              "show which is which; mend it, or save the file with commas",
                              run, table->run);
}

/* ---- Rows of data ---- */

bool table_lacks(struct table *table, const struct field *field) {
    if (!table->skipped++) {
        table->first_skipped_line = table->line;
    }
    return table->options->skip_missing ||
           table_fail(table,
                      "the %s is missing (it reads '%.40s'); fill it in, or leave such rows out "
                      "with {skip-missing}",
                      field->what, field->text);
}

/* False if the row is left out, or the table fails. */
static bool fill_fields(struct table *table, const struct row *row) {
    for (struct field *field = table->fields; field < table->fields_end; field++) {
        field->text = row_cell(row, field->column);
        field->is_present = !cell_is_missing(field->text);
        field->value = field->written = (struct decimal){0, 0};
        if (!field->is_optional && !field->has_gaps &&
            (!field->is_present ||
             (field->kind != FIELD_TEXT && !strpbrk(field->text, "0123456789")))) {
            table_lacks(table, field);
            return false;
        }
    }
    bool filled = lines_up(table, row);
    for (struct field *field = table->fields; filled && field < table->fields_end; field++) {
        if (field->is_present && field->kind != FIELD_TEXT) {
            filled = table_read_number(table, field);
        } else if (strchr(field->text, ',') && cell_is_value(field->text)) {
            g_strdelimit(row->cells[field->column], ",", '.');
        }
    }
    return filled;
}

static bool take_row(struct table *table, const struct row *row) {
    if (is_aside(table, row)) {
        return false;
    }
    if (is_remark(table, row)) {
        table->remark_line =
            table->remark_line || !table->has_yielded ? table->remark_line : row->line;
        return false;
    }
    if (++table->row_count < table->options->first_row) {
        return false;
    }
    if (table->remark_line) {
        table->line = table->remark_line;
        return table_fail(table, "there is text among the numbers; start the line with # to make "
                                 "it a comment, or stop before it with {rows}");
    }
    return fill_fields(table, row);
}

static void finish_rows(struct table *table) {
    const struct read_options *options = table->options;
    table->failed = table->failed || table->rows.failed;
    table->line = 0;
    if (table->row_count < options->first_row ||
        (table->row_count < options->last_row && options->last_row != UINT32_MAX)) {
        (void)table_fail(table, "{rows}: there are only %zu rows of data", table->row_count);
    }
    if (table->remark_line && !table->failed) {
        diag_note_at(table->diagnostics, table->file, table->remark_line,
                     "ignoring the text from here to the end");
    }
    if (table->skipped && !table->failed) {
        diag_warn_at(table->diagnostics, table->file, table->first_skipped_line,
                     "left out this row, which lacks a value, and %zu more", table->skipped - 1);
    }
}

bool table_next(struct table *table) {
    const struct read_options *options = table->options;
    for (int idle = 0; idle <= LINES_MAX_BLANK; idle += table->row_count >= options->first_row) {
        bool ends = table->failed || (options->last_row && table->row_count == options->last_row);
        const struct row *row = ends ? NULL : rows_next(&table->rows);
        if (!row) {
            finish_rows(table);
            return false;
        }
        table->line = row->line;
        if (take_row(table, row)) {
            table->has_yielded = true;
            return true;
        }
    }
    return table_fail(table, "the lines with no data pass the limit of %d in a row",
                      LINES_MAX_BLANK);
}
