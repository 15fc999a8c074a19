/* Reading and writing points, lines and areas. */
#include "gis/module.h"

/* ---- Reading ---- */

struct vector_file {
    struct gdal_session session;
    gis_feature_taker *take;
    void *context;
    bool is_dxf, is_kml, is_geojson;
    char *system;      /* of the layer at hand */
    const char *layer; /* this and the rest are of the feature at hand */
    double level;      /* for points that have none; or NaN */
    bool is_flat;      /* whatever levels it has are not the ground's */
    const char *line_type;
};

/* GDAL ends a line of KML where it cannot parse it, and reads "10.1, 50.2" as on the equator. */
static bool is_garbled_kml(const struct feature *feature) {
    bool has_latitude = false;
    for (size_t i = 0; i < feature->count; i++) {
        has_latitude |= feature->points[i].y != 0;
    }
    return !has_latitude || (feature->kind != FEATURE_POINT && feature->count == 1);
}

static bool take_points(struct vector_file *file, OGRGeometryH geometry, enum feature_kind kind,
                        int solid) {
    size_t count = (size_t)OGR_G_GetPointCount(geometry);
    file->session.report->point_count += count;
    struct vector3 *points = VSI_CALLOC_VERBOSE(count + 1, sizeof *points);
    for (size_t i = 0; points && i < count; i++) {
        OGR_G_GetPoint(geometry, (int)i, &points[i].x, &points[i].y, &points[i].z);
        points[i].z = OGR_G_Is3D(geometry) && !file->is_flat ? points[i].z : file->level;
    }
    if (points && kind == FEATURE_AREA && count > 1 && points[0].x == points[count - 1].x &&
        points[0].y == points[count - 1].y && !(fabs(points[0].z - points[count - 1].z) > 0)) {
        count--;
    }
    struct feature feature = {kind, file->layer, file->line_type, points, count, solid};
    if (points && file->is_kml && is_garbled_kml(&feature)) {
        gis_lose_shape(file->session.report,
                       "a feature of '%s' has coordinates that are not as in '10.1,50.2 10.3,50.4'",
                       file->layer);
        count = 0;
    }
    if (file->is_geojson && kind == FEATURE_LINE && count == 1) {
        gis_lose_shape(file->session.report,
                       "a line has one point; nest its coordinates as in [[10, 50], [11, 50]]");
    }
    bool taken = points && (count == 0 || file->take(file->context, &feature, file->system));
    VSIFree(points);
    return taken;
}

/* GDAL limits how deep collections are, and so this recursion. */
static bool take_geometry(struct vector_file *file, OGRGeometryH geometry) {
    OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
    if (type == wkbPoint || type == wkbLineString) {
        return take_points(file, geometry, type == wkbPoint ? FEATURE_POINT : FEATURE_LINE, 0);
    }
    int count = OGR_G_GetGeometryCount(geometry);
    bool is_polygon = type == wkbPolygon || type == wkbTriangle;
    enum feature_kind ring = count == 1 ? FEATURE_AREA : FEATURE_LINE;
    bool taken = true;
    for (int i = 0; taken && i < count; i++) {
        OGRGeometryH part = OGR_G_GetGeometryRef(geometry, i);
        taken =
            is_polygon ? take_points(file, part, ring, i == 0 ? 1 : -1) : take_geometry(file, part);
    }
    return taken;
}

static const char *text_field(OGRFeatureH feature, const char *name) {
    int field = OGR_F_GetFieldIndex(feature, name);
    return field < 0 ? "" : OGR_F_GetFieldAsString(feature, field);
}

/* As a 2D layer is, once some programs have exported it. */
static bool is_3d_at_level_0(OGRLayerH layer) {
    bool is_so = true;
    for (OGRFeatureH feature; is_so && (feature = OGR_L_GetNextFeature(layer));) {
        OGRGeometryH geometry = OGR_F_GetGeometryRef(feature);
        OGREnvelope3D box = {0};
        if (geometry) {
            OGR_G_GetEnvelope3D(geometry, &box);
            is_so = OGR_G_Is3D(geometry) && box.MinZ == 0 && box.MaxZ == 0;
        }
        OGR_F_Destroy(feature);
    }
    OGR_L_ResetReading(layer);
    return is_so;
}

/* A GIS often keeps the level of a flat point or a contour as an attribute. */
static int find_level_field(OGRFeatureDefnH fields) {
    static const char *const names[] = {"z", "elevation", "elev", "ele", "level", "rl", "height"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        int field = OGR_FD_GetFieldIndex(fields, names[i]);
        if (field >= 0) {
            return field;
        }
    }
    return -1;
}

