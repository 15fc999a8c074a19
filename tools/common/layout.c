#include "common/layout.h"

#include "common/cell.h"
#include "common/heading.h"
#include "common/message.h"
#include "common/words.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NO_COLUMN SIZE_MAX

enum { MAX_TITLE_ROWS = 100 };

/* What is known so far. Rows are indices into the table's sample. */
struct study {
    const struct table *table;
    const struct profile_format *format;
    const char *file;
    char asked[LAYOUT_MAX_COLUMNS][128]; /* the parts of --columns */
    size_t asked_count;
    size_t data;     /* the first row that holds two numbers */
    size_t preamble; /* the first row after the header and its units */
    const struct row *header, *units;
    struct row *regrouped; /* the header, split again at its wider gaps */
    size_t unnamed;        /* leading columns that the header leaves out */
};

/* ---- What the columns hold ---- */

/* Not a number, a slip in one, or a gap. */
static bool is_word(const char *cell) {
    return !cell_is_number(cell) && !cell_starts_as_number(cell) && !cell_is_missing(cell);
}

static bool is_data(const struct row *row) {
    return !row->is_comment && row_count_numbers(row) >= 2;
}

static const struct row *first_data(const struct study *study) {
    return study->table->sample[study->data];
}

static bool holds_numbers(const struct study *study, size_t column) {
    size_t numbers = 0;
    size_t words = 0;
    for (size_t i = study->data; i < study->table->sample_count; i++) {
        const struct row *row = study->table->sample[i];
        const char *cell = row_cell(row, column);
        numbers += !row->is_comment && cell_is_number(cell);
        words += !row->is_comment && is_word(cell);
    }
    return numbers > 0 && numbers >= words;
}

/* Whether a column rises from each row to the next, and if `by_one`, by exactly one. */
static bool rises(const struct study *study, size_t column, bool by_one) {
    struct decimal before = {0, 0};
    for (size_t i = study->data; i < study->table->sample_count; i++) {
        const struct row *row = study->table->sample[i];
        const char *cell = row_cell(row, column);
        struct cell_number number;
        if (!is_data(row))
            continue;
        if (!cell_read(cell, MARK_POINT, unit_metre, &number) &&
            !cell_read(cell, MARK_COMMA, unit_metre, &number))
            return false;
        struct decimal rise = decimal_subtract(number.written, before);
        before = number.written;
        if (by_one && cell_style(cell) != CELL_PLAIN)
            return false;
        if (i > study->data && (by_one ? decimal_compare(rise, (struct decimal){1, 0}) != 0
                                       : decimal_compare(rise, (struct decimal){0, 0}) <= 0))
            return false;
    }
    return true;
}

static size_t width_of(const struct study *study) {
    size_t named = study->header ? study->header->count + study->unnamed : 0;
    return named > first_data(study)->count ? named : first_data(study)->count;
}

/* ---- The header ---- */

static const char *name_of(const struct study *study, size_t column) {
    bool named = study->header && column >= study->unnamed;
    return named ? row_cell(study->header, column - study->unnamed) : "";
}

/* 0 for a row that names no column; more, the more that it names. */
static int header_score(const struct study *study, const struct row *row) {
    int score = 0;
    for (size_t i = 0; i < row->count && row->count >= 2 && !is_data(row); i++) {
        score += heading_read(row->cells[i]).role != ROLE_NONE;
        for (size_t j = 0; j < study->asked_count; j++)
            score += !cell_is_number(row->cells[i]) && !strcasecmp(row->cells[i], study->asked[j]);
    }
    return score;
}

static bool is_units_row(const struct row *row) {
    bool any = false;
    for (size_t i = 0; i < row->count; i++) {
        struct heading heading = heading_read(row->cells[i]);
        if (cell_is_number(row->cells[i]) || (heading.role != ROLE_NONE && *heading.name &&
                                              heading.rank > 3 && heading.role != ROLE_INDEX))
            return false;
        any = any || (!*heading.name && (heading.unit || heading.foreign_unit));
    }
    return any;
}

