/* A trip is all that a job on a surface gives a passage: its walls and ceiling, its margins and
 * limits, and the course of its path or its poses. */
#ifndef CHECK_TRIP_H
#define CHECK_TRIP_H

#include "lib/check/line/sweep.h"
#include "lib/site/job.h"

/* It borrows the job, and points into itself. */
struct trip {
    const struct job *job;
    struct passage passage;               /* with no course */
    struct plan_lines path;               /* empty unless the request has one */
    const struct loaded_surface *ceiling; /* or NULL */

    struct walls *walls; /* this and the rest are private */
    struct loaded_surface own_ceiling;
    trundle_surface_scene ceiling_scene;
};

/* Free it either way. */
bool trip_open(struct trip *trip, const struct job *job, struct diagnostics *diagnostics);
void trip_free(struct trip *trip);

/* The course of the path, or else of the job's poses. Free it either way. */
bool trip_lay(const struct trip *trip, enum sweep_direction direction, struct course *course,
              struct diagnostics *diagnostics);

/* Fails if a body is wholly inside a polygon of the walls. */
bool trip_may_start(const struct trip *trip, const struct course_pose *start,
                    struct diagnostics *diagnostics);

/* Whether a closed wall has one point inside it and the other outside. */
bool walls_part(const struct plan_lines *walls, struct vector a, struct vector b);

/* With the job's margins and the rig's limits. Progress goes to `diagnostics`, which may be NULL,
 * as may the course. */
struct passage_request trip_request(const struct trip *trip, const struct course *course,
                                    struct diagnostics *diagnostics);

/* A pose as users give it, as a row of east, north, heading and each trailer's heading. */
void trip_pose_row(const struct job *job, const struct course_pose *pose,
                   double row[2 + MAX_BODIES]);

/* A table for --poses, so finely written that even a trailer that is backed ends where it did. */
void poses_write(FILE *out, const struct job *job, const struct course_pose *poses, size_t count);

/* Fails unless each body has the height that a ceiling needs. */
bool rig_has_heights(const struct job *job, struct diagnostics *diagnostics);

/* The counterpart along a line: the job's rig as the sweep takes it. */
struct sweep_train sweep_train_of(const struct job *job);

/* A setting as the core will see it. */
static inline double rounded_metres(struct given_length length) {
    return metres_of(decimal_to_q16(length.metres));
}

#endif
