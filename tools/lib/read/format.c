#include "lib/read/format.h"

#include "lib/base/text.h"
#include "lib/read/profile.h"
#include "lib/read/surfaces/readers.h"

#include <string.h>

struct format {
    const char *name; /* to follow "this is": "a GeoTIFF" */

    /* A file has the format if each of these that is given holds. A | parts alternatives. */
    const char *starts, *mentions; /* of its opening */
    bool (*passes)(const struct source *source, const char *opening);

    /* Each is NULL if the format holds no such thing. */
    bool (*read_profile)(struct source *source, const struct read_options *options,
                         struct profile *profile, struct diagnostics *diagnostics);
    bool (*read_surface)(struct source *source, struct surface *surface);
    bool (*read_shapes)(struct source *source, struct shapes *shapes);
    const char *advice; /* for what it is not read as */
};

/* These have no mark of their own, and are known by their names. */
static bool is_raw_raster(const struct source *source, const char *opening) {
    const char *ending = strrchr(source->name, '.');
    return ending && (is_one_of(ending, ".bil .bip .bsq .flt .sdat .hgt .dt0 .dt1 .dt2 .adf") ||
                      (is_one_of(ending, ".dem") && strcspn(opening, "\n") >= 800));
}

static bool is_shapefile(const struct source *source, const char *opening) {
    (void)opening;
    return source->size >= 8 && memcmp(source->bytes, "\0\0\x27\x0a\0\0\0\0", 8) == 0;
}

static bool is_esri_grid(const struct source *source, const char *opening) {
    (void)source;
    char header[512];
    snprintf(header, sizeof header, "%.500s", opening);
    return strcasestr(header, "ncols") || strcasestr(header, "xllc");
}

#define RASTER .read_surface = raster_read
#define VECTORS(reader) .read_surface = vector_surface_read, .read_shapes = (reader)
#define IN_DEGREES "its coordinates are degrees: project them to metres, and save them as CSV"
#define AS_CSV "save its stations and levels as CSV"

/* The first that fits is taken, and the last fits anything. */
static const struct format formats[] = {
    {"a GeoTIFF", "II*|MM*|II+|MM+", RASTER},
    {"a PNG", "\x89PNG", RASTER},
    {"a raster", "EHFA_HEADER_TAG", RASTER},
    {"a raster", .passes = is_raw_raster, RASTER},
    {"LandXML", "<", "<LandXML|:LandXML", .read_profile = landxml_profile_read,
     .read_surface = landxml_surface_read, .read_shapes = landxml_alignments_read},
    {"KML", "<", "<kml", VECTORS(kml_read), .advice = IN_DEGREES},
    {"GPX", "<", "<gpx", VECTORS(gpx_read), .advice = IN_DEGREES},
    {"a GDAL file that points at other files", "<", "<VRTDataset|<OGRVRT|<GDAL_WM",
     .advice = "give the data itself, as gdal_translate or ogr2ogr writes it"},
    {"XML or HTML", "<", "</", .advice = AS_CSV},
    {"GeoJSON", "{", "\"coordinates\"|\"Feature", VECTORS(geojson_read), .advice = AS_CSV},
    {"JSON", "{", .advice = AS_CSV},
    {"JSON", "[", "],|\":", .advice = AS_CSV},
    {"an OpenCRG road", .mentions = "$CT\n|$CT\r|$CT |$ROAD_CRG|$KD_DEFINITION|$KD_Definition",
     .advice = "export its heights as a grid or a section"},
    {"a workbook or a ZIP archive", "PK\3\4", .advice = "save the sheet as CSV, or unpack it"},
    {"an Excel workbook", "\xd0\xcf\x11\xe0", .advice = "save the sheet as CSV"},
    {"compressed with gzip", "\x1f\x8b", .advice = "unpack it with gunzip"},
    {"PDF", "%PDF-", .advice = AS_CSV},
    {"a CAD drawing", "0|9", "\nSECTION|\rSECTION", VECTORS(dxf_read), .advice = AS_CSV},
    {"a binary CAD drawing", "AC10|AutoCAD Binary DXF",
     .advice = "save it as an ASCII DXF, or its points as CSV"},
    {"a LAS point cloud", "LASF",
     .advice = "export its ground points as text, or a grid or a section of them"},
    {"a shapefile", .passes = is_shapefile, VECTORS(vector_read), .advice = AS_CSV},
    {"FlatGeobuf", "fgb\3fgb", VECTORS(vector_read), .advice = AS_CSV},
    {"a GeoPackage", "SQLite format 3", .read_surface = geopackage_read, .read_shapes = vector_read,
     .advice = AS_CSV},
    {"a Surfer grid", "DSAA|DSBB|DSRB", RASTER},
    {"a GRASS grid", "north:", "cols:", .advice = AS_CSV},
    {"an ESRI ASCII grid", .passes = is_esri_grid, .read_surface = esri_grid_read},
    {"a table of text", .read_profile = profile_table_read, .read_surface = surface_table_read,
     .read_shapes = line_table_read},
};

