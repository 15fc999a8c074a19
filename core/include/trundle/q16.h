/* Q16.16 arithmetic: a 32-bit integer that counts 1/65536ths. One count is one LSB.
 *
 * Every function is defined for every input and gives the same bits on every machine.
 * "Rounded" means to the nearest LSB, ties away from zero. A result that does not fit
 * saturates to Q16_MIN or Q16_MAX. Nothing here depends on the rest of trundle. */
#ifndef TRUNDLE_Q16_H
#define TRUNDLE_Q16_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t q16;

#define Q16_ONE 65536
#define Q16_PI 205887
#define Q16_MIN INT32_MIN
#define Q16_MAX INT32_MAX

/* Constants, fit for static initialisers: Q16_INT(2), Q16_RATIO(3, 10). They take integers, and
 * the result must fit. A ratio is rounded, and its divisor is positive. */
#define Q16_INT(whole) ((q16)((whole)*Q16_ONE))
#define Q16_RATIO(dividend, divisor)                                                               \
    ((q16)(((int64_t)(dividend)*2 * Q16_ONE + ((dividend) > 0 ? 1 : -1) * (int64_t)(divisor)) /    \
           (2 * (int64_t)(divisor))))

q16 q16_add(q16 a, q16 b);
q16 q16_sub(q16 a, q16 b);

/* Rounded. */
q16 q16_mul(q16 a, q16 b);

/* Rounded. Dividing by zero saturates towards the dividend's sign, and 0 / 0 is 0. */
q16 q16_div(q16 dividend, q16 divisor);

/* Rounded. The root of a negative number is 0. */
q16 q16_sqrt(q16 value);

/* sqrt(x^2 + y^2), rounded, with no overflow on the way. */
q16 q16_hypot(q16 x, q16 y);

/* Within 0.51 LSB for every angle. */
q16 q16_sin(q16 radians);
q16 q16_cos(q16 radians);

/* The angle of (x, y) in [-pi, pi], within 0.51 LSB. The angle of (0, 0) is 0. */
q16 q16_atan2(q16 y, q16 x);

/* Reads a decimal such as "-0.1", "+.5" or "12.", of any length, rounded exactly. It skips no space
 * and reads no exponent. Returns how many characters it read; 0, with *value untouched, if there is
 * no number or it does not fit. */
size_t q16_parse(const char *text, q16 *value);

/* Room for "-32768.00000" and its terminator. */
#define Q16_TEXT_SIZE 13

/* Writes five decimals, which q16_parse reads back to the same value. Returns the length. */
size_t q16_print(q16 value, char text[Q16_TEXT_SIZE]);

#ifdef __cplusplus
}
#endif

#endif
