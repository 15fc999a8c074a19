#include "lib/read/surfaces/geotiff_place.h"

#include "lib/base/text.h"
#include "lib/read/gdal_advice.h"

#include <geo_normalize.h>
#include <geovalues.h>
#include <proj.h>
#include <stdlib.h>
#include <string.h>
#include <xtiffio.h>

/* The values of a tag, or NULL if it has fewer than `least`. */
static const void *tag_values(TIFF *tiff, uint32_t tag, size_t least, size_t *count) {
    uint16_t found = 0;
    void *values = NULL;
    if (!TIFFGetField(tiff, tag, &found, &values) || found < least) {
        return NULL;
    }
    if (count) {
        *count = found;
    }
    return values;
}

static unsigned short_key(GTIF *keys, geokey_t key) {
    unsigned short value = 0;
    return GTIFKeyGetSHORT(keys, key, &value, 0, 1) ? value : 0;
}

static bool is_epsg_code(unsigned code) {
    return code > 0 && code < KvUserDefined;
}

/* ---- The projection ---- */

static void *copy_of(const void *values, size_t size) {
    void *copy = values ? malloc(size) : NULL;
    return copy ? memcpy(copy, values, size) : NULL;
}

static void keep_tags(TIFF *tiff, struct projection *projection) {
    const void *keys = tag_values(tiff, TIFFTAG_GEOKEYDIRECTORY, 4, &projection->key_count);
    const void *numbers = tag_values(tiff, TIFFTAG_GEODOUBLEPARAMS, 1, &projection->number_count);
    const char *words = NULL;
    projection->keys = copy_of(keys, projection->key_count * sizeof *projection->keys);
    projection->numbers = copy_of(numbers, projection->number_count * sizeof *projection->numbers);
    if (TIFFGetField(tiff, TIFFTAG_GEOASCIIPARAMS, &words)) {
        projection->words = strdup(words);
    }
}

/* For free(), or NULL if there is none. */
static char *definition_of(GTIF *keys, GTIFDefn *parts, const char *words) {
    const char *esri = words ? strstr(words, ESRI_CITATION) : NULL;
    unsigned code = short_key(keys, ProjectedCSTypeGeoKey);
    char text[1024] = "";
    if (is_epsg_code(code)) {
        text_append(text, sizeof text, "EPSG:%u", code);
    } else if (esri) {
        esri += strlen(ESRI_CITATION);
        return strndup(esri, strcspn(esri, "|"));
    } else if (parts->Model == ModelTypeProjected) {
        char *terms = GTIFGetProj4Defn(parts);
        text_append(text, sizeof text, "%s +type=crs", terms ? terms : "");
        GTIFFreeMemory(terms);
    }
    return *text ? strdup(text) : NULL;
}

/* In metres, or 0 if the key is absent. */
static double unit_key(GTIF *keys, geokey_t key, PJ_CONTEXT *context) {
    unsigned code = short_key(keys, key);
    double metres = 0;
    if (is_epsg_code(code)) {
        GTIFGetUOMLengthInfoEx(context, (int)code, NULL, &metres);
    } else if (code == KvUserDefined && key == ProjLinearUnitsGeoKey) {
        GTIFKeyGetDOUBLE(keys, ProjLinearUnitSizeGeoKey, &metres, 0, 1);
    }
    return metres;
}

static double vertical_unit(GTIF *keys, PJ_CONTEXT *context) {
    double metres = unit_key(keys, VerticalUnitsGeoKey, context);
    unsigned code = short_key(keys, VerticalCSTypeGeoKey);
    if (metres > 0 || !is_epsg_code(code)) {
        return metres;
    }
    char name[16];
    snprintf(name, sizeof name, "EPSG:%u", code);
    return projection_study(name).vertical_unit;
}

static struct projection_facts read_projection(TIFF *tiff, GTIF *keys,
                                               struct projection *projection) {
    struct projection_facts facts = {PROJECTION_UNKNOWN, 0, 0};
    PJ_CONTEXT *context = proj_context_create();
    GTIFDefn parts;
    proj_log_level(context, PJ_LOG_NONE);
    GTIFAttachPROJContext(keys, context);
    if (GTIFGetDefn(keys, &parts)) {
        keep_tags(tiff, projection);
        projection->definition = definition_of(keys, &parts, projection->words);
        if (projection->definition) {
            facts = projection_study(projection->definition);
        }
        double unit = unit_key(keys, ProjLinearUnitsGeoKey, context);
        facts.unit = unit > 0 ? unit : facts.unit;
        facts.vertical_unit = vertical_unit(keys, context);
        facts.kind = parts.Model == ModelTypeGeographic ? PROJECTION_DEGREES : facts.kind;
    }
    GTIFAttachPROJContext(keys, NULL);
    proj_context_destroy(context);
    return facts;
}

/* ---- Levels ---- */

