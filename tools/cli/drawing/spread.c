#include "cli/drawing/spread.h"

/* With i spacings taken from place i, the places need only not fall. So each that falls is pooled
 * with those before it at their mean, until none does. */
void spread(double *places, size_t count, double spacing, struct plot_box frame) {
    for (size_t i = 0; i < count; i++) {
        double sum = places[i] - spacing * (double)i;
        size_t first = i;
        while (first > 0 && places[first - 1] > sum / (double)(i - first + 1)) {
            sum += places[--first];
        }
        for (size_t pooled = first; pooled <= i; pooled++) {
            places[pooled] = sum / (double)(i - first + 1);
        }
    }
    double least = frame.left + spacing / 2;
    double most = least + frame.width - spacing * (double)count;
    for (size_t i = 0; i < count; i++) {
        places[i] = greater(least, lesser(places[i], most)) + spacing * (double)i;
    }
}
