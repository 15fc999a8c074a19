/* Profiles in tables of text. docs/files.md says what is taken and what is refused. */
#include "lib/read/profile/columns.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/no_data.h"

#include <string.h>

/* The first is a station or an easting, and BESIDE is the other, where the table has both. */
enum { FIRST, NORTH, LEVEL, LABEL, TWIN, BESIDE, CURVE, K_VALUE, FIELDS };

/* ---- Codes for "no data" ---- */

/* Ground that comes near a code may really reach it. `before` is in metres. */
static bool is_no_data(const struct field *level, double before) {
    double written = decimal_to_double(level->written);
    double metres = decimal_to_double(level->value);
    double jump = fabs(metres - before);
    if (fabs(written) < 99 || jump <= (written <= -9999 ? 0.01 : 0.5) * fabs(metres)) {
        return false;
    }
    return is_no_data_code(written) || (jump > NO_DATA_CLIFF && looks_like_no_data_code(written));
}

/* What the first level is held against: the first that is no code. */
static double usual_level(const struct table *table, const struct field *level) {
    for (size_t i = 0; i < table->sample_count; i++) {
        double number = table_number(table, i, level->column);
        if (!isnan(number) && !is_no_data_code(number) && !looks_like_no_data_code(number)) {
            bool is_in_metres = level->cells_unit || table->columns[level->column].heading.unit;
            return is_in_metres ? number : number * unit_in_metres(level->unit);
        }
    }
    return 0;
}

/* ---- Numbers that are unlikely in metres ---- */

#define HIGHEST_PEAK_IN_FEET 30000
#define HIGHEST_PEAK 9000

static bool check_levels(struct table *table, const struct field *level) {
    const struct heading *heading = &table->columns[level->column].heading;
    double usual = fabs(usual_level(table, level));
    if (!level->unit_is_assumed || usual <= HIGHEST_PEAK) {
        return true;
    }
    if (usual > HIGHEST_PEAK_IN_FEET && heading->role != ROLE_GROUND && !table->options->columns) {
        return table_fail(table,
                          "no ground is at a level of %.0f m, so column %zu may be a map "
                          "coordinate; choose with {columns}, or give its unit with {units}",
                          usual, level->column + 1);
    }
    table_warn(table, "no ground is at a level of %.0f m; if the unit is another, give {units}",
               usual);
    return true;
}

static void doubt_units(const struct table *table, const struct field *station,
                        const struct field *level) {
    const struct column *stations = &table->columns[station->column];
    const struct column *levels = &table->columns[level->column];
    double length = stations->most - stations->least;
    double height = levels->most - levels->least;
    double spacing = length / greater((double)stations->count - 1, 1);
    const char *first = table_text(table, 0, station->column);
    const char *plus_sign = *first ? strchr(first + 1, '+') : NULL;
    if (plus_sign && strspn(plus_sign + 1, "0123456789") == 2 && !strpbrk(first, "eEdD")) {
        table_warn(table,
                   "'%s' is read in m, but two digits after the plus usually mean feet; give "
                   "{units} ft or {units} m",
                   first);
    } else if (spacing > 200) {
        table_warn(table,
                   "read in m, the points are %.0f m apart on average; if they are in mm or cm, "
                   "give {units}, as in {units} mm,m",
                   spacing);
    } else if (level->unit_is_assumed && height > length && !table->options->skip_missing &&
               (height > 20 || (length < 0.5 && height > 4 * length))) {
        table_warn(table,
                   "read in m, the levels span %g m over a length of %g m; if their units differ, "
                   "give {units}, as in {units} m,mm",
                   height, length);
    }
}

/* ---- Points ---- */

static bool check_twin(struct table *table, const struct field *level, const struct field *twin) {
    return !twin->is_present ||
           fabs(decimal_to_double(decimal_subtract(twin->value, level->value))) <= 0.01 ||
           table_fail(table,
                      "'%s' and '%s' part here, and either could be the ground; choose with "
                      "{columns}",
                      table->columns[level->column].label, table->columns[twin->column].label);
}

