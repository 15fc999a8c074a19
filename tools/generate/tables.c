/* Prints one of the core's tables as C: `generate-tables sine > core/src/fixed/sine_table.c`. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "arctangent_table.h"
#include "root_table.h"
#include "sine_table.h"

struct generated_table {
    const char *name;
    const char *declaration;
    int32_t count;
    int32_t per_line;
    double (*entry)(int32_t index);
};

static double sine_entry(int32_t index) {
    return ldexp(sin(index * M_PI / (2 * QUARTER_STEPS)), 30);
}

static double root_entry(int32_t index) {
    return fmin(65535, 65536 / sqrt(1 + 3.0 * index / ROOT_STEPS));
}

static double arctangent_entry(int32_t index) {
    return ldexp(atan((double)index / ARCTANGENT_STEPS), 29);
}

static const struct generated_table tables[] = {
    {"sine", "int32_t trundle_quarter_sine[QUARTER_STEPS + 1]", QUARTER_STEPS + 1, 8, sine_entry},
    {"root", "uint16_t trundle_inverse_roots[ROOT_STEPS + 1]", ROOT_STEPS + 1, 12, root_entry},
    {"arctangent", "int32_t trundle_arctangents[ARCTANGENT_STEPS + 1]", ARCTANGENT_STEPS + 1, 8,
     arctangent_entry},
};

static void print_table(const struct generated_table *chosen) {
    printf("/* Written by `generate-tables %s`, from tools/generate. */\n", chosen->name);
    printf("#include \"%s_table.h\"\n\n/* clang-format off */\n", chosen->name);
    printf("const %s = {", chosen->declaration);
    for (int32_t i = 0; i < chosen->count; i++) {
        printf("%s%" PRId64 ",", i % chosen->per_line == 0 ? "\n    " : " ",
               (int64_t)llround(chosen->entry(i)));
    }
    printf("\n};\n/* clang-format on */\n");
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 2 && i < sizeof tables / sizeof *tables; i++) {
        if (strcmp(argv[1], tables[i].name) == 0) {
            print_table(&tables[i]);
            return fflush(stdout) == 0 ? 0 : 2;
        }
    }
    fputs("usage: generate-tables NAME, which prints core/src/fixed/NAME_table.c\n", stderr);
    return 2;
}