static bool take_feature(struct vector_file *file, OGRFeatureH feature, int level_field) {
    OGRGeometryH geometry = OGR_F_GetGeometryRef(feature);
    const char *level = level_field < 0 ? "" : OGR_F_GetFieldAsString(feature, level_field);
    file->level = CPLGetValueType(level) != CPL_VALUE_STRING ? CPLAtof(level)
                  : *level                                   ? INFINITY
                                                             : NAN;
    if (file->is_dxf) {
        const char *classes = text_field(feature, "SubClasses");
        file->layer = *text_field(feature, "Layer") ? text_field(feature, "Layer") : "0";
        file->is_flat = strstr(classes, "AcDbHatch") || strstr(classes, "AcDbTrace");
        file->line_type = text_field(feature, "Linetype");
    }
    if (!geometry || !OGR_G_HasCurveGeometry(geometry, FALSE)) {
        struct gis_report *report = file->session.report;
        if (!geometry && OGR_F_GetGeomFieldCount(feature) > 0 && !*report->warning) {
            snprintf(report->warning, sizeof report->warning,
                     "a feature of '%s' has no shape, and is left out", file->layer);
        }
        return !geometry || take_geometry(file, geometry);
    }
    OGRGeometryH chords = OGR_G_GetLinearGeometry(geometry, 0, NULL);
    bool taken = chords && take_geometry(file, chords);
    OGR_G_DestroyGeometry(chords);
    return taken;
}

bool gis_read_features(const struct gis_file *source, gis_feature_taker *take, void *context,
                       struct gis_report *report) {
    struct vector_file file = {.take = take, .context = context};
    session_begin(&file.session, report);
    CPLSetThreadLocalConfigOption("DXF_ENCODING", source->is_utf8 ? "UTF-8" : NULL);
    GDALDatasetH dataset = session_open(&file.session, source, GDAL_OF_VECTOR, NULL);
    const char *driver = dataset ? GDALGetDriverShortName(GDALGetDatasetDriver(dataset)) : "";
    file.is_dxf = EQUAL(driver, "DXF");
    file.is_kml = EQUAL(driver, "KML");
    file.is_geojson = EQUAL(driver, "GeoJSON");
    bool read = dataset != NULL;
    for (int i = 0; read && i < GDALDatasetGetLayerCount(dataset); i++) {
        OGRLayerH layer = GDALDatasetGetLayer(dataset, i);
        int level_field = find_level_field(OGR_L_GetLayerDefn(layer));
        file.is_flat = level_field >= 0 && is_3d_at_level_0(layer);
        char *name = CPLStrdup(OGR_L_GetName(layer));
        char *number = file.is_kml ? strstr(name, " (#") : NULL;
        if (number) { /* GDAL parts folders that have one name */
            *number = '\0';
        }
        file.system = system_text(OGR_L_GetSpatialRef(layer));
        GIntBig left = EQUAL(driver, "FlatGeobuf") ? OGR_L_GetFeatureCount(layer, FALSE) : 0;
        for (OGRFeatureH feature = NULL; read && (feature = OGR_L_GetNextFeature(layer)); left--) {
            file.layer = name;
            read = !*report->error && take_feature(&file, feature, level_field);
            OGR_F_Destroy(feature);
        }
        CPLFree(file.system);
        CPLFree(name);
        read = read && (left <= 0 || session_fail(&file.session, "it is cut short"));
    }
    GDALClose(dataset);
    return session_end(&file.session, read);
}

/* ---- Writing ---- */

static OGRGeometryH geometry_of(const struct feature *feature) {
    OGRwkbGeometryType type = feature->kind == FEATURE_POINT ? wkbPoint : wkbLineString;
    bool is_area = feature->kind >= FEATURE_AREA;
    OGRGeometryH points = OGR_G_CreateGeometry(is_area ? wkbLinearRing : type);
    for (size_t i = 0; i < feature->count; i++) {
        OGR_G_AddPoint(points, feature->points[i].x, feature->points[i].y, feature->points[i].z);
    }
    if (!is_area) {
        return points;
    }
    OGRGeometryH area = OGR_G_CreateGeometry(wkbPolygon);
    OGR_G_AddGeometryDirectly(area, points);
    OGR_G_CloseRings(area);
    return area;
}

/* The geometry of the feature at `*at`, or of the patches from there on. Moves past what it took.
 */
