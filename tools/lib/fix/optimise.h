/* Sequential linear programming with move limits: take the best step of the linear model, measure
 * the gaps afresh, and repeat. A variable's limit is halved when it turns back, and grows while it
 * keeps on. The result is a local least, rounded, and still scrapes if the freedom is too little.
 */
#ifndef FIX_OPTIMISE_H
#define FIX_OPTIMISE_H

#include "lib/fix/trial.h"

enum { OPTIMISE_MAX_PVIS = 250 }; /* that bear on each other */

/* Works on each zone of free PVIs that has one of these scrapes, or too steep a grade. */
bool optimise(struct draft *draft, const struct near_misses *scrapes,
              struct diagnostics *diagnostics);

#endif