/* GDAL keeps a band's scale, offset and unit as <Item ... role="scale">0.01</Item>. */
static bool band_item(TIFF *tiff, const char *role, char text[64]) {
    const char *items = NULL;
    char opening[32];
    snprintf(opening, sizeof opening, "role=\"%s\">", role);
    const char *item =
        TIFFGetField(tiff, TIFFTAG_GDAL_METADATA, &items) ? strstr(items, opening) : NULL;
    return item && sscanf(item + strlen(opening), "%63[^<]", text) == 1;
}

static struct level_scale read_scale(TIFF *tiff, bool has_vertical_system) {
    struct level_scale scale = {0, 1};
    const double *steps = tag_values(tiff, TIFFTAG_GEOPIXELSCALE, 3, NULL);
    const double *tie = tag_values(tiff, TIFFTAG_GEOTIEPOINTS, 6, NULL);
    char text[64];
    if (has_vertical_system && steps && tie && steps[2] != 0) {
        scale = (struct level_scale){tie[5] - tie[2] * steps[2], steps[2]};
    }
    if (band_item(tiff, "scale", text)) {
        scale.scale = strtod(text, NULL);
    }
    if (band_item(tiff, "offset", text)) {
        scale.offset = strtod(text, NULL);
    }
    return scale;
}

static bool read_band_unit(TIFF *tiff, const struct read_options *options, struct surface *surface,
                           struct diagnostics *diagnostics) {
    char name[64];
    if (options->units[0] || !band_item(tiff, "unittype", name)) {
        return true;
    }
    surface->units[1] = unit_named(strcasestr(name, "survey") ? "usft" : name);
    return surface->units[1] ||
           diag_fail_at(diagnostics, surface->file, 0,
                        "its values are in '%s', which is not a length that is read; if they are "
                        "levels, give their {units}",
                        name);
}

/* ---- The grid ---- */

/* A point of the picture, in pixels, is at origin + x * across + y * down. */
struct pixel_transform {
    struct vector origin, across, down;
};

static bool read_transform(TIFF *tiff, struct pixel_transform *transform) {
    const double *matrix = tag_values(tiff, TIFFTAG_GEOTRANSMATRIX, 16, NULL);
    const double *steps = tag_values(tiff, TIFFTAG_GEOPIXELSCALE, 2, NULL);
    const double *tie = tag_values(tiff, TIFFTAG_GEOTIEPOINTS, 6, NULL);
    if (steps && tie) {
        *transform =
            (struct pixel_transform){{tie[3] - tie[0] * steps[0], tie[4] + tie[1] * steps[1]},
                                     {steps[0], 0},
                                     {0, -steps[1]}};
    } else if (matrix) {
        *transform = (struct pixel_transform){
            {matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
    }
    return tie || matrix; /* tie points alone leave it zero */
}

static bool check_transform(const struct pixel_transform *transform, const struct surface *surface,
                            struct diagnostics *diagnostics) {
    struct vector across = transform->across;
    struct vector down = transform->down;
    struct advice advice = advise_resampling(surface->file, lesser(norm(across), norm(down)));
    if (across.y != 0 || down.x != 0 || !(across.x > 0 && down.y < 0)) {
        return diag_fail_at(diagnostics, surface->file, 0,
                            "it is rotated, mirrored, or placed by control points; %s",
                            advice.text);
    }
    return grid_is_square(&surface->grid, -down.y) ||
           diag_fail_at(diagnostics, surface->file, 0, "its cells are %.9g by %.9g, not square; %s",
                        across.x, -down.y, advice.text);
}

static void ignore_key_error(GTIF *keys, int level, const char *format, ...) {
    (void)keys;
    (void)level;
    (void)format;
}

bool geotiff_read_place(TIFF *tiff, const struct read_options *options, struct surface *surface,
                        struct level_scale *scale, struct diagnostics *diagnostics) {
    GTIF *keys = GTIFNewEx(tiff, ignore_key_error, NULL);
    if (!keys) {
        return diag_fail_at(diagnostics, surface->file, 0, "its GeoTIFF keys are damaged");
    }
    struct projection_facts facts = read_projection(tiff, keys, &surface->projection);
    double to_centre = short_key(keys, GTRasterTypeGeoKey) == RasterPixelIsPoint ? 0 : 0.5;
    GTIFFree(keys);

    struct pixel_transform transform = {{0, 0}, {0, 0}, {0, 0}};
    bool is_placed = read_transform(tiff, &transform);
    surface->grid.cell = transform.across.x;
    surface->grid.west = transform.origin.x + to_centre * transform.across.x;
    surface->grid.north = transform.origin.y + to_centre * transform.down.y;
    *scale = read_scale(tiff, facts.vertical_unit > 0);
    if (!surface_heed_projection(surface, facts, options, diagnostics) ||
        !read_band_unit(tiff, options, surface, diagnostics)) {
        return false;
    }
    surface_settle_units(surface, options, diagnostics);
    return is_placed ? check_transform(&transform, surface, diagnostics)
                     : surface_place_bare_grid(surface, options, diagnostics);
}
