#include "cli/route/sheet.h"

#include "cli/drawing/captions.h"
#include "cli/route/panels.h"
#include "cli/route/words.h"
#include "lib/base/text.h"
#include "options/output.h"

#include <stdlib.h>
#include <string.h>

#define EDGE 28 /* points */

static const char *file_name(const char *path) {
    const char *folder_end = strrchr(path, '/');
    return folder_end ? folder_end + 1 : path;
}

static struct phrase size_phrase(const struct route_findings *findings, size_t index) {
    const struct report_units *units = &findings->units;
    const struct rig *rig = findings->rig;
    struct route_body body = route_body(&findings->job->route, index);
    struct phrase words =
        phrase("%.100s: %s %s, track %s, width %s",
               index ? rig->trailers[index - 1].name : rig->vehicle.name,
               index ? "coupling to axle" : "wheelbase", length_phrase(units, body.length).text,
               length_phrase(units, body.track).text, length_phrase(units, body.width).text);
    if (body.underside_count > 0) {
        text_append(words.text, sizeof words.text, ", clearance %s",
                    gap_phrase(units, route_ride_height(&body)).text);
    }
    return words;
}

static void add_notes(struct notes *notes, const struct route_findings *findings) {
    add_note(notes, "Surface", route_surface_phrase(findings).text, false);
    add_note(notes, "Path", route_path_phrase(findings).text, false);
    add_note(notes, "Caveat", findings->rig->caveat, false);
    for (size_t i = 0; i < findings->notes.note_count; i++) {
        const struct note *said = &findings->notes.notes[i];
        add_note(notes, "Warning", said->is_warning ? said->text : NULL, true);
    }
    for (size_t i = 0; i <= findings->rig->trailer_count; i++) {
        add_note(notes, i ? "Trailer" : "Vehicle", size_phrase(findings, i).text, false);
    }
    struct phrase checked = phrase("Margin %s. Extra ride height needed: %s.",
                                   gap_phrase(&findings->units, findings->margin).text,
                                   route_lift_phrase(findings).text);
    if (route_has_angle(findings, ROUTE_ARTICULATION)) {
        text_append(checked.text, sizeof checked.text, " Most articulation %s.",
                    peak_phrase(findings, ROUTE_ARTICULATION).text);
    }
    text_append(checked.text, sizeof checked.text,
                " Gaps are vertical. Bodies are rigid, with no load.");
    add_note(notes, "Checked", checked.text, false);
}

static struct captions route_captions(const struct route_drawing *drawing, const char *title) {
    const struct route_findings *findings = drawing->findings;
    double least = findings->result.worst.gap.clearance;
    struct captions captions = {
        .figure = drawing->figure,
        .title = title ? phrase("%s", title)
                       : phrase("Path check: %.80s on %.110s", findings->rig->name,
                                file_name(findings->surface->name)),
        .reason = route_reason_phrase(findings),
        .verdict = findings->result.verdict,
        .figures = {{"Least clearance",
                     isnan(least) ? phrase("unknown") : gap_phrase(&findings->units, least), 0},
                    {"Most steer", peak_phrase(findings, ROUTE_STEER), 0.25},
                    {"Most tilt", peak_phrase(findings, ROUTE_TILT), 0.5},
                    {"Most twist", peak_phrase(findings, ROUTE_TWIST), 0.75}},
        .scale_name = "Scale of the plan"};
    add_notes(&captions.notes, findings);
    return captions;
}

static bool draw_route_sheet(const struct route_drawing *drawing, const char *title,
                             const struct plot_paper *paper) {
    struct plot_box box = {EDGE, EDGE, paper->short_side - 2 * EDGE, paper->long_side - 2 * EDGE};
    struct captions captions = route_captions(drawing, title);
    double top = box.top + draw_heading(&captions, box) + 6;
    double room = box.top + box.height - title_block_height(&captions, box) - top;
    double ratio = 0;
    bool drawn =
        route_draw_plan(drawing, (struct plot_box){box.left, top, box.width, 0.56 * room}, &ratio);
    if (!isnan(drawing->findings->result.worst.gap.clearance)) {
        route_draw_sections(drawing,
                            (struct plot_box){box.left, top + 0.57 * room, box.width, 0.22 * room});
        drawn =
            drawn && route_draw_clearance(drawing, (struct plot_box){box.left, top + 0.79 * room,
                                                                     box.width, 0.205 * room});
    }
    draw_title_block(&captions, box, phrase("1:%g on %s", ratio, paper->name).text);
    return drawn;
}

bool route_draw(const struct drawing_settings *settings, const struct route_findings *findings) {
    struct output output = {0};
    if (!settings->path || !output_open(&output, settings->path)) {
        return !settings->path;
    }
    const struct plot_paper *paper = settings->paper ? settings->paper : plot_paper_named("A4");
    struct plot_page page = {settings->format, paper->short_side, paper->long_side, NULL};
    struct route_drawing drawing = {.findings = findings, .figure = plot_open(&page)};
    bool drawn = drawing.figure && route_trace_make(&drawing.trace, findings) &&
                 draw_route_sheet(&drawing, settings->title, paper);
    const char *problem = drawing.figure ? plot_close(drawing.figure, output.stream) : NULL;
    drawn = (drawn || fail("out of memory")) &&
            (!problem || fail("%s: %s", settings->path, problem)) && output_commit(&output);
    free(drawing.trace.poses);
    output_abandon(&output);
    return drawn;
}
