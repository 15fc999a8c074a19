#include "lib/draw/plot/paper.h"

#include <math.h>
#include <strings.h>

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
    for (size_t i = 0; i < sizeof papers / sizeof *papers; i++) {
        if (strcasecmp(name, papers[i].name) == 0) {
            return &papers[i];
        }
    }
    return NULL;
}

double plot_scale(double ratio, double metres_per_unit) {
    return PLOT_POINTS_PER_METRE * metres_per_unit / ratio;
}

double plot_round_ratio(double ratio) {
    static const double leading[] = {1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 7.5};
    double power = pow(10, floor(log10(ratio)));
    for (size_t i = 0; i < sizeof leading / sizeof *leading; i++) {
        if (leading[i] * power >= ratio) {
            return leading[i] * power;
        }
    }
    return 10 * power;
}
