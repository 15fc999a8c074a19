/* The steps of job_load. */
#ifndef SITE_JOB_STEPS_H
#define SITE_JOB_STEPS_H

#include "lib/site/job.h"

/* Sets the job's origin, ground name and unrounded ground, and `from` and `to` to the ground's
 * extent. `waves` is where the ground keeps its waves. */
bool job_load_ground(struct job *job, trundle_wave waves[TRUNDLE_MAX_WAVES], trundle_ground *ground,
                     struct diagnostics *diagnostics);

/* Sets `from`, `to`, `step` and `count`, once there is a scene. */
bool job_load_positions(struct job *job, struct diagnostics *diagnostics);

#endif
