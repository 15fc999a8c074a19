/* Opening a table: its header and the start of its data, among titles and comments, and what each
 * column holds. */
#include "lib/read/table.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TITLE_ROWS = 100 };

/* ---- Where the data starts ---- */

/* Whether a column has numbers from this row on, and no more words than those. */
static bool holds_numbers(const struct rows *rows, size_t first, size_t column) {
    size_t numbers = 0;
    size_t words = 0;
    for (size_t i = first; i < rows->sample_count; i++) {
        const char *cell = rows->sample[i]->is_comment ? "" : row_cell(rows->sample[i], column);
        numbers += cell_is_value(cell);
        words += cell_is_word(cell);
    }
    return numbers > 0 && numbers >= words;
}

/* A comment is often prose, where a word proves nothing. */
static int count_known_names(const struct row *row) {
    enum match least = row->is_comment ? MATCH_WEAK : MATCH_PARTIAL;
    int count = 0;
    size_t cells = row->count >= 2 && !row_is_data(row) ? row->count : 0;
    for (size_t i = 0; i < cells; i++) {
        count += heading_read(row->cells[i]).match >= least;
    }
    return count;
}

static size_t next_data(const struct rows *rows, size_t row) {
    while (row < rows->sample_count && !row_is_data(rows->sample[row])) {
        row++;
    }
    return row;
}

/* Titles may hold numbers too: "Route 66, 2024". So the data starts after a clear header or, with
 * none, at the first row to start with a number, as most rows do. */
static size_t find_data(const struct rows *rows) {
    size_t first = next_data(rows, 0);
    for (size_t i = 0; i < rows->sample_count && i < MAX_TITLE_ROWS; i++) {
        const struct row *row = rows->sample[i];
        if (row_is_data(row) && !cell_is_word(row->cells[0])) {
            return holds_numbers(rows, first, 0) ? i : first;
        }
        if (!row->is_comment && count_known_names(row) >= 2 &&
            (rows->delimiter != ' ' || !row_count_numbers(row))) {
            return next_data(rows, i) < rows->sample_count ? next_data(rows, i) : first;
        }
    }
    return first;
}

static void take_sample(struct table *table, size_t data, uint32_t first_row, uint32_t last_row) {
    table->sample_count = 0;
    for (size_t i = data, number = 0; i < table->rows.sample_count; i++) {
        const struct row *row = table->rows.sample[i];
        if (row_is_data(row) && (!number || row_summary(row, true) == SUMMARY_NONE) &&
            ++number >= first_row && (!last_row || number <= last_row)) {
            table->sample[table->sample_count++] = row;
        }
    }
}

/* ---- The header ---- */

static bool is_units_row(const struct row *row) {
    bool any = false;
    for (size_t i = 0; i < row->count; i++) {
        struct heading heading = heading_read(row->cells[i]);
        if (cell_is_number(row->cells[i]) ||
            (heading.match == MATCH_KNOWN && heading.role != ROLE_OTHER)) {
            return false;
        }
        any = any || (!*heading.name && (heading.unit || *heading.other_unit));
    }
    return any && row->count >= 2;
}

/* A row of NaNs has no numbers either, but nor has it names. */
static bool may_be_names(const struct row *row) {
    size_t gaps = 0;
    for (size_t i = 0; i < row->count; i++) {
        gaps += cell_is_missing(row->cells[i]);
    }
    return row->count >= 2 && gaps < row->count && !row_count_numbers(row) && !is_units_row(row);
}

/* Between spaces, a title such as "Measured in feet" falls into cells too, and means no inches. */
static bool is_prose(const struct rows *rows, const struct row *row) {
    for (size_t i = 0; i + 1 < row->count && rows->delimiter == ' '; i++) {
        if (is_one_of(row->cells[i], "in") && !is_one_of(row->cells[i + 1], "in") &&
            heading_read_words(row->cells[i + 1]).unit) {
            return true;
        }
    }
    return false;
}

/* R writes no heading over its row numbers. */
static bool starts_with_row_numbers(const struct rows *rows, size_t data) {
    long before = 0;
    for (size_t i = data; i < rows->sample_count; i = next_data(rows, i + 1)) {
        char *end = NULL;
        long number = strtol(rows->sample[i]->cells[0], &end, 10);
        if (*end || number < 0 || (i > data && number - 1 != before)) {
            return false;
        }
        before = number;
    }
    return true;
}

/* Between spaces, a line of words is a header only if it lines up with the data. A last column of
 * remarks may be empty or several words long, and the first point has no curve. */
static bool lines_up(const struct row *names, const struct row *data) {
    if (names->count <= data->count) {
        return !cell_is_number(row_cell(data, names->count));
    }
    enum role last = heading_read(names->cells[data->count]).role;
    return names->count == data->count + 1 && !names->is_comment &&
           (last == ROLE_NONE || last >= ROLE_CURVE);
}

