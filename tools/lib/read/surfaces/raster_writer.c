#include "lib/read/surfaces/raster_writer.h"

#include "lib/base/array.h"

#include <errno.h>
#include <geotiff.h>
#include <geovalues.h>
#include <stdlib.h>
#include <string.h>
#include <xtiffio.h>

#define NO_DATA_TEXT "-9999"
enum { NO_DATA = -9999 };

/* ---- ESRI ASCII ---- */

static void write_esri_header(FILE *out, const struct grid *grid) {
    fprintf(out, "ncols %u\nnrows %u\nxllcorner %.15g\nyllcorner %.15g\ncellsize %.15g\n",
            grid->columns, grid->rows, grid->west - grid->cell / 2,
            grid->north - grid->cell * (grid->rows - 0.5), grid->cell);
    fputs("NODATA_value " NO_DATA_TEXT "\n", out);
}

static void write_esri_row(FILE *out, const float *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (isnan(values[i])) {
            fputs(NO_DATA_TEXT, out);
        } else {
            fprintf(out, "%.5f", values[i]);
        }
        fputc(i + 1 < count ? ' ' : '\n', out);
    }
}

/* ---- GeoTIFF ---- */

/* The key directory is a header and then the keys, of four numbers each. The input's keys hold, but
 * for its kind of pixel and its vertical system: the values are no longer levels. */
static bool copy_keys(TIFF *tiff, const struct projection *projection) {
    enum { SIZE = 4, ID = 0, COUNT = 3 };
    uint16_t *keys = malloc(projection->key_count * sizeof *keys);
    if (!keys) {
        return false;
    }
    size_t kept = 0;
    memcpy(keys, projection->keys, SIZE * sizeof *keys);
    for (size_t i = 1; i <= projection->keys[COUNT] && i < projection->key_count / SIZE; i++) {
        const uint16_t *key = projection->keys + SIZE * i;
        if (key[ID] != GTRasterTypeGeoKey && key[ID] < VerticalCSTypeGeoKey) {
            memcpy(keys + SIZE * ++kept, key, SIZE * sizeof *keys);
        }
    }
    keys[COUNT] = (uint16_t)kept;
    TIFFSetField(tiff, TIFFTAG_GEOKEYDIRECTORY, (int)(SIZE * (kept + 1)), keys);
    free(keys);
    if (projection->numbers) {
        TIFFSetField(tiff, TIFFTAG_GEODOUBLEPARAMS, (int)projection->number_count,
                     projection->numbers);
    }
    if (projection->words) {
        TIFFSetField(tiff, TIFFTAG_GEOASCIIPARAMS, projection->words);
    }
    return true;
}

/* By its EPSG code if it has one, and else spelt out as ArcGIS and GDAL do it. */
static bool make_keys(TIFF *tiff, const char *definition) {
    int code = projection_epsg_code(definition);
    char *text = projection_esri_text(definition);
    char *citation = NULL;
    GTIF *keys = GTIFNew(tiff);
    bool made = keys != NULL;
    if (made && code > 0 && code < KvUserDefined) {
        GTIFKeySet(keys, GTModelTypeGeoKey, TYPE_SHORT, 1, ModelTypeProjected);
        GTIFKeySet(keys, ProjectedCSTypeGeoKey, TYPE_SHORT, 1, code);
    } else if (made && text) {
        made = asprintf(&citation, ESRI_CITATION "%s", text) >= 0;
        GTIFKeySet(keys, GTModelTypeGeoKey, TYPE_SHORT, 1, KvUserDefined);
        GTIFKeySet(keys, PCSCitationGeoKey, TYPE_ASCII, 0, made ? citation : "");
    }
    made = made && GTIFWriteKeys(keys);
    GTIFFree(keys);
    free(citation);
    free(text);
    return made;
}

static bool write_tags(const struct raster_writer *writer) {
    TIFF *tiff = writer->file.tiff;
    const struct grid *grid = &writer->grid;
    double steps[] = {grid->cell, grid->cell, 0};
    double tie[] = {0, 0, 0, grid->west - grid->cell / 2, grid->north + grid->cell / 2, 0};
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, grid->columns);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, grid->rows);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff, 0));
    TIFFSetField(tiff, TIFFTAG_GEOPIXELSCALE, (int)COUNT_OF(steps), steps);
    TIFFSetField(tiff, TIFFTAG_GEOTIEPOINTS, (int)COUNT_OF(tie), tie);
    TIFFSetField(tiff, TIFFTAG_GDAL_NODATA, NO_DATA_TEXT);
    if (writer->unit) {
        char items[160];
        snprintf(items, sizeof items,
                 "<GDALMetadata><Item name=\"UNITTYPE\" sample=\"0\" role=\"unittype\">%s</Item>"
                 "</GDALMetadata>",
                 writer->unit);
        TIFFSetField(tiff, TIFFTAG_GDAL_METADATA, items);
    }
    const struct projection *projection = writer->projection;
    if (projection->keys) {
        return copy_keys(tiff, projection);
    }
    return !projection->definition || make_keys(tiff, projection->definition);
}

/* ---- Either ---- */

static bool fail_to_write(const struct raster_writer *writer, struct diagnostics *diagnostics) {
    return diag_fail(diagnostics, "cannot write to %s: %s", writer->name,
                     ferror(writer->stream) || !*writer->file.error ? strerror(errno)
                                                                    : writer->file.error);
}

bool raster_open(struct raster_writer *writer, struct diagnostics *diagnostics) {
    if (writer->format == RASTER_ESRI) {
        write_esri_header(writer->stream, &writer->grid);
        return true;
    }
    writer->samples = malloc(writer->grid.columns * sizeof *writer->samples);
    return (writer->samples && fseeko(writer->stream, 0, SEEK_SET) == 0 &&
            tiff_open(&writer->file, writer->stream, "wl") && write_tags(writer)) ||
           fail_to_write(writer, diagnostics);
}

bool raster_write_row(struct raster_writer *writer, const float *values,
                      struct diagnostics *diagnostics) {
    if (writer->format == RASTER_ESRI) {
        write_esri_row(writer->stream, values, writer->grid.columns);
        return !ferror(writer->stream) || fail_to_write(writer, diagnostics);
    }
    for (uint32_t i = 0; i < writer->grid.columns; i++) {
        writer->samples[i] = isnan(values[i]) ? (float)NO_DATA : values[i];
    }
    return TIFFWriteScanline(writer->file.tiff, writer->samples, writer->rows_written++, 0) > 0 ||
           fail_to_write(writer, diagnostics);
}

bool raster_finish(struct raster_writer *writer, struct diagnostics *diagnostics) {
    return writer->format == RASTER_ESRI || TIFFFlush(writer->file.tiff) ||
           fail_to_write(writer, diagnostics);
}

void raster_close(struct raster_writer *writer) {
    tiff_close(&writer->file);
    free(writer->samples);
    writer->samples = NULL;
}
