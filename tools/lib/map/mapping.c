/* The nodes of a job's surface, rated. */
#include "lib/map/map.h"

#include "lib/check/report.h"

#include <glib.h>
#include <stdlib.h>

enum { NODES_IN_A_BAND = 1 << 17 };

bool mapping_open(struct mapping *mapping, const struct job *job, struct diagnostics *diagnostics) {
    *mapping = (struct mapping){.job = job};
    if (job_is_on_a_line(job)) {
        return diag_fail(diagnostics, "give the ground to map, as in {surface} yard");
    }
    if (job->surface_scene.vehicle.underside_count == 0) {
        return diag_fail(diagnostics,
                         "the vehicle has no underside: give {vehicle}, or {clearance}");
    }
    if (request_has_pose(&job->request)) {
        return diag_fail(
            diagnostics,
            "a map tries every node, unsteered: leave out {at}, {poses}, {heading} and "
            "{steer}; {headings} N sets how many headings it tries");
    }
    const struct map_settings *settings = &job->request.map;
    if (settings->headings > MAP_MAX_HEADINGS) {
        return diag_fail(diagnostics, "{headings}: the limit is %d", MAP_MAX_HEADINGS);
    }
    const struct loaded_surface *surface = &job->surface;
    const struct trip trip = {.job = job, .passage.train = &job->surface_train};
    mapping->rule = (struct map_rule){
        trip_request(&trip, NULL, NULL), (enum map_value)settings->value, settings->headings,
        surface_east_angle(surface,
                           between(surface->file.extent.low, surface->file.extent.high, 0.5))};
    if (!surface_grid(surface, &mapping->grid, diagnostics)) {
        return false;
    }
    mapping->band_rows = NODES_IN_A_BAND / mapping->grid.columns + 1;
    return true;
}

static struct vector point_of(const struct mapping *mapping, size_t node) {
    const struct grid *grid = &mapping->grid;
    q16 x = 0;
    q16 z = 0;
    bool has_place = surface_node(&mapping->job->surface, grid, (uint32_t)(node % grid->columns),
                                  (uint32_t)(node / grid->columns), &x, &z);
    return (struct vector){has_place ? metres_of(x) : NAN, -metres_of(z)};
}

bool mapping_rate_band(struct mapping *mapping, uint32_t first_row, float *values,
                       struct diagnostics *diagnostics) {
    const uint32_t row_count = MIN(mapping->band_rows, mapping->grid.rows - first_row);
    const size_t columns = mapping->grid.columns;
    const double per_row = 1.0 / mapping->grid.rows;
    struct vector *points = g_new(struct vector, row_count * columns);
    for (size_t i = 0; i < row_count * columns; i++) {
        points[i] = point_of(mapping, first_row * columns + i);
    }
    const struct map_band band = {points, row_count, columns, first_row * per_row,
                                  (first_row + row_count) * per_row};
    const bool rated = map_rate(&mapping->rule, &band, values, diagnostics);
    g_free(points);
    const struct map_rule *rule = &mapping->rule;
    double pass_mark = rule->value == MAP_SHARE ? 1 : rule->check.margins[PASSAGE_UNDER];
    for (size_t i = 0; rated && i < row_count * columns; i++) {
        mapping->rated_count += isnan(values[i]) ? 0U : 1U;
        mapping->pass_count += values[i] >= pass_mark;
    }
    return rated;
}

void mapping_show(const struct mapping *mapping, float *values, size_t count) {
    for (size_t i = 0; i < count && mapping->rule.value != MAP_SHARE; i++) {
        values[i] = (float)surface_length_shown(&mapping->job->surface, values[i]);
    }
}

void mapping_summarise(const struct mapping *mapping, struct diagnostics *diagnostics) {
    const struct map_rule *rule = &mapping->rule;
    if (mapping->rated_count == 0) {
        diag_warn(diagnostics,
                  "the vehicle reaches off the surface from every node, so the map has no data");
        return;
    }
    char headings[64] = "every heading";
    uint32_t count = rule->headings ? rule->headings : MAP_FIRST_HEADINGS;
    if (rule->headings || rule->value == MAP_BEST) {
        snprintf(headings, sizeof headings, "%s of the %u heading%s tried",
                 rule->value == MAP_BEST ? "some" : "all", count, count == 1 ? "" : "s");
    }
    diag_note(diagnostics, "%s passes in %s at %llu of the %llu nodes that have data",
              mapping->job->rig->name, headings, (unsigned long long)mapping->pass_count,
              (unsigned long long)mapping->rated_count);
    struct phrase assumed = assumed_phrase(mapping->job);
    if (assumed.text[0]) {
        diag_note(diagnostics, "assumed: %s", assumed.text);
    }
}

/* ---- As a handle ---- */

static struct trundle_map *rate_all(struct mapping *mapping, struct diagnostics *diagnostics) {
    const struct grid *grid = &mapping->grid;
    size_t count = (size_t)grid->rows * grid->columns;
    struct trundle_map *map = diag_allocate(diagnostics, 1, sizeof *map + count * sizeof(float));
    if (!map) {
        return NULL;
    }
    *map = (struct trundle_map){grid->rows, grid->columns,  grid->west,        grid->north,
                                grid->cell, grid->row_cell, (float *)(map + 1)};
    for (uint32_t row = 0; row < grid->rows; row += mapping->band_rows) {
        if (!mapping_rate_band(mapping, row, map->values + (size_t)row * grid->columns,
                               diagnostics)) {
            free(map);
            return NULL;
        }
    }
    mapping_show(mapping, map->values, count);
    mapping_summarise(mapping, diagnostics);
    return map;
}

struct trundle_map *trundle_map(trundle_context *context, const trundle_site *site,
                                const trundle_rig *rig, const trundle_settings *settings) {
    struct job job;
    struct mapping mapping;
    struct trundle_map *map = NULL;
    if (job_load_on(&job, site, rig, settings, context) && mapping_open(&mapping, &job, context)) {
        map = rate_all(&mapping, context);
    }
    job_free(&job);
    return map;
}

void trundle_map_free(struct trundle_map *map) {
    free(map);
}
