/* Tables that give a ramp as it was designed: with vertical curves, or leg by leg. */
#include "lib/read/profile/columns.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/design/design.h"

#include <stdlib.h>
#include <string.h>

static const struct unit *unit_of(const struct field *field) {
    return field->cells_unit ? field->cells_unit : field->unit;
}

static bool is_about_curves(const struct column *column) {
    return column->holds_numbers &&
           (column->heading.role == ROLE_CURVE || column->heading.role == ROLE_K ||
            column->heading.role == ROLE_RADIUS);
}

/* ---- Curves ---- */

/* A column of curves such as "L=8" holds no numbers, but must not be passed over. */
static bool has_no_worded_curves(struct table *table) {
    for (size_t i = 0; i < table->width && table->options->as != AS_POINTS; i++) {
        const struct column *column = &table->columns[i];
        bool is_curve = column->heading.role == ROLE_CURVE || column->heading.role == ROLE_K;
        for (size_t row = 0; is_curve && !column->holds_numbers && row < table_sample_size(table);
             row++) {
            const char *text = table_sample_text(table, row, i);
            if (strpbrk(text, "123456789")) {
                return table_fail(table,
                                  "'%.40s' under '%s' is not a number; mend it, or leave the "
                                  "curves out with {as} points",
                                  text, column->label);
            }
        }
    }
    return true;
}

bool design_curve_fields(struct table *table, const struct profile_columns *chosen,
                         struct field fields[CURVE_FIELDS]) {
    fields[0] = (struct field){"curve length", FIELD_LEVEL, NO_COLUMN, .is_optional = true};
    fields[1] = (struct field){"K", FIELD_NUMBER, NO_COLUMN, .is_optional = true};
    if (chosen->form != FORM_CURVES) {
        return has_no_worded_curves(table);
    }
    struct heading *curve = &table->columns[chosen->columns[2]].heading;
    fields[curve->role == ROLE_K].column = chosen->columns[2];
    if (!curve->unit) {
        curve->unit = table->columns[chosen->columns[0]].heading.unit;
    }
    for (size_t i = 0; i < table->width && !table->options->columns; i++) {
        const struct column *column = &table->columns[i];
        if (i == chosen->columns[2] || !is_about_curves(column) ||
            column->heading.role == ROLE_RADIUS) {
            continue;
        }
        if (column->heading.role != ROLE_K || fields[1].column != NO_COLUMN) {
            return table_fail(
                table,
                "both '%s' and '%s' are about curves, and a table's curves are symmetric; "
                "name the station, the level and the whole length with {columns}",
                table->columns[chosen->columns[2]].label, column->label);
        }
        fields[1].column = i;
    }
    return true;
}

bool design_add_row(struct table *table, const struct field *station, const struct field *level,
                    const struct field curve[CURVE_FIELDS], struct written_pvis *pvis) {
    double half = decimal_to_double(curve[0].value) / 2;
    struct written_pvi pvi = {.line = table->line,
                              .station = decimal_to_double(station->value),
                              .level = decimal_to_double(level->value),
                              .before = half,
                              .after = half,
                              .k = decimal_to_double(curve[1].written) *
                                   unit_in_metres(unit_of(station))};
    return written_pvis_add(pvis, pvi, table->file, table->diagnostics);
}

/* ---- Legs ---- */

/* A bare number takes its meaning from the heading: "Grade (%)", "Slope (1 in)" or "Grade (m/m)".
 */
static bool read_grade(struct table *table, const struct field *field, double *grade) {
    const struct column *column = &table->columns[field->column];
    const char *label = column->label;
    bool is_one_in = strcasestr(label, "1 in") || strstr(label, "1:");
    bool is_fraction = strcasestr(label, "m/m)") || strcasestr(label, "ft/ft");
    const char *mark = strcasestr(label, "percent") ? "%" : column->heading.other_unit;
    char text[80] = "";
    text_append(text, sizeof text, "%s%s%s", is_one_in ? "1:" : "", field->text,
                is_one_in ? "" : mark);
    if (grade_parse(field->text, grade) || grade_parse(text, grade)) {
        return true;
    }
    struct decimal number;
    const char *end = decimal_scan(field->text, unit_metre, &number);
    if (!end || *end) {
        return table_fail(table, "'%.40s' is not %s", field->text, GRADE_FORMS);
    }
    *grade = decimal_to_double(number);
    return (is_fraction && !strcasestr(label, "mm/")) ||
           table_fail(
               table,
               "the grade '%.40s' could be a percentage, a fraction or a ratio; write it like "
               "12.5%% or 1:8, or head the column 'Grade (%%)' or 'Grade (m/m)'",
               field->text);
}

