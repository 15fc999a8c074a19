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
static void draw_details(struct easel *easel, struct plot_box box, bool is_wide) {
    const struct report *report = easel->report;
    struct plot_box charts = box;
    if (report_shows(report, GAP_UNDER)) {
        box.width /= is_wide ? 2 : 1;
        box.height *= is_wide ? 1 : 0.55;
        charts = is_wide ? (struct plot_box){box.left + box.width, box.top, box.width, box.height}
                         : (struct plot_box){box.left, box.top + box.height, box.width,
                                             charts.height - box.height};
        easel->kind->draw_worst_poses(easel, box);
    }
    charts.width /= greater(1, report_shows(report, GAP_UNDER) + report_shows(report, GAP_OVER) +
                                   report_shows(report, GAP_BESIDE));
    for (enum gap_side side = 0; side < GAP_SIDES; side++) {
        if (report_shows(report, side)) {
            draw_gaps(easel, side, charts);
            charts.left += charts.width;
        }
    }
}

static bool fill_sheet(struct easel *easel, struct plot_box box, const char *paper) {
    struct vector ratio = easel->settings->ratio;
    bool is_wide = box.width > box.height;
    double top = box.top + draw_heading(easel, box) + GUTTER;
    double room = box.top + box.height - title_block_height(easel, box) - GUTTER - top;
    double share = is_wide ? 0.68 : report_shows(easel->report, GAP_UNDER) ? 0.55 : 0.76;
    struct plot_box site = {box.left, top, box.width, share * room};
    struct plot_box details = {box.left, top + site.height + GUTTER, box.width,
                               room - site.height - GUTTER};
    if (!easel->kind->draw_site(easel, site, &ratio)) {
        return false;
    }
    draw_details(easel, details, is_wide);
    draw_title_block(easel, box, phrase("%s on %s", scale_phrase(ratio).text, paper).text);
    return true;
}

static void draw_on_paper(struct easel *easel, enum plot_format format, FILE *out) {
    const struct drawing_settings *settings = easel->settings;
    const struct plot_paper *paper = plot_paper_named(settings->paper ? settings->paper : "A4");
    struct plot_page page = {format, paper->short_side, paper->long_side, NULL};
    double width = plot_frame(&(struct plot_panel){.box = printed_part(&page)}).width;
    if (paper->short_side > WIDEST_UPRIGHT ||
        (settings->ratio.x > 0 && settings->ratio.x < easel->kind->least_ratio(easel, width))) {
        page = (struct plot_page){format, paper->long_side, paper->short_side, NULL};
    }
    easel->figure = plot_open(&page);
    bool is_filled = fill_sheet(easel, printed_part(&page), paper->name);
    const char *problem = plot_close(easel->figure, out);
    easel->has_failed |= !is_filled || (problem && !diag_fail_at(easel->diagnostics, settings->path,
                                                                 0, "%s", problem));
}

bool sheet_draw(const struct subject *subject, const struct drawing_settings *settings, FILE *out,
                struct diagnostics *diagnostics) {
    const struct job *job = subject->report->job;
    struct easel easel = {.report = subject->report,
                          .job = job,
                          .before = subject->before,
                          .settings = settings,
                          .kind = job_is_on_a_line(job) ? &sheet_along_a_line : &sheet_on_a_surface,
                          .blocks = g_ptr_array_new_with_free_func(g_free),
                          .diagnostics = diagnostics};
    enum plot_format format = PLOT_PDF;
    choose_captions(&easel, subject->remark);
    if (plot_format_of(settings->path, &format)) {
        draw_on_paper(&easel, format, out);
    } else {
        easel.kind->draw_full_size(&easel, out);
    }
    g_free(easel.notes.items);
    g_ptr_array_unref(easel.blocks);
    return !easel.has_failed;
}

bool trundle_report_draw(trundle_context *context, const trundle_report *report,
                         const trundle_settings *settings, FILE *out) {
    struct diagnostics trial = {.note_count = 0}; /* a program has given its notes already */
    if (!settings_agree(&settings->drawing, request_has_surface(&report->job->request), &trial)) {
        return diag_fail(context, "%s", trial.error);
    }
    struct stat old;
    if (settings->drawing.path && stat(settings->drawing.path, &old) == 0 &&
        diag_has_input(&report->warnings, &old)) {
        return diag_fail(context, IS_AN_INPUT, settings->drawing.path);
    }
    return (settings->drawing.path || diag_fail(context, "a drawing needs {plot}")) &&
           sheet_draw(&(struct subject){.report = report}, &settings->drawing, out, context);
}
