#include "lib/read/source.h"

#include "lib/base/array.h"

#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* ---- The files that this process has read, so that it never writes over one ---- */

struct file_identity {
    dev_t device;
    ino_t inode;
};

static pthread_mutex_t inputs_lock = PTHREAD_MUTEX_INITIALIZER;
static struct file_identity *inputs;
static size_t input_count, input_capacity;

static bool remember_input(FILE *stream) {
    struct stat file;
    if (fstat(fileno(stream), &file) != 0 || !S_ISREG(file.st_mode) || source_was_read(&file)) {
        return true;
    }
    pthread_mutex_lock(&inputs_lock);
    bool kept = ARRAY_PUSH(inputs, input_capacity, input_count,
                           (struct file_identity){file.st_dev, file.st_ino});
    pthread_mutex_unlock(&inputs_lock);
    return kept;
}

bool source_was_read(const struct stat *file) {
    bool found = false;
    pthread_mutex_lock(&inputs_lock);
    for (size_t i = 0; i < input_count && !found; i++) {
        found = inputs[i].device == file->st_dev && inputs[i].inode == file->st_ino;
    }
    pthread_mutex_unlock(&inputs_lock);
    return found;
}

/* ---- Reading ---- */

struct source source_from_memory(const char *name, const void *bytes, size_t size) {
    return (struct source){.name = name, .bytes = bytes, .size = size};
}

static void close_rest(struct source *source) {
    if (source->rest && source->rest != stdin) {
        fclose(source->rest);
    }
    source->rest = NULL;
}

static bool read_up_to(struct source *source, size_t size, struct diagnostics *diagnostics) {
    char *bytes = realloc(source->owned, size);
    if (!bytes) {
        return diag_no_memory(diagnostics);
    }
    source->bytes = source->owned = bytes;
    source->size += fread(bytes + source->size, 1, size - source->size, source->rest);
    if (ferror(source->rest)) {
        return diag_fail(diagnostics, "cannot read %s: %s", source->name, strerror(errno));
    }
    if (source->size < size) {
        close_rest(source);
    }
    return true;
}

bool source_open(struct source *source, const char *path, struct diagnostics *diagnostics) {
    bool is_piped = strcmp(path, "-") == 0;
    *source = (struct source){.name = is_piped ? "standard input" : path,
                              .rest = is_piped ? stdin : fopen(path, "rb")};
    if (!source->rest) {
        return diag_fail(diagnostics, "cannot read %s: %s", path, strerror(errno));
    }
    bool opened = remember_input(source->rest) ? read_up_to(source, SOURCE_HEAD_SIZE, diagnostics)
                                               : diag_no_memory(diagnostics);
    if (!opened) {
        source_close(source);
    }
    return opened;
}

void source_close(struct source *source) {
    close_rest(source);
    free(source->owned);
    source->bytes = source->owned = NULL;
    source->size = 0;
}

const char *source_path(const struct source *source) {
    struct stat file;
    return source->owned && stat(source->name, &file) == 0 && S_ISREG(file.st_mode) ? source->name
                                                                                    : NULL;
}

bool source_read_all(struct source *source, size_t limit, struct diagnostics *diagnostics) {
    struct stat file;
    bool has_size =
        source->rest && fstat(fileno(source->rest), &file) == 0 && S_ISREG(file.st_mode);
    uint64_t expected = has_size ? (uint64_t)file.st_size : 0;
    while (source->rest && source->size <= limit && expected <= limit) {
        uint64_t size = expected >= source->size ? expected : 2 * (uint64_t)source->size;
        if (!read_up_to(source, (size < limit ? (size_t)size : limit) + 1, diagnostics)) {
            return false;
        }
    }
    return (source->size <= limit && expected <= limit) ||
           diag_fail_at(diagnostics, source->name, 0, "the file passes the limit of %zu MiB",
                        limit >> 20);
}
