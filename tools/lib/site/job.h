/* A request, loaded: the prepared scene and the positions to visit.
 *
 *     struct job job;
 *     if (!job_load(&job, &request, &diagnostics))
 *         return false;
 *     for (uint32_t i = 0; i < job.count; i++)
 *         status = job_place(&job, &odometer, job_position(&job, i), NULL, &pose);
 *     job_free(&job);
 *
 * The scene, positions and poses are *local*: the file's own coordinates less the origin. */
#ifndef SITE_JOB_H
#define SITE_JOB_H

#include "lib/base/vector.h"
#include "lib/read/profile.h"
#include "lib/site/request.h"
#include "lib/site/scenes.h"

/* The inputs before their rounding to Q16.16. */
struct unrounded {
    double radius, front_radius, wheelbase, track;
    struct {
        double amplitude, wavenumber, phase;
    } waves[TRUNDLE_MAX_WAVES];
    struct vector *points; /* local; one for each of the scene's, if keep_unrounded_points */
};

struct job {
    struct request request; /* request.from.given and so on; request.by; request.solver */
    trundle_scene *scene;
    trundle_train *train;       /* of that scene; its count may be 0 */
    int64_t origin_x, origin_y; /* whole metres; 0 on waves, and on profiles near 0 */
    const struct unit *unit;    /* of results */
    char *ground_name;          /* printable: a file's name, or "0.5 sin(x)" */
    char *vehicle_name;         /* printable: the rig's name */
    struct rig *rig;
    struct unrounded unrounded;
    struct diagnostics *notes; /* all that loading had to say; its warnings go with a verdict */

    /* Of a profile: its labels, how it was read and how many points it had, but not the points. */
    struct profile profile;
    trundle_point least,
        most; /* the corners of its own points, before any were added at the ends */
    trundle_q48 start_distance; /* along the rear centre's path, from an added end to `least` */

    /* Positions, at the file's own stations, with defaults filled in. `at` is both ends. */
    struct decimal from, to, step;
    uint32_t count; /* at least 1 */

    trundle_point *points; /* private: what the scene borrows */
};

/* Several may load at once, on threads of their own. After a failure there is nothing to free. */
bool job_load(struct job *job, const struct request *request, struct diagnostics *diagnostics);
void job_free(struct job *job);

/* Whether the request names a ground, so that the classic wave does not stand in for one. */
bool request_has_ground(const struct request *request);

bool job_has_profile(const struct job *job);

/* Position `index` of `count`: a local x, which fits a q16, or a distance if the request says so.
 */
trundle_q48 job_position(const struct job *job, uint32_t index);
double job_position_unrounded(const struct job *job, uint32_t index);

/* Places the car as the request says. The odometer and observer may be NULL. */
trundle_status job_place(const struct job *job, trundle_odometer *odometer, trundle_q48 position,
                         const trundle_observer *observer, trundle_pose *pose);

/* Says why the car cannot be placed at this position, and returns false. */
bool job_explain_position(const struct job *job, trundle_q48 position, trundle_status status,
                          struct diagnostics *diagnostics);

/* From the file's own metres to local values, rounded. */
trundle_q48 job_local_x(const struct job *job, struct decimal station);
trundle_q48 job_local_y(const struct job *job, struct decimal elevation);
trundle_q48 job_local_position(const struct job *job, struct decimal position);

/* From local values to text, at the file's own stations and in the unit of results. */
struct number_text job_x_text(const struct job *job, trundle_q48 x);
struct number_text job_y_text(const struct job *job, trundle_q48 y);
struct number_text job_position_text(const struct job *job, trundle_q48 position);
struct number_text job_length_text(const struct job *job, trundle_q48 length);

/* The same as numbers, for plots, from local metres. */
double job_x_shown(const struct job *job, double x);
double job_y_shown(const struct job *job, double y);
double job_length_shown(const struct job *job, double metres);

#endif
