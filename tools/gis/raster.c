/* Reading rasters, and writing GeoTIFFs. */
#include "gis/module.h"

#include <cpl_minixml.h>
#include <unistd.h>

enum { STRIP_PIXELS = 1 << 22 };

/* A tile may be larger than its picture, but not beyond reason. */
#define MAX_SPARE_PIXELS (4096.0 * 4096)

/* Of white. Painting programs leave greys a few steps of 255 from neutral. */
#define MAX_TINT (4.0 / 255)

enum { VALUE, GREEN, BLUE, COVER, PLANES };

struct raster_file {
    struct gdal_session session;
    GDALDatasetH dataset;
    struct gis_raster header;
    GDALRasterBandH bands[PLANES]; /* all but the first may be NULL; COVER is an alpha or a mask */
    double least_cover;            /* a pixel with no more than this is missing */
    GDALColorTableH palette;
    CPLXMLNode *sidecar; /* its .aux.xml file, or NULL */
    bool is_swapped;     /* GDAL gives the two bytes of each value the wrong way round */
};

/* ---- The header ---- */

static bool is_driver(GDALDatasetH dataset, const char *name) {
    return EQUAL(GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), name);
}

static bool open_raster(struct raster_file *raster, const struct gis_file *file,
                        const char *layer) {
    raster->dataset = session_open(&raster->session, file, GDAL_OF_RASTER, NULL);
    if (raster->dataset && GDALGetRasterCount(raster->dataset) == 0) {
        GDALClose(raster->dataset);
        raster->dataset =
            layer ? session_open(&raster->session, file, GDAL_OF_RASTER, layer) : NULL;
        if (!raster->dataset) {
            return session_fail(&raster->session,
                                "it holds several rasters; add :NAME to its name");
        }
    }
    /* GDAL would open that file in its search for a mask. */
    const char *other =
        raster->dataset ? GDALGetMetadataItem(raster->dataset, "OVERVIEW_FILE", "OVERVIEWS") : NULL;
    return other ? session_fail(&raster->session, "it points at another file, %s", other)
                 : raster->dataset != NULL;
}

/* As it does for an interlaced PNG of 16 bits, before GDAL 3.10.1. */
static bool comes_swapped(GDALDatasetH dataset, const struct gis_file *file) {
    enum { DEPTH_AT = 24, INTERLACE_AT = 28 };
    return CPL_IS_LSB && is_driver(dataset, "PNG") && file->size > INTERLACE_AT &&
           file->bytes[DEPTH_AT] == 16 && file->bytes[INTERLACE_AT] &&
           strtol(GDALVersionInfo("VERSION_NUM"), NULL, 10) < GDAL_COMPUTE_VERSION(3, 10, 1);
}

static double white_of(GDALRasterBandH band) {
    GDALDataType type = GDALGetRasterDataType(band);
    const char *bits = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    if (type != GDT_Byte && type != GDT_UInt16) {
        return 0;
    }
    return exp2(bits ? CPLAtof(bits) : GDALGetDataTypeSizeBits(type)) - 1;
}

static bool choose_bands(struct raster_file *raster, const char *layer) {
    GDALRasterBandH *bands = raster->bands;
    int count = GDALGetRasterCount(raster->dataset);
    GDALRasterBandH last = GDALGetRasterBand(raster->dataset, count);
    if (count > 1 && GDALGetRasterColorInterpretation(last) == GCI_AlphaBand) {
        bands[COVER] = last;
        raster->least_cover = white_of(last) / 2;
        count--;
    }
    long number = layer && count > 1 ? strtol(layer, NULL, 10) : 0;
    bool is_chosen = number >= 1 && number <= count;
    bands[VALUE] = GDALGetRasterBand(raster->dataset, is_chosen ? (int)number : 1);
    bool is_png = is_driver(raster->dataset, "PNG");
    raster->palette = is_png ? GDALGetRasterColorTable(bands[VALUE]) : NULL;
    raster->header.white = raster->palette ? 255 : white_of(bands[VALUE]);
    if (count == 3 && !is_chosen && raster->header.white > 0) {
        bands[GREEN] = GDALGetRasterBand(raster->dataset, 2);
        bands[BLUE] = GDALGetRasterBand(raster->dataset, 3);
    }
    raster->header.is_picture = is_png || bands[GREEN];
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(bands[VALUE]))) {
        return session_fail(&raster->session, "its values are complex numbers, and not levels");
    }
    return count == 1 || is_chosen || bands[GREEN] ||
           session_fail(&raster->session,
                        "it has %d bands; add the number of the one with the levels to its name, "
                        "as in :1",
                        count);
}

