#include "options/message.h"

#include "lib/base/text.h"
#include "options/progress.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 2, 0))) static void say(const char *place, const char *format,
                                                      va_list arguments) {
    char cause[2048];
    char line[sizeof cause * 2];
    vsnprintf(cause, sizeof cause, format, arguments);
    snprintf(line, sizeof line, "%s: %s%s", program_invocation_short_name, place, cause);
    text_make_printable(line);
    progress_end();
    fprintf(stderr, "%s\n", line);
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
}

void note_at(const char *file, size_t line, const char *format, ...) {
    char place[1024];
    if (line) {
        snprintf(place, sizeof place, "%s, line %zu: ", file, line);
    } else {
        snprintf(place, sizeof place, "%s: ", file);
    }
    va_list arguments;
    va_start(arguments, format);
    say(place, format, arguments);
    va_end(arguments);
}

bool print_diagnostics(struct diagnostics *diagnostics, bool succeeded) {
    for (size_t i = 0; i < diagnostics->note_count; i++) {
        const struct note *kept = &diagnostics->notes[i];
        note("%s%s", kept->is_warning ? "warning: " : "", kept->text);
    }
    if (!succeeded && *diagnostics->error) {
        note("%s", diagnostics->error);
    }
    diagnostics->note_count = 0;
    *diagnostics->error = '\0';
    return succeeded;
}

int finish(int status) {
    progress_end();
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return status;
    }
    if (status != EXIT_TROUBLE) {
        note("cannot write to standard output: %s", strerror(errno));
    }
    return EXIT_TROUBLE;
}
