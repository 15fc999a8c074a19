/* What a profile's table holds, and in which columns. */
#include "lib/read/profile/columns.h"

#include "lib/base/text.h"

#include <string.h>

enum { MAX_COLUMNS = 1024 };

#define MAP_COORDINATE 10000.0

struct column_text column_name(const struct table *table, size_t column) {
    struct column_text name;
    const char *label = table->columns[column].label;
    if (*label) {
        snprintf(name.text, sizeof name.text, "'%.60s'", label);
    } else {
        snprintf(name.text, sizeof name.text, "column %zu", column + 1);
    }
    return name;
}

struct column_text setting_with(const struct profile_columns *chosen, size_t index, size_t column) {
    struct column_text setting = {""};
    for (size_t i = 0; i < chosen->count; i++) {
        text_append(setting.text, sizeof setting.text, "%s%zu", i ? "," : "",
                    (i == index ? column : chosen->columns[i]) + 1);
    }
    return setting;
}

struct column_text setting_of(const struct profile_columns *chosen) {
    return setting_with(chosen, 0, chosen->columns[0]);
}

bool is_chosen(const struct profile_columns *chosen, size_t column) {
    const size_t *columns = chosen->columns;
    return column == columns[0] || column == columns[1] ||
           (chosen->count == 3 && column == columns[2]);
}

bool has_role(const struct column *column, enum role role, enum match least) {
    return column->holds_numbers && column->heading.role == role && column->heading.match >= least;
}

/* The column of numbers that suits a role best, or NO_COLUMN. */
static size_t best_for(const struct table *table, enum role role, enum match least) {
    size_t best = NO_COLUMN;
    for (size_t i = 0; i < table->width; i++) {
        if (has_role(&table->columns[i], role, least)) {
            best = i;
            least = table->columns[i].heading.match + 1;
        }
    }
    return best;
}

size_t headed_for(const struct table *table, enum role role) {
    for (size_t i = 0; i < table->width; i++) {
        const struct heading *heading = &table->columns[i].heading;
        if (heading->role == role && heading->match == MATCH_KNOWN) {
            return i;
        }
    }
    return NO_COLUMN;
}

static size_t either(size_t first, size_t second) {
    return first != NO_COLUMN ? first : second;
}

/* ---- Columns with no known names ---- */

/* The soffit of a beam is as short as a site in degrees, but is given to the millimetre at best. */
static bool is_finer_than_millimetres(const struct table *table, size_t column) {
    bool is_finer = false;
    for (size_t i = 0; i < table->sample_count; i++) {
        is_finer = is_finer || fabs(remainder(table_number(table, i, column), 0.001)) > 1e-9;
    }
    return is_finer;
}

/* `is_a_place` if the two could not be a station and a level. */
static bool are_not_degrees(struct table *table, const size_t pair[2], double span,
                            bool is_a_place) {
    const bool is_named = table->columns[pair[0]].heading.role == ROLE_STATION;
    return table->options->units[0] || is_named || !holds_degrees(table, pair[0], pair[1], span) ||
           !(is_a_place || is_finer_than_millimetres(table, pair[0]) ||
             is_finer_than_millimetres(table, pair[1])) ||
           table_fail(table, "these look like longitudes and latitudes, as in KML or GPX, and "
                             "degrees are not metres; project them to eastings and northings, or "
                             "if they are lengths after all, give {units}");
}

