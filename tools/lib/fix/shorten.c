/* Cuts each new or lengthened curve of a draft that clears down to the shortest that still does. */
#include "lib/fix/draft.h"

/* Keeps a shorter length if it clears. */
static bool try_length(struct draft *draft, size_t index, double length, bool *clears,
                       struct diagnostics *diagnostics) {
    struct pvi *pvi = &draft->design.pvis[index];
    const struct pvi now = *pvi;
    struct station_range range = {now.station - now.before, now.station + now.after};
    pvi_set_curve_length(pvi, length);
    bool tried = trial_passes(draft, range, clears, diagnostics);
    if (!tried || !*clears) {
        *pvi = now;
    }
    return tried;
}

/* Between a length that scrapes and the present one. */
static bool bisect(struct draft *draft, size_t index, double scrapes,
                   struct diagnostics *diagnostics) {
    const struct pvi *pvi = &draft->design.pvis[index];
    double unit = 2 * draft->brief->resolution;
    while (pvi_curve_length(pvi) - scrapes > 1.5 * unit) {
        double middle = unit * round((scrapes + pvi_curve_length(pvi)) / 2 / unit);
        bool clears = false;
        if (!try_length(draft, index, middle, &clears, diagnostics)) {
            return false;
        }
        scrapes = clears ? scrapes : middle;
    }
    return true;
}

/* A longer curve is not always a better one, so a twentieth less is tried as well as bisection. */
static bool shorten(struct draft *draft, size_t index, struct diagnostics *diagnostics) {
    const struct pvi *pvi = &draft->design.pvis[index];
    double least = pvi_curve_length(&draft->knots[index].was);
    double unit = 2 * draft->brief->resolution;
    bool clears = false;
    if (!try_length(draft, index, least, &clears, diagnostics)) {
        return false;
    }
    if (clears) {
        return true;
    }
    double shorter = greater(least, unit * floor(0.95 * pvi_curve_length(pvi) / unit));
    return try_length(draft, index, shorter, &clears, diagnostics) &&
           bisect(draft, index, clears ? least : shorter, diagnostics);
}

/* One curve's length bears on its neighbours', so the rounds go on until none gives much. */
bool shorten_curves(struct draft *draft, struct diagnostics *diagnostics) {
    for (bool has_given = true; has_given;) {
        has_given = false;
        for (size_t i = 0; i < draft->design.count; i++) {
            const struct pvi *pvi = &draft->design.pvis[i];
            double length = pvi_curve_length(pvi);
            if (length > pvi_curve_length(&draft->knots[i].was) &&
                !shorten(draft, i, diagnostics)) {
                return false;
            }
            has_given |= pvi_curve_length(pvi) < 0.99 * length;
        }
    }
    return true;
}
