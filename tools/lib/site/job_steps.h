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

/* Fills the job's profile from its formula, and gives its request both ends. */
bool job_follow_formula(struct job *job, struct diagnostics *diagnostics);

/* Loads the surface, and the poses that are asked for on it. */
bool job_load_surface(struct job *job, struct diagnostics *diagnostics);

#endif
