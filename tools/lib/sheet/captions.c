/* The words at the head and the foot of a drawing. */
#include "lib/base/text.h"
#include "lib/sheet/easel.h"

#include <time.h>

/* Points. */
#define PADDING 5
#define BADGE_WIDTH 70
#define FIGURES_WIDTH 480 /* beside the verdict, if the sheet has room */
#define CELLS_WIDTH 160
#define CELL_HEIGHT 21
#define HEADING_WIDTH 38

static const struct plot_font caption_font = {.colour = PLOT_GREY, .size = 6.5};
static const struct plot_style border_style = {.colour = PLOT_INK, .width = 0.6};

static struct phrase capitalised(struct phrase words) {
    words.text[0] = g_ascii_toupper(words.text[0]);
    return words;
}

/* ---- The words ---- */

enum { LISTED_BREACHES = 3 };

static struct phrase body_phrase(const struct report *report, uint32_t index) {
    const struct report_units *units = &report->units;
    const struct sweep_train train = sweep_train_of(report->job);
    struct sweep_body body = sweep_body(&train, index);
    double length = fabs(body.wheel.x - body.anchor.x);
    struct phrase words =
        phrase("%.100s: %s %s", job_body(report->job, index)->name,
               index ? "coupling to axle" : "wheelbase", length_phrase(units, length).text);
    char *text = words.text;
    if (body.underside_count > 0) {
        text_append(text, sizeof words.text, ", overhangs %s front and %s rear, clearance %s",
                    length_phrase(units, greater(body.top[1].x - length, 0)).text,
                    length_phrase(units, -body.top[0].x).text,
                    gap_phrase(units, body.ride_height).text);
    }
    if (report->trip.job) {
        struct passage_body sizes = passage_body(&report->trip.passage, index);
        text_append(text, sizeof words.text, ", track %s, width %s",
                    length_phrase(units, sizes.track).text, length_phrase(units, sizes.width).text);
    }
    if (body.top[0].y > 0) {
        text_append(text, sizeof words.text, ", height %s",
                    length_phrase(units, body.top[0].y).text);
    }
    if (body.wheel.y != body.axle_radius) {
        text_append(text, sizeof words.text, ", wheel radii %s front and %s rear",
                    length_phrase(units, body.wheel.y).text,
                    length_phrase(units, body.axle_radius).text);
    } else if (body.axle_radius > 0) {
        text_append(text, sizeof words.text, ", wheel radius %s",
                    length_phrase(units, body.axle_radius).text);
    } else {
        text_append(text, sizeof words.text, ", knife-edge wheels");
    }
    return words;
}

/* An empty text adds nothing. */
static void add_note(struct easel *easel, const char *heading, const char *text) {
    if (text && *text) {
        char *copy = easel_keep(easel, text_make_printable(g_strdup(text)));
        LIST_ADD(&easel->notes,
                 (struct sheet_note){heading, copy, is_one_of(heading, "Warning Rule")});
    }
}

static struct phrase usual_title(const struct job *job) {
    const char *folder_end = job->request.formula ? NULL : strrchr(job->ground_name, '/');
    return phrase("Clearance check: %.60s on %.110s",
                  strcmp(job->vehicle_name, "custom") ? job->vehicle_name : "a custom vehicle",
                  folder_end ? folder_end + 1 : job->ground_name);
}

/* What casts doubt comes first, in case the sheet has no room for all. */
void choose_captions(struct easel *easel, const char *remark) {
    const struct report *report = easel->report;
    const char *title = easel->settings->title;
    easel->title = title ? phrase("%s", title) : usual_title(easel->job);
    add_note(easel, report->inputs[0].heading, report->inputs[0].says);
    add_note(easel, "Caveat", report->job->rig->caveat);
    for (size_t i = 0; i < report->warnings.note_count; i++) {
        add_note(easel, "Warning", note_of(&report->warnings, i).text);
    }
    for (size_t i = 0; i < report->breaches.count && i < LISTED_BREACHES; i++) {
        add_note(easel, "Rule", breach_phrase(report, &report->breaches.items[i]).text);
    }
    if (report->breaches.count > LISTED_BREACHES) {
        add_note(easel, "Rule",
                 phrase("and %zu more", report->breaches.count - LISTED_BREACHES).text);
    }
    add_note(easel, "Assumed", report->assumed.text);
    add_note(easel, "Before", easel->before ? job_describe(easel->before).text : NULL);
    add_note(easel, "Change", remark);
    for (size_t i = 1; i < report->input_count; i++) {
        add_note(easel, report->inputs[i].heading, report->inputs[i].says);
    }
    for (uint32_t i = 0; i <= report->job->rig->trailer_count; i++) {
        add_note(easel, i ? "Trailer" : "Vehicle", body_phrase(report, i).text);
    }
    add_note(easel, "Model", easel->kind->remark);
}

