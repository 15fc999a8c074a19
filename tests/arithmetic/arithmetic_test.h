/* cmocka, the headers that it needs first, and the arithmetic. */
#ifndef ARITHMETIC_TEST_H
#define ARITHMETIC_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "trundle/q16.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