static size_t find_data(const struct table *table, size_t row) {
    while (row < table->sample_count && !is_data(table->sample[row]))
        row++;
    return row;
}

/* Titles may hold numbers too: "Route 66, 2024". So the data starts after a clear header or, with
 * none, at the first row to start with a number, as most rows do. */
static void skip_titles(struct study *study) {
    const struct table *table = study->table;
    for (size_t i = 0; i < table->sample_count && i < MAX_TITLE_ROWS; i++) {
        const struct row *row = table->sample[i];
        if (is_data(row) && !is_word(row->cells[0])) {
            if (holds_numbers(study, 0))
                study->data = i;
            return;
        }
        if (!row->is_comment && header_score(study, row) >= 2 &&
            (table->delimiter != ' ' || !row_count_numbers(row))) {
            if (find_data(table, i) < table->sample_count)
                study->data = find_data(table, i);
            return;
        }
    }
}

/* Between spaces, a line of words is a header only if it lines up with the data. */
static bool lines_up(struct study *study, const struct row *row) {
    const struct row *data = first_data(study);
    bool spaced = study->table->delimiter == ' ';
    bool one_short = row->count + 1 == data->count && row_count_numbers(data) == data->count;
    study->unnamed = one_short && rises(study, 0, true);
    if (!spaced || study->unnamed || row->count == data->count)
        return true;
    free(study->regrouped);
    study->regrouped = row_split_at_gaps(row);
    if (study->regrouped && study->regrouped->count == data->count)
        return true;
    free(study->regrouped);
    study->regrouped = NULL;
    /* A last column of remarks may be empty, or several words long. */
    return data->count > row->count ? !cell_is_number(row_cell(data, row->count))
                                    : data->count + 1 == row->count && !row->is_comment &&
                                          heading_read(row->cells[data->count]).role == ROLE_NONE;
}

/* The row above the data that names most columns; if none does, the last that could. */
static void find_header(struct study *study) {
    size_t best = NO_COLUMN;
    int best_score = 0;
    for (size_t i = 0; i < study->data; i++) {
        const struct row *row = study->table->sample[i];
        int score = 2 * header_score(study, row) - row->is_comment;
        if (row->count >= 2 && !row_count_numbers(row) && !is_units_row(row) &&
            score >= best_score && lines_up(study, row)) {
            best = i;
            best_score = score;
        }
    }
    study->unnamed = 0;
    free(study->regrouped);
    study->regrouped = NULL;
    if (best != NO_COLUMN && lines_up(study, study->table->sample[best])) {
        study->header = study->regrouped ? study->regrouped : study->table->sample[best];
        study->preamble = best + 1;
    }
    for (size_t i = study->preamble; i < study->data; i++)
        if (study->table->sample[i]->count >= 2 && is_units_row(study->table->sample[i])) {
            study->units = study->table->sample[i];
            study->preamble = i + 1;
        }
}

/* A line that names a station and an elevation, but does not line up with the data, is a title or a
 * header. It matters which if it has them the other way round, or has a unit. */
static bool check_stray_header(const struct study *study, const struct row *row) {
    char words[256];
    snprintf(words, sizeof words, "%s", row->text);
    int stations = 0;
    int elevations = 0;
    bool reversed = false;
    char *rest = words;
    for (const char *word; (word = strsep(&rest, " \t,;|"));) {
        enum role role = heading_read(word).role;
        reversed = reversed || (role == ROLE_STATION && !stations && elevations);
        stations += role == ROLE_STATION;
        elevations += role == ROLE_ELEVATION;
    }
    const struct unit *unit = heading_read(row->text).unit;
    bool needs_columns = reversed && !study->asked_count;
    bool needs_units = unit && unit != unit_metre && !study->format->units[0];
    if (row->is_comment || !stations || !elevations || (!needs_columns && !needs_units))
        return true;
    return fail_at(study->file, row->line,
                   "this may be a header, but it does not line up with the columns; give %s",
                   needs_columns ? "--columns, by number" : "--units");
}

