/* Small chores on strings, and keeping a user's text harmless. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Whether `word` is in a list such as "ft foot feet", in any case. */
bool is_one_of(const char *word, const char *list);

/* Cuts spaces, tabs and no-break spaces from both ends, in place. */
char *trimmed(char *text);

/* The length of `prefix` if the text starts with it, else 0. */
int starts_with(const char *text, const char *prefix);
int starts_with_any(const char *text, const char *const *prefixes, size_t count);

/* That of an XML element, without its prefix. */
const char *local_name(const char *name);

/* Whether a path ends in an extension such as ".png", in any case. */
bool path_has_extension(const char *path, const char *extension);

/* That of all but its extension. */
int path_stem_length(const char *path);

/* Adds to the string in a buffer of `size` bytes, as much as fits. */
void text_append(char *buffer, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Makes it UTF-8 that cannot steer a terminal or reorder a page: white space becomes ' ', and other
 * controls and invalid bytes become '?'. Works in place, and returns `text`. */
char *text_make_printable(char *text);
void text_copy_printable(char *buffer, size_t size, const char *text);

/* The columns that it takes on a terminal: two for a wide character, and none for an accent. */
int text_width(const char *text);

/* One printable cell of a CSV file, quoted if need be, that no spreadsheet takes for a formula. */
void text_write_csv_cell(FILE *out, const char *text);

#endif
