/* `trundle map`: where on a surface a vehicle can stand. */
#include "lib/map/map.h"

#include "cli/commands.h"
#include "lib/site/export.h"

/* A band is rated and written before the next is begun, so that memory stays near the input's. */
struct map_run {
    const char *path;
    bool is_picture;
    struct mapping mapping;
    struct output output;
    struct raster_export raster;
    struct map_picture picture;
};

static bool choose_format(struct map_run *run) {
    const char *path = run->path ? run->path : "";
    run->is_picture = path_has_extension(path, ".png");
    return run->is_picture || path_has_extension(path, ".tif") ||
           path_has_extension(path, ".tiff") || path_has_extension(path, ".asc") ||
           is_one_of(path, "-") ||
           fail("give --out FILE.asc or FILE.tif for a GIS, or FILE.png for a picture");
}

static bool start_writing(struct map_run *run, struct diagnostics *diagnostics) {
    const struct loaded_surface *surface = &run->mapping.job->surface;
    if (run->is_picture) {
        return map_picture_start(&run->picture, &run->mapping, diagnostics);
    }
    run->raster = (struct raster_export){
        .surface = surface,
        .grid = run->mapping.grid,
        .path = run->path,
        .stream = run->output.stream,
        .unit = run->mapping.rule.value == MAP_SHARE ? NULL : surface->unit->name,
    };
    return raster_export_open(&run->raster, diagnostics);
}

static bool write_row(struct map_run *run, uint32_t row, float *values,
                      struct diagnostics *diagnostics) {
    if (run->is_picture) {
        map_picture_add_row(&run->picture, row, values);
        return true;
    }
    mapping_show(&run->mapping, values, run->mapping.grid.columns);
    return raster_export_row(&run->raster, row, values, diagnostics);
}

static bool write_bands(struct map_run *run, struct diagnostics *diagnostics) {
    const struct grid *grid = &run->mapping.grid;
    uint32_t band_rows = run->mapping.band_rows;
    float *values = diag_allocate(diagnostics, (size_t)band_rows * grid->columns, sizeof *values);
    bool written = values != NULL;
    for (uint32_t first = 0; written && first < grid->rows; first += band_rows) {
        uint32_t count = (uint32_t)lesser(band_rows, grid->rows - first);
        written = mapping_rate_band(&run->mapping, first, values, diagnostics);
        for (uint32_t i = 0; written && i < count; i++) {
            written = write_row(run, first + i, values + (size_t)i * grid->columns, diagnostics);
        }
    }
    free(values);
    return written && (run->is_picture ? map_picture_write(&run->picture, run->output.stream,
                                                           run->path, diagnostics)
                                       : raster_export_finish(&run->raster, diagnostics));
}

static bool make_map(struct map_run *run) {
    bool made =
        output_open(&run->output, run->path) &&
        print_outcome(start_writing(run, &program.context) && write_bands(run, &program.context)) &&
        output_commit(&run->output) &&
        print_outcome(raster_export_sidecars(&run->raster, &program.context));
    map_picture_free(&run->picture);
    output_abandon(&run->output);
    raster_export_close(&run->raster);
    if (made) {
        const struct loaded_surface *surface = &run->mapping.job->surface;
        note("%s: %s", surface->name, surface->description);
        mapping_summarise(&run->mapping, &program.context);
    }
    return print_outcome(made);
}

int map_command(int argc, char **argv) {
    struct map_run run = {0};
    const struct option_spec options[] = {
        {"out", "FILE", "FILE.asc or FILE.tif for a GIS, or FILE.png for a picture", option_text,
         &run.path},
        {0},
    };
    const struct command command = {
        .name = "trundle map",
        .summary = "Centres the vehicle's wheelbase on each node of a surface, turns it through "
                   "every heading, and writes how well it clears. A pose that is too steep, or "
                   "past a limit, counts as -1 m. A node with a pose off the surface has no data.",
        .options = options,
        .purposes = TRUNDLE_FOR_MAP,
        .examples = "  trundle map --surface yard --vehicle rover --out yard.png\n"
                    "  trundle map --surface yard --vehicle rover --value share --out yard.tif\n",
    };
    struct request request = {0};
    if (!request_parse(&request, &command, argc, argv) || !choose_format(&run)) {
        return EXIT_TROUBLE;
    }
    program.doing = "mapping";
    struct job job;
    bool done = job_open(&job, &request) &&
                print_outcome(mapping_open(&run.mapping, &job, &program.context)) && make_map(&run);
    job_free(&job);
    return done ? EXIT_DONE : EXIT_TROUBLE;
}
