#include "lib/site/export.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <errno.h>
#include <unistd.h>

enum { NO_DATA = -9999 };

/* ---- The files beside a raster ----
 *
 * A .prj file serves every file of the same stem, so roads.prj may be that of roads.shp. */

/* The endings of files that a GIS would place by a new .prj file, and of those that only may have
 * one of their own already. */
#define PLACED_BY_PRJ "shp asc bil bip bsq flt sdat grd dem"
#define MAY_OWN_PRJ PLACED_BY_PRJ " csv tsv txt xyz dxf dwg las laz tfw pgw jgw wld"

static bool is_geotiff(const char *path) {
    return path && (path_has_extension(path, ".tif") || path_has_extension(path, ".tiff"));
}

static bool is_file_name(const char *path) {
    struct stat file;
    return path && strcmp(path, "-") != 0 && (stat(path, &file) != 0 || S_ISREG(file.st_mode));
}

/* Another file of the same stem, with one of those endings, for g_free(); or NULL. */
static char *find_namesake(const char *path, const char *endings) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *own = g_path_get_basename(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    size_t stem = (size_t)path_stem_length(own);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        if (strncmp(name, own, stem) == 0 && name[stem] == '.' && strcmp(name, own) != 0 &&
            is_one_of(name + stem + 1, endings)) {
            return g_strdup(name);
        }
    }
    return NULL;
}

/* Whether the .prj file that is there already names the surface's system. */
static bool prj_suits(const struct raster_export *raster) {
    const struct gis_system *own = &raster->surface->file.system;
    struct gis_system named = {0};
    struct diagnostics unheeded = {.note_count = 0};
    bool is_same =
        own->text &&
        system_read(&named, &(struct system_claim){.beside = raster->path}, NULL, &unheeded) &&
        named.text && systems_agree(&named, own);
    free(named.text);
    return is_same;
}

static bool plan_prj(struct raster_export *raster, struct diagnostics *diagnostics) {
    const char *system = raster->surface->file.system.text;
    const struct gis *gis = system ? gis_load(raster->path, diagnostics) : NULL;
    struct gis_report report = {0};
    raster->projection = gis ? gis->esri_text(system, &report) : NULL;
    if (system && !gis_tell(raster->projection != NULL, &report, raster->path, diagnostics)) {
        return false;
    }
    char prj[PATH_MAX];
    bool exists = find_prj(raster->path, prj);
    raster->replaces = access(raster->path, F_OK) == 0;
    raster->keeps_prj = exists ? prj_suits(raster) : !system;
    g_autofree char *other = find_namesake(raster->path, exists ? MAY_OWN_PRJ : PLACED_BY_PRJ);
    return raster->keeps_prj || !other ||
           diag_fail(diagnostics,
                     "%s would share %s with %s, which is not in the same coordinate system; give "
                     "it another name, or write a .tif",
                     raster->path, prj, other);
}

/* One that no earlier map can have left is put aside, under the first name that is free. */
static bool clear_prj(const struct raster_export *raster, const char *prj,
                      struct diagnostics *diagnostics) {
    if (raster->replaces) {
        return unlink(prj) == 0;
    }
    char aside[PATH_MAX + 16];
    int number = 0;
    do {
        snprintf(aside, sizeof aside, "%s.~%d~", prj, ++number);
    } while (access(aside, F_OK) == 0);
    diag_note(diagnostics, "%s does not describe %s, and is now %s", prj, raster->path, aside);
    return rename(prj, aside) == 0;
}

bool raster_export_sidecars(const struct raster_export *raster, struct diagnostics *diagnostics) {
    static const char *const additions[] = {".aux.xml", ".ovr", ".msk"};
    char path[PATH_MAX];
    bool done = true;
    if (!is_file_name(raster->path)) {
        return true;
    }
    for (size_t i = 0; done && i < COUNT_OF(additions); i++) {
        snprintf(path, sizeof path, "%s%s", raster->path, additions[i]);
        done = unlink(path) == 0 || errno == ENOENT;
    }
    if (done && !is_geotiff(raster->path) && !raster->keeps_prj) {
        done = (!find_prj(raster->path, path) || clear_prj(raster, path, diagnostics)) &&
               (!raster->projection || g_file_set_contents(path, raster->projection, -1, NULL));
    }
    return done || diag_fail(diagnostics, "cannot renew %s: %s", path, strerror(errno));
}

/* ---- Rasters ---- */

