#include "lib/base/array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool array_grow(void *address_of_items, size_t *capacity, size_t count, size_t item_size) {
    void *items = NULL;
    memcpy((void *)&items, address_of_items, sizeof items);
    size_t wanted = count + count / 2 + 16;
    items = count < SIZE_MAX / 2 ? reallocarray(items, wanted, item_size) : NULL;
    if (!items) {
        return false;
    }
    memcpy(address_of_items, (void *)&items, sizeof items);
    *capacity = wanted;
    return true;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void sort_numbers(double *numbers, size_t count) {
    qsort(numbers, count, sizeof *numbers, compare_doubles);
}

double median_of(double *numbers, size_t count) {
    sort_numbers(numbers, count);
    return count ? numbers[count / 2] : 0;
}
