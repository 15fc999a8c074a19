/* Messages and exit statuses. A function of these tools that returns false (or NULL) has already
 * said why, so its caller only passes the failure on. */
#ifndef COMMON_MESSAGE_H
#define COMMON_MESSAGE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    EXIT_DONE = 0,
    EXIT_CHECK_FAILED = 1, /* a check or comparison said no */
    EXIT_TROUBLE = 2       /* bad usage, bad input or failed I/O */
};

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Each writes one line to standard error, after the program's name. Line 0 means the whole file. */
void note(const char *format, ...) PRINTF_LIKE(1);
void note_at(const char *file, size_t line, const char *format, ...) PRINTF_LIKE(3);

/* The same, worth false: `return fail("...")`. */
#define fail(...) (note(__VA_ARGS__), failure())
#define fail_at(...) (note_at(__VA_ARGS__), failure())

static inline bool failure(void) {
    return false;
}

/* Return this from main: `status`, or EXIT_TROUBLE if standard output could not be written. */
int finish(int status);

#endif