static void place_raster(struct gis_raster *header, const double to[6]) {
    header->is_placed = true;
    header->first = (struct vector){to[0] + (to[1] + to[2]) / 2, to[3] + (to[4] + to[5]) / 2};
    header->across = (struct vector){to[1], to[4]};
    header->down = (struct vector){to[2], to[5]};
}

static double number_in(const CPLXMLNode *node, const char *name, double otherwise) {
    const char *text = CPLGetXMLValue(node, name, NULL);
    return text ? CPLAtof(text) : otherwise;
}

static void heed_sidecar(struct raster_file *raster, const CPLXMLNode *root) {
    struct gis_raster *header = &raster->header;
    for (const CPLXMLNode *node = root->psChild; node; node = node->psNext) {
        if (EQUAL(node->pszValue, "PAMRasterBand") &&
            number_in(node, "band", 1) == GDALGetBandNumber(raster->bands[VALUE])) {
            header->no_data = number_in(node, "NoDataValue", header->no_data);
            header->scale = number_in(node, "Scale", header->scale);
            header->offset = number_in(node, "Offset", header->offset);
            header->unit = CPLGetXMLValue(node, "UnitType", header->unit);
        }
    }
    const char *system = CPLGetXMLValue(root, "SRS", "");
    header->system = strchr(system, '[') ? system : NULL;
    char **terms = CSLTokenizeString2(CPLGetXMLValue(root, "GeoTransform", ""), ",", 0);
    if (CSLCount(terms) == 6) {
        double to[6];
        for (size_t i = 0; i < 6; i++) {
            to[i] = CPLAtof(terms[i]);
        }
        place_raster(header, to);
    }
    CSLDestroy(terms);
}

/* GDAL says nothing of an .aux.xml file that is broken. It passes over one that starts with an XML
 * declaration, and over the mark for gaps in that of an ESRI grid. */
static bool read_sidecar(struct raster_file *raster, const char *path) {
    if (!path || access(CPLSPrintf("%s.aux.xml", path), F_OK) != 0) {
        return true;
    }
    raster->sidecar = CPLParseXMLFile(CPLSPrintf("%s%s.aux.xml", *path == '/' ? "/." : "./", path));
    const CPLXMLNode *root = CPLGetXMLNode(raster->sidecar, "=PAMDataset");
    if (root && (root != raster->sidecar || is_driver(raster->dataset, "AAIGrid"))) {
        heed_sidecar(raster, root);
    }
    return root || session_fail(&raster->session,
                                "the .aux.xml file beside it is damaged or cut short, and may hold "
                                "its scale, units or gaps; mend it, or delete it");
}

static bool find_gaps(struct raster_file *raster, const char *path) {
    GDALRasterBandH band = raster->bands[VALUE];
    double mark = raster->header.no_data;
    mark = GDALGetRasterDataType(band) == GDT_Float32 && fabs(mark) < 1e38 ? (float)mark : mark;
    raster->header.no_data = raster->palette || raster->bands[GREEN] ? NAN : mark;
    if (!raster->bands[COVER] && !(GDALGetMaskFlags(band) & GMF_ALL_VALID) &&
        GDALGetMaskFlags(band) != GMF_NODATA) {
        raster->bands[COVER] = GDALGetMaskBand(band);
    }
    if (!raster->bands[COVER] && path && access(CPLSPrintf("%s.msk", path), F_OK) == 0) {
        return session_fail(&raster->session,
                            "the .msk file beside it is damaged, or points at other files");
    }
    return true;
}

/* GDAL reads a block that is left out of a TIFF as the mark for gaps, or else as zeros. */
static bool check_blocks(struct raster_file *raster, const int block[2]) {
    enum { EMPTY = GDAL_DATA_COVERAGE_STATUS_EMPTY };
    GDALRasterBandH band = raster->bands[VALUE];
    int columns = GDALGetRasterBandXSize(band);
    int rows = GDALGetRasterBandYSize(band);
    int has_mark = 0;
    GDALGetRasterNoDataValue(band, &has_mark);
    if ((double)block[0] * block[1] > (double)columns * rows + MAX_SPARE_PIXELS) {
        return session_fail(&raster->session, "it is damaged: its tiles are far larger than it is");
    }
    return has_mark || raster->bands[COVER] ||
           !(GDALGetDataCoverageStatus(band, 0, 0, columns, rows, EMPTY, NULL) & EMPTY) ||
           session_fail(&raster->session, "it is damaged or cut short: parts of it are left out, "
                                          "and it has no mark for gaps");
}

