#include "cli/drawing/captions.h"

#include "lib/base/array.h"
#include "lib/base/text.h"

#include <ctype.h>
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
    words.text[0] = (char)toupper((unsigned char)words.text[0]);
    return words;
}

/* ---- The heading ---- */

static void draw_verdict(const struct captions *captions, struct plot_box box) {
    uint32_t colour = captions->verdict == VERDICT_CLEAR ? PLOT_GREEN : PLOT_RED;
    plot_rectangle(captions->figure, box,
                   (struct plot_style){.colour = colour, .transparency = 0.91});
    plot_rectangle(captions->figure, (struct plot_box){box.left, box.top, BADGE_WIDTH, box.height},
                   (struct plot_style){.colour = colour});
    plot_text(
        captions->figure,
        (struct vector){box.left + BADGE_WIDTH / 2.0, box.top + box.height / 2 + 4},
        capitalised(phrase("%s", verdict_name(captions->verdict))).text,
        (struct plot_font){.colour = PLOT_WHITE, .size = 11.5, .bold = true, .align = PLOT_CENTRE});
    struct phrase reason = capitalised(captions->reason);
    struct plot_font font = {.colour = PLOT_INK, .size = 8};
    struct plot_box room = {box.left + BADGE_WIDTH + 8, box.top, box.width - BADGE_WIDTH - 12,
                            box.height};
    if (plot_paragraph_height(captions->figure, room.width, reason.text, font) > box.height) {
        font.size = 6.5;
    }
    room.top +=
        greater(box.height - plot_paragraph_height(captions->figure, room.width, reason.text, font),
                0) /
        2;
    plot_paragraph(captions->figure, room, reason.text, font);
}

static void draw_figures(const struct captions *captions, struct plot_box box) {
    const struct caption_figure *figures = captions->figures;
    for (size_t i = 0; i < COUNT_OF(captions->figures); i++) {
        double left = box.left + figures[i].share * box.width;
        plot_text(captions->figure, (struct vector){left, box.top + 9}, figures[i].name,
                  (struct plot_font){.colour = PLOT_GREY, .size = 7.5});
        plot_text(captions->figure, (struct vector){left, box.top + 22}, figures[i].value.text,
                  (struct plot_font){.colour = PLOT_INK, .size = 10, .bold = true});
    }
}

double draw_heading(const struct captions *captions, struct plot_box box) {
    bool is_wide = box.width > box.height;
    plot_text(
        captions->figure, (struct vector){box.left, box.top + 13}, captions->title.text,
        (struct plot_font){.colour = PLOT_INK, .size = 15, .bold = true, .max_width = box.width});
    struct plot_box verdict = {box.left, box.top + 22, box.width, 26};
    struct plot_box figures = {box.left, verdict.top + verdict.height + PADDING, box.width, 26};
    if (is_wide && box.width > 2 * FIGURES_WIDTH) {
        verdict.width -= FIGURES_WIDTH + 3 * PADDING;
        figures =
            (struct plot_box){box.left + box.width - FIGURES_WIDTH, verdict.top, FIGURES_WIDTH, 26};
    }
    draw_verdict(captions, verdict);
    draw_figures(captions, figures);
    return figures.top + figures.height - box.top;
}

/* ---- The title block: notes on the left, and cells on the right ---- */

void add_note(struct notes *notes, const char *heading, const char *text, bool is_warning) {
    if (text && *text && notes->count < MAX_NOTES) {
        struct sheet_note *line = &notes->lines[notes->count++];
        *line = (struct sheet_note){.heading = heading, .is_warning = is_warning};
        text_copy_printable(line->text, sizeof line->text, text);
    }
}

static double note_width(struct plot_box box) {
    return box.width - CELLS_WIDTH - HEADING_WIDTH - 2 * PADDING;
}

double title_block_height(const struct captions *captions, struct plot_box box) {
    double height = 2 * PADDING;
    for (size_t i = 0; i < captions->notes.count; i++) {
        height += plot_paragraph_height(captions->figure, note_width(box),
                                        captions->notes.lines[i].text, caption_font);
    }
    return lesser(greater(height, 3.5 * CELL_HEIGHT), box.height / 4);
}

static void draw_notes(const struct captions *captions, struct plot_box block) {
    double top = block.top + PADDING;
    double foot = block.top + block.height;
    for (size_t i = 0; i < captions->notes.count && top + caption_font.size < foot; i++) {
        struct plot_font font = caption_font;
        plot_paragraph(captions->figure,
                       (struct plot_box){block.left + PADDING, top, HEADING_WIDTH, 0},
                       captions->notes.lines[i].heading, font);
        font.colour = captions->notes.lines[i].is_warning ? PLOT_RED : PLOT_INK;
        top += plot_paragraph(captions->figure,
                              (struct plot_box){block.left + PADDING + HEADING_WIDTH, top,
                                                note_width(block), foot - top},
                              captions->notes.lines[i].text, font);
    }
}

static void draw_cell(const struct captions *captions, struct plot_box cell, const char *name,
                      const char *text, bool is_bold) {
    plot_border(captions->figure, cell, border_style);
    plot_text(captions->figure, (struct vector){cell.left + 3, cell.top + 7.5}, name, caption_font);
    plot_paragraph(
        captions->figure,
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

void draw_title_block(const struct captions *captions, struct plot_box box, const char *scale) {
    double height = title_block_height(captions, box);
    struct plot_box block = {box.left, box.top + box.height - height, box.width, height};
    plot_border(captions->figure, block, border_style);
    draw_notes(captions, block);
    struct plot_box cell = {block.left + block.width - CELLS_WIDTH, block.top, CELLS_WIDTH,
                            height - 2 * CELL_HEIGHT};
    draw_cell(captions, cell, "Title", captions->title.text, true);
    cell.top += cell.height;
    cell.height = CELL_HEIGHT;
    draw_cell(captions, cell, captions->scale_name, scale, false);
    cell.top += cell.height;
    cell.width /= 2;
    draw_cell(captions, cell, "Date", today().text, false);
    cell.left += cell.width;
    draw_cell(captions, cell, "Checked with",
              phrase("trundle %d.%d.%d", TRUNDLE_VERSION_MAJOR, TRUNDLE_VERSION_MINOR,
                     TRUNDLE_VERSION_PATCH)
                  .text,
              false);
}
