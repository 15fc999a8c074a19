#include "lib/read/format.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/geojson.h"
#include "lib/read/landxml.h"
#include "lib/read/landxml_profile.h"
#include "lib/read/path_table.h"
#include "lib/read/profile_table.h"
#include "lib/read/surfaces/esri_grid.h"
#include "lib/read/surfaces/geotiff_heights.h"
#include "lib/read/surfaces/grid_table.h"
#include "lib/read/surfaces/landxml_surface.h"
#include "lib/read/surfaces/png_heights.h"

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

static bool is_drawing(const struct source *source) {
    bool is_dxf = first_character(source) != '#' && (source_mentions(source, "0\nSECTION\n") ||
                                                     source_mentions(source, "0\r\nSECTION\r\n"));
    return is_dxf || STARTS_WITH(source, "AC10") || STARTS_WITH(source, "AutoCAD Binary DXF");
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

#define IN_DEGREES "its coordinates are degrees: project them to metres, and save them as CSV"
#define AS_CSV "save its stations and levels as CSV"

static const struct format formats[] = {
    {"a GeoTIFF", geotiff_recognises, .read_surface = geotiff_read},
    {"a PNG", png_heights_recognises, .read_surface = png_heights_read},
    {"LandXML", landxml_recognises, .read_profile = landxml_read_profile,
     .read_surface = landxml_surface_read},
    {"KML", is_kml, .advice = IN_DEGREES},
    {"GPX", is_gpx, .advice = IN_DEGREES},
    {"XML or HTML", is_markup, .advice = AS_CSV},
    {"JSON", is_json, .read_path = geojson_read_path, .advice = AS_CSV},
    {"a workbook or a ZIP archive", is_zip, .advice = "save the sheet as CSV, or unpack it"},
    {"an Excel workbook", is_old_workbook, .advice = "save the sheet as CSV"},
    {"compressed with gzip", is_gzip, .advice = "unpack it with gunzip"},
    {"PDF", is_pdf, .advice = AS_CSV},
    {"a CAD drawing", is_drawing, .advice = AS_CSV},
    {"a LAS point cloud", is_point_cloud, .advice = "make a grid or a section of it first"},
    {"a shapefile", is_shapefile, .advice = AS_CSV},
    {"a GeoPackage or a database", is_geopackage, .advice = AS_CSV},
    {"a Surfer grid", is_surfer_grid, .advice = AS_CSV},
    {"a GRASS grid", is_grass_grid, .advice = AS_CSV},
    {"an ESRI ASCII grid", esri_grid_recognises, .read_surface = esri_grid_read},
    {"a table of text", is_anything, .read_profile = profile_table_read,
     .read_surface = grid_table_read, .read_path = path_table_read},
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

bool surface_read(struct source *source, const struct read_options *options,
                  struct surface *surface, struct diagnostics *diagnostics) {
    const struct format *format = format_of(source);
    if (!format->read_surface) {
        return diag_fail_at(diagnostics, source->name, 0,
                            "this is %s, which is not read as a surface; unpack or export it as a "
                            "GeoTIFF, an ESRI ASCII grid, LandXML, or a grid of points in CSV",
                            format->name);
    }
    surface->file = source->name;
    surface->form = format->name;
    return format->read_surface(source, options, surface, diagnostics) &&
           surface_finish(surface, options, diagnostics);
}

bool path_read(struct source *source, const struct unit *unit, const struct read_options *options,
               struct path_file *path, struct diagnostics *diagnostics) {
    *path = (struct path_file){.unit = unit};
    const struct format *format = format_of(source);
    if (!format->read_path) {
        return diag_fail_at(diagnostics, source->name, 0,
                            "this is %s, which is not read as a path; " PATH_ADVICE, format->name);
    }
    return format->read_path(source, options, path, diagnostics) &&
           path_file_finish(path, source->name, diagnostics);
}
