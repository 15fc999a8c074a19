/* Output files that appear whole or not at all.
 *
 * Bytes go to a hidden file beside the target, which replaces the target on commit. It is removed
 * at exit, and on a fatal signal unless the program handles that signal itself. A symbolic link is
 * followed. A device or pipe, such as /dev/stdout, is written directly. An input of the program's
 * context is never written, under any name, and nor is one file written twice. */
#ifndef OPTIONS_OUTPUT_H
#define OPTIONS_OUTPUT_H

#include "lib/base/text.h"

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

#endif