/* Moves `end` to the end of the leg in the row just read. */
static bool read_leg(struct table *table, const struct field *fields, struct written_pvi *end) {
    double length = decimal_to_double(fields[0].value);
    double rise = decimal_to_double(fields[1].value);
    if (length < 0) {
        return table_fail(table, "a length cannot be negative; to go down, make the %s negative",
                          fields[1].what);
    }
    if (fields[1].kind == FIELD_TEXT) {
        double grade = 0;
        if (!read_grade(table, &fields[1], &grade)) {
            return false;
        }
        if (length == 0 && grade != 0) {
            return table_fail(table,
                              "this grade has no length; each row is one leg, not a station");
        }
        rise = grade * length;
        if (fields[3].is_present &&
            fabs(decimal_to_double(fields[3].value) - rise) > 0.005 + 0.005 * length) {
            return table_fail(table,
                              "the rise does not match the grade; mend one, or choose with "
                              "{columns} %zu,%zu or {columns} %zu,%zu",
                              fields[0].column + 1, fields[1].column + 1, fields[0].column + 1,
                              fields[3].column + 1);
        }
    }
    *end = (struct written_pvi){
        .line = table->line, .station = end->station + length, .level = end->level + rise};
    return true;
}

static bool read_legs(struct table *table, const struct field *fields, struct profile *profile,
                      struct written_pvis *pvis) {
    struct written_pvi end = {.level = decimal_to_double(table->options->start_level.metres)};
    bool read = written_pvis_add(pvis, end, table->file, table->diagnostics);
    while (read && table_next(table)) {
        double start = end.station;
        read = read_leg(table, fields, &end) &&
               written_pvis_add(pvis, end, table->file, table->diagnostics) &&
               profile_add_label(
                   profile,
                   decimal_from_double((start + lesser(end.station, (double)DECIMAL_LIMIT)) / 2),
                   fields[2].text, table->diagnostics);
    }
    return read && !table->failed;
}

/* Both of these slips flatten a ramp, and so could pass one that scrapes. */
static void doubt_legs(const struct table *table, const struct field *fields,
                       const struct alignment *design) {
    double steepest = 0;
    for (size_t i = 0; i + 1 < design->count; i++) {
        steepest = fmax(steepest, fabs(alignment_grade(design, i)));
    }
    double usual_leg = design->pvis[design->count - 1].station / (double)(design->count - 1);
    if (fields[0].unit_is_assumed && usual_leg > 200) {
        diag_warn_at(
            table->diagnostics, table->file, 0,
            "read in m, the legs are %.0f m long on average; if they are in mm or cm, give {units}",
            usual_leg);
    } else if (fields[1].kind == FIELD_TEXT && steepest > 0 && steepest < 0.005) {
        diag_warn_at(table->diagnostics, table->file, 0,
                     "the steepest grade is only %.3g %%; if they are fractions, head the column "
                     "'Grade (m/m)'",
                     100 * steepest);
    }
}

/* Of a table of grades: the column of rises that must agree with them, or NO_COLUMN. */
static size_t find_rises(const struct table *table, const struct profile_columns *chosen) {
    for (size_t i = 0; i < table->width && chosen->form == FORM_GRADES && !table->options->columns;
         i++) {
        if (i != chosen->columns[1] && table->columns[i].holds_numbers &&
            table->columns[i].heading.role == ROLE_RISE) {
            return i;
        }
    }
    return NO_COLUMN;
}

/* A word in another column does not give a leg its sign. */
static bool has_signs(struct table *table, const struct profile_columns *chosen) {
    for (size_t row = 0; row < table_sample_size(table); row++) {
        const char *slope = table_sample_text(table, row, chosen->columns[1]);
        bool climbs =
            strpbrk(slope, "123456789") && !strpbrk(slope, "-(") && !strstr(slope, "\u2212");
        for (size_t i = 0; climbs && i < table->width; i++) {
            const char *word = table_sample_text(table, row, i);
            if (is_one_of(word, "down downhill fall falls falling")) {
                return table_fail(
                    table,
                    "a leg of %.40s climbs, but is marked '%s'; make those that go down negative",
                    slope, word);
            }
        }
    }
    return true;
}

bool design_read_legs(struct table *table, const struct profile_columns *chosen,
                      struct profile *profile) {
    bool has_grades = chosen->form == FORM_GRADES;
    struct field fields[] = {
        {"length", FIELD_LEVEL, .column = chosen->columns[0]},
        {has_grades ? "grade" : "rise", has_grades ? FIELD_TEXT : FIELD_VERTICAL,
         .column = chosen->columns[1]},
        {"label", FIELD_TEXT, chosen->label, .is_optional = true},
        {"rise", FIELD_VERTICAL, find_rises(table, chosen), .is_optional = true},
    };
    for (size_t i = 0; i < table->width && !table->options->columns; i++) {
        if (is_about_curves(&table->columns[i])) {
            return table_fail(
                table,
                "'%s' could round either end of a leg; give the curves beside stations and "
                "levels, or leave them out with {columns} %zu,%zu",
                table->columns[i].label, chosen->columns[0] + 1, chosen->columns[1] + 1);
        }
    }
    if (!has_signs(table, chosen) || !table_use(table, fields, COUNT_OF(fields))) {
        return false;
    }
    profile->reading.units[0] = unit_of(&fields[0]);
    profile->reading.units[1] = unit_of(&fields[has_grades ? 0 : 1]);
    profile->reading.has_start_level = true;
    struct written_pvis pvis = {0};
    bool read = read_legs(table, fields, profile, &pvis) &&
                profile_add_design(profile, &pvis, table->diagnostics);
    if (read) {
        doubt_legs(table, fields, &profile->design);
    }
    free(pvis.items);
    return read;
}
