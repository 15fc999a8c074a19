#include "lib/draw/plot/canvas.h"

#include <string.h>

#define USUAL_FONT_SIZE 9

enum { MAX_TEXT = 4096 }; /* bytes; more than any sheet has room for in one place */

/* LeakSanitizer asks this. Fontconfig keeps its settings behind offsets, which look like leaks. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig";
}

/* A file's name may be in any encoding, and hold control characters. */
static void set_text(PangoLayout *layout, const char *text) {
    char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, MAX_TEXT));
    for (char *at = valid; *at; at++) {
        if (g_ascii_iscntrl(*at)) {
            *at = '?';
        }
    }
    pango_layout_set_text(layout, valid, -1);
    g_free(valid);
}

/* Lays the text out on one line, or wrapped if it is given a height. Returns its extent. */
static PangoRectangle typeset(PangoLayout *layout, const char *text, struct plot_font font,
                              double height) {
    PangoFontDescription *face = pango_font_description_from_string("sans-serif");
    pango_font_description_set_weight(face, font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(face, (font.size > 0 ? font.size : USUAL_FONT_SIZE) *
                                                       PANGO_SCALE);
    pango_layout_set_font_description(layout, face);
    pango_font_description_free(face);
    pango_layout_set_auto_dir(layout, FALSE); /* a name in Arabic does not turn its line round */
    pango_layout_set_width(layout,
                           font.max_width > 0 ? pango_units_from_double(font.max_width) : -1);
    pango_layout_set_height(layout, pango_units_from_double(height));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    set_text(layout, text);
    PangoRectangle extent;
    pango_layout_get_extents(layout, NULL, &extent);
    return extent;
}

double plot_text_width(struct plot_figure *figure, const char *text, struct plot_font font) {
    return pango_units_to_double(typeset(figure->layout, text, font, 0).width);
}

double plot_text(struct plot_figure *figure, struct vector at, const char *text,
                 struct plot_font font) {
    static const double share_to_left[] = {[PLOT_LEFT] = 0, [PLOT_CENTRE] = 0.5, [PLOT_RIGHT] = 1};
    double width = plot_text_width(figure, text, font);
    cairo_save(figure->cairo);
    figure_set_style(figure, (struct plot_style){.colour = font.colour});
    cairo_translate(figure->cairo, at.x, at.y);
    cairo_rotate(figure->cairo, -font.angle);
    cairo_move_to(figure->cairo, -share_to_left[font.align] * width, 0);
    pango_cairo_show_layout_line(figure->cairo, pango_layout_get_line_readonly(figure->layout, 0));
    cairo_new_path(figure->cairo);
    cairo_restore(figure->cairo);
    return width;
}

double plot_paragraph_height(struct plot_figure *figure, double width, const char *text,
                             struct plot_font font) {
    font.max_width = width;
    return pango_units_to_double(typeset(figure->layout, text, font, figure->page.height).height);
}

double plot_paragraph(struct plot_figure *figure, struct plot_box box, const char *text,
                      struct plot_font font) {
    font.max_width = box.width;
    PangoRectangle extent = typeset(figure->layout, text, font, box.height > 0 ? box.height : 0);
    figure_set_style(figure, (struct plot_style){.colour = font.colour});
    cairo_move_to(figure->cairo, box.left, box.top);
    pango_cairo_show_layout(figure->cairo, figure->layout);
    cairo_new_path(figure->cairo);
    return pango_units_to_double(extent.height);
}
