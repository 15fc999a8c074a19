/* The way in to every reader of ground. A file's format is told from its first bytes, by the one
 * table in format.c, so a new format is a reader and a row there.
 *
 * Each call fills a result that its caller frees either way. */
#ifndef READ_FORMAT_H
#define READ_FORMAT_H

#include "lib/read/source.h"

struct profile;
struct shapes;
struct surface;

/* The format's reader, and then profile_finish. */
bool profile_read(struct source *source, const struct read_options *options,
                  struct profile *profile, struct diagnostics *diagnostics);

/* The format's reader, and then surface_finish. */
bool surface_read(struct source *source, struct surface *surface);

/* The shapes of a path or of walls, with none yet chosen. */
bool shapes_read(struct source *source, struct shapes *shapes);

#endif
