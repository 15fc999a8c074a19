/* Finds a table's header, its row of units and the start of its data, among titles and comments. */
#ifndef READ_HEADER_H
#define READ_HEADER_H

#include "lib/read/rows.h"

/* The indices are into the sample of rows. */
struct header {
    const struct row *names, *units; /* each may be NULL */
    const char *line;                /* the names as written, to know them if they repeat */
    size_t unnamed;                  /* leading columns that the names leave out */
    size_t end;                      /* the first row after the names and units */
    size_t data;                     /* the first row of data; sample_count if there is none */
    struct row *regrouped;           /* private */
};

struct header header_find(const struct rows *rows);
void header_free(struct header *header);

/* Whether a column has numbers from this row on, and no more words than those. */
bool rows_hold_numbers(const struct rows *rows, size_t first, size_t column);

#endif
