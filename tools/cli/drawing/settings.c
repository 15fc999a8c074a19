#include "cli/drawing/settings.h"

#include "lib/base/text.h"
#include "options/message.h"

#include <string.h>

static bool parse_path(const struct option_spec *option, const char *text) {
    struct drawing_settings *settings = option->target;
    settings->path = text;
    settings->is_dxf = path_has_extension(text, ".dxf");
    return settings->is_dxf || plot_format_of(text, &settings->format) ||
           fail("--plot: '%s' must end in .svg, .png, .pdf or .dxf", text);
}

static bool parse_paper(const struct option_spec *option, const char *text) {
    const struct plot_paper **paper = option->target;
    *paper = plot_paper_named(text);
    return *paper || option_refuse(option, text, PLOT_PAPER_NAMES);
}

/* Returns what follows 1:N, or NULL. */
static const char *scan_ratio(const char *text, double *ratio) {
    struct decimal number = {0};
    text += strspn(text, " ");
    text = starts_with(text, "1:") ? decimal_scan(text + 2, unit_metre, &number) : NULL;
    *ratio = decimal_to_double(number);
    return *ratio >= 0.1 && *ratio <= 1e6 ? text : NULL;
}

static bool parse_scale(const struct option_spec *option, const char *text) {
    struct vector *ratio = option->target;
    const char *rest = scan_ratio(text, &ratio->x);
    ratio->y = ratio->x;
    if (rest && *rest == ',') {
        rest = scan_ratio(rest + 1, &ratio->y);
    }
    return (rest && !*rest) ||
           option_refuse(option, text, "a scale such as 1:100, or 1:100,1:20 to stretch heights");
}

void drawing_options(struct drawing_settings *settings,
                     struct option_spec rows[DRAWING_OPTION_ROWS]) {
    const struct option_spec options[DRAWING_OPTION_ROWS] = {
        {"plot", "FILE", "Draw the result as .svg, .png or .pdf, or at full size as .dxf",
         parse_path, settings},
        {"title", "TEXT", "The drawing's title", option_text, &settings->title},
        {"paper", "SIZE", PLOT_PAPER_NAMES " (default A4)", parse_paper, &settings->paper},
        {"scale", "1:N[,1:M]",
         "The long section's scale on paper, and perhaps another for heights (default: the largest "
         "that fit)",
         parse_scale, &settings->ratio},
        {0},
    };
    memcpy(rows, options, sizeof options);
}

bool drawing_settle(const struct drawing_settings *settings) {
    bool is_on_paper = settings->paper || settings->ratio.x > 0;
    if (settings->is_dxf && is_on_paper) {
        note("a DXF is at full size, so --paper and --scale are not used");
    }
    return settings->path || !(is_on_paper || settings->title) ||
           fail("--title, --paper and --scale are for a drawing: add --plot FILE");
}
