/* Charts and drawings through Cairo and Pango, as SVG, PNG or PDF.
 *
 * Open a figure, add a panel, draw in it in the data's own units, add the next panel, and close the
 * figure. Places on the figure are in points (1/72 in) from its top left. Text is UTF-8, in any
 * script that has a font, and is only ever drawn, so it may come from a user. Errors are kept until
 * plot_close; but as in Pango itself, a lack of memory is fatal. */
#ifndef TRUNDLE_PLOT_PLOT_H
#define TRUNDLE_PLOT_PLOT_H

#include "lib/base/vector.h"

#include <stdbool.h>
#include <stdio.h>

/* ---- Colours and pens ---- */

/* 0xRRGGBB. The hues stay distinct to colour-blind readers. */
enum {
    PLOT_INK = 0x1f2933,
    PLOT_GREY = 0x6b7785,
    PLOT_PALE = 0xe4e8ec,
    PLOT_WHITE = 0xffffff,
    PLOT_EARTH = 0xdccdb4,
    PLOT_BLUE = 0x0b69b3,
    PLOT_ORANGE = 0xe69500,
    PLOT_GREEN = 0x00875f,
    PLOT_RED = 0xcf2e2e,
    PLOT_PURPLE = 0xa05bb5,
    PLOT_SKY = 0x56b4e9
};

/* The hue for the nth series of a chart. */
uint32_t plot_series_colour(size_t index);

struct plot_style {
    uint32_t colour;
    double width;        /* points: of a line, or across a marker; 0 for the usual */
    double transparency; /* 0 is solid, 1 unseen */
    bool dashed;
    const char *label; /* its entry in the panel's legend, or NULL */
};

/* ---- The page, and what is placed on it ---- */

enum plot_format { PLOT_SVG, PLOT_PNG, PLOT_PDF };

/* By the name's ending, in any case. False if it is none of the three. */
bool plot_format_of(const char *path, enum plot_format *format);

struct plot_page {
    enum plot_format format;
    double width, height; /* points; a PNG has two pixels to each */
    /* For an SVG inside an HTML page: letters and digits, different for each figure on the page.
     * They go before every id, and the XML declaration is left out. NULL for a file of its own. */
    const char *inline_id;
};

struct plot_figure;

struct plot_figure *plot_open(const struct plot_page *page);

/* Writes the figure and frees it. Returns NULL, or what went wrong. `out` stays open; use
 * open_memstream for a figure in memory. */
const char *plot_close(struct plot_figure *figure, FILE *out);

struct plot_box {
    double left, top, width, height;
};

/* A filled box, the outline of one, and a straight line. */
void plot_rectangle(struct plot_figure *figure, struct plot_box box, struct plot_style style);
void plot_border(struct plot_figure *figure, struct plot_box box, struct plot_style style);
void plot_rule(struct plot_figure *figure, struct vector from, struct vector to,
               struct plot_style style);

/* ---- Words ---- */

enum plot_align { PLOT_LEFT, PLOT_CENTRE, PLOT_RIGHT };

struct plot_font {
    uint32_t colour;
    double size; /* points; 0 for the usual */
    bool bold;
    enum plot_align align;
    double max_width; /* longer text is cut short with an ellipsis; 0 for no limit */
    double angle;     /* radians, anticlockwise */
};

/* `at` is on the baseline. Returns the text's width. */
double plot_text(struct plot_figure *figure, struct vector at, const char *text,
                 struct plot_font font);

double plot_text_width(struct plot_figure *figure, const char *text, struct plot_font font);

double plot_paragraph_height(struct plot_figure *figure, double width, const char *text,
                             struct plot_font font);

/* Wraps text to the box's width, and cuts it short at its foot. Returns the height that it took. */
double plot_paragraph(struct plot_figure *figure, struct plot_box box, const char *text,
                      struct plot_font font);

/* ---- Pictures of pixels ---- */

struct plot_image {
    uint32_t *pixels; /* 0xRRGGBB, in rows from the top */
    size_t width, height;
};

/* Stretches it over the box, with no smoothing. The pixels may then be freed. */
void plot_image(struct plot_figure *figure, struct plot_box box, const struct plot_image *image);

/* ---- Sheets of paper, and true scales on them ---- */

#define PLOT_POINTS_PER_METRE (72 / 0.0254)

struct plot_paper {
    const char *name;
    double short_side, long_side; /* points */
};

/* For messages and help. */
#define PLOT_PAPER_NAMES "A4, A3, A2, A1, A0, letter, legal, tabloid, arch-c or arch-d"

