/* libfixmath, where it was installed at build time, through its saturating calls. */
#include <stddef.h>

#include "routine.h"

#ifdef HAVE_LIBFIXMATH

#include <stdlib.h>
#include <string.h>

#include <libfixmath/fix16.h>

#include "options/message.h"

static double peer_add(struct routine_input in) {
    return fix16_sadd(in.a, in.b);
}

static double peer_sub(struct routine_input in) {
    return fix16_ssub(in.a, in.b);
}

static double peer_mul(struct routine_input in) {
    return fix16_smul(in.a, in.b);
}

static double peer_div(struct routine_input in) {
    return fix16_sdiv(in.a, in.b);
}

static double peer_sqrt(struct routine_input in) {
    return fix16_sqrt(in.a);
}

/* It has none, so this is what its users write. */
static double peer_hypot(struct routine_input in) {
    return fix16_sqrt(fix16_sadd(fix16_smul(in.a, in.a), fix16_smul(in.b, in.b)));
}

static double peer_sin(struct routine_input in) {
    return fix16_sin(in.a);
}

static double peer_cos(struct routine_input in) {
    return fix16_cos(in.a);
}

static double peer_atan2(struct routine_input in) {
    return fix16_atan2(in.a, in.b);
}

static double peer_parse(struct routine_input in) {
    char text[DECIMAL_INPUT_SIZE];
    decimal_input_text(in, text);
    return fix16_from_str(text);
}

static double peer_print(struct routine_input in) {
    char text[Q16_TEXT_SIZE];
    fix16_to_str(in.a, text, 5);
    return strtod(text, NULL) * Q16_ONE;
}

evaluator *peer_of(const struct routine *ours) {
    static const struct {
        const char *name;
        evaluator *call;
    } peers[] = {{"add", peer_add},     {"sub", peer_sub},    {"mul", peer_mul},
                 {"div", peer_div},     {"sqrt", peer_sqrt},  {"hypot", peer_hypot},
                 {"sin", peer_sin},     {"cos", peer_cos},    {"atan2", peer_atan2},
                 {"parse", peer_parse}, {"print", peer_print}};
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        if (strcmp(peers[i].name, ours->name) == 0) {
            return peers[i].call;
        }
    }
    return NULL;
}

#else

evaluator *peer_of(const struct routine *ours) {
    (void)ours;
    return NULL;
}

#endif
