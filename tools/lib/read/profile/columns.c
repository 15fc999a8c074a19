/* What a table holds, and in which columns. It is read only if one reading accounts for it. */
#include "lib/read/profile/columns.h"

#include "lib/base/text.h"

#include <math.h>
#include <string.h>

struct column_text {
    char text[80];
};

static struct column_text name_of(const struct table *table, size_t column) {
    struct column_text name;
    const char *label = table->columns[column].label;
    if (*label) {
        snprintf(name.text, sizeof name.text, "'%.60s'", label);
    } else {
        snprintf(name.text, sizeof name.text, "column %zu", column + 1);
    }
    return name;
}

static bool has_role(const struct table *table, size_t column, enum role role, enum match least) {
    const struct column *it = &table->columns[column];
    return it->holds_numbers && it->heading.role == role && it->heading.match >= least;
}

/* The column of numbers that suits a role best, or NO_COLUMN. */
static size_t best_for(const struct table *table, enum role role, enum match least) {
    size_t best = NO_COLUMN;
    for (size_t i = 0; i < table->width; i++) {
        if (has_role(table, i, role, least)) {
            best = i;
            least = table->columns[i].heading.match + 1;
        }
    }
    return best;
}

static size_t either(size_t first, size_t second) {
    return first != NO_COLUMN ? first : second;
}

static bool is_chosen(const struct profile_columns *chosen, size_t column) {
    for (size_t i = 0; i < chosen->count; i++) {
        if (chosen->columns[i] == column) {
            return true;
        }
    }
    return false;
}

/* The value of the setting that would take `column` in place of the one at `index`. */
static struct column_text setting_with(const struct profile_columns *chosen, size_t index,
                                       size_t column) {
    struct column_text setting = {""};
    for (size_t i = 0; i < chosen->count; i++) {
        text_append(setting.text, sizeof setting.text, "%s%zu", i ? "," : "",
                    (i == index ? column : chosen->columns[i]) + 1);
    }
    return setting;
}

/* ---- Columns with no known names ---- */

static size_t list_unnamed(const struct table *table, const struct profile_columns *chosen,
                           size_t *columns) {
    size_t count = 0;
    for (size_t i = 0; i < table->width; i++) {
        if (has_role(table, i, ROLE_NONE, MATCH_NONE) && !is_chosen(chosen, i) &&
            (!table->has_header || *table->columns[i].label || !sample_counts_rows(table, i))) {
            columns[count++] = i;
        }
    }
    return count;
}

static bool refuse_degrees(struct table *table) {
    return table_fail(table, "these look like longitudes and latitudes, as in KML or GPX, and "
                             "degrees are not metres; project them to eastings and northings, or "
                             "if they are lengths after all, give {units}");
}

/* Civil 3D's plain text: station, level and curve length, with no curve at either end. */
static bool is_plain_alignment(const struct table *table) {
    return table->width == 3 && !table->has_header && table->delimiter != ',' &&
           !*table_sample_text(table, 0, 2) && sample_range(table, 2).least >= 0 &&
           !*table_sample_text(table, table_sample_size(table) - 1, 2);
}

#define MAP_COORDINATE 10000

static bool refuse_unnamed(struct table *table, const size_t *columns, size_t count) {
    enum { MANY = 6 };
    size_t a = columns[0] + 1;
    size_t b = columns[1] + 1;
    size_t c = columns[2] + 1;
    if (count >= MANY) {
        return table_fail(table,
                          "there are %zu columns of numbers with no known names; give a grid of "
                          "heights as {surface}, put a profile's points on a line each, or choose "
                          "with {columns}",
                          count);
    }
    if (count > 3 && sample_counts_rows(table, a - 1)) {
        return table_fail(table,
                          "the columns have no known names; if they are point, northing, easting "
                          "and level, give {columns} %zu,%zu,%zu; for a station and a level, name "
                          "two, as in {columns} %zu,%zu",
                          c, b, columns[3] + 1, b, c);
    }
    if (fabs(sample_median(table, b - 1)) > MAP_COORDINATE) {
        return table_fail(
            table,
            "column %zu looks like a map coordinate; for easting, northing and "
            "level give {columns} %zu,%zu,%zu, and for a station and a level name two",
            b, a, b, c);
    }
    if (count > 3) {
        return table_fail(table,
                          "there are %zu columns of numbers with no known names; put the points on "
                          "a line each, or choose a station and a level, as in {columns} %zu,%zu",
                          count, a, b);
    }
    return table_fail(table,
                      "the columns have no known names; for a station and a level give {columns} "
                      "%zu,%zu, {columns} %zu,%zu or {columns} %zu,%zu; for easting, northing and "
                      "level {columns} %zu,%zu,%zu; for curve lengths {as} curves",
                      a, b, a, c, b, c, a, b, c);
}

