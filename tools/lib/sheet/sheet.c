/* A drawing on paper: a heading, the site, the worst poses, the gaps and a title block. */
#include "lib/base/text.h"
#include "lib/sheet/easel.h"
#include "lib/site/export.h"

/* Points. */
#define EDGE 28
#define GUTTER 6
#define WIDEST_UPRIGHT 650 /* of paper that stands upright if it can */

/* ---- Settings ---- */

static bool settings_agree(const struct drawing_settings *settings, bool has_surface,
                           struct diagnostics *diagnostics) {
    enum plot_format format = PLOT_PDF;
    const char *path = settings->path;
    bool is_on_paper = settings->paper || settings->ratio.x > 0;
    if (settings->paper && !plot_paper_named(settings->paper)) {
        return diag_fail(diagnostics, "{paper}: expected " PLOT_PAPER_NAMES ", not '%s'",
                         settings->paper);
    }
    if (!path) {
        return !(is_on_paper || settings->title) ||
               diag_fail(diagnostics,
                         "{title}, {paper} and {scale} are for a drawing: add {plot} FILE");
    }
    if (plot_format_of(path, &format)) {
        return true;
    }
    if (is_on_paper) {
        diag_note(diagnostics, "a DXF is at full size, so {paper} and {scale} are not used");
    }
    return (has_surface ? is_vector_file(path) : path_has_extension(path, ".dxf")) ||
           diag_fail(diagnostics,
                     "{plot}: '%s' must end in .svg, .png, .pdf or .dxf, or on a surface in "
                     ".geojson or .gpkg",
                     path);
}

bool drawing_agrees(const struct request *request, struct diagnostics *diagnostics) {
    return settings_agree(&request->drawing, request_has_surface(request), diagnostics);
}

/* ---- Paper ---- */

/* All but the edges of the paper. */
static struct plot_box printed_part(const struct plot_page *page) {
    return (struct plot_box){EDGE, EDGE, page->width - 2 * EDGE, page->height - 2 * EDGE};
}

/* The poses and the charts of gaps: in one row on a wide sheet, and in two on an upright one. */
static bool draw_details(const struct easel *easel, const struct sheet_kind *kind,
                         struct plot_box box, bool is_wide) {
    const struct report *report = easel->subject->report;
    struct plot_box charts = box;
    bool drawn = true;
    if (report_shows(report, GAP_UNDER)) {
        box.width /= is_wide ? 2 : 1;
        box.height *= is_wide ? 1 : 0.55;
        charts = is_wide ? (struct plot_box){box.left + box.width, box.top, box.width, box.height}
                         : (struct plot_box){box.left, box.top + box.height, box.width,
                                             charts.height - box.height};
        drawn = kind->draw_worst_poses(easel, box);
    }
    charts.width /= greater(1, report_shows(report, GAP_UNDER) + report_shows(report, GAP_OVER) +
                                   report_shows(report, GAP_BESIDE));
    for (enum gap_side side = 0; drawn && side < GAP_SIDES; side++) {
        if (report_shows(report, side)) {
            drawn = draw_gaps(easel, kind, side, charts);
            charts.left += charts.width;
        }
    }
    return drawn;
}

static bool fill_sheet(const struct easel *easel, const struct sheet_kind *kind,
                       const struct captions *captions, struct vector ratio, struct plot_box box,
                       const char *paper) {
    bool is_wide = box.width > box.height;
    double top = box.top + draw_heading(easel, captions, box) + GUTTER;
    double room = box.top + box.height - title_block_height(easel, captions, box) - GUTTER - top;
    double share = is_wide ? 0.68 : report_shows(easel->subject->report, GAP_UNDER) ? 0.55 : 0.76;
    struct plot_box site = {box.left, top, box.width, share * room};
    struct plot_box details = {box.left, top + site.height + GUTTER, box.width,
                               room - site.height - GUTTER};
    if (!kind->draw_site(easel, site, &ratio) || !draw_details(easel, kind, details, is_wide)) {
        return false;
    }
    draw_title_block(easel, captions, box, kind->scale_name,
                     phrase("%s on %s", scale_phrase(ratio).text, paper).text);
    return true;
}

static bool draw_on_paper(const struct subject *subject, const struct sheet_kind *kind,
                          const struct drawing_settings *settings, enum plot_format format,
                          FILE *out, struct diagnostics *diagnostics) {
    const struct plot_paper *paper = plot_paper_named(settings->paper ? settings->paper : "A4");
    struct plot_page page = {format, paper->short_side, paper->long_side, NULL};
    if (paper->short_side > WIDEST_UPRIGHT ||
        (settings->ratio.x > 0 &&
         settings->ratio.x < kind->least_ratio(subject, printed_part(&page).width))) {
        page = (struct plot_page){format, paper->long_side, paper->short_side, NULL};
    }
    struct easel easel = {subject, plot_open(&page), diagnostics};
    if (!easel.figure) {
        return diag_no_memory(diagnostics);
    }
    struct captions captions;
    bool drawn =
        captions_make(&captions, subject, settings->title, kind->remark, diagnostics) &&
        fill_sheet(&easel, kind, &captions, settings->ratio, printed_part(&page), paper->name);
    captions_free(&captions);
    const char *problem = plot_close(easel.figure, out);
    return drawn && (!problem || diag_fail_at(diagnostics, settings->path, 0, "%s", problem));
}

bool sheet_draw(const struct subject *subject, const struct drawing_settings *settings, FILE *out,
                struct diagnostics *diagnostics) {
    const struct sheet_kind *kind =
        job_is_on_a_line(subject->report->job) ? &sheet_along_a_line : &sheet_on_a_surface;
    enum plot_format format = PLOT_PDF;
    return plot_format_of(settings->path, &format)
               ? draw_on_paper(subject, kind, settings, format, out, diagnostics)
               : kind->draw_full_size(subject, settings, out, diagnostics);
}

bool trundle_report_draw(trundle_context *context, const trundle_report *report,
                         const trundle_settings *settings, FILE *out) {
    struct diagnostics trial = {.note_count = 0}; /* a program has given its notes already */
    if (!settings_agree(&settings->drawing, request_has_surface(&report->job->request), &trial)) {
        return diag_fail(context, "%s", trial.error);
    }
    return (settings->drawing.path || diag_fail(context, "a drawing needs {plot}")) &&
           sheet_draw(&(struct subject){.report = report}, &settings->drawing, out, context);
}
