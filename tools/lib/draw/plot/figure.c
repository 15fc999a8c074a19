/* The page: its surface, its file and its inks. */
#include "lib/base/array.h"
#include "lib/draw/plot/canvas.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <errno.h>
#include <string.h>
#include <strings.h>

#define PNG_SCALE 2
#define USUAL_LINE_WIDTH 1.3

bool plot_format_of(const char *path, enum plot_format *format) {
    static const char *const endings[] = {
        [PLOT_SVG] = ".svg", [PLOT_PNG] = ".png", [PLOT_PDF] = ".pdf"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++) {
        if (strcasecmp(ending, endings[i]) == 0) {
            *format = (enum plot_format)i;
            return true;
        }
    }
    return false;
}

static cairo_status_t keep_bytes(void *kept, const unsigned char *bytes, unsigned int count) {
    g_string_append_len(kept, (const char *)bytes, (gssize)count);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *create_surface(const struct plot_page *page, GString *bytes) {
    if (page->format == PLOT_SVG) {
        cairo_surface_t *svg =
            cairo_svg_surface_create_for_stream(keep_bytes, bytes, page->width, page->height);
        /* From Cairo 1.18 the unit is otherwise the pixel, and the sheet shrinks by a quarter. */
        cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PT);
        return svg;
    }
    if (page->format == PLOT_PDF) {
        return cairo_pdf_surface_create_for_stream(keep_bytes, bytes, page->width, page->height);
    }
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, PNG_SCALE * (int)lround(page->width),
                                   PNG_SCALE * (int)lround(page->height));
    cairo_surface_set_device_scale(image, PNG_SCALE, PNG_SCALE);
    return image;
}

/* Without hinting, text takes the same room in all three formats. */
static PangoLayout *create_layout(cairo_t *cairo) {
    PangoLayout *layout = pango_cairo_create_layout(cairo);
    PangoContext *context = pango_layout_get_context(layout);
    pango_context_set_round_glyph_positions(context, FALSE);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    return layout;
}

struct plot_figure *plot_open(const struct plot_page *page) {
    struct plot_figure *figure = g_new0(struct plot_figure, 1);
    figure->bytes = g_string_new(NULL);
    figure->page = *page;
    figure->surface = create_surface(page, figure->bytes);
    figure->cairo = cairo_create(figure->surface);
    figure->layout = create_layout(figure->cairo);
    cairo_set_line_join(figure->cairo, CAIRO_LINE_JOIN_ROUND);
    plot_rectangle(figure, (struct plot_box){0, 0, ceil(page->width), ceil(page->height)},
                   (struct plot_style){.colour = PLOT_WHITE});
    return figure;
}

/* Cairo numbers the ids of every SVG from the same start, so two on a page would share glyphs. It
 * draws text as outlines, so these marks can only be its own. */
static void make_inline(GString *svg, const char *prefix) {
    static const char *const marks[] = {" id=\"", "href=\"#", "url(#"};
    g_string_erase(svg, 0, strstr(svg->str, "<svg") - svg->str);
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        char *marked = g_strconcat(marks[i], prefix, "-", NULL);
        g_string_replace(svg, marks[i], marked, 0);
        g_free(marked);
    }
}

static cairo_status_t finish_drawing(struct plot_figure *figure) {
    cairo_status_t status = cairo_status(figure->cairo);
    g_object_unref(figure->layout);
    cairo_destroy(figure->cairo);
    if (status == CAIRO_STATUS_SUCCESS && figure->page.format == PLOT_PNG) {
        status = cairo_surface_write_to_png_stream(figure->surface, keep_bytes, figure->bytes);
    }
    cairo_surface_finish(figure->surface);
    if (status == CAIRO_STATUS_SUCCESS) {
        status = cairo_surface_status(figure->surface);
    }
    cairo_surface_destroy(figure->surface);
    return status;
}

