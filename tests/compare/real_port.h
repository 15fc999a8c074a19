#ifndef TESTS_REAL_PORT_H
#define TESTS_REAL_PORT_H

#include "verify/reference/reference.h"

/* Fills the rear centre's x and y, and then the front's, for each position. */
typedef void real_port(const struct reference_input *given, uint32_t table, bool by_contact,
                       const double *positions, size_t count, double (*centres)[4]);

#endif
