#include "lib/read/geojson.h"

#include "lib/base/decimal.h"
#include "lib/base/json.h"
#include "lib/read/lines.h"

#include <stdlib.h>
#include <string.h>

struct geojson_reader {
    const char *file;
    struct path_file *path;
    struct diagnostics *diagnostics;
    size_t line_count;
    const char *other_type; /* of a geometry that is no line */
};

/* As UTF-8, with each line at its own number. */
static bool copy_text(struct source *source, FILE *out, struct diagnostics *diagnostics) {
    struct lines lines;
    bool read = lines_open(&lines, source, diagnostics);
    size_t number = 1;
    for (const char *text = NULL; read && (text = lines_next(&lines));) {
        for (; number < lines.number; number++) {
            fputc('\n', out);
        }
        fputs(text, out);
        read = ftell(out) <= GEOJSON_MAX_BYTES ||
               diag_fail_at(diagnostics, source->name, 0,
                            "a path in GeoJSON may have at most %d MiB; export only the one line",
                            GEOJSON_MAX_BYTES >> 20);
    }
    read = read && !lines.failed;
    lines_close(&lines);
    return read;
}

static json_t *parse(struct source *source, struct diagnostics *diagnostics) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    bool read = out ? copy_text(source, out, diagnostics) : diag_no_memory(diagnostics);
    read = (!out || fclose(out) == 0 || diag_no_memory(diagnostics)) && read;
    json_error_t error;
    json_t *document = read ? json_loadb(text, size, JSON_DECODE_INT_AS_REAL, &error) : NULL;
    if (read && !document) {
        diag_add(diagnostics, SEVERITY_ERROR, source->name, error.line > 0 ? (size_t)error.line : 0,
                 "this is not whole JSON: %s", error.text);
    }
    free(text);
    return document;
}

static bool read_position(const struct geojson_reader *reader, const json_t *position,
                          struct vector *point) {
    const json_t *east = json_array_get(position, 0);
    const json_t *north = json_array_get(position, 1);
    *point = (struct vector){json_number_value(east), json_number_value(north)};
    *point = scaled(*point, unit_in_metres(reader->path->unit));
    return (json_is_number(east) && json_is_number(north) &&
            norm(*point) < (double)DECIMAL_LIMIT) ||
           diag_fail_at(reader->diagnostics, reader->file, 0,
                        "point %zu of the line is not a pair of coordinates, [east, north]",
                        reader->path->count + reader->path->repeats + 1);
}

/* A part that starts where the last one ended carries on the same line. */
static bool read_part(struct geojson_reader *reader, const json_t *positions) {
    struct path_file *path = reader->path;
    for (size_t i = 0; i < json_array_size(positions); i++) {
        struct vector point;
        if (!read_position(reader, json_array_get(positions, i), &point)) {
            return false;
        }
        if (i == 0 && path->count > 0 && norm(minus(point, path->points[path->count - 1])) == 0) {
            continue;
        }
        reader->line_count += i == 0;
        if (!path_file_add(path, point, reader->file, reader->diagnostics)) {
            return false;
        }
    }
    return true;
}

/* Jansson limits how deep a document is, and so this recursion. */
static bool read_object(struct geojson_reader *reader, const json_t *object) {
    const char *type = json_string_value(json_object_get(object, "type"));
    const json_t *coordinates = json_object_get(object, "coordinates");
    if (!type) {
        return true;
    }
    if (strcmp(type, "Feature") == 0) {
        return read_object(reader, json_object_get(object, "geometry"));
    }
    if (strcmp(type, "LineString") == 0) {
        return read_part(reader, coordinates);
    }
    bool read = true;
    if (strcmp(type, "MultiLineString") == 0) {
        for (size_t i = 0; read && i < json_array_size(coordinates); i++) {
            read = read_part(reader, json_array_get(coordinates, i));
        }
    } else if (coordinates) {
        reader->other_type = type;
    }
    bool has_features = strcmp(type, "FeatureCollection") == 0;
    const json_t *members = json_object_get(object, has_features ? "features" : "geometries");
    for (size_t i = 0; read && i < json_array_size(members); i++) {
        read = read_object(reader, json_array_get(members, i));
    }
    return read;
}

/* From "urn:ogc:def:crs:EPSG::28356" or "EPSG:28356". GDAL writes 4326 as CRS84. */
static int epsg_of(const json_t *document) {
    const json_t *properties = json_object_get(json_object_get(document, "crs"), "properties");
    const char *name = json_string_value(json_object_get(properties, "name"));
    if (name && strstr(name, "CRS84")) {
        return 4326;
    }
    long code = name && strstr(name, "EPSG:") ? strtol(strrchr(name, ':') + 1, NULL, 10) : 0;
    return code > 0 && code < 1000000 ? (int)code : 0;
}

static bool holds_one_line(const struct geojson_reader *reader) {
    if (reader->line_count > 1) {
        return diag_fail_at(reader->diagnostics, reader->file, 0,
                            "it holds %zu lines that do not join end to start; export only the one "
                            "to be driven",
                            reader->line_count);
    }
    if (reader->line_count == 0 && reader->other_type) {
        return diag_fail_at(reader->diagnostics, reader->file, 0,
                            "it holds a %.30s, and no line; draw the path in a LineString layer",
                            reader->other_type);
    }
    return reader->line_count == 1 ||
           diag_fail_at(reader->diagnostics, reader->file, 0,
                        "it holds no GeoJSON line; were the layer's edits saved?");
}

bool geojson_read_path(struct source *source, const struct read_options *options,
                       struct path_file *path, struct diagnostics *diagnostics) {
    (void)options;
    struct geojson_reader reader = {source->name, path, diagnostics, 0, NULL};
    json_t *document = parse(source, diagnostics);
    bool read = document && read_object(&reader, document) && holds_one_line(&reader);
    path->format = "a GeoJSON line";
    path->epsg = epsg_of(document);
    json_decref(document);
    return read;
}