/* Whether one of the alternatives is in the text, or at its very start. */
static bool has_any(const char *text, const char *alternatives, bool at_start) {
    for (size_t length = 0; *alternatives; alternatives += length + (alternatives[length] == '|')) {
        length = strcspn(alternatives, "|");
        if (memmem(text, at_start ? strnlen(text, length) : strlen(text), alternatives, length)) {
            return true;
        }
    }
    return false;
}

/* A file's opening leaves out zeros, so that any form of Unicode reads as ASCII, and starts after
 * any byte-order mark and white space. */
static const struct format *format_of(const struct source *source) {
    char room[1 << 14] = "";
    for (size_t i = 0, length = 0; i < source->size && length + 1 < sizeof room; i++) {
        room[length] = source->bytes[i];
        length += source->bytes[i] != '\0';
    }
    const char *opening = room + strspn(room, " \t\r\n\xef\xbb\xbf\xfe\xff");
    const struct format *format = formats;
    while ((format->starts && !has_any(opening, format->starts, true)) ||
           (format->mentions && !has_any(opening, format->mentions, false)) ||
           (format->passes && !format->passes(source, opening))) {
        format++;
    }
    return format;
}

bool profile_read(struct source *source, const struct read_options *options,
                  struct profile *profile, struct diagnostics *diagnostics) {
    const struct format *format = format_of(source);
    if (!format->read_profile && format->advice) {
        return diag_fail_at(diagnostics, source->name, 0,
                            "this is %s, which is not read as a profile; %s", format->name,
                            format->advice);
    }
    if (!format->read_profile) {
        return diag_fail_at(
            diagnostics, source->name, 0,
            "this is %s, which holds a surface and not a profile; give it as {surface}",
            format->name);
    }
    profile->file = source->name;
    if (!format->read_profile(source, options, profile, diagnostics)) {
        return false;
    }
    if (options->start_level.given && !profile->reading.has_start_level) {
        return diag_fail_at(diagnostics, source->name, 0,
                            "it has levels of its own, and {start-level} is for grades or rises");
    }
    if (options->layer && !profile->reading.has_layer) {
        return diag_fail_at(diagnostics, source->name, 0, "this is %s, and {layer} is for LandXML",
                            format->name);
    }
    return profile_finish(profile, diagnostics);
}

/* Advice to save a profile as CSV is no help with a surface or a line. */
static bool refuse_in_plan(const struct source *source, const char *wanted, const char *forms,
                           struct diagnostics *diagnostics) {
    const struct format *format = format_of(source);
    bool has_advice = format->advice && strcmp(format->advice, AS_CSV) != 0;
    return diag_fail_at(diagnostics, source->name, 0, "this is %s, which is not read as %s; %s%s",
                        format->name, wanted, has_advice ? format->advice : "export it as ",
                        has_advice ? "" : forms);
}

bool surface_read(struct source *source, struct surface *surface) {
    const struct format *format = format_of(source);
    surface->form = format->name;
    return format->read_surface
               ? format->read_surface(source, surface) && surface_finish(surface)
               : refuse_in_plan(source, "a surface", "a GeoTIFF, LandXML, DXF or CSV",
                                surface->diagnostics);
}

bool shapes_read(struct source *source, struct shapes *shapes) {
    const struct format *format = format_of(source);
    shapes->form = format->name;
    return format->read_shapes
               ? format->read_shapes(source, shapes)
               : refuse_in_plan(source, "lines", "GeoJSON, a GeoPackage, DXF or CSV",
                                shapes->diagnostics);
}
