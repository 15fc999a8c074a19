/* Lines of text as rows of cells. The first rows can be studied before the rest are read. */
#include "lib/read/table.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CELL_LINES = 50, MAX_SAMPLE_BYTES = 4 << 20 };

/* ---- Lines into cells ---- */

struct splitter {
    struct csv_parser csv;
    char delimiter;
    bool ended, overflowed, in_comment;
    size_t *starts, count, start_capacity;
    char *bytes; /* the first line, then each cell */
    size_t used, capacity;
};

static bool store(struct splitter *splitter, const char *text, size_t length) {
    if (!ARRAY_RESERVE(splitter->bytes, splitter->capacity, splitter->used + length + 1)) {
        splitter->overflowed = true;
        return false;
    }
    if (length) {
        memcpy(splitter->bytes + splitter->used, text, length);
    }
    splitter->used += length;
    splitter->bytes[splitter->used++] = '\0';
    return true;
}

static void on_cell(void *text, size_t length, void *context) {
    struct splitter *splitter = context;
    size_t start = splitter->used;
    if (splitter->count == ROWS_MAX_CELLS || !store(splitter, text, length) ||
        !ARRAY_PUSH(splitter->starts, splitter->start_capacity, splitter->count, start)) {
        splitter->overflowed = splitter->overflowed || length > 0;
    }
}

static void on_row_end(int terminator, void *context) {
    (void)terminator;
    ((struct splitter *)context)->ended = true;
}

static bool is_unit_label(const char *word) {
    return *word == '(' || *word == '[';
}

/* Between spaces, a unit belongs to the word before it: "3 ft", "Level (m)". A lone # after
 * a number starts a comment. */
static void on_word(void *text, size_t length, void *context) {
    struct splitter *splitter = context;
    size_t count = splitter->count;
    splitter->in_comment = splitter->in_comment ||
                           (count >= 2 && length == 1 && *(char *)text == '#' &&
                            cell_starts_as_number(splitter->bytes + splitter->starts[count - 1]));
    if (length > 0 && !splitter->in_comment) {
        on_cell(text, length, splitter);
    }
    if (count == 0 || splitter->count == count) {
        return;
    }
    const char *before = splitter->bytes + splitter->starts[count - 1];
    char *word = splitter->bytes + splitter->starts[count];
    if (cell_starts_as_number(word + is_unit_label(word))) {
        return;
    }
    if (cell_is_number(before) ? unit_named(word) || is_one_of(word, "% deg")
                               : is_unit_label(word) && !is_unit_label(before)) {
        word[-1] = ' ';
        splitter->count--;
    }
}

static void feed(struct splitter *splitter, const char *line) {
    bool spaced = splitter->delimiter == ' ';
    void (*on_text)(void *, size_t, void *) = spaced ? on_word : on_cell;
    do {
        size_t length = strcspn(line, spaced ? "\t" : "");
        csv_parse(&splitter->csv, line, length, on_text, on_row_end, splitter);
        line += length;
        csv_parse(&splitter->csv, *line ? " " : "\n", 1, on_text, on_row_end, splitter);
    } while (*line++);
}

static size_t comment_sign_length(const char *line, char delimiter) {
    size_t indent = strspn(line, " ");
    const char *sign = line + indent;
    bool is_error = *sign == '#' && (starts_with(sign, "#N/A") || starts_with(sign, "#VALUE!") ||
                                     starts_with(sign, "#DIV/0!") || starts_with(sign, "#REF!"));
    if (starts_with(sign, "//")) {
        return indent + 2;
    }
    return *sign && strchr("#%;", *sign) && *sign != delimiter && !is_error ? indent + 1 : 0;
}

/* Afterwards the row has `ended`, unless a quoted cell goes on to the next line. */
static void start_row(struct splitter *splitter, char delimiter, const char *line) {
    csv_fini(&splitter->csv, NULL, NULL, NULL);
    csv_set_delim(&splitter->csv, (unsigned char)delimiter);
    splitter->delimiter = delimiter;
    splitter->ended = splitter->overflowed = splitter->in_comment = false;
    splitter->count = splitter->used = 0;
    store(splitter, line, strlen(line));
    size_t sign = comment_sign_length(line, delimiter);
    feed(splitter, line + sign);
    splitter->ended = splitter->ended || sign;
}