static bool refuse_unnamed(struct table *table, const size_t *columns, size_t count) {
    enum { MANY = 6 };
    size_t a = columns[0] + 1;
    size_t b = columns[1] + 1;
    size_t c = columns[2] + 1;
    if (count > 3 && count < MANY && table->columns[a - 1].counts_rows) {
        return table_fail(table,
                          "the columns have no known names; if they are point, northing, easting "
                          "and level, give {columns} %zu,%zu,%zu; for a station and a level, name "
                          "two, as in {columns} %zu,%zu",
                          c, b, columns[3] + 1, b, c);
    }
    if (count < MANY && fabs(table->columns[b - 1].median) > MAP_COORDINATE) {
        return table_fail(table,
                          "column %zu looks like a map coordinate; for easting, northing and level "
                          "give {columns} %zu,%zu,%zu, and for a station and a level name two",
                          b, a, b, c);
    }
    if (count > 3) {
        return table_fail(table,
                          "there are %zu columns of numbers with no known names; give a grid of "
                          "heights as {surface}, put a profile's points on a line each, or choose "
                          "a station and a level, as in {columns} %zu,%zu",
                          count, a, b);
    }
    return table_fail(table,
                      "the columns have no known names; for a station and a level give {columns} "
                      "%zu,%zu, {columns} %zu,%zu or {columns} %zu,%zu; for easting, northing and "
                      "level {columns} %zu,%zu,%zu; for curve lengths {as} curves",
                      a, b, a, c, b, c, a, b, c);
}

/* Fills the places that headings left open, if the columns left over leave no choice. */
static bool take_unnamed(struct profile_columns *chosen) {
    struct table *table = chosen->table;
    size_t spare[MAX_COLUMNS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < table->width; i++) {
        const struct column *column = &table->columns[i];
        if (has_role(column, ROLE_NONE, MATCH_NONE) && !is_chosen(chosen, i) &&
            (!table->header || *column->label || !column->counts_rows)) {
            spare[count++] = i;
        }
    }
    size_t used = 0;
    for (size_t i = 0; i < chosen->count; i++) {
        chosen->columns[i] = chosen->columns[i] == NO_COLUMN ? spare[used++] : chosen->columns[i];
    }
    if (used >= 2 && count > 2 && !are_not_degrees(table, spare, 2, false)) {
        return false;
    }
    if (used > count || (used == 1 && count > 1)) {
        return table_fail(table, "cannot tell which columns to read from their headings; name "
                                 "them with {columns}, as in {columns} 1,2");
    }
    const struct column *second = &table->columns[spare[1]];
    for (size_t i = used; used && i < count; i++) {
        if (!table->columns[spare[i]].is_constant || second->is_constant ||
            fabs(second->median) > MAP_COORDINATE) {
            return refuse_unnamed(table, spare, count);
        }
    }
    return true;
}

/* Whether a cell of the first row holds two numbers, as the middle one of "0,50 2.5,51" does. */
static bool joins_numbers(const struct table *table) {
    for (size_t i = 0; i < table->width; i++) {
        const char *text = table_text(table, 0, i);
        size_t length = strcspn(text, " \t;,|");
        g_autofree char *first = g_strndup(text, length);
        if (!cell_is_number(text) && cell_is_number(first) &&
            cell_is_number(text + length + strspn(text + length, " \t;,|"))) {
            return true;
        }
    }
    return false;
}

/* As a column of curves is, since the first point and the last have none. */
static bool is_empty_at_both_ends(const struct table *table, size_t column) {
    return !*table_text(table, 0, column) && !*table_text(table, table->sample_count - 1, column);
}

/* ---- Columns by their headings ---- */

/* Stations are in order, and are not the lengths of another column's legs. */
static size_t find_station(const struct table *table, enum match least) {
    size_t best = best_for(table, ROLE_STATION, least);
    for (size_t i = 0; i < table->width && best != NO_COLUMN; i++) {
        const struct column *column = &table->columns[i];
        if (i != best && has_role(column, ROLE_STATION, MATCH_PARTIAL) &&
            column->heading.match != MATCH_WEAK && column->is_in_order &&
            (!table->columns[best].is_in_order || holds_legs(table, best, i))) {
            best = i;
        }
    }
    return best;
}

static bool may_hold_legs(const struct column *column) {
    return heading_mentions(&column->heading, "leg interval dx segment previous prev last next "
                                              "between incremental increment partial") ||
           (column->heading.role == ROLE_LENGTH && column->first != 0);
}

