/* The one way in which the host library reports: an error, notes and progress. None of it prints.
 * This is the trundle_context of its public header.
 *
 * A function that can fail takes a `struct diagnostics *` last, and returns false (or NULL) with
 * the error set. In a format, {name} stands for a setting, as in "choose with {columns} 2,3", and
 * is spelt as its option. */
#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include "lib/host.h"

#include <glib.h>
#include <sys/stat.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

enum { DIAGNOSTICS_MAX_NOTES = 32, DIAGNOSTICS_MAX_INPUTS = 48 };

/* Start from zero. It may be copied, and has nothing to free. Its texts are printable UTF-8. */
struct diagnostics {
    char error[2048]; /* the first; empty if there is none */
    size_t note_count;
    char note_texts[6144];                  /* one after another: see note_of */
    bool is_warning[DIAGNOSTICS_MAX_NOTES]; /* half the room is kept for these */

    struct {
        dev_t device;
        ino_t inode;
    } inputs[DIAGNOSTICS_MAX_INPUTS]; /* the files that were read, which no output may replace */
    size_t input_count;

    trundle_on_progress *progress; /* or NULL */
    void *user;
};

struct note {
    bool is_warning; /* it casts doubt on the result, and belongs beside a verdict */
    const char *text;
};

struct note note_of(const struct diagnostics *diagnostics, size_t index);

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR };

/* The text starts "FILE, line N: ". Line 0 means the whole file, and `file` may be NULL. */
void diag_add(struct diagnostics *diagnostics, enum severity severity, const char *file,
              size_t line, const char *format, ...) PRINTF_LIKE(5);

#define diag_note_at(diagnostics, ...) diag_add(diagnostics, SEVERITY_NOTE, __VA_ARGS__)
#define diag_warn_at(diagnostics, ...) diag_add(diagnostics, SEVERITY_WARNING, __VA_ARGS__)
#define diag_note(diagnostics, ...) diag_note_at(diagnostics, NULL, 0, __VA_ARGS__)
#define diag_warn(diagnostics, ...) diag_warn_at(diagnostics, NULL, 0, __VA_ARGS__)

/* These are worth false: `return diag_fail(diagnostics, "...")`. */
#define diag_fail_at(diagnostics, ...)                                                             \
    (diag_add(diagnostics, SEVERITY_ERROR, __VA_ARGS__), failure())
#define diag_fail(diagnostics, ...) diag_fail_at(diagnostics, NULL, 0, __VA_ARGS__)
#define diag_no_memory(diagnostics) diag_fail(diagnostics, "out of memory")

static inline bool failure(void) {
    return false;
}

/* A row of a table of things that may be wrong. */
struct possible_fault {
    bool applies;
    const char *text;
};

/* Fails with the first that applies. `file` is as for diag_add. */
bool diag_rule_out(struct diagnostics *diagnostics, const char *file,
                   const struct possible_fault *faults, size_t count);

/* Adds the notes and the inputs of another, but for repeats; or its inputs alone. */
void diag_keep_notes(struct diagnostics *diagnostics, const struct diagnostics *from);
void diag_keep_inputs(struct diagnostics *diagnostics, const struct diagnostics *from);

void diag_add_input(struct diagnostics *diagnostics, const struct stat *file);
bool diag_has_input(const struct diagnostics *diagnostics, const struct stat *file);
#define IS_AN_INPUT "cannot write to %s: it is one of the inputs; choose another name"

/* Tells of progress, from the caller's thread alone. It fails if the work is cancelled. */
bool diag_progress(struct diagnostics *diagnostics, double share);

/* calloc, which says if memory runs out. A count of 0 is no failure. */
void *diag_allocate(struct diagnostics *diagnostics, size_t count, size_t size);

#endif
