#include "lib/read/surfaces/geotiff_heights.h"

#include "lib/base/array.h"
#include "lib/read/gdal_advice.h"
#include "lib/read/surfaces/geotiff_place.h"
#include "lib/read/surfaces/seekable.h"

#include <float.h>
#include <stdlib.h>

/* A tile may be larger than its picture, but not beyond reason. */
#define MAX_SPARE_PIXELS (4096 * 4096)
enum { MAX_DIRECTORIES = 64 };

typedef double sample_reader(const void *block, size_t index);

#define SAMPLE_READER(name, type)                                                                  \
    static double name(const void *block, size_t index) {                                          \
        return (double)((const type *)block)[index];                                               \
    }

SAMPLE_READER(read_u8, uint8_t)
SAMPLE_READER(read_u16, uint16_t)
SAMPLE_READER(read_u32, uint32_t)
SAMPLE_READER(read_u64, uint64_t)
SAMPLE_READER(read_i8, int8_t)
SAMPLE_READER(read_i16, int16_t)
SAMPLE_READER(read_i32, int32_t)
SAMPLE_READER(read_i64, int64_t)
SAMPLE_READER(read_float, float)
SAMPLE_READER(read_double, double)

static const struct sample_type {
    uint16_t format, bits;
    sample_reader *read;
} sample_types[] = {
    {SAMPLEFORMAT_UINT, 8, read_u8},       {SAMPLEFORMAT_UINT, 16, read_u16},
    {SAMPLEFORMAT_UINT, 32, read_u32},     {SAMPLEFORMAT_UINT, 64, read_u64},
    {SAMPLEFORMAT_INT, 8, read_i8},        {SAMPLEFORMAT_INT, 16, read_i16},
    {SAMPLEFORMAT_INT, 32, read_i32},      {SAMPLEFORMAT_INT, 64, read_i64},
    {SAMPLEFORMAT_IEEEFP, 32, read_float}, {SAMPLEFORMAT_IEEEFP, 64, read_double},
};

/* A block is a tile or a strip. */
struct geotiff_reader {
    struct tiff_file file;
    const struct read_options *options;
    struct surface *surface;
    struct diagnostics *diagnostics;
    const struct sample_type *type;
    uint16_t samples; /* for each pixel: the level, and perhaps its alpha */
    struct level_scale scale;
    bool has_no_data;
    double no_data;
    uint32_t block_width, block_height;
    void *block;
};

#define FAIL(reader, ...)                                                                          \
    diag_fail_at((reader)->diagnostics, (reader)->surface->file, 0, __VA_ARGS__)

bool geotiff_recognises(const struct source *source) {
    return source_starts_with(source, "II*\0", 4) || source_starts_with(source, "MM\0*", 4) ||
           source_starts_with(source, "II+\0", 4) || source_starts_with(source, "MM\0+", 4);
}

static bool fail_damaged(const struct geotiff_reader *reader) {
    return FAIL(reader, "the TIFF is damaged or cut short (%s)",
                *reader->file.error ? reader->file.error : "its sizes do not agree");
}

