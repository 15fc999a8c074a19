#include "view/surface/surface.h"

enum { STRENGTH = 225, STEPS_A_METRE = 16384 };

static bool overlap(const struct loaded_surface *a, const struct loaded_surface *b) {
    return a->file.extent.low.x < b->file.extent.high.x &&
           b->file.extent.low.x < a->file.extent.high.x &&
           a->file.extent.low.y < b->file.extent.high.y &&
           b->file.extent.low.y < a->file.extent.high.y;
}

bool drape_load(struct drape *drape, const struct view_settings *settings, const struct job *job) {
    struct diagnostics diagnostics = {0};
    if (path_has_extension(settings->drape, ".png")) {
        return fail(
            "--drape: a PNG is a picture of a map; have `trundle map` write a .tif or .asc");
    }
    const struct read_options options = {.units = {job->surface.file.units[0]}};
    if (!print_diagnostics(&diagnostics,
                           surface_load(&drape->values, settings->drape, &options, &diagnostics))) {
        return false;
    }
    if (!overlap(&drape->values, &job->surface)) {
        return fail("--drape: %s lies nowhere on %s; make it from that surface with `trundle map`",
                    drape->values.name, job->surface.name);
    }
    /* A share has no unit, and only a GeoTIFF names that of a clearance. */
    const double as_read = unit_in_metres(drape->values.elevation_unit);
    const double unsaid = settings->value == VALUE_SHARE ? 1 : unit_in_metres(job->surface.unit);
    const bool says_unit =
        settings->value != VALUE_SHARE && !path_has_extension(settings->drape, ".asc");
    drape->scale = says_unit ? 1 : unsaid / as_read;
    const struct passage_body body =
        passage_body(&(struct passage){.train = &job->surface_train}, 0);
    drape->legend = settings->value == VALUE_SHARE
                        ? map_legend_of_share()
                        : map_legend_of_clearance(fmin(body.ride_height, body.length), 0,
                                                  job->surface.unit->is_imperial);
    return true;
}

static struct rgba colour_of(const struct map_class *band, uint8_t alpha) {
    return (struct rgba){(uint8_t)(band->colour >> 16), (uint8_t)(band->colour >> 8),
                         (uint8_t)band->colour, alpha};
}

static int32_t nearest_node(q16 at, trundle_q32 first, trundle_q32 spacing) {
    return (int32_t)lround((ldexp(at, 16) - (double)first) / (double)spacing);
}

struct rgba drape_colour(const void *world, double x, double z) {
    const struct surface_world *self = world;
    const struct drape *drape = &self->drape;
    const trundle_height_map *map = &drape->values.map;
    trundle_point3 at = {0};
    if (!surface_to_local(&drape->values, surface_to_own(&self->job.surface, x, z), &at.x, &at.z) ||
        trundle_height_map_node(map, nearest_node(at.x, map->x, map->spacing),
                                nearest_node(at.z, map->z, map->spacing), &at.y) != TRUNDLE_OK) {
        return (struct rgba){0};
    }
    const double metres = metres_of(at.y) + (double)drape->values.origin_elevation;
    /* Shares lie on the edges of their classes, so what a unit has left of rounding comes off. */
    const double meant =
        round(metres * drape->scale * (double)STEPS_A_METRE) / (double)STEPS_A_METRE;
    return colour_of(map_class_of(&drape->legend, meant), STRENGTH);
}

void drape_describe(const struct drape *drape, struct view_panel *panel) {
    for (size_t i = 0; drape->scale != 0 && i < MAP_CLASSES; i++) {
        const struct map_class *band = &drape->legend.classes[MAP_CLASSES - 1 - i];
        panel_add(panel, NULL, panel_bright, "    %s", band->label)->swatch =
            colour_of(band, UINT8_MAX);
    }
}
