/* Sites and rigs as handles. Each keeps what its context had to say, for the jobs that use it. */
#include "lib/site/job.h"

enum { MOST_KEPT = 1 << 29 }; /* bytes of a profile */

/* ---- Sites ---- */

static struct site *start_site(const struct request *settings) {
    struct site *site = g_new0(struct site, 1);
    site->request = settings ? *settings : (struct request){.loaded_surface = &site->surface};
    return site;
}

static struct site *finish_site(struct site *site, bool is_made, const trundle_context *context) {
    site->notes = *context;
    if (!is_made) {
        trundle_site_free(site);
    }
    return is_made ? site : NULL;
}

trundle_site *trundle_site_open(trundle_context *context, const trundle_settings *settings) {
    struct site *site = start_site(settings);
    struct read_options options = request_read_options(settings);
    const char *name = settings->surface.name;
    site->request.loaded_surface = name ? &site->surface : NULL;
    bool is_made = request_agrees(settings, context) &&
                   (!name || surface_load(&site->surface, name, &options, context));
    return finish_site(site, is_made, context);
}

trundle_site *trundle_site_of_heights(trundle_context *context, const double *heights, size_t rows,
                                      size_t columns, double cell, double west, double south) {
    struct site *site = start_site(NULL);
    struct grid grid = {.columns = (uint32_t)MIN(columns, UINT32_MAX),
                        .rows = (uint32_t)MIN(rows, UINT32_MAX),
                        .west = west,
                        .north = south + cell * ((double)rows - 1),
                        .cell = cell};
    bool is_made = ((cell > 0 && fabs(west) + fabs(grid.north) < (double)DECIMAL_LIMIT) ||
                    diag_fail(context, "the cell must be above 0, and the origin a place")) &&
                   surface_from_heights(&site->surface, heights, grid, context);
    return finish_site(site, is_made, context);
}

trundle_site *trundle_site_of_triangles(trundle_context *context, const double *points,
                                        size_t point_count, const uint32_t *triangles,
                                        size_t triangle_count) {
    struct site *site = start_site(NULL);
    bool is_made = surface_from_triangles(&site->surface, points, point_count, triangles,
                                          triangle_count, context);
    return finish_site(site, is_made, context);
}

/* The points become a table, so that they meet the same reader and the same rules as a file's. */
trundle_site *trundle_site_of_profile(trundle_context *context, const trundle_settings *settings,
                                      const double *points, size_t count) {
    struct site *site = start_site(settings);
    struct source *source = &site->source;
    FILE *table = open_memstream(&source->owned, &source->size);
    for (size_t i = 0; table && i < count; i++) {
        fprintf(table, "%.15g,%.15g\n", points[2 * i], points[2 * i + 1]);
    }
    bool is_made = (table && fclose(table) == 0) || diag_no_memory(context);
    source->bytes = source->owned;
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
    g_free(site);
}

bool request_keep_ceiling(struct request *request, struct site *ceiling,
                          struct diagnostics *diagnostics) {
    if (!request->check.ceiling || request_has_surface(request)) {
        return true;
    }
    ceiling->request.profile = request->check.ceiling;
    ceiling->request.source = &ceiling->source;
    ceiling->request.format = ceiling_read_options(request);
    request->check.ceiling_site = ceiling;
    return source_open(&ceiling->source, request->check.ceiling, diagnostics) &&
           source_read_all(&ceiling->source, MOST_KEPT, diagnostics);
}

static bool keep_profile(struct site *site, struct diagnostics *diagnostics) {
    site->request.source = &site->source;
    bool is_kept =
        source_open_named(&site->source, &builtin_grounds, site->request.profile, diagnostics) &&
        source_read_all(&site->source, MOST_KEPT, diagnostics);
    diag_keep_notes(&site->notes, diagnostics);
    return is_kept;
}

bool trundle_site_describe(trundle_context *context, trundle_site *site, FILE *out) {
    if (site->request.loaded_surface) {
        fprintf(out, "%s: %s", site->surface.name, site->surface.description);
        return true;
    }
    struct job job;
    if ((site->request.profile && !site->request.source && !keep_profile(site, context)) ||
        !job_load(&job, &site->request, context)) {
        return false;
    }
    fputs(job_describe(&job).text, out);
    job_free(&job);
    return true;
}

/* ---- Rigs ---- */

trundle_rig *trundle_rig_open(trundle_context *context, const trundle_settings *settings) {
    trundle_rig *rig = g_new(trundle_rig, 1);
    if (!rig_load(&rig->rig, &settings->vehicle, context)) {
        g_free(rig);
        return NULL;
    }
    rig->notes = *context;
    return rig;
}

const char *trundle_rig_name(const trundle_rig *rig) {
    return rig->rig.name;
}

void trundle_rig_free(trundle_rig *rig) {
    g_free(rig);
}
