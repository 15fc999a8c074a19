/* Reading a table's rows into the fields that the caller chose. */
#include "lib/base/text.h"
#include "lib/formats/cell.h"
#include "lib/formats/table.h"
#include "lib/formats/table_state.h"

#include <math.h>
#include <string.h>

#define EACH_FIELD(field, table)                                                                   \
    for (struct field *field = (table)->state->fields;                                             \
         field < (table)->state->fields + (table)->state->field_count; field++)

static bool is_length(const struct field *field) {
    return field->kind == FIELD_LEVEL || field->kind == FIELD_VERTICAL;
}

/* ---- Units: from the options, else the cell, else the heading, else metres ---- */

static bool find_unit(struct table *table, struct field *field) {
    const struct column *column = &table->columns[field->column];
    const struct heading *heading = &column->heading;
    const struct unit *given = table->options->units[field->kind == FIELD_VERTICAL];
    if (given && heading->unit && heading->unit != given) {
        table_note(table, "reading '%s' in %s, as {units} says", column->label, given->name);
    }
    if (!given && *heading->other_unit) {
        return table_fail(
            table, "the unit of '%s' is %s, and not " UNIT_NAMES "; convert it, or give {units}",
            column->label, heading->other_unit);
    }
    const struct unit *unit = given ? given : heading->unit;
    field->unit = unit ? unit : unit_metre;
    field->unit_is_assumed = !unit;
    const char *last = table_sample_text(table, table_sample_size(table) - 1, field->column);
    struct cell_number number;
    if (cell_read(last, MARK_POINT, unit_metre, &number) ||
        cell_read(last, MARK_COMMA, unit_metre, &number)) {
        field->cells_unit = number.own_unit;
        field->unit_is_assumed = !unit && !number.own_unit;
    }
    if (field->unit_is_assumed && heading->has_unknown_label) {
        table_warn(table, "no unit is known in '%s', so it is read in m; {units} says otherwise",
                   column->label);
    }
    return true;
}

/* Metres are the default, but not in silence where the file speaks of another unit. */
static void doubt_metres(struct table *table, size_t first_row) {
    bool is_assumed = false;
    const struct unit *other = NULL;
    EACH_FIELD(field, table) {
        const struct unit *unit = field->cells_unit ? field->cells_unit : field->unit;
        is_assumed = is_assumed || field->unit_is_assumed;
        other = unit != unit_metre ? unit : other;
    }
    if (is_assumed && other) {
        table_warn(table,
                   "one column is in %s, and one with no unit is read in m; {units} says otherwise",
                   other->name);
    }
    for (size_t i = 0; i < first_row && is_assumed && !other; i++) {
        const struct row *row = table->state->rows.sample[i];
        other = heading_read(row->text).unit;
        other = other == unit_metre ? NULL : other;
        if (other) {
            diag_warn_at(
                table->diagnostics, table->file, row->line,
                "this line mentions %s, but the table is read in m; {units} says otherwise",
                other->name);
        }
    }
}

/* ---- The decimal mark, which is one for the whole file ---- */

static void take_proof(struct table *table, enum cell_style style) {
    struct table_state *state = table->state;
    bool point = style == CELL_POINT || (style == CELL_MAYBE_POINT && table->delimiter == ',');
    if (state->mark == MARK_AUTO && (point || style == CELL_COMMA)) {
        state->mark = point ? MARK_POINT : MARK_COMMA;
        state->mark_is_proven = true;
    }
}

static void find_mark(struct table *table) {
    struct table_state *state = table->state;
    state->mark = table->options->decimal_mark;
    state->mark_is_proven = state->grouping_is_noted = state->mark != MARK_AUTO;
    for (size_t i = 0; i < state->sample_count && !state->mark_is_proven; i++) {
        EACH_FIELD(field, table) {
            if (field->kind != FIELD_TEXT) {
                take_proof(table, cell_style(table_sample_text(table, i, field->column)));
            }
        }
    }
}

/* 1.250 beside 980 may be a thousand and more, where 1.250 beside 1.300 hardly is. A lone 0 counts
 * only beside trailing zeros, since a fixed format would have written it as 0.000. */
static bool has_whole_numbers(const struct table *table, const struct field *field) {
    bool padded = field->text[strlen(field->text) - 1] == '0';
    for (size_t i = 0; i < table_sample_size(table); i++) {
        const char *cell = table_sample_text(table, i, field->column);
        if (cell_style(cell) == CELL_PLAIN && (padded || strcmp(cell, "0") != 0)) {
            return true;
        }
    }
    return false;
}

/* With no proof, 1.250 has a decimal point and 1,250 is in doubt. But semicolons suggest a locale
 * of decimal commas, and so turn that round. */
static bool settle_mark(struct table *table, const struct field *field) {
    struct table_state *state = table->state;
    enum cell_style style = cell_style(field->text);
    take_proof(table, style);
    if (style != CELL_MAYBE_POINT && style != CELL_MAYBE_COMMA) {
        return true;
    }
    int mark = style == CELL_MAYBE_POINT ? MARK_POINT : MARK_COMMA;
    bool semicolons = table->delimiter == ';';
    if (state->mark == MARK_AUTO) {
        bool may_be_thousands = mark == MARK_POINT && has_whole_numbers(table, field);
        if (mark == MARK_POINT ? !semicolons || !may_be_thousands : semicolons) {
            state->mark = mark;
        }
        if (state->mark == mark && (semicolons || may_be_thousands)) {
            table_warn(table, "reading '%s' with a decimal %s; {decimal} says otherwise",
                       field->text, mark == MARK_POINT ? "point" : "comma");
        }
    }
    return state->mark == mark ||
           table_fail(table,
                      "'%s' could hold decimals or thousands; give {decimal} comma or {decimal} "
                      "point",
                      field->text);
}

