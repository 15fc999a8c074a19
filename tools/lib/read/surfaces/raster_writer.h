/* Rasters that a GIS opens in the right place, written a row at a time from the north. */
#ifndef READ_RASTER_WRITER_H
#define READ_RASTER_WRITER_H

#include "lib/base/diagnostics.h"
#include "lib/read/grid.h"
#include "lib/read/projection.h"
#include "lib/read/surfaces/tiff_file.h"

enum raster_format { RASTER_ESRI, RASTER_GEOTIFF };

/* It must stay where it is while it is open. */
struct raster_writer {
    /* The caller's. */
    enum raster_format format;
    FILE *stream;     /* it keeps its own errors; for a GeoTIFF, it must be able to seek */
    const char *name; /* for messages */
    struct grid grid;
    const struct projection *projection; /* an ESRI grid's goes in a .prj file, by the caller */
    const char *unit;                    /* of the values, or NULL */

    /* Private. */
    struct tiff_file file;
    float *samples;
    uint32_t rows_written;
};

/* Close it either way. */
bool raster_open(struct raster_writer *writer, struct diagnostics *diagnostics);

/* NaN is no data. */
bool raster_write_row(struct raster_writer *writer, const float *values,
                      struct diagnostics *diagnostics);

/* After the last row. */
bool raster_finish(struct raster_writer *writer, struct diagnostics *diagnostics);

void raster_close(struct raster_writer *writer);

#endif
