/* Arrays that grow. */
#ifndef TRUNDLE_SWEEP_LIST_H
#define TRUNDLE_SWEEP_LIST_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define OUT_OF_MEMORY "out of memory"

/* Makes room for `count` items in the array `items`, which has room for `room`. */
#define RESERVE(items, room, count)                                                                \
    ((count) <= (room) || list_grow((void *)&(items), &(room), (count), sizeof *(items)))

static inline bool list_grow(void *pointer, size_t *room, size_t count, size_t item_size) {
    void *items = NULL;
    memcpy((void *)&items, pointer, sizeof items);
    size_t wanted = count + count / 2 + 16;
    items = reallocarray(items, wanted, item_size);
    if (!items) {
        return false;
    }
    memcpy(pointer, (void *)&items, sizeof items);
    *room = wanted;
    return true;
}

#endif
