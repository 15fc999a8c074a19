/* How rough a dense survey is. */
#ifndef FIX_ROUGHNESS_H
#define FIX_ROUGHNESS_H

#include "lib/read/design/alignment.h"

/* The distance in metres within which its points scatter about their grades. It is 0 for smooth
 * ground, and where few points are as close together as `spacing`. */
double roughness_of(const struct alignment *ground, double spacing);

#endif
