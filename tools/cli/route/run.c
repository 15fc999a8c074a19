#include "cli/route/run.h"

#include "cli/check/text.h"
#include "cli/route/json.h"
#include "cli/route/sheet.h"
#include "cli/route/text.h"
#include "options/progress.h"

#include <string.h>

static bool is_dash(const char *name) {
    return name && strcmp(name, "-") == 0;
}

static bool settings_agree(const struct request *request, const struct route_settings *settings) {
    const struct surface_request *surface = &request->surface;
    if (!surface->name) {
        return fail("--path goes with a --surface, and there is none");
    }
    if (!settings->path) {
        return fail(
            "on a surface, give the --path to drive: a GeoJSON line, or a table of east and "
            "north; trundle map shows where a vehicle can go without one");
    }
    if (request->at.given || surface->poses || surface->heading.given || surface->steer.given) {
        return fail("the --path sets every pose: leave out --at, --poses, --heading and --steer");
    }
    if (settings->drawing->is_dxf || settings->drawing->ratio.x != 0) {
        return fail("a path is drawn as .svg, .png or .pdf, to fit the paper: DXF and --scale are "
                    "for a profile");
    }
    return !(is_dash(settings->path) && is_dash(surface->name)) ||
           fail("--surface and --path cannot both be standard input");
}

static bool has_underside(const struct rig *rig, struct diagnostics *diagnostics) {
    bool has_any = rig->vehicle.underside_count > 0;
    for (uint32_t i = 0; i < rig->trailer_count; i++) {
        has_any |= rig->trailers[i].underside_count > 0;
    }
    for (uint32_t i = 0; has_any && i <= rig->trailer_count; i++) {
        const struct vehicle *body = i == 0 ? &rig->vehicle : &rig->trailers[i - 1];
        if (body->underside_count == 0) {
            diag_warn(diagnostics, "%s has no underside, so only its wheels were checked",
                      body->name);
        }
    }
    return has_any ||
           diag_fail(diagnostics, "the vehicle has no underside to check: give "
                                  "{clearance}, or a {vehicle} that has one, such as b85");
}

static double rounded_metres(struct given_length length) {
    return metres_of(decimal_to_q16(length.metres));
}

static bool find(struct route_findings *findings, const struct route_settings *settings,
                 const struct unit *asked, struct diagnostics *diagnostics) {
    const struct loaded_surface *surface = findings->surface;
    findings->rig = findings->job->job->rig;
    findings->margin = rounded_metres(settings->margin);
    findings->request = route_job_request(findings->job, findings->margin);
    findings->request.max_step =
        settings->max_step.given ? rounded_metres(settings->max_step) : NAN;
    findings->request.wants_lift = true;
    findings->request.on_progress = settings->on_progress;
    findings->units = report_units(surface->unit == unit_metre ? asked : surface->unit, 0,
                                   surface->origin_elevation);
    bool found = route_job_check(findings->job, &findings->request, &findings->result, diagnostics);
    progress_end();
    return found;
}

static bool present(const struct route_findings *findings, const struct route_settings *settings) {
    if (!route_draw(settings->drawing, findings)) {
        return false;
    }
    if (settings->as_json) {
        return print_json(route_json(findings));
    }
    route_print_text(findings);
    return true;
}

int check_route(const struct request *request, const struct route_settings *settings) {
    if (!settings_agree(request, settings)) {
        return EXIT_TROUBLE;
    }
    struct diagnostics diagnostics = {0};
    struct job job;
    struct route_job route = {0};
    struct route_findings findings = {.job = &route, .surface = &job.surface};
    bool found = job_load(&job, request, &diagnostics) && has_underside(job.rig, &diagnostics) &&
                 route_job_load(&route, &job, settings->path, &request->format, &diagnostics) &&
                 find(&findings, settings, request->output_unit, &diagnostics);
    findings.notes = diagnostics;
    int status = EXIT_TROUBLE;
    if (print_notes(!settings->as_json, &diagnostics, found) && present(&findings, settings)) {
        status = findings.result.verdict == VERDICT_CLEAR ? EXIT_DONE : EXIT_CHECK_FAILED;
    }
    route_result_free(&findings.result);
    route_job_free(&route);
    job_free(&job);
    return status;
}
