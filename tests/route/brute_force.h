/* A check of a course by brute force: closely spaced poses, and no bounds at all. */
#ifndef TESTS_ROUTE_BRUTE_FORCE_H
#define TESTS_ROUTE_BRUTE_FORCE_H

#include "lib/check/surface/passage.h"

/* Tries `density` poses in each step of the course, which is a sixteenth of a wheelbase at most.
 * Prints and counts whatever it finds that the result does not own up to, within 0.5 mm and 0.1
 * degrees. */
size_t brute_force_faults(const struct passage_request *request,
                          const struct passage_result *result, size_t density);

/* Whether it finds no fault at all on the request's course. */
bool brute_force_is_clear(const struct passage_request *request, size_t density);

#endif
