/* `trundle map`: where on a surface a vehicle can stand. */
#include "cli/commands.h"
#include "lib/map/picture.h"
#include "lib/site/export.h"
#include "options/message.h"
#include "options/output.h"
#include "options/progress.h"
#include "options/shared.h"

#include <stdlib.h>
#include <unistd.h>

/* A band is rated and written before the next is begun, so that memory stays near the input's. */
enum { NODES_IN_A_BAND = 1 << 16 };

enum map_format { MAP_ASC, MAP_TIF, MAP_PNG };

struct map_run {
    struct map_rating rating;
    enum map_format format;
    const char *path;
    struct output output;
    struct raster_export raster;
    struct map_picture picture;
    uint64_t rated, passed; /* nodes */
    struct diagnostics diagnostics;
};

static bool choose_format(struct map_run *run) {
    const char *path = run->path;
    if (path && (path_has_extension(path, ".tif") || path_has_extension(path, ".tiff"))) {
        run->format = MAP_TIF;
    } else if (path && path_has_extension(path, ".png")) {
        run->format = MAP_PNG;
    } else if (!path || !(path_has_extension(path, ".asc") || is_one_of(path, "-"))) {
        return fail("give --out FILE.asc or FILE.tif for a GIS, or FILE.png for a picture");
    }
    return true;
}

static void show_progress(uint64_t node, uint64_t node_count) {
    progress_show("mapping", node, node_count);
}

static bool start_writing(struct map_run *run) {
    const struct loaded_surface *surface = &run->rating.job->surface;
    if (run->format == MAP_PNG) {
        return map_picture_start(&run->picture, &run->rating, &run->diagnostics);
    }
    run->raster = (struct raster_export){
        .surface = surface,
        .grid = run->rating.grid,
        .path = run->path,
        .stream = run->output.stream,
        .unit = run->rating.value == MAP_SHARE ? NULL : surface->unit->name,
    };
    return raster_export_open(&run->raster, &run->diagnostics);
}

static bool write_row(struct map_run *run, uint32_t row, float *values) {
    const struct loaded_surface *surface = &run->rating.job->surface;
    bool is_share = run->rating.value == MAP_SHARE;
    for (uint32_t i = 0; i < run->rating.grid.columns; i++) {
        run->rated += isnan(values[i]) ? 0 : 1;
        run->passed += values[i] >= (is_share ? 1 : map_pass_mark(&run->rating));
    }
    if (run->format == MAP_PNG) {
        map_picture_add_row(&run->picture, row, values);
        return true;
    }
    for (uint32_t i = 0; i < run->rating.grid.columns && !is_share; i++) {
        values[i] = (float)surface_length_shown(surface, values[i]);
    }
    return raster_export_row(&run->raster, row, values, &run->diagnostics);
}

static bool write_bands(struct map_run *run) {
    const struct grid *map = &run->rating.grid;
    uint32_t band_rows = NODES_IN_A_BAND / map->columns + 1;
    float *values = malloc((size_t)band_rows * map->columns * sizeof *values);
    bool written = values || diag_no_memory(&run->diagnostics);
    for (uint32_t first = 0; written && first < map->rows; first += band_rows) {
        uint32_t count = (uint32_t)lesser(band_rows, map->rows - first);
        map_rate_rows(&run->rating, first, count, values);
        for (uint32_t i = 0; written && i < count; i++) {
            written = write_row(run, first + i, values + (size_t)i * map->columns);
        }
    }
    free(values);
    progress_end();
    return written;
}

static bool finish_writing(struct map_run *run) {
    if (run->format == MAP_PNG) {
        return map_picture_write(&run->picture, run->output.stream, run->path, &run->diagnostics);
    }
    return raster_export_finish(&run->raster, &run->diagnostics);
}

static void summarise(const struct map_run *run) {
    const struct job *job = run->rating.job;
    note("%s: %s", job->surface.name, job->surface.description);
    if (run->rated == 0) {
        note("the vehicle reaches off the surface from every node, so the map has no data");
    } else {
        note("%s passes in %s at %llu of the %llu nodes that have data", job->rig->name,
             run->rating.value == MAP_BEST ? "some heading" : "every heading",
             (unsigned long long)run->passed, (unsigned long long)run->rated);
    }
}

static bool make_map(struct map_run *run) {
    bool made = output_open(&run->output, run->path) &&
                print_diagnostics(&run->diagnostics,
                                  start_writing(run) && write_bands(run) && finish_writing(run));
    map_picture_free(&run->picture);
    made = made && output_commit(&run->output) &&
           print_diagnostics(&run->diagnostics,
                             raster_export_sidecars(&run->raster, &run->diagnostics));
    output_abandon(&run->output);
    raster_export_close(&run->raster);
    if (made) {
        summarise(run);
    }
    return made;
}

static bool is_complete(const struct request *request, const struct map_rating *rating) {
    if (!request->surface.name) {
        return fail("give the ground to map, as in --surface yard");
    }
    const struct surface_request *surface = &request->surface;
    if (request->at.given || surface->poses || surface->heading.given || surface->steer.given) {
        return fail("a map tries every node, unsteered: leave out --at, --poses, --heading and "
                    "--steer; --headings N sets how many headings it tries");
    }
    if (rating->margin < 0) {
        return fail("--margin must not be below 0");
    }
    return rating->headings <= MAP_MAX_HEADINGS ||
           fail("--headings: the limit is %d", MAP_MAX_HEADINGS);
}

int map_command(int argc, char **argv) {
    struct map_run run = {.rating = {.headings = 16, .show_progress = show_progress}};
    struct given_length margin = {0};
    int value = MAP_WORST;
    const struct option_spec options[] = {
        {"out", "FILE", "FILE.asc or FILE.tif for a GIS, or FILE.png for a picture", option_text,
         &run.path},
        {"headings", "N", "Try so many at each node, evenly from east (default 16)", option_count,
         &run.rating.headings},
        {"value", "worst|best|share",
         "The least clearance over the headings (default), the greatest, or the share that pass",
         option_choice, &value},
        {"margin", "LENGTH", "The least clearance that passes (default 0)", option_length, &margin},
        {0},
    };
    const struct command command = {
        .name = "trundle map",
        .summary = "Centres the vehicle's wheelbase on each node of a surface, turns it through "
                   "several headings, and writes how well it clears. A pose that is too steep, or "
                   "past a limit, counts as -1 m. A node with a pose off the surface has no data.",
        .options = options,
        .examples = "  trundle map --surface yard --vehicle rover --out yard.png\n"
                    "  trundle map --surface yard --vehicle rover --value share --out yard.tif\n",
    };
    struct request request = {0};
    if (!request_parse(&request, &command, argc, argv)) {
        return EXIT_TROUBLE;
    }
    run.rating.value = (enum map_value)value;
    run.rating.margin = decimal_to_double(margin.metres);
    if (!is_complete(&request, &run.rating) || !choose_format(&run)) {
        return EXIT_TROUBLE;
    }
    struct job job;
    run.rating.job = &job;
    bool done = job_open(&job, &request) &&
                (job.surface_scene.vehicle.underside_count > 0 ||
                 fail("the vehicle has no underside: give --vehicle, or --clearance")) &&
                print_diagnostics(&run.diagnostics,
                                  surface_grid(&job.surface, &run.rating.grid, &run.diagnostics)) &&
                make_map(&run);
    job_free(&job);
    return done ? EXIT_DONE : EXIT_TROUBLE;
}
