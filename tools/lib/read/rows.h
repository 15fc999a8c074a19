/* Lines of text as rows of cells. The first rows can be studied before the rest are read. */
#ifndef READ_ROWS_H
#define READ_ROWS_H

#include "lib/read/lines.h"

enum { ROWS_SAMPLE = 1000, ROWS_MAX_CELLS = 32768 };

/* One block of memory, for free(). */
struct row {
    size_t line;     /* where it starts */
    bool is_comment; /* then the cells are what follows the comment's sign */
    size_t count;    /* up to the last cell that is not empty */
    char *text;      /* the line that it starts on */
    char *cells[];
};

struct rows {
    char delimiter; /* ' ' is any run of spaces and tabs */
    struct row *sample[ROWS_SAMPLE];
    size_t sample_count;
    bool failed;
    struct row_reader *reader; /* private */
};

/* Chooses the delimiter and fills the sample. Borrows its arguments. Close the rows either way. */
bool rows_open(struct rows *rows, struct source *source, struct diagnostics *diagnostics);
void rows_close(struct rows *rows);

/* Every row that is not blank, from the first, each valid until the next call. NULL at the end,
 * or if the rows have `failed`. */
const struct row *rows_next(struct rows *rows);

/* "" beyond the row's end. */
const char *row_cell(const struct row *row, size_t column);

/* A slope such as 5% counts as one. */
size_t row_count_numbers(const struct row *row);

/* Two numbers, and not a comment. */
bool row_is_data(const struct row *row);

/* The row split again at tabs and double spaces, as suits names of several words. */
struct row *row_split_at_gaps(const struct row *row);

#endif