static bool read_header(struct raster_file *raster) {
    struct gis_raster *header = &raster->header;
    GDALRasterBandH band = raster->bands[VALUE];
    double to[6];
    header->columns = GDALGetRasterXSize(raster->dataset);
    header->rows = GDALGetRasterYSize(raster->dataset);
    if (GDALGetGeoTransform(raster->dataset, to) == CE_None) {
        place_raster(header, to);
    }
    int has_mark = 0;
    double mark = GDALGetRasterNoDataValue(band, &has_mark);
    header->no_data = has_mark ? mark : NAN;
    header->unit = *GDALGetRasterUnitType(band) ? GDALGetRasterUnitType(band) : NULL;
    header->scale = GDALGetRasterScale(band, NULL);
    header->offset = GDALGetRasterOffset(band, NULL);
    return header->is_placed || GDALGetGCPCount(raster->dataset) == 0 ||
           session_fail(&raster->session, "it is placed only by control points; rectify it first");
}

/* ---- The values ---- */

static void swap_bytes(const struct raster_file *raster, double *planes[PLANES], size_t count) {
    for (size_t plane = 0; plane < PLANES; plane++) {
        bool is_wide = planes[plane] && GDALGetRasterDataType(raster->bands[plane]) == GDT_UInt16;
        for (size_t i = 0; is_wide && i < count; i++) {
            planes[plane][i] = __builtin_bswap16((uint16_t)planes[plane][i]);
        }
    }
}

/* Leaves the first plane with one value for each pixel, or NaN. */
static bool merge_planes(struct raster_file *raster, double *planes[PLANES], size_t count) {
    for (size_t i = 0; i < count; i++) {
        double red = planes[VALUE][i];
        double green = planes[GREEN] ? planes[GREEN][i] : red;
        double blue = planes[BLUE] ? planes[BLUE][i] : red;
        bool is_clear = planes[COVER] && planes[COVER][i] <= raster->least_cover;
        GDALColorEntry entry = {0, 0, 0, 0};
        if (raster->palette) {
            GDALGetColorEntryAsRGB(raster->palette, (int)red, &entry);
            red = entry.c1, green = entry.c2, blue = entry.c3;
            is_clear = entry.c4 < 128;
        }
        if (!is_clear &&
            greater(fabs(red - green), fabs(blue - green)) > MAX_TINT * raster->header.white) {
            return session_fail(&raster->session,
                                "it is coloured, and only shades of grey are heights; export the "
                                "ground as a grey PNG or a GeoTIFF of levels");
        }
        planes[VALUE][i] = is_clear ? NAN : red + (green - red + blue - red) / 3;
    }
    return true;
}

/* A strip of rows at a time, with GDAL's cache emptied behind it. */
static bool read_rows(struct raster_file *raster, const struct gis_raster_reader *reader) {
    int columns = (int)raster->header.columns;
    int rows = (int)raster->header.rows;
    int block[2];
    GDALGetBlockSize(raster->bands[VALUE], &block[0], &block[1]);
    int strip = MIN(block[1], STRIP_PIXELS / columns);
    double *planes[PLANES] = {NULL};
    bool read = check_blocks(raster, block);
    for (int top = 0; read && top < rows; top += strip) {
        int height = MIN(strip, rows - top);
        for (size_t i = 0; read && i < PLANES; i++) {
            if (raster->bands[i] && !planes[i]) {
                planes[i] = VSI_MALLOC3_VERBOSE((size_t)columns, (size_t)strip, sizeof(double));
            }
            read = !raster->bands[i] ||
                   (planes[i] &&
                    GDALRasterIO(raster->bands[i], GF_Read, 0, top, columns, height, planes[i],
                                 columns, height, GDT_Float64, 0, 0) == CE_None);
        }
        if (read && raster->is_swapped) {
            swap_bytes(raster, planes, (size_t)columns * (size_t)height);
        }
        if (read && (planes[GREEN] || planes[COVER] || raster->palette)) {
            read = merge_planes(raster, planes, (size_t)columns * (size_t)height);
        }
        for (int row = 0; read && row < height; row++) {
            read = reader->on_row(reader->context, (uint32_t)(top + row),
                                  planes[VALUE] + (size_t)row * (size_t)columns);
        }
        if (GDALGetCacheUsed64() > STRIP_PIXELS && (top + height) % block[1] < height) {
            GDALFlushCache(raster->dataset);
        }
    }
    for (size_t i = 0; i < PLANES; i++) {
        VSIFree(planes[i]);
    }
    return read;
}

