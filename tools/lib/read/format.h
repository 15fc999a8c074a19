/* The one table of file formats. A new format is a reader and a row in format.c. */
#ifndef READ_FORMAT_H
#define READ_FORMAT_H

#include "lib/read/source.h"

struct profile;
struct shapes;
struct surface;

/* A reader fills a result that its caller frees either way. */
typedef bool profile_reader(struct source *source, const struct read_options *options,
                            struct profile *profile, struct diagnostics *diagnostics);
typedef bool surface_reader(struct source *source, struct surface *surface);
typedef bool shapes_reader(struct source *source, struct shapes *shapes);

struct format {
    const char *name;                                /* to follow "this is": "a GeoTIFF" */
    bool (*recognises)(const struct source *source); /* by the bytes at hand, not by the name */
    profile_reader *read_profile;                    /* each is NULL if it holds no such thing */
    surface_reader *read_surface;
    shapes_reader *read_shapes;
    const char *advice; /* for a format that is known, but not read */
};

/* The first that recognises it. The last, a table of text, takes anything. */
const struct format *format_of(const struct source *source);

/* Says what the file is and what to do with it, since it is not `wanted` ("a profile"). False. */
bool format_refuse(const struct source *source, const char *wanted,
                   struct diagnostics *diagnostics);

/* Reads a profile in any format, and finishes it. */
bool profile_read(struct source *source, const struct read_options *options,
                  struct profile *profile, struct diagnostics *diagnostics);

/* The same for a surface. */
bool surface_read(struct source *source, struct surface *surface);

/* The shapes of a path or of walls, with none yet chosen. */
bool shapes_read(struct source *source, struct shapes *shapes);

#endif
