/* Charts and drawings through Cairo, as SVG, PNG or PDF.
 *
 * Open a figure, add a panel, draw in it in the data's own units, add the next panel, and close the
 * figure. Places on the figure are in points (1/72 in) from its top left. Text is UTF-8 and is only
 * ever drawn, so it may come from a user. Errors are kept until plot_close. */
#ifndef TRUNDLE_PLOT_PLOT_H
#define TRUNDLE_PLOT_PLOT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* ---- The figure ---- */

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

/* NULL if memory is short. */
struct plot_figure *plot_open(const struct plot_page *page);

/* Writes the figure and frees it. Returns NULL, or what went wrong. `out` stays open; use
 * open_memstream for a figure in memory. */
const char *plot_close(struct plot_figure *figure, FILE *out);

/* ---- Colours, as 0xRRGGBB. The hues stay distinct to colour-blind readers. ---- */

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

/* ---- Text and boxes, placed on the figure ---- */

struct plot_point {
    double x, y;
};

struct plot_box {
    double left, top, width, height;
};

enum plot_align { PLOT_LEFT, PLOT_CENTRE, PLOT_RIGHT };

struct plot_font {
    uint32_t colour;
    double size; /* points; 0 for the usual */
    bool bold;
    enum plot_align align;
    double max_width; /* longer text is cut short with an ellipsis; 0 for no limit */
};

/* `at` is on the baseline. Returns the text's width. */
double plot_text(struct plot_figure *figure, struct plot_point at, const char *text,
                 struct plot_font font);

void plot_rectangle(struct plot_figure *figure, struct plot_box box, struct plot_style style);

/* ---- Panels ---- */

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
    bool log;                /* values at or below 0 are drawn at the low end */
    bool tight;              /* ends at the range itself, not at the round numbers beyond it */
    bool whole;              /* ticks at whole numbers only */
};

enum plot_aspect {
    PLOT_FREE,       /* the axes are unrelated */
    PLOT_TRUE_SCALE, /* one range is widened so that circles are round */
    PLOT_EXAGGERATED /* heights are stretched by a round factor, which the panel states */
};

struct plot_panel {
    struct plot_box box; /* all of it: title, legend, ticks and axis names too */
    const char *title;
    struct plot_axis x, y;
    enum plot_aspect aspect;
};

/* Draws the axes. The calls below draw in the latest panel, clipped to it, and the legend gathers
 * in a row under its title. Returns the x range that the panel shows. */
struct plot_range plot_add_panel(struct plot_figure *figure, const struct plot_panel *panel);

/* A point that is not finite breaks the line. Millions of points make a small file: a run that
 * falls in one hair-thin column is drawn by its ends and extremes, so no spike is lost. */
void plot_line(struct plot_figure *figure, const struct plot_point *points, size_t count,
               struct plot_style style);

/* Fills between a line and the height `base`; -INFINITY is the foot of the panel. */
void plot_fill(struct plot_figure *figure, const struct plot_point *points, size_t count,
               double base, struct plot_style style);

/* Fills a closed shape. */
void plot_polygon(struct plot_figure *figure, const struct plot_point *points, size_t count,
                  struct plot_style style);

/* Dots. Of those that land on one spot, one is drawn. */
void plot_markers(struct plot_figure *figure, const struct plot_point *points, size_t count,
                  struct plot_style style);

/* An outline and a filled disc, with the radius in the data's units. */
void plot_circle(struct plot_figure *figure, struct plot_point centre, double radius,
                 struct plot_style style);
void plot_disc(struct plot_figure *figure, struct plot_point centre, double radius,
               struct plot_style style);

/* Bar i stands between edges[i] and edges[i + 1], so there is one more edge than `count`. */
void plot_histogram(struct plot_figure *figure, const double *edges, const double *heights,
                    size_t count, struct plot_style style);

/* A line across the whole panel at a height, and a band up the whole panel over a range of x. */
void plot_level(struct plot_figure *figure, double y, struct plot_style style);
void plot_band(struct plot_figure *figure, struct plot_range x, struct plot_style style);

/* Words on a leader line to a point, kept inside the panel. */
void plot_callout(struct plot_figure *figure, struct plot_point at, const char *text,
                  uint32_t colour);

#endif
