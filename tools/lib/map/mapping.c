/* The nodes of a job's surface, rated. */
#include "lib/map/map.h"

#include "lib/base/parallel.h"
#include "lib/check/report.h"

#include <stdlib.h>
#include <time.h>

enum { NODES_FOR_A_WORKER = 128 }; /* at most, between one word of progress and the next */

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
    return surface_grid(surface, &mapping->grid, diagnostics);
}

static struct vector point_of(const struct mapping *mapping, size_t node) {
    const struct grid *grid = &mapping->grid;
    q16 x = 0;
    q16 z = 0;
    bool has_place = surface_node(&mapping->job->surface, grid, (uint32_t)(node % grid->columns),
                                  (uint32_t)(node / grid->columns), &x, &z);
    return (struct vector){has_place ? metres_of(x) : NAN, -metres_of(z)};
}

bool mapping_rate_rows(struct mapping *mapping, uint32_t first_row, uint32_t row_count,
                       float *values, struct diagnostics *diagnostics) {
    const size_t columns = mapping->grid.columns;
    const size_t most = NODES_FOR_A_WORKER * parallel_workers();
    struct vector *points = diag_allocate(diagnostics, most, sizeof *points);
    bool rated = points != NULL;
    /* A node may take microseconds or seconds, so the batches grow for as long as they are quick.
     */
    size_t batch = parallel_workers();
    for (size_t done = 0, count = 0; rated && done < row_count * columns; done += count) {
        const clock_t started = clock();
        size_t first = first_row * columns + done;
        count = row_count * columns - done < batch ? row_count * columns - done : batch;
        for (size_t i = 0; i < count; i++) {
            points[i] = point_of(mapping, first + i);
        }
        rated = diag_progress(diagnostics, (double)first / (double)columns / mapping->grid.rows) &&
                map_rate(&mapping->rule, points, count, values + done, diagnostics);
        bool is_quick = clock() - started < (clock_t)parallel_workers() * CLOCKS_PER_SEC / 8;
        batch = is_quick ? (size_t)lesser(2 * (double)batch, (double)most)
                         : (size_t)greater((double)batch / 2, (double)parallel_workers());
    }
    free(points);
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
    if (!mapping_rate_rows(mapping, 0, grid->rows, map->values, diagnostics)) {
        free(map);
        return NULL;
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
