/* Collects what the code under test says on standard error. */
#ifndef TESTS_CAPTURE_H
#define TESTS_CAPTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the tools have their own */

void capture_start(void);

/* Valid until the next start. */
const char *capture_end(void);

/* Fails the test unless `text` holds `expected`, or both are empty. */
void assert_said(const char *input, const char *text, const char *expected);

#endif
