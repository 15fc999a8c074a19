/* trial.h for a library of arithmetic. */
#include "verify/benchmark/methods/method.h"

extern const struct bench_routine METHOD[ROUTINE_COUNT];

char routine_text[32];

static enum routine_id id;
static struct bench_routine current;
static struct operand_pair pairs[OPERAND_PAIRS];
static struct operand_pair given;
static q16 answer;

static q16 idle_unary(q16 a) {
    return a;
}

static q16 idle_binary(q16 a, q16 b) {
    (void)b;
    return a;
}

const char *trial_name(uint32_t index) {
    return routine_name(index);
}

bool trial_open(const char *name, struct trial *opened) {
    id = routine_named(name);
    operands_fill(id, pairs);
    opened->task = "routine";
    opened->calls = OPERAND_PAIRS;
    opened->symbols[0] = METHOD[id].symbol;
    opened->idle_instructions = 1;
    return METHOD[id].symbol != NULL;
}

void trial_load(uint32_t call) {
    given = pairs[call];
    if (id == ROUTINE_PARSE) {
        q16_print(given.a, routine_text);
    }
}

void trial_call(void) {
    answer = current.unary ? current.unary(given.a) : current.binary(given.a, given.b);
}

void trial_store(struct trial_result *result) {
    if (id != ROUTINE_PRINT || q16_parse(routine_text, &answer) != 0) {
        result_add(result, answer);
    }
}

void trial_idle(bool idle) {
    current = METHOD[id];
    if (idle) {
        current.unary = current.unary ? idle_unary : NULL;
        current.binary = idle_binary;
    }
}
