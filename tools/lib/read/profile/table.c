/* Profiles in tables of text. docs/files.md says what is taken and what is refused. */
#include "lib/read/profile.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/base/vector.h"
#include "lib/read/profile/columns.h"
#include "lib/read/table.h"

#include <stdlib.h>
#include <string.h>

/* ---- Codes for "no data" ---- */

static bool is_code(double level) {
    static const double codes[] = {-999,   -999.25, -999.9, -999.99, -9999, -9999.9, -9999.99,
                                   -32767, -32768,  -99999, -999999, 9999,  32767,   99999};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        if (fabs(level - codes[i]) < 1e-6) {
            return true;
        }
    }
    return false;
}

/* One digit over and over, as in -99.9 or 8888, a power of ten, or the limit of an integer. */
static bool looks_like_code(double level) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.10g", fabs(level));
    const char same[] = {digits[0], '.', '\0'};
    bool repeats = !digits[strspn(digits, same)] && (level <= -99 || level >= 999);
    bool is_power = digits[0] == '1' && !digits[1 + strspn(digits + 1, "0")];
    return (repeats && digits[0] >= '7') || (is_power && (level <= -1000 || level >= 1e4)) ||
           level == UINT16_MAX || fabs(level) == INT32_MAX || level == INT32_MIN;
}

/* Ground that comes near a code may really reach it. `before` is in metres. */
static bool is_no_data(const struct field *level, double before) {
    const double cliff = 50; /* m */
    double written = decimal_to_double(level->written);
    double metres = decimal_to_double(level->value);
    double jump = fabs(metres - before);
    if (fabs(written) < 99 || jump <= (written <= -9999 ? 0.01 : 0.5) * fabs(metres)) {
        return false;
    }
    return is_code(written) || (jump > cliff && looks_like_code(written));
}