/* ---- Choosing columns ---- */

static size_t header_line(const struct study *study) {
    return study->header ? study->header->line : first_data(study)->line;
}

static bool split_columns_option(struct study *study) {
    const char *text = study->format->columns;
    while (text && study->asked_count < LAYOUT_MAX_COLUMNS) {
        size_t length = strcspn(text, ",");
        char *part = study->asked[study->asked_count++];
        snprintf(part, sizeof study->asked[0], "%.*s", (int)length, text);
        const char *name = trimmed(part);
        memmove(part, name, strlen(name) + 1);
        text = text[length] ? text + length + 1 : NULL;
    }
    return (!text && study->asked_count != 1) ||
           fail("--columns: expected two or three names or numbers, such as 2,3, not '%s'",
                study->format->columns);
}

/* By its whole heading or, failing that, by the heading without its unit. */
static bool find_asked(const struct study *study, const char *asked, size_t *column) {
    char *end = NULL;
    unsigned long number = strtoul(asked, &end, 10);
    if (*asked && !*end) {
        *column = number - 1;
        return *column < width_of(study) ||
               fail_at(study->file, header_line(study), "--columns: there is no column %s of %zu",
                       asked, width_of(study));
    }
    size_t matches = 0;
    for (int loosely = 0; loosely < 2 && !matches && *asked; loosely++)
        for (size_t i = 0; i < width_of(study); i++)
            if (loosely ? !strcmp(heading_read(name_of(study, i)).name, heading_read(asked).name)
                        : !strcasecmp(name_of(study, i), asked)) {
                *column = i;
                matches++;
            }
    return matches == 1 || fail_at(study->file, header_line(study),
                                   "--columns: %s column is named '%s'; give its number instead",
                                   matches ? "more than one" : "no", asked);
}

static bool take_asked(const struct study *study, struct layout *layout) {
    layout->count = study->asked_count;
    for (size_t i = 0; i < layout->count; i++) {
        if (!find_asked(study, study->asked[i], &layout->columns[i]))
            return false;
        for (size_t j = 0; j < i; j++)
            if (layout->columns[j] == layout->columns[i])
                return fail("--columns names column %zu twice", layout->columns[i] + 1);
    }
    return true;
}

/* The column that suits a role best, and any other that suits it as well. */
struct candidate {
    size_t column, rival;
    int rank;
};

static struct candidate find_role(const struct study *study, enum role role) {
    struct candidate best = {NO_COLUMN, NO_COLUMN, 0};
    for (size_t i = 0; i < width_of(study); i++) {
        struct heading heading = heading_read(name_of(study, i));
        if (heading.role != role)
            continue;
        /* A "Station" of labels yields to a "Distance", but an empty "Level" yields to nothing. */
        if (role == ROLE_STATION && !holds_numbers(study, i))
            heading.rank = 1;
        if (heading.rank == best.rank)
            best.rival = i;
        else if (heading.rank > best.rank)
            best = (struct candidate){i, NO_COLUMN, heading.rank};
    }
    return best;
}

static struct candidate either(struct candidate first, struct candidate second) {
    return first.rank ? first : second;
}

static bool take(const struct study *study, struct candidate candidate, struct layout *layout) {
    layout->columns[layout->count++] = candidate.column;
    return candidate.rival == NO_COLUMN ||
           fail_at(study->file, header_line(study),
                   "either '%s' or '%s' could be meant; choose with --columns",
                   name_of(study, candidate.column), name_of(study, candidate.rival));
}

