/* A path in plan, from a table of east and north or from a GeoJSON line. */
#ifndef READ_PATH_FILE_H
#define READ_PATH_FILE_H

#include "lib/base/diagnostics.h"
#include "lib/base/units.h"
#include "lib/base/vector.h"

enum { PATH_MAX_POINTS = 250000 };

struct path_file {
    struct vector *points; /* east and north, m: two or more, and no two neighbours the same */
    size_t count, capacity;
    size_t repeats;          /* points that were left out, being the same as the one before */
    const struct unit *unit; /* that the file counts */
    const char *format;      /* "a table" or "a GeoJSON line" */
    int epsg;                /* of the coordinates, if the file says; else 0 */
};

/* What to do with a file that holds no path that can be read. */
#define PATH_ADVICE "save a line as GeoJSON, or a table with the headings east and north"

/* For a reader: adds a point in metres, and then checks that they make a path. */
bool path_file_add(struct path_file *path, struct vector point, const char *file,
                   struct diagnostics *diagnostics);
bool path_file_finish(const struct path_file *path, const char *file,
                      struct diagnostics *diagnostics);

void path_file_free(struct path_file *path);

#endif
