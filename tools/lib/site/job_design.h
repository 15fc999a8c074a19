/* Ground that is designed, not measured. */
#ifndef SITE_JOB_DESIGN_H
#define SITE_JOB_DESIGN_H

#include "lib/site/job.h"

/* A profile's grades and curves, at the file's own stations. Plain points come as PVIs with no
 * curves, unrounded if the job kept them so. False if memory runs out. */
bool job_alignment(const struct job *job, struct alignment *alignment);

/* A step of job_load: fills the job's profile from its formula, and gives its request both ends. */
bool job_follow_formula(struct job *job, struct diagnostics *diagnostics);

#endif
