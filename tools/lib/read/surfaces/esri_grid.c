#include "lib/read/surfaces/esri_grid.h"

#include "lib/base/text.h"
#include "lib/read/gdal_advice.h"
#include "lib/read/lines.h"

#include <stdlib.h>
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
    const struct read_options *options;
    struct surface *surface;
    struct diagnostics *diagnostics;
    char *word, *rest; /* the word in hand, or NULL at the end; and what follows it on its line */
    size_t lines_read;
    bool has_point, has_comma;
    bool given[KEYS];
    double values[KEYS];
};

#define FAIL_HERE(reader, ...)                                                                     \
    diag_fail_at((reader)->diagnostics, (reader)->surface->file, (reader)->lines.number,           \
                 __VA_ARGS__)
#define FAIL(reader, ...)                                                                          \
    diag_fail_at((reader)->diagnostics, (reader)->surface->file, 0, __VA_ARGS__)

bool esri_grid_recognises(const struct source *source) {
    /* Without its zeros, the start of UTF-16 text is enough like ASCII. */
    char head[512] = "";
    size_t length = 0;
    for (size_t i = 0; i < source->size && length + 1 < sizeof head; i++) {
        head[length] = source->bytes[i];
        length += source->bytes[i] != '\0';
    }
    return strcasestr(head, "ncols") || strcasestr(head, "xllc");
}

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
    *value = strtod(reader->word, &end);
    if (*end == ',') {
        char *comma = end;
        *comma = '.';
        *value = strtod(reader->word, &end);
        *comma = ',';
        reader->has_comma = true;
    } else if (!reader->has_point) {
        reader->has_point = strchr(reader->word, '.') != NULL;
    }
    if (*end) {
        return FAIL_HERE(reader, "'%.40s' is not a number", reader->word);
    }
    if (reader->has_comma && reader->has_point) {
        return FAIL_HERE(reader, "at '%.40s', the grid has had both points and commas in numbers",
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
            return FAIL_HERE(reader, "the header gives %s twice", reader->word);
        }
        next_word(reader);
        if (!reader->word) {
            return FAIL(reader, "it is cut short, in its header");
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

static bool read_projection(struct esri_reader *reader) {
    const char *text = reader->options->projection;
    if (!text) {
        return true;
    }
    struct projection_facts facts = projection_study(text);
    if (facts.kind == PROJECTION_UNKNOWN) {
        return reader->options->units[0] ||
               FAIL(reader, "the .prj file beside it is not understood; say what its numbers "
                            "count, as in {units} m");
    }
    reader->surface->projection.definition = strdup(text);
    return (reader->surface->projection.definition || diag_no_memory(reader->diagnostics)) &&
           surface_heed_projection(reader->surface, facts, reader->options, reader->diagnostics);
}

static bool read_header(struct esri_reader *reader) {
    const double *values = reader->values;
    const bool *given = reader->given;
    struct surface *surface = reader->surface;
    if (!read_keys(reader)) {
        return false;
    }
    if (lacking_key(given)) {
        return FAIL_HERE(reader, "an ESRI grid's header needs %s, before '%.40s'",
                         lacking_key(given), reader->word ? reader->word : "the end");
    }
    if (!surface_start_grid(surface, values[COLUMNS], values[ROWS], reader->diagnostics)) {
        return false;
    }
    struct grid *grid = &surface->grid;
    grid->cell = values[given[CELL] ? CELL : WIDTH];
    double height = values[given[CELL] ? CELL : HEIGHT];
    grid->west = given[WEST] ? values[WEST] : values[WEST_EDGE] + grid->cell / 2;
    grid->north = (given[SOUTH] ? values[SOUTH] : values[SOUTH_EDGE] + height / 2) +
                  height * (grid->rows - 1);
    if (!read_projection(reader)) {
        return false;
    }
    surface_settle_units(surface, reader->options, reader->diagnostics);
    return given[CELL] || grid_is_square(grid, height) ||
           FAIL(reader, "its cells are %g by %g, not square; %s", grid->cell, height,
                advise_resampling(surface->file, lesser(grid->cell, height)).text);
}

/* The header and the rows may give a 32-bit float to different numbers of digits. */
static bool is_no_data(const struct esri_reader *reader, double level) {
    double mark = reader->given[NO_DATA] ? reader->values[NO_DATA] : -9999;
    return level == mark || (fabs(mark) > 1e30 && fabs(level / mark - 1) < 1e-5);
}

static bool read_levels(struct esri_reader *reader) {
    struct surface *surface = reader->surface;
    const struct grid *grid = &surface->grid;
    size_t count = (size_t)grid->columns * grid->rows;
    size_t first_line = reader->lines_read;
    for (size_t i = 0; i < count; i++) {
        double level = 0;
        if (!reader->word) {
            return FAIL(reader,
                        "it is cut short: its header promises %u by %u heights, and it has %zu",
                        grid->columns, grid->rows, i);
        }
        if (!take_number(reader, &level) ||
            !surface_round_level(surface, is_no_data(reader, level) ? NAN : level, reader->options,
                                 &surface->heights[i], reader->diagnostics)) {
            return false;
        }
    }
    if (reader->word) {
        return FAIL_HERE(reader, "it goes on past the %u by %u heights that its header promises",
                         grid->columns, grid->rows);
    }
    /* Rows may be wrapped over several lines, so only this one mistake can be told. */
    size_t lines = reader->lines_read - first_line + 1;
    return lines != grid->columns || lines == grid->rows ||
           FAIL(reader,
                "it has %zu lines of heights, so its ncols and nrows seem to be swapped; "
                "if they are not, put each row on one line",
                lines);
}

bool esri_grid_read(struct source *source, const struct read_options *options,
                    struct surface *surface, struct diagnostics *diagnostics) {
    struct esri_reader reader = {
        .options = options, .surface = surface, .diagnostics = diagnostics};
    bool read = lines_open(&reader.lines, source, diagnostics) && read_header(&reader) &&
                read_levels(&reader) && !reader.lines.failed;
    lines_close(&reader.lines);
    return read;
}