/* Fills the places that headings left open, if the columns left over leave no choice. */
static bool take_unnamed(struct table *table, struct profile_columns *chosen) {
    size_t columns[PROFILE_MAX_COLUMNS] = {0};
    size_t count = list_unnamed(table, chosen, columns);
    size_t used = 0;
    for (size_t i = 0; i < chosen->count; i++) {
        if (chosen->columns[i] == NO_COLUMN && used++ < count) {
            chosen->columns[i] = columns[used - 1];
        }
    }
    if (used >= 2 && count > 2 && !table->options->units[0] &&
        sample_holds_degrees(table, columns[0], columns[1], 2)) {
        return refuse_degrees(table);
    }
    if (used > count || (used == 1 && count > 1)) {
        return table_fail(table, "cannot tell which columns to read from their headings; name "
                                 "them with {columns}, as in {columns} 1,2");
    }
    for (size_t i = used; used && i < count; i++) {
        if (!sample_is_constant(table, columns[i]) || sample_is_constant(table, columns[1]) ||
            fabs(sample_median(table, columns[1])) > 10000) {
            return refuse_unnamed(table, columns, count);
        }
    }
    return true;
}

/* ---- Rivals: other columns that could be the station or the ground ---- */

/* Whether the two columns' ranges come within so many metres. */
static bool come_within(const struct table *table, size_t a, size_t b, double metres) {
    struct sample_range first = sample_range(table, a);
    struct sample_range second = sample_range(table, b);
    return first.least <= second.most + metres && second.least <= first.most + metres;
}

/* A second ground meets the first, and is not flat. */
static bool runs_beside(const struct table *table, size_t ground, size_t other) {
    return come_within(table, ground, other, 1) && !sample_is_constant(table, other);
}

/* By its numbers alone. Near 0 many a column runs beside the levels, so there it must start with
 * them too. */
static bool looks_like_ground(const struct table *table, size_t ground, size_t other) {
    const double near_zero = 3; /* m */
    return runs_beside(table, ground, other) &&
           (fabs(sample_median(table, ground)) > near_zero ||
            table_sample_number(table, 0, ground) == table_sample_number(table, 0, other));
}

static bool rivals_ground(const struct table *table, size_t ground, size_t other) {
    const struct heading *mine = &table->columns[ground].heading;
    const struct heading *its = &table->columns[other].heading;
    if (its->role == ROLE_NONE) {
        return *its->name &&
               (mine->match == MATCH_PARTIAL || looks_like_ground(table, ground, other));
    }
    return (its->role == ROLE_GROUND || its->role == mine->role) &&
           (its->match >= mine->match || runs_beside(table, ground, other));
}

static bool rivals_station(const struct table *table, size_t station, size_t other) {
    const struct heading *mine = &table->columns[station].heading;
    const struct heading *its = &table->columns[other].heading;
    if (heading_is(its, "offset") && !sample_is_constant(table, other)) {
        /* Cross-sections: each station has several offsets. */
        size_t repeats = 0;
        for (size_t i = 1; i < table_sample_size(table); i++) {
            repeats += table_sample_number(table, i, station) ==
                       table_sample_number(table, i - 1, station);
        }
        return 2 * repeats >= table_sample_size(table);
    }
    bool is_alike = its->role == mine->role && mine->role != ROLE_NONE &&
                    (its->match >= mine->match || mine->match != MATCH_KNOWN);
    return is_alike && !sample_holds_legs(table, other, station) &&
           (mine->role != ROLE_STATION || sample_is_in_order(table, other));
}