static struct row *make_row(const struct splitter *splitter, size_t line) {
    size_t size = sizeof(struct row) + splitter->count * sizeof(char *) + splitter->used;
    struct row *row = splitter->overflowed ? NULL : malloc(size);
    if (!row) {
        return NULL;
    }
    row->line = line;
    row->count = 0;
    row->text = memcpy(&row->cells[splitter->count], splitter->bytes, splitter->used);
    row->is_comment = comment_sign_length(row->text, splitter->delimiter) > 0;
    for (size_t i = 0; i < splitter->count; i++) {
        row->cells[i] = trimmed(row->text + splitter->starts[i]);
        if (*row->cells[i]) {
            row->count = i + 1;
        }
    }
    /* A spreadsheet quotes a comment that holds its delimiter. */
    if (row->count == 1 && row->cells[0][0] == '#' && !cell_is_missing(row->cells[0])) {
        row->is_comment = true;
    }
    return row;
}

static void splitter_open(struct splitter *splitter) {
    *splitter = (struct splitter){.count = 0};
    csv_init(&splitter->csv, CSV_REPALL_NL);
}

static void splitter_close(struct splitter *splitter) {
    csv_free(&splitter->csv);
    free(splitter->starts);
    free(splitter->bytes);
}

const char *row_cell(const struct row *row, size_t column) {
    return column < row->count ? row->cells[column] : "";
}

size_t row_count_numbers(const struct row *row) {
    size_t numbers = 0;
    for (size_t i = 0; i < row->count; i++) {
        numbers += cell_is_value(row->cells[i]);
    }
    return numbers;
}

bool row_is_data(const struct row *row) {
    size_t numbers = 0;
    for (size_t i = 0; i < row->count && numbers < 2 && !row->is_comment; i++) {
        numbers += cell_is_value(row->cells[i]);
    }
    return numbers == 2;
}

struct row *row_split_at_gaps(const struct row *row) {
    struct splitter splitter;
    splitter_open(&splitter);
    start_row(&splitter, ' ', "");
    for (char *rest = row->text + comment_sign_length(row->text, ' '); *rest;) {
        rest += strspn(rest, " \t");
        size_t length = 0;
        while (rest[length] && rest[length] != '\t' && !starts_with(rest + length, "  ")) {
            length++;
        }
        on_cell(rest, length, &splitter);
        rest += length;
    }
    struct row *split = make_row(&splitter, row->line);
    splitter_close(&splitter);
    return split;
}

/* ---- A file into rows ---- */

struct row_reader {
    const char *file;
    struct diagnostics *diagnostics;
    struct lines lines;
    struct splitter splitter, probe;
    struct {
        char *text;
        size_t number;
    } ahead[ROWS_SAMPLE]; /* lines read early, to choose the delimiter */
    size_t ahead_count, ahead_used;
    size_t line, samples_used;
    struct row *row;
};

static const char *next_line(struct rows *rows) {
    struct row_reader *reader = rows->reader;
    if (reader->ahead_used < reader->ahead_count) {
        reader->line = reader->ahead[reader->ahead_used].number;
        return reader->ahead[reader->ahead_used++].text;
    }
    const char *line = lines_next(&reader->lines);
    reader->line = reader->lines.number;
    rows->failed = rows->failed || reader->lines.failed;
    return line;
}

struct delimiter_fit {
    size_t data_rows, stray_cells;
};

/* Adds a line to the tally, if this delimiter finds two numbers in it. */
static void try_delimiter(struct splitter *probe, char delimiter, const char *line,
                          struct delimiter_fit *fit) {
    start_row(probe, delimiter, line);
    struct row *row = make_row(probe, 0);
    if (row && row_is_data(row)) {
        fit->data_rows++;
        for (size_t i = 0; i < row->count; i++) {
            fit->stray_cells += *row->cells[i] && !cell_is_value(row->cells[i]);
        }
    }
    free(row);
}

/* The one that finds data in most lines, and then leaves the fewest cells of text. */
static char choose_delimiter(struct row_reader *reader) {
    char best = ',';
    struct delimiter_fit best_fit = {0, 0};
    for (const char *delimiter = "\t;| ,"; *delimiter; delimiter++) {
        struct delimiter_fit fit = {0, 0};
        for (size_t i = 0; i < reader->ahead_count; i++) {
            try_delimiter(&reader->probe, *delimiter, reader->ahead[i].text, &fit);
        }
        if (fit.data_rows > best_fit.data_rows ||
            (fit.data_rows == best_fit.data_rows && fit.stray_cells < best_fit.stray_cells)) {
            best = *delimiter;
            best_fit = fit;
        }
    }
    return best;
}

