/* Decimal text, both ways, with no division. */
#include "multiply.h"

#define DECIMALS 5
#define WHOLE_LIMIT 32768U

/* floor(value / 10), for a value under 2^30. */
COMPACT static uint32_t tenth(uint32_t value) {
    return (uint32_t)mul_high((int32_t)value, (int32_t)(UINT32_MAX / 10 + 1));
}

static int32_t is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* The decimals from first up to end, in LSB. Taking them last to first, truncation loses nothing
 * that could carry, so this is exactly floor(fraction * 2^17) before its last bit is rounded off.
 */
static uint32_t read_fraction(const char *first, const char *end) {
    uint32_t halves = 0;
    while (end != first) {
        end--;
        halves = tenth(halves + ((uint32_t)(*end - '0') << 17));
    }
    return round_off(halves, 1);
}

/* Correctly rounded, however many digits there are. */
COMPACT size_t q16_parse(const char *text, q16 *value) {
    int32_t negative = *text == '-';
    const char *next = negative || *text == '+' ? text + 1 : text;
    if (!is_digit(next[*next == '.'])) {
        return 0;
    }
    uint32_t size = 0;
    for (; is_digit(*next); next++) {
        size = size * 10 + (uint32_t)(*next - '0');
        if (size > WHOLE_LIMIT) {
            return 0;
        }
    }
    size <<= 16;
    if (*next == '.') {
        const char *decimals = ++next;
        while (is_digit(*next)) {
            next++;
        }
        size += read_fraction(decimals, next);
    }
    if (size > (uint32_t)Q16_MAX + (uint32_t)negative) {
        return 0;
    }
    *value = with_sign(size, -negative);
    return (size_t)(next - text);
}

/* Writes at least `width` digits, and returns their end. */
COMPACT static char *write_digits(char *text, uint32_t number, uint32_t width) {
    uint32_t count = 1;
    for (uint32_t rest = tenth(number); rest > 0 || count < width; rest = tenth(rest)) {
        count++;
    }
    for (uint32_t i = count; i > 0; i--) {
        uint32_t rest = tenth(number);
        text[i - 1] = (char)('0' + number - rest * 10);
        number = rest;
    }
    return text + count;
}

/* Correctly rounded to five decimals. The largest fraction gives .99998, so nothing carries. */
COMPACT size_t q16_print(q16 value, char text[Q16_TEXT_SIZE]) {
    uint32_t size = magnitude(value);
    uint32_t decimals = round_off((size & 0xFFFF) * 3125, 11); /* 10^5 / 2^16 = 3125 / 2^11 */
    char *next = text;
    if (value < 0) {
        *next++ = '-';
    }
    next = write_digits(next, size >> 16, 1);
    *next++ = '.';
    next = write_digits(next, decimals, DECIMALS);
    *next = '\0';
    return (size_t)(next - text);
}