static bool has_no_rival(struct table *table, const struct profile_columns *chosen, size_t index,
                         bool (*rivals)(const struct table *, size_t, size_t), const char *what) {
    size_t taken = chosen->columns[index];
    char others[400] = "";
    for (size_t i = 0; i < table->width; i++) {
        if (table->columns[i].holds_numbers && !is_chosen(chosen, i) && rivals(table, taken, i) &&
            !sample_columns_agree(table, taken, i)) {
            text_append(others, sizeof others, ", or %s for %s",
                        setting_with(chosen, index, i).text, name_of(table, i).text);
        }
    }
    return !*others ||
           table_fail(table, "more than one column could be the %s; give {columns} %s for %s%s",
                      what, setting_with(chosen, index, taken).text, name_of(table, taken).text,
                      others);
}

bool has_one_ground(struct table *table, const size_t columns[3]) {
    struct profile_columns chosen = {.count = 3, .columns = {columns[0], columns[1], columns[2]}};
    return has_no_rival(table, &chosen, 2, rivals_ground, "ground");
}

/* ---- Columns by their headings ---- */

/* Stations are in order, and are not the lengths of another column's legs. */
static size_t find_station(const struct table *table, enum match least) {
    size_t best = best_for(table, ROLE_STATION, least);
    for (size_t i = 0; i < table->width && best != NO_COLUMN; i++) {
        if (i != best && has_role(table, i, ROLE_STATION, MATCH_PARTIAL) &&
            table->columns[i].heading.match != MATCH_WEAK && sample_is_in_order(table, i) &&
            (!sample_is_in_order(table, best) || sample_holds_legs(table, best, i))) {
            best = i;
        }
    }
    return best;
}

/* A heading with nothing under it still claims the ground, so that no other column slips in. */
static size_t find_ground(const struct table *table) {
    size_t best = best_for(table, ROLE_GROUND, MATCH_WEAK);
    for (size_t i = 0; i < table->width && best == NO_COLUMN; i++) {
        const struct heading *heading = &table->columns[i].heading;
        best = heading->role == ROLE_GROUND && heading->match == MATCH_KNOWN ? i : NO_COLUMN;
    }
    return either(best, best_for(table, ROLE_GROUND, MATCH_PARTIAL));
}

static bool choose_legs(struct table *table, struct profile_columns *chosen, size_t slope) {
    bool is_grade = table->columns[slope].heading.role == ROLE_GRADE;
    size_t length = best_for(table, ROLE_LENGTH, MATCH_PARTIAL);
    int as = table->options->as;
    chosen->form = is_grade ? FORM_GRADES : FORM_RISES;
    chosen->columns[0] = either(length, find_station(table, MATCH_PARTIAL));
    chosen->columns[1] = slope;
    if (!take_unnamed(table, chosen)) {
        return false;
    }
    if (as || (length != NO_COLUMN && table_sample_number(table, 0, length) > 0)) {
        return true;
    }
    if (is_grade) {
        return table_fail(table,
                          "%s holds grades; if %s holds the length of each, give {as} grades, or "
                          "if it holds levels, {as} points",
                          name_of(table, slope).text, name_of(table, chosen->columns[0]).text);
    }
    return table_fail(table,
                      "%s could count from the row before ({as} rises), or from the start ({as} "
                      "points); say which",
                      name_of(table, slope).text);
}

static bool choose_survey(struct table *table, struct profile_columns *chosen) {
    const size_t *columns = chosen->columns;
    if (table->columns[columns[1]].heading.role == ROLE_Y &&
        sample_is_constant(table, columns[2]) && !sample_is_constant(table, columns[1]) &&
        sample_is_in_order(table, columns[0])) {
        return table_fail(table,
                          "%s is level, so %s may be the ground; give {columns} %zu,%zu if it is, "
                          "and {columns} %s if not",
                          name_of(table, columns[2]).text, name_of(table, columns[1]).text,
                          columns[0] + 1, columns[1] + 1, setting_with(chosen, 0, columns[0]).text);
    }
    table_note(table,
               "stations are distances along the points of %s and %s; {columns} chooses "
               "otherwise",
               name_of(table, columns[0]).text, name_of(table, columns[1]).text);
    return has_no_rival(table, chosen, 0, rivals_station, "easting") &&
           has_no_rival(table, chosen, 1, rivals_station, "northing") &&
           has_one_ground(table, columns);
}

