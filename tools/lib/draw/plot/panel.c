/* A panel's frame: title, legend, grid, ticks and the names of its axes. */
#include "lib/draw/plot/canvas.h"

/* Points. */
#define LEFT_MARGIN 58
#define WIDEST_TICK (LEFT_MARGIN - 20) /* beside the axis's name; a wider one is set smaller */
#define RIGHT_MARGIN 14
#define FOOT_MARGIN 32
#define ROW_HEIGHT 16
#define X_TICK_SPACING 75
#define Y_TICK_SPACING 30
#define KEY_WIDTH 14
#define HALF_A_NAME 36

static const struct plot_font small_font = {.colour = PLOT_GREY, .size = 8};

struct vector plot_project(const struct plot_figure *figure, struct vector data) {
    const struct plot_box *frame = &figure->frame;
    return (struct vector){frame->left + frame->width * axis_fraction(&figure->x, data.x),
                           frame->top + frame->height * (1 - axis_fraction(&figure->y, data.y))};
}

static void resize(struct plot_range *range, double size) {
    double middle = (range->low + range->high) / 2;
    *range = (struct plot_range){middle - size / 2, middle + size / 2};
}

/* Widens the ranges until heights are stretched by a round factor, and returns it. */
static double fix_aspect(struct plot_figure *figure, enum plot_aspect aspect) {
    double across = (figure->x.range.high - figure->x.range.low) / figure->frame.width;
    double up = (figure->y.range.high - figure->y.range.low) / figure->frame.height;
    double stretch = aspect == PLOT_EXAGGERATED ? axis_round_down(fmax(across / up, 1)) : 1;
    across = fmax(across, up * stretch);
    resize(&figure->x.range, across * figure->frame.width);
    resize(&figure->y.range, across / stretch * figure->frame.height);
    return stretch;
}

/* Returns the width of the words. */
static double state_scale(struct plot_figure *figure, double stretch) {
    char words[64] = "True scale";
    if (fabs(stretch - 1) > 1e-6) {
        (void)snprintf(words, sizeof words, "Vertical scale \u00d7%g", stretch);
    }
    struct plot_font font = small_font;
    font.align = PLOT_RIGHT;
    const struct plot_box *frame = &figure->frame;
    return plot_text(figure,
                     (struct vector){frame->left + frame->width, frame->top + frame->height + 26},
                     words, font);
}

static void rule(struct plot_figure *figure, struct vector from, struct vector to,
                 uint32_t colour) {
    plot_rule(figure, from, to, (struct plot_style){.colour = colour, .width = 0.6});
}

static void name_axis(struct plot_figure *figure, const struct plot_axis *axis, struct vector at,
                      double angle) {
    char words[160];
    const char *name = axis->name ? axis->name : "";
    (void)snprintf(words, sizeof words, axis->unit ? "%s (%s)" : "%s", name, axis->unit);
    plot_text(
        figure, at, words,
        (struct plot_font){.colour = PLOT_INK, .size = 8.5, .align = PLOT_CENTRE, .angle = angle});
}

/* Its name keeps clear of so many points at the right. */
static void draw_x_axis(struct plot_figure *figure, double taken) {
    const struct plot_box *frame = &figure->frame;
    double foot = frame->top + frame->height;
    struct plot_font font = small_font;
    font.align = PLOT_CENTRE;
    struct axis_tick ticks[AXIS_MAX_TICKS];
    size_t count = axis_ticks(&figure->x, frame->width / X_TICK_SPACING, ticks);
    for (size_t i = 0; i < count; i++) {
        double x = plot_project(figure, (struct vector){ticks[i].value, 0}).x;
        rule(figure, (struct vector){x, frame->top}, (struct vector){x, foot}, PLOT_PALE);
        rule(figure, (struct vector){x, foot}, (struct vector){x, foot + 3}, PLOT_GREY);
        plot_text(figure, (struct vector){x, foot + 13}, ticks[i].text, font);
    }
    double middle = fmin(frame->width / 2, frame->width - taken - HALF_A_NAME);
    name_axis(figure, &figure->x, (struct vector){frame->left + middle, foot + 26}, 0);
}

