#include "lib/read/surfaces/seekable.h"

#include <stdint.h>

enum { MAX_PIPED_BYTES = 1 << 30 };

FILE *seekable_open(struct source *source, struct diagnostics *diagnostics) {
    if (source->rest && ftello(source->rest) == (off_t)source->size &&
        fseeko(source->rest, 0, SEEK_SET) == 0) {
        return source->rest;
    }
    if (!source_read_all(source, MAX_PIPED_BYTES, diagnostics)) {
        return NULL;
    }
    FILE *stream = fmemopen((void *)(uintptr_t)source->bytes, source->size, "rb");
    if (!stream) {
        diag_add(diagnostics, SEVERITY_ERROR, NULL, 0, "out of memory");
    }
    return stream;
}

void seekable_close(const struct source *source, FILE *stream) {
    if (stream && stream != source->rest) {
        fclose(stream);
    }
}
