#include "options/output.h"

#include "options/message.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

enum { MAX_DRAFTS = 8, MAX_LINKS = 40 };

/* ---- Drafts, which must not outlive the program ---- */

static volatile struct { const char *path, *target; } drafts[MAX_DRAFTS];

static void remove_drafts(void) {
    for (size_t i = 0; i < MAX_DRAFTS; i++) {
        if (drafts[i].path) {
            unlink(drafts[i].path);
        }
    }
}

static void die_tidily(int number) {
    remove_drafts();
    signal(number, SIG_DFL);
    raise(number);
}

static void guard_drafts(void) {
    static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};
    atexit(remove_drafts);
    signal(SIGXFSZ, SIG_IGN); /* so that a size limit is a failed write, like a full disk */
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        struct sigaction old;
        if (sigaction(fatal_signals[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL) {
            signal(fatal_signals[i], die_tidily);
        }
    }
}

static void relist_draft(const char *old, const char *path, const char *target) {
    for (size_t i = 0; i < MAX_DRAFTS; i++) {
        if (drafts[i].path == old) {
            drafts[i].path = path;
            drafts[i].target = target;
            return;
        }
    }
}

/* ---- Paths ---- */

static bool names_a_descriptor(const char *path) {
    return starts_with(path, "/dev/fd/") || starts_with(path, "/proc/");
}

/* The one name of the place that a path leads to. Unlike realpath, this follows a link to a file
 * that does not exist yet. NULL, with errno set, if there is no such place. */
static char *follow_links(const char *path, int hops) {
    if (names_a_descriptor(path) || g_str_has_suffix(path, "/")) {
        return g_strdup(path);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *link = g_file_read_link(path, NULL);
    if (link) {
        g_autofree char *beside = g_build_filename(folder, link, NULL);
        errno = ELOOP;
        return hops < MAX_LINKS ? follow_links(*link == '/' ? link : beside, hops + 1) : NULL;
    }
    char real[PATH_MAX];
    return realpath(folder, real) ? g_build_filename(real, name, NULL) : NULL;
}

/* ---- Opening ---- */

/* `old` is the file that it will replace, or NULL. */
static FILE *open_draft(struct output *output, const struct stat *old) {
    g_autofree char *folder = g_path_get_dirname(output->target);
    guard_drafts();
    output->draft = g_build_filename(folder, ".trundle-XXXXXX", NULL);
    relist_draft(NULL, output->draft, output->target);
    int descriptor = g_mkstemp_full(output->draft, O_RDWR, old ? 0600 : 0666);
    if (descriptor >= 0 && old) {
        fchmod(descriptor, old->st_mode & 0777); /* no harm if the file system has no modes */
    }
    return descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
}

static FILE *open_target(struct output *output) {
    struct stat old;
    if (stat(output->target, &old) != 0) {
        return errno == ENOENT ? open_draft(output, NULL) : NULL;
    }
    /* Appending leaves alone what the shell has already sent to the same place. */
    if (!S_ISREG(old.st_mode) || names_a_descriptor(output->target)) {
        return fopen(output->target, "a");
    }
    return access(output->target, W_OK) == 0 ? open_draft(output, &old) : NULL;
}

static bool cannot_write(const struct output *output) {
    return fail("cannot write to %s: %s", output->path, strerror(errno ? errno : EIO));
}

static bool spares_the_inputs(const struct output *output) {
    struct stat old;
    bool exists = (output->target ? stat(output->target, &old) : fstat(STDOUT_FILENO, &old)) == 0;
    return !exists || !diag_has_input(&program.context, &old) || fail(IS_AN_INPUT, output->path);
}

/* Two drafts for one place would leave only the later. */
static bool is_first_for_its_target(const struct output *output) {
    bool is_first = true;
    for (size_t i = 0; i < MAX_DRAFTS; i++) {
        is_first &= !drafts[i].path || strcmp(drafts[i].target, output->target) != 0;
    }
    return is_first ||
           fail("cannot write to %s twice; give each output a name of its own", output->path);
}

bool output_open(struct output *output, const char *path) {
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        *output = (struct output){.stream = stdout, .path = "standard output"};
        return spares_the_inputs(output);
    }
    *output = (struct output){.path = path, .target = follow_links(path, 0)};
    bool is_open = (output->target || cannot_write(output)) && spares_the_inputs(output) &&
                   is_first_for_its_target(output) &&
                   ((output->stream = open_target(output)) || cannot_write(output));
    if (!is_open) {
        output_abandon(output);
    }
    return is_open;
}

/* ---- Closing ---- */

static bool close_stream(struct output *output) {
    FILE *stream = g_steal_pointer(&output->stream);
    return !stream || stream == stdout || fclose(stream) == 0;
}

static bool put_in_place(struct output *output) {
    if (fflush(output->stream) != 0 || ferror(output->stream)) {
        return false;
    }
    if (!output->draft) {
        return close_stream(output);
    }
    return (fsync(fileno(output->stream)) == 0 || errno == EINVAL) && close_stream(output) &&
           rename(output->draft, output->target) == 0;
}

/* An input may have been read since it was opened. */
bool output_commit(struct output *output) {
    bool is_done = (!output->draft || spares_the_inputs(output)) &&
                   (put_in_place(output) || cannot_write(output));
    output_abandon(output);
    return is_done;
}

void output_abandon(struct output *output) {
    close_stream(output);
    if (output->draft) {
        unlink(output->draft); /* unless it has become the target */
        relist_draft(output->draft, NULL, NULL);
    }
    g_free(g_steal_pointer(&output->draft));
    g_free(g_steal_pointer(&output->target));
}