static bool refuse_grades(const struct profile_columns *chosen, const char *other_way) {
    return table_fail(chosen->table,
                      "%s holds grades; if %s holds the length of each, give {as} grades%s",
                      column_name(chosen->table, chosen->columns[1]).text,
                      column_name(chosen->table, chosen->columns[0]).text, other_way);
}

static bool choose_legs(struct profile_columns *chosen, size_t slope) {
    struct table *table = chosen->table;
    size_t length = best_for(table, ROLE_LENGTH, MATCH_PARTIAL);
    chosen->form = table->columns[slope].heading.role == ROLE_GRADE ? FORM_GRADES : FORM_RISES;
    chosen->columns[0] = either(length, find_station(table, MATCH_PARTIAL));
    chosen->columns[1] = slope;
    if (!take_unnamed(chosen)) {
        return false;
    }
    if (table->options->as || (length != NO_COLUMN && table->columns[length].first > 0)) {
        return true;
    }
    return chosen->form == FORM_GRADES
               ? refuse_grades(chosen, ", or if it holds levels, --as points")
               : table_fail(table,
                            "%s could count from the row before ({as} rises), or from the start "
                            "({as} points); say which",
                            column_name(table, slope).text);
}

static bool choose_survey(struct profile_columns *chosen, size_t east, size_t north,
                          size_t ground) {
    struct table *table = chosen->table;
    const struct column *columns = table->columns;
    chosen->form = FORM_SURVEY;
    chosen->count = 3;
    memcpy(chosen->columns, (size_t[]){east, north, ground}, sizeof chosen->columns);
    if (columns[north].heading.role == ROLE_Y && columns[ground].is_constant &&
        !columns[north].is_constant && columns[east].is_in_order) {
        return table_fail(table,
                          "%s is level, so %s may be the ground; give {columns} %zu,%zu if it is, "
                          "and {columns} %s if not",
                          column_name(table, ground).text, column_name(table, north).text, east + 1,
                          north + 1, setting_of(chosen).text);
    }
    /* A column may hold their stations, though its name is not a known one. */
    size_t along =
        either(find_station(table, MATCH_PARTIAL), best_for(table, ROLE_LENGTH, MATCH_PARTIAL));
    if (along != NO_COLUMN && columns[along].is_in_order && !may_hold_legs(&columns[along]) &&
        !heading_mentions(&columns[along].heading, "offset")) {
        chosen->distance = along;
    }
    table_note(table,
               "stations are distances along the points of %s and %s; {columns} chooses otherwise",
               column_name(table, east).text, column_name(table, north).text);
    return has_no_rivals(chosen);
}

/* `chosen` has what the headings give for the station and the ground. */
static bool choose_section(struct profile_columns *chosen) {
    struct table *table = chosen->table;
    size_t station = chosen->columns[0];
    if (station == NO_COLUMN && best_for(table, ROLE_DEGREES, MATCH_WEAK) != NO_COLUMN) {
        return table_fail(table, "longitudes and latitudes are degrees, not metres; project them "
                                 "to eastings and northings, or add a column of distances");
    }
    if (station != NO_COLUMN && !table->options->as && may_hold_legs(&table->columns[station])) {
        return table_fail(table,
                          "%s may hold legs and not stations; add them up, or if they are "
                          "stations, give {as} points",
                          column_name(table, station).text);
    }
    /* Civil 3D's plain text is station, level and curve length. */
    bool is_plain_text = table->width == 3 && table->rows.delimiter != ',' &&
                         table->columns[2].least >= 0 && is_empty_at_both_ends(table, 2);
    if (!table->header && (table->options->as == AS_CURVES || is_plain_text)) {
        chosen->form = FORM_CURVES;
        chosen->count = 3;
    }
    return take_unnamed(chosen) && has_no_rivals(chosen);
}