/* What the first level is held against: the first that is no code. */
static double usual_level(const struct table *table, const struct field *level) {
    for (size_t i = 0; i < table_sample_size(table); i++) {
        double number = table_sample_number(table, i, level->column);
        if (!isnan(number) && !is_code(number) && !looks_like_code(number)) {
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

static void doubt_units(struct table *table, const struct field *station,
                        const struct field *level) {
    struct sample_range stations = sample_range(table, station->column);
    struct sample_range levels = sample_range(table, level->column);
    double length = stations.most - stations.least;
    double height = levels.most - levels.least;
    const char *first = table_sample_text(table, 0, station->column);
    const char *plus_sign = *first ? strchr(first + 1, '+') : NULL;
    if (station->unit_is_assumed && plus_sign && strspn(plus_sign + 1, "0123456789") == 2 &&
        !strpbrk(first, "eEdD")) {
        diag_warn_at(table->diagnostics, table->file, 0,
                     "'%s' is read in m, but two digits after the plus usually mean feet; give "
                     "{units} ft or {units} m",
                     first);
    } else if (station->unit_is_assumed && stations.count > 1 &&
               length > 200 * (double)(stations.count - 1)) {
        diag_warn_at(table->diagnostics, table->file, 0,
                     "read in m, the points are %.0f m apart on average; if they are in mm or cm, "
                     "give {units}, as in {units} mm,m",
                     length / (double)(stations.count - 1));
    } else if (station->unit_is_assumed && level->unit_is_assumed && height > length &&
               !table->options->skip_missing &&
               (height > 20 || (length < 0.5 && height > 4 * length))) {
        diag_warn_at(table->diagnostics, table->file, 0,
                     "read in m, the levels span %g m over a length of %g m; if their units "
                     "differ, give {units}, as in {units} m,mm",
                     height, length);
    }
}

/* ---- Points ---- */

static bool check_twin(struct table *table, const struct field *level, const struct field *twin) {
    double apart = decimal_to_double(decimal_subtract(twin->value, level->value));
    return !twin->is_present || fabs(apart) <= 0.01 ||
           table_fail(
               table,
               "'%s' and '%s' part here, and either could be the ground; choose with {columns}",
               table->columns[level->column].label, table->columns[twin->column].label);
}

/* Points with curves go to `pvis`, since a curve's shape depends on the point after it. */
static bool read_points(struct table *table, const struct profile_columns *chosen,
                        struct profile *profile, struct written_pvis *pvis) {
    bool is_survey = chosen->form == FORM_SURVEY;
    enum { ELEVATION = 2, LABEL, TWIN, PLAN, CURVES = PLAN + TRAVERSE_FIELDS };
    struct field fields[CURVES + CURVE_FIELDS] = {
        {is_survey ? "easting" : "station", FIELD_LEVEL, .column = chosen->columns[0]},
        {"northing", FIELD_LEVEL, is_survey ? chosen->columns[1] : NO_COLUMN,
         .is_optional = !is_survey},
        {"elevation", FIELD_VERTICAL, .column = chosen->columns[is_survey ? 2 : 1]},
        {"label", FIELD_TEXT, chosen->label, .is_optional = true},
        {"elevation", FIELD_VERTICAL, chosen->twin, .is_optional = true},
    };
    const struct field *level = &fields[ELEVATION];
    struct traverse traverse = traverse_start(table, chosen, fields, &fields[PLAN], profile);
    if (!design_curve_fields(table, chosen, &fields[CURVES]) ||
        !table_use(table, fields, COUNT_OF(fields)) || !check_levels(table, level)) {
        return false;
    }
    for (size_t i = 0; i < 2; i++) {
        const struct field *field = &fields[2 * i];
        const struct unit *unit = field->cells_unit ? field->cells_unit : field->unit;
        profile->reading.units[i] = field->unit_is_assumed ? NULL : unit;
    }
    double before = usual_level(table, level);
    while (table_next(table)) {
        if (is_no_data(level, before)) {
            table_lacks(table, level);
            continue;
        }
        before = decimal_to_double(level->value);
        if (!check_twin(table, level, &fields[TWIN]) || !traverse_follow(&traverse)) {
            return false;
        }
        struct decimal station = is_survey ? traverse.station : fields[0].value;
        bool added =
            chosen->form == FORM_CURVES
                ? design_add_row(table, &fields[0], level, &fields[CURVES], pvis)
                : profile_add(profile, table->line, station, level->value, table->diagnostics);
        if (!added ||
            !profile_add_label(profile, station, fields[LABEL].text, table->diagnostics)) {
            return false;
        }
    }
    if (!table->failed && !is_survey) {
        doubt_units(table, &fields[0], level);
    }
    return !table->failed && traverse_finish(&traverse);
}

static void describe_columns(const struct table *table, const struct profile_columns *chosen,
                             struct profile_reading *reading) {
    char *text = reading->columns;
    for (size_t i = 0; i < chosen->count; i++) {
        const char *label = table->columns[chosen->columns[i]].label;
        const char *joint = i == 0 ? "columns " : i + 1 < chosen->count ? ", " : " and ";
        if (*label) {
            text_append(text, sizeof reading->columns, "%s'%.60s'", joint, label);
        } else {
            text_append(text, sizeof reading->columns, "%s%zu", joint, chosen->columns[i] + 1);
        }
    }
    text_make_printable(text);
}

bool profile_table_read(struct source *source, const struct read_options *options,
                        struct profile *profile, struct diagnostics *diagnostics) {
    struct table table;
    struct profile_columns chosen;
    struct written_pvis pvis = {0};
    bool read =
        table_open(&table, source, options, diagnostics) && profile_columns_choose(&table, &chosen);
    if (read) {
        describe_columns(&table, &chosen, &profile->reading);
        read = chosen.form <= FORM_CURVES ? read_points(&table, &chosen, profile, &pvis)
                                          : design_read_legs(&table, &chosen, profile);
        read =
            read && (chosen.form != FORM_CURVES || profile_add_design(profile, &pvis, diagnostics));
    }
    free(pvis.items);
    table_close(&table);
    return read;
}
