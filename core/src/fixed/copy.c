#include "compiler.h"

COMPACT void trundle_copy(volatile void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((volatile uint8_t *)to)[i] = from == NULL ? 0 : ((const uint8_t *)from)[i];
    }
}

void trundle_copy_words(volatile void *to, const void *from, size_t size) {
    volatile int32_t *word = to;
    for (const int32_t *source = from; size != 0; size -= sizeof *source) {
        *word++ = *source++;
    }
}
