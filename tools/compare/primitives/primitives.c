#include "primitives.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "options/message.h"
#include "options/progress.h"
#include "report.h"

#define QUICK_SAMPLE 300000U
#define DEEP_SAMPLE 30000000U
#define EVERY_INPUT (UINT64_C(1) << 32)

static struct finding examine(const struct routine *subject, bool exhaustive) {
    struct finding found = {.subject = subject};
    if (exhaustive && subject->sweepable) {
        found.ours = measure(subject, every_input, EVERY_INPUT);
    } else {
        found.ours = measure(subject, sampled_input, exhaustive ? DEEP_SAMPLE : QUICK_SAMPLE);
    }
    evaluator *peer = peer_of(subject);
    if (peer != NULL) {
        found.has_peer = true;
        found.peer_small = measure_peer(subject, peer, small_input, QUICK_SAMPLE / 3);
        found.peer_anywhere = measure_peer(subject, peer, sampled_input, QUICK_SAMPLE);
    }
    progress_end();
    return found;
}

static void name_failure(const struct finding *found) {
    const struct routine *subject = found->subject;
    struct routine_input in = found->ours.first_failure;
    char text[OPERANDS_TEXT_SIZE];
    note("%s is wrong on %" PRIu64 " inputs; in LSB, %s(%s) gives %.11g for %.5f", subject->name,
         found->ours.failures, subject->name, operands_text(subject, in, text), subject->call(in),
         subject->exact(in));
}

int primitives_run(const struct primitives_options *options, FILE *out) {
    const struct routine *const lists[] = {arithmetic_routines, slope_routines};
    const struct report_format *format = options->csv ? &primitives_csv : &primitives_table;
    uint32_t broken_count = 0;
    format->head(out);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        /* Each row shows as it is ready, and no more are measured once they cannot be written. */
        for (const struct routine *subject = lists[i];
             subject->name && fflush(out) == 0 && !ferror(out); subject++) {
            struct finding found = examine(subject, options->exhaustive);
            format->row(out, &found);
            if (found.ours.failures > 0) {
                name_failure(&found);
                broken_count++;
            }
        }
    }
    if (format->foot != NULL) {
        format->foot(out, broken_count);
    }
    if (fflush(out) != 0 || ferror(out)) {
        note("cannot write the results: %s", strerror(errno));
        return EXIT_TROUBLE;
    }
    return broken_count == 0 ? EXIT_DONE : EXIT_CHECK_FAILED;
}
