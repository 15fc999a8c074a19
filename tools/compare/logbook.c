#include "compare/logbook.h"

#include "lib/read/table.h"

#include <stdlib.h>
#include <string.h>

#define METRES_A_DEGREE 1.2e5 /* at most */
#define SPAN 32768.0          /* m */

/* SIZE_MAX, where every row is empty, stands for a column that the file lacks. */
struct log_reader {
    struct logbook *log;
    int mark;
    size_t places[MOST_COLUMNS], word_place;
    struct heading headings[MOST_COLUMNS];
    bool has_header;
    size_t remarks;
};

void logbook_add_column(struct logbook *log, const char *prefix, const char *name,
                        struct log_column column) {
    snprintf(column.name, sizeof column.name, "%s%s", prefix, name);
    log->columns[log->width++] = column;
}

void logbook_free(struct logbook *log) {
    free(log->rows);
    free(log->values);
}

static bool is_key(const struct log_column *column) {
    return column->role <= COLUMN_OPTIONAL_KEY;
}

/* ---- The header ---- */

/* `width` if it is none of them. */
static size_t column_headed(const struct logbook *log, const struct heading *heading) {
    size_t i = 0;
    while (i < log->width && !heading_is(heading, log->columns[i].name) &&
           !(log->columns[i].aliases && heading_is(heading, log->columns[i].aliases))) {
        i++;
    }
    return i;
}

static bool is_header(const struct logbook *log, const struct row *row) {
    size_t known = 0;
    for (size_t place = 0; place < row->count; place++) {
        struct heading heading = heading_read(row->cells[place]);
        known += column_headed(log, &heading) < log->width;
    }
    return known >= 2 && 2 * known >= MIN(row->count, 8U);
}

static bool read_header(struct log_reader *reader, const struct row *row) {
    struct logbook *log = reader->log;
    g_autoptr(GString) others = g_string_new("");
    memset(reader->places, 0xFF, sizeof reader->places);
    reader->word_place = SIZE_MAX;
    for (size_t place = 0; place < row->count; place++) {
        struct heading heading = heading_read(row->cells[place]);
        size_t i = column_headed(log, &heading);
        if (heading_is(&heading, log->word_column)) {
            reader->word_place = place;
        } else if (i == log->width && *row->cells[place]) {
            g_string_append_printf(others, "%s%.40s", others->len ? ", " : "", row->cells[place]);
        }
        if (i == log->width) {
            continue;
        }
        if (reader->places[i] != SIZE_MAX) {
            return fail_at(log->name, row->line, "two columns are '%s'", log->columns[i].name);
        }
        reader->places[i] = place;
        reader->headings[i] = heading;
        log->columns[i].is_judged |= log->columns[i].role == COLUMN_DERIVED;
    }
    for (size_t i = 0; i < log->width; i++) {
        enum column_role role = log->columns[i].role;
        if (reader->places[i] == SIZE_MAX && (role == COLUMN_KEY || role == COLUMN_CENTRE)) {
            return fail_at(log->name, row->line, "the header has no column '%s'",
                           log->columns[i].name);
        }
    }
    if (others->len && !reader->has_header) { /* they must not seem to have passed */
        note_at(log->name, 0, "not judged, as nothing is known of them on this vehicle: %s",
                others->str);
    }
    reader->has_header = true;
    return true;
}

/* ---- Rows ---- */

/* As C, Python, Arduino and Windows print them. */
static bool is_not_finite(const char *cell) {
    cell += *cell == '-' || *cell == '+';
    return is_one_of(cell, "nan inf infinity ovf") || starts_with(cell, "nan(") ||
           starts_with(cell, "1.#");
}

/* Half of the last decimal that was written, which is the fifth at least. */
static double half_a_digit(struct decimal written) {
    double half = 0.5e-5;
    for (int64_t step = 10000000000000; step > 1 && written.fraction % step != 0; step /= 10) {
        half /= 10;
    }
    return half;
}

