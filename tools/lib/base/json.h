/* JSON by Jansson, with numbers as the other outputs print them. */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "lib/base/diagnostics.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* The number that a text such as "0.10000" spells, which json_write gives back digit for digit.
 * An empty text is null. */
json_t *json_decimal(const char *text);

/* The digits of such a number; NULL for any other value. */
const char *json_decimal_text(const json_t *value);

/* Rounded to so many decimals; null if it is not finite. */
json_t *json_rounded(double value, int decimals);

/* A user's text, made printable. NULL is null. */
json_t *json_text(const char *text);

/* The texts of the warnings among the notes. */
json_t *json_warnings(const struct diagnostics *notes);

/* Writes the value, on one line if `indent` is 0, with no line ending, and releases it. False if
 * memory ran out, here or before: the value may be NULL. The stream keeps its own errors. */
bool json_write(FILE *out, json_t *value, unsigned indent);

#endif