#define stop(rows, line, ...)                                                                      \
    ((rows)->failed = true,                                                                        \
     diag_add((rows)->reader->diagnostics, SEVERITY_ERROR, (rows)->reader->file, line,             \
              __VA_ARGS__),                                                                        \
     (struct row *)NULL)

/* Whether the part of a line that would still be within the quotes is a row of data. */
static bool swallows_data(struct rows *rows, const char *line) {
    char *quoted = strndup(line, strcspn(line, "\""));
    struct delimiter_fit fit = {0, 0};
    if (quoted) {
        try_delimiter(&rows->reader->probe, rows->delimiter, quoted, &fit);
    }
    free(quoted);
    return !quoted || fit.data_rows;
}

/* A quoted cell may hold line breaks, but a stray quote must not swallow rows of data. */
static bool finish_quoted_cell(struct rows *rows) {
    struct row_reader *reader = rows->reader;
    for (int lines = 0; !reader->splitter.ended; lines++) {
        const char *line = next_line(rows);
        const char *quote = line ? strchr(line, '"') : NULL;
        bool opens_another = quote && (quote == line || quote[-1] == rows->delimiter) && quote[1] &&
                             quote[1] != '"' && quote[1] != rows->delimiter;
        if (!line || lines == MAX_CELL_LINES || opens_another || swallows_data(rows, line)) {
            return false;
        }
        feed(&reader->splitter, line);
    }
    return true;
}

static struct row *read_row(struct rows *rows) {
    struct row_reader *reader = rows->reader;
    for (int blanks = 0; blanks <= LINES_MAX_BLANK; blanks++) {
        const char *line = next_line(rows);
        if (!line) {
            return NULL;
        }
        size_t number = reader->line;
        start_row(&reader->splitter, rows->delimiter, line);
        if (!finish_quoted_cell(rows)) {
            return stop(rows, number, "a quote opens here and is not closed");
        }
        struct row *row = make_row(&reader->splitter, number);
        if (!row) {
            return reader->splitter.count == ROWS_MAX_CELLS
                       ? stop(rows, number, "the row passes the limit of %d columns",
                              ROWS_MAX_CELLS)
                       : stop(rows, number, "out of memory");
        }
        if (row->count) {
            return row;
        }
        free(row);
    }
    return stop(rows, reader->line, "the empty rows pass the limit of %d in a row",
                LINES_MAX_BLANK);
}

static bool read_ahead(struct row_reader *reader) {
    size_t bytes = 0;
    for (const char *line; reader->ahead_count < ROWS_SAMPLE && bytes < MAX_SAMPLE_BYTES &&
                           (line = lines_next(&reader->lines));) {
        bytes += strlen(line);
        reader->ahead[reader->ahead_count].number = reader->lines.number;
        reader->ahead[reader->ahead_count].text = strdup(line);
        if (!reader->ahead[reader->ahead_count++].text) {
            return diag_no_memory(reader->diagnostics);
        }
    }
    return !reader->lines.failed;
}

bool rows_open(struct rows *rows, struct source *source, struct diagnostics *diagnostics) {
    struct row_reader *reader = calloc(1, sizeof *reader);
    *rows = (struct rows){.reader = reader};
    if (!reader) {
        return diag_no_memory(diagnostics);
    }
    reader->file = source->name;
    reader->diagnostics = diagnostics;
    splitter_open(&reader->splitter);
    splitter_open(&reader->probe);
    if (!lines_open(&reader->lines, source, diagnostics) || !read_ahead(reader)) {
        return false;
    }
    rows->delimiter = choose_delimiter(reader);
    for (struct row *row; reader->ahead_used < reader->ahead_count && (row = read_row(rows));) {
        rows->sample[rows->sample_count++] = row;
    }
    return !rows->failed;
}

const struct row *rows_next(struct rows *rows) {
    struct row_reader *reader = rows->reader;
    if (reader->samples_used < rows->sample_count) {
        return rows->sample[reader->samples_used++];
    }
    free(reader->row);
    reader->row = read_row(rows);
    return reader->row;
}

void rows_close(struct rows *rows) {
    struct row_reader *reader = rows->reader;
    if (!reader) {
        return;
    }
    for (size_t i = 0; i < rows->sample_count; i++) {
        free(rows->sample[i]);
    }
    for (size_t i = 0; i < reader->ahead_count; i++) {
        free(reader->ahead[i].text);
    }
    splitter_close(&reader->splitter);
    splitter_close(&reader->probe);
    lines_close(&reader->lines);
    free(reader->row);
    free(reader);
    rows->reader = NULL;
}