/* Fills in the columns that the header does not name, from the numeric ones left over. */
static bool take_unnamed(const struct study *study, struct layout *layout) {
    size_t wanted = 0;
    size_t spare = 0;
    size_t *columns = layout->columns;
    for (size_t i = 0; i < 2; i++)
        wanted += columns[i] == NO_COLUMN;
    for (size_t i = study->unnamed; i < width_of(study) && wanted; i++) {
        enum role role = heading_read(name_of(study, i)).role;
        if (role == ROLE_INDEX || role == ROLE_UNUSABLE || i == columns[0] || i == columns[1] ||
            !holds_numbers(study, i))
            continue;
        if (spare++ < wanted)
            columns[columns[0] != NO_COLUMN] = i;
    }
    if (spare == wanted)
        return true;
    if (spare < wanted || wanted == 1)
        return fail_at(study->file, header_line(study),
                       "cannot tell which columns are station and elevation; name them with "
                       "--columns");
    if (rises(study, columns[0], true) && rises(study, columns[1], false))
        return fail_at(study->file, header_line(study),
                       "column %zu could be stations or row numbers; say which with --columns "
                       "%zu,%zu or --columns %zu,%zu",
                       columns[0] + 1, columns[0] + 1, columns[1] + 1, columns[1] + 1,
                       columns[1] + 2);
    note_at(study->file, header_line(study),
            "reading columns %zu and %zu as station and elevation; --columns chooses others",
            columns[0] + 1, columns[1] + 1);
    return true;
}

static bool take_by_role(const struct study *study, struct layout *layout) {
    enum { SURE_STATION = 8 };
    struct candidate station = find_role(study, ROLE_STATION);
    struct candidate elevation = find_role(study, ROLE_ELEVATION);
    struct candidate x = find_role(study, ROLE_X);
    struct candidate y = find_role(study, ROLE_Y);
    struct candidate east = either(find_role(study, ROLE_EASTING), x);
    struct candidate north = either(find_role(study, ROLE_NORTHING), y);
    if (station.rank < SURE_STATION && east.rank && north.rank && elevation.rank) {
        if (!take(study, east, layout) || !take(study, north, layout) ||
            !take(study, elevation, layout))
            return false;
        note_at(study->file, header_line(study),
                "stations are distances along the points of '%s' and '%s'; --columns chooses "
                "otherwise",
                name_of(study, east.column), name_of(study, north.column));
        return true;
    }
    return take(study, station.rank > x.rank ? station : x, layout) &&
           take(study, either(elevation, y), layout) && take_unnamed(study, layout);
}

/* ---- Units ---- */

static bool find_unit(const struct study *study, size_t column, const struct unit *given,
                      const struct unit **unit) {
    const char *label = name_of(study, column);
    struct heading heading = heading_read(label);
    if (!heading.unit && !heading.foreign_unit && study->units && column >= study->unnamed) {
        label = row_cell(study->units, column - study->unnamed);
        heading = heading_read(label);
        heading.unknown_label = *label && !heading.unit;
    }
    *unit = given ? given : heading.unit;
    if (given && heading.unit && heading.unit != given)
        note_at(study->file, header_line(study), "reading '%s' in %s, as --units says", label,
                given->name);
    if (!given && heading.foreign_unit)
        return fail_at(study->file, header_line(study),
                       "the unit of '%s' is not " UNIT_NAMES "; convert it, or give --units",
                       label);
    if (!given && heading.unknown_label)
        note_at(study->file, header_line(study),
                "no unit is known in '%s', so it is read in m; --units says otherwise", label);
    return true;
}

/* Metres are the default, but not in silence where the file speaks of another unit. */
static void doubt_metres(const struct study *study, const struct layout *layout) {
    for (size_t i = 0; i < layout->count; i++)
        if (layout->units[i] && layout->units[i] != unit_metre) {
            note_at(
                study->file, header_line(study),
                "one column is in %s, and one with no unit is read in m; --units says otherwise",
                layout->units[i]->name);
            return;
        }
    for (size_t i = 0; i < layout->first_row; i++) {
        const struct row *row = study->table->sample[i];
        const struct unit *unit = heading_read(row->text).unit;
        if (unit && unit != unit_metre) {
            note_at(study->file, row->line,
                    "this line mentions %s, but the profile is read in m; --units says otherwise",
                    unit->name);
            return;
        }
    }
}