static bool choose_by_headings(struct profile_columns *chosen) {
    struct table *table = chosen->table;
    /* A heading with nothing under it still claims the ground, so that no other column slips in. */
    size_t ground =
        either(best_for(table, ROLE_GROUND, MATCH_WEAK), headed_for(table, ROLE_GROUND));
    ground = either(ground, best_for(table, ROLE_GROUND, MATCH_PARTIAL));
    size_t x = best_for(table, ROLE_X, MATCH_PARTIAL);
    size_t y = best_for(table, ROLE_Y, MATCH_PARTIAL);
    size_t east = either(best_for(table, ROLE_EAST, MATCH_PARTIAL), x);
    size_t north = either(best_for(table, ROLE_NORTH, MATCH_PARTIAL), y);
    size_t station = find_station(table, MATCH_KNOWN);
    size_t slope =
        either(best_for(table, ROLE_GRADE, MATCH_PARTIAL), best_for(table, ROLE_RISE, MATCH_KNOWN));
    const bool has_plan = east != NO_COLUMN && north != NO_COLUMN;
    if (slope != NO_COLUMN && (either(ground, y) == NO_COLUMN || table->options->as >= AS_GRADES)) {
        return choose_legs(chosen, slope);
    }
    if (station == NO_COLUMN && has_plan && ground != NO_COLUMN) {
        return choose_survey(chosen, east, north, ground);
    }
    /* Beside a station, x and y together are a place in plan. */
    chosen->columns[1] = station != NO_COLUMN && x != NO_COLUMN ? ground : either(ground, y);
    station = either(station, either(x, find_station(table, MATCH_PARTIAL)));
    station = either(station, best_for(table, ROLE_LENGTH, MATCH_PARTIAL));
    chosen->columns[0] = ground == NO_COLUMN ? station : either(station, either(east, north));
    const double widest_site = 5; /* degrees */
    if (has_plan && !is_chosen(chosen, east) && !is_chosen(chosen, north) &&
        !holds_degrees(table, east, north, widest_site)) {
        chosen->east = east;
        chosen->north = north;
    }
    return choose_section(chosen);
}

static bool take_asked(struct profile_columns *chosen) {
    struct table *table = chosen->table;
    int as = table->options->as;
    if (!table_asked_columns(table, 2, as >= AS_GRADES ? 2 : 3, chosen->columns, &chosen->count)) {
        return false;
    }
    enum role last = table->columns[chosen->columns[chosen->count - 1]].heading.role;
    if (chosen->count == 3) {
        bool is_curve = as == AS_CURVES || (!as && (last == ROLE_CURVE || last == ROLE_K));
        chosen->form = is_curve ? FORM_CURVES : FORM_SURVEY;
    } else if ((last == ROLE_GRADE || last == ROLE_RISE) &&
               table->columns[chosen->columns[0]].heading.role == ROLE_LENGTH) {
        chosen->form = last == ROLE_GRADE ? FORM_GRADES : FORM_RISES;
    }
    return true;
}

/* ---- Columns that change what the ground is ---- */

/* Leaves `*curve` alone unless a column with no known name for them may hold curves. */
static bool find_likely_curves(const struct profile_columns *chosen, size_t *curve) {
    struct table *table = chosen->table;
    for (size_t i = 0; i < table->width && *curve == NO_COLUMN; i++) {
        const struct column *column = &table->columns[i];
        if (is_chosen(chosen, i)) {
            continue;
        }
        if (has_role(column, ROLE_RADIUS, column->first > 0 ? MATCH_KNOWN : MATCH_PARTIAL)) {
            return table_fail(table,
                              "%s may round the ground, and radii are not read; give the curves' "
                              "lengths or K in their place, or leave them out with {as} points",
                              column_name(table, i).text);
        }
        bool is_length = has_role(column, ROLE_LENGTH, MATCH_PARTIAL) &&
                         !holds_legs(table, i, chosen->columns[0]);
        bool looks_so = table->rows.is_short && has_role(column, ROLE_NONE, MATCH_NONE) &&
                        column->least > 0 && is_empty_at_both_ends(table, i);
        *curve = is_length || looks_so || has_role(column, ROLE_CURVE, MATCH_PARTIAL) ? i : *curve;
    }
    return *curve == NO_COLUMN || table->options->as == AS_CURVES ||
           table_fail(table,
                      "%s may hold the lengths of vertical curves; use them with {as} curves, or "
                      "leave them out with {as} points",
                      column_name(table, *curve).text);
}