static void write_esri_header(FILE *out, const struct grid *grid) {
    fprintf(out, "ncols %u\nnrows %u\nxllcorner %.15g\nyllcorner %.15g\n", grid->columns,
            grid->rows, grid->west - grid->cell / 2,
            grid->north - grid->row_cell * (grid->rows - 0.5));
    if (fabs(grid->cell / grid->row_cell - 1) < 1e-9) {
        fprintf(out, "cellsize %.15g\n", grid->cell);
    } else {
        fprintf(out, "dx %.15g\ndy %.15g\n", grid->cell, grid->row_cell);
    }
    fprintf(out, "NODATA_value %d\n", NO_DATA);
}

bool raster_export_open(struct raster_export *raster, struct diagnostics *diagnostics) {
    const struct grid *grid = &raster->grid;
    if (!is_geotiff(raster->path)) {
        if (is_file_name(raster->path) && !plan_prj(raster, diagnostics)) {
            return false;
        }
        write_esri_header(raster->stream, grid);
        return true;
    }
    const struct gis_raster header = {.columns = grid->columns,
                                      .rows = grid->rows,
                                      .first = {grid->west, grid->north},
                                      .across = {grid->cell, 0},
                                      .down = {0, -grid->row_cell},
                                      .system = raster->surface->file.system.text,
                                      .unit = raster->unit,
                                      .no_data = NO_DATA};
    struct gis_report report = {0};
    raster->gis = gis_load(raster->path, diagnostics);
    raster->image = raster->gis ? raster->gis->start_image(&header, &report) : NULL;
    return gis_tell(raster->image != NULL, &report, raster->path, diagnostics);
}

bool raster_export_row(struct raster_export *raster, uint32_t row, const float *values,
                       struct diagnostics *diagnostics) {
    struct gis_report report = {0};
    if (raster->image) {
        return gis_tell(raster->gis->write_row(raster->image, row, values, &report), &report,
                        raster->path, diagnostics);
    }
    for (uint32_t i = 0; i < raster->grid.columns; i++) {
        fprintf(raster->stream, "%.*f%c", isnan(values[i]) ? 0 : 5,
                isnan(values[i]) ? (double)NO_DATA : values[i],
                i + 1 < raster->grid.columns ? ' ' : '\n');
    }
    return !ferror(raster->stream) ||
           diag_fail(diagnostics, "cannot write to %s: %s",
                     is_file_name(raster->path) ? raster->path : "the output", strerror(errno));
}

bool raster_export_finish(struct raster_export *raster, struct diagnostics *diagnostics) {
    struct gis_report report = {0};
    struct gis_image *image = raster->image;
    raster->image = NULL;
    return !image || gis_tell(raster->gis->finish_image(image, raster->stream, &report), &report,
                              raster->path, diagnostics);
}

void raster_export_close(struct raster_export *raster) {
    if (raster->image) {
        (void)raster->gis->finish_image(raster->image, NULL, &(struct gis_report){0});
    }
    free(raster->projection);
    raster->image = NULL;
    raster->projection = NULL;
}

/* ---- Vectors ---- */

bool is_vector_file(const char *path) {
    return strrchr(path, '.') && is_one_of(strrchr(path, '.'), ".dxf .geojson .gpkg");
}

bool features_export(const struct loaded_surface *surface, const struct feature *features,
                     size_t count, const char *path, FILE *stream,
                     struct diagnostics *diagnostics) {
    const struct surface *file = &surface->file;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += features[i].count;
    }
    struct feature *placed = calloc(count + 1, sizeof *placed);
    struct vector3 *points = calloc(total + 1, sizeof *points);
    const struct gis *gis = gis_load(path, diagnostics);
    bool written = gis && ((placed && points) || diag_no_memory(diagnostics));
    struct vector3 *point = points;
    for (size_t i = 0; written && i < count; i++) {
        placed[i] = features[i];
        placed[i].points = point;
        for (const struct vector3 *local = features[i].points;
             local < features[i].points + features[i].count; local++) {
            struct vector at = scaled(surface_to_own(surface, local->x, local->z),
                                      1 / unit_in_metres(file->units[0]));
            double level = (double)surface->origin_elevation + local->y;
            *point++ = (struct vector3){at.x, at.y, level / unit_in_metres(file->units[1])};
        }
    }
    struct gis_drawing drawing = {strrchr(path, '.') + 1, file->system.text,
                                  file->system.is_in_degrees ? 0 : dxf_code_of(file->units[0]),
                                  placed, count};
    struct gis_report report = {0};
    written = written &&
              gis_tell(gis->write_drawing(&drawing, stream, &report), &report, path, diagnostics);
    free(placed);
    free(points);
    return written;
}