static bool may_hold_legs(const struct table *table, size_t column) {
    const struct heading *heading = &table->columns[column].heading;
    return heading_mentions(heading, "leg interval dx segment previous prev last next between "
                                     "incremental increment partial") ||
           (heading->role == ROLE_LENGTH && table_sample_number(table, 0, column) != 0);
}

/* `chosen` has what the headings give for the station and the ground. */
static bool choose_section(struct table *table, struct profile_columns *chosen) {
    int as = table->options->as;
    size_t station = chosen->columns[0];
    if (station == NO_COLUMN && best_for(table, ROLE_DEGREES, MATCH_WEAK) != NO_COLUMN) {
        return table_fail(table, "longitudes and latitudes are degrees, not metres; project them "
                                 "to eastings and northings, or add a column of distances");
    }
    if (station != NO_COLUMN && !as && may_hold_legs(table, station)) {
        return table_fail(table,
                          "%s may hold legs and not stations; add them up, or if they are "
                          "stations, give {as} points",
                          name_of(table, station).text);
    }
    if (!table->has_header && (as == AS_CURVES || is_plain_alignment(table))) {
        chosen->form = FORM_CURVES;
        chosen->count = 3;
    }
    return take_unnamed(table, chosen) &&
           has_no_rival(table, chosen, 0, rivals_station, "station") &&
           has_no_rival(table, chosen, 1, rivals_ground, "ground");
}

/* A column beside coordinates that may be their stations, though its name is not a known one. */
static size_t find_distance(const struct table *table) {
    size_t column =
        either(find_station(table, MATCH_PARTIAL), best_for(table, ROLE_LENGTH, MATCH_PARTIAL));
    bool may_be = column != NO_COLUMN && sample_is_in_order(table, column) &&
                  !may_hold_legs(table, column) &&
                  !heading_mentions(&table->columns[column].heading, "offset");
    return may_be ? column : NO_COLUMN;
}

static bool choose_by_headings(struct table *table, struct profile_columns *chosen) {
    size_t ground = find_ground(table);
    size_t x = best_for(table, ROLE_X, MATCH_PARTIAL);
    size_t y = best_for(table, ROLE_Y, MATCH_PARTIAL);
    size_t east = either(best_for(table, ROLE_EAST, MATCH_PARTIAL), x);
    size_t north = either(best_for(table, ROLE_NORTH, MATCH_PARTIAL), y);
    size_t station = find_station(table, MATCH_KNOWN);
    size_t slope =
        either(best_for(table, ROLE_GRADE, MATCH_PARTIAL), best_for(table, ROLE_RISE, MATCH_KNOWN));
    if (slope != NO_COLUMN &&
        ((ground == NO_COLUMN && y == NO_COLUMN) || table->options->as >= AS_GRADES)) {
        return choose_legs(table, chosen, slope);
    }
    if (station == NO_COLUMN && east != NO_COLUMN && north != NO_COLUMN && ground != NO_COLUMN) {
        chosen->form = FORM_SURVEY;
        chosen->count = 3;
        memcpy(chosen->columns, (size_t[]){east, north, ground}, sizeof chosen->columns);
        chosen->distance = find_distance(table);
        return choose_survey(table, chosen);
    }
    /* Beside a station, x and y together are a place in plan. */
    chosen->columns[1] = station != NO_COLUMN && x != NO_COLUMN ? ground : either(ground, y);
    station = either(station, either(x, find_station(table, MATCH_PARTIAL)));
    station = either(station, best_for(table, ROLE_LENGTH, MATCH_PARTIAL));
    chosen->columns[0] = ground == NO_COLUMN ? station : either(station, either(east, north));
    if (!choose_section(table, chosen)) {
        return false;
    }
    const double widest_site = 5; /* degrees */
    if (east != NO_COLUMN && north != NO_COLUMN && !is_chosen(chosen, east) &&
        !is_chosen(chosen, north) && !sample_holds_degrees(table, east, north, widest_site)) {
        chosen->east = east;
        chosen->north = north;
    }
    return true;
}

/* ---- Columns that change what the ground is ---- */

