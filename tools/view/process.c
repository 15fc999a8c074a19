/* The viewer's dealings with the shell: signals, and files that it names itself. */
#include "options/message.h"
#include "view/viewer.h"

#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static atomic_int caught;

static void remember(int number) {
    caught = number;
}

void interrupt_catch(void) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    const struct sigaction action = {.sa_handler = remember};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction old;
        /* Under nohup, a hang-up stays ignored. */
        if (signals[i] != SIGHUP ||
            (sigaction(SIGHUP, NULL, &old) == 0 && old.sa_handler != SIG_IGN)) {
            sigaction(signals[i], &action, NULL);
        }
    }
}

bool interrupted(void) {
    return caught != 0;
}

void interrupt_pass_on(void) {
    if (caught != 0) {
        (void)signal(caught, SIG_DFL);
        (void)raise(caught);
    }
}

struct file_name unused_name(const char *stem, const char *extension) {
    struct file_name name;
    struct stat found;
    (void)snprintf(name.text, sizeof name.text, "%s.%s", stem, extension);
    for (unsigned i = 2; lstat(name.text, &found) == 0; i++) {
        (void)snprintf(name.text, sizeof name.text, "%s-%u.%s", stem, i, extension);
    }
    return name;
}

void print_whole_path(const struct file_name *name) {
    char path[PATH_MAX];
    puts(realpath(name->text, path) != NULL ? path : name->text);
    (void)fflush(stdout);
}
