/* `trundle bake --surface`: a height map, a vehicle and its trailers as const data, for C or C++.
 */
#ifndef CLI_BAKE_SURFACE_H
#define CLI_BAKE_SURFACE_H

#include "lib/site/job.h"

enum { BITS_32, BITS_16, BITS_8 };
#define BITS_CHOICES "32|16|8"

/* Returns the exit status. Every name in the file starts with `name`. `path` may be NULL. */
int bake_surface(const struct request *request, const char *name, int bits, const char *path);

#endif
