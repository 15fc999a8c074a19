/* The results, as a table or as CSV. */
#ifndef COMPARE_PRIMITIVES_REPORT_H
#define COMPARE_PRIMITIVES_REPORT_H

#include <stdio.h>

#include "measure.h"

struct finding {
    const struct routine *subject;
    struct routine_tally ours;
    bool has_peer;
    double peer_small, peer_anywhere; /* its worst errors */
};

struct report_format {
    void (*head)(FILE *out);
    void (*row)(FILE *out, const struct finding *found);
    void (*foot)(FILE *out, uint32_t broken_count); /* may be NULL */
};

extern const struct report_format primitives_table, primitives_csv;

/* The raw operands, as a routine takes them. */
#define OPERANDS_TEXT_SIZE 32
const char *operands_text(const struct routine *subject, struct routine_input in,
                          char text[OPERANDS_TEXT_SIZE]);

#endif
