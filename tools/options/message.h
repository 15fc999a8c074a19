/* Where a program's errors, notes and progress end up, and its exit statuses. Its function that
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
void note_at(const char *file, size_t line, const char *format, ...) PRINTF_LIKE(3);
#define note(...) note_at(NULL, 0, __VA_ARGS__)

/* The same, worth false: `return fail("...")`. */
#define fail(...) (note(__VA_ARGS__), failure())
#define fail_at(...) (note_at(__VA_ARGS__), failure())

/* For calls of the host library from the main thread. */
extern struct program {
    trundle_context context;
    const char *doing;   /* the label of that context's progress bar, or NULL for none */
    bool hides_warnings; /* since the result will show them */
} program;

/* Prints the notes and the error that a call left there, forgets them, and returns `succeeded`:
 * `return print_outcome(job_load(&job, &request, &program.context))`. */
bool print_outcome(bool succeeded);

/* The same for another context, whose inputs become the program's. */
bool print_diagnostics(struct diagnostics *diagnostics, bool succeeded);

/* A bar on standard error, drawn only on a terminal and only once work proves slow. It is cheap
 * enough to call for every pose, from one thread. A message wipes it, as progress_end does. */
void progress_show(const char *label, uint64_t done, uint64_t total);
void progress_end(void);

/* Return this from main: `status`, or EXIT_TROUBLE if standard output could not be written. */
int finish(int status);

#endif
