/* The GDAL commands that mend a raster which is not read. Each ends a message, writes fixed.tif,
 * and can be pasted into a shell whatever the file is called. */
#ifndef READ_GDAL_ADVICE_H
#define READ_GDAL_ADVICE_H

#include "lib/read/grid.h"

struct advice {
    char text[1400];
};

/* To a square of at most `side` nodes. */
struct advice advise_cutting(const char *file, double columns, double rows, double side);

/* To the UTM zone of a longitude and latitude. `is_unnamed` is for degrees that the file does not
 * declare. */
struct advice advise_projecting(const char *file, struct vector degrees, bool is_unnamed);

/* To square cells, north up, with a value for no data. A `cell` of 0 leaves their size to GDAL. */
struct advice advise_resampling(const char *file, double cell);

/* To the first band, as 32-bit floats. */
struct advice advise_converting(const char *file);

/* From the points of a table to this grid. `names` are the headings of its east, north and
 * elevation, which GDAL calls field_1 and so on where there is no header. */
struct advice advise_gridding(const char *file, const char *const names[3],
                              const struct grid *grid);

#endif
