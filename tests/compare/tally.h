/* Keeps the worst of each check on each kind of scene, and tells of each broken bound. */
#ifndef TESTS_COMPARE_TALLY_H
#define TESTS_COMPARE_TALLY_H

#include "random_scene.h"

struct tally_case {
    const struct random_scene *made;
    const char *solver; /* or whatever else tells rows of one ground apart */
    const char *by;
    trundle_q48 position;
};

/* Fails the run unless value <= bound. The strings must last. */
void tally_hold(const struct tally_case *now, const char *check, double value, double bound);

/* The whole of a program, whose arguments are [SCENES [FIRST_SEED]]. It prints the tallies. */
int tally_main(int argc, char **argv, uint32_t scenes, void (*check_scene)(uint32_t seed));

#endif