static void draw_y_axis(struct plot_figure *figure) {
    const struct plot_box *frame = &figure->frame;
    double left = frame->left;
    struct plot_font font = small_font;
    font.align = PLOT_RIGHT;
    struct axis_tick ticks[AXIS_MAX_TICKS];
    size_t count = axis_ticks(&figure->y, frame->height / Y_TICK_SPACING, ticks);
    double widest = WIDEST_TICK;
    for (size_t i = 0; i < count; i++) {
        widest = fmax(widest, plot_text_width(figure, ticks[i].text, font));
    }
    font.size *= WIDEST_TICK / widest;
    for (size_t i = 0; i < count; i++) {
        double y = plot_project(figure, (struct vector){0, ticks[i].value}).y;
        rule(figure, (struct vector){left, y}, (struct vector){left + frame->width, y}, PLOT_PALE);
        rule(figure, (struct vector){left - 3, y}, (struct vector){left, y}, PLOT_GREY);
        plot_text(figure, (struct vector){left - 6, y + 2.8}, ticks[i].text, font);
    }
    name_axis(figure, &figure->y,
              (struct vector){left - LEFT_MARGIN + 10, frame->top + frame->height / 2}, M_PI / 2);
}

struct plot_box plot_frame(const struct plot_panel *panel) {
    struct plot_box box = panel->box;
    double head = ((panel->title != NULL) + !panel->has_no_legend) * ROW_HEIGHT;
    double foot = panel->x.bare ? 0 : FOOT_MARGIN;
    return (struct plot_box){box.left + LEFT_MARGIN, box.top + head,
                             box.width - LEFT_MARGIN - RIGHT_MARGIN, box.height - head - foot};
}

struct plot_range plot_add_panel(struct plot_figure *figure, const struct plot_panel *panel) {
    struct plot_box frame = plot_frame(panel);
    figure->frame = frame;
    figure->legend_next = (struct vector){frame.left, frame.top - 6};
    figure->x = panel->x;
    figure->y = panel->y;
    figure->x.tight |= panel->aspect != PLOT_FREE;
    figure->y.tight |= panel->aspect != PLOT_FREE;
    figure->x.range = axis_shown_range(&figure->x, frame.width / X_TICK_SPACING);
    figure->y.range = axis_shown_range(&figure->y, frame.height / Y_TICK_SPACING);
    double taken = 0;
    if (panel->aspect == PLOT_GIVEN_SCALE) {
        resize(&figure->x.range, frame.width / panel->scale.x);
        resize(&figure->y.range, frame.height / panel->scale.y);
    } else if (panel->aspect != PLOT_FREE) {
        taken = state_scale(figure, fix_aspect(figure, panel->aspect));
    }
    if (panel->title) {
        plot_text(figure, (struct vector){frame.left, panel->box.top + 11}, panel->title,
                  (struct plot_font){
                      .colour = PLOT_INK, .size = 10, .bold = true, .max_width = frame.width});
    }
    if (!panel->x.bare) {
        draw_x_axis(figure, taken);
    }
    draw_y_axis(figure);
    struct vector corner = {frame.left, frame.top + frame.height};
    rule(figure, corner, (struct vector){frame.left, frame.top}, PLOT_GREY);
    rule(figure, corner, (struct vector){frame.left + frame.width, corner.y}, PLOT_GREY);
    return figure->x.range;
}

static void draw_key(struct plot_figure *figure, enum legend_key key, struct vector left,
                     struct plot_style style) {
    if (key == KEY_LINE) {
        plot_rule(figure, left, (struct vector){left.x + KEY_WIDTH, left.y}, style);
    } else if (key == KEY_AREA) {
        plot_rectangle(figure, (struct plot_box){left.x, left.y - 3.5, KEY_WIDTH, 7}, style);
    } else {
        figure_set_style(figure, style);
        cairo_arc(figure->cairo, left.x + KEY_WIDTH - 4, left.y, 2.5, 0, 2 * M_PI);
        cairo_fill(figure->cairo);
    }
}

/* Entries that overflow the row go on inside the frame. */
void panel_add_to_legend(struct plot_figure *figure, enum legend_key key, struct plot_style style) {
    if (!style.label) {
        return;
    }
    struct plot_font font = {.colour = PLOT_INK, .size = 8};
    struct vector *next = &figure->legend_next;
    double width = KEY_WIDTH + 4 + plot_text_width(figure, style.label, font);
    if (next->x + width > figure->frame.left + figure->frame.width + RIGHT_MARGIN) {
        *next = (struct vector){figure->frame.left + 4, next->y + ROW_HEIGHT};
    }
    draw_key(figure, key, (struct vector){next->x, next->y - 2.8}, style);
    plot_text(figure, (struct vector){next->x + KEY_WIDTH + 4, next->y}, style.label, font);
    next->x += width + 12;
}
