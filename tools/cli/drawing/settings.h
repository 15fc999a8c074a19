/* The options that ask for a drawing. */
#ifndef CLI_DRAWING_SETTINGS_H
#define CLI_DRAWING_SETTINGS_H

#include "options/options.h"
#include "lib/draw/plot/plot.h"

/* Start from zero. */
struct drawing_settings {
    const char *path; /* NULL if no drawing is wanted */
    bool is_dxf;
    enum plot_format format;
    const char *title;              /* or NULL */
    const struct plot_paper *paper; /* or NULL */
    struct vector ratio;            /* N of 1:N, along and up; 0 to choose */
};

enum { DRAWING_OPTION_ROWS = 5 };

/* Fills a table of options, with its ending. */
void drawing_options(struct drawing_settings *settings,
                     struct option_spec rows[DRAWING_OPTION_ROWS]);

/* After parsing: refuses options that would have no effect. */
bool drawing_settle(const struct drawing_settings *settings);

#endif
