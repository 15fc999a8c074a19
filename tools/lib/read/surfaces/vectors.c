/* Shapes from a vector file, by way of GDAL. What that leaves out may be the wall or the hump that
 * decides the verdict, so a file is read whole or is refused. */
#include "lib/read/dxf/dxf.h"
#include "lib/read/surfaces/census.h"
#include "lib/read/surfaces/readers.h"

struct vector_reader {
    struct shapes *shapes;
    struct gis_report report;
    size_t points;      /* that the file is known to have */
    GHashTable *owners; /* as xml_census fills it */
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
    const char *owner = g_hash_table_lookup(reader->owners, feature->layer);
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
                       g_str_equal(shapes->form, FORM_KML)
                           ? ", or is a track, a model, a link or a bare ring, which are not read"
                           : "");
    }
    if (is_read && report->loses_shape && !shapes->options->skip_missing) {
        return read_fail(
            shapes,
            "%s; make that plain lines or faces, or if it does not matter, give {skip-missing}",
            report->warning);
    }
    return gis_tell(is_read, report, shapes->file, shapes->diagnostics);
}

static bool read_features(struct source *source, struct shapes *shapes) {
    const bool is_dxf = g_str_equal(shapes->form, FORM_DXF);
    const bool is_json = g_str_equal(shapes->form, FORM_GEOJSON);
    const bool is_xml = g_str_equal(shapes->form, FORM_KML) || g_str_equal(shapes->form, FORM_GPX);
    struct gis_file file;
    if ((is_dxf || is_json || is_xml) &&
        !source_read_all(source, GIS_MAX_BYTES_IN_MEMORY, shapes->diagnostics)) {
        return false;
    }
    const struct gis *gis = gis_load_for(source, &file, shapes->diagnostics);
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    struct vector_reader reader = {.shapes = shapes, .owners = owners};
    g_autoptr(GString) copy = g_string_new("");
    if (!gis || (is_dxf && !dxf_tidy(source, shapes, copy))) {
        return false;
    }
    if (is_dxf) {
        file = (struct gis_file){NULL, copy->str, copy->len,
                                 g_utf8_validate_len(copy->str, copy->len, NULL)};
    }
    reader.points = is_json  ? geojson_census(source)
                    : is_xml ? xml_census(source, shapes->options, owners)
                             : 0;
    return take_features(gis, &file, &reader);
}

bool vector_read(struct source *source, struct shapes *shapes) {
    if (!read_features(source, shapes)) {
        return false;
    }
    struct system_claim claim = {.beside = source_path(source),
                                 .unit = shapes->unit,
                                 .may_be_unknown = shapes->options->units[0] != NULL};
    return shapes->layer_count == 0 || *shapes->layers[0].system ||
           system_read(&shapes->system, &claim, shapes->file, shapes->diagnostics);
}
