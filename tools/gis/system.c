/* Coordinate systems. */
#include "gis/module.h"

static OGRSpatialReferenceH parse(const char *text) {
    OGRSpatialReferenceH system = OSRNewSpatialReference(NULL);
    char **lines = CSLTokenizeString2(text, "\r\n", 0);
    char *whole = CPLStrdup(text);
    char *rest = whole;
    /* Not OSRSetFromUserInput, which would take a file's name or a URL. */
    OGRErr error = OGRERR_NONE;
    if (STARTS_WITH(text, "EPSG:")) {
        error = OSRImportFromEPSG(system, (int)strtol(text + strlen("EPSG:"), NULL, 10));
    } else {
        error =
            strchr(text, '[') ? OSRImportFromWkt(system, &rest) : OSRImportFromESRI(system, lines);
    }
    CPLFree(whole);
    CSLDestroy(lines);
    if (error != OGRERR_NONE || !OSRGetName(system)) {
        system_release(system);
        return NULL;
    }
    OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    return system;
}

char *system_text(OGRSpatialReferenceH system) {
    char *text = NULL;
    if (system) {
        OSRExportToWktEx(system, &text, (const char *const[]){"FORMAT=WKT2", "MULTILINE=NO", NULL});
    }
    return text;
}

OGRSpatialReferenceH system_for_writing(const char *text) {
    enum { ONLY_NAMES_DIFFER = 70 }; /* PROJ's confidence */
    OGRSpatialReferenceH system = text ? parse(text) : NULL;
    if (!system || OSRGetAuthorityCode(system, NULL) || OSRIsLocal(system)) {
        return system;
    }
    int count = 0;
    int *confidence = NULL;
    OGRSpatialReferenceH *matches = OSRFindMatches(system, NULL, &count, &confidence);
    if (count > 0 && confidence[0] > ONLY_NAMES_DIFFER) {
        system_release(system);
        system = OSRClone(matches[0]);
        OSRSetAxisMappingStrategy(system, OAMS_TRADITIONAL_GIS_ORDER);
    }
    OSRFreeSRSArray(matches);
    CPLFree(confidence);
    return system;
}

/* Arc/Info's "Zunits" is FEET, METERS, NO, or how many make a metre. GDAL passes over it. */
static double arc_info_vertical_unit(const char *text) {
    const char *key = strcasestr(text, "\nZunits");
    char word[32] = "";
    if (!key || sscanf(key, "%*s %31s", word) != 1) {
        return 0;
    }
    if (EQUAL(word, "FEET") || EQUAL(word, "METERS")) {
        return EQUAL(word, "FEET") ? 1200.0 / 3937 : 1;
    }
    return CPLAtof(word) > 0 ? 1 / CPLAtof(word) : 0;
}

/* Takes what the vertical part says, and leaves only the part in plan. */
static void study(OGRSpatialReferenceH parsed, double unit, struct gis_system *system) {
    if (OSRIsVertical(parsed)) {
        OGRAxisOrientation way = OAO_Up;
        OSRGetAxis(parsed, "VERT_CS", 0, &way);
        system->counts_depth = way == OAO_Down;
        system->vertical_unit = OSRGetTargetLinearUnits(parsed, "VERT_CS", NULL);
    }
    if (OSRIsVertical(parsed) && !OSRIsCompound(parsed)) {
        return;
    }
    if (OSRGetAxesCount(parsed) > 2) {
        OSRDemoteTo2D(parsed, NULL);
    }
    system->is_in_degrees = OSRIsGeographic(parsed);
    system->is_local = !system->is_in_degrees && !OSRIsProjected(parsed);
    if (OSRIsProjected(parsed) && unit > 0 &&
        fabs(unit / OSRGetLinearUnits(parsed, NULL) - 1) > 1e-4) {
        OSRSetLinearUnitsAndUpdateParameters(parsed, "unit", unit);
    }
    system->unit = system->is_in_degrees ? 0 : OSRGetLinearUnits(parsed, NULL);
    snprintf(system->name, sizeof system->name, "%s", OSRGetName(parsed));
    char *text = system_text(parsed);
    system->text = text ? strdup(text) : NULL;
    CPLFree(text);
}

