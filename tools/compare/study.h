/* All that is measured on one job: every method, or else the poses of one file. */
#ifndef COMPARE_STUDY_H
#define COMPARE_STUDY_H

#include "compare/growth.h"
#include "compare/pose_file.h"
#include "compare/trailers.h"

struct comparison {
    const struct job *job;
    const struct pose_file *against; /* or NULL */
    struct contest contest;
    size_t count; /* of positions */

    struct score scores[METHOD_COUNT]; /* in the order of enum method, or the file's alone */
    size_t score_count;
    const struct score *subject;    /* the chosen solver's, or the file's */
    struct trailer_scores trailers; /* behind the subject's poses */

    /* Of methods only. */
    struct series input_rounding; /* the exact pose against that of the unrounded inputs */
    struct growth growth;
};

/* Free it either way. */
bool study_run(struct comparison *study, const struct job *job, const struct pose_file *against);
void study_free(struct comparison *study);

/* Those of the methods or the file, and then the trailers'. NULL past the last. */
const struct score *study_score(const struct comparison *study, size_t index);

trundle_q48 study_position(const struct comparison *study, size_t index);

#endif
