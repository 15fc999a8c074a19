/* Small chores on strings. */
#ifndef COMMON_WORDS_H
#define COMMON_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* Whether `word` is in a list such as "ft foot feet", in any case. */
bool is_one_of(const char *word, const char *list);

/* Cuts spaces, tabs and no-break spaces from both ends, in place. */
char *trimmed(char *text);

/* The length of `prefix` if the text starts with it, else 0. */
int starts_with(const char *text, const char *prefix);
int starts_with_any(const char *text, const char *const *prefixes, size_t count);

#endif
