#include "options/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, FIRST_DRAW_MS = 500, REDRAW_MS = 100 };

static bool started, on_terminal, drawn;
static int64_t next_draw;

static int64_t milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void progress_show(const char *label, uint64_t done, uint64_t total) {
    if (!started) {
        started = true;
        on_terminal = isatty(STDERR_FILENO);
        next_draw = milliseconds() + FIRST_DRAW_MS;
    }
    if (!on_terminal || milliseconds() < next_draw) {
        return;
    }
    next_draw = milliseconds() + REDRAW_MS;
    double share = done < total ? (double)done / (double)total : 1;
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i < (int)(share * (double)BAR_WIDTH) ? '#' : '.';
    }
    fprintf(stderr, "\r%s [%s] %3d%%\033[K", label, bar, (int)(share * 100));
    drawn = true;
}

void progress_end(void) {
    if (drawn) {
        fputs("\r\033[K", stderr);
    }
    started = drawn = false;
}
