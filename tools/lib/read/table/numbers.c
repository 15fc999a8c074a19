/* The numbers in a table's fields: their units, and the decimal mark. */
#include "lib/read/table.h"

#include <string.h>

/* ---- Units: from the options, else the cell, else the heading, else metres ---- */

static bool find_unit(struct table *table, struct field *field) {
    const struct column *column = &table->columns[field->column];
    const struct heading *heading = &column->heading;
    const struct unit *given = table->options->units[field->kind == FIELD_VERTICAL];
    if (!given && *heading->other_unit &&
        !(heading->role == ROLE_K && *heading->other_unit == '%')) {
        return table_fail(
            table, "the unit of '%s' is %s, and not " UNIT_NAMES "; convert it, or give {units}",
            column->label, heading->other_unit);
    }
    if (field->kind == FIELD_ALONG) {
        const struct unit *first = table->columns[table->fields[0].column].heading.unit;
        given = heading->unit && heading->unit != first ? heading->unit : field_unit(table->fields);
    } else if (given && heading->unit && heading->unit != given) {
        table_note(table, "reading '%s' in %s, as {units} says", column->label, given->name);
    }
    const struct unit *unit = given ? given : heading->unit ? heading->unit : table->usual_unit;
    const char *last = table_text(table, table->sample_count - 1, field->column);
    struct cell_number number;
    if (cell_read(last, MARK_POINT, unit_metre, &number) ||
        cell_read(last, MARK_COMMA, unit_metre, &number)) {
        field->cells_unit = number.own_unit;
    }
    field->unit = unit ? unit : unit_metre;
    field->unit_is_assumed = !unit && !field->cells_unit;
    if (field->unit_is_assumed && heading->has_unknown_label) {
        table_warn(table, "no unit is known in '%s', so it is read in m; {units} says otherwise",
                   column->label);
    }
    return true;
}

/* Metres are the default, but not in silence where another column or a title has another unit. */
static void doubt_metres(struct table *table, size_t titles) {
    bool is_assumed = false;
    const struct unit *other = NULL;
    for (const struct field *field = table->fields; field < table->fields_end; field++) {
        is_assumed = is_assumed || field->unit_is_assumed;
        other = field_unit(field) != unit_metre ? field_unit(field) : other;
    }
    if (is_assumed && other) {
        table_warn(table,
                   "one column is in %s, and one with no unit is read in m; {units} says otherwise",
                   other->name);
    }
    for (size_t i = 0; i < titles && is_assumed && !other; i++) {
        const struct row *row = table->rows.sample[i];
        other = heading_read_words(row->text).unit;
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
    bool point = style == CELL_POINT || (style == CELL_MAYBE_POINT && table->rows.delimiter == ',');
    if (table->mark == MARK_AUTO && (point || style == CELL_COMMA)) {
        table->mark = point ? MARK_POINT : MARK_COMMA;
        table->mark_is_proven = true;
    }
}

bool table_study_numbers(struct table *table, size_t titles) {
    for (struct field *field = table->fields; field < table->fields_end; field++) {
        field->unit = unit_metre;
        if (field->column != NO_COLUMN && field->kind != FIELD_TEXT && !find_unit(table, field)) {
            return false;
        }
    }
    doubt_metres(table, titles);
    table->mark = table->options->decimal_mark;
    table->mark_is_proven = table->grouping_is_noted = table->mark != MARK_AUTO;
    for (size_t i = 0; i < table->sample_count && !table->mark_is_proven; i++) {
        for (const struct field *field = table->fields; field < table->fields_end; field++) {
            if (field->kind != FIELD_TEXT) {
                take_proof(table, cell_style(table_text(table, i, field->column)));
            }
        }
    }
    return true;
}

/* 1.250 beside 980 may be a thousand and more, where 1.250 beside 1.300 hardly is. A lone 0 counts
 * only beside trailing zeros, since a fixed format would have written it as 0.000. */
static bool has_whole_numbers(const struct table *table, const struct field *field) {
    bool padded = field->text[strlen(field->text) - 1] == '0';
    for (size_t i = 0; i < table->sample_count; i++) {
        const char *cell = table_text(table, i, field->column);
        if (cell_style(cell) == CELL_PLAIN && (padded || strcmp(cell, "0") != 0)) {
            return true;
        }
    }
    return false;
}

/* With no proof, 1.250 has a decimal point and 1,250 is in doubt. But semicolons suggest a locale
 * of decimal commas, and so turn that round. */
static bool settle_mark(struct table *table, const struct field *field) {
    enum cell_style style = cell_style(field->text);
    take_proof(table, style);
    if (style != CELL_MAYBE_POINT && style != CELL_MAYBE_COMMA) {
        return true;
    }
    int mark = style == CELL_MAYBE_POINT ? MARK_POINT : MARK_COMMA;
    bool semicolons = table->rows.delimiter == ';';
    if (table->mark == MARK_AUTO) {
        bool may_be_thousands = mark == MARK_POINT && has_whole_numbers(table, field);
        if (mark == MARK_POINT ? !semicolons || !may_be_thousands : semicolons) {
            table->mark = mark;
        }
        if (table->mark == mark && (semicolons || may_be_thousands)) {
            table_warn(table, "reading '%s' with a decimal %s; {decimal} says otherwise",
                       field->text, mark == MARK_POINT ? "point" : "comma");
        }
    }
    return table->mark == mark ||
           table_fail(table,
                      "'%s' could hold decimals or thousands; give {decimal} comma or {decimal} "
                      "point",
                      field->text);
}

bool table_read_number(struct table *table, struct field *field) {
    if (!table->mark_is_proven && !settle_mark(table, field)) {
        return false;
    }
    struct cell_number number;
    if (!cell_read(field->text, table->mark, field->unit, &number)) {
        if (cell_is_number(field->text) && strpbrk(field->text, ".,")) {
            return table_fail(table,
                              "the %s '%.40s' does not suit the file's decimal %s; mend it, or "
                              "give {decimal}",
                              field->what, field->text,
                              table->mark == MARK_COMMA ? "comma" : "point");
        }
        return table_fail(table,
                          "the %s '%.40s' is not a number below 1e12; mend it, or choose other "
                          "cells with {columns} or {rows}",
                          field->what, field->text);
    }
    if (number.grouped && !table->grouping_is_noted &&
        cell_style(field->text) >= CELL_MAYBE_POINT) {
        table->grouping_is_noted = true;
        table_warn(table,
                   "reading '%s' as %s, to match the other numbers; {decimal} says otherwise",
                   field->text, decimal_text(number.written).text);
    }
    field->value = number.metres;
    field->written = number.written;
    return true;
}