/* Whatever their heading, curves' lengths are positive, and the first and last rows have none. */
static bool looks_like_curves(const struct table *table, size_t column) {
    return table->is_short && has_role(table, column, ROLE_NONE, MATCH_NONE) &&
           sample_range(table, column).least > 0 && !*table_sample_text(table, 0, column) &&
           !*table_sample_text(table, table_sample_size(table) - 1, column);
}

static bool take_curves(struct table *table, struct profile_columns *chosen) {
    size_t curve =
        either(best_for(table, ROLE_CURVE, MATCH_KNOWN), best_for(table, ROLE_K, MATCH_KNOWN));
    for (size_t i = 0; i < table->width && curve == NO_COLUMN && !table->is_short; i++) {
        const struct heading *heading = &table->columns[i].heading;
        bool is_curve = heading->role == ROLE_CURVE || heading->role == ROLE_K;
        curve = is_curve && heading->match == MATCH_KNOWN ? i : NO_COLUMN;
    }
    for (size_t i = 0; i < table->width && curve == NO_COLUMN; i++) {
        bool is_length = has_role(table, i, ROLE_LENGTH, MATCH_PARTIAL) &&
                         !sample_holds_legs(table, i, chosen->columns[0]);
        bool is_radius = has_role(table, i, ROLE_RADIUS, MATCH_KNOWN) ||
                         (has_role(table, i, ROLE_RADIUS, MATCH_PARTIAL) &&
                          !(table_sample_number(table, 0, i) > 0));
        bool may_be_curve = is_length || is_radius || looks_like_curves(table, i) ||
                            has_role(table, i, ROLE_CURVE, MATCH_PARTIAL);
        if (is_chosen(chosen, i) || !may_be_curve) {
            continue;
        }
        if (is_radius) {
            return table_fail(table,
                              "%s may round the ground, and radii are not read; give the curves' "
                              "lengths or K in their place, or leave them out with {as} points",
                              name_of(table, i).text);
        }
        if (table->options->as != AS_CURVES) {
            return table_fail(table,
                              "%s may hold the lengths of vertical curves; use them with {as} "
                              "curves, or leave them out with {as} points",
                              name_of(table, i).text);
        }
        curve = i;
    }
    if (curve == NO_COLUMN && table->options->as != AS_CURVES) {
        return true;
    }
    if (chosen->form == FORM_SURVEY) {
        return table_fail(table, "vertical curves need a column of stations; add one, or leave "
                                 "them out with {as} points");
    }
    chosen->form = FORM_CURVES;
    chosen->columns[chosen->count++] = curve;
    return take_unnamed(table, chosen);
}

static bool check_grades(struct table *table, const struct profile_columns *chosen) {
    size_t grades = best_for(table, ROLE_GRADE, MATCH_KNOWN);
    if (chosen->form != FORM_POINTS || grades == NO_COLUMN || is_chosen(chosen, grades) ||
        sample_holds_grades(table, grades, chosen->columns[0], chosen->columns[1])) {
        return true;
    }
    if (table->options->columns) {
        table_warn(table, "%s does not match the levels that are read",
                   name_of(table, grades).text);
        return true;
    }
    return table_fail(table,
                      "%s does not match the levels in %s; mend one, or read the levels alone "
                      "with {as} points",
                      name_of(table, grades).text, name_of(table, chosen->columns[1]).text);
}

/* ---- The choice ---- */

/* Of columns that lost to a better name, but whose numbers could be a ground's. */
static void mind_the_others(struct table *table, struct profile_columns *chosen) {
    size_t index = chosen->form == FORM_SURVEY ? 2 : 1;
    size_t ground = chosen->columns[index];
    bool is_level = sample_is_constant(table, ground);
    for (size_t i = 0; i < table->width && chosen->form < FORM_GRADES; i++) {
        const struct heading *heading = &table->columns[i].heading;
        if (heading->role == ROLE_GROUND && heading->match == MATCH_KNOWN &&
            !is_chosen(chosen, i) && !table->is_short) {
            chosen->twin = i;
        }
        bool is_stranger =
            has_role(table, i, ROLE_NONE, MATCH_NONE) && *heading->name && !is_chosen(chosen, i);
        bool could_be = has_role(table, i, ROLE_GROUND, MATCH_PARTIAL)
                            ? come_within(table, ground, i, 10)
                            : is_stranger && runs_beside(table, ground, i);
        if (could_be && !is_chosen(chosen, i) && !sample_columns_agree(table, ground, i)) {
            table_warn(table,
                       "%s is not read, though it lies near the levels; {columns} %s takes it",
                       name_of(table, i).text, setting_with(chosen, index, i).text);
        } else if (is_stranger && is_level && !sample_is_constant(table, i)) {
            table_warn(table, "%s is dead level, and %s is not read; {columns} %s takes it",
                       name_of(table, ground).text, name_of(table, i).text,
                       setting_with(chosen, index, i).text);
        } else if (table->columns[i].holds_numbers && heading_mentions(heading, "cut fill")) {
            table_warn(table, "%s is not applied, so %s must be the finished levels",
                       name_of(table, i).text, name_of(table, ground).text);
        }
    }
}

