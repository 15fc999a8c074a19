#include "options/output.h"

#include "lib/base/text.h"
#include "lib/read/source.h"
#include "options/message.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_DRAFTS = 8, MAX_LINKS = 40 };

/* ---- Drafts, which must not outlive the program ---- */

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
static char *volatile drafts[MAX_DRAFTS];

static void remove_drafts(void) {
    for (size_t i = 0; i < MAX_DRAFTS; i++) {
        if (drafts[i]) {
            unlink(drafts[i]);
        }
    }
}

static void die_tidily(int number) {
    remove_drafts();
    signal(number, SIG_DFL);
    raise(number);
}

static void guard_drafts(void) {
    static bool guarded;
    if (guarded) {
        return;
    }
    guarded = true;
    atexit(remove_drafts);
    signal(SIGXFSZ, SIG_IGN); /* so that a size limit is a failed write, like a full disk */
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        struct sigaction old;
        if (sigaction(fatal_signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL) {
            signal(fatal_signals[i], die_tidily);
        }
    }
}

static void relist_draft(const char *old, char *new) {
    for (size_t i = 0; i < MAX_DRAFTS; i++) {
        if (drafts[i] == old) {
            drafts[i] = new;
            return;
        }
    }
}

/* ---- Paths ---- */

/* `name` in the folder of `path`. */
static char *beside(const char *path, const char *name) {
    const char *slash = strrchr(path, '/');
    int folder = slash && name[0] != '/' ? (int)(slash - path) + 1 : 0;
    char *joined = NULL;
    return asprintf(&joined, "%.*s%s", folder, path, name) < 0 ? NULL : joined;
}

static bool names_a_descriptor(const char *path) {
    return starts_with(path, "/dev/fd/") || starts_with(path, "/proc/");
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static char *follow_links(const char *path) {
    char *target = strdup(path);
    for (int hops = 0; target && hops < MAX_LINKS; hops++) {
        char link[PATH_MAX];
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0 || names_a_descriptor(target)) {
            return target;
        }
        link[length] = '\0';
        char *next = beside(target, link);
        free(target);
        target = next;
    }
    free(target);
    errno = ELOOP;
    return NULL;
}

/* ---- Opening and closing ---- */

static mode_t default_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static FILE *open_draft(struct output *output, mode_t mode) {
    guard_drafts();
    char *draft = beside(output->target, ".trundle-XXXXXX");
    if (!draft) {
        return NULL;
    }
    relist_draft(NULL, draft);
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        relist_draft(draft, NULL);
        free(draft);
        return NULL;
    }
    output->draft = draft;
    fchmod(descriptor, mode); /* may fail on a file system with no modes, which does no harm */
    return fdopen(descriptor, "w");
}

static FILE *open_target(struct output *output) {
    struct stat old;
    if (stat(output->target, &old) != 0) {
        return errno == ENOENT ? open_draft(output, default_mode()) : NULL;
    }
    /* Appending leaves alone what the shell has already sent to the same place. */
    if (!S_ISREG(old.st_mode) || names_a_descriptor(output->target)) {
        return fopen(output->target, "a");
    }
    return access(output->target, W_OK) == 0 ? open_draft(output, old.st_mode & 0777) : NULL;
}

static bool give_up(struct output *output) {
    note("cannot write to %s: %s", output->path, strerror(errno ? errno : EIO));
    output_abandon(output);
    return false;
}

/* ---- Nothing is lost ---- */

static bool spares_the_inputs(const struct output *output) {
    struct stat old;
    bool exists = (output->target ? stat(output->target, &old) : fstat(STDOUT_FILENO, &old)) == 0;
    return !exists || !source_was_read(&old) ||
           fail("cannot write to %s: it is one of the inputs; choose another name", output->path);
}

/* Two drafts for one place would leave only the later. */
static bool is_first_for_its_target(const struct output *output) {
    static char places[MAX_DRAFTS][PATH_MAX + NAME_MAX + 2];
    char *folder = beside(output->target, ".");
    char *real = folder ? realpath(folder, NULL) : NULL;
    const char *slash = strrchr(output->target, '/');
    char place[sizeof places[0]];
    snprintf(place, sizeof place, "%s/%s", real ? real : "", slash ? slash + 1 : output->target);
    free(folder);
    free(real);
    bool is_first = true;
    for (size_t i = 0; i < MAX_DRAFTS; i++) {
        if (drafts[i] == output->draft) {
            memcpy(places[i], place, sizeof place);
        } else if (drafts[i] && strcmp(places[i], place) == 0) {
            is_first = false;
        }
    }
    return is_first ||
           fail("cannot write to %s twice; give each output a name of its own", output->path);
}

bool output_open(struct output *output, const char *path) {
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        *output = (struct output){.stream = stdout, .path = "standard output"};
        return spares_the_inputs(output);
    }
    *output = (struct output){.path = path, .target = follow_links(path)};
    output->stream = output->target ? open_target(output) : NULL;
    if (!output->target || !output->stream) {
        return give_up(output);
    }
    if (!spares_the_inputs(output) || (output->draft && !is_first_for_its_target(output))) {
        output_abandon(output);
        return false;
    }
    return true;
}

static bool close_stream(struct output *output) {
    FILE *stream = output->stream;
    output->stream = NULL;
    return !stream || stream == stdout || fclose(stream) == 0;
}

static void forget_paths(struct output *output) {
    relist_draft(output->draft, NULL);
    free(output->draft);
    free(output->target);
    output->draft = output->target = NULL;
}

bool output_commit(struct output *output) {
    if (output->draft && !spares_the_inputs(output)) { /* one may have been read since it opened */
        output_abandon(output);
        return false;
    }
    if (fflush(output->stream) != 0 || ferror(output->stream)) {
        return give_up(output);
    }
    if (output->draft && fsync(fileno(output->stream)) != 0 && errno != EINVAL) {
        return give_up(output);
    }
    if (!close_stream(output) || (output->draft && rename(output->draft, output->target) != 0)) {
        return give_up(output);
    }
    forget_paths(output);
    return true;
}

void output_abandon(struct output *output) {
    close_stream(output);
    if (output->draft) {
        unlink(output->draft);
    }
    forget_paths(output);
}
