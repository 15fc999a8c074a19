#include "common/cells.h"

#include "common/cell.h"
#include "lib/base/text.h"
#include "lib/options/message.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CELLS = 1024, MAX_ROW_BYTES = 1 << 18, MAX_CELL_LINES = 50 };

/* ---- Lines into cells ---- */

struct splitter {
    struct csv_parser csv;
    char delimiter;
    bool ended, overflowed;
    size_t count, used;
    size_t starts[MAX_CELLS];
    char bytes[MAX_ROW_BYTES]; /* the first line, then each cell */
};

static void store(struct splitter *splitter, const char *text, size_t length) {
    if (length) {
        memcpy(splitter->bytes + splitter->used, text, length);
    }
    splitter->used += length;
    splitter->bytes[splitter->used++] = '\0';
}

static void on_cell(void *text, size_t length, void *context) {
    struct splitter *splitter = context;
    if (splitter->count == MAX_CELLS || length >= MAX_ROW_BYTES - splitter->used) {
        splitter->overflowed = splitter->overflowed || length > 0;
        return;
    }
    splitter->starts[splitter->count++] = splitter->used;
    store(splitter, text, length);
}

static void on_row_end(int terminator, void *context) {
    (void)terminator;
    ((struct splitter *)context)->ended = true;
}

static bool is_unit_label(const char *word) {
    return *word == '(' || *word == '[';
}

