#include "lib/draw/plot/canvas.h"

/* Points. */
#define COLUMN_WIDTH 0.25
#define USUAL_MARKER_WIDTH 4
#define MARKER_SPOT 1.0
#define FAR_OUTSIDE 20000 /* Cairo's coordinates wrap round not far beyond */

static void begin_marks(struct plot_figure *figure, enum legend_key key, struct plot_style style) {
    const struct plot_box *frame = &figure->frame;
    panel_add_to_legend(figure, key, style);
    cairo_save(figure->cairo);
    if (key != KEY_DOT) {
        cairo_rectangle(figure->cairo, frame->left, frame->top, frame->width, frame->height);
        cairo_clip(figure->cairo);
    }
    figure_set_style(figure, style);
}

static void end_marks(struct plot_figure *figure, enum legend_key key) {
    if (key == KEY_LINE) {
        cairo_stroke(figure->cairo);
    } else {
        cairo_fill(figure->cairo);
    }
    cairo_restore(figure->cairo);
}

static double keep_near(double place) {
    return fmax(-FAR_OUTSIDE, fmin(place, FAR_OUTSIDE));
}

static struct vector project_near(const struct plot_figure *figure, struct vector data) {
    struct vector at = plot_project(figure, data);
    return (struct vector){keep_near(at.x), keep_near(at.y)};
}

static bool is_finite(struct vector point) {
    return isfinite(point.x) && isfinite(point.y);
}

/* A point far to one side is brought in along the line to its neighbour, which keeps the slope. */
static void line_to(cairo_t *cairo, struct vector at, struct vector neighbour) {
    double x = keep_near(at.x);
    if (x != at.x && keep_near(neighbour.x) != x) {
        at.y += (neighbour.y - at.y) * (x - at.x) / (neighbour.x - at.x);
    }
    cairo_line_to(cairo, x, keep_near(at.y));
}

/* All that is to one side of the frame counts as one column. */
static double column_of(const struct plot_figure *figure, double x) {
    const struct plot_box *frame = &figure->frame;
    return floor(fmax(-4, fmin(x - frame->left, frame->width + 4)) / COLUMN_WIDTH);
}

/* Traces the points that share the first one's column, and returns how many there are. */
static size_t trace_column(struct plot_figure *figure, const struct vector *points, size_t count,
                           struct vector before) {
    double column = column_of(figure, plot_project(figure, points[0]).x);
    size_t lowest = 0;
    size_t highest = 0;
    size_t end = 1;
    for (; end < count && column_of(figure, plot_project(figure, points[end]).x) == column; end++) {
        lowest = points[end].y < points[lowest].y ? end : lowest;
        highest = points[end].y > points[highest].y ? end : highest;
    }
    line_to(figure->cairo, plot_project(figure, points[0]), plot_project(figure, before));
    size_t kept[] = {0, lowest < highest ? lowest : highest, lowest < highest ? highest : lowest,
                     end - 1};
    for (size_t i = 1; i < 4; i++) {
        struct vector at = plot_project(figure, points[kept[i]]);
        if (kept[i] != kept[i - 1]) {
            line_to(figure->cairo, at, at);
        }
    }
    struct vector last = plot_project(figure, points[end - 1]);
    if (end < count && keep_near(last.x) != last.x) {
        line_to(figure->cairo, last, plot_project(figure, points[end]));
    }
    return end;
}

/* Traces each unbroken run of points, closed down to `base` unless that is NULL. */
static void trace(struct plot_figure *figure, const struct vector *points, size_t count,
                  const double *base) {
    for (size_t start = 0, end = 0; start < count; start = end + 1) {
        for (end = start; end < count && is_finite(points[end]);) {
            end++;
        }
        cairo_new_sub_path(figure->cairo);
        for (size_t i = start; i < end;) {
            i += trace_column(figure, points + i, end - i, points[i > start ? i - 1 : i]);
        }
        if (base && end > start) {
            struct vector right = project_near(figure, (struct vector){points[end - 1].x, *base});
            struct vector left = project_near(figure, (struct vector){points[start].x, *base});
            cairo_line_to(figure->cairo, right.x, right.y);
            cairo_line_to(figure->cairo, left.x, left.y);
        }
    }
}