/* Of the columns of codes or remarks, the fullest. With no such heading, any column of words that
 * has no other meaning will do, as the last of a point, northing, easting, level and code. */
static size_t find_labels(const struct table *table, const struct profile_columns *chosen) {
    size_t best = NO_COLUMN;
    size_t best_score = 0;
    for (size_t i = 0; i < table->width; i++) {
        const struct column *column = &table->columns[i];
        bool is_named = column->heading.role == ROLE_LABEL;
        if (is_chosen(chosen, i) ||
            !(is_named || (!column->holds_numbers && column->heading.role == ROLE_NONE))) {
            continue;
        }
        size_t filled = 0;
        for (size_t row = 0; row < table_sample_size(table); row++) {
            filled += *table_sample_text(table, row, i) != '\0';
        }
        size_t rank = is_named ? 1 + (column->heading.match != MATCH_WEAK) : 0;
        size_t score =
            filled || !table->is_short ? rank * (table_sample_size(table) + 1) + filled : 0;
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static bool take_asked(struct table *table, struct profile_columns *chosen) {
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

bool profile_columns_choose(struct table *table, struct profile_columns *chosen) {
    const struct read_options *options = table->options;
    *chosen = (struct profile_columns){.form = FORM_POINTS,
                                       .count = 2,
                                       .columns = {NO_COLUMN, NO_COLUMN, NO_COLUMN},
                                       .twin = NO_COLUMN,
                                       .east = NO_COLUMN,
                                       .north = NO_COLUMN,
                                       .distance = NO_COLUMN};
    if (table->width > PROFILE_MAX_COLUMNS) {
        return table_fail(table,
                          "the table passes a profile's limit of %d columns; give a grid of "
                          "heights as {surface}",
                          PROFILE_MAX_COLUMNS);
    }
    if (!options->columns && !table->has_header && sample_joins_numbers(table)) {
        return table_fail(table, "its numbers are parted in two ways, as when there are several "
                                 "points on a line; put the points on a line each, or choose with "
                                 "{columns}");
    }
    if (!(options->columns ? take_asked(table, chosen) : choose_by_headings(table, chosen))) {
        return false;
    }
    if (options->as >= AS_GRADES || (options->as == AS_POINTS && chosen->form != FORM_SURVEY)) {
        chosen->form = options->as == AS_POINTS   ? FORM_POINTS
                       : options->as == AS_GRADES ? FORM_GRADES
                                                  : FORM_RISES;
        chosen->count = 2;
    } else if (!options->as && chosen->form == FORM_POINTS &&
               strpbrk(table_sample_text(table, table_sample_size(table) / 2, chosen->columns[1]),
                       "%:")) {
        return table_fail(
            table, "%s holds grades; if %s holds the length of each, give {as} grades",
            name_of(table, chosen->columns[1]).text, name_of(table, chosen->columns[0]).text);
    }
    if (chosen->form < FORM_GRADES && !options->units[0] && !options->columns &&
        sample_holds_degrees(table, chosen->columns[0], chosen->columns[1],
                             chosen->form == FORM_SURVEY ? 0.2 : 0.05)) {
        return refuse_degrees(table);
    }
    if (chosen->form <= FORM_SURVEY && options->as != AS_POINTS &&
        (!take_curves(table, chosen) || !check_grades(table, chosen))) {
        return false;
    }
    if (!options->columns) {
        mind_the_others(table, chosen);
    }
    chosen->label = find_labels(table, chosen);
    return true;
}
