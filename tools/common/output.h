/* Output files that appear whole or not at all.
 *
 * Bytes go to a hidden file beside the target, which replaces the target on commit. It is removed
 * at exit, and on a fatal signal unless the program handles that signal itself. A symbolic link is
 * followed. A device or pipe, such as /dev/stdout, is written directly. */
#ifndef COMMON_OUTPUT_H
#define COMMON_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

struct output {
    FILE *stream; /* write here; output_commit finds any error */
    const char *path;
    char *target, *draft; /* private */
};

/* NULL or "-" is standard output. Open before long work, so that a bad path fails early. */
bool output_open(struct output *output, const char *path);

/* Each of these closes it. Abandoning one that is closed, or zeroed, does nothing. */
bool output_commit(struct output *output);
void output_abandon(struct output *output);

/* Whether a path ends in an extension such as ".png", in any case. */
bool path_has_extension(const char *path, const char *extension);

#endif