/* Between spaces, a unit belongs to the word before it: "3 ft", "Level (m)". */
static void on_word(void *text, size_t length, void *context) {
    struct splitter *splitter = context;
    size_t count = splitter->count;
    if (length > 0) {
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
    if (cell_is_number(before) ? unit_named(word) != NULL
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
    splitter->ended = splitter->overflowed = false;
    splitter->count = splitter->used = 0;
    store(splitter, line, strlen(line));
    size_t sign = comment_sign_length(line, delimiter);
    feed(splitter, line + sign);
    splitter->ended = splitter->ended || sign;
}

static struct row *make_row(const struct splitter *splitter, size_t line) {
    struct row *row = malloc(sizeof *row + splitter->count * sizeof(char *) + splitter->used);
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

static struct splitter *splitter_create(void) {
    struct splitter *splitter = malloc(sizeof *splitter);
    if (splitter) {
        csv_init(&splitter->csv, CSV_REPALL_NL);
    }
    return splitter;
}

static void splitter_destroy(struct splitter *splitter) {
    if (splitter) {
        csv_free(&splitter->csv);
    }
    free(splitter);
}

const char *row_cell(const struct row *row, size_t column) {
    return column < row->count ? row->cells[column] : "";
}

size_t row_count_numbers(const struct row *row) {
    size_t numbers = 0;
    for (size_t i = 0; i < row->count; i++) {
        numbers += cell_is_number(row->cells[i]);
    }
    return numbers;
}

struct row *row_split_at_gaps(const struct row *row) {
    struct splitter *splitter = splitter_create();
    if (!splitter) {
        return NULL;
    }
    start_row(splitter, ' ', "");
    for (char *rest = row->text + comment_sign_length(row->text, ' '); *rest;) {
        rest += strspn(rest, " \t");
        size_t length = 0;
        while (rest[length] && rest[length] != '\t' && !starts_with(rest + length, "  ")) {
            length++;
        }
        on_cell(rest, length, splitter);
        rest += length;
    }
    struct row *split = make_row(splitter, row->line);
    splitter_destroy(splitter);
    return split;
}

/* ---- A file into rows ---- */

struct table_reader {
    struct splitter *splitter, *probe;
    char *lines[TABLE_SAMPLE_LINES]; /* read ahead, to choose the delimiter */
    size_t line_count, lines_used;
    size_t samples_used;
    struct row *row;
};

static const char *next_line(struct table *table) {
    struct table_reader *reader = table->reader;
    if (reader->lines_used++ < reader->line_count) {
        return reader->lines[reader->lines_used - 1];
    }
    const char *line = text_file_next(table->file);
    table->failed = table->failed || text_file_failed(table->file);
    return line;
}

struct fit {
    size_t data_rows, stray_cells;
};

/* Adds a line to the tally, if this delimiter finds two numbers in it. */
static void try_delimiter(struct splitter *probe, char delimiter, const char *line,
                          struct fit *fit) {
    start_row(probe, delimiter, line);
    struct row *row = make_row(probe, 0);
    size_t numbers = row && !row->is_comment ? row_count_numbers(row) : 0;
    if (numbers >= 2) {
        fit->data_rows++;
        for (size_t i = 0; i < row->count; i++) {
            fit->stray_cells += *row->cells[i] && !cell_is_number(row->cells[i]);
        }
    }
    free(row);
}

/* The one that finds data in most lines, and then leaves the fewest cells of text. */
static char choose_delimiter(const struct table_reader *reader) {
    char best = ',';
    struct fit best_fit = {0, 0};
    for (const char *delimiter = "\t;| ,"; *delimiter; delimiter++) {
        struct fit fit = {0, 0};
        for (size_t i = 0; i < reader->line_count; i++) {
            try_delimiter(reader->probe, *delimiter, reader->lines[i], &fit);
        }
        if (fit.data_rows > best_fit.data_rows ||
            (fit.data_rows == best_fit.data_rows && fit.stray_cells < best_fit.stray_cells)) {
            best = *delimiter;
            best_fit = fit;
        }
    }
    return best;
}

static struct row *stop(struct table *table, size_t line, const char *cause) {
    if (!table->failed) {
        note_at(text_file_name(table->file), line, "%s", cause);
    }
    table->failed = true;
    return NULL;
}

/* A quoted cell may hold line breaks, but a stray quote must not swallow rows of data. */
static bool finish_quoted_cell(struct table *table) {
    struct table_reader *reader = table->reader;
    for (int lines = 0; !reader->splitter->ended; lines++) {
        const char *line = next_line(table);
        struct fit fit = {0, 0};
        if (line) {
            try_delimiter(reader->probe, table->delimiter, line, &fit);
        }
        if (!line || lines == MAX_CELL_LINES || fit.data_rows) {
            return false;
        }
        feed(reader->splitter, line);
    }
    return true;
}

static struct row *read_row(struct table *table) {
    struct table_reader *reader = table->reader;
    for (const char *line; (line = next_line(table));) {
        size_t number = reader->lines_used;
        start_row(reader->splitter, table->delimiter, line);
        if (!finish_quoted_cell(table)) {
            return stop(table, number, "a quote opens here and is not closed");
        }
        if (reader->splitter->overflowed) {
            return stop(table, number, "the row is too wide: the limit is 1024 columns");
        }
        struct row *row = make_row(reader->splitter, number);
        if (!row) {
            return stop(table, number, "out of memory");
        }
        if (row->count) {
            return row;
        }
        free(row);
    }
    return NULL;
}

static bool read_ahead(struct table *table) {
    struct table_reader *reader = table->reader;
    while (reader->line_count < TABLE_SAMPLE_LINES) {
        const char *line = text_file_next(table->file);
        if (!line) {
            break;
        }
        reader->lines[reader->line_count] = strdup(line);
        if (!reader->lines[reader->line_count++]) {
            return fail("out of memory");
        }
    }
    return !text_file_failed(table->file);
}

bool table_open(struct table *table, struct text_file *file) {
    struct table_reader *reader = calloc(1, sizeof *reader);
    *table = (struct table){.file = file, .reader = reader};
    if (reader) {
        reader->splitter = splitter_create();
        reader->probe = splitter_create();
    }
    if (!reader || !reader->splitter || !reader->probe) {
        return fail("out of memory");
    }
    if (!read_ahead(table)) {
        return false;
    }
    table->delimiter = choose_delimiter(reader);
    for (struct row *row; table->sample_count < TABLE_SAMPLE_LINES && (row = read_row(table));) {
        table->sample[table->sample_count++] = row;
    }
    return !table->failed;
}

const struct row *table_next(struct table *table) {
    struct table_reader *reader = table->reader;
    if (reader->samples_used < table->sample_count) {
        return table->sample[reader->samples_used++];
    }
    free(reader->row);
    reader->row = read_row(table);
    return reader->row;
}

void table_close(struct table *table) {
    struct table_reader *reader = table->reader;
    if (!reader) {
        return;
    }
    for (size_t i = 0; i < table->sample_count; i++) {
        free(table->sample[i]);
    }
    for (size_t i = 0; i < reader->line_count; i++) {
        free(reader->lines[i]);
    }
    splitter_destroy(reader->splitter);
    splitter_destroy(reader->probe);
    free(reader->row);
    free(reader);
}
