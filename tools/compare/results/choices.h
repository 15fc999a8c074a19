/* What the comparator's own options ask for, on any ground. */
#ifndef COMPARE_RESULTS_CHOICES_H
#define COMPARE_RESULTS_CHOICES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { COMPARE_AS_TABLE, COMPARE_AS_CSV, COMPARE_AS_JSON };

struct compare_choices {
    int format;
    double max_error; /* LSB; NaN if not given */
    const char *against, *report;
    uint32_t samples; /* on a surface; 0 if not given */
    bool primitives, exhaustive;
};

static inline bool is_dash(const char *path) {
    return path && strcmp(path, "-") == 0;
}

#endif
