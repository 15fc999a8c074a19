/* Words placed on the figure. */
#ifndef TRUNDLE_PLOT_TEXT_H
#define TRUNDLE_PLOT_TEXT_H

#include "lib/draw/plot/figure.h"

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

#endif
