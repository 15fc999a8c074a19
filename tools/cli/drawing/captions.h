/* The words at the head and the foot of the sheet. `box` is all that is printed on. */
#ifndef CLI_DRAWING_CAPTIONS_H
#define CLI_DRAWING_CAPTIONS_H

#include "cli/check/quantity.h"
#include "lib/draw/plot/plot.h"
#include "lib/check/line/verdict.h"

enum { MAX_NOTES = 1 + TRUNDLE_MAX_TRAILERS + DIAGNOSTICS_MAX_NOTES + 12 };

struct sheet_note {
    const char *heading;
    char text[1024];
    bool is_warning;
};

struct notes {
    struct sheet_note lines[MAX_NOTES];
    size_t count;
};

/* An empty text adds nothing. */
void add_note(struct notes *notes, const char *heading, const char *text, bool is_warning);

struct caption_figure {
    const char *name;
    struct phrase value;
    double share; /* of the width, before it */
};

/* What a sheet says of a verdict, on any ground. */
struct captions {
    struct plot_figure *figure;
    struct phrase title, reason;
    enum verdict verdict;
    struct caption_figure figures[4];
    struct notes notes;
    const char *scale_name;
};

/* The title, the verdict and the main figures. Returns their height. */
double draw_heading(const struct captions *captions, struct plot_box box);

double title_block_height(const struct captions *captions, struct plot_box box);
void draw_title_block(const struct captions *captions, struct plot_box box, const char *scale);

#endif
