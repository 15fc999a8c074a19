#include "lib/read/gdal_advice.h"

#include "lib/base/text.h"

#include <string.h>

#define WARP "gdalwarp -r bilinear -ot Float32 -dstnodata -9999"
#define APPEND(advice, ...) text_append((advice)->text, sizeof(advice)->text, __VA_ARGS__)

/* One word of a shell command, which may follow a prefix such as CSV: directly. */
static void append_quoted(struct advice *advice, const char *text) {
    APPEND(advice, "'");
    for (; *text; text++) {
        if (*text == '\'') {
            APPEND(advice, "'\\''");
        } else {
            APPEND(advice, "%c", *text);
        }
    }
    APPEND(advice, "'");
}

static struct advice with_files(struct advice advice, const char *file) {
    APPEND(&advice, " %s", *file == '-' ? "./" : "");
    append_quoted(&advice, file);
    APPEND(&advice, " %s", strstr(file, "fixed.tif") ? "fixed2.tif" : "fixed.tif");
    return advice;
}

struct advice advise_cutting(const char *file, double columns, double rows, double side) {
    struct advice advice = {""};
    APPEND(&advice, "cut out the part that you need, as with: gdal_translate -srcwin 0 0 %.0f %.0f",
           lesser(columns, side), lesser(rows, side));
    return with_files(advice, file);
}

struct advice advise_projecting(const char *file, struct vector degrees, bool is_unnamed) {
    double zone = 1 + floor(fmod(degrees.x + 540, 360) / 6);
    struct advice advice = {""};
    APPEND(&advice, "put it in true metres with: " WARP "%s -t_srs EPSG:%.0f",
           is_unnamed ? " -s_srs EPSG:4326" : "", (degrees.y >= 0 ? 32600 : 32700) + zone);
    return with_files(advice, file);
}

struct advice advise_resampling(const char *file, double cell) {
    struct advice advice = {"resample it with: " WARP};
    if (cell > 0) {
        APPEND(&advice, " -tr %.6g %.6g", cell, cell);
    }
    return with_files(advice, file);
}

struct advice advise_converting(const char *file) {
    struct advice advice = {"if its first band holds the levels, take that with: gdal_translate "
                            "-b 1 -ot Float32 -colorinterp gray -co NBITS=32"};
    return with_files(advice, file);
}

struct advice advise_gridding(const char *file, const char *const names[3],
                              const struct grid *grid) {
    struct advice advice = {"make a grid of them with: ogr2ogr"};
    for (int i = 0; i < 3; i++) {
        APPEND(&advice, " -oo %c_POSSIBLE_NAMES=", "XYZ"[i]);
        append_quoted(&advice, names[i]);
    }
    APPEND(&advice, " -oo MERGE_SEPARATOR=YES points.fgb CSV:");
    append_quoted(&advice, file);
    double west = grid->west - grid->cell / 2;
    double north = grid->north + grid->cell / 2;
    APPEND(&advice,
           " && gdal_grid -a linear:radius=0:nodata=-9999 -txe %.15g %.15g -tye %.15g %.15g "
           "-outsize %u %u points.fgb fixed.tif",
           west, west + grid->cell * grid->columns, north, north - grid->cell * grid->rows,
           grid->columns, grid->rows);
    return advice;
}
