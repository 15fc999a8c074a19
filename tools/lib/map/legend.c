#include "lib/map/legend.h"

#include "lib/base/text.h"
#include "lib/base/vector.h"

#include <float.h>

static const uint32_t colours[MAP_CLASSES] = {0x1c1626, 0x7a2a5c, 0x3f78b0,
                                              0x55ab9f, 0xa9d37e, 0xfbf3b4};

/* The greatest of 1, 2, 2.5 or 5 times a power of ten that is no more than `value`. */
static double round_step(double value) {
    double power = pow(10, floor(log10(value)));
    double digits = value / power;
    return power * (digits >= 5 ? 5 : digits >= 2.5 ? 2.5 : floor(lesser(digits, 2)));
}

struct map_legend map_legend_of_clearance(double usual, double margin, bool in_inches) {
    double unit = in_inches ? 0.0254 : 0.001;
    const char *name = in_inches ? "in" : "mm";
    double step = round_step(greater(usual - margin, 0.004) / unit / 3.5);
    struct map_legend legend = {{
        {-INFINITY, colours[0], true, "Too steep, or past a limit"},
        {MAP_BLOCKED + 1e-4, colours[1], true, "Scrapes"},
    }};
    for (size_t i = 2; i < MAP_CLASSES; i++) {
        struct map_class *band = &legend.classes[i];
        double from = margin / unit + (double)(i - 2) * step;
        *band = (struct map_class){.least = i == 2 ? margin : from * unit, .colour = colours[i]};
        if (i + 1 < MAP_CLASSES) {
            text_append(band->label, sizeof band->label, "%.4g to %.4g %s", from, from + step,
                        name);
        } else {
            text_append(band->label, sizeof band->label, "%.4g %s or more", from, name);
        }
    }
    return legend;
}

struct map_legend map_legend_of_share(void) {
    return (struct map_legend){{
        {-INFINITY, colours[0], true, "None"},
        {DBL_MIN, colours[1], false, "Under a quarter"},
        {0.25, colours[2], false, "A quarter to a half"},
        {0.5, colours[3], false, "A half to three quarters"},
        {0.75, colours[4], false, "Three quarters or more"},
        {1, colours[5], false, "All"},
    }};
}

const struct map_class *map_class_of(const struct map_legend *legend, double value) {
    const struct map_class *band = &legend->classes[MAP_CLASSES - 1];
    while (value < band->least) {
        band--;
    }
    return band;
}
