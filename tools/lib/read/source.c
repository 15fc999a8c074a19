#include "lib/read/source.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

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
    struct stat file;
    if (fstat(fileno(source->rest), &file) == 0 && S_ISREG(file.st_mode)) {
        diag_add_input(diagnostics, &file);
    }
    bool opened = read_up_to(source, SOURCE_HEAD_SIZE, diagnostics);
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
