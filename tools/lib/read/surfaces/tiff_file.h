/* libtiff over a stream, with the tags of GeoTIFF and of GDAL, and with no printing. */
#ifndef READ_TIFF_FILE_H
#define READ_TIFF_FILE_H

#include <stdbool.h>
#include <stdio.h>
#include <tiffio.h>

/* Among the keys' words, what goes before a projection that the keys cannot spell. */
#define ESRI_CITATION "ESRI PE String = "

/* It must stay where it is while it is open. */
struct tiff_file {
    TIFF *tiff;
    char error[256]; /* libtiff's first */
};

/* The stream must be able to seek, and stays open. Close the file either way. */
bool tiff_open(struct tiff_file *file, FILE *stream, const char *mode);
void tiff_close(struct tiff_file *file);

#endif
