/* A point's sag is its height above the chord of its neighbours. Along a grade or a curve the sag
 * is steady, so its change from one point to the next is noise. For noise of deviation s, the
 * median of that change is 1.5 s, and the few real changes of grade do not move it. The result is 5
 * s. */
#include "lib/fix/draft.h"

#include "lib/base/array.h"
#include "lib/base/vector.h"

enum { LEAST_POINTS = 10, MOST_POINTS = 1000 };

static double sag_at(const struct pvi *pvi, double spacing) {
    double before = pvi[0].station - pvi[-1].station;
    double after = pvi[1].station - pvi[0].station;
    if (pvi_has_curve(pvi) || lesser(before, after) <= 0 || greater(before, after) > spacing) {
        return NAN;
    }
    return pvi[0].level - (pvi[-1].level * after + pvi[1].level * before) / (before + after);
}

double roughness_of(const struct alignment *ground, double spacing) {
    double changes[MOST_POINTS];
    size_t count = 0;
    for (size_t i = 1; i + 2 < ground->count; i += 1 + ground->count / MOST_POINTS) {
        changes[count] =
            fabs(sag_at(&ground->pvis[i + 1], spacing) - sag_at(&ground->pvis[i], spacing));
        count += isnan(changes[count]) ? 0 : 1;
    }
    return count < LEAST_POINTS ? 0 : median_of(changes, count) * 5 / 1.5;
}