static bool read_number(struct table *table, struct field *field) {
    struct table_state *state = table->state;
    if (!state->mark_is_proven && !settle_mark(table, field)) {
        return false;
    }
    struct cell_number number;
    if (!cell_read(field->text, state->mark, field->unit, &number)) {
        if (cell_is_number(field->text) && strpbrk(field->text, ".,")) {
            return table_fail(table,
                              "the %s '%.40s' does not suit the file's decimal %s; mend it, or "
                              "give {decimal}",
                              field->what, field->text,
                              state->mark == MARK_COMMA ? "comma" : "point");
        }
        return table_fail(table,
                          "the %s '%.40s' is not a number below 1e12; mend it, or choose other "
                          "cells with {columns} or {rows}",
                          field->what, field->text);
    }
    if (number.grouped && !state->grouping_is_noted &&
        cell_style(field->text) >= CELL_MAYBE_POINT) {
        state->grouping_is_noted = true;
        table_warn(table,
                   "reading '%s' as %s, to match the other numbers; {decimal} says otherwise",
                   field->text, decimal_text(number.written).text);
    }
    field->value = number.metres;
    field->written = number.written;
    return true;
}

/* ---- Where the data starts ---- */

/* A first row with a gap or a slip in it is still data, to be refused, and not a title. */
static bool may_be_data(const struct table *table, const struct row *row) {
    size_t numbers = 0;
    size_t words = 0;
    EACH_FIELD(field, table) {
        const char *cell =
            field->is_optional && !is_length(field) ? "" : row_cell(row, field->column);
        numbers += cell_is_value(cell);
        words += cell_is_word(cell);
    }
    bool starts_a_pair = row->count == 2 && cell_is_number(row->cells[0]);
    return !row->is_comment && numbers && (table->has_header || starts_a_pair || !words);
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
            fabs(decimal_to_double(number.metres) - table_sample_number(table, 0, last)) < near);
}

/* A title may be a header that does not line up or, if it has numbers, the first point mistyped. */
static bool check_title(struct table *table, const struct row *row) {
    if (!table->has_header && !table->options->columns && !row->is_comment &&
        names_level_before_station(row)) {
        table->line = row->line;
        return table_fail(table, "this may be a header, but it does not line up with the columns; "
                                 "give {columns}, by number");
    }
    size_t numbers = row->is_comment ? 0 : row_count_numbers(row);
    bool same_width = !row->is_comment && row->count == table->state->sample[0]->count;
    if ((same_width || numbers >= 2) && ends_like_data(table, row)) {
        table->line = row->line;
        return table_fail(table,
                          "'%.40s' is not a number; mend it, or if this line is a title, start it "
                          "with #",
                          row->cells[0]);
    }
    if (same_width && numbers) {
        diag_warn_at(table->diagnostics, table->file, row->line,
                     "taking this line for a title, not for data");
    }
    return true;
}

static bool skip_titles(struct table *table) {
    struct table_state *state = table->state;
    for (size_t i = 0; i < state->rows.sample_count; i++) {
        const struct row *row = state->rows.sample[i];
        if (i >= state->header.end && may_be_data(table, row)) {
            doubt_metres(table, i);
            return true;
        }
        if (i >= state->header.end && !check_title(table, row)) {
            return false;
        }
        rows_next(&state->rows);
    }
    return table_fail(table, "the chosen columns hold no numbers; choose others with {columns}");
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
    struct table_state *state = table->state;
    if (table->failed) {
        return false;
    }
    state->fields = fields;
    state->field_count = count;
    const struct header *header = &state->header;
    state->most_cells = header->names ? header->names->count + header->unnamed : 0;
    if (state->most_cells < state->sample[0]->count &&
        (!header->names || table->options->columns || has_whole_cells(state->sample[0]))) {
        state->most_cells = state->sample[0]->count;
    }
    EACH_FIELD(field, table) {
        field->unit = unit_metre;
        if (field->column >= table->width && !field->is_optional) {
            return table_fail(table, "no column is headed '%s'; head one so, or give {columns}",
                              field->what);
        }
        if (field->column < table->width && is_length(field) && !find_unit(table, field)) {
            return false;
        }
        if (!header->names && field->column < table->width && field->column >= state->most_cells) {
            state->most_cells = field->column + 1;
        }
    }
    find_mark(table);
    return skip_titles(table);
}

/* ---- Rows that are not data ---- */

/* The row's first words, in whichever column, are such as "Total" or "Max grade". */
static bool is_summary(const struct row *row) {
    size_t first = 0;
    while (first < row->count && !*row->cells[first]) {
        first++;
    }
    struct heading label = heading_read(row_cell(row, first));
    label.name[strcspn(label.name, " ")] = '\0';
    return is_one_of(label.name, "total totals sum average mean min max minimum maximum count");
}

/* Text where the numbers should be, such as "End of survey" or a row of totals. */
static bool is_remark(const struct table *table, const struct row *row) {
    if (cell_starts_as_number(row_cell(row, table->state->fields[0].column))) {
        return false;
    }
    if (is_summary(row)) {
        return true;
    }
    EACH_FIELD(field, table) {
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
    EACH_FIELD(field, table) {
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
    EACH_FIELD(field, table) {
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
    EACH_FIELD(field, table) {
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
    EACH_FIELD(field, table) {
        if (field->is_present && field->kind == FIELD_TEXT) {
            make_comma_a_point(row->cells[field->column]);
        } else if (field->is_present && !read_number(table, field)) {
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
