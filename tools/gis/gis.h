/* All that trundle asks of GDAL. It is a module, which the host library loads only for a file that
 * needs it, so it has one symbol and links nothing of trundle's.
 *
 * It opens only local files, through a short list of drivers, and leaves none behind. Coordinates
 * are a file's own numbers, east first. A coordinate system is well-known text. */
#ifndef GIS_GIS_H
#define GIS_GIS_H

#include "lib/base/vector.h"

#include <stdbool.h>
#include <stdio.h>

/* Start from zero. Each keeps its first text. */
struct gis_report {
    char error[512]; /* empty after a failure, if a callback ended the call */
    char warning[512];
    bool loses_shape;   /* the warning tells of one that is in the file, but was not read */
    size_t point_count; /* of the features that were read, as GDAL gave them */
};

#define gis_lose_shape(report, ...)                                                                \
    ((report)->loses_shape = true,                                                                 \
     (void)snprintf((report)->warning, sizeof(report)->warning, __VA_ARGS__))

struct gis_file {
    const char *path; /* or NULL, if the bytes are all of it and not only its start */
    const char *bytes;
    size_t size;
    bool is_utf8; /* of a drawing, whatever code page it names */
};

/* Zero is none. */
struct gis_system {
    char *text; /* the part in plan, for free() */
    char name[96];
    bool is_in_degrees;
    bool is_local;              /* it is not tied to the globe */
    bool counts_depth;          /* its vertical axis points down */
    double unit, vertical_unit; /* m, or 0 where it has no length */
};

/* ---- Rasters ---- */

struct gis_raster {
    double columns, rows;
    bool is_placed;
    struct vector first, across, down; /* the centre of the first pixel, and the steps from it */
    const char *system, *unit;         /* of its place, and of its levels; each may be NULL */
    double scale, offset;              /* a level is offset + scale * value */
    double no_data;                    /* or NaN */
    double white;                      /* if its values could be shades of grey; else 0 */
    bool is_picture;                   /* and they are more likely to be that than levels */
};

/* A callback returns false to end the reading. */
struct gis_raster_reader {
    const char *layer; /* the number of a band or the name of a table, if there are several */
    bool (*on_header)(void *context, const struct gis_raster *raster);
    bool (*on_row)(void *context, uint32_t row, const double *values); /* NaN where it is masked */
    void *context;
};

/* A GeoTIFF of floats, on its way to being written. */
struct gis_image;

/* ---- Vectors ---- */

enum feature_kind {
    FEATURE_POINT,
    FEATURE_LINE,
    FEATURE_AREA, /* its last point joins its first */
    FEATURE_PATCH /* an area. Patches that follow one another in a layer become their union */
};

struct feature {
    enum feature_kind kind;
    const char *layer;            /* to be written: capitals, digits and hyphens */
    const char *name;             /* any text, or NULL. As read, a drawing's line type */
    const struct vector3 *points; /* a patch's levels are not written */
    size_t count;
    int solid; /* as read: 1 for a polygon's outer ring, -1 for a hole in it, and 0 for the rest */
};

/* Curves come as short chords, an area with holes as closed lines, a missing level as NaN, and
 * one whose attribute is not a number as infinity. */
typedef bool gis_feature_taker(void *context, const struct feature *feature, const char *system);

struct gis_drawing {
    const char *ending; /* "dxf", "geojson" or "gpkg" */
    const char *system; /* or NULL */
    int dxf_unit;       /* as in $INSUNITS */
    const struct feature *features;
    size_t count;
};

/* ---- The module ---- */

struct gis {
    /* From an EPSG:N, well-known text or Arc/Info's keywords. A `unit` that is not 0 is the length
     * that the file says its coordinates count. An undefined system is none. */
    bool (*study_system)(const char *text, double unit, struct gis_system *system);
    /* As a .prj file has it, for free(). */
    char *(*esri_text)(const char *system, struct gis_report *report);
    /* In plan. With no system to move them to, they become true metres east and north of the first.
     * Sets the report's warning if the datums differ. */
    bool (*move_points)(const char *from, const char *to, struct vector3 *points, size_t count,
                        struct gis_report *report);
    bool (*is_same_system)(const char *one, const char *other);

    bool (*has_raster)(const struct gis_file *file);
    /* With no on_row, it reads only the header. */
    bool (*read_raster)(const struct gis_file *file, const struct gis_raster_reader *reader,
                        struct gis_report *report);
    struct gis_image *(*start_image)(const struct gis_raster *raster, struct gis_report *report);
    bool (*write_row)(struct gis_image *image, uint32_t row, const float *values,
                      struct gis_report *report);
    /* Frees it either way. With no stream, it only does that. */
    bool (*finish_image)(struct gis_image *image, FILE *out, struct gis_report *report);

    bool (*read_features)(const struct gis_file *file, gis_feature_taker *take, void *context,
                          struct gis_report *report);
    bool (*write_drawing)(const struct gis_drawing *drawing, FILE *out, struct gis_report *report);
};

#endif
