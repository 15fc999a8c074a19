#include "lib/base/decimal.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BILLION INT64_C(1000000000)
#define ONE (BILLION * BILLION)
#define ONE_LSB (ONE / Q16_ONE) /* exactly */

enum { METRE = 10000, METRE_DIGITS = 4, WHOLE_DIGITS = 17, FRACTION_DIGITS = 18 };

struct decimal decimal_negated(struct decimal value) {
    return decimal_subtract((struct decimal){0, 0}, value);
}

static struct decimal magnitude(struct decimal value) {
    return value.whole < 0 ? decimal_negated(value) : value;
}

/* ---- Reading ---- */

/* The integer that `digit` spells, times 10^exponent. */
struct digits {
    uint8_t digit[64];
    int count;
    int64_t exponent;
};

static const char *scan_mantissa(const char *text, struct digits *number) {
    bool past_point = false;
    bool any = false;
    for (; isdigit((unsigned char)*text) || (*text == '.' && !past_point); text++) {
        if (*text == '.') {
            past_point = true;
            continue;
        }
        any = true;
        number->exponent -= past_point;
        if (number->count == (int)sizeof number->digit) {
            number->exponent++;
        } else if (number->count > 0 || *text != '0') {
            number->digit[number->count++] = (uint8_t)(*text - '0');
        }
    }
    return any ? text : NULL;
}

static const char *scan_exponent(const char *text, struct digits *number) {
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    if (!isdigit((unsigned char)text[text[1] == '+' || text[1] == '-' ? 2 : 1])) {
        return text;
    }
    char *end = NULL;
    long long exponent = strtoll(text + 1, &end, 10);
    number->exponent += exponent > BILLION ? BILLION : exponent < -BILLION ? -BILLION : exponent;
    return end;
}