static uint16_t short_tag(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static uint32_t long_tag(TIFF *tiff, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

/* A mask is a further picture in the file, which says where the first has no data. */
static bool check_for_mask(struct geotiff_reader *reader) {
    TIFF *tiff = reader->file.tiff;
    for (int i = 0; i < MAX_DIRECTORIES && TIFFReadDirectory(tiff); i++) {
        if (long_tag(tiff, TIFFTAG_SUBFILETYPE) & FILETYPE_MASK) {
            return FAIL(reader, "it marks its gaps with a mask, which is not read; %s",
                        advise_resampling(reader->surface->file, 0).text);
        }
    }
    return (!*reader->file.error && TIFFSetDirectory(tiff, 0)) || fail_damaged(reader);
}

static bool has_alpha(TIFF *tiff) {
    uint16_t count = 0;
    uint16_t *kinds = NULL;
    return TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) && count == 1 &&
           kinds[0] != EXTRASAMPLE_UNSPECIFIED &&
           short_tag(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
}

static bool read_sample_type(struct geotiff_reader *reader) {
    TIFF *tiff = reader->file.tiff;
    struct advice advice = advise_converting(reader->surface->file);
    uint16_t bits = short_tag(tiff, TIFFTAG_BITSPERSAMPLE);
    reader->samples = short_tag(tiff, TIFFTAG_SAMPLESPERPIXEL);
    if (reader->samples != 1 && !(reader->samples == 2 && has_alpha(tiff))) {
        return FAIL(reader, "it has %u bands, like a photograph; %s", reader->samples, advice.text);
    }
    for (size_t i = 0; i < COUNT_OF(sample_types); i++) {
        if (sample_types[i].format == short_tag(tiff, TIFFTAG_SAMPLEFORMAT) &&
            sample_types[i].bits == bits) {
            reader->type = &sample_types[i];
            return true;
        }
    }
    return FAIL(reader, "its kind of %u-bit sample is not read; %s", bits, advice.text);
}

static void read_no_data(struct geotiff_reader *reader) {
    const char *text = NULL;
    char *end = NULL;
    reader->no_data = NAN;
    if (TIFFGetField(reader->file.tiff, TIFFTAG_GDAL_NODATA, &text)) {
        double mark = strtod(text, &end);
        reader->has_no_data = end > text;
        reader->no_data = reader->has_no_data ? mark : NAN;
    }
    if (reader->type->read == read_float && isfinite(reader->no_data)) {
        /* The text may round the greatest float, upward or downward. */
        double mark = reader->no_data;
        reader->no_data = fabs(mark) > 3.4028e38 ? copysign(FLT_MAX, mark) : (float)mark;
    }
}

/* With no coordinates, 8 or 16 bits are a picture's shades, not a survey's levels. */
static bool read_greys(struct geotiff_reader *reader) {
    bool may_be_grey = reader->type->read == read_u8 || reader->type->read == read_u16;
    if (!may_be_grey || !(reader->surface->is_bare || reader->options->heights[0].given)) {
        return true;
    }
    return surface_scale_greys(reader->surface, ldexp(1, reader->type->bits) - 1, reader->options,
                               &reader->scale, reader->diagnostics);
}

static bool start_blocks(struct geotiff_reader *reader) {
    TIFF *tiff = reader->file.tiff;
    const struct grid *grid = &reader->surface->grid;
    if (TIFFIsTiled(tiff)) {
        reader->block_width = long_tag(tiff, TIFFTAG_TILEWIDTH);
        reader->block_height = long_tag(tiff, TIFFTAG_TILELENGTH);
    } else {
        reader->block_width = grid->columns;
        reader->block_height = (uint32_t)lesser(long_tag(tiff, TIFFTAG_ROWSPERSTRIP), grid->rows);
    }
    double pixels = (double)reader->block_width * reader->block_height;
    double bytes = pixels * reader->samples * reader->type->bits / 8;
    if (pixels < 1 || pixels > (double)grid->columns * grid->rows + MAX_SPARE_PIXELS ||
        bytes != (double)(TIFFIsTiled(tiff) ? TIFFTileSize(tiff) : TIFFStripSize(tiff))) {
        return fail_damaged(reader);
    }
    reader->block = malloc((size_t)bytes);
    return reader->block || diag_no_memory(reader->diagnostics);
}

static double level_at(const struct geotiff_reader *reader, size_t pixel) {
    size_t index = pixel * reader->samples;
    double sample = reader->type->read(reader->block, index);
    bool is_clear = reader->samples == 2 && reader->type->read(reader->block, index + 1) == 0;
    return sample == reader->no_data || is_clear
               ? NAN
               : reader->scale.offset + sample * reader->scale.scale;
}

static bool read_block(struct geotiff_reader *reader, uint32_t index, uint32_t left, uint32_t top) {
    TIFF *tiff = reader->file.tiff;
    struct surface *surface = reader->surface;
    uint32_t width = (uint32_t)lesser(reader->block_width, surface->grid.columns - left);
    uint32_t height = (uint32_t)lesser(reader->block_height, surface->grid.rows - top);
    /* GDAL may leave out a block that holds no data. */
    bool is_left_out = TIFFGetStrileByteCount(tiff, index) == 0;
    if (is_left_out && !reader->has_no_data) {
        return FAIL(reader, "parts of it are left out or cut off, and it has no mark for gaps; %s",
                    advise_converting(surface->file).text);
    }
    if (!is_left_out && (TIFFIsTiled(tiff) ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                            tiff, index, reader->block, -1) < 0) {
        return fail_damaged(reader);
    }
    for (size_t y = 0; y < height; y++) {
        q16 *heights = surface->heights + (top + y) * surface->grid.columns + left;
        for (size_t x = 0; x < width; x++) {
            double level = is_left_out ? NAN : level_at(reader, y * reader->block_width + x);
            if (!surface_round_level(surface, level, reader->options, &heights[x],
                                     reader->diagnostics)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_blocks(struct geotiff_reader *reader) {
    const struct grid *grid = &reader->surface->grid;
    uint32_t index = 0;
    for (uint32_t top = 0; top < grid->rows; top += reader->block_height) {
        for (uint32_t left = 0; left < grid->columns; left += reader->block_width) {
            if (!read_block(reader, index++, left, top)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_file(struct geotiff_reader *reader) {
    TIFF *tiff = reader->file.tiff;
    if (!check_for_mask(reader) ||
        !surface_start_grid(reader->surface, long_tag(tiff, TIFFTAG_IMAGEWIDTH),
                            long_tag(tiff, TIFFTAG_IMAGELENGTH), reader->diagnostics) ||
        !read_sample_type(reader)) {
        return false;
    }
    read_no_data(reader);
    return geotiff_read_place(tiff, reader->options, reader->surface, &reader->scale,
                              reader->diagnostics) &&
           read_greys(reader) && start_blocks(reader) && read_blocks(reader);
}

bool geotiff_read(struct source *source, const struct read_options *options,
                  struct surface *surface, struct diagnostics *diagnostics) {
    struct geotiff_reader reader = {
        .options = options, .surface = surface, .diagnostics = diagnostics};
    FILE *stream = seekable_open(source, diagnostics);
    bool read = stream && (tiff_open(&reader.file, stream, "rm") || fail_damaged(&reader)) &&
                read_file(&reader);
    free(reader.block);
    tiff_close(&reader.file);
    seekable_close(source, stream);
    return read;
}
