/* Other readings of a profile's table than the chosen one, by the numbers in its first rows. */
#include "lib/read/profile/columns.h"

#include "lib/base/text.h"

/* Two figures that were each rounded to a centimetre may differ by this. */
#define ROUNDING 0.0101

/* ---- What a column's numbers are ---- */

/* From the row before. */
static double step_at(const struct table *table, size_t row, size_t column) {
    return table_number(table, row, column) - table_number(table, row - 1, column);
}

/* To a centimetre, if their units differ. */
static bool columns_agree(const struct table *table, size_t a, size_t b) {
    bool same_unit = table->columns[a].heading.unit == table->columns[b].heading.unit;
    for (size_t i = 0; i < table->sample_count; i++) {
        double first = table_number(table, i, a);
        double second = table_number(table, i, b);
        if (isnan(first) != isnan(second) || fabs(first - second) > (same_unit ? 0 : ROUNDING)) {
            return false;
        }
    }
    return true;
}

bool holds_legs(const struct table *table, size_t legs, size_t stations) {
    bool at_ends = true;
    bool at_starts = true;
    for (size_t i = 1; i < table->sample_count; i++) {
        double leg = fabs(step_at(table, i, stations));
        at_ends = at_ends && fabs(table_number(table, i, legs) - leg) <= ROUNDING;
        at_starts = at_starts && fabs(table_number(table, i - 1, legs) - leg) <= ROUNDING;
    }
    return at_ends || at_starts;
}

/* Each leg's grade stands `back` rows above its end, and a bare one counts `scale`. */
static bool grades_fit(const struct profile_columns *chosen, size_t grades, size_t back,
                       double scale) {
    const double half_a_per_cent = 0.0051;
    const struct table *table = chosen->table;
    for (size_t i = 1; i < table->sample_count; i++) {
        bool is_bare = cell_is_number(table_text(table, i - back, grades));
        double grade = (is_bare ? scale : 1) * table_number(table, i - back, grades);
        double slack = grade == 0 ? half_a_per_cent : fmin(half_a_per_cent, fabs(grade) / 2);
        double run = step_at(table, i, chosen->columns[0]);
        double miss = fabs(grade * run - step_at(table, i, chosen->columns[1]));
        if (run != 0 && miss > ROUNDING + slack * fabs(run)) {
            return false;
        }
    }
    return true;
}

bool holds_grades(const struct profile_columns *chosen, size_t grades) {
    bool fits = false;
    for (size_t back = 0; back < 2 && !fits; back++) {
        fits = grades_fit(chosen, grades, back, 0.01) || grades_fit(chosen, grades, back, 1) ||
               grades_fit(chosen, grades, back, 0.001);
    }
    return fits;
}

/* Ground in metres starts near 0, or is long. A place in degrees is small, and far from 0. */
bool holds_degrees(const struct table *table, size_t a, size_t b, double span) {
    const struct column *one = &table->columns[a];
    const struct column *other = &table->columns[b];
    double size = fmax(one->most - one->least, other->most - other->least);
    double larger = fmax(fabs(one->least), fabs(other->least));
    double smaller = fmin(fabs(one->least), fabs(other->least));
    return size > 0 && size < span && larger > 1 && larger <= 180 && smaller <= 90 &&
           fabs(one->least) > size && !one->heading.unit && !other->heading.unit;
}

/* ---- Rivals: other columns that could be the station or the ground ---- */

/* Whether the two columns' ranges come within so many metres. */
static bool come_within(const struct column *a, const struct column *b, double metres) {
    return a->least <= b->most + metres && b->least <= a->most + metres;
}

/* A second ground meets the first, and is not flat. */
static bool runs_beside(const struct column *ground, const struct column *other) {
    return come_within(ground, other, 1) && !other->is_constant;
}

