/* Text files as people save them: UTF-8 or UTF-16 with or without a byte-order mark, or
 * Windows-1252, with any line ending. Lines come out as UTF-8, in constant memory. */
#ifndef COMMON_TEXT_FILE_H
#define COMMON_TEXT_FILE_H

#include <stdbool.h>
#include <stdio.h>

struct text_file;

/* "-" is standard input. */
struct text_file *text_file_open(const char *path);

/* Borrows the bytes and the name. */
struct text_file *text_file_from_memory(const char *name, const void *bytes, size_t size);

/* The next line, without its ending, which the caller may alter until the next call. NULL at the
 * end, or after a failure. */
char *text_file_next(struct text_file *file);

bool text_file_failed(const struct text_file *file);
const char *text_file_name(const struct text_file *file);
size_t text_file_line(const struct text_file *file); /* the last one read, from 1 */

/* Takes NULL too. */
void text_file_close(struct text_file *file);

#endif
