#include "measure.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include <mpfr.h>

#include "options/progress.h"

#define BLOCKS 1024U
#define MAX_HELPERS 255

/* A result nearer than this is the correctly rounded one, whatever libm's own error. */
#define BEYOND_DOUBT 0.49999

struct sweep {
    const struct routine *subject;
    input_source *source;
    uint64_t count;
    atomic_uint next_block;
    struct routine_tally blocks[BLOCKS];
};

static double error_of(double result, double exact) {
    return fabs(result - (exact > Q16_MAX ? Q16_MAX : exact < Q16_MIN ? Q16_MIN : exact));
}

static struct routine_tally judge(const struct routine *subject, struct routine_input in) {
    double result = subject->call(in);
    double error = error_of(result, subject->exact(in));
    if (subject->confirm != NULL && error > BEYOND_DOUBT) {
        error = error_of(result, subject->confirm(in));
    }
    bool right = subject->is_rounded ? subject->is_rounded(in, result) : error <= subject->bound;
    return (struct routine_tally){1, !right, error, error, in, in};
}

static inline void merge(struct routine_tally *whole, struct routine_tally part) {
    if (part.worst_error > whole->worst_error) {
        whole->worst_error = part.worst_error;
        whole->worst = part.worst;
    }
    if (whole->failures == 0 && part.failures > 0) {
        whole->first_failure = part.first_failure;
    }
    whole->inputs += part.inputs;
    whole->failures += part.failures;
    whole->total_error += part.total_error;
}

/* False once no block is left. */
static bool measure_next_block(struct sweep *work) {
    uint32_t block = atomic_fetch_add(&work->next_block, 1);
    if (block >= BLOCKS) {
        return false;
    }
    struct routine_tally sum = {0};
    uint64_t end = work->count * (block + 1) / BLOCKS;
    for (uint64_t i = work->count * block / BLOCKS; i < end; i++) {
        merge(&sum, judge(work->subject, work->source(i, work->subject->arity)));
    }
    work->blocks[block] = sum;
    return true;
}

static void *help(void *work) {
    while (measure_next_block(work)) {
    }
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
    return NULL;
}

struct routine_tally measure(const struct routine *subject, input_source *source, uint64_t count) {
    struct sweep work = {.subject = subject, .source = source, .count = count};

    /* This thread works too, so a helper that cannot start costs only time. */
    pthread_t helpers[MAX_HELPERS];
    long wanted = sysconf(_SC_NPROCESSORS_ONLN) - 1;
    long started = 0;
    while (started < wanted && started < MAX_HELPERS &&
           pthread_create(&helpers[started], NULL, help, &work) == 0) {
        started++;
    }
    while (measure_next_block(&work)) {
        uint32_t taken = atomic_load(&work.next_block);
        progress_show(subject->name, taken < BLOCKS ? taken : BLOCKS, BLOCKS);
    }
    while (started > 0) {
        pthread_join(helpers[--started], NULL);
    }

    struct routine_tally sum = {0};
    for (uint32_t block = 0; block < BLOCKS; block++) {
        merge(&sum, work.blocks[block]);
    }
    return sum;
}

double measure_peer(const struct routine *subject, evaluator *peer, input_source *source,
                    uint64_t count) {
    double worst = 0;
    for (uint64_t i = 0; i < count; i++) {
        struct routine_input in = source(i, subject->arity);
        if (subject->is_defined == NULL || subject->is_defined(in)) {
            worst = fmax(worst, error_of(peer(in), subject->exact(in)));
        }
    }
    return worst;
}