static bool take_names(struct table *table, struct row *row, size_t data) {
    const struct row *first = table->rows.sample[data];
    bool unnamed = row->count + 1 == first->count && row_count_numbers(first) == first->count &&
                   starts_with_row_numbers(&table->rows, data);
    bool fits = table->rows.delimiter != ' ' || unnamed || row->count == first->count;
    g_autofree struct row *regrouped = fits ? NULL : row_split_at_gaps(row);
    bool regroups = regrouped && regrouped->count >= 2 && lines_up(regrouped, first);
    if (!fits && !regroups && !lines_up(row, first)) {
        return false;
    }
    table->header = regroups ? regrouped : row;
    table->header_width = table->header->count + unnamed;
    table->header_text = row->text;
    g_free(table->regrouped);
    table->regrouped = g_steal_pointer(&regrouped);
    return true;
}

/* The names are the row above the data that knows most; if none knows any, the last that fits.
 * Returns the row of units below them, or NULL. */
static const struct row *find_header(struct table *table, size_t data) {
    const struct row *units = NULL;
    int best = 0;
    for (size_t i = 0; i < data; i++) {
        struct row *row = table->rows.sample[i];
        if (is_prose(&table->rows, row) && is_units_row(row)) {
            continue;
        }
        int score = 2 * count_known_names(row) - row->is_comment;
        bool is_names = score >= best && may_be_names(row) && take_names(table, row, data);
        if (is_names || is_units_row(row)) {
            best = is_names ? score : best;
            units = is_names ? NULL : row;
            table->header_end = i + 1;
        }
    }
    return units;
}

/* ---- The columns ---- */

const char *table_text(const struct table *table, size_t row, size_t column) {
    return row_cell(table->sample[row], column);
}

double table_number(const struct table *table, size_t row, size_t column) {
    return table_number_in(table, table_text(table, row, column), column);
}

double table_number_in(const struct table *table, const char *cell, size_t column) {
    const struct unit *unit = table->columns[column].heading.unit;
    int asked = table->options->decimal_mark;
    bool prefers_comma =
        asked ? asked == MARK_COMMA : table->rows.delimiter == ';' && !strchr(cell, '.');
    struct cell_number number;
    for (int second = 0; second < 2; second++) {
        int mark = prefers_comma != second ? MARK_COMMA : MARK_POINT;
        if (cell_read(cell, mark, unit ? unit : unit_metre, &number)) {
            return decimal_to_double(number.metres);
        }
    }
    double slope = 0;
    return cell_read_slope(cell, &slope) ? slope : (double)NAN;
}

static void name_column(struct table *table, size_t index, const struct row *units) {
    struct column *column = &table->columns[index];
    /* That of a column which the names leave out is beyond every row. */
    size_t named = table->header ? index - (table->header_width - table->header->count) : index;
    column->label = table->header ? row_cell(table->header, named) : "";
    column->heading = heading_read(column->label);
    if (units && !column->heading.unit && !*column->heading.other_unit) {
        struct heading below = heading_read_words(row_cell(units, named));
        column->heading.unit = below.unit;
        column->heading.has_unknown_label = *row_cell(units, named) && !below.unit;
        memcpy(column->heading.other_unit, below.other_unit, sizeof below.other_unit);
    }
}

static void study_column(struct table *table, size_t index) {
    struct column *column = &table->columns[index];
    double numbers[ROWS_SAMPLE];
    double before = NAN;
    bool rises = false;
    bool falls = false;
    column->first = table_number(table, 0, index);
    column->counts_rows = true;
    for (size_t i = 0; i < table->sample_count; i++) {
        double number = table_number(table, i, index);
        rises = rises || number > before;
        falls = falls || number < before;
        column->counts_rows = column->counts_rows && (i == 0 || number - before == 1);
        numbers[column->count] = before = number;
        column->count += isnan(number) ? 0 : 1;
    }
    column->median = median_of(numbers, column->count);
    column->least = column->count ? numbers[0] : (double)INFINITY;
    column->most = column->count ? numbers[column->count - 1] : -(double)INFINITY;
    column->is_constant = column->least == column->most && column->count == table->sample_count;
    column->is_in_order = rises != falls;
}

bool table_open(struct table *table, struct source *source, const struct read_options *options,
                struct diagnostics *diagnostics) {
    *table = (struct table){.file = source->name, .options = options, .diagnostics = diagnostics};
    if (!rows_open(&table->rows, source, diagnostics)) {
        return false;
    }
    if (table->rows.sample_count == 0) {
        return table_fail(table, "it is empty");
    }
    const size_t data = find_data(&table->rows);
    if (data == table->rows.sample_count) {
        return table_fail(table, "found no row that holds two numbers in the first %d lines",
                          ROWS_SAMPLE);
    }
    const struct row *units = find_header(table, data);
    take_sample(table, data, options->first_row, options->last_row);
    if (table->sample_count < 2) { /* the rows asked for lie further on */
        take_sample(table, data, 0, 0);
    }
    table->width = table->header_width;
    for (size_t i = 0; i < (table->header ? 1 : table->sample_count); i++) {
        table->width = MAX(table->width, table->sample[i]->count);
    }
    table->columns = g_new0(struct column, table->width);
    for (size_t i = 0; i < table->width; i++) {
        name_column(table, i, units);
        study_column(table, i);
        table->columns[i].holds_numbers = holds_numbers(&table->rows, data, i);
    }
    table->line = (table->header ? table->header : table->sample[0])->line;
    return true;
}

