/* Holds what a reader says to what is expected. */
#ifndef TESTS_FORMATS_SUPPORT_H
#define TESTS_FORMATS_SUPPORT_H

#include "lib/base/array.h"
#include "lib/base/diagnostics.h"
#include "lib/base/text.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

/* Whether the notes and the error hold `expected`, or both are empty. If not, it shows them. */
static inline bool was_said(const char *input, const struct diagnostics *diagnostics,
                            const char *expected) {
    char said[8192] = "";
    for (size_t i = 0; i < diagnostics->note_count; i++) {
        const struct note note = note_of(diagnostics, i);
        text_append(said, sizeof said, "%s%s\n", note.is_warning ? "warning: " : "", note.text);
    }
    text_append(said, sizeof said, "%s", diagnostics->error);
    bool matches = *expected ? strstr(said, expected) != NULL : !*said;
    if (!matches) {
        print_error("for:\n%.300s\nexpected: %s\nbut said: %s\n\n", input, expected, said);
    }
    return matches;
}

#endif