const char *plot_close(struct plot_figure *figure, FILE *out) {
    cairo_status_t status = finish_drawing(figure);
    const char *problem = status == CAIRO_STATUS_SUCCESS ? NULL : cairo_status_to_string(status);
    if (!problem && figure->page.format == PLOT_SVG && figure->page.inline_id) {
        make_inline(figure->bytes, figure->page.inline_id);
    }
    if (!problem) {
        (void)fwrite(figure->bytes->str, 1, figure->bytes->len, out);
        problem = fflush(out) != 0 || ferror(out) ? strerror(errno) : NULL;
    }
    g_string_free(figure->bytes, TRUE);
    g_free(figure);
    return problem;
}

uint32_t plot_series_colour(size_t index) {
    static const uint32_t hues[] = {PLOT_BLUE,   PLOT_ORANGE, PLOT_GREEN, PLOT_RED,
                                    PLOT_PURPLE, PLOT_SKY,    PLOT_GREY};
    return hues[index % COUNT_OF(hues)];
}

static double channel(uint32_t colour, unsigned shift) {
    return ((colour >> shift) & 0xffU) / 255.0;
}

void figure_set_style(struct plot_figure *figure, struct plot_style style) {
    static const double dashes[] = {4, 2.5};
    cairo_set_source_rgba(figure->cairo, channel(style.colour, 16), channel(style.colour, 8),
                          channel(style.colour, 0), 1 - style.transparency);
    cairo_set_line_width(figure->cairo, style.width > 0 ? style.width : USUAL_LINE_WIDTH);
    cairo_set_dash(figure->cairo, dashes, style.dashed ? 2 : 0, 0);
}

void plot_rectangle(struct plot_figure *figure, struct plot_box box, struct plot_style style) {
    figure_set_style(figure, style);
    cairo_rectangle(figure->cairo, box.left, box.top, box.width, box.height);
    cairo_fill(figure->cairo);
}

void plot_border(struct plot_figure *figure, struct plot_box box, struct plot_style style) {
    figure_set_style(figure, style);
    cairo_rectangle(figure->cairo, box.left, box.top, box.width, box.height);
    cairo_stroke(figure->cairo);
}

void plot_rule(struct plot_figure *figure, struct vector from, struct vector to,
               struct plot_style style) {
    figure_set_style(figure, style);
    cairo_move_to(figure->cairo, from.x, from.y);
    cairo_line_to(figure->cairo, to.x, to.y);
    cairo_stroke(figure->cairo);
}

/* ---- Pictures of pixels ---- */

void plot_image(struct plot_figure *figure, struct plot_box box, const struct plot_image *image) {
    cairo_t *cairo = figure->cairo;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)image->pixels, CAIRO_FORMAT_RGB24, (int)image->width, (int)image->height,
        (int)(image->width * sizeof *image->pixels));
    cairo_save(cairo);
    cairo_translate(cairo, box.left, box.top);
    cairo_scale(cairo, box.width / (double)image->width, box.height / (double)image->height);
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_finish(surface); /* a page that still needs the pixels copies them now */
    cairo_surface_destroy(surface);
}

/* ---- Paper ---- */

#define MM (PLOT_POINTS_PER_METRE / 1000)
#define INCH 72

const struct plot_paper *plot_paper_named(const char *name) {
    static const struct plot_paper papers[] = {
        {"A4", 210 * MM, 297 * MM},       {"A3", 297 * MM, 420 * MM},
        {"A2", 420 * MM, 594 * MM},       {"A1", 594 * MM, 841 * MM},
        {"A0", 841 * MM, 1189 * MM},      {"letter", 8.5 * INCH, 11 * INCH},
        {"legal", 8.5 * INCH, 14 * INCH}, {"tabloid", 11 * INCH, 17 * INCH},
        {"arch-c", 18 * INCH, 24 * INCH}, {"arch-d", 24 * INCH, 36 * INCH},
    };
    for (size_t i = 0; i < COUNT_OF(papers); i++) {
        if (strcasecmp(name, papers[i].name) == 0) {
            return &papers[i];
        }
    }
    return NULL;
}

double plot_round_ratio(double ratio) {
    static const double leading[] = {1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 7.5};
    double power = pow(10, floor(log10(ratio)));
    for (size_t i = 0; i < COUNT_OF(leading); i++) {
        if (leading[i] * power >= ratio) {
            return leading[i] * power;
        }
    }
    return 10 * power;
}
