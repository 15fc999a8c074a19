/* The verdict of `trundle check`, for a person. */
#ifndef CLI_CHECK_TEXT_H
#define CLI_CHECK_TEXT_H

#include "cli/check/result.h"

void check_print_text(const struct check_result *result);

/* ---- Its parts, for a verdict on any ground ---- */

/* The lines that follow the verdict's own. The caveat may be empty. */
void print_cautions(const struct diagnostics *warnings, const char *caveat);

/* print_diagnostics. Warnings stand beside a verdict that is text, so a terminal need not show them
 * twice. */
bool print_notes(bool verdict_is_text, struct diagnostics *diagnostics, bool succeeded);

void print_row(const char *name, const char *value);

/* Ends a list that was cut short. */
void print_rest(size_t count, size_t listed);

#endif
