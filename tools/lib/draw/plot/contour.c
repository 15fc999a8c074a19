/* Marching squares. At a saddle, the crossings are joined in the order in which they are met. */
#include "lib/draw/plot/plot.h"

#include "lib/base/array.h"

static bool trace_square(struct plot_contour *contour, const struct plot_field *field, double level,
                         size_t column, size_t row) {
    struct vector corners[4];
    double above[4];
    for (size_t i = 0; i < 4; i++) {
        size_t x = column + (i == 1 || i == 2 ? field->stride : 0);
        size_t y = row + (i >= 2 ? field->stride : 0);
        corners[i] = plus(field->first,
                          (struct vector){(double)x * field->step.x, (double)y * field->step.y});
        above[i] = field->values[y * field->columns + x] - level;
    }
    if (isnan(above[0] + above[1] + above[2] + above[3])) {
        return true;
    }
    if (!ARRAY_RESERVE(contour->points, contour->capacity, contour->count + 6)) {
        return false;
    }
    for (size_t i = 0; i < 4; i++) {
        size_t next = (i + 1) % 4;
        if ((above[i] > 0) == (above[next] > 0)) {
            continue;
        }
        contour->points[contour->count++] =
            between(corners[i], corners[next], above[i] / (above[i] - above[next]));
        if (contour->count % 3 == 2) {
            contour->points[contour->count++] = (struct vector){NAN, NAN};
        }
    }
    return true;
}

bool plot_trace_contour(struct plot_contour *contour, const struct plot_field *field,
                        double level) {
    contour->count = 0;
    for (size_t row = 0; row + field->stride < field->rows; row += field->stride) {
        for (size_t column = 0; column + field->stride < field->columns; column += field->stride) {
            if (!trace_square(contour, field, level, column, row)) {
                return false;
            }
        }
    }
    return true;
}
