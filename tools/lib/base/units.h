/* Units of length. */
#ifndef BASE_UNITS_H
#define BASE_UNITS_H

#include <stdbool.h>
#include <stdint.h>

/* It is exactly tenths_of_mm / divisor long. Each has one address, so pointers may be compared. */
struct unit {
    const char *name;
    uint32_t tenths_of_mm, divisor;
    bool is_imperial;
};

extern const struct unit *const unit_metre, *const unit_foot, *const unit_inch;

#define UNIT_NAMES "mm, cm, m, km, in, ft, usft, yd or mi"

/* By symbol, word or mark (ft, Feet, '), in any case. NULL if there is none. */
const struct unit *unit_named(const char *name);

bool unit_is_foot(const struct unit *unit); /* international or US survey */

static inline double unit_in_metres(const struct unit *unit) {
    return unit->tenths_of_mm / (10000.0 * unit->divisor);
}

/* How many decimals tell one LSB from the next. */
static inline int unit_decimals(const struct unit *unit) {
    return unit_in_metres(unit) > 1000 ? 9 : unit_in_metres(unit) > 1 ? 8 : 5;
}

#endif
