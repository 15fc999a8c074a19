/* Shapes from a vector file, by way of GDAL. What that leaves out may be the wall or the hump that
 * decides the verdict, so a file is read whole or is refused. */
#include "lib/read/dxf/dxf.h"
#include "lib/read/surfaces/census.h"
#include "lib/read/surfaces/readers.h"

struct vector_reader {
    struct shapes *shapes;
    struct gis_report report;
    /* Each of these may be zero. */
    const GString *copy;      /* of a drawing, for GDAL to read in place of the file */
    size_t points;            /* that the file is known to have */
    const char *unread_kinds; /* to add to the message if GDAL gives fewer */
    GHashTable *owners;       /* as xml_census fills it */
};

/* A layer that is named for this file alone leaves the others out. */
static void take_unread(struct vector_reader *reader, const char *what, const char *layer) {
    const struct read_options *options = reader->shapes->options;
    if (g_str_equal(layer, DXF_ANY_LAYER)) {
        gis_lose_shape(&reader->report, "%s is not read", what);
    } else if (!options->layer || options->shares_layer || layer_is_asked(options, layer)) {
        gis_lose_shape(&reader->report, "%s, in the layer '%s', is not read", what, layer);
    }
}

static bool take_feature(void *context, const struct feature *feature, const char *system) {
    struct vector_reader *reader = context;
    struct shapes *shapes = reader->shapes;
    const char *note = feature->name ? feature->name : ""; /* see dxf.h */
    if (*note && !g_str_equal(note, DXF_NOTE_WIDE)) {
        if (!g_str_equal(note, DXF_NOTE_NOTHING)) {
            take_unread(reader, note, feature->layer);
        }
        return true;
    }
    const char *owner = reader->owners ? g_hash_table_lookup(reader->owners, feature->layer) : NULL;
    bool taken = shapes_start(shapes, feature->kind, owner ? owner : feature->layer, system);
    if (taken) {
        shapes->items[shapes->count - 1].solid = feature->solid;
        shapes->items[shapes->count - 1].is_wide = *note != '\0';
    }
    for (size_t i = 0; taken && i < feature->count; i++) {
        taken = shapes_add_point(shapes, feature->points[i]);
    }
    return taken;
}

static bool take_features(const struct gis *gis, const struct gis_file *file,
                          struct vector_reader *reader) {
    struct shapes *shapes = reader->shapes;
    struct gis_report *report = &reader->report;
    const bool is_read = gis->read_features(file, take_feature, reader, report);
    if (is_read && !report->loses_shape && report->point_count < reader->points) {
        gis_lose_shape(report, "part of it is mistyped%s",
                       reader->unread_kinds ? reader->unread_kinds : "");
    }
    if (is_read && report->loses_shape && !shapes->options->skip_missing) {
        return read_fail(
            shapes,
            "%s; make that plain lines or faces, or if it does not matter, give {skip-missing}",
            report->warning);
    }
    return gis_tell(is_read, report, shapes->file, shapes->diagnostics);
}

static bool read_by_gdal(struct source *source, struct vector_reader *reader) {
    struct shapes *shapes = reader->shapes;
    const GString *copy = reader->copy;
    struct gis_file file;
    const struct gis *gis = gis_load_for(source, &file, shapes->diagnostics);
    if (copy) {
        file = (struct gis_file){NULL, copy->str, copy->len,
                                 g_utf8_validate_len(copy->str, copy->len, NULL)};
    }
    if (!gis || !take_features(gis, &file, reader)) {
        return false;
    }
    struct system_claim claim = {.beside = source_path(source),
                                 .unit = shapes->unit,
                                 .may_be_unknown = shapes->options->units[0] != NULL};
    return shapes->layer_count == 0 || *shapes->layers[0].system ||
           system_read(&shapes->system, &claim, shapes->file, shapes->diagnostics);
}

bool vector_read(struct source *source, struct shapes *shapes) {
    return read_by_gdal(source, &(struct vector_reader){.shapes = shapes});
}

/* ---- Formats of text, which are looked at before GDAL has them ---- */

static bool read_whole(struct source *source, const struct shapes *shapes) {
    return source_read_all(source, GIS_MAX_BYTES_IN_MEMORY, shapes->diagnostics);
}

bool dxf_read(struct source *source, struct shapes *shapes) {
    g_autoptr(GString) copy = g_string_new("");
    return read_whole(source, shapes) && dxf_tidy(source, shapes, copy) &&
           read_by_gdal(source, &(struct vector_reader){shapes, .copy = copy});
}

bool geojson_read(struct source *source, struct shapes *shapes) {
    return read_whole(source, shapes) &&
           read_by_gdal(source, &(struct vector_reader){shapes, .points = geojson_census(source)});
}

static bool read_xml(struct source *source, struct shapes *shapes, const char *unread_kinds) {
    if (!read_whole(source, shapes)) {
        return false;
    }
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct vector_reader reader = {shapes, .points = xml_census(source, shapes->options, owners),
                                   .unread_kinds = unread_kinds, .owners = owners};
    return read_by_gdal(source, &reader);
}

bool gpx_read(struct source *source, struct shapes *shapes) {
    return read_xml(source, shapes, NULL);
}

bool kml_read(struct source *source, struct shapes *shapes) {
    return read_xml(source, shapes,
                    ", or is a track, a model, a link or a bare ring, which are not read");
}