bool gis_read_raster(const struct gis_file *file, const struct gis_raster_reader *reader,
                     struct gis_report *report) {
    struct raster_file raster = {.dataset = NULL};
    session_begin(&raster.session, report);
    bool read = open_raster(&raster, file, reader->layer) && choose_bands(&raster, reader->layer) &&
                read_header(&raster) && read_sidecar(&raster, file->path) &&
                find_gaps(&raster, file->path);
    char *system = read ? system_text(GDALGetSpatialRef(raster.dataset)) : NULL;
    raster.header.system = raster.header.system ? raster.header.system : system;
    raster.is_swapped = read && comes_swapped(raster.dataset, file);
    read = read && !*report->error && reader->on_header(reader->context, &raster.header) &&
           (!reader->on_row || read_rows(&raster, reader));
    CPLFree(system);
    CPLDestroyXMLNode(raster.sidecar);
    GDALClose(raster.dataset);
    return session_end(&raster.session, read);
}

bool gis_has_raster(const struct gis_file *file) {
    struct gis_report report = {0};
    struct gdal_session session;
    session_begin(&session, &report);
    GDALDatasetH dataset = session_open(&session, file, GDAL_OF_RASTER, NULL);
    GDALClose(dataset);
    return session_end(&session, dataset != NULL);
}

/* ---- Writing ---- */

struct gis_image {
    GDALDatasetH dataset;
    char path[64];
};

struct gis_image *gis_start_image(const struct gis_raster *raster, struct gis_report *report) {
    struct gdal_session session;
    session_begin(&session, report);
    session.is_writing = true;
    struct gis_image *image = CPLCalloc(1, sizeof *image);
    snprintf(image->path, sizeof image->path, "/vsimem/trundle-%p.tif", (void *)image);
    char **options = CSLSetNameValue(NULL, "COMPRESS", "DEFLATE");
    image->dataset = GDALCreate(GDALGetDriverByName("GTiff"), image->path, (int)raster->columns,
                                (int)raster->rows, 1, GDT_Float32, options);
    OGRSpatialReferenceH system = system_for_writing(raster->system);
    struct vector corner = minus(raster->first, scaled(plus(raster->across, raster->down), 0.5));
    GDALSetGeoTransform(image->dataset, (double[]){corner.x, raster->across.x, raster->down.x,
                                                   corner.y, raster->across.y, raster->down.y});
    GDALSetSpatialRef(image->dataset, system);
    GDALSetRasterNoDataValue(GDALGetRasterBand(image->dataset, 1), raster->no_data);
    GDALSetRasterUnitType(GDALGetRasterBand(image->dataset, 1), raster->unit ? raster->unit : "");
    system_release(system);
    CSLDestroy(options);
    if (!session_end(&session, true)) {
        (void)gis_finish_image(image, NULL, report);
        return NULL;
    }
    return image;
}

bool gis_write_row(struct gis_image *image, uint32_t row, const float *values,
                   struct gis_report *report) {
    struct gdal_session session;
    session_begin(&session, report);
    session.is_writing = true;
    int columns = GDALGetRasterXSize(image->dataset);
    GDALRasterBandH band = GDALGetRasterBand(image->dataset, 1);
    float no_data = (float)GDALGetRasterNoDataValue(band, NULL);
    float *copy = CPLCalloc((size_t)columns, sizeof *copy);
    for (int i = 0; i < columns; i++) {
        copy[i] = isnan(values[i]) ? no_data : values[i];
    }
    CPLErr error =
        GDALRasterIO(band, GF_Write, 0, (int)row, columns, 1, copy, columns, 1, GDT_Float32, 0, 0);
    CPLFree(copy);
    return session_end(&session, error == CE_None);
}

bool gis_finish_image(struct gis_image *image, FILE *out, struct gis_report *report) {
    struct gdal_session session;
    session_begin(&session, report);
    session.is_writing = true;
    GDALClose(image->dataset);
    bool written = !out || copy_from_memory(image->path, out);
    VSIUnlink(image->path);
    VSIUnlink(CPLSPrintf("%s.aux.xml", image->path));
    CPLFree(image);
    return session_end(&session, written);
}