/* A column of curves such as "L=8" holds no numbers, but must not be passed over. */
static bool has_no_worded_curves(struct table *table) {
    for (size_t i = 0; i < table->width; i++) {
        const struct column *column = &table->columns[i];
        bool is_curve = column->heading.role == ROLE_CURVE || column->heading.role == ROLE_K;
        for (size_t row = 0; is_curve && !column->holds_numbers && row < table->sample_count;
             row++) {
            if (strpbrk(table_text(table, row, i), "123456789")) {
                return table_fail(table,
                                  "'%.40s' under '%s' is not a number; mend it, or leave the "
                                  "curves out with {as} points",
                                  table_text(table, row, i), column->label);
            }
        }
    }
    return true;
}

static bool take_curves(struct profile_columns *chosen) {
    struct table *table = chosen->table;
    size_t curve =
        either(best_for(table, ROLE_CURVE, MATCH_KNOWN), best_for(table, ROLE_K, MATCH_KNOWN));
    if (!table->rows.is_short) {
        curve = either(curve, either(headed_for(table, ROLE_CURVE), headed_for(table, ROLE_K)));
    }
    if (curve == NO_COLUMN && !find_likely_curves(chosen, &curve)) {
        return false;
    }
    if (curve == NO_COLUMN && table->options->as != AS_CURVES) {
        return has_no_worded_curves(table);
    }
    if (chosen->form == FORM_SURVEY) {
        return table_fail(table, "vertical curves need a column of stations; add one, or leave "
                                 "them out with {as} points");
    }
    chosen->form = FORM_CURVES;
    chosen->columns[chosen->count++] = curve;
    return take_unnamed(chosen);
}

/* Curves' lengths may have a column of K beside them, and legs nothing about curves at all. */
static bool check_other_curves(struct profile_columns *chosen) {
    struct table *table = chosen->table;
    for (size_t i = 0; i < table->width; i++) {
        const struct column *column = &table->columns[i];
        enum role role = column->holds_numbers ? column->heading.role : ROLE_NONE;
        if (role < ROLE_CURVE || role > ROLE_RADIUS || is_chosen(chosen, i)) {
            continue;
        }
        if (chosen->form != FORM_CURVES) {
            return table_fail(table,
                              "'%s' could round either end of a leg; give the curves beside "
                              "stations and levels, or leave them out with {columns} %s",
                              column->label, setting_of(chosen).text);
        }
        const struct column *curve = &table->columns[chosen->columns[2]];
        if (role == ROLE_K && curve->heading.role != ROLE_K && chosen->k == NO_COLUMN) {
            chosen->k = i;
        } else if (role != ROLE_RADIUS) {
            return table_fail(table,
                              "both '%s' and '%s' are about curves, and a table's curves are "
                              "symmetric; name the station, the level and the whole length with "
                              "{columns}",
                              curve->label, column->label);
        }
    }
    return true;
}

static bool check_grades(const struct profile_columns *chosen) {
    struct table *table = chosen->table;
    size_t grades = best_for(table, ROLE_GRADE, MATCH_KNOWN);
    if (chosen->form != FORM_POINTS || grades == NO_COLUMN || is_chosen(chosen, grades) ||
        holds_grades(chosen, grades)) {
        return true;
    }
    if (table->options->columns) {
        table_warn(table, "%s does not match the levels that are read",
                   column_name(table, grades).text);
        return true;
    }
    return table_fail(table,
                      "%s does not match the levels in %s; mend one, or read the levels alone "
                      "with {as} points",
                      column_name(table, grades).text, column_name(table, chosen->columns[1]).text);
}

