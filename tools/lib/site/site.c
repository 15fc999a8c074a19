/* Sites and rigs as handles, and what the settings of a request must agree on. */
#include "lib/site/job.h"

#include <stdlib.h>
#include <string.h>

/* ---- Requests ---- */

static bool has_line(const struct request *request) {
    return request->profile || request->formula || request->wave_count;
}

static bool has_walls(const struct request *request) {
    return request->check.walls || request->check.wall_rows.count;
}

bool request_has_ground(const struct request *request) {
    return request->surface.name || request->loaded_surface || has_line(request);
}

bool request_has_surface(const struct request *request) {
    return request->surface.name || request->loaded_surface || has_walls(request);
}

struct read_options request_read_options(const struct request *request) {
    struct read_options options = request->format;
    options.shares_layer = request->check.path || request->check.walls || request->check.ceiling;
    return options;
}

struct read_options ceiling_read_options(const struct request *request) {
    return (struct read_options){.units = {request->format.units[0], request->format.units[1]},
                                 .columns = request->check.ceiling_columns,
                                 .decimal_mark = request->format.decimal_mark,
                                 .skip_missing = request->format.skip_missing};
}

static bool is_piped(const char *name) {
    return name && strcmp(name, "-") == 0;
}

/* What is wrong with the settings, or NULL. */
static const char *fault_on_a_surface(const struct request *request) {
    const struct surface_request *surface = &request->surface;
    const struct check_settings *check = &request->check;
    if (has_line(request)) {
        return surface->name
                   ? "--surface is a ground of its own: leave out --profile, --formula and --wave"
                   : "--walls stand on a --surface, or on level ground; not along a line";
    }
    if (request->from.given || request->to.given || request->step.given || request->by ||
        request->solver || request->ends || request->format.as ||
        request->format.start_level.given) {
        return "--from, --to, --step, --by, --solver, --ends, --as and --start-level are for "
               "ground along a line, not for a --surface";
    }
    if (request->at.given != request->at_north.given) {
        return "on a surface, --at takes an east and a north, as in --at 10,4";
    }
    if (request->at.given && surface->poses) {
        return "--at is one pose: give it or --poses, not both";
    }
    int pipes = is_piped(surface->name) + is_piped(surface->poses) + is_piped(check->path) +
                is_piped(check->walls) + is_piped(check->ceiling);
    if (pipes > 1) {
        return "two files cannot both be standard input";
    }
    return fabs(surface->steer.radians) <= M_PI / 2
               ? NULL
               : "--steer is at most a quarter turn; for degrees, write it as in 30deg";
}

static const char *fault_along_a_line(const struct request *request) {
    const struct surface_request *surface = &request->surface;
    if ((request->profile != NULL) + (request->formula != NULL) + (request->wave_count > 0) > 1) {
        return "there are two grounds, as with --wave and --profile: give one of them";
    }
    if (surface->poses || surface->pose_rows.count || surface->heading.given ||
        surface->steer.given || request->format.cell.given || request->format.heights[0].given) {
        return "--cell, --heights, --heading, --steer and --poses go with a --surface, and there "
               "is none";
    }
    if (request->check.path || request->check.path_rows.count) {
        return "--path goes with a --surface or --walls, and there is neither";
    }
    if (request->at.given && (request->from.given || request->to.given)) {
        return "--at is one position: give it or --from and --to, not both";
    }
    return request->step.given && decimal_to_double(request->step.metres) <= 0
               ? "--step must be above 0"
               : NULL;
}

static const char *fault_of_check(const struct request *request) {
    const struct check_settings *check = &request->check;
    if (!request_has_ceiling(request) && (check->headroom.given || check->ceiling_columns)) {
        return "--headroom and --ceiling-columns go with a --ceiling, and there is none";
    }
    if (check->side_margin.given && !has_walls(request)) {
        return "--side-margin goes with --walls, and there are none";
    }
    bool limits_changes = check->grades[RULE_SAG].given || check->grades[RULE_CREST].given;
    return check->transition.given && !limits_changes
               ? "--min-transition goes with --max-sag or --max-crest"
               : NULL;
}

bool request_agrees(const struct request *request, struct diagnostics *diagnostics) {
    const char *fault =
        request_has_surface(request) ? fault_on_a_surface(request) : fault_along_a_line(request);
    fault = fault ? fault : fault_of_check(request);
    return !fault || diag_fail(diagnostics, "%s", fault);
}

bool request_keep_ceiling(struct request *request, struct site *ceiling,
                          struct diagnostics *diagnostics) {
    const size_t most_bytes = (size_t)1 << 29;
    if (!request->check.ceiling || request_has_surface(request)) {
        return true;
    }
    ceiling->request.profile = request->check.ceiling;
    ceiling->request.source = &ceiling->source;
    ceiling->request.format = ceiling_read_options(request);
    request->check.ceiling_site = ceiling;
    return source_open(&ceiling->source, request->check.ceiling, diagnostics) &&
           source_read_all(&ceiling->source, most_bytes, diagnostics);
}

