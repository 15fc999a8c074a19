/* The readers of surfaces and lines, for the table of formats, and what they share. */
#ifndef READ_SURFACES_READERS_H
#define READ_SURFACES_READERS_H

#include "lib/read/surface.h"

/* Each fills a result that its caller frees either way. */
bool raster_read(struct source *source, struct surface *surface);
bool esri_grid_read(struct source *source, struct surface *surface);
bool geopackage_read(struct source *source, struct surface *surface);
bool vector_surface_read(struct source *source, struct surface *surface);
bool surface_table_read(struct source *source, struct surface *surface);
bool landxml_surface_read(struct source *source, struct surface *surface);

bool vector_read(struct source *source, struct shapes *shapes);
bool dxf_read(struct source *source, struct shapes *shapes);
bool geojson_read(struct source *source, struct shapes *shapes);
bool gpx_read(struct source *source, struct shapes *shapes);
bool kml_read(struct source *source, struct shapes *shapes);
bool line_table_read(struct source *source, struct shapes *shapes);
bool landxml_alignments_read(struct source *source, struct shapes *shapes);

struct profile;

bool landxml_profile_read(struct source *source, const struct read_options *options,
                          struct profile *profile, struct diagnostics *diagnostics);

/* Of a surface or of shapes. It is worth false. */
#define read_fail(subject, ...)                                                                    \
    diag_fail_at((subject)->diagnostics, (subject)->file, 0, __VA_ARGS__)

/* ---- GDAL, and files beside a file ---- */

enum { GIS_MAX_BYTES_IN_MEMORY = 1 << 30 };

/* gis_load, with the file as it lies, or else all the bytes of a pipe. */
const struct gis *gis_load_for(struct source *source, struct gis_file *file,
                               struct diagnostics *diagnostics);

/* Whether there is a file with the source's name and this added to it. */
bool has_sidecar(const struct source *source, const char *addition);

/* ---- Building a surface ---- */

/* system_read, and then surface_settle_units. The claim needs no unit. A system that is not
 * understood is refused, unless the options or the file give the units. */
bool surface_take_system(struct surface *surface, struct system_claim claim);

/* Sets the grid's size, unless it is too large or too small, and makes no room for it. */
bool surface_size_grid(struct surface *surface, double columns, double rows);

/* For a file with no coordinates: the options give the cell, and the south-west node is at 0,0. */
bool surface_place_bare_grid(struct surface *surface);

/* From the file's numbers. The point must have a level. */
bool surface_add_file_point(struct surface *surface, struct vector3 point);

/* If this level, in metres, is a code for "no data" that is far from all others, refuses the file,
 * or drops its nodes and sets the flag if the options skip what is missing. */
bool surface_drop_lone_code(struct surface *surface, double level, bool *has_dropped);

/* Sets the frame, from the extent and the coordinate system. */
bool surface_find_frame(struct surface *surface);

/* Delaunay's triangles of the points, in plan, with each of the breaks as edges. */
bool surface_triangulate(struct surface *surface);

/* A raster's values on their way into a surface. */
struct raster_filler {
    struct surface *surface;
    struct source *source;
    struct gis_raster header;
    bool is_upside_down;
};

bool raster_start(void *filler, const struct gis_raster *header);
bool raster_take_row(void *filler, uint32_t row, const double *values);
bool raster_read_by_gdal(struct raster_filler *filler, const struct gis_raster_reader *reader);

/* ---- Layers ---- */

/* Whether a name is the options' layer, or in their list of layers, in any case. */
bool layer_is_asked(const struct read_options *options, const char *name);

/* Starts a shape, to which shapes_add_point adds. `system` may be NULL. */
bool shapes_start(struct shapes *shapes, enum feature_kind kind, const char *layer,
                  const char *system);
bool shapes_add_point(struct shapes *shapes, struct vector3 point);

#endif
