#include "lib/read/surfaces/tiff_file.h"

#include "lib/base/array.h"

#include <xtiffio.h>

static tmsize_t stream_read(thandle_t stream, void *bytes, tmsize_t size) {
    return (tmsize_t)fread(bytes, 1, (size_t)size, stream);
}

static tmsize_t stream_write(thandle_t stream, void *bytes, tmsize_t size) {
    return (tmsize_t)fwrite(bytes, 1, (size_t)size, stream);
}

static toff_t stream_seek(thandle_t stream, toff_t offset, int whence) {
    return (toff_t)(fseeko(stream, (off_t)offset, whence) == 0 ? ftello(stream) : -1);
}

static toff_t stream_size(thandle_t stream) {
    toff_t here = stream_seek(stream, 0, SEEK_CUR);
    toff_t size = stream_seek(stream, 0, SEEK_END);
    stream_seek(stream, here, SEEK_SET);
    return size;
}

static int stream_leave_open(thandle_t stream) {
    (void)stream;
    return 0;
}

/* A warning has no file. */
__attribute__((format(printf, 4, 0))) static int
keep_error(TIFF *tiff, void *context, const char *module, const char *format, va_list arguments) {
    struct tiff_file *file = context;
    (void)tiff;
    (void)module;
    if (file && !*file->error) {
        vsnprintf(file->error, sizeof file->error, format, arguments);
    }
    return 1;
}

static TIFFExtendProc add_earlier_tags;

static void add_tags(TIFF *tiff) {
    static char names[][16] = {"GDALMetadata", "GDALNoDataValue"};
    static const TIFFFieldInfo fields[] = {
        {TIFFTAG_GDAL_METADATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, true, false, names[0]},
        {TIFFTAG_GDAL_NODATA, -1, -1, TIFF_ASCII, FIELD_CUSTOM, true, false, names[1]},
    };
    TIFFMergeFieldInfo(tiff, fields, COUNT_OF(fields));
    add_earlier_tags(tiff);
}

bool tiff_open(struct tiff_file *file, FILE *stream, const char *mode) {
    if (!add_earlier_tags) {
        XTIFFInitialize();
        add_earlier_tags = TIFFSetTagExtender(add_tags);
    }
    *file = (struct tiff_file){0};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (options) {
        TIFFOpenOptionsSetErrorHandlerExtR(options, keep_error, file);
        TIFFOpenOptionsSetWarningHandlerExtR(options, keep_error, NULL);
        file->tiff = TIFFClientOpenExt("TIFF", mode, stream, stream_read, stream_write, stream_seek,
                                       stream_leave_open, stream_size, NULL, NULL, options);
    }
    TIFFOpenOptionsFree(options);
    return file->tiff != NULL;
}

void tiff_close(struct tiff_file *file) {
    if (file->tiff) {
        TIFFClose(file->tiff);
    }
    file->tiff = NULL;
}