/* By its name, in any case. NULL if there is no such paper. */
const struct plot_paper *plot_paper_named(const char *name);

/* The least N, no less than `ratio`, that is round: 100, 125, 150, 200, 250, 300, 400, 500, 750. */
double plot_round_ratio(double ratio);

/* ---- Where an axis ends, where its ticks go and how they read ---- */

struct plot_range {
    double low, high;
};

/* Holds nothing, until plot_include widens it. */
struct plot_range plot_empty_range(void);

/* Values that are not finite are passed over. */
void plot_include(struct plot_range *range, double value);

struct plot_axis {
    const char *name;        /* "Station" */
    const char *unit;        /* "m", or NULL */
    struct plot_range range; /* of the data; it may be empty or a single value */
    double origin, size;     /* a value reads as (value + origin) / size, unless the size is 0 */
    bool log;                /* values at or below 0 are drawn at the low end */
    bool tight;              /* ends at the range itself, not at the round numbers beyond it */
    bool whole;              /* ticks at whole numbers only */
    bool hundreds;           /* ticks read 1+50 for 150, as stations in feet do */
    bool bare;               /* of x: no grid, ticks or name, and no room kept for them */
};

enum { AXIS_MAX_TICKS = 48 };

struct axis_tick {
    double value;
    char text[32];
};

/* A range with some width, ending at round numbers unless the axis is tight. `wanted` is about how
 * many ticks there is room for. */
struct plot_range axis_shown_range(const struct plot_axis *axis, double wanted);

/* For an axis whose range is the one shown. Returns how many. */
size_t axis_ticks(const struct plot_axis *axis, double wanted,
                  struct axis_tick ticks[AXIS_MAX_TICKS]);

/* From a value to what it reads as, and back. */
double axis_reading(const struct plot_axis *axis, double value);
double axis_value(const struct plot_axis *axis, double reading);

/* 0 at the low end and 1 at the high. */
double axis_fraction(const struct plot_axis *axis, double value);

/* The greatest of 1, 2 and 5 times a power of ten that is at most `value`. */
double axis_round_down(double value);

/* ---- A pair of axes, with a title and a legend ---- */

enum plot_aspect {
    PLOT_FREE,        /* the axes are unrelated */
    PLOT_TRUE_SCALE,  /* one range is widened so that circles are round */
    PLOT_EXAGGERATED, /* heights are stretched by a round factor, which the panel states */
    PLOT_GIVEN_SCALE  /* both ranges keep their middles, and take the panel's `scale` */
};

struct plot_panel {
    struct plot_box box; /* all of it: title, legend, ticks and axis names too */
    const char *title;
    struct plot_axis x, y;
    bool has_no_legend; /* so that no row is kept for one */
    enum plot_aspect aspect;
    struct vector scale; /* points to one unit of the data, across and up */
};

/* Draws the axes. Marks are drawn in the latest panel, clipped to it, and the legend gathers in a
 * row under its title. Returns the x range that the panel shows. */
struct plot_range plot_add_panel(struct plot_figure *figure, const struct plot_panel *panel);

/* The part of a panel's box that is inside its axes. */
struct plot_box plot_frame(const struct plot_panel *panel);

/* From the latest panel's data to the figure. */
struct vector plot_project(const struct plot_figure *figure, struct vector data);

/* ---- Marks in the latest panel, in its data's units ---- */

/* A point that is not finite breaks the line. Millions of points make a small file: a run that
 * falls in one hair-thin column is drawn by its ends and extremes, so no spike is lost. */
void plot_line(struct plot_figure *figure, const struct vector *points, size_t count,
               struct plot_style style);

/* Fills between a line and the height `base`; -INFINITY is the foot of the panel. */
void plot_fill(struct plot_figure *figure, const struct vector *points, size_t count, double base,
               struct plot_style style);

/* Fills a closed shape. */
void plot_polygon(struct plot_figure *figure, const struct vector *points, size_t count,
                  struct plot_style style);

/* Dots. Of those that land on one spot, one is drawn. */
void plot_markers(struct plot_figure *figure, const struct vector *points, size_t count,
                  struct plot_style style);

/* In a panel at true scale, with the radius in the data's units. */
void plot_disc(struct plot_figure *figure, struct vector centre, double radius,
               struct plot_style style);

/* A line across the whole panel at a height. */
void plot_level(struct plot_figure *figure, double y, struct plot_style style);

/* Words on a leader line to a point, kept inside the panel. */
void plot_callout(struct plot_figure *figure, struct vector at, const char *text, uint32_t colour);

#endif
