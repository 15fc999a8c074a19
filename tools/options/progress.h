/* A progress bar on standard error, drawn only on a terminal and only once work proves slow. Call
 * it from one thread. */
#ifndef OPTIONS_PROGRESS_H
#define OPTIONS_PROGRESS_H

#include <stdint.h>

/* Cheap enough to call for every pose. */
void progress_show(const char *label, uint64_t done, uint64_t total);

/* Wipes the bar. A message does so too. */
void progress_end(void);

#endif