static bool find_units(const struct study *study, struct layout *layout) {
    bool all_known = true;
    for (size_t i = 0; i < layout->count; i++) {
        const struct unit *given = study->format->units[i + 1 == layout->count];
        if (!find_unit(study, layout->columns[i], given, &layout->units[i]))
            return false;
        all_known = all_known && layout->units[i];
    }
    if (!all_known)
        doubt_metres(study, layout);
    for (size_t i = 0; i < layout->count; i++)
        layout->units[i] = layout->units[i] ? layout->units[i] : unit_metre;
    return true;
}

/* ---- The whole ---- */

/* A first row with a gap or a slip in it is still data, to be refused, and not a title. */
static bool may_be_data(const struct row *row, const struct layout *layout, bool under_header) {
    size_t numbers = 0;
    size_t words = 0;
    for (size_t i = 0; i < layout->count; i++) {
        const char *cell = row_cell(row, layout->columns[i]);
        numbers += cell_is_number(cell);
        words += is_word(cell);
    }
    bool starts_a_pair = row->count == 2 && cell_is_number(row->cells[0]);
    return !row->is_comment && numbers && (under_header || starts_a_pair || !words);
}

static bool find_first_row(const struct study *study, struct layout *layout) {
    for (size_t i = study->preamble; i < study->table->sample_count; i++) {
        const struct row *row = study->table->sample[i];
        layout->first_row = i;
        if (may_be_data(row, layout, study->header != NULL))
            return true;
        if (row->is_comment || row->count != first_data(study)->count || !row_count_numbers(row))
            continue;
        if (cell_style(row_cell(row, layout->columns[layout->count - 1])) > CELL_PLAIN)
            return fail_at(study->file, row->line,
                           "'%.40s' is not a number; mend it, or if this line is a title, start "
                           "it with #",
                           row_cell(row, layout->columns[0]));
        note_at(study->file, row->line, "taking this line for a title, not for data");
    }
    return fail_at(study->file, first_data(study)->line,
                   "the chosen columns hold no numbers; choose others with --columns");
}

/* Whether no comma in the row can be part of a number, as it might be in 1,234.5 or 2,5. */
static bool has_whole_cells(const struct row *row) {
    for (size_t i = 1; i < row->count; i++)
        if (strspn(row->cells[i], "0123456789") == 3 && cell_style(row->cells[i - 1]) == CELL_PLAIN)
            return false;
    return strchr(row->text, '.') != NULL;
}

static bool study_table(struct study *study, struct layout *layout) {
    const struct table *table = study->table;
    study->data = find_data(table, 0);
    if (study->data == table->sample_count)
        return fail_at(study->file, table->sample_count ? table->sample[0]->line : 0,
                       "found no row that holds a station and an elevation");
    skip_titles(study);
    find_header(study);
    if (!study->header && study->data > 0 &&
        !check_stray_header(study, table->sample[study->data - 1]))
        return false;
    if (!(study->asked_count ? take_asked(study, layout) : take_by_role(study, layout)))
        return false;
    if (!find_first_row(study, layout))
        return false;
    for (size_t i = 0; study->header && i < study->data; i++)
        if (table->sample[i]->line == study->header->line)
            layout->header = table->sample[i];
    bool may_be_wider = !study->header || study->asked_count || has_whole_cells(first_data(study));
    layout->width = may_be_wider ? width_of(study) : study->header->count + study->unnamed;
    return find_units(study, layout);
}

bool layout_find(const struct table *table, const struct profile_format *format,
                 struct layout *layout) {
    struct study study = {.table = table, .format = format, .file = text_file_name(table->file)};
    *layout = (struct layout){.count = 0};
    bool found = split_columns_option(&study) && study_table(&study, layout);
    free(study.regrouped);
    return found;
}