/* ---- The heading ---- */

static void draw_verdict(struct easel *easel, struct plot_box box) {
    uint32_t colour = easel->report->verdict == VERDICT_CLEAR ? PLOT_GREEN : PLOT_RED;
    plot_rectangle(easel->figure, box, (struct plot_style){.colour = colour, .transparency = 0.91});
    plot_rectangle(easel->figure, (struct plot_box){box.left, box.top, BADGE_WIDTH, box.height},
                   (struct plot_style){.colour = colour});
    plot_text(
        easel->figure, (struct vector){box.left + BADGE_WIDTH / 2.0, box.top + box.height / 2 + 4},
        capitalised(phrase("%s", verdict_name(easel->report->verdict))).text,
        (struct plot_font){.colour = PLOT_WHITE, .size = 11.5, .bold = true, .align = PLOT_CENTRE});
    struct phrase reason = capitalised(reason_phrase(easel->report));
    struct plot_font font = {.colour = PLOT_INK, .size = 8};
    struct plot_box room = {box.left + BADGE_WIDTH + 8, box.top, box.width - BADGE_WIDTH - 12,
                            box.height};
    if (plot_paragraph_height(easel->figure, room.width, reason.text, font) > box.height) {
        font.size = 6.5;
    }
    double height = plot_paragraph_height(easel->figure, room.width, reason.text, font);
    room.top += greater(box.height - height, 0) / 2;
    plot_paragraph(easel->figure, room, reason.text, font);
}

struct caption_figure {
    const char *name;
    struct phrase value;
};

static struct caption_figure gap_figure(const struct report *report, enum gap_side side) {
    static const char *const names[GAP_SIDES] = {"Least clearance", "Least headroom",
                                                 "Least gap to a wall"};
    double gap = report_least(report, side)->value;
    return (struct caption_figure){names[side], isfinite(gap) ? gap_phrase(&report->units, gap)
                                                              : phrase("unknown")};
}

/* Three that matter most to this check, and then the pitch or the tilt. */
static void draw_figures(struct easel *easel, struct plot_box box) {
    static const double shares[] = {0, 0.2, 0.4, 0.67};
    const struct report *report = easel->report;
    struct caption_figure figures[GAP_SIDES + 3] = {gap_figure(report, report->foremost)};
    size_t count = 1;
    for (enum gap_side side = 0; side < GAP_SIDES; side++) {
        if (side != report->foremost && report_shows(report, side)) {
            figures[count++] = gap_figure(report, side);
        }
    }
    if (report_measures(report, PASSAGE_STEER)) {
        figures[count++] =
            (struct caption_figure){"Most steer", peak_phrase(report, PASSAGE_STEER)};
    }
    figures[count++] = (struct caption_figure){
        "Margin asked for", gap_phrase(&report->units, report->margins[report->foremost])};
    figures[count] = (struct caption_figure){"Extra ride height needed", lift_phrase(report)};
    figures[3] =
        report_measures(report, PASSAGE_TILT)
            ? (struct caption_figure){"Most tilt", peak_phrase(report, PASSAGE_TILT)}
            : (struct caption_figure){"Steepest pitch", peak_phrase(report, PASSAGE_PITCH)};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        double left = box.left + shares[i] * box.width;
        plot_text(easel->figure, (struct vector){left, box.top + 9}, figures[i].name,
                  (struct plot_font){.colour = PLOT_GREY, .size = 7.5});
        plot_text(easel->figure, (struct vector){left, box.top + 22}, figures[i].value.text,
                  (struct plot_font){.colour = PLOT_INK, .size = 10, .bold = true});
    }
}

