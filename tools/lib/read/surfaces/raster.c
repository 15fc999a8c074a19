/* Rasters: from their headers and values to a grid of heights. */
#include "lib/base/text.h"
#include "lib/read/surfaces/readers.h"

#include <string.h>

static bool take_level_unit(struct surface *surface, const char *name) {
    if (!name || surface->options->units[0] || is_one_of(name, "unknown none")) {
        return true;
    }
    surface->units[1] = unit_named(strcasestr(name, "survey") ? "usft" : name);
    return surface->units[1] ||
           read_fail(surface,
                     "its values are in '%s', which is not a length that is read; if they are "
                     "levels, give their {units}",
                     name);
}

/* With no place and no scale, 8 or 16 bits are a picture's shades, and not a survey's levels. */
static bool scale_greys(struct surface *surface, struct gis_raster *header) {
    const struct given_length *heights = surface->options->heights;
    bool is_scaled = header->scale != 1 || header->offset != 0;
    bool is_grey = (header->is_picture || !header->is_placed) && !is_scaled;
    if (header->white == 0 || !(is_grey || heights[0].given)) {
        return true;
    }
    if (!heights[0].given) {
        return read_fail(surface, "a picture does not say what levels its shades stand for; give "
                                  "those of black and of white, as in {heights} 0,2.5");
    }
    double unit = unit_in_metres(surface->units[1]);
    header->offset = decimal_to_double(heights[0].metres) / unit;
    header->scale = (decimal_to_double(heights[1].metres) / unit - header->offset) / header->white;
    surface->is_greyscale = true;
    surface->system.counts_depth = false;
    return true;
}

static void place_grid(struct raster_filler *filler) {
    struct surface *surface = filler->surface;
    struct vector first = filler->header.first;
    struct vector across = filler->header.across;
    struct vector down = filler->header.down;
    filler->is_upside_down = down.y > 0;
    if (filler->is_upside_down) {
        first = plus(first, scaled(down, surface->grid.rows - 1));
        down = scaled(down, -1);
    }
    surface->grid.west = first.x;
    surface->grid.north = first.y;
    surface->grid.cell = across.x;
    surface->grid.row_cell = -down.y;
    surface->skew = (struct vector){across.y, down.x};
}

bool raster_start(void *context, const struct gis_raster *header) {
    struct raster_filler *filler = context;
    struct surface *surface = filler->surface;
    filler->header = *header;
    header = &filler->header;
    if (header->is_placed && header->is_picture && surface->options->cell.given) {
        diag_warn_at(surface->diagnostics, surface->file, 0,
                     "{cell} overrules its own place, and its cells of %g", norm(header->across));
        filler->header.is_placed = false;
        filler->header.system = NULL;
    }
    if (!surface_start_grid(surface, header->columns, header->rows) ||
        !take_level_unit(surface, header->unit) ||
        !surface_take_system(
            surface, (struct system_claim){header->system,
                                           .beside = header->is_placed ? source_path(filler->source)
                                                                       : NULL})) {
        return false;
    }
    if (header->is_placed) {
        place_grid(filler);
    }
    return (header->is_placed || surface_place_bare_grid(surface)) &&
           scale_greys(surface, &filler->header);
}

bool raster_take_row(void *context, uint32_t row, const double *values) {
    const struct raster_filler *filler = context;
    const struct surface *surface = filler->surface;
    const struct grid *grid = &surface->grid;
    size_t from_north = filler->is_upside_down ? grid->rows - 1 - row : row;
    q16 *heights = surface->heights + from_north * grid->columns;
    /* A huge mark is a 32-bit float, which files give to any number of digits. */
    double mark = filler->header.no_data;
    double slack = fabs(mark) > 1e30 && isfinite(mark) ? fabs(mark) * 1e-3 : 0;
    for (uint32_t i = 0; i < grid->columns; i++) {
        bool is_gap = values[i] == mark || fabs(values[i] - mark) < slack;
        double level = is_gap ? NAN : filler->header.offset + values[i] * filler->header.scale;
        if (!surface_round_level(surface, level, &heights[i])) {
            return false;
        }
    }
    return true;
}

bool raster_read_by_gdal(struct raster_filler *filler, const struct gis_raster_reader *reader) {
    const struct surface *surface = filler->surface;
    struct gis_file file;
    struct gis_report report = {0};
    const struct gis *gis = gis_load_for(filler->source, &file, surface->diagnostics);
    return gis && gis_tell(gis->read_raster(&file, reader, &report), &report, surface->file,
                           surface->diagnostics);
}

bool raster_read(struct source *source, struct surface *surface) {
    const char *layer = surface->options->layer;
    struct raster_filler filler = {.surface = surface, .source = source};
    surface->has_layer |= layer && layer[strspn(layer, "0123456789")] == '\0';
    return raster_read_by_gdal(
        &filler, &(struct gis_raster_reader){layer, raster_start, raster_take_row, &filler});
}

bool geopackage_read(struct source *source, struct surface *surface) {
    struct gis_file file;
    const struct gis *gis = gis_load_for(source, &file, surface->diagnostics);
    surface->has_layer = true;
    return gis && (gis->has_raster(&file) ? raster_read : vector_surface_read)(source, surface);
}
