/* Opening a table, and finding its columns. */

#include "lib/base/text.h"
#include "lib/read/table/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static struct column describe_column(const struct table_state *state, size_t index) {
    const struct header *header = &state->header;
    size_t named = index - header->unnamed; /* beyond every row, if it is unnamed */
    struct column column = {.label = header->names ? row_cell(header->names, named) : ""};
    column.heading = heading_read(column.label);
    column.holds_numbers = rows_hold_numbers(&state->rows, header->data, index);
    if (header->units && !column.heading.unit && !*column.heading.other_unit) {
        const char *label = row_cell(header->units, named);
        struct heading below = heading_read(label);
        column.heading.unit = below.unit;
        column.heading.has_unknown_label = *label && !below.unit;
        memcpy(column.heading.other_unit, below.other_unit, sizeof below.other_unit);
    }
    return column;
}

static void take_sample(struct table_state *state, uint32_t first_row, uint32_t last_row) {
    size_t number = 0;
    for (size_t i = state->header.data; i < state->rows.sample_count; i++) {
        const struct row *row = state->rows.sample[i];
        if (row_is_data(row) && (!number || !row_is_summary(row, true)) && ++number >= first_row &&
            (!last_row || number <= last_row)) {
            state->sample[state->sample_count++] = row;
        }
    }
}

bool table_open(struct table *table, struct source *source, const struct read_options *options,
                struct diagnostics *diagnostics) {
    struct table_state *state = calloc(1, sizeof *state);
    *table = (struct table){
        .file = source->name, .options = options, .diagnostics = diagnostics, .state = state};
    if (!state) {
        return table_fail(table, "out of memory");
    }
    if (!rows_open(&state->rows, source, diagnostics)) {
        table->failed = true;
        return false;
    }
    state->header = header_find(&state->rows);
    const struct header *header = &state->header;
    if (state->rows.sample_count == 0) {
        return table_fail(table, "it is empty");
    }
    if (header->data == state->rows.sample_count) {
        return table_fail(table, "found no row that holds two numbers in the first %d lines",
                          ROWS_SAMPLE);
    }
    take_sample(state, options->first_row, options->last_row);
    if (state->sample_count < 2) { /* the rows asked for lie further on */
        state->sample_count = 0;
        take_sample(state, 0, 0);
    }
    table->is_short = state->rows.sample_count < ROWS_SAMPLE / 2;
    size_t width = header->names ? header->names->count + header->unnamed : 0;
    for (size_t i = 0; i < (header->names ? 1 : state->sample_count); i++) {
        width = state->sample[i]->count > width ? state->sample[i]->count : width;
    }
    table->columns = calloc(width + 1, sizeof *table->columns);
    if (!table->columns) {
        return table_fail(table, "out of memory");
    }
    for (; table->width < width; table->width++) {
        table->columns[table->width] = describe_column(state, table->width);
    }
    table->has_header = header->names != NULL;
    table->delimiter = state->rows.delimiter;
    table->line = (header->names ? header->names : state->sample[0])->line;
    return true;
}

void table_close(struct table *table) {
    if (table->state) {
        header_free(&table->state->header);
        rows_close(&table->state->rows);
    }
    free(table->state);
    free(table->columns);
    table->state = NULL;
    table->columns = NULL;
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

#define LONGITUDE_NAMES "lon long lng longitude"

void table_find_plan(struct table *table, size_t columns[2]) {
    columns[0] = table_find(
        table, "east easting eastings e x xcoord x_coord x_coordinate point_x rechtswert");
    columns[1] = table_find(
        table, "north northing northings n y ycoord y_coord y_coordinate point_y hochwert");
    if (columns[0] == NO_COLUMN && columns[1] == NO_COLUMN) {
        columns[0] = table_find(table, LONGITUDE_NAMES);
        columns[1] = table_find(table, "lat latitude");
    }
}

bool table_pair_in_plan(struct table *table, const size_t columns[2]) {
    struct heading *east = &table->columns[columns[0]].heading;
    struct heading *north = &table->columns[columns[1]].heading;
    if (!east->unit != !north->unit && !table->options->units[0]) {
        east->unit = north->unit = east->unit ? east->unit : north->unit;
        table_warn(table, "only one of east and north names a unit, so both are read in %s",
                   east->unit->name);
    }
    if (heading_is(east, LONGITUDE_NAMES) || is_one_of(east->other_unit, "deg degrees \u00b0")) {
        *east->other_unit = *north->other_unit = '\0';
        return true;
    }
    return false;
}

/* By its number, its whole heading or, failing those, its heading without the unit. */
static bool find_asked(struct table *table, const char *asked, size_t *column) {
    char *end = NULL;
    unsigned long number = strtoul(asked, &end, 10);
    if (*asked && !*end) {
        *column = number - 1;
        return *column < table->width ||
               table_fail(table, "{columns}: there is no column %s of %zu", asked, table->width);
    }
    struct heading heading = heading_read(asked);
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
    for (*count = 0; text && *count < most; ++*count) {
        char part[128];
        size_t length = strcspn(text, ",");
        snprintf(part, sizeof part, "%.*s", (int)length, text);
        text = text[length] ? text + length + 1 : NULL;
        if (!find_asked(table, trimmed(part), &columns[*count])) {
            return false;
        }
        for (size_t i = 0; i < *count; i++) {
            if (columns[i] == columns[*count]) {
                return table_fail(table, "{columns} names column %zu twice", columns[i] + 1);
            }
        }
    }
    return (!text && (*count == 0 || *count >= least)) ||
           table_fail(table, "{columns}: expected %zu to %zu names or numbers, not '%s'", least,
                      most, table->options->columns);
}

/* ---- The first rows ---- */

size_t table_sample_size(const struct table *table) {
    return table->state->sample_count;
}

const char *table_sample_text(const struct table *table, size_t row, size_t column) {
    return row_cell(table->state->sample[row], column);
}

double table_sample_number(const struct table *table, size_t row, size_t column) {
    const char *cell = table_sample_text(table, row, column);
    const struct unit *unit = table->columns[column].heading.unit;
    int asked = table->options->decimal_mark;
    bool prefers_comma =
        asked ? asked == MARK_COMMA : table->delimiter == ';' && !strchr(cell, '.');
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
