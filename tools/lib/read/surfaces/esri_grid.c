/* ESRI's ASCII grids. GDAL takes a mistyped or surplus number without a word, so the numbers are
 * read here, and it is asked only about the files beside the grid. */
#include "lib/base/text.h"
#include "lib/read/surfaces/readers.h"

#include <glib.h>
#include <string.h>

#define SPACES " \t\x1a"

enum key { COLUMNS, ROWS, WEST_EDGE, WEST, SOUTH_EDGE, SOUTH, CELL, WIDTH, HEIGHT, NO_DATA, KEYS };

static const char *const key_names[KEYS] = {
    [COLUMNS] = "ncols",
    [ROWS] = "nrows",
    [WEST_EDGE] = "xllcorner",
    [WEST] = "xllcenter xllcentre",
    [SOUTH_EDGE] = "yllcorner",
    [SOUTH] = "yllcenter yllcentre",
    [CELL] = "cellsize",
    [WIDTH] = "dx",
    [HEIGHT] = "dy",
    [NO_DATA] = "nodata_value nodata",
};

struct esri_reader {
    struct lines lines;
    struct surface *surface;
    struct raster_filler filler;
    char *word, *rest; /* the word in hand, or NULL at the end; and what follows it on its line */
    size_t lines_read;
    bool has_point, has_comma;
    bool given[KEYS];
    double values[KEYS];
};

static void next_word(struct esri_reader *reader) {
    reader->word = reader->rest ? strtok_r(NULL, SPACES, &reader->rest) : NULL;
    while (!reader->word) {
        char *line = lines_next(&reader->lines);
        if (!line) {
            return;
        }
        reader->lines_read++;
        reader->word = strtok_r(line, SPACES, &reader->rest);
    }
}

/* ArcGIS writes a decimal comma in some locales. */
static bool take_number(struct esri_reader *reader, double *value) {
    char *end = NULL;
    *value = g_ascii_strtod(reader->word, &end);
    if (*end == ',') {
        char *comma = end;
        *comma = '.';
        *value = g_ascii_strtod(reader->word, &end);
        *comma = ',';
        reader->has_comma = true;
    } else if (!reader->has_point) {
        reader->has_point = strchr(reader->word, '.') != NULL;
    }
    if (*end && is_one_of(reader->word, "null na *")) {
        *value = NAN;
    } else if (*end) {
        return lines_fail(&reader->lines, "'%.40s' is not a number", reader->word);
    }
    if (reader->has_comma && reader->has_point) {
        return lines_fail(&reader->lines,
                          "at '%.40s', the grid has had both points and commas in numbers",
                          reader->word);
    }
    next_word(reader);
    return true;
}

static enum key key_of(const char *word) {
    enum key key = COLUMNS;
    while (key < KEYS && !is_one_of(word, key_names[key])) {
        key++;
    }
    return key;
}

static bool read_keys(struct esri_reader *reader) {
    next_word(reader);
    for (enum key key; reader->word && (key = key_of(reader->word)) < KEYS;) {
        if (reader->given[key]) {
            return lines_fail(&reader->lines, "the header gives %s twice", reader->word);
        }
        next_word(reader);
        if (!reader->word) {
            return read_fail(reader->surface, "it is cut short, in its header");
        }
        if (!take_number(reader, &reader->values[key])) {
            return false;
        }
        reader->given[key] = true;
    }
    return true;
}

static const char *lacking_key(const bool *given) {
    if (!given[COLUMNS] || !given[ROWS]) {
        return "ncols and nrows";
    }
    if (given[WEST_EDGE] == given[WEST] || given[SOUTH_EDGE] == given[SOUTH]) {
        return "xllcorner and yllcorner, or else xllcenter and yllcenter";
    }
    return given[CELL] || (given[WIDTH] && given[HEIGHT]) ? NULL : "cellsize";
}

