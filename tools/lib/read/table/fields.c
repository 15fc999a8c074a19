/* Taking up the fields that the caller chose, and finding where their data starts. */
#include "lib/read/table/state.h"

#include <math.h>
#include <string.h>

static bool is_length(const struct field *field) {
    return field->kind == FIELD_LEVEL || field->kind == FIELD_VERTICAL;
}

/* A first row with a gap or a slip in it is still data, to be refused, and not a title. */
static bool may_be_data(const struct table *table, const struct row *row) {
    size_t numbers = 0;
    size_t words = 0;
    EACH_FIELD(table) {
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
            table_doubt_metres(table, i);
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
    EACH_FIELD(table) {
        field->unit = unit_metre;
        if (field->column >= table->width && !field->is_optional) {
            return table_fail(table, "no column is headed '%s'; head one so, or give {columns}",
                              field->what);
        }
        if (field->column < table->width && is_length(field) && !table_find_unit(table, field)) {
            return false;
        }
        if (!header->names && field->column < table->width && field->column >= state->most_cells) {
            state->most_cells = field->column + 1;
        }
    }
    table_find_mark(table);
    return skip_titles(table);
}
