/* Results as files that a GIS or a CAD program opens in the right place on their site.
 *
 * The bytes go to the caller's stream, which need not seek. The name's ending picks the format. */
#ifndef SITE_EXPORT_H
#define SITE_EXPORT_H

#include "lib/site/loaded_surface.h"

#include <stdio.h>

/* ---- Rasters: .tif or .tiff is a GeoTIFF, and any other name an ESRI ASCII grid ---- */

/* Open it, give each row from the north, and finish it. Once the file is in its place, settle its
 * sidecars. Close it either way. */
struct raster_export {
    const struct loaded_surface *surface;
    struct grid grid; /* from surface_grid */
    const char *path; /* NULL or "-" has no sidecars */
    FILE *stream;
    const char *unit; /* of the values, or NULL */

    const struct gis *gis; /* this and the rest are private */
    struct gis_image *image;
    char *projection;
    bool replaces, keeps_prj;
};

/* It fails at once if GDAL is needed and missing, or if the .prj file is another file's. */
bool raster_export_open(struct raster_export *raster, struct diagnostics *diagnostics);

/* NaN is no data. */
bool raster_export_row(struct raster_export *raster, uint32_t row, const float *values,
                       struct diagnostics *diagnostics);
bool raster_export_finish(struct raster_export *raster, struct diagnostics *diagnostics);

/* Writes an ESRI grid's .prj file, and clears away those that described an earlier file. */
bool raster_export_sidecars(const struct raster_export *raster, struct diagnostics *diagnostics);
void raster_export_close(struct raster_export *raster);

/* ---- Vectors: .dxf, .geojson or .gpkg ---- */

bool is_vector_file(const char *path);

/* The features' points are local metres. They are written in the surface's own coordinates and its
 * file's units, whatever the unit of results. */
bool features_export(const struct loaded_surface *surface, const struct feature *features,
                     size_t count, const char *path, FILE *stream, struct diagnostics *diagnostics);

#endif
