/* Exact decimals. Input stays in this form until its one rounding to Q16.16, so 0.1 + 0.2 is 0.3
 * and a station of 2,385,646.279 ft loses nothing. No locale is consulted. */
#ifndef BASE_DECIMAL_H
#define BASE_DECIMAL_H

#include "lib/base/units.h"

#include <stdbool.h>
#include <stdint.h>
#include <trundle/trundle.h>

/* whole + fraction / 10^18, where 0 <= fraction < 10^18. Further digits are cut, which never
 * changes a rounding to Q16.16: its ties have 17 decimals. */
struct decimal {
    int64_t whole, fraction;
};

/* Parsed values are smaller than this. */
#define DECIMAL_LIMIT INT64_C(1000000000000)

/* Reads a number such as "-1.5e3" that counts `unit`s, and gives metres. Returns where it stopped,
 * or NULL, silently, if there is no number or it is too large. */
const char *decimal_scan(const char *text, const struct unit *unit, struct decimal *value);

/* So many `unit`s, in metres. False if that is too large. */
bool decimal_in_metres(struct decimal count, const struct unit *unit, struct decimal *metres);

struct decimal decimal_add(struct decimal a, struct decimal b);
struct decimal decimal_subtract(struct decimal a, struct decimal b);
struct decimal decimal_negated(struct decimal value);
struct decimal decimal_times(struct decimal value, uint32_t count); /* the product must fit */
int decimal_compare(struct decimal a, struct decimal b);            /* -1, 0 or 1 */

/* To the nearest LSB, ties away from zero. decimal_to_q16 saturates. */
trundle_q48 decimal_to_wide(struct decimal value);
q16 decimal_to_q16(struct decimal value);
struct decimal decimal_from_wide(trundle_q48 value);

double decimal_to_double(struct decimal value);
struct decimal decimal_from_double(double value);

/* Returned by value, to be used in place: printf("%s", wide_text(x, unit).text). */
struct number_text {
    char text[40];
};

/* In `unit`, with the five or more decimals that read back to the same value. Radians and other
 * plain numbers take unit_metre. */
struct number_text wide_text(trundle_q48 value, const struct unit *unit);

/* With up to 15 decimals. The value is smaller than 10^18. */
struct number_text fixed_text(double value, int decimals);

/* The same with no terminator, into as much room. Returns its end. */
char *fixed_write(char *out, double value, int decimals);

/* With no trailing zeros and at most nine decimals, for messages. */
struct number_text decimal_text(struct decimal value);

#endif