/* ---- The choice ---- */

/* Of the columns of codes or remarks, the fullest. With no such heading, any column of words that
 * has no other meaning will do, as the last of a point, northing, easting, level and code. */
static void find_labels(struct profile_columns *chosen) {
    const struct table *table = chosen->table;
    size_t best_score = 0;
    for (size_t i = 0; i < table->width; i++) {
        const struct column *column = &table->columns[i];
        bool is_named = column->heading.role == ROLE_LABEL;
        bool may_be = is_named || (!column->holds_numbers && column->heading.role == ROLE_NONE);
        size_t filled = 0;
        for (size_t row = 0; row < table->sample_count; row++) {
            filled += *table_text(table, row, i) != '\0';
        }
        size_t rank = is_named ? 1 + (column->heading.match != MATCH_WEAK) : 0;
        size_t score = rank * (table->sample_count + 1) + filled;
        if (may_be && !is_chosen(chosen, i) && (filled || !table->rows.is_short) &&
            score > best_score) {
            chosen->label = i;
            best_score = score;
        }
    }
}

/* What {as} says outranks the headings. */
static bool settle_form(struct profile_columns *chosen) {
    const struct table *table = chosen->table;
    const int as = table->options->as;
    if (as >= AS_GRADES || (as == AS_POINTS && chosen->form != FORM_SURVEY)) {
        chosen->form = as == AS_POINTS ? FORM_POINTS : as == AS_GRADES ? FORM_GRADES : FORM_RISES;
        chosen->count = 2;
    }
    return as || chosen->form != FORM_POINTS ||
           !strpbrk(table_text(table, table->sample_count / 2, chosen->columns[1]), "%:") ||
           refuse_grades(chosen, "");
}

bool profile_columns_choose(struct table *table, struct profile_columns *chosen) {
    const bool is_asked = table->options->columns != NULL;
    *chosen = (struct profile_columns){table, FORM_POINTS, 2, .columns = {0}};
    chosen->columns[0] = chosen->columns[1] = chosen->columns[2] = chosen->label = NO_COLUMN;
    chosen->k = chosen->twin = chosen->east = chosen->north = chosen->distance = NO_COLUMN;
    if (table->width > MAX_COLUMNS) {
        return table_fail(table,
                          "the table passes a profile's limit of %d columns; give a grid of "
                          "heights as {surface}",
                          MAX_COLUMNS);
    }
    if (!is_asked && !table->header && joins_numbers(table)) {
        return table_fail(table, "its numbers are parted in two ways, as when there are several "
                                 "points on a line; put the points on a line each, or choose with "
                                 "{columns}");
    }
    if (!(is_asked ? take_asked(chosen) : choose_by_headings(chosen)) || !settle_form(chosen)) {
        return false;
    }
    const bool is_survey = chosen->form == FORM_SURVEY;
    const bool has_levels = chosen->form < FORM_GRADES;
    if (has_levels && !is_asked &&
        !are_not_degrees(table, chosen->columns, is_survey ? 0.2 : 0.05, is_survey)) {
        return false;
    }
    if (chosen->form <= FORM_SURVEY && table->options->as != AS_POINTS &&
        (!take_curves(chosen) || !check_grades(chosen))) {
        return false;
    }
    if (!is_asked && has_levels) {
        mind_the_others(chosen);
    } else if (!is_asked && chosen->form == FORM_GRADES) {
        size_t rises = best_for(table, ROLE_RISE, MATCH_PARTIAL);
        chosen->twin = is_chosen(chosen, rises) ? NO_COLUMN : rises;
    }
    find_labels(chosen);
    return is_asked || chosen->form < FORM_CURVES || check_other_curves(chosen);
}
