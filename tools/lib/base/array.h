/* Arrays, fixed and growing. One that grows is a pointer and a size_t capacity, both from zero. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Makes room for `count` items. False if memory runs out, and the array is then as it was. */
#define ARRAY_RESERVE(items, capacity, count)                                                      \
    ((count) <= (capacity) || array_grow((void *)&(items), &(capacity), (count), sizeof *(items)))

/* Appends the item that is the last argument, and counts it. False if memory runs out. */
#define ARRAY_PUSH(items, capacity, count, ...)                                                    \
    (ARRAY_RESERVE(items, capacity, (size_t)(count) + 1) &&                                        \
     ((items)[count] = (__VA_ARGS__), (count)++, true))

/* The same two for an array whose size is within a stated limit. As in GLib, a lack of memory is
 * then fatal. A list is a struct of `items`, `count` and `capacity`. */
#define ARRAY_FIT(items, capacity, count) need_memory(ARRAY_RESERVE(items, capacity, count))
#define LIST_ADD(list, ...)                                                                        \
    need_memory(ARRAY_PUSH((list)->items, (list)->capacity, (list)->count, __VA_ARGS__))

static inline void need_memory(bool has_it) {
    if (!has_it) {
        g_error("out of memory");
    }
}

bool array_grow(void *address_of_items, size_t *capacity, size_t count, size_t item_size);

void sort_numbers(double *numbers, size_t count);

/* Sorts them. It is 0 if there are none. */
double median_of(double *numbers, size_t count);

#endif
