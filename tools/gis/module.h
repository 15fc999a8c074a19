/* What the files of the module share. */
#ifndef GIS_MODULE_H
#define GIS_MODULE_H

#include "gis/gis.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

/* One call's use of GDAL. Its settings and its handler of errors are the thread's own, and are put
 * back at its end, since a Python program may be using the same GDAL. */
struct gdal_session {
    struct gis_report *report;
    bool is_writing; /* so that an error is no fault of a file's */
    char **settings;
    char scratch[64]; /* a folder in GDAL's memory, which goes with the session */
};

void session_begin(struct gdal_session *session, struct gis_report *report);

/* Worth `is_done`, unless GDAL has reported an error. */
bool session_end(struct gdal_session *session, bool is_done);

/* Puts the reason in the report, in place of any of GDAL's, and is worth false. */
__attribute__((format(printf, 2, 3))) bool session_fail(struct gdal_session *session,
                                                        const char *format, ...);

/* `kind` is GDAL_OF_RASTER or GDAL_OF_VECTOR. `table` picks one in a GeoPackage, or is NULL. */
GDALDatasetH session_open(struct gdal_session *session, const struct gis_file *file, unsigned kind,
                          const char *table);

bool copy_from_memory(const char *path, FILE *out);

/* With east first, and its EPSG code if it has one. NULL if `text` is. */
OGRSpatialReferenceH system_for_writing(const char *text);

static inline void system_release(OGRSpatialReferenceH system) {
    if (system) {
        OSRRelease(system);
    }
}

/* For CPLFree(). NULL if `system` is. */
char *system_text(OGRSpatialReferenceH system);

/* The members of struct gis. */
bool gis_study_system(const char *text, double unit, struct gis_system *system);
char *gis_esri_text(const char *system, struct gis_report *report);
bool gis_move_points(const char *from, const char *to, struct vector3 *points, size_t count,
                     struct gis_report *report);
bool gis_is_same_system(const char *one, const char *other);
bool gis_has_raster(const struct gis_file *file);
bool gis_read_raster(const struct gis_file *file, const struct gis_raster_reader *reader,
                     struct gis_report *report);
struct gis_image *gis_start_image(const struct gis_raster *raster, struct gis_report *report);
bool gis_write_row(struct gis_image *image, uint32_t row, const float *values,
                   struct gis_report *report);
bool gis_finish_image(struct gis_image *image, FILE *out, struct gis_report *report);
bool gis_read_features(const struct gis_file *file, gis_feature_taker *take, void *context,
                       struct gis_report *report);
bool gis_write_drawing(const struct gis_drawing *drawing, FILE *out, struct gis_report *report);

#endif
