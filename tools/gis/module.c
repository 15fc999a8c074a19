/* The module's one symbol, and the guards round every call of GDAL. */
#include "gis/module.h"

#include <cpl_http.h>
#include <gdal_frmts.h>
#include <pthread.h>
#include <unistd.h>

/* None of these follows a name in one file to another file or to a server. */
static const char *const drivers[] = {
    "GTiff", "PNG",     "AAIGrid", "HFA",        "GSAG",           "GSBG",    "GS7BG",
    "SAGA",  "USGSDEM", "SRTMHGT", "DTED",       "GPKG",           "GeoJSON", "DXF",
    "KML",   "GPX",     "AIG",     "FlatGeobuf", "ESRI Shapefile", NULL};

/* This one would take any file for raw numbers, if a .hdr file of the same stem were beside it. */
static const char *const raw_drivers[] = {"EHdr", NULL};
static const char *const raw_endings[] = {"bil", "bip", "bsq", "flt", NULL};

/* GDAL declares these only for C++. */
void RegisterOGRGeoPackage(void), RegisterOGRGeoJSON(void), RegisterOGRDXF(void),
    RegisterOGRKML(void), RegisterOGRGPX(void), RegisterOGRFlatGeobuf(void), RegisterOGRShape(void);

/* GDAL opens a sidecar with any driver that it has, so it is given no others. */
static void register_drivers(void) {
    void (*const calls[])(void) = {
        GDALRegister_GTiff,  GDALRegister_PNG,      GDALRegister_AAIGrid, GDALRegister_HFA,
        GDALRegister_EHdr,   GDALRegister_GSAG,     GDALRegister_GSBG,    GDALRegister_GS7BG,
        GDALRegister_SAGA,   GDALRegister_USGSDEM,  GDALRegister_SRTMHGT, GDALRegister_DTED,
        GDALRegister_AIGrid, RegisterOGRGeoPackage, RegisterOGRGeoJSON,   RegisterOGRDXF,
        RegisterOGRKML,      RegisterOGRFlatGeobuf, RegisterOGRGPX,       RegisterOGRShape};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        calls[i]();
    }
}

static const char *const settings[][2] = {
    {"CPL_VSIL_CURL_ALLOWED_FILENAME", "none"}, /* for /vsicurl/ and its kin */
    {"GDAL_HTTP_PROXY", "none://"},             /* which curl refuses before it connects */
    {"CPL_DEBUG", "DXF GeoJSON"},               /* the only word of shapes that are left out */
    {"GDAL_PAM_ENABLED", "YES"}, /* so that no setting of the user's hides a sidecar */
    {"GDAL_DISABLE_READDIR_ON_OPEN", "NO"},
    {"GTIFF_REPORT_COMPD_CS", "YES"},
    {"AAIGRID_DATATYPE", "Float64"},
    {"SHAPE_RESTORE_SHX", "NO"},
    {"OGR_ARC_STEPSIZE", "0.5"}, /* degrees: a chord is within 1 mm of a radius of 100 m */
    {"DXF_FEATURE_LIMIT_PER_BLOCK", "1000000"},
    {"DXF_MERGE_BLOCK_GEOMETRIES", "NO"},
    {"DXF_WRITE_HATCH", "NO"},
};

static bool mentions(const char *text, const char *const *phrases) {
    while (*phrases && !strstr(text, *phrases)) {
        phrases++;
    }
    return *phrases != NULL;
}

static void on_error(CPLErr severity, CPLErrorNum number, const char *text) {
    (void)number;
    const struct gdal_session *session = CPLGetErrorHandlerUserData();
    struct gis_report *report = session->report;
    /* These are only warnings to GDAL, but each means that part of the file was not read. */
    static const char *const limits[] = {"Too much image data", "Limit of ", NULL};
    /* And these, that a shape was left out which might be ground or a wall. */
    static const char *const skips[] = {
        "DXF: Ignoring",   "Unsupported HATCH",         "have not been inserted", "parsing failure",
        "got null object", "Unsupported geometry type", "Missing 'geometry'",     NULL};
    if ((severity >= CE_Failure || mentions(text, limits)) && !*report->error) {
        snprintf(report->error, sizeof report->error, "it %s (%s)",
                 session->is_writing ? "cannot be written" : "is damaged or cut short",
                 /* Its place in a copy of the file would only mislead. */
                 strstr(text, session->scratch) ? "GDAL cannot make sense of part of it" : text);
    } else if (mentions(text, skips)) {
        gis_lose_shape(report, "part of it is not read (%s)", text);
    }
}