/* An .aux.xml file may give a scale, a unit, a mark for gaps and a coordinate system. */
static bool start_as_gdal_says(void *context, const struct gis_raster *theirs) {
    struct raster_filler *filler = context;
    struct gis_raster header = filler->header;
    char prj[PATH_MAX];
    header.system = find_prj(filler->source->name, prj) ? NULL : theirs->system;
    header.unit = theirs->unit;
    header.scale = theirs->scale;
    header.offset = theirs->offset;
    header.no_data = isnan(theirs->no_data) ? header.no_data : theirs->no_data;
    return raster_start(filler, &header);
}

static bool read_header(struct esri_reader *reader) {
    const double *values = reader->values;
    const bool *given = reader->given;
    const struct surface *surface = reader->surface;
    if (!read_keys(reader)) {
        return false;
    }
    if (lacking_key(given)) {
        return lines_fail(&reader->lines, "an ESRI grid's header needs %s, before '%.40s'",
                          lacking_key(given), reader->word ? reader->word : "the end");
    }
    double width = values[given[CELL] ? CELL : WIDTH];
    double height = values[given[CELL] ? CELL : HEIGHT];
    double south = given[SOUTH] ? values[SOUTH] : values[SOUTH_EDGE] + height / 2;
    struct gis_raster header = {
        .columns = values[COLUMNS],
        .rows = values[ROWS],
        .is_placed = true,
        .first = {given[WEST] ? values[WEST] : values[WEST_EDGE] + width / 2,
                  south + height * (values[ROWS] - 1)},
        .across = {width, 0},
        .down = {0, -height},
        .scale = 1,
        .no_data = given[NO_DATA] ? values[NO_DATA] : -9999,
    };
    if (!(width > 0 && height > 0)) {
        return read_fail(surface, "cells of %g by %g are nowhere on a map", width, height);
    }
    if (!has_sidecar(reader->filler.source, ".aux.xml")) {
        return raster_start(&reader->filler, &header);
    }
    reader->filler.header = header;
    struct gis_raster_reader asker = {.on_header = start_as_gdal_says, .context = &reader->filler};
    return raster_read_by_gdal(&reader->filler, &asker);
}

static bool read_row(struct esri_reader *reader, uint32_t row, double *values) {
    const struct grid *grid = &reader->surface->grid;
    for (size_t i = 0; i < grid->columns; i++) {
        if (!reader->word) {
            return read_fail(
                reader->surface,
                "it is cut short: its header promises %u by %u heights, and it has %zu",
                grid->columns, grid->rows, (size_t)row * grid->columns + i);
        }
        if (!take_number(reader, &values[i])) {
            return false;
        }
        /* The grid's own mark holds, whatever other one a sidecar gives. */
        if (reader->given[NO_DATA] && values[i] == reader->values[NO_DATA]) {
            values[i] = NAN;
        }
    }
    return raster_take_row(&reader->filler, row, values);
}

static bool read_rows(struct esri_reader *reader) {
    const struct grid *grid = &reader->surface->grid;
    size_t first_line = reader->lines_read;
    double *values = g_new(double, grid->columns);
    bool read = true;
    for (uint32_t row = 0; read && row < grid->rows; row++) {
        read = read_row(reader, row, values);
    }
    g_free(values);
    if (read && reader->word) {
        return lines_fail(&reader->lines,
                          "it goes on past the %u by %u heights that its header promises",
                          grid->columns, grid->rows);
    }
    /* Rows may be wrapped over several lines, so only this one mistake can be told. */
    size_t lines = reader->lines_read - first_line + 1;
    return read && (lines != grid->columns || lines == grid->rows ||
                    read_fail(reader->surface,
                              "it has %zu lines of heights, so its ncols and nrows seem to be "
                              "swapped; if they are not, put each row on one line",
                              lines));
}

bool esri_grid_read(struct source *source, struct surface *surface) {
    if (has_sidecar(source, ".msk")) {
        return raster_read(source, surface);
    }
    struct esri_reader reader = {.surface = surface,
                                 .filler = {.surface = surface, .source = source}};
    bool read = lines_open(&reader.lines, source, NULL, surface->diagnostics) &&
                read_header(&reader) && read_rows(&reader) && !reader.lines.failed;
    lines_close(&reader.lines);
    return read;
}
