#include "lib/read/format.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/profile.h"
#include "lib/read/surfaces/readers.h"

#include <string.h>

#define STARTS_WITH(source, literal) source_starts_with(source, literal, sizeof(literal) - 1)

/* The first character that is not white space or part of a byte-order mark. */
static char first_character(const struct source *source) {
    for (size_t i = 0; i < source->size; i++) {
        if (!strchr(" \t\r\n\xef\xbb\xbf\xfe\xff", source->bytes[i])) {
            return source->bytes[i];
        }
    }
    return '\0';
}

static bool is_tiff(const struct source *source) {
    return STARTS_WITH(source, "II*\0") || STARTS_WITH(source, "MM\0*") ||
           STARTS_WITH(source, "II+\0") || STARTS_WITH(source, "MM\0+");
}

static bool is_png(const struct source *source) {
    return STARTS_WITH(source, "\x89PNG");
}

/* Most of these have no mark of their own, and are known by their names. */
static bool is_other_raster(const struct source *source) {
    const char *ending = strrchr(source->name, '.');
    return STARTS_WITH(source, "EHFA_HEADER_TAG") ||
           (ending && is_one_of(ending, ".bil .bip .bsq .flt .sdat .hgt .dt0 .dt1 .dt2 .adf")) ||
           (ending && is_one_of(ending, ".dem") && source->size > 1024 &&
            !memchr(source->bytes, '\n', 800));
}

static bool is_virtual(const struct source *source) {
    return first_character(source) == '<' &&
           (source_mentions(source, "<VRTDataset") || source_mentions(source, "<OGRVRT") ||
            source_mentions(source, "<GDAL_WM"));
}

static bool is_opencrg(const struct source *source) {
    return STARTS_WITH(source, "$CT") || source_mentions(source, "$ROAD_CRG") ||
           source_mentions(source, "$KD_DEFINITION") || source_mentions(source, "$KD_Definition");
}

static bool is_kml(const struct source *source) {
    return first_character(source) == '<' && source_mentions(source, "<kml");
}

static bool is_gpx(const struct source *source) {
    return first_character(source) == '<' && source_mentions(source, "<gpx");
}

static bool is_markup(const struct source *source) {
    return first_character(source) == '<' && source_mentions(source, "</");
}

static bool is_json(const struct source *source) {
    char first = first_character(source);
    return first == '{' ||
           (first == '[' && (source_mentions(source, "],") || source_mentions(source, "\":")));
}

static bool is_geojson(const struct source *source) {
    return first_character(source) == '{' &&
           (source_mentions(source, "\"coordinates\"") || source_mentions(source, "\"Feature"));
}

static bool is_zip(const struct source *source) {
    return STARTS_WITH(source, "PK\3\4");
}

static bool is_old_workbook(const struct source *source) {
    return STARTS_WITH(source, "\xd0\xcf\x11\xe0");
}

static bool is_gzip(const struct source *source) {
    return STARTS_WITH(source, "\x1f\x8b");
}

static bool is_pdf(const struct source *source) {
    return STARTS_WITH(source, "%PDF-");
}

static bool is_dxf(const struct source *source) {
    char first = first_character(source); /* of the code that opens a section, or a comment */
    return (first == '0' || first == '9') &&
           (source_mentions(source, "\nSECTION") || source_mentions(source, "\rSECTION"));
}

static bool is_binary_drawing(const struct source *source) {
    return STARTS_WITH(source, "AC10") || STARTS_WITH(source, "AutoCAD Binary DXF");
}

static bool is_flatgeobuf(const struct source *source) {
    return STARTS_WITH(source, "fgb\3fgb");
}

static bool is_point_cloud(const struct source *source) {
    return STARTS_WITH(source, "LASF");
}

static bool is_shapefile(const struct source *source) {
    return STARTS_WITH(source, "\0\0\x27\x0a\0\0\0\0");
}

static bool is_geopackage(const struct source *source) {
    return STARTS_WITH(source, "SQLite format 3");
}

