/* The numbers in a table's fields: their units, and the decimal mark. */
#include "lib/read/table/state.h"

#include <string.h>

/* ---- Units: from the options, else the cell, else the heading, else metres ---- */

bool table_find_unit(struct table *table, struct field *field) {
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
    const struct unit *unit = given ? given : heading->unit ? heading->unit : table->usual_unit;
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

void table_doubt_metres(struct table *table, size_t first_row) {
    bool is_assumed = false;
    const struct unit *other = NULL;
    EACH_FIELD(table) {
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

void table_find_mark(struct table *table) {
    struct table_state *state = table->state;
    state->mark = table->options->decimal_mark;
    state->mark_is_proven = state->grouping_is_noted = state->mark != MARK_AUTO;
    for (size_t i = 0; i < state->sample_count && !state->mark_is_proven; i++) {
        EACH_FIELD(table) {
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

bool table_read_number(struct table *table, struct field *field) {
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
