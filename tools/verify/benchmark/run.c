/* Runs trials and writes them down for the judge, with numbers in hexadecimal. Each has a heading,
 *
 *     trial NAME TASK RAM_BYTES SYMBOL...
 *
 * and then a line for each call: its cost and its results. */
#include "verify/benchmark/trial.h"

#include <string.h>

static void (*write_text)(const char *text);

static void write_word(const char *word) {
    write_text(" ");
    write_text(word);
}

/* printf would need a heap and system calls that the boards lack. */
static void write_number(uint64_t number) {
    char text[17] = {0};
    char *digit = text + 16;
    do {
        *--digit = "0123456789abcdef"[number % 16];
        number /= 16;
    } while (number != 0);
    write_word(digit);
}

/* "first=N" among the words that say what is wanted. */
static uint32_t most_calls(const char *wanted) {
    const char *digit = strstr(wanted, "first=");
    if (digit == NULL) {
        return UINT32_MAX;
    }
    uint32_t most = 0;
    for (digit += strlen("first="); *digit >= '0' && *digit <= '9'; digit++) {
        most = 10 * most + (uint32_t)(*digit - '0');
    }
    return most;
}

static void run_trial(const char *name, const struct trial *opened) {
    write_text("trial");
    write_word(name);
    write_word(opened->task);
    write_number(opened->ram_bytes);
    write_word(opened->symbols[0]);
    write_word(opened->symbols[1]);
    write_text("\n");

    meter_open(opened);
    for (uint32_t call = 0; call < opened->calls; call++) {
        struct trial_result result = {0};
        trial_load(call);
        write_number(meter_call());
        trial_store(&result);
        for (uint32_t i = 0; i < result.count; i++) {
            write_number((uint64_t)result.values[i]);
        }
        write_text("\n");
    }
}

static bool has_word(const char *words, const char *word) {
    while (*words != '\0') {
        size_t length = strcspn(words, " ");
        if (length == strlen(word) && strncmp(words, word, length) == 0) {
            return true;
        }
        words += length + strspn(words + length, " ");
    }
    return false;
}

void run_trials(const char *wanted, void (*write)(const char *text)) {
    const uint32_t most = most_calls(wanted);
    write_text = write;
    for (uint32_t i = 0; trial_name(i) != NULL; i++) {
        const char *name = trial_name(i);
        struct trial opened = {.symbols = {"", ""}};
        if ((has_word(wanted, "all") || has_word(wanted, name)) && trial_open(name, &opened)) {
            opened.calls = opened.calls < most ? opened.calls : most;
            run_trial(name, &opened);
        }
    }
    write_text("end\n");
}