static CPLHTTPResult *refuse_fetch(const char *url, CSLConstList options, GDALProgressFunc progress,
                                   void *progress_data, CPLHTTPFetchWriteFunc write,
                                   void *write_data, void *session) {
    (void)progress, (void)progress_data, (void)write, (void)write_data;
    if (!CSLFetchNameValue(options, "CLOSE_PERSISTENT")) {
        (void)session_fail(session, "it points at %s, and nothing is fetched", url);
    }
    CPLHTTPResult *result = CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    return result;
}

void session_begin(struct gdal_session *session, struct gis_report *report) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    *session =
        (struct gdal_session){.report = report, .settings = CPLGetThreadLocalConfigOptions()};
    snprintf(session->scratch, sizeof session->scratch, "/vsimem/trundle-%p", (void *)session);
    CPLPushErrorHandlerEx(on_error, session);
    CPLHTTPPushFetchCallback(refuse_fetch, session);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        CPLSetThreadLocalConfigOption(settings[i][0], settings[i][1]);
    }
    OSRSetPROJEnableNetwork(FALSE);
    pthread_once(&once, register_drivers);
    VSIMkdir(session->scratch, 0700);
}

bool session_end(struct gdal_session *session, bool is_done) {
    VSIRmdirRecursive(session->scratch);
    CPLSetThreadLocalConfigOptions((const char *const *)session->settings);
    CSLDestroy(session->settings);
    CPLHTTPPopFetchCallback();
    CPLPopErrorHandler();
    return is_done && !*session->report->error;
}

bool session_fail(struct gdal_session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(session->report->error, sizeof session->report->error, format, arguments);
    va_end(arguments);
    return false;
}

GDALDatasetH session_open(struct gdal_session *session, const struct gis_file *file, unsigned kind,
                          const char *table) {
    char *path = NULL;
    if (file->path) {
        /* So that GDAL never takes the name for a URL, a connection or a virtual file. */
        path = CPLStrdup(CPLSPrintf("%s%s", *file->path == '/' ? "/." : "./", file->path));
    } else {
        path = CPLStrdup(CPLSPrintf("%s/input", session->scratch));
        VSIFCloseL(VSIFileFromMemBuffer(path, (GByte *)(uintptr_t)file->bytes, file->size, FALSE));
    }
    char **options = table ? CSLSetNameValue(NULL, "@TABLE", table) : NULL;
    /* SQLite would make a log beside a GeoPackage. One that is there already holds recent edits. */
    if (access(CPLSPrintf("%s-wal", path), F_OK) != 0) {
        options = CSLSetNameValue(options, "@IMMUTABLE", "YES");
    }
    bool is_raw = false;
    for (const char *const *ending = raw_endings; *ending; ending++) {
        is_raw |= EQUAL(CPLGetExtension(path), *ending);
    }
    GDALDatasetH dataset =
        GDALOpenEx(path, kind, is_raw ? raw_drivers : drivers, (const char *const *)options, NULL);
    if (!dataset && !*session->report->error) {
        (void)session_fail(session, "GDAL cannot open it: it is damaged, cut short or of another "
                                    "kind, or a file that belongs beside it is missing");
    }
    CSLDestroy(options);
    CPLFree(path);
    return dataset;
}

bool copy_from_memory(const char *path, FILE *out) {
    vsi_l_offset size = 0;
    const GByte *bytes = VSIGetMemFileBuffer(path, &size, FALSE);
    return bytes && fwrite(bytes, 1, (size_t)size, out) == size;
}

__attribute__((visibility("default"))) const struct gis trundle_gis = {
    .study_system = gis_study_system,
    .esri_text = gis_esri_text,
    .move_points = gis_move_points,
    .is_same_system = gis_is_same_system,
    .has_raster = gis_has_raster,
    .read_raster = gis_read_raster,
    .start_image = gis_start_image,
    .write_row = gis_write_row,
    .finish_image = gis_finish_image,
    .read_features = gis_read_features,
    .write_drawing = gis_write_drawing,
};
