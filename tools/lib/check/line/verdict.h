/* What a check concludes, along a line or on a surface. */
#ifndef TRUNDLE_SWEEP_VERDICT_H
#define TRUNDLE_SWEEP_VERDICT_H

/* From best to worst. */
enum verdict {
    VERDICT_CLEAR,
    VERDICT_BREAKS,  /* the vehicle clears, but the ground breaks a rule on grades */
    VERDICT_SCRAPES, /* the ground */
    VERDICT_STRIKES, /* the ceiling */
    VERDICT_BLOCKED
};

/* The word that scripts rely on. */
static inline const char *verdict_name(enum verdict verdict) {
    static const char *const names[] = {[VERDICT_CLEAR] = "clear",
                                        [VERDICT_BREAKS] = "breaks",
                                        [VERDICT_SCRAPES] = "scrapes",
                                        [VERDICT_STRIKES] = "strikes",
                                        [VERDICT_BLOCKED] = "blocked"};
    return names[verdict];
}

static inline enum verdict verdict_worse(enum verdict a, enum verdict b) {
    return a > b ? a : b;
}

#endif
