/* One step of the search: the best move, within limits, if every condition were linear.
 *
 * The linear program minimises
 *
 *     the greatest cut or fill + the price of each fill and bend + PENALTY * each shortfall
 *
 * and a price for each metre of curve, and for each by which a PVI has moved. Those prices keep
 * a PVI exactly where it was unless to move it does much good. */
#ifndef FIX_STEP_H
#define FIX_STEP_H

#include "lib/fix/conditions.h"

struct variable {
    size_t index; /* of the PVI */
    enum dimension dimension;
    double limit; /* m, either way */
    double move;  /* what the step found */
};

struct step {
    struct variable *variables;
    size_t count;
    double gain; /* m: by how much the cost should fall */
};

/* Leaves the draft as it was. */
bool step_find(struct draft *draft, const struct conditions *conditions, struct step *step,
               struct diagnostics *diagnostics);

#endif
