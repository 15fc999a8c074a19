/* The places where a profile breaks limits on its grades, which is how councils state them. */
#ifndef TRUNDLE_SWEEP_GRADES_H
#define TRUNDLE_SWEEP_GRADES_H

#include "lib/base/diagnostics.h"
#include "lib/base/vector.h"

/* A sag is a rise in the grade, and a crest a fall, whichever way one drives. */
enum grade_rule { RULE_GRADE, RULE_SAG, RULE_CREST, GRADE_RULES };

struct grade_limit {
    bool given;
    double grade; /* rise over run */
};

struct grade_rules {
    struct grade_limit limits[GRADE_RULES];
    double transition; /* m: changes of grade that are closer together than this add up */
};

struct grade_breach {
    enum grade_rule rule;
    double from, to; /* x; the same for a single change of grade */
    double grade;    /* the size of the steepest grade or greatest change; INFINITY at a wall */
};

/* Start from zero, and free `items`. They are in order of rule, and then of x. */
struct grade_breaches {
    struct grade_breach *items;
    size_t count, capacity;
};

/* Rounding to Q16.16 never breaks a rule, and cutting a segment up never hides a breach. */
bool grades_check(const trundle_point *points, size_t count, const struct grade_rules *rules,
                  struct grade_breaches *breaches, struct diagnostics *diagnostics);

#endif