static bool is_surfer_grid(const struct source *source) {
    return STARTS_WITH(source, "DSAA") || STARTS_WITH(source, "DSBB") ||
           STARTS_WITH(source, "DSRB");
}

static bool is_grass_grid(const struct source *source) {
    return STARTS_WITH(source, "north:") && source_mentions(source, "cols:");
}

static bool is_anything(const struct source *source) {
    (void)source;
    return true;
}

#define VECTORS .read_surface = vector_surface_read, .read_shapes = vector_read
#define IN_DEGREES "its coordinates are degrees: project them to metres, and save them as CSV"
#define AS_CSV "save its stations and levels as CSV"

static const struct format formats[] = {
    {"a GeoTIFF", is_tiff, .read_surface = raster_read},
    {"a PNG", is_png, .read_surface = raster_read},
    {"a raster", is_other_raster, .read_surface = raster_read},
    {"LandXML", landxml_recognises, .read_profile = landxml_read_profile,
     .read_surface = landxml_surface_read, .read_shapes = landxml_alignments_read},
    {"KML", is_kml, VECTORS, .advice = IN_DEGREES},
    {"GPX", is_gpx, VECTORS, .advice = IN_DEGREES},
    {"a GDAL file that points at other files", is_virtual,
     .advice = "give the data itself, as gdal_translate or ogr2ogr writes it"},
    {"XML or HTML", is_markup, .advice = AS_CSV},
    {"GeoJSON", is_geojson, VECTORS, .advice = AS_CSV},
    {"JSON", is_json, .advice = AS_CSV},
    {"an OpenCRG road", is_opencrg, .advice = "export its heights as a grid or a section"},
    {"a workbook or a ZIP archive", is_zip, .advice = "save the sheet as CSV, or unpack it"},
    {"an Excel workbook", is_old_workbook, .advice = "save the sheet as CSV"},
    {"compressed with gzip", is_gzip, .advice = "unpack it with gunzip"},
    {"PDF", is_pdf, .advice = AS_CSV},
    {"a CAD drawing", is_dxf, VECTORS, .advice = AS_CSV},
    {"a binary CAD drawing", is_binary_drawing,
     .advice = "save it as an ASCII DXF, or its points as CSV"},
    {"a LAS point cloud", is_point_cloud,
     .advice = "export its ground points as text, or a grid or a section of them"},
    {"a shapefile", is_shapefile, VECTORS, .advice = AS_CSV},
    {"FlatGeobuf", is_flatgeobuf, VECTORS, .advice = AS_CSV},
    {"a GeoPackage", is_geopackage, .read_surface = geopackage_read, .read_shapes = vector_read,
     .advice = AS_CSV},
    {"a Surfer grid", is_surfer_grid, .read_surface = raster_read},
    {"a GRASS grid", is_grass_grid, .advice = AS_CSV},
    {"an ESRI ASCII grid", esri_grid_recognises, .read_surface = esri_grid_read},
    {"a table of text", is_anything, .read_profile = profile_table_read,
     .read_surface = surface_table_read, .read_shapes = line_table_read},
};

const struct format *format_of(const struct source *source) {
    size_t i = 0;
    while (i + 1 < COUNT_OF(formats) && !formats[i].recognises(source)) {
        i++;
    }
    return &formats[i];
}

bool format_refuse(const struct source *source, const char *wanted,
                   struct diagnostics *diagnostics) {
    const struct format *format = format_of(source);
    if (format->read_surface && !format->advice) {
        return diag_fail_at(diagnostics, source->name, 0,
                            "this is %s, which holds a surface and not %s; give it as {surface}",
                            format->name, wanted);
    }
    return diag_fail_at(diagnostics, source->name, 0, "this is %s, which is not read as %s%s%s",
                        format->name, wanted, format->advice ? "; " : "",
                        format->advice ? format->advice : "");
}

bool profile_read(struct source *source, const struct read_options *options,
                  struct profile *profile, struct diagnostics *diagnostics) {
    const struct format *format = format_of(source);
    if (!format->read_profile) {
        return format_refuse(source, "a profile", diagnostics);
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