/* ---- Sites ---- */

/* Passes on what making the site had to say, and frees one that failed. */
static struct site *finish_site(struct site *site, bool is_made, struct diagnostics *diagnostics) {
    diag_keep_notes(diagnostics, &site->notes);
    if (is_made) {
        return site;
    }
    (void)diag_fail(diagnostics, "%s", site->notes.error);
    trundle_site_free(site);
    return NULL;
}

static struct site *finish_surface(struct site *site, bool is_made,
                                   struct diagnostics *diagnostics) {
    site->request.loaded_surface = &site->surface;
    return finish_site(site, is_made, diagnostics);
}

trundle_site *trundle_site_open(trundle_context *context, const trundle_settings *settings) {
    struct site *site =
        request_agrees(settings, context) ? diag_allocate(context, 1, sizeof *site) : NULL;
    if (site) {
        site->request = *settings;
    }
    if (!site || !settings->surface.name) {
        return site;
    }
    struct read_options options = request_read_options(settings);
    return finish_surface(
        site, surface_load(&site->surface, settings->surface.name, &options, &site->notes),
        context);
}

trundle_site *trundle_site_of_heights(trundle_context *context, const double *heights, size_t rows,
                                      size_t columns, double cell, double west, double south) {
    struct site *site = diag_allocate(context, 1, sizeof *site);
    if (!site) {
        return NULL;
    }
    struct grid grid = {.columns = (uint32_t)lesser((double)columns, UINT32_MAX),
                        .rows = (uint32_t)lesser((double)rows, UINT32_MAX),
                        .west = west,
                        .north = south + cell * ((double)rows - 1),
                        .cell = cell};
    bool is_made = ((cell > 0 && fabs(west) + fabs(grid.north) < (double)DECIMAL_LIMIT) ||
                    diag_fail(&site->notes, "the cell must be above 0, and the origin a place")) &&
                   surface_from_heights(&site->surface, heights, grid, &site->notes);
    return finish_surface(site, is_made, context);
}

trundle_site *trundle_site_of_triangles(trundle_context *context, const double *points,
                                        size_t point_count, const uint32_t *triangles,
                                        size_t triangle_count) {
    struct site *site = diag_allocate(context, 1, sizeof *site);
    return site ? finish_surface(site,
                                 surface_from_triangles(&site->surface, points, point_count,
                                                        triangles, triangle_count, &site->notes),
                                 context)
                : NULL;
}

/* The points become a table, so that they meet the same reader and the same rules as a file's. */
trundle_site *trundle_site_of_profile(trundle_context *context, const trundle_settings *settings,
                                      const double *points, size_t count) {
    struct site *site = diag_allocate(context, 1, sizeof *site);
    if (!site) {
        return NULL;
    }
    struct source *source = &site->source;
    FILE *table = open_memstream(&source->owned, &source->size);
    for (size_t i = 0; table && i < count; i++) {
        fprintf(table, "%.15g,%.15g\n", points[2 * i], points[2 * i + 1]);
    }
    bool is_made = (table && fclose(table) == 0) || diag_no_memory(&site->notes);
    source->bytes = source->owned;
    site->request = *settings;
    site->request.profile = source->name = "the profile";
    site->request.source = source;
    site->request.format.decimal_mark = MARK_POINT;
    return finish_site(site, is_made, context);
}

void trundle_site_free(trundle_site *site) {
    if (site) {
        surface_free(&site->surface);
        source_close(&site->source);
    }
    free(site);
}

bool trundle_site_describe(trundle_context *context, const trundle_site *site, FILE *out) {
    if (site->request.loaded_surface) {
        fprintf(out, "%s: %s", site->surface.name, site->surface.description);
        return true;
    }
    struct job job;
    if (!job_load_on(&job, site, NULL, &(struct request){0}, context)) {
        return false;
    }
    fputs(job_describe(&job).text, out);
    job_free(&job);
    return true;
}

/* ---- Rigs ---- */

trundle_rig *trundle_rig_open(trundle_context *context, const trundle_settings *settings) {
    trundle_rig *rig = diag_allocate(context, 1, sizeof *rig);
    if (!rig) {
        return NULL;
    }
    bool loaded = rig_load(&rig->rig, &settings->vehicle, &rig->notes) ||
                  diag_fail(context, "%s", rig->notes.error);
    diag_keep_notes(context, &rig->notes);
    if (!loaded) {
        free(rig);
        return NULL;
    }
    return rig;
}

const char *trundle_rig_name(const trundle_rig *rig) {
    return rig->rig.name;
}

void trundle_rig_free(trundle_rig *rig) {
    free(rig);
}
