/* Where a program's errors and notes end up, and its exit statuses. A program's function that
 * returns false (or NULL) has already said why, so its caller only passes the failure on. */
#ifndef OPTIONS_MESSAGE_H
#define OPTIONS_MESSAGE_H

#include "lib/base/array.h"
#include "lib/base/diagnostics.h"

enum {
    EXIT_DONE = 0,
    EXIT_CHECK_FAILED = 1, /* a check or comparison said no */
    EXIT_TROUBLE = 2       /* bad usage, bad input or failed I/O */
};

/* Each writes one line to standard error, after the program's name. Line 0 means the whole file. */
void note(const char *format, ...) PRINTF_LIKE(1);
void note_at(const char *file, size_t line, const char *format, ...) PRINTF_LIKE(3);

/* The same, worth false: `return fail("...")`. */
#define fail(...) (note(__VA_ARGS__), failure())
#define fail_at(...) (note_at(__VA_ARGS__), failure())

/* Prints the notes and the error that a library left, forgets them, and returns `succeeded`:
 * `return print_diagnostics(&diagnostics, profile_read(..., &diagnostics))`. */
bool print_diagnostics(struct diagnostics *diagnostics, bool succeeded);

/* Return this from main: `status`, or EXIT_TROUBLE if standard output could not be written. */
int finish(int status);

#endif