/* Points with curves go to `pvis`, since a curve's shape depends on the point after it. */
static bool take_point(struct traverse *traverse, const struct field *fields, GArray *pvis) {
    const struct profile_columns *chosen = traverse->chosen;
    struct table *table = chosen->table;
    if (!check_twin(table, &fields[LEVEL], &fields[TWIN]) || !traverse_follow(traverse)) {
        return false;
    }
    struct decimal station = chosen->form == FORM_SURVEY ? traverse->length : fields[FIRST].value;
    profile_add_label(traverse->profile, station, fields[LABEL].text);
    if (chosen->form != FORM_CURVES) {
        return profile_add(traverse->profile, table->line, station, fields[LEVEL].value,
                           table->diagnostics);
    }
    struct written_pvi pvi = {table->line, decimal_to_double(station),
                              decimal_to_double(fields[LEVEL].value),
                              .k = decimal_to_double(fields[K_VALUE].value)};
    pvi.before = pvi.after = decimal_to_double(fields[CURVE].value) / 2;
    g_array_append_val(pvis, pvi);
    return true;
}

static bool read_points(const struct profile_columns *chosen, struct profile *profile) {
    struct table *table = chosen->table;
    const bool is_survey = chosen->form == FORM_SURVEY;
    struct field fields[FIELDS] = {
        {"station", FIELD_LEVEL, .column = chosen->columns[0]},
        {"northing", FIELD_ALONG, chosen->north, .is_optional = true},
        {"elevation", FIELD_VERTICAL, .column = chosen->columns[ground_index(chosen)]},
        {"label", FIELD_TEXT, chosen->label, .is_optional = true},
        {"elevation", FIELD_VERTICAL, chosen->twin, .is_optional = true},
        {"easting", FIELD_ALONG, chosen->east, .is_optional = true},
        {"curve length", FIELD_ALONG, NO_COLUMN, .is_optional = true},
        {"K", FIELD_ALONG, chosen->k, .is_optional = true},
    };
    if (is_survey) {
        fields[FIRST].what = "easting";
        fields[NORTH] = (struct field){"northing", FIELD_LEVEL, .column = chosen->columns[1]};
        fields[BESIDE].what = "distance";
        fields[BESIDE].column = chosen->distance;
    } else if (chosen->form == FORM_CURVES) {
        bool is_k = table->columns[chosen->columns[2]].heading.role == ROLE_K;
        fields[is_k ? K_VALUE : CURVE].column = chosen->columns[2];
    }
    const struct field *level = &fields[LEVEL];
    if (!table_use(table, fields, FIELDS) || !check_levels(table, level)) {
        return false;
    }
    profile->reading.units[0] = fields[FIRST].unit_is_assumed ? NULL : field_unit(&fields[FIRST]);
    profile->reading.units[1] = level->unit_is_assumed ? NULL : field_unit(level);
    profile->is_measured_in_plan = is_survey;
    struct traverse traverse = {chosen, profile, &fields[is_survey ? FIRST : BESIDE],
                                &fields[NORTH], .distance = &fields[is_survey ? BESIDE : FIRST]};
    g_autoptr(GArray) pvis = g_array_new(false, false, sizeof(struct written_pvi));
    double before = usual_level(table, level);
    while (pvis->len <= DESIGN_MAX_PVIS && table_next(table)) {
        if (is_no_data(level, before)) {
            table_lacks(table, level);
        } else if (take_point(&traverse, fields, pvis)) {
            before = decimal_to_double(level->value);
        } else {
            return false;
        }
    }
    if (!table->failed && !is_survey && fields[FIRST].unit_is_assumed) {
        doubt_units(table, &fields[FIRST], level);
    }
    return !table->failed && traverse_finish(&traverse) &&
           (chosen->form != FORM_CURVES || profile_add_design(profile, pvis, table->diagnostics));
}

bool profile_table_read(struct source *source, const struct read_options *options,
                        struct profile *profile, struct diagnostics *diagnostics) {
    g_auto(text_table) table = {0};
    struct profile_columns chosen;
    if (!table_open(&table, source, options, diagnostics) ||
        !profile_columns_choose(&table, &chosen)) {
        return false;
    }
    for (size_t i = 0; i < chosen.count; i++) {
        const struct column_text name = column_name(&table, chosen.columns[i]);
        const char *joint = i == 0 ? "columns " : i + 1 < chosen.count ? ", " : " and ";
        text_append(profile->reading.columns, sizeof profile->reading.columns, "%s%s", joint,
                    name.text + starts_with(name.text, "column "));
    }
    text_make_printable(profile->reading.columns);
    return chosen.form < FORM_GRADES ? read_points(&chosen, profile) : legs_read(&chosen, profile);
}
