#include "tally.h"

#include "lib/base/vector.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TALLIES = 64, MOST_TOLD = 2 };

struct check_tally {
    const char *solver, *check;
    size_t count, broken;
    double worst;
};

static struct check_tally tallies[RANDOM_GROUND_COUNT][MOST_TALLIES];
static size_t failures;

static struct check_tally *tally_for(const struct tally_case *now, const char *check) {
    struct check_tally *row = tallies[now->made->ground];
    for (struct check_tally *sum = row; sum < row + MOST_TALLIES; sum++) {
        if (sum->count == 0) {
            *sum = (struct check_tally){.solver = now->solver, .check = check};
        }
        if (strcmp(sum->check, check) == 0 && strcmp(sum->solver, now->solver) == 0) {
            return sum;
        }
    }
    abort();
}

void tally_hold(const struct tally_case *now, const char *check, double value, double bound) {
    struct check_tally *sum = tally_for(now, check);
    sum->count++;
    sum->worst = fmax(sum->worst, value);
    if (value <= bound) {
        return;
    }
    failures++;
    if (sum->broken++ < MOST_TOLD) {
        printf("BROKEN %s is %.3f, over %g (%s, %s, seed %u):\n  ", check, value, bound,
               now->solver, random_ground_names[now->made->ground], (unsigned)now->made->seed);
        random_scene_print(now->made, stdout);
        printf(" --by %s --at %.6f\n", now->by, metres_of(now->position));
    }
}

static bool is_first_of_solver(const struct check_tally *row, const struct check_tally *sum) {
    while (strcmp(row->solver, sum->solver) != 0) {
        row++;
    }
    return row == sum;
}

/* The first check of a solver is made on every case, so its count is theirs. */
static void print_solver(const char *ground, const struct check_tally *first,
                         const struct check_tally *end) {
    printf("%-15s %-16s %8zu:", ground, first->solver, first->count);
    for (const struct check_tally *sum = first; sum < end && sum->count > 0; sum++) {
        if (strcmp(sum->solver, first->solver) == 0 && sum->worst > 0) {
            printf("  %s %.2f", sum->check, sum->worst);
            if (sum->broken > 0) {
                printf(" (%zu BROKEN)", sum->broken);
            }
        }
    }
    putchar('\n');
}

int tally_main(int argc, char **argv, uint32_t scenes, void (*check_scene)(uint32_t seed)) {
    scenes = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : scenes;
    uint32_t first = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
    for (uint32_t i = 0; i < scenes; i++) {
        check_scene(first + i);
    }
    puts("Cases, and the worst of each check in LSB");
    for (int ground = 0; ground < RANDOM_GROUND_COUNT; ground++) {
        const struct check_tally *row = tallies[ground];
        const struct check_tally *end = row + MOST_TALLIES;
        for (const struct check_tally *sum = row; sum < end && sum->count > 0; sum++) {
            if (is_first_of_solver(row, sum)) {
                print_solver(random_ground_names[ground], sum, end);
            }
        }
    }
    printf("Bounds broken: %zu\n", failures);
    return failures > 0 || scenes == 0;
}
