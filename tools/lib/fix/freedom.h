/* Which PVIs may change, and how. Freedom is given in stages, and only where there is trouble. */
#ifndef FIX_FREEDOM_H
#define FIX_FREEDOM_H

#include "lib/fix/trial.h"

enum stage {
    STAGE_CURVES,     /* the changes of grade that are to blame get curves */
    STAGE_MOVES,      /* the PVIs under a scrape, or at the ends of a steep grade, may move */
    STAGE_NEIGHBOURS, /* so may those beside them, and kerbs */
    STAGE_ENDS,       /* and the levels of the first and the last */
    STAGES
};

/* Frees more PVIs for these scrapes, and for grades that are too steep. It may add PVIs, and gives
 * each new curve a length to start from. False if memory runs out. */
bool freedom_widen(struct draft *draft, enum stage stage, const struct near_misses *scrapes,
                   bool *has_widened);

#endif
