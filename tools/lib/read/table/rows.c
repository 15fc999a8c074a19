/* Lines of text as rows of cells. The first rows can be studied before the rest are read. */
#include "lib/read/table.h"

#include "lib/base/text.h"

#include <csv.h>
#include <string.h>

enum { MAX_CELL_LINES = 50, MAX_SAMPLE_BYTES = 4 << 20 };

/* ---- Text into cells ---- */

struct splitter {
    GString *bytes;       /* the text, then each cell, with a 0 after each */
    size_t count, latest; /* of the cells, and where the last starts */
    bool has_ended, in_comment;
};

static void on_cell(void *text, size_t length, void *context) {
    struct splitter *splitter = context;
    splitter->latest = splitter->bytes->len;
    splitter->count++;
    g_string_append_len(splitter->bytes, text, (gssize)length);
    g_string_append_c(splitter->bytes, '\0');
}

static void on_row_end(int terminator, void *context) {
    (void)terminator;
    ((struct splitter *)context)->has_ended = true;
}

static bool is_unit_label(const char *word) {
    return *word == '(' || *word == '[';
}

/* Between spaces, a unit belongs to the word before it: "3 ft", "Level (m)". A lone # after
 * a number starts a comment. */
static void on_word(void *text, size_t length, void *context) {
    struct splitter *splitter = context;
    const size_t previous = splitter->latest;
    if (length == 0 || splitter->in_comment) {
        return;
    }
    on_cell(text, length, splitter);
    const char *before = splitter->bytes->str + previous;
    char *word = splitter->bytes->str + splitter->latest;
    if (splitter->count == 1 || cell_starts_as_number(word + is_unit_label(word))) {
        return;
    }
    if (splitter->count > 2 && strcmp(word, "#") == 0 && cell_starts_as_number(before)) {
        splitter->in_comment = true;
        splitter->count--;
    } else if (cell_is_number(before) ? unit_named(word) || is_one_of(word, "% deg")
                                      : is_unit_label(word) && !is_unit_label(before)) {
        word[-1] = ' ';
        splitter->latest = previous;
        splitter->count--;
    }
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

static struct row *make_row(const struct splitter *splitter, bool is_comment) {
    const GString *bytes = splitter->bytes;
    struct row *row = g_malloc0(sizeof *row + splitter->count * sizeof(char *) + bytes->len);
    row->text = memcpy(&row->cells[splitter->count], bytes->str, bytes->len);
    for (size_t i = 0, at = 0; i < splitter->count; i++) {
        at += strlen(bytes->str + at) + 1;
        row->cells[i] = trimmed(row->text + at);
        row->count = *row->cells[i] ? i + 1 : row->count;
    }
    /* A spreadsheet quotes a comment that holds its delimiter. */
    row->is_comment =
        is_comment || (row->count == 1 && *row->cells[0] == '#' && !cell_is_missing(row->cells[0]));
    return row;
}

/* NULL if a quoted cell goes on to the next line. */
static struct row *split(const char *text, char delimiter) {
    g_autoptr(GString) bytes = g_string_new_len(text, (gssize)strlen(text) + 1);
    struct splitter splitter = {.bytes = bytes};
    void (*on_text)(void *, size_t, void *) = delimiter == ' ' ? on_word : on_cell;
    struct csv_parser csv;
    csv_init(&csv, CSV_REPALL_NL);
    csv_set_delim(&csv, (unsigned char)delimiter);
    const size_t sign = comment_sign_length(text, delimiter);
    text += sign;
    do {
        size_t length = strcspn(text, delimiter == ' ' ? "\t" : "");
        csv_parse(&csv, text, length, on_text, on_row_end, &splitter);
        text += length;
        csv_parse(&csv, *text ? " " : "\n", 1, on_text, on_row_end, &splitter);
    } while (*text++);
    csv_free(&csv);
    return splitter.has_ended || sign ? make_row(&splitter, sign > 0) : NULL;
}

struct row *row_split_at_gaps(const struct row *row) {
    const char *text = row->text + comment_sign_length(row->text, ' ');
    g_auto(GStrv) names = g_regex_split_simple("(?:\t|  )[ \t]*", text + strspn(text, " \t"), 0, 0);
    g_autofree char *tabbed = g_strjoinv("\t", names);
    struct row *regrouped = split(tabbed, '\t');
    if (regrouped) {
        regrouped->line = row->line;
        regrouped->is_comment = row->is_comment;
    }
    return regrouped;
}

/* ---- What a row holds ---- */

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
    return !row->is_comment && row_count_numbers(row) >= 2;
}

/* The row's first words, in whichever column, are such as "Total" or "Max grade". A point may be
 * called "Max dip" too, so where every value is there, such a word must stand alone. */
enum summary row_summary(const struct row *row, bool starts_as_data) {
    static const char totals[] = "total totals subtotal sum summe";
    if (is_one_of(row->cells[row->count - 1], totals)) {
        return SUMMARY_SURE; /* where the labels follow the numbers */
    }
    size_t first = 0;
    while (!*row->cells[first]) {
        first++;
    }
    if (!cell_is_word(row->cells[first])) {
        return SUMMARY_NONE;
    }
    struct heading label = heading_read_words(row->cells[first]);
    if (heading_mentions(&label, totals)) {
        return heading_mentions(&label, "station") && starts_as_data ? SUMMARY_NONE : SUMMARY_SURE;
    }
    if (!starts_as_data) {
        label.name[strcspn(label.name, " ")] = '\0';
    }
    if (is_one_of(label.name, "median min max minimum maximum")) {
        return starts_as_data ? SUMMARY_OR_POINT : SUMMARY_SURE;
    }
    return is_one_of(label.name, "average avg mean count") ? SUMMARY_SURE : SUMMARY_NONE;
}

