/* A text file as rows of cells. Its first rows can be studied before it is read through. */
#ifndef COMMON_TABLE_H
#define COMMON_TABLE_H

#include "common/text_file.h"

enum { TABLE_SAMPLE_LINES = 1000 };

/* One block of memory, for free(). */
struct row {
    size_t line;     /* where it starts */
    bool is_comment; /* then the cells are what follows the comment's sign */
    size_t count;    /* up to the last cell that is not empty */
    char *text;      /* the line that it starts on */
    char *cells[];
};

struct table {
    struct text_file *file;
    char delimiter; /* ' ' is any run of spaces and tabs */
    struct row *sample[TABLE_SAMPLE_LINES];
    size_t sample_count;
    bool failed;
    struct table_reader *reader; /* private */
};

/* Chooses the delimiter and fills the sample. Borrows the file. Close the table either way. */
bool table_open(struct table *table, struct text_file *file);
void table_close(struct table *table);

/* Every row that is not blank, from the first, each valid until the next call. NULL at the end,
 * or if the table has `failed`. */
const struct row *table_next(struct table *table);

/* "" beyond the row's end. */
const char *row_cell(const struct row *row, size_t column);
size_t row_count_numbers(const struct row *row);

/* The row split again at tabs and double spaces, as suits names of several words. */
struct row *row_split_at_gaps(const struct row *row);

#endif