/* `doubt` is how far printing may have moved the value. */
static bool read_cell(const struct log_reader *reader, const struct row *row, size_t i,
                      double *value, double *doubt) {
    const struct log_column *column = &reader->log->columns[i];
    const struct heading *heading = &reader->headings[i];
    const struct unit *unit = !column->unit   ? unit_metre
                              : heading->unit ? heading->unit
                                              : column->unit;
    const char *cell = row_cell(row, reader->places[i]);
    struct cell_number number;
    *value = *cell ? INFINITY : NAN;
    if ((!*cell && column->role != COLUMN_KEY) || is_not_finite(cell)) {
        return true;
    }
    if (!cell_read(cell, reader->mark, unit, &number)) {
        return fail_at(reader->log->name, row->line, "%s: expected a number, not '%.40s'",
                       column->name, cell);
    }
    double scale =
        !column->unit && is_one_of(heading->other_unit, "deg degrees \u00b0") ? M_PI / 180 : 1;
    *value = decimal_to_double(number.metres) * scale - column->origin;
    *doubt = half_a_digit(number.written) * unit_in_metres(unit) * scale;
    return true;
}

static bool read_word(const struct log_reader *reader, const struct row *row, size_t *word) {
    const struct logbook *log = reader->log;
    const char *cell = row_cell(row, reader->word_place);
    *word = 0;
    while (*cell && log->words[*word] && g_ascii_strcasecmp(cell, log->words[*word]) != 0) {
        ++*word;
    }
    if (log->words[*word] || is_not_finite(cell)) {
        *word = log->words[*word] ? *word : 0;
        return true;
    }
    g_autofree char *known = g_strjoinv(" ", (char **)(uintptr_t)log->words);
    return fail_at(log->name, row->line, "the %s is '%.20s', not one of: %s", log->word_column,
                   cell, g_strchug(known));
}

static bool read_values(struct log_reader *reader, const struct row *row) {
    struct logbook *log = reader->log;
    struct log_row kept = {.line = row->line};
    double doubts[MOST_COLUMNS] = {0};
    if (!ARRAY_RESERVE(log->values, log->value_capacity, (log->count + 1) * log->width)) {
        return fail("out of memory");
    }
    double *values = &log->values[log->count * log->width];
    for (size_t i = 0; i < log->width; i++) {
        if (!read_cell(reader, row, i, &values[i], &doubts[i])) {
            return false;
        }
    }
    if (!read_word(reader, row, &kept.word)) {
        return false;
    }
    for (size_t i = 0; i < log->width; i++) {
        struct log_column *column = &log->columns[i];
        bool is_centre = column->role == COLUMN_CENTRE;
        if (column->is_east && isfinite(values[i] + values[i + 1])) {
            struct vector plan =
                surface_to_plan(log->surface, (struct vector){values[i], values[i + 1]});
            values[i] = plan.x;
            values[i + 1] = plan.y;
            doubts[i] = doubts[i + 1] =
                fmax(doubts[i], doubts[i + 1]) *
                (log->surface->file.system.is_in_degrees ? METRES_A_DEGREE : 1);
        }
        if (is_centre && isnan(values[i]) && kept.word < log->placed_words) {
            return fail_at(log->name, row->line, "%s is empty, though there is a pose",
                           column->name);
        }
        if (is_centre && isfinite(values[i]) && fabs(values[i]) > SPAN) {
            return fail_at(log->name, row->line, "%s is beyond Q16.16's span about this ground",
                           column->name);
        }
        column->has_values |= !isnan(values[i]);
        column->is_judged |= column->has_values;
        /* A place far from the origin has lost a nanometre or so to its double. */
        log->is_q16 &=
            is_key(column) || !(fabs(values[i] - rounded_to_q16(values[i])) > doubts[i] + 2e-9);
    }
    return ARRAY_PUSH(log->rows, log->row_capacity, log->count, kept) || fail("out of memory");
}