bool gis_study_system(const char *text, double unit, struct gis_system *system) {
    struct gis_report report = {0};
    struct gdal_session session;
    session_begin(&session, &report);
    OGRSpatialReferenceH parsed = parse(text);
    *system = (struct gis_system){.vertical_unit = arc_info_vertical_unit(text)};
    if (parsed && !STARTS_WITH_CI(OSRGetName(parsed), "Undefined")) { /* a GeoPackage's "none" */
        study(parsed, unit, system);
    }
    system_release(parsed);
    (void)session_end(&session, true); /* GDAL complains of what a local system lacks */
    return parsed != NULL;
}

char *gis_esri_text(const char *system, struct gis_report *report) {
    struct gdal_session session;
    session_begin(&session, report);
    OGRSpatialReferenceH parsed = parse(system);
    char *text = NULL;
    char *copy = NULL;
    if (parsed && !OSRExportToWktEx(parsed, &text, (const char *const[]){"FORMAT=WKT1_ESRI", 0})) {
        copy = strdup(text);
    } else {
        (void)session_fail(&session, "a .prj file cannot hold the coordinate system; write a .tif");
    }
    CPLFree(text);
    system_release(parsed);
    (void)session_end(&session, true);
    return copy;
}

bool gis_is_same_system(const char *one, const char *other) {
    struct gis_report report = {0};
    struct gdal_session session;
    session_begin(&session, &report);
    OGRSpatialReferenceH pair[] = {parse(one), parse(other)};
    const char *const options[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES", NULL};
    bool is_same = pair[0] && pair[1] && OSRIsSameEx(pair[0], pair[1], options);
    system_release(pair[0]);
    system_release(pair[1]);
    return session_end(&session, is_same);
}

static bool transform(OGRSpatialReferenceH from, OGRSpatialReferenceH to, struct vector3 *points,
                      size_t count) {
    OGRCoordinateTransformationH change =
        from && to ? OCTNewCoordinateTransformation(from, to) : NULL;
    bool moved = change != NULL;
    for (struct vector3 *point = points; moved && point < points + count; point++) {
        moved = OCTTransform(change, 1, &point->x, &point->y, NULL) && isfinite(point->x);
    }
    OCTDestroyCoordinateTransformation(change);
    return moved;
}

/* A stereographic projection that touches the system's own globe at the point. It keeps angles, and
 * keeps lengths to 6 parts in a million at 30 km. */
static OGRSpatialReferenceH tangent_system(OGRSpatialReferenceH system, struct vector3 point) {
    OGRSpatialReferenceH globe = OSRCloneGeogCS(system);
    OGRSpatialReferenceH tangent = NULL;
    OSRSetAxisMappingStrategy(globe, OAMS_TRADITIONAL_GIS_ORDER);
    if (transform(system, globe, &point, 1)) {
        double degrees = OSRGetAngularUnits(globe, NULL) * 180 / M_PI;
        tangent = OSRClone(globe);
        OSRSetStereographic(tangent, point.y * degrees, point.x * degrees, 1, 0, 0);
    }
    system_release(globe);
    return tangent;
}

bool gis_move_points(const char *from, const char *to, struct vector3 *points, size_t count,
                     struct gis_report *report) {
    struct gdal_session session;
    session_begin(&session, report);
    OGRSpatialReferenceH source = parse(from);
    OGRSpatialReferenceH target = to ? parse(to) : tangent_system(source, points[0]);
    bool moved = transform(source, target, points, count) ||
                 session_fail(&session, "its coordinates lie outside the coordinate system that "
                                        "it names, or that system cannot be transformed");
    if (moved && to && !OSRIsSameGeogCS(source, target)) {
        snprintf(report->warning, sizeof report->warning,
                 "it is on another datum than the surface, so its place may be a metre or two out");
    }
    system_release(source);
    system_release(target);
    return session_end(&session, moved);
}
