#include "common/message.h"

#include "common/progress.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A message may quote a file, which must not be able to steer the terminal. */
static void make_printable(char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '\x7f') {
            *text = ' ';
        }
    }
}

__attribute__((format(printf, 2, 0))) static void say(const char *place, const char *format,
                                                      va_list arguments) {
    char cause[2048];
    char line[sizeof cause * 2];
    vsnprintf(cause, sizeof cause, format, arguments);
    snprintf(line, sizeof line, "%s: %s%s", program_invocation_short_name, place, cause);
    make_printable(line);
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
