/* The viewer's dealings with the system: signals, threads, and files that it names itself. */
#include "view/viewer.h"

#include <limits.h>
#include <signal.h>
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

static void *do_work(void *argument) {
    struct worker *worker = argument;
    worker->work(worker->context);
    worker->finished = true;
    return NULL;
}

void worker_start(struct worker *worker, void (*work)(void *context), void *context) {
    *worker = (struct worker){.work = work, .context = context, .running = true};
    worker->threaded = pthread_create(&worker->thread, NULL, do_work, worker) == 0;
    if (!worker->threaded) {
        do_work(worker);
    }
}

bool worker_has_ended(struct worker *worker, bool wait) {
    if (!worker->running || !(wait || worker->finished)) {
        return false;
    }
    if (worker->threaded) {
        pthread_join(worker->thread, NULL);
    }
    worker->running = false;
    return true;
}

bool worker_cancel(struct worker *worker) {
    worker->cancelled = true;
    return worker_has_ended(worker, true);
}

bool worker_goes_on(void *worker, double share) {
    (void)share;
    return !((struct worker *)worker)->cancelled && !interrupted();
}

struct phrase unused_name(const char *stem, const char *extension) {
    struct phrase name = phrase("%s.%s", stem, extension);
    struct stat found;
    for (unsigned i = 2; lstat(name.text, &found) == 0; i++) {
        name = phrase("%s-%u.%s", stem, i, extension);
    }
    return name;
}

void print_whole_path(const char *name) {
    char path[PATH_MAX];
    puts(realpath(name, path) != NULL ? path : name);
    (void)fflush(stdout);
}
