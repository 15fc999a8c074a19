#include "lib/read/path_file.h"

#include "lib/base/array.h"

#include <stdlib.h>

bool path_file_add(struct path_file *path, struct vector point, const char *file,
                   struct diagnostics *diagnostics) {
    if (path->count == PATH_MAX_POINTS) {
        return diag_fail_at(diagnostics, file, 0, "a path may have at most %d points",
                            PATH_MAX_POINTS);
    }
    if (path->count > 0 && norm(minus(point, path->points[path->count - 1])) < metres_of(1)) {
        path->repeats++;
        return true;
    }
    return ARRAY_PUSH(path->points, path->capacity, path->count, point) ||
           diag_no_memory(diagnostics);
}

bool path_file_finish(const struct path_file *path, const char *file,
                      struct diagnostics *diagnostics) {
    if (path->count >= 2) {
        if (path->repeats > 0) {
            diag_note_at(diagnostics, file, 0,
                         "left out %zu repeated point%s, as a double click makes", path->repeats,
                         path->repeats == 1 ? "" : "s");
        }
        return true;
    }
    if (path->repeats > 0) {
        return diag_fail_at(diagnostics, file, 0,
                            "its %zu points all repeat one place, so the path has no direction; "
                            "are they degrees, or rounded too far?",
                            path->repeats + 1);
    }
    return diag_fail_at(diagnostics, file, 0,
                        "it has %s, and a path needs two or more: where the front axle starts, and "
                        "where it goes",
                        path->count == 0 ? "no points" : "only one point");
}

void path_file_free(struct path_file *path) {
    free(path->points);
    *path = (struct path_file){0};
}