static OGRGeometryH next_geometry(const struct gis_drawing *drawing, size_t *at) {
    const struct feature *first = &drawing->features[*at];
    if (first->kind != FEATURE_PATCH) {
        return geometry_of(&drawing->features[(*at)++]);
    }
    OGRGeometryH patches = OGR_G_CreateGeometry(wkbMultiPolygon);
    for (const struct feature *patch = first;
         *at < drawing->count && patch->kind == FEATURE_PATCH && EQUAL(patch->layer, first->layer);
         patch++, ++*at) {
        if (patch->count >= 3) {
            OGR_G_AddGeometryDirectly(patches, geometry_of(patch));
        }
    }
    OGR_G_FlattenTo2D(patches);
    OGRGeometryH whole = OGR_G_UnionCascaded(patches);
    OGR_G_DestroyGeometry(patches);
    return whole;
}

/* A GeoPackage has a table for each layer. The others have one, and name the layer in a field. */
static OGRLayerH find_table(GDALDatasetH dataset, const struct gis_drawing *drawing,
                            const char *layer, OGRSpatialReferenceH system) {
    bool has_tables = EQUAL(drawing->ending, "gpkg");
    for (int i = 0; i < GDALDatasetGetLayerCount(dataset); i++) {
        if (!has_tables || EQUAL(OGR_L_GetName(GDALDatasetGetLayer(dataset, i)), layer)) {
            return GDALDatasetGetLayer(dataset, i);
        }
    }
    OGRLayerH table =
        GDALDatasetCreateLayer(dataset, has_tables ? layer : "trundle", system, wkbUnknown, NULL);
    for (int i = 0; table && i < 2 && !EQUAL(drawing->ending, "dxf"); i++) {
        OGRFieldDefnH field = OGR_Fld_Create(i ? "name" : "layer", OFTString);
        OGR_L_CreateField(table, field, TRUE);
        OGR_Fld_Destroy(field);
    }
    return table;
}

static bool write_features(GDALDatasetH dataset, const struct gis_drawing *drawing) {
    OGRSpatialReferenceH system = system_for_writing(drawing->system);
    if (!system && EQUAL(drawing->ending, "gpkg")) { /* or GDAL would call it degrees */
        system = OSRNewSpatialReference("LOCAL_CS[\"Undefined Cartesian SRS\"]");
    }
    bool written = true;
    for (size_t at = 0; written && at < drawing->count;) {
        const struct feature *feature = &drawing->features[at];
        OGRLayerH table = find_table(dataset, drawing, feature->layer, system);
        OGRFeatureH row = table ? OGR_F_Create(OGR_L_GetLayerDefn(table)) : NULL;
        if (row) {
            OGR_F_SetFieldString(row, OGR_F_GetFieldIndex(row, "layer"), feature->layer);
            if (feature->name && OGR_F_GetFieldIndex(row, "name") >= 0) {
                OGR_F_SetFieldString(row, OGR_F_GetFieldIndex(row, "name"), feature->name);
            }
            OGR_F_SetGeometryDirectly(row, next_geometry(drawing, &at));
        }
        written = row && OGR_L_CreateFeature(table, row) == OGRERR_NONE;
        OGR_F_Destroy(row);
    }
    system_release(system);
    return written;
}

/* GDAL's own header says that every drawing is in inches. This is a copy with the right unit. */
static char **dxf_options(const struct gdal_session *session, int unit) {
    const char *found = CPLFindFile("gdal", "header.dxf");
    char **lines = found ? CSLLoad(found) : NULL;
    int key = CSLFindString(lines, "$INSUNITS");
    if (lines && key >= 0 && key + 2 < CSLCount(lines)) {
        CPLFree(lines[key + 2]);
        lines[key + 2] = CPLStrdup(CPLSPrintf("%6d", unit));
    }
    char **options = CSLSetNameValue(NULL, "HEADER", CPLSPrintf("%s/header", session->scratch));
    CSLSave(lines, CSLFetchNameValue(options, "HEADER"));
    CSLDestroy(lines);
    return options;
}

bool gis_write_drawing(const struct gis_drawing *drawing, FILE *out, struct gis_report *report) {
    struct gdal_session session;
    session_begin(&session, report);
    session.is_writing = true;
    char path[96];
    snprintf(path, sizeof path, "%s/out.%s", session.scratch, drawing->ending);
    char **options =
        EQUAL(drawing->ending, "dxf") ? dxf_options(&session, drawing->dxf_unit) : NULL;
    GDALDatasetH dataset = /* each driver is named as its files end */
        GDALCreate(GDALGetDriverByName(drawing->ending), path, 0, 0, 0, GDT_Unknown, options);
    bool written = dataset && write_features(dataset, drawing);
    GDALClose(dataset);
    CSLDestroy(options);
    return session_end(&session, written && !*report->error && copy_from_memory(path, out));
}
