/* A loop spread over the processor's cores. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stddef.h>

enum { PARALLEL_MAX_WORKERS = 64 };

/* `worker` is below parallel_workers(), and has one index at a time, so it may name scratch space.
 * Worker 0 is the caller's thread, which may show progress. */
typedef void parallel_work(void *context, size_t index, size_t worker);

size_t parallel_workers(void);

/* Does each index below `count` once, starting them in order, and returns when all are done. A
 * loop within another stays on its own thread. */
void parallel_for(size_t count, parallel_work *work, void *context);

#endif