/* ---- A file into rows ---- */

static struct row *split_before_quote(const char *line, char delimiter) {
    g_autofree char *start = g_strndup(line, strcspn(line, "\""));
    return split(start, delimiter);
}

/* The one that finds data in most of the first lines, and then leaves the fewest cells of text. */
static char choose_delimiter(const struct source *source, const char *encoding) {
    static const char delimiters[] = "\t;| ,";
    int64_t scores[sizeof delimiters] = {0};
    struct source head = source_from_memory("", source->bytes, MIN(source->size, SOURCE_HEAD_SIZE));
    struct diagnostics unheeded = {0}; /* any fault is met again when the rows are read */
    struct lines lines;
    lines_open(&lines, &head, encoding, &unheeded);
    const char *line = NULL;
    for (size_t count = 0; count < ROWS_SAMPLE && (line = lines_next(&lines)); count++) {
        for (size_t i = 0; delimiters[i]; i++) {
            g_autofree struct row *row = split(line, delimiters[i]);
            row = row ? row : split_before_quote(line, delimiters[i]);
            const size_t cells = row_is_data(row) ? row->count : 0;
            scores[i] += cells ? SOURCE_HEAD_SIZE : 0; /* more than there can be cells */
            for (size_t cell = 0; cell < cells; cell++) {
                scores[i] -= *row->cells[cell] && !cell_is_value(row->cells[cell]);
            }
        }
    }
    lines_close(&lines);
    size_t best = 0;
    for (size_t i = 0; delimiters[i]; i++) {
        best = scores[i] > scores[best] ? i : best;
    }
    return (char)(scores[best] > 0 ? delimiters[best] : ',');
}

/* A quoted cell may hold line breaks, but a stray quote must not swallow rows of data. */
static bool may_be_in_quotes(const char *line, char delimiter) {
    const char *quote = strchr(line, '"');
    bool opens_another = quote && (quote == line || quote[-1] == delimiter) && quote[1] &&
                         quote[1] != '"' && quote[1] != delimiter;
    g_autofree struct row *row = split_before_quote(line, delimiter);
    return !opens_another && !row_is_data(row);
}

static struct row *read_quoted_row(struct rows *rows, const char *line) {
    g_autoptr(GString) text = g_string_new(line);
    struct row *row = NULL;
    for (int count = 0; !row && count < MAX_CELL_LINES && (line = lines_next(&rows->lines)) &&
                        may_be_in_quotes(line, rows->delimiter);
         count++) {
        g_string_append_printf(text, "\n%s", line);
        row = split(text->str, rows->delimiter);
    }
    return row;
}

static struct row *read_row(struct rows *rows) {
    struct lines *lines = &rows->lines;
    const char *line = NULL;
    for (int empties = 0; (line = lines_next(lines)); empties++) {
        const size_t number = lines->number;
        g_autofree struct row *row = split(line, rows->delimiter);
        row = row ? row : read_quoted_row(rows, line);
        if (!row) {
            (void)lines_fail_at(lines, number, "a quote opens here and is not closed");
        } else if (row->count > ROWS_MAX_CELLS) {
            (void)lines_fail(lines, "the row passes the limit of %d columns", ROWS_MAX_CELLS);
        } else if (row->count > 0) {
            row->line = number;
            return g_steal_pointer(&row);
        } else if (empties == LINES_MAX_BLANK) {
            (void)lines_fail(lines, "the empty rows pass the limit of %d in a row", empties);
        } else if (rows->delimiter != ' ' && !row->is_comment) {
            rows->empty_line = number;
        }
    }
    rows->failed = lines->failed;
    return NULL;
}

bool rows_open(struct rows *rows, struct source *source, struct diagnostics *diagnostics) {
    *rows = (struct rows){0};
    if (!lines_open(&rows->lines, source, NULL, diagnostics)) {
        return false;
    }
    rows->delimiter = choose_delimiter(source, rows->lines.encoding);
    for (size_t bytes = 0; rows->sample_count < ROWS_SAMPLE && bytes < MAX_SAMPLE_BYTES;) {
        struct row *row = read_row(rows);
        if (!row) {
            rows->is_short = true;
            break;
        }
        rows->sample[rows->sample_count++] = row;
        bytes += strlen(row->text);
    }
    return !rows->failed;
}

const struct row *rows_next(struct rows *rows) {
    if (rows->samples_used < rows->sample_count) {
        return rows->sample[rows->samples_used++];
    }
    g_free(rows->latest);
    rows->latest = read_row(rows);
    return rows->latest;
}

void rows_close(struct rows *rows) {
    while (rows->sample_count > 0) {
        g_free(rows->sample[--rows->sample_count]);
    }
    g_clear_pointer(&rows->latest, g_free);
    lines_close(&rows->lines);
}
