/* Reads the trials that run.c wrote, checks every result, and prints a line for each trial:
 *
 *     NAME MEAN_COST WORST_COST ERROR_LSB DRIFT_MM DEPTH_MM RAM_BYTES SYMBOL...
 *
 * Each finding is the worst, or nan if the task has none. With --scenes, it lists the names that a
 * trial may have. */
#include "verify/benchmark/exact.h"
#include "verify/benchmark/operands.h"
#include "verify/benchmark/scenes.h"
#include "verify/benchmark/surface/terrain.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char line[512];

static _Noreturn void refuse(const char *cause, const char *detail) {
    fprintf(stderr, "bench-judge: %s: %s\n", cause, detail);
    exit(1);
}

static void read_line(void) {
    if (fgets(line, sizeof line, stdin) == NULL) {
        refuse("the program stopped early, after", line);
    }
    line[strcspn(line, "\n")] = '\0';
}

/* Returns the cost. */
static uint64_t parse_call(struct trial_result *result) {
    char *rest = line;
    uint64_t cost = strtoull(rest, &rest, 16);
    while (*rest == ' ' && result->count < RESULT_MAX_VALUES) {
        result->values[result->count++] = (int64_t)strtoull(rest + 1, &rest, 16);
    }
    return cost;
}

/* From the heading in `line` to the line after the trial's last call. */
static void judge_trial(void) {
    char heading[sizeof line];
    char *rest = memcpy(heading, line, sizeof line);
    const char *keyword = strsep(&rest, " ");
    const char *name = strsep(&rest, " ");
    const char *task = strsep(&rest, " ");
    if (rest == NULL || strcmp(keyword, "trial") != 0 || !exact_open(name, task)) {
        refuse("not a trial", line);
    }
    uint64_t ram_bytes = strtoull(rest, &rest, 16);

    uint32_t calls = 0;
    uint64_t total_cost = 0;
    uint64_t worst_cost = 0;
    struct call_finding worst = {NAN, NAN, NAN};
    for (read_line(); line[0] == ' '; read_line()) {
        struct trial_result result = {0};
        uint64_t cost = parse_call(&result);
        const struct call_finding found = exact_judge(calls++, &result);
        if (isnan(found.error)) {
            refuse("a call failed", name);
        }
        total_cost += cost;
        worst_cost = cost > worst_cost ? cost : worst_cost;
        worst =
            (struct call_finding){fmax(worst.error, found.error), fmax(worst.drift, found.drift),
                                  fmax(worst.depth, found.depth)};
    }
    if (calls == 0) {
        refuse("no call was made", name);
    }
    printf("%s %.1f %" PRIu64 " %.2f %.3f %.3f %" PRIu64 "%s\n", name, (double)total_cost / calls,
           worst_cost, worst.error, 1000 * worst.drift, 1000 * worst.depth, ram_bytes, rest);
}

static void list(const char *(*name_of)(uint32_t index)) {
    for (uint32_t i = 0; name_of(i) != NULL; i++) {
        puts(name_of(i));
    }
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--scenes") == 0) {
        list(scene_name);
        list(terrain_name);
        list(routine_name);
        return 0;
    }
    read_line();
    while (strcmp(line, "end") != 0) {
        judge_trial();
    }
    return 0;
}
