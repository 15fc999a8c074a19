/* The bytes that a reader is given: a block of memory, or the start of a stream and its rest. */
#ifndef READ_SOURCE_H
#define READ_SOURCE_H

#include "lib/base/diagnostics.h"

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

/* Whether source_open has opened this file, under any name, at any time in this process. */
bool source_was_read(const struct stat *file);

/* For a reader that needs all the bytes at once. More than `limit` of them are refused. */
bool source_read_all(struct source *source, size_t limit, struct diagnostics *diagnostics);

/* Whether the bytes at hand start with these, or have this text within the first 4 KiB. */
bool source_starts_with(const struct source *source, const char *bytes, size_t size);
bool source_mentions(const struct source *source, const char *text);

#endif
