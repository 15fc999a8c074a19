/* A job is a rig on a site: what a user asked for, loaded and prepared for the core.
 *
 *     struct job job;
 *     if (!job_load(&job, &request, &diagnostics))
 *         return false;
 *     ...
 *     job_free(&job);
 *
 * Scenes, positions and poses are *local*: the file's own coordinates less the origin. */
#ifndef SITE_JOB_H
#define SITE_JOB_H

#include "lib/base/json.h"
#include "lib/read/pose_table.h"
#include "lib/read/profile.h"
#include "lib/site/loaded_surface.h"
#include "lib/site/request.h"

#include <trundle/surface_train.h>

/* ---- What several jobs can share ---- */

struct site {
    struct request request;        /* of which only the ground counts */
    struct loaded_surface surface; /* if the request borrows it */
    struct source source;          /* the same */
    struct diagnostics notes;
};

/* For checks that share a ceiling along a line: reads its file into `ceiling`, which starts from
 * zero, so that a pipe can serve them all. Close that site's source either way. */
bool request_keep_ceiling(struct request *request, struct site *ceiling,
                          struct diagnostics *diagnostics);

struct loaded_rig {
    struct rig rig;
    struct diagnostics notes;
};

/* ---- The job ---- */

/* The inputs before their rounding to Q16.16. */
struct unrounded {
    double radius, front_radius, wheelbase, track;
    struct {
        double amplitude, wavenumber, phase;
    } waves[TRUNDLE_MAX_WAVES];
    struct vector *points; /* local; one for each of the scene's, if keep_unrounded_points */
};

/* On a surface it points into itself, so it is not to be copied. */
struct job {
    struct request request; /* request.from.given and so on; request.by; request.solver */
    struct rig *rig;
    char *ground_name;          /* printable: a file's name, or "0.5 sin(x)" */
    char *vehicle_name;         /* printable: the rig's name */
    const struct unit *unit;    /* of results */
    int64_t origin_x, origin_y; /* whole metres, of stations and of levels */
    struct diagnostics *notes;  /* all that loading had to say; its warnings go with a verdict */

    /* Along a line: */
    trundle_scene *scene;
    trundle_train *train; /* of that scene; its count may be 0 */
    struct unrounded unrounded;
    struct decimal from, to, step; /* at the file's own stations. `at` is both ends */
    uint32_t count;                /* of those positions; at least 1 */

    /* Of a profile: its labels, how it was read and how many points it had, but not the points. */
    struct profile profile;
    trundle_point least, most;  /* the corners of its own points, before any were added */
    q16 start_x;                /* from which distance and spin count; 0 on waves */
    trundle_q48 start_distance; /* to there, along the rear centre's path */
    trundle_point *points;      /* private: what the scene borrows */

    /* On a surface: */
    struct loaded_surface surface;
    trundle_surface_scene surface_scene;
    trundle_surface_train surface_train;
    struct asked_pose *poses; /* those of the request; there may be none */
    size_t pose_count;
    struct plan_lines walls; /* there may be none */
};

/* Several may load at once, on threads of their own. A failure leaves the job empty, and to free an
 * empty one does nothing. */
bool job_load(struct job *job, const struct request *request, struct diagnostics *diagnostics);
void job_free(struct job *job);

/* The same on a site and with a rig that are open already. Without a rig, the request gives it. */
bool job_load_on(struct job *job, const struct site *site, const struct loaded_rig *rig,
                 const struct request *request, struct diagnostics *diagnostics);

/* The one question that picks a solver. All else asks what was picked. */
static inline bool job_is_on_a_line(const struct job *job) {
    return job->scene != NULL;
}

/* Body 0 is the vehicle, and the trailers follow. */
static inline const struct vehicle *job_body(const struct job *job, size_t body) {
    return body == 0 ? &job->rig->vehicle : &job->rig->trailers[body - 1];
}

struct description {
    char text[1024];
};

/* "d.csv: columns 'Chainage' and 'RL', in m; 4 points over 28 m, at levels from 7 to 10 m", or the
 * name of a ground that was not read from a file. */
struct description job_describe(const struct job *job);

/* {file, columns, station_unit, level_unit, points, length, lowest, highest, ends, warnings}, with
 * lengths in the unit of results. All but the warnings are null on waves. */
json_t *job_describe_json(const struct job *job);

/* ---- Along a line ---- */

static inline bool job_has_profile(const struct job *job) {
    return job->scene && job->scene->ground.kind == &trundle_profile_kind;
}

/* Position `index` of `count`: a local x, which fits a q16, or a distance if so asked. */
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

/* A profile's grades and curves, at the file's own stations. Plain points come as PVIs with no
 * curves, unrounded if the job kept them so. False if memory runs out. */
bool job_alignment(const struct job *job, struct alignment *alignment);

/* A prepared scene on the heap, for a caller that changes the job's. It copies the waves and the
 * underside, and borrows a profile's points. NULL if the core refuses or memory runs out. */
trundle_scene *scene_create(const trundle_ground *ground, const trundle_vehicle *vehicle,
                            struct diagnostics *diagnostics);

/* Hangs the rig's trailers, if it has any, from the scene's vehicle. Borrows both. */
trundle_train *train_create(const trundle_scene *scene, const struct rig *rig,
                            struct diagnostics *diagnostics);

/* These take NULL too. */
void scene_destroy(trundle_scene *scene);
void train_destroy(trundle_train *train);

/* ---- On a surface ---- */

/* Replaces the job's poses by those of a table. */
bool job_read_poses(struct job *job, struct source *source, struct diagnostics *diagnostics);

/* An east or a north that was typed, in the unit of the surface's file. */
double job_coordinate(const struct job *job, struct given_length given);

/* From east and north in the unit of the surface's file. */
struct vector job_own_point(const struct job *job, const double *east_and_north);

/* The local placement of an asked pose. False if it is too far away to have one. */
bool job_placement(const struct job *job, const struct asked_pose *asked,
                   trundle_placement *placement);

enum standing_status {
    STANDING_OK,
    STANDING_STEEP, /* no pose was found, or a trailer cannot reach the ground */
    STANDING_OFF    /* a wheel or a body is beyond the edge, or over a missing height */
};

/* The rest means nothing unless the status is STANDING_OK. */
struct standing {
    enum standing_status status;
    trundle_surface_pose car;
    trundle_surface_trailer_pose trailers[TRUNDLE_MAX_TRAILERS];
    bool has_clearance; /* some body has an underside */
    q16 clearance;      /* the least of all the bodies' */
};

/* The trailers are in line with the car if `trailer_headings` is NULL. */
void stand_at(const struct job *job, const trundle_placement *placement,
              const q16 *trailer_headings, struct standing *standing);

void stand_as_asked(const struct job *job, const struct asked_pose *asked,
                    struct standing *standing);

/* ---- The steps of job_load ---- */

bool job_load_line(struct job *job, struct diagnostics *diagnostics);
bool job_load_surface(struct job *job, struct diagnostics *diagnostics);

/* Along a line, once there is a scene, and `from` and `to` are the ground's extent. */
bool job_load_positions(struct job *job, struct diagnostics *diagnostics);

#endif
