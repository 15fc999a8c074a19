#include "lib/read/surfaces/png_heights.h"

#include "lib/read/surfaces/seekable.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

/* Every picture is widened to red, green, blue and alpha, of two bytes each. */
enum { WHITE = 0xffff, PIXEL_BYTES = 8 };

/* Painting programs leave greys a few steps of 255 from neutral. */
enum { MAX_TINT = 4 * WHITE / 255 };

struct png_reader {
    png_structp png;
    png_infop info;
    png_bytep row;
    struct level_scale scale;
    const struct read_options *options;
    struct surface *surface;
    struct diagnostics *diagnostics;
};

bool png_heights_recognises(const struct source *source) {
    return source_starts_with(source, "\x89PNG", 4);
}

static void on_error(png_structp png, png_const_charp message) {
    const struct png_reader *reader = png_get_error_ptr(png);
    diag_add(reader->diagnostics, SEVERITY_ERROR, reader->surface->file, 0,
             "the PNG is damaged or cut short (%s)", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    /* Rows beyond those that the header promises are only a warning to libpng. */
    if (strstr(message, "Too much image data")) {
        on_error(png, message);
    }
}

static bool take_pixel(const struct png_reader *reader, png_const_bytep pixel, uint32_t column,
                       uint32_t row) {
    struct surface *surface = reader->surface;
    int red = png_get_uint_16(pixel);
    int green = png_get_uint_16(pixel + 2);
    int blue = png_get_uint_16(pixel + 4);
    bool is_opaque = png_get_uint_16(pixel + 6) > WHITE / 2;
    if (is_opaque && (abs(red - green) > MAX_TINT || abs(blue - green) > MAX_TINT)) {
        return diag_fail_at(reader->diagnostics, surface->file, 0,
                            "the pixel at %u,%u is coloured, and only shades of grey are heights; "
                            "export the ground as a grey PNG or a GeoTIFF",
                            column, row);
    }
    double level = reader->scale.offset + reader->scale.scale * (red + green + blue) / 3;
    return surface_round_level(surface, is_opaque ? level : NAN, reader->options,
                               &surface->heights[(size_t)row * surface->grid.columns + column],
                               reader->diagnostics);
}

/* The pixels of one of the seven passes of an interlaced picture, or all those of a plain one. */
struct png_pass {
    uint32_t column, row, column_step, row_step;
};

static bool read_pass(const struct png_reader *reader, const struct png_pass *pass) {
    const struct grid *grid = &reader->surface->grid;
    for (uint32_t row = pass->row; row < grid->rows && pass->column < grid->columns;
         row += pass->row_step) {
        png_const_bytep pixel = reader->row;
        png_read_row(reader->png, reader->row, NULL);
        for (uint32_t column = pass->column; column < grid->columns; column += pass->column_step) {
            if (!take_pixel(reader, pixel, column, row)) {
                return false;
            }
            pixel += PIXEL_BYTES;
        }
    }
    return true;
}

static bool read_pixels(const struct png_reader *reader) {
    static const struct png_pass plain = {0, 0, 1, 1};
    static const struct png_pass adam7[PNG_INTERLACE_ADAM7_PASSES] = {
        {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
        {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    if (png_get_interlace_type(reader->png, reader->info) == PNG_INTERLACE_NONE) {
        return read_pass(reader, &plain);
    }
    for (size_t i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
        if (!read_pass(reader, &adam7[i])) {
            return false;
        }
    }
    return true;
}

static bool read_picture(struct png_reader *reader, FILE *stream) {
    png_structp png = reader->png;
    struct surface *surface = reader->surface;
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_init_io(png, stream);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* the surface's own come next */
    png_read_info(png, reader->info);
    surface_settle_units(surface, reader->options, reader->diagnostics);
    if (!surface_start_grid(surface, png_get_image_width(png, reader->info),
                            png_get_image_height(png, reader->info), reader->diagnostics) ||
        !surface_place_bare_grid(surface, reader->options, reader->diagnostics) ||
        !surface_scale_greys(surface, WHITE, reader->options, &reader->scale,
                             reader->diagnostics)) {
        return false;
    }
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, WHITE, PNG_FILLER_AFTER);
    png_read_update_info(png, reader->info);
    reader->row = malloc(png_get_rowbytes(png, reader->info));
    if (!reader->row) {
        return diag_no_memory(reader->diagnostics);
    }
    if (!read_pixels(reader)) {
        return false;
    }
    png_read_end(png, NULL);
    return true;
}

bool png_heights_read(struct source *source, const struct read_options *options,
                      struct surface *surface, struct diagnostics *diagnostics) {
    struct png_reader reader = {.options = options, .surface = surface, .diagnostics = diagnostics};
    FILE *stream = seekable_open(source, diagnostics);
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    reader.info = png_create_info_struct(reader.png);
    bool read =
        stream && (reader.info || diag_no_memory(diagnostics)) && read_picture(&reader, stream);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    free(reader.row);
    seekable_close(source, stream);
    return read;
}
