#include "verify/benchmark/operands.h"

#include "verify/benchmark/random.h"

#include <string.h>

static const char *const names[ROUTINE_COUNT] = {"add", "sub", "mul",   "div",   "sqrt", "hypot",
                                                 "sin", "cos", "atan2", "parse", "print"};

const char *routine_name(uint32_t id) {
    return id < ROUTINE_COUNT ? names[id] : NULL;
}

enum routine_id routine_named(const char *name) {
    uint32_t id = 0;
    while (id < ROUTINE_COUNT && strcmp(names[id], name) != 0) {
        id++;
    }
    return (enum routine_id)id;
}

void operands_fill(enum routine_id id, struct operand_pair pairs[OPERAND_PAIRS]) {
    uint32_t seed = 1616;
    q16 limit = id == ROUTINE_SIN || id == ROUTINE_COS ? Q16_PI : Q16_INT(16);
    for (struct operand_pair *pair = pairs; pair < pairs + OPERAND_PAIRS; pair++) {
        pair->a = random_within(&seed, limit);
        pair->b = random_within(&seed, limit);
        if (id == ROUTINE_SQRT && pair->a < 0) {
            pair->a = -pair->a;
        }
    }
}
