/* What a design changes. */
#ifndef FIX_CHANGES_H
#define FIX_CHANGES_H

#include "lib/read/design/alignment.h"

/* How far the new ground is below and above the old, at most, and where. Neither is negative. */
struct earthworks {
    double cut, cut_station;
    double fill, fill_station;
};

struct fix_change {
    struct pvi was, is;
    bool is_new;
    double grade_change;
    struct earthworks earthworks; /* from halfway to the change before, to halfway to the next */
};

struct fix_changes {
    struct fix_change *items;
    size_t count, capacity;
    struct earthworks earthworks;
};

struct draft;

/* False if memory runs out. */
bool changes_list(const struct draft *draft, struct fix_changes *changes);

#endif
