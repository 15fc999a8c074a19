#include "options/message.h"

#include "lib/base/text.h"

#include <errno.h>
#include <unistd.h>

/* ---- Progress ---- */

enum { FIRST_DRAW = 500000, REDRAW = 100000 }; /* microseconds */

static struct {
    bool is_started, is_on_terminal, is_drawn;
    int64_t next_draw;
} bar;

void progress_show(const char *label, uint64_t done, uint64_t total) {
    static const char full[] = "##############################";
    static const char empty[] = "..............................";
    if (!bar.is_started) {
        bar.is_started = true;
        bar.is_on_terminal = isatty(STDERR_FILENO);
        bar.next_draw = g_get_monotonic_time() + FIRST_DRAW;
    }
    if (bar.is_on_terminal && g_get_monotonic_time() >= bar.next_draw) {
        double share = done < total ? (double)done / (double)total : 1;
        int filled = (int)(share * (double)strlen(full));
        fprintf(stderr, "\r%s [%.*s%s] %3d%%\033[K", label, filled, full, empty + filled,
                (int)(share * 100));
        bar.next_draw = g_get_monotonic_time() + REDRAW;
        bar.is_drawn = true;
    }
}

void progress_end(void) {
    if (bar.is_drawn) {
        fputs("\r\033[K", stderr);
    }
    bar.is_started = bar.is_drawn = false;
}

static bool show_share(void *user, double share) {
    (void)user;
    if (program.doing) {
        progress_show(program.doing, (uint64_t)(1000 * share), 1000);
    }
    return true;
}

struct program program = {.context.progress = show_share};

/* ---- Messages ---- */

void note_at(const char *file, size_t line, const char *format, ...) {
    char text[4096] = "";
    if (file) {
        text_append(text, sizeof text, line ? "%.1000s, line %zu: " : "%.1000s: ", file, line);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + strlen(text), sizeof text - strlen(text), format, arguments);
    va_end(arguments);
    progress_end();
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, text_make_printable(text));
}

bool print_diagnostics(struct diagnostics *diagnostics, bool succeeded) {
    progress_end();
    for (size_t i = 0; i < diagnostics->note_count; i++) {
        struct note kept = note_of(diagnostics, i);
        if (!(kept.is_warning && program.hides_warnings && succeeded)) {
            note("%s%s", kept.is_warning ? "warning: " : "", kept.text);
        }
    }
    if (!succeeded && *diagnostics->error) {
        note("%s", diagnostics->error);
    }
    diag_keep_inputs(&program.context, diagnostics);
    diagnostics->note_count = 0;
    *diagnostics->error = '\0';
    return succeeded;
}

bool print_outcome(bool succeeded) {
    return print_diagnostics(&program.context, succeeded);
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
