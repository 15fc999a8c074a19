#include "compare/results/series.h"

#include "options/message.h"

#include <math.h>
#include <stdlib.h>

bool series_open(struct series *series, size_t length) {
    *series = (struct series){
        .values = calloc(length, sizeof(float)), .worst = NAN, .mean = NAN, .percentile_99 = NAN};
    if (!series->values) {
        return fail("out of memory for %zu positions; give a longer --step", length);
    }
    for (size_t i = 0; i < length; i++) {
        series->values[i] = NAN;
    }
    return true;
}

void series_close(struct series *series) {
    free(series->values);
    series->values = NULL;
}

bool series_set(struct series *series, size_t index, double value) {
    series->values[index] = (float)value;
    if (series->count++ > 0 && value <= series->worst) {
        return false;
    }
    series->worst = value;
    series->worst_index = index;
    return true;
}

static int in_rising_order(const void *left, const void *right) {
    float a = *(const float *)left;
    float b = *(const float *)right;
    return (a > b) - (a < b);
}

bool series_finish(struct series *series, size_t length) {
    if (series->count == 0) {
        return true;
    }
    float *sorted = calloc(series->count, sizeof *sorted);
    if (!sorted) {
        return fail("out of memory");
    }
    double sum = 0;
    for (size_t i = 0, kept = 0; i < length; i++) {
        if (!isnan(series->values[i])) {
            sorted[kept++] = series->values[i];
            sum += series->values[i];
        }
    }
    qsort(sorted, series->count, sizeof *sorted, in_rising_order);
    series->mean = sum / (double)series->count;
    series->percentile_99 = sorted[series->count - 1 - series->count / 100];
    free(sorted);
    return true;
}
