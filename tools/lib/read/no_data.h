/* Numbers that files hold, without saying so, in place of a level that is missing. */
#ifndef READ_NO_DATA_H
#define READ_NO_DATA_H

#include <stdbool.h>

/* m. What only looks like a code is one if no other ground comes this near to it. */
#define NO_DATA_CLIFF 50.0

/* Each takes the number as it is written, in any unit. */
bool is_no_data_code(double level);

/* One digit over and over, as in -99.9 or 8888, a power of ten, or the limit of an integer. */
bool looks_like_no_data_code(double level);

#endif