/* Up to 10^17. */
static int64_t power_of_ten(int64_t exponent) {
    static const int64_t small[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    return exponent < 9 ? small[exponent] : small[exponent - 9] * BILLION;
}

/* Long division, in three steps that each fit 64 bits. */
static struct decimal divided(struct decimal size, uint32_t divisor) {
    int64_t high = size.whole % divisor * BILLION + size.fraction / BILLION;
    int64_t low = high % divisor * BILLION + size.fraction % BILLION;
    return (struct decimal){size.whole / divisor, high / divisor * BILLION + low / divisor};
}

/* Long multiplication by the unit, from the last digit, so that nothing is cut until the end. */
static bool to_metres(const struct digits *number, const struct unit *unit, struct decimal *value) {
    struct decimal sum = {0, 0};
    uint32_t carry = 0;
    int64_t place = number->exponent - METRE_DIGITS;
    for (int i = number->count - 1; i >= 0 || carry; i--, place++) {
        if (i >= 0) {
            carry += number->digit[i] * unit->tenths_of_mm;
        }
        int64_t digit = carry % 10;
        carry /= 10;
        if (digit == 0 || place < -FRACTION_DIGITS) {
            continue;
        }
        if (place >= WHOLE_DIGITS) {
            return false;
        }
        if (place >= 0) {
            sum.whole += digit * power_of_ten(place);
        } else {
            sum.fraction += digit * power_of_ten(place + FRACTION_DIGITS);
        }
    }
    *value = unit->divisor > 1 ? divided(sum, unit->divisor) : sum;
    return value->whole < DECIMAL_LIMIT;
}

const char *decimal_scan(const char *text, const struct unit *unit, struct decimal *value) {
    struct digits number = {.count = 0};
    const char *end = scan_mantissa(text + (*text == '-' || *text == '+'), &number);
    if (!end) {
        return NULL;
    }
    end = scan_exponent(end, &number);
    if (!to_metres(&number, unit, value)) {
        return NULL;
    }
    if (*text == '-') {
        *value = decimal_negated(*value);
    }
    return end;
}

bool decimal_in_metres(struct decimal count, const struct unit *unit, struct decimal *metres) {
    struct decimal size = magnitude(count);
    char text[48];
    snprintf(text, sizeof text, "%s%" PRId64 ".%018" PRId64, count.whole < 0 ? "-" : "", size.whole,
             size.fraction);
    return decimal_scan(text, unit, metres) != NULL;
}

/* ---- Arithmetic ---- */

struct decimal decimal_add(struct decimal a, struct decimal b) {
    int64_t fraction = a.fraction + b.fraction;
    int64_t carry = fraction >= ONE;
    return (struct decimal){a.whole + b.whole + carry, fraction - carry * ONE};
}

struct decimal decimal_subtract(struct decimal a, struct decimal b) {
    int64_t borrow = a.fraction < b.fraction;
    return (struct decimal){a.whole - b.whole - borrow, a.fraction - b.fraction + borrow * ONE};
}

struct decimal decimal_times(struct decimal value, uint32_t count) {
    int64_t low = value.fraction % BILLION * count;
    int64_t high = value.fraction / BILLION * count + low / BILLION;
    return (struct decimal){value.whole * count + high / BILLION,
                            high % BILLION * BILLION + low % BILLION};
}

int decimal_compare(struct decimal a, struct decimal b) {
    if (a.whole != b.whole) {
        return a.whole < b.whole ? -1 : 1;
    }
    return (a.fraction > b.fraction) - (a.fraction < b.fraction);
}

/* ---- Conversions ---- */

trundle_q48 decimal_to_wide(struct decimal value) {
    struct decimal size = magnitude(value);
    trundle_q48 rounded = size.whole * Q16_ONE + (size.fraction + ONE_LSB / 2) / ONE_LSB;
    return value.whole < 0 ? -rounded : rounded;
}

q16 decimal_to_q16(struct decimal value) {
    trundle_q48 wide = decimal_to_wide(value);
    return wide > Q16_MAX ? Q16_MAX : wide < Q16_MIN ? Q16_MIN : (q16)wide;
}

struct decimal decimal_from_wide(trundle_q48 value) {
    int64_t fraction = (int64_t)((uint64_t)value % Q16_ONE);
    return (struct decimal){(value - fraction) / Q16_ONE, fraction * ONE_LSB};
}

double decimal_to_double(struct decimal value) {
    struct decimal size = magnitude(value);
    double sum = (double)size.whole + (double)size.fraction / (double)ONE;
    return value.whole < 0 ? -sum : sum;
}

struct decimal decimal_from_double(double value) {
    double whole = floor(fabs(value));
    struct decimal size = {(int64_t)whole, (int64_t)((fabs(value) - whole) * (double)ONE)};
    return value < 0 ? decimal_negated(size) : size;
}

/* ---- Writing ---- */

static char *write_digits(char *out, uint64_t number, int count) {
    for (int i = count; i-- > 0; number /= 10) {
        out[i] = (char)('0' + number % 10);
    }
    return out + count;
}

/* A table of poses prints millions of these, and snprintf would take a third of its time. */
static inline char *write_number(char *out, bool is_negative, uint64_t whole, uint64_t fraction,
                                 int decimals) {
    int digits = 1;
    for (uint64_t power = 10; whole >= power && digits < FRACTION_DIGITS; power *= 10) {
        digits++;
    }
    *out = '-';
    out = write_digits(out + (is_negative && (whole || fraction)), whole, digits);
    *out = '.';
    return decimals ? write_digits(out + 1, fraction, decimals) : out;
}

struct number_text wide_text(trundle_q48 value, const struct unit *unit) {
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    int decimals = unit_decimals(unit);
    uint64_t scale = (uint64_t)power_of_ten(decimals);
    /* A count of units is LSBs * 10000 / (65536 * tenths of a mm), here with 16 cancelled. */
    uint64_t multiplier = (uint64_t)unit->divisor * (METRE / 16);
    uint64_t divisor = (uint64_t)unit->tenths_of_mm * (Q16_ONE / 16);
    uint64_t rest = size % divisor * multiplier;
    /* Another 32 cancels here, so that nine decimals of a mile fit. */
    uint64_t fraction = (rest % divisor * (scale / 32) + divisor / 64) / (divisor / 32);
    uint64_t whole = size / divisor * multiplier + rest / divisor + fraction / scale;
    struct number_text number;
    *write_number(number.text, value < 0, whole, fraction % scale, decimals) = '\0';
    return number;
}

char *fixed_write(char *out, double value, int decimals) {
    int64_t scale = power_of_ten(decimals);
    int64_t whole = (int64_t)fabs(value);
    int64_t fraction = (int64_t)((fabs(value) - (double)whole) * (double)scale + 0.5);
    bool carries = fraction == scale;
    return write_number(out, value < 0, (uint64_t)(whole + carries),
                        carries ? 0 : (uint64_t)fraction, decimals);
}

struct number_text fixed_text(double value, int decimals) {
    struct number_text number;
    *fixed_write(number.text, value, decimals) = '\0';
    return number;
}

struct number_text decimal_text(struct decimal value) {
    struct decimal size = decimal_add(magnitude(value), (struct decimal){0, BILLION / 2});
    struct number_text number;
    int length = snprintf(number.text, sizeof number.text, "%s%" PRId64 ".%09" PRId64,
                          value.whole < 0 ? "-" : "", size.whole, size.fraction / BILLION);
    while (number.text[length - 1] == '0') {
        length--;
    }
    number.text[number.text[length - 1] == '.' ? length - 1 : length] = '\0';
    return number;
}