static bool rivals_ground(const struct column *ground, const struct column *other) {
    const struct heading *its = &other->heading;
    if (its->role != ROLE_NONE) {
        return (its->role == ROLE_GROUND || its->role == ground->heading.role) &&
               (its->match >= ground->heading.match || runs_beside(ground, other));
    }
    /* Near 0 many a column runs beside the levels, so there it must start with them too. */
    const double near_zero = 3; /* m */
    bool is_alike = runs_beside(ground, other) &&
                    (fabs(ground->median) > near_zero || ground->first == other->first);
    return *its->name && (ground->heading.match == MATCH_PARTIAL || is_alike);
}

static bool rivals_station(const struct table *table, size_t station, size_t other) {
    const struct heading *mine = &table->columns[station].heading;
    const struct heading *its = &table->columns[other].heading;
    if (heading_is(its, "offset") && !table->columns[other].is_constant) {
        /* Cross-sections: each station has several offsets. */
        size_t repeats = 0;
        for (size_t i = 1; i < table->sample_count; i++) {
            repeats += step_at(table, i, station) == 0;
        }
        return 2 * repeats >= table->sample_count;
    }
    bool is_alike = its->role == mine->role && mine->role != ROLE_NONE &&
                    (its->match >= mine->match || mine->match != MATCH_KNOWN);
    return is_alike && !holds_legs(table, other, station) &&
           (mine->role != ROLE_STATION || table->columns[other].is_in_order);
}

static bool has_no_rival(const struct profile_columns *chosen, size_t index, const char *what) {
    struct table *table = chosen->table;
    const size_t taken = chosen->columns[index];
    char others[400] = "";
    for (size_t i = 0; i < table->width; i++) {
        if (table->columns[i].holds_numbers && !is_chosen(chosen, i) &&
            (index == ground_index(chosen)
                 ? rivals_ground(&table->columns[taken], &table->columns[i])
                 : rivals_station(table, taken, i)) &&
            !columns_agree(table, taken, i)) {
            text_append(others, sizeof others, ", or %s for %s",
                        setting_with(chosen, index, i).text, column_name(table, i).text);
        }
    }
    return !*others ||
           table_fail(table, "more than one column could be the %s; give {columns} %s for %s%s",
                      what, setting_of(chosen).text, column_name(table, taken).text, others);
}

bool has_one_ground(const struct profile_columns *chosen) {
    return has_no_rival(chosen, ground_index(chosen), "ground");
}

bool has_no_rivals(const struct profile_columns *chosen) {
    const bool is_survey = chosen->form == FORM_SURVEY;
    return has_no_rival(chosen, 0, is_survey ? "easting" : "station") &&
           (!is_survey || has_no_rival(chosen, 1, "northing")) && has_one_ground(chosen);
}

void mind_the_others(struct profile_columns *chosen) {
    const struct table *table = chosen->table;
    const size_t index = ground_index(chosen);
    const struct column *ground = &table->columns[chosen->columns[index]];
    const struct column_text name = column_name(table, chosen->columns[index]);
    for (size_t i = 0; i < table->width; i++) {
        const struct column *other = &table->columns[i];
        if (is_chosen(chosen, i)) {
            continue;
        }
        if (other->heading.role == ROLE_GROUND && other->heading.match == MATCH_KNOWN &&
            !table->rows.is_short) {
            chosen->twin = i;
        }
        bool is_stranger = has_role(other, ROLE_NONE, MATCH_NONE) && *other->heading.name;
        bool could_be = has_role(other, ROLE_GROUND, MATCH_PARTIAL)
                            ? come_within(ground, other, 10)
                            : is_stranger && runs_beside(ground, other);
        if (could_be && !columns_agree(table, chosen->columns[index], i)) {
            table_warn(table,
                       "%s is not read, though it lies near the levels; {columns} %s takes it",
                       column_name(table, i).text, setting_with(chosen, index, i).text);
        } else if (is_stranger && ground->is_constant && !other->is_constant) {
            table_warn(table, "%s is dead level, and %s is not read; {columns} %s takes it",
                       name.text, column_name(table, i).text, setting_with(chosen, index, i).text);
        } else if (other->holds_numbers && heading_mentions(&other->heading, "cut fill")) {
            table_warn(table, "%s is not applied, so %s must be the finished levels",
                       column_name(table, i).text, name.text);
        }
    }
}
