/* What a zone of the draft must satisfy, and where its cut and fill are measured. */
#ifndef FIX_CONDITIONS_H
#define FIX_CONDITIONS_H

#include "lib/fix/levers.h"

/* A run of PVIs whose changes bear on each other, and on no others. */
struct zone {
    size_t first, last;
};

/* Each has a value in metres, which must not be negative; the last two should be near 0. */
enum condition_kind {
    CONDITION_GAP,   /* a pose keeps its margin */
    CONDITION_GRADE, /* the grade after a PVI is not too steep, or the wall there has not grown */
    CONDITION_ROOM,  /* a PVI's curve ends before the next begins */
    CONDITION_RUN,   /* and the two PVIs stay apart, so that no grade turns into a step */
    CONDITION_BEND,  /* the change of grade at a PVI, over a wheelbase */
    CONDITION_FILL   /* how far the draft is above the ground as given */
};

struct condition {
    enum condition_kind kind;
    size_t index;         /* of the PVI, unless it is a gap or a fill */
    double sign;          /* of a grade: 1 limits its rise, and -1 its fall */
    double constant;      /* added to the rest */
    double price;         /* of each metre of a bend or a fill; 0 for the rest */
    struct levers levers; /* of a gap or a fill; its span is that of every kind */
};

/* Start from zero, and free the items. */
struct conditions {
    struct condition *items;
    size_t count, capacity;
};

/* The stations at which a step of the search could change levels. */
struct station_range zone_range(const struct draft *draft, struct zone zone);

/* Replaces the list with those that matter near the draft as it stands. */
bool conditions_gather(const struct draft *draft, struct zone zone, struct conditions *conditions,
                       struct diagnostics *diagnostics);

double condition_value(const struct condition *condition, const struct draft *draft);

#endif
