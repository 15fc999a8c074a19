/* Writes a vertical alignment as the table of curves that the readers take. */
#ifndef READ_DESIGN_CSV_H
#define READ_DESIGN_CSV_H

#include "lib/read/profile.h"

#include <stdio.h>

/* Its curves are symmetric parabolas, or straight transitions, which become two rows each. If
 * `labelled` has labels they go in a fourth column. The stream keeps its own errors. */
void design_write_csv(FILE *out, const struct alignment *design, const struct profile *labelled,
                      const struct unit *unit);

#endif
