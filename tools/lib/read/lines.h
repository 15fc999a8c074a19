/* A source as lines of UTF-8, whatever its encoding and line endings, in constant memory. */
#ifndef READ_LINES_H
#define READ_LINES_H

#include "lib/read/source.h"

enum { LINES_MAX_BYTES = 1 << 20, LINES_MAX_BLANK = 2000000 };

struct lines {
    size_t number; /* of the last one read, from 1 */
    bool failed;
    struct line_decoder *decoder; /* private */
};

/* Borrows both until it is closed, which it must be either way. */
bool lines_open(struct lines *lines, struct source *source, struct diagnostics *diagnostics);
void lines_close(struct lines *lines);

/* The next one that is not blank, without its ending. The caller may alter it until the next call.
 * NULL at the end, or if it has `failed`. */
char *lines_next(struct lines *lines);

#endif
