/* The viewer's dealings with the system: signals, threads, and files that it names itself. */
#include "view/viewer.h"

#include <signal.h>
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
    *worker = (struct worker){.work = work, .context = context};
    worker->thread = g_thread_new("search", do_work, worker);
}

bool worker_has_ended(struct worker *worker, bool wait) {
    const bool ends = worker->thread != NULL && (wait || worker->finished);
    if (ends) {
        g_thread_join(g_steal_pointer(&worker->thread));
    }
    return ends;
}

void worker_cancel(struct worker *worker) {
    worker->cancelled = true;
    (void)worker_has_ended(worker, true);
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
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    puts(path);
    (void)fflush(stdout);
}

struct phrase save_table(struct viewer *viewer, const char *stem,
                         void (*write)(const struct viewer *viewer, FILE *out)) {
    const struct phrase name = unused_name(stem, "csv");
    struct output output = {0};
    if (output_open(&output, name.text)) {
        write(viewer, output.stream);
        if (output_commit(&output)) {
            viewer->notice = phrase("saved as %s", name.text);
            print_whole_path(name.text);
            return name;
        }
    }
    viewer->notice = phrase("%s could not be written; the terminal says why", name.text);
    return (struct phrase){""};
}
