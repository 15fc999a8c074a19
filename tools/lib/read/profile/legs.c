/* Tables that give a ramp leg by leg: a length, and a grade or a rise. */
#include "lib/read/profile/columns.h"

#include "lib/base/text.h"

#include <string.h>

enum { LENGTH, SLOPE, LABEL, RISE, FIELDS };

/* A bare number takes its meaning from the heading: "Grade (%)", "Slope (1 in)", "Grade (m/m)". */
static bool read_grade(struct table *table, const struct field *field, double *grade) {
    const struct column *column = &table->columns[field->column];
    const char *label = column->label;
    bool is_one_in = strcasestr(label, "1 in") || strstr(label, "1:");
    bool is_fraction = strcasestr(label, "m/m)") || strcasestr(label, "ft/ft");
    const char *mark = strcasestr(label, "percent") ? "%" : column->heading.other_unit;
    g_autofree char *text =
        g_strconcat(is_one_in ? "1:" : "", field->text, is_one_in ? "" : mark, NULL);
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
           table_fail(table,
                      "the grade '%.40s' could be a percentage, a fraction or a ratio; write it "
                      "like 12.5%% or 1:8, or head the column 'Grade (%%)' or 'Grade (m/m)'",
                      field->text);
}

/* The length and the rise in the row just read. */
static bool read_leg(const struct profile_columns *chosen, const struct field *fields,
                     struct vector *leg) {
    struct table *table = chosen->table;
    leg->x = decimal_to_double(fields[LENGTH].value);
    leg->y = decimal_to_double(fields[SLOPE].value);
    if (leg->x < 0) {
        return table_fail(table, "a length cannot be negative; to go down, make the %s negative",
                          fields[SLOPE].what);
    }
    double grade = 0;
    if (chosen->form == FORM_RISES || !read_grade(table, &fields[SLOPE], &grade)) {
        return !table->failed;
    }
    if (leg->x == 0 && grade != 0) {
        return table_fail(table, "this grade has no length; each row is one leg, not a station");
    }
    leg->y = grade * leg->x;
    return !fields[RISE].is_present ||
           fabs(decimal_to_double(fields[RISE].value) - leg->y) <= 0.005 + 0.005 * leg->x ||
           table_fail(table,
                      "the rise does not match the grade; mend one, or choose with {columns} %s "
                      "or {columns} %s",
                      setting_of(chosen).text, setting_with(chosen, 1, chosen->twin).text);
}

/* Both of these slips flatten a ramp, and so could pass one that scrapes. */
static void doubt_legs(const struct table *table, const struct field *fields,
                       const struct alignment *design) {
    double steepest = 0;
    for (size_t i = 0; i + 1 < design->count; i++) {
        steepest = fmax(steepest, fabs(alignment_grade(design, i)));
    }
    double usual_leg = design->pvis[design->count - 1].station / (double)(design->count - 1);
    if (fields[LENGTH].unit_is_assumed && usual_leg > 200) {
        table_warn(table,
                   "read in m, the legs are %.0f m long on average; if they are in mm or cm, give "
                   "{units}",
                   usual_leg);
    } else if (fields[SLOPE].kind == FIELD_TEXT && steepest > 0 && steepest < 0.005) {
        table_warn(table,
                   "the steepest grade is only %.3g %%; if they are fractions, head the column "
                   "'Grade (m/m)'",
                   100 * steepest);
    }
}

/* A word in another column does not give a leg its sign. */
static bool has_signs(struct table *table, size_t slopes) {
    for (size_t row = 0; row < table->sample_count; row++) {
        const char *slope = table_text(table, row, slopes);
        bool climbs =
            strpbrk(slope, "123456789") && !strpbrk(slope, "-(") && !strstr(slope, "\u2212");
        for (size_t i = 0; climbs && i < table->width; i++) {
            if (is_one_of(table_text(table, row, i), "down downhill fall falls falling")) {
                return table_fail(table,
                                  "a leg of %.40s climbs, but is marked '%s'; make those that go "
                                  "down negative",
                                  slope, table_text(table, row, i));
            }
        }
    }
    return true;
}

bool legs_read(const struct profile_columns *chosen, struct profile *profile) {
    struct table *table = chosen->table;
    const bool has_grades = chosen->form == FORM_GRADES;
    struct field fields[FIELDS] = {
        {"length", FIELD_LEVEL, .column = chosen->columns[0]},
        {has_grades ? "grade" : "rise", has_grades ? FIELD_TEXT : FIELD_VERTICAL,
         .column = chosen->columns[1]},
        {"label", FIELD_TEXT, chosen->label, .is_optional = true},
        {"rise", FIELD_VERTICAL, chosen->twin, .is_optional = true},
    };
    if (!has_signs(table, chosen->columns[1]) || !table_use(table, fields, FIELDS)) {
        return false;
    }
    profile->reading.units[0] = field_unit(&fields[LENGTH]);
    profile->reading.units[1] = field_unit(&fields[has_grades ? LENGTH : SLOPE]);
    profile->reading.has_start_level = true;
    struct written_pvi end = {.level = decimal_to_double(table->options->start_level.metres)};
    g_autoptr(GArray) pvis = g_array_new(false, false, sizeof end);
    g_array_append_val(pvis, end);
    struct vector leg;
    while (pvis->len <= DESIGN_MAX_PVIS && table_next(table) && read_leg(chosen, fields, &leg)) {
        double middle = lesser(end.station + leg.x / 2, (double)DECIMAL_LIMIT);
        profile_add_label(profile, decimal_from_double(middle), fields[LABEL].text);
        end = (struct written_pvi){table->line, end.station + leg.x, .level = end.level + leg.y};
        g_array_append_val(pvis, end);
    }
    if (table->failed || !profile_add_design(profile, pvis, table->diagnostics)) {
        return false;
    }
    doubt_legs(table, fields, &profile->design);
    return true;
}
