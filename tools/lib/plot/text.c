#include "lib/plot/figure.h"

#include <string.h>

#define USUAL_FONT_SIZE 9
#define ELLIPSIS "\u2026"

enum { MAX_TEXT = 512 };

/* LeakSanitizer asks this. Fontconfig keeps its settings behind offsets, which look like leaks. */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig";
}

/* Asked apart from the drawing, which one bad string would spoil for good. */
static bool cairo_accepts(const char *text) {
    cairo_font_face_t *face =
        cairo_toy_font_face_create(text, CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    bool accepted = cairo_font_face_status(face) == CAIRO_STATUS_SUCCESS;
    cairo_font_face_destroy(face);
    return accepted;
}

/* A file's name may be in any encoding, and hold control characters. */
static void copy_drawable(char copy[MAX_TEXT], const char *text) {
    size_t length = strnlen(text, MAX_TEXT - sizeof ELLIPSIS);
    memcpy(copy, text, length);
    copy[length] = '\0';
    bool is_utf8 = cairo_accepts(copy);
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)copy[i];
        if (byte < ' ' || (byte > '~' && !is_utf8)) {
            copy[i] = '?';
        }
    }
}

static double advance(cairo_t *cairo, const char *text) {
    cairo_text_extents_t extents;
    cairo_text_extents(cairo, text, &extents);
    return extents.x_advance;
}

/* Selects the font, fits the text to it, and returns the width. */
static double typeset(cairo_t *cairo, char line[MAX_TEXT], const char *text,
                      struct plot_font font) {
    cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, font.size > 0 ? font.size : USUAL_FONT_SIZE);
    copy_drawable(line, text);
    size_t kept = strlen(line);
    while (font.max_width > 0 && kept > 0 && advance(cairo, line) > font.max_width) {
        do {
            kept--;
        } while (kept > 0 && ((unsigned char)line[kept] & 0xc0U) == 0x80);
        memcpy(line + kept, ELLIPSIS, sizeof ELLIPSIS);
    }
    return advance(cairo, line);
}

double figure_text_width(struct plot_figure *figure, const char *text, struct plot_font font) {
    char line[MAX_TEXT];
    return typeset(figure->cairo, line, text, font);
}

double plot_text(struct plot_figure *figure, struct plot_point at, const char *text,
                 struct plot_font font) {
    static const double share_to_left[] = {[PLOT_LEFT] = 0, [PLOT_CENTRE] = 0.5, [PLOT_RIGHT] = 1};
    char line[MAX_TEXT];
    double width = typeset(figure->cairo, line, text, font);
    figure_set_style(figure, (struct plot_style){.colour = font.colour});
    cairo_move_to(figure->cairo, at.x - share_to_left[font.align] * width, at.y);
    cairo_show_text(figure->cairo, line);
    cairo_new_path(figure->cairo);
    return width;
}