void table_close(struct table *table) {
    rows_close(&table->rows);
    g_clear_pointer(&table->regrouped, g_free);
    g_clear_pointer(&table->columns, g_free);
}

/* ---- Columns by name ---- */

size_t table_find(struct table *table, const char *names) {
    size_t found = NO_COLUMN;
    for (size_t i = 0; i < table->width; i++) {
        if (!heading_is(&table->columns[i].heading, names)) {
            continue;
        }
        if (found != NO_COLUMN) {
            (void)table_fail(table, "either '%s' or '%s' could be meant; rename one",
                             table->columns[found].label, table->columns[i].label);
        }
        found = i;
    }
    return found;
}

/* By its number, its whole heading or, failing those, its heading without the unit. */
static bool find_asked(struct table *table, const char *asked, size_t *column) {
    char *end = NULL;
    *column = strtoul(asked, &end, 10) - 1;
    if (*asked && !*end) {
        return *column < table->width ||
               table_fail(table, "{columns}: there is no column %s of %zu", asked, table->width);
    }
    struct heading heading = heading_read_words(asked);
    size_t matches = 0;
    for (int loosely = 0; loosely < 2 && !matches && *heading.name; loosely++) {
        for (size_t i = 0; i < table->width; i++) {
            if (loosely ? strcmp(table->columns[i].heading.name, heading.name) == 0
                        : strcasecmp(table->columns[i].label, asked) == 0) {
                *column = i;
                matches++;
            }
        }
    }
    return matches == 1 ||
           table_fail(table, "{columns}: %s column is named '%s'; give its number instead",
                      matches ? "more than one" : "no", asked);
}

bool table_asked_columns(struct table *table, size_t least, size_t most, size_t *columns,
                         size_t *count) {
    const char *text = table->options->columns;
    g_auto(GStrv) names = g_strsplit(text ? text : "", ",", 0);
    *count = g_strv_length(names);
    if (text && (*count < least || *count > most)) {
        return table_fail(table, "{columns}: expected %s%zu names or numbers, not '%s'",
                          least < most ? "2 or " : "", most, text);
    }
    for (size_t i = 0; i < *count; i++) {
        if (!find_asked(table, trimmed(names[i]), &columns[i])) {
            return false;
        }
        for (size_t before = 0; before < i; before++) {
            if (columns[before] == columns[i]) {
                return table_fail(table, "{columns} names column %zu twice", columns[i] + 1);
            }
        }
    }
    return true;
}

/* ---- A place in plan, as surfaces, paths, walls and poses give it ---- */

#define LONGITUDE_NAMES "lon long lng longitude"

void table_find_plan(struct table *table, size_t columns[2]) {
    columns[0] = table_find(
        table, "east easting eastings e x xcoord x_coord x_coordinate point_x rechtswert");
    columns[1] = table_find(
        table, "north northing northings n y ycoord y_coord y_coordinate point_y hochwert");
    if (columns[0] == NO_COLUMN && columns[1] == NO_COLUMN) {
        columns[0] = table->header ? table_find(table, LONGITUDE_NAMES) : 0;
        columns[1] = table->header ? table_find(table, "lat latitude") : 1;
    }
}

bool table_take_plan(struct table *table, const size_t *columns, struct field plan[2],
                     bool *is_in_degrees) {
    size_t found[2];
    if (!columns) {
        table_find_plan(table, found);
        columns = found;
    }
    if (columns[0] == NO_COLUMN || columns[1] == NO_COLUMN) {
        return table_fail(table, "no column is headed %s",
                          columns[0] == NO_COLUMN ? "east or x" : "north or y");
    }
    plan[0] = (struct field){"east", FIELD_LEVEL, .column = columns[0]};
    plan[1] = (struct field){"north", FIELD_LEVEL, .column = columns[1]};
    struct heading *east = &table->columns[columns[0]].heading;
    struct heading *north = &table->columns[columns[1]].heading;
    if (!east->unit != !north->unit && !table->options->units[0]) {
        east->unit = north->unit = east->unit ? east->unit : north->unit;
        table_warn(table, "only one of east and north names a unit, so both are read in %s",
                   east->unit->name);
    }
    *is_in_degrees = heading_is(east, LONGITUDE_NAMES) || is_one_of(east->other_unit, DEGREE_NAMES);
    if (*is_in_degrees) {
        *east->other_unit = *north->other_unit = '\0';
    }
    return !table->failed;
}
