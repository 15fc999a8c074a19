/* The one table of file formats. A new format is a reader and a row in format.c. */
#ifndef READ_FORMAT_H
#define READ_FORMAT_H

#include "lib/read/read_options.h"
#include "lib/read/source.h"

struct path_file;
struct profile;
struct surface;

/* A reader fills a result that its caller frees either way. */
typedef bool profile_reader(struct source *source, const struct read_options *options,
                            struct profile *profile, struct diagnostics *diagnostics);
typedef bool surface_reader(struct source *source, const struct read_options *options,
                            struct surface *surface, struct diagnostics *diagnostics);
typedef bool path_reader(struct source *source, const struct read_options *options,
                         struct path_file *path, struct diagnostics *diagnostics);

struct format {
    const char *name;                                /* to follow "this is": "a GeoTIFF" */
    bool (*recognises)(const struct source *source); /* by the bytes at hand, not by the name */
    profile_reader *read_profile;                    /* each is NULL if it holds no such thing */
    surface_reader *read_surface;
    path_reader *read_path;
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
bool surface_read(struct source *source, const struct read_options *options,
                  struct surface *surface, struct diagnostics *diagnostics);

/* The same for a path, which counts `unit` unless its file says otherwise. Free it either way. */
bool path_read(struct source *source, const struct unit *unit, const struct read_options *options,
               struct path_file *path, struct diagnostics *diagnostics);

#endif
