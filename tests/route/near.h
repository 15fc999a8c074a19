/* An assertion on doubles, for cmocka. NaN fails it. */
#ifndef TESTS_ROUTE_NEAR_H
#define TESTS_ROUTE_NEAR_H

#include <math.h>

#define assert_near(value, wanted, tolerance)                                                      \
    do {                                                                                           \
        if (!(fabs((double)(value) - (wanted)) <= (tolerance))) {                                  \
            fail_msg("%s is %.9g, not %.9g", #value, (double)(value), (double)(wanted));           \
        }                                                                                          \
    } while (0)

#endif
