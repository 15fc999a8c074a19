/* A source as a stream that can seek, for the libraries that read pictures. A file is read where it
 * lies; only a pipe is first taken into memory. */
#ifndef READ_SEEKABLE_H
#define READ_SEEKABLE_H

#include "lib/read/source.h"

/* At the first byte. NULL after a failure. */
FILE *seekable_open(struct source *source, struct diagnostics *diagnostics);
void seekable_close(const struct source *source, FILE *stream);

#endif
