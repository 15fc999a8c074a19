/* What GDAL's readers of vectors leave out without a word. Any of it may be a wall. */
#include "gis/module.h"

#include <jansson.h>

/* ---- DXF. A group is a line with its code, and a line with its value. ---- */

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + (STARTS_WITH(line, "\r\n") ? 2 : *line != '\0');
}

static bool is_width(const char *group) {
    char *value = NULL;
    const long code = strtol(group, &value, 10);
    return (code == 40 || code == 41 || code == 43) && CPLAtof(value + strspn(value, " \r\n")) > 0;
}

bool dxf_has_width(OGRFeatureH polyline) {
    char **groups =
        OGR_F_GetFieldAsStringList(polyline, OGR_F_GetFieldIndex(polyline, "RawCodeValues"));
    while (groups && *groups && !is_width(*groups)) {
        groups++;
    }
    return groups && *groups;
}

/* GDAL passes on a POLYLINE's own width, but not its vertices'. So if one of those has a width,
 * this writes a copy in which the POLYLINE has one too. Returns whether it did. */
static bool copy_with_widths(const char *text, VSILFILE *copy) {
    const char *copied = text;
    const char *polyline = NULL; /* its groups, while it has been given no width */
    bool is_vertex = false;
    for (const char *group = text; *group; group = next_line(next_line(group))) {
        if (strtol(group, NULL, 10) == 0) {
            const char *kind = next_line(group);
            is_vertex = STARTS_WITH_CI(kind, "VERTEX");
            polyline = STARTS_WITH_CI(kind, "POLYLINE") ? next_line(kind) : polyline;
        } else if (is_vertex && polyline && is_width(group)) {
            VSIFWriteL(copied, 1, (size_t)(polyline - copied), copy);
            VSIFPrintfL(copy, "40\n1\n");
            copied = polyline;
            polyline = NULL;
        }
    }
    return copied != text && VSIFWriteL(copied, 1, strlen(copied), copy) > 0;
}

GDALDatasetH dxf_vet(struct gdal_session *session, GDALDatasetH drawing) {
    enum { TAIL = 1024 };
    GByte *text = NULL;
    vsi_l_offset size = 0;
    if (!VSIIngestFile(NULL, GDALGetDescription(drawing), &text, &size, -1) ||
        !memmem(text + size - MIN(size, TAIL), (size_t)MIN(size, TAIL), "EOF", 3)) {
        (void)session_fail(session, "it is cut short: a DXF file ends in EOF");
        GDALClose(drawing);
        VSIFree(text);
        return NULL;
    }
    char path[96];
    snprintf(path, sizeof path, "%s/wide.dxf", session->scratch);
    VSILFILE *copy = VSIFOpenL(path, "wb");
    const bool is_copied = copy_with_widths((const char *)text, copy);
    VSIFCloseL(copy);
    VSIFree(text);
    if (!is_copied) {
        return drawing;
    }
    GDALClose(drawing);
    return GDALOpenEx(path, GDAL_OF_VECTOR, (const char *const[]){"DXF", NULL}, NULL, NULL);
}

/* ---- GeoJSON ---- */

/* What stands in a position's place counts as one. Jansson limits the depth. */
static size_t count_positions(const json_t *value) {
    if (json_is_object(value)) {
        return count_positions(json_object_get(value, "coordinates")) +
               count_positions(json_object_get(value, "geometries"));
    }
    if (!json_is_array(value) || json_is_number(json_array_get(value, 0))) {
        return value && !json_is_null(value);
    }
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        count += count_positions(json_array_get(value, i));
    }
    return count;
}

size_t geojson_count_points(OGRFeatureH feature) {
    const char *text = OGR_F_GetNativeData(feature);
    json_t *json = text ? json_loads(text, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL) : NULL;
    const size_t count = count_positions(json_object_get(json, "geometry"));
    json_decref(json);
    return count;
}
