/* A libFuzzer target for the readers of surfaces, poses and paths. The first byte picks the
 * options. Whatever a reader accepts must be fit to hand to the core. */
#include "lib/read/format.h"
#include "lib/read/pose_table.h"
#include "lib/site/loaded_surface.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

static int open_as_file(const uint8_t *bytes, size_t size, char path[32]) {
    int file = memfd_create("input", 0);
    require(write(file, bytes, size) == (ssize_t)size);
    snprintf(path, 32, "/dev/fd/%d", file);
    return file;
}

static void check_map(const struct loaded_surface *surface) {
    const trundle_vehicle vehicle = {.wheelbase = Q16_ONE, .track = Q16_ONE};
    const q16 *heights = surface->map.heights.values;
    trundle_surface_scene scene;
    require(trundle_surface_prepare(&scene, &surface->map, &vehicle) == TRUNDLE_OK);
    for (size_t i = 0; i < (size_t)surface->map.columns * surface->map.rows; i++) {
        require(heights[i] == TRUNDLE_NO_HEIGHT ||
                (heights[i] >= surface->lowest - 1 && heights[i] <= surface->highest + 1));
    }
}

static void try_surface(const uint8_t *bytes, size_t size, uint8_t choice) {
    const struct read_options options = {
        .cell = {.given = choice & 2, .metres = {100, 0}},
        .heights = {{.given = choice & 4}, {.given = choice & 4, .metres = {9, 0}}},
        .skip_missing = choice & 8,
        .columns = choice & 16 ? "2,1,3" : NULL,
    };
    char path[32];
    int file = open_as_file(bytes, size, path);
    struct diagnostics diagnostics = {.note_count = 0};
    struct loaded_surface surface;
    bool loaded = surface_load(&surface, path, &options, &diagnostics);
    if (loaded && !surface_has_mesh(&surface)) {
        check_map(&surface);
    }
    require(loaded || *diagnostics.error);
    surface_free(&surface);
    close(file);
}

static void try_poses(const uint8_t *bytes, size_t size) {
    struct diagnostics diagnostics = {.note_count = 0};
    struct source source = source_from_memory("input", bytes, size);
    struct pose_list list = {.unit = unit_foot};
    require(pose_table_read(&source, &(struct read_options){.skip_missing = false}, &list,
                            &diagnostics) ||
            *diagnostics.error);
    for (size_t i = 0; i < list.count; i++) {
        require(fabs(list.poses[i].heading) < 6.3e9 && fabs(list.poses[i].steer) < 2);
    }
    free(list.poses);
}

static void try_path(const uint8_t *bytes, size_t size) {
    struct diagnostics diagnostics = {.note_count = 0};
    struct loaded_surface surface;
    require(surface_from_heights(&surface, (double[4]){0}, (struct grid){2, 2, 0, 99, 99, 99},
                                 &diagnostics));
    char name[32];
    int file = open_as_file(bytes, size, name);
    struct plan_lines path;
    bool read = path_load(&path, (struct asked_lines){.name = name}, &surface,
                          &(struct read_options){.skip_missing = false}, &diagnostics);
    require(read ? path.count >= 2 : *diagnostics.error);
    for (size_t i = 1; read && i < path.count; i++) {
        double length = norm(minus(path.points[i], path.points[i - 1]));
        require(length > 0 && isfinite(length));
    }
    free(path.points);
    surface_free(&surface);
    close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size > 0 && bytes[0] & 1) {
        (bytes[0] & 2 ? try_path : try_poses)(bytes + 1, size - 1);
    } else if (size > 0) {
        try_surface(bytes + 1, size - 1, bytes[0]);
    }
    return 0;
}