static size_t count_numbers(const struct row *row) {
    size_t count = row_count_numbers(row);
    for (size_t place = 0; place < row->count; place++) {
        count += is_not_finite(row->cells[place]);
    }
    return count;
}

/* A serial log has words among its rows. A row that was garbled must not pass for them. */
static bool read_row(struct log_reader *reader, const struct row *row) {
    bool is_data = count_numbers(row) >= 2;
    if (!is_data && is_header(reader->log, row)) {
        return read_header(reader, row);
    }
    if (row->is_comment || !reader->has_header) {
        return true;
    }
    const char *word = row_cell(row, reader->word_place);
    if (!is_data && !cell_starts_as_number(row_cell(row, 0)) &&
        !(*word && g_strv_contains(reader->log->words, word))) {
        reader->remarks++;
        return true;
    }
    return read_values(reader, row);
}

static int decimal_mark_of(const struct rows *rows) {
    int commas = 0;
    for (size_t i = 0; i < rows->sample_count; i++) {
        for (size_t place = 0; place < rows->sample[i]->count; place++) {
            enum cell_style style = cell_style(rows->sample[i]->cells[place]);
            commas += (style == CELL_COMMA) - (style == CELL_POINT);
        }
    }
    return commas > 0 ? MARK_COMMA : MARK_POINT;
}

static bool read_rows(struct logbook *log, struct rows *rows) {
    struct log_reader reader = {.log = log, .mark = decimal_mark_of(rows)};
    log->is_q16 = true;
    for (const struct row *row; (row = rows_next(rows));) {
        if (!read_row(&reader, row)) {
            return false;
        }
    }
    if (reader.remarks > 0) {
        note_at(log->name, 0, "lines passed over, since they hold no numbers: %zu", reader.remarks);
    }
    for (size_t i = 0; log->is_q16 && i < log->count * log->width; i++) {
        bool stays = is_key(&log->columns[i % log->width]);
        log->values[i] = stays ? log->values[i] : rounded_to_q16(log->values[i]);
    }
    return !rows->failed &&
           (reader.has_header ||
            fail_at(log->name, 0, "no header names the columns, as in %s,%s,%s",
                    log->columns[0].name, log->columns[1].name, log->columns[2].name));
}

/* Arduino's serial monitor can start each line with the time. */
static void blank_times(char *text, size_t size) {
    g_autoptr(GRegex) time = g_regex_new("^[0-9]+(:[0-9]{2}){2}[.:][0-9]{3} -> ",
                                         G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(time, text, (gssize)size, 0, 0, &match, NULL);
    for (int from, to; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &from, &to);
        memset(text + from, ' ', (size_t)(to - from));
    }
}

/* A board that starts up sends stray bytes, which would pass for UTF-16. If the header is there in
 * plain text, this blanks those before it. The copy that it returns, or NULL, is for g_free. */
static char *blank_noise(const struct logbook *log, struct source *source) {
    const char *name = log->columns[1].name;
    const char *header = memmem(source->bytes, source->size, name, strlen(name));
    if (!header || strlen(name) == 1) {
        return NULL;
    }
    char *copy = g_memdup2(source->bytes, source->size);
    const char *end = copy + (header - source->bytes);
    for (const char *stray = copy; !g_utf8_validate(stray, end - stray, &stray);) {
        copy[stray - copy] = ' ';
    }
    blank_times(copy, source->size);
    source->bytes = copy;
    return copy;
}

bool logbook_read(struct logbook *log, const char *path) {
    struct source source;
    if (!source_open(&source, path, &program.context)) {
        return print_outcome(false);
    }
    text_copy_printable(log->name, sizeof log->name, source.name);
    char *copy = blank_noise(log, &source);
    struct rows rows;
    bool done = rows_open(&rows, &source, &program.context) && read_rows(log, &rows);
    rows_close(&rows);
    source_close(&source);
    g_free(copy);
    return print_outcome(done);
}