void plot_line(struct plot_figure *figure, const struct vector *points, size_t count,
               struct plot_style style) {
    begin_marks(figure, KEY_LINE, style);
    trace(figure, points, count, NULL);
    end_marks(figure, KEY_LINE);
}

void plot_fill(struct plot_figure *figure, const struct vector *points, size_t count, double base,
               struct plot_style style) {
    begin_marks(figure, KEY_AREA, style);
    trace(figure, points, count, &base);
    end_marks(figure, KEY_AREA);
}

void plot_polygon(struct plot_figure *figure, const struct vector *points, size_t count,
                  struct plot_style style) {
    begin_marks(figure, KEY_AREA, style);
    trace(figure, points, count, NULL);
    end_marks(figure, KEY_AREA);
}

void plot_markers(struct plot_figure *figure, const struct vector *points, size_t count,
                  struct plot_style style) {
    const struct plot_box *frame = &figure->frame;
    double radius = (style.width > 0 ? style.width : USUAL_MARKER_WIDTH) / 2;
    size_t columns = (size_t)(frame->width / MARKER_SPOT) + 2;
    size_t rows = (size_t)(frame->height / MARKER_SPOT) + 2;
    bool *taken = g_new0(bool, columns *rows);
    begin_marks(figure, KEY_DOT, style);
    for (size_t i = 0; i < count; i++) {
        struct vector at = plot_project(figure, points[i]);
        double column = (at.x - frame->left) / MARKER_SPOT + 0.5;
        double row = (at.y - frame->top) / MARKER_SPOT + 0.5;
        if (!is_finite(points[i]) ||
            !(column >= 0 && column < (double)columns && row >= 0 && row < (double)rows)) {
            continue;
        }
        size_t spot = (size_t)row * columns + (size_t)column;
        if (!taken[spot]) {
            taken[spot] = true;
            cairo_arc(figure->cairo, at.x, at.y, radius, 0, 2 * M_PI);
            cairo_fill(figure->cairo);
        }
    }
    end_marks(figure, KEY_DOT);
    g_free(taken);
}

void plot_disc(struct plot_figure *figure, struct vector centre, double radius,
               struct plot_style style) {
    struct vector at = plot_project(figure, centre);
    double edge = plot_project(figure, (struct vector){centre.x + radius, centre.y}).x;
    begin_marks(figure, KEY_AREA, style);
    cairo_arc(figure->cairo, at.x, at.y, edge - at.x, 0, 2 * M_PI);
    end_marks(figure, KEY_AREA);
}

void plot_level(struct plot_figure *figure, double y, struct plot_style style) {
    struct vector ends[] = {{figure->x.range.low, y}, {figure->x.range.high, y}};
    plot_line(figure, ends, 2, style);
}

void plot_callout(struct plot_figure *figure, struct vector at, const char *text, uint32_t colour) {
    const struct plot_box *frame = &figure->frame;
    struct plot_style pen = {.colour = colour, .width = 0.7};
    struct plot_font font = {.colour = colour, .size = 8.5, .bold = true};
    double width = plot_text_width(figure, text, font) + 8;
    struct vector tip = project_near(figure, at);
    bool to_right = tip.x < frame->left + frame->width / 2;
    /* Below the point, unless that is near the top: at an extreme, the far side is empty. */
    double y = tip.y + (tip.y < frame->top + frame->height / 4 ? -16 : 34);
    struct vector tail = {tip.x + (to_right ? 26 : -26),
                          fmax(frame->top + 9, fmin(y, frame->top + frame->height - 9))};
    double left = fmin(to_right ? tail.x : tail.x - width, frame->left + frame->width - width);
    struct plot_box box = {fmax(left, frame->left + 1), tail.y - 7, width, 14};
    tail.x = fmax(box.left, fmin(tip.x, box.left + width));
    if (tail.x == tip.x) {
        tail.y += tail.y > tip.y ? -7 : 7;
    }
    plot_rectangle(figure, box, (struct plot_style){.colour = PLOT_WHITE, .transparency = 0.08});
    plot_border(figure, box, pen);
    plot_rule(figure, tip, tail, pen);
    plot_text(figure, (struct vector){box.left + 4, box.top + 10}, text, font);
}