double draw_heading(struct easel *easel, struct plot_box box) {
    bool is_wide = box.width > box.height;
    plot_text(
        easel->figure, (struct vector){box.left, box.top + 13}, easel->title.text,
        (struct plot_font){.colour = PLOT_INK, .size = 15, .bold = true, .max_width = box.width});
    struct plot_box verdict = {box.left, box.top + 22, box.width, 26};
    struct plot_box figures = {box.left, verdict.top + verdict.height + PADDING, box.width, 26};
    if (is_wide && box.width > 2 * FIGURES_WIDTH) {
        verdict.width -= FIGURES_WIDTH + 3 * PADDING;
        figures =
            (struct plot_box){box.left + box.width - FIGURES_WIDTH, verdict.top, FIGURES_WIDTH, 26};
    }
    draw_verdict(easel, verdict);
    draw_figures(easel, figures);
    return figures.top + figures.height - box.top;
}

/* ---- The title block: notes on the left, and cells on the right ---- */

static double note_width(struct plot_box box) {
    return box.width - CELLS_WIDTH - HEADING_WIDTH - 2 * PADDING;
}

double title_block_height(struct easel *easel, struct plot_box box) {
    double height = 2 * PADDING;
    for (size_t i = 0; i < easel->notes.count; i++) {
        height += plot_paragraph_height(easel->figure, note_width(box), easel->notes.items[i].text,
                                        caption_font);
    }
    return lesser(greater(height, 3.5 * CELL_HEIGHT), box.height / 4);
}

static void draw_notes(struct easel *easel, struct plot_box block) {
    double top = block.top + PADDING;
    double foot = block.top + block.height;
    for (size_t i = 0; i < easel->notes.count && top + caption_font.size < foot; i++) {
        struct plot_font font = caption_font;
        plot_paragraph(easel->figure,
                       (struct plot_box){block.left + PADDING, top, HEADING_WIDTH, 0},
                       easel->notes.items[i].heading, font);
        font.colour = easel->notes.items[i].is_warning ? PLOT_RED : PLOT_INK;
        top += plot_paragraph(easel->figure,
                              (struct plot_box){block.left + PADDING + HEADING_WIDTH, top,
                                                note_width(block), foot - top},
                              easel->notes.items[i].text, font);
    }
}

static void draw_cell(struct easel *easel, struct plot_box cell, const char *name, const char *text,
                      bool is_bold) {
    plot_border(easel->figure, cell, border_style);
    plot_text(easel->figure, (struct vector){cell.left + 3, cell.top + 7.5}, name, caption_font);
    plot_paragraph(
        easel->figure,
        (struct plot_box){cell.left + 3, cell.top + 9.5, cell.width - 6, cell.height - 10}, text,
        (struct plot_font){.colour = PLOT_INK, .size = 7.5, .bold = is_bold});
}

static struct phrase today(void) {
    struct phrase date = {""};
    time_t now = time(NULL);
    struct tm local;
    if (localtime_r(&now, &local)) {
        (void)strftime(date.text, sizeof date.text, "%Y-%m-%d", &local);
    }
    return date;
}

void draw_title_block(struct easel *easel, struct plot_box box, const char *scale) {
    double height = title_block_height(easel, box);
    struct plot_box block = {box.left, box.top + box.height - height, box.width, height};
    plot_border(easel->figure, block, border_style);
    draw_notes(easel, block);
    struct plot_box cell = {block.left + block.width - CELLS_WIDTH, block.top, CELLS_WIDTH,
                            height - 2 * CELL_HEIGHT};
    draw_cell(easel, cell, "Title", easel->title.text, true);
    cell.top += cell.height;
    cell.height = CELL_HEIGHT;
    draw_cell(easel, cell, easel->kind->scale_name, scale, false);
    cell.top += cell.height;
    cell.width /= 2;
    draw_cell(easel, cell, "Date", today().text, false);
    cell.left += cell.width;
    struct phrase program = phrase("trundle %d.%d.%d", TRUNDLE_VERSION_MAJOR, TRUNDLE_VERSION_MINOR,
                                   TRUNDLE_VERSION_PATCH);
    draw_cell(easel, cell, "Checked with", program.text, false);
}
