#include "lib/base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

struct parallel_loop {
    size_t count;
    parallel_work *work;
    void *context;
    atomic_size_t next_index, next_worker;
};

static _Thread_local bool is_in_loop;

size_t parallel_workers(void) {
    cpu_set_t cores;
    size_t count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
    return count < PARALLEL_MAX_WORKERS ? count : PARALLEL_MAX_WORKERS;
}

static void work_through(struct parallel_loop *loop, size_t worker) {
    bool was_in_loop = is_in_loop;
    is_in_loop = was_in_loop || loop->count > 1;
    for (size_t index; (index = atomic_fetch_add(&loop->next_index, 1)) < loop->count;) {
        loop->work(loop->context, index, worker);
    }
    is_in_loop = was_in_loop;
}

static void *run_worker(void *argument) {
    struct parallel_loop *loop = argument;
    work_through(loop, atomic_fetch_add(&loop->next_worker, 1));
    return NULL;
}

void parallel_for(size_t count, parallel_work *work, void *context) {
    struct parallel_loop loop = {count, work, context, 0, 1};
    size_t workers = is_in_loop ? 1 : parallel_workers();
    pthread_t threads[PARALLEL_MAX_WORKERS];
    size_t started = 0;
    /* The work of a thread that cannot start falls to the others. */
    while (started + 1 < workers && started + 1 < count &&
           pthread_create(&threads[started], NULL, run_worker, &loop) == 0) {
        started++;
    }
    work_through(&loop, 0);
    for (size_t i = 0; i < started; i++) {
        pthread_join(threads[i], NULL);
    }
}
