#include "cli/drawing/sheet.h"

#include "cli/check/words.h"
#include "cli/drawing/gaps.h"
#include "cli/drawing/long_section.h"
#include "cli/drawing/notes.h"
#include "cli/drawing/pose.h"

/* Points. */
#define EDGE 28
#define GUTTER 6
#define WIDEST_UPRIGHT 650 /* of paper that stands upright if it can */

/* All but the edges of the paper. */
static struct plot_box printed_part(const struct plot_page *page) {
    return (struct plot_box){EDGE, EDGE, page->width - 2 * EDGE, page->height - 2 * EDGE};
}

static struct plot_page choose_page(const struct subject *subject,
                                    const struct drawing_settings *settings,
                                    const struct plot_paper *paper) {
    struct plot_page upright = {settings->format, paper->short_side, paper->long_side, NULL};
    struct plot_page turned = {settings->format, paper->long_side, paper->short_side, NULL};
    bool fits =
        settings->ratio.x == 0 ||
        settings->ratio.x >= long_section_least_ratio(subject, printed_part(&upright).width);
    return paper->short_side <= WIDEST_UPRIGHT && fits ? upright : turned;
}

/* The poses and the charts of gaps: in one row on a wide sheet, and in two on an upright one. */
static bool draw_details(const struct easel *easel, struct plot_box box, bool is_wide) {
    size_t sides = subject_has_headroom(easel->subject) ? 2 : 1;
    struct plot_box pose = {box.left, box.top, box.width / (double)(is_wide ? 2 * sides : sides),
                            is_wide ? box.height : 0.55 * box.height};
    struct plot_box chart = pose;
    if (is_wide) {
        chart.left += box.width / 2;
    } else {
        chart.top += pose.height;
        chart.height = box.height - pose.height;
    }
    bool drawn = true;
    for (enum sweep_side side = SWEEP_UNDER; drawn && side < sides; side++) {
        drawn = draw_pose(easel, side, pose) && draw_gaps(easel, side, chart);
        pose.left += pose.width;
        chart.left += chart.width;
    }
    return drawn;
}

static struct captions captions_of(const struct easel *easel, const char *title) {
    const struct subject *subject = easel->subject;
    const struct check_result *result = subject->result;
    bool has_headroom = subject_has_headroom(subject);
    return (struct captions){
        .figure = easel->figure,
        .title = subject_title(subject, title),
        .reason = reason_phrase(result),
        .verdict = result->verdict,
        .figures =
            {
                {"Least clearance", gap_phrase(&result->units, worst_pose(result)->clearance), 0},
                {"Margin asked for", gap_phrase(&result->units, result->request.margin), 0.2},
                {has_headroom ? "Least headroom" : "Extra ride height needed",
                 has_headroom
                     ? gap_phrase(&result->units, subject_worst(subject, SWEEP_OVER)->clearance)
                     : lift_phrase(result),
                 0.4},
                {"Steepest pitch", pitch_phrase(steepest_pose(result)->pitch), 0.67},
            },
        .notes = subject_notes(subject),
        .scale_name = "Scale of the long section"};
}

static bool fill_sheet(const struct easel *easel, const struct drawing_settings *settings,
                       const struct plot_page *page, const struct plot_paper *paper) {
    struct plot_box box = printed_part(page);
    struct captions captions = captions_of(easel, settings->title);
    bool is_wide = page->width > page->height;
    double top = box.top + draw_heading(&captions, box) + GUTTER;
    double foot = box.top + box.height - title_block_height(&captions, box);
    double room = foot - GUTTER - top;
    struct plot_box section = {box.left, top, box.width, (is_wide ? 0.68 : 0.55) * room};
    struct plot_box details = {box.left, top + section.height + GUTTER, box.width,
                               room - section.height - GUTTER};
    struct vector ratio = settings->ratio;
    if (!draw_long_section(easel, section, &ratio) || !draw_details(easel, details, is_wide)) {
        return false;
    }
    draw_title_block(&captions, box,
                     phrase("%s on %s", scale_phrase(ratio).text, paper->name).text);
    return true;
}

bool draw_sheet(const struct subject *subject, const struct drawing_settings *settings, FILE *out,
                struct diagnostics *diagnostics) {
    const struct plot_paper *paper = settings->paper ? settings->paper : plot_paper_named("A4");
    struct plot_page page = choose_page(subject, settings, paper);
    struct easel easel = {subject, plot_open(&page), diagnostics};
    if (!easel.figure) {
        return diag_no_memory(diagnostics);
    }
    bool drawn = fill_sheet(&easel, settings, &page, paper);
    const char *problem = plot_close(easel.figure, out);
    return drawn && (!problem || diag_fail_at(diagnostics, settings->path, 0, "%s", problem));
}
