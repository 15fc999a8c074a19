/* What every reader is given: a source of bytes, and options. A source is a block of memory, or the
 * start of a stream and its rest. */
#ifndef READ_SOURCE_H
#define READ_SOURCE_H

#include "lib/base/diagnostics.h"
#include "lib/base/quantity.h"

#include <stdio.h>
#include <sys/stat.h>

enum { SOURCE_HEAD_SIZE = 1 << 18 };

struct source {
    const char *name;  /* for messages */
    const char *bytes; /* all of them, or else the first SOURCE_HEAD_SIZE */
    size_t size;
    FILE *rest;  /* NULL if `bytes` is all */
    char *owned; /* private */
};

/* Borrows the name and the bytes. It need not be closed. */
struct source source_from_memory(const char *name, const void *bytes, size_t size);

/* "-" is standard input. Borrows the path. After a failure there is nothing to close. */
bool source_open(struct source *source, const char *path, struct diagnostics *diagnostics);
void source_close(struct source *source);

/* For a reader that needs all the bytes at once. More than `limit` of them are refused. */
bool source_read_all(struct source *source, size_t limit, struct diagnostics *diagnostics);

/* Its name, if it is a plain file, which can be opened again and have others beside it; or NULL. */
const char *source_path(const struct source *source);

/* ---- The files of docs/examples, compiled in so that they work by name ---- */

struct builtin {
    const char *name; /* NULL ends a list */
    const char *text; /* its first line is a comment that describes it */
};

struct catalogue {
    const char *command; /* the one that lists it: "vehicles" or "grounds" */
    const struct builtin *entries;
};

extern const struct catalogue builtin_vehicles, builtin_grounds;

/* In any case. NULL if there is none. */
const struct builtin *builtin_named(const struct catalogue *catalogue, const char *name);

/* Like source_open. A file of this name outranks a built-in, and a note says so. */
bool source_open_named(struct source *source, const struct catalogue *catalogue, const char *name,
                       struct diagnostics *diagnostics);

/* ---- A source as lines of UTF-8, whatever its encoding and line endings ---- */

enum { LINES_MAX_BYTES = 1 << 20, LINES_MAX_BLANK = 2000000 };

struct lines {
    struct source *source;
    struct diagnostics *diagnostics;
    const char *encoding;
    size_t number; /* of the last one read, from 1 */
    bool failed;
    struct line_decoder *decoder; /* private */
};

/* Borrows its arguments until it is closed, which it must be either way. The encoding is NULL
 * unless the file declares it. */
bool lines_open(struct lines *lines, struct source *source, const char *encoding,
                struct diagnostics *diagnostics);
void lines_close(struct lines *lines);

/* Ends the reading, and is worth false. */
#define lines_fail_at(lines, line, ...)                                                            \
    ((lines)->failed = true,                                                                       \
     diag_fail_at((lines)->diagnostics, (lines)->source->name, line, __VA_ARGS__))
#define lines_fail(lines, ...) lines_fail_at(lines, (lines)->number, __VA_ARGS__)

/* The next one that is not blank, without its ending. The caller may alter it until the next call.
 * NULL at the end, or if it has `failed`. */
char *lines_next(struct lines *lines);

/* In place of that: the next block of text, wherever its lines end. */
char *lines_next_block(struct lines *lines, size_t *size);

/* ---- What a file cannot always say for itself; zero leaves each to the file ---- */

enum { MARK_AUTO, MARK_POINT, MARK_COMMA };
enum { AS_AUTO, AS_POINTS, AS_CURVES, AS_GRADES, AS_RISES };

struct read_options {
    const struct unit *units[2]; /* level, then vertical */

    /* Tables */
    const char *columns; /* names or numbers, with commas between */
    int decimal_mark;
    uint32_t first_row, last_row;
    bool skip_missing;
    int as;
    struct given_length start_level; /* of grades or rises */

    const char *layer; /* which alignment or surface, where a file has several */
    bool shares_layer; /* the name may be meant for a path, walls or a ceiling, and not this file */

    /* Surfaces */
    struct given_length cell;
    struct given_length heights[2]; /* of a picture's black and white */
};

#endif
