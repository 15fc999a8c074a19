/* Poses from elsewhere, in the columns of `trundle place`. */
#ifndef COMPARE_POSE_FILE_H
#define COMPARE_POSE_FILE_H

#include "compare/trailers.h"
#include "options/shared.h"

/* Rounded to Q16.16, in the job's local coordinates. */
struct claimed_pose {
    size_t line;
    trundle_q48 position;
    struct judge_claim claim;
    struct trailer_claim trailers;
};

struct pose_file {
    char *name;
    struct claimed_pose *rows;
    size_t count, capacity; /* at least one row */
};

/* Fills a zeroed pose_file. Free it either way. */
bool pose_file_read(struct pose_file *poses, const char *path, const struct job *job);
void pose_file_free(struct pose_file *poses);

#endif
