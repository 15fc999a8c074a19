/* What a drive finds, along a line or over a surface. Lengths are local metres, and angles are
 * radians. */
#ifndef CHECK_RESULT_H
#define CHECK_RESULT_H

#include "lib/base/array.h"
#include "lib/check/surface/passage.h"

/* Backward is the vehicle turned round, driving nose first from the other end. */
enum sweep_direction { SWEEP_FORWARD, SWEEP_BACKWARD, SWEEP_DIRECTIONS };

/* A body as it stands along a line. Both angles are positive nose up. */
struct side_pose {
    struct vector axle; /* the centre of its rear or only wheel, or the middle of its tandem */
    double pitch, bogie;
};

/* One measure at one moment of a drive: a gap, a step or an angle. */
struct finding {
    double value; /* a gap is INFINITY if there is nothing on that side, and NaN with no pose */
    double limit; /* of a step or an angle */
    uint32_t body;
    struct vector3 on_body, on_site; /* as the core has them; along a line, z is 0 */

    enum sweep_direction direction;
    double station;  /* the rear axle's along a line, or the distance gone over a surface */
    double progress; /* on the drive's course, if it has one */
    struct side_pose bodies[MAX_BODIES]; /* along a line */
};

/* Start from zero, and free the items. So too for the lists below. */
struct findings {
    struct finding *items;
    size_t count, capacity;
};

/* Where a gap is under its margin. Those less than a sixteenth of a wheelbase apart may be one. */
struct stretch {
    struct finding worst;
    double from, to;               /* stations, in rising order */
    double ground_from, ground_to; /* along a line, the ground that had the least gap meanwhile */
};

/* The gaps on one side. */
struct gaps {
    struct finding least;
    struct stretch *items; /* in the order of driving */
    size_t count, capacity;
};

/* What stops the vehicle. The finding's value is the step, the angle or the slide sideways. */
struct stop {
    enum stop_cause cause;
    enum passage_angle angle;
    struct finding at;
};

/* One direction. */
struct drive {
    enum sweep_direction direction;
    enum verdict verdict;
    struct gaps gaps[GAP_SIDES];
    struct findings climbs; /* the steps that are too high, in the order of driving */
    struct stop stranding;  /* where a wheel first hangs in the air. Gaps near it are sampled */
    struct stop stop;       /* the reason, if it is blocked */

    /* The greatest of each angle, or -INFINITY if it is not measured. The pitch keeps its sign. */
    struct finding peaks[PASSAGE_ANGLES];

    /* If wanted: how much higher the undersides must sit on the wheels to keep the margin all the
     * way. INFINITY if a wheelbase more than the margin is not enough. */
    double lift;

    struct course course; /* of a passage, with the progress that the vehicle reached */
    double reached;
};

/* A drive that has found nothing yet. */
struct drive drive_empty(enum sweep_direction direction);
void drives_free(struct drive drives[SWEEP_DIRECTIONS]);

/* Fills in a drive by the surface's search, over the drive's own course. It has no verdict unless
 * `off`, the progress at which it leaves the surface, is INFINITY. */
bool drive_passage(struct drive *drive, const struct passage_request *request, double *off,
                   struct diagnostics *diagnostics);

/* A moment of a drive's course, with no measure. Its place is under the front axle, at no level. */
struct finding drive_moment(const struct drive *drive, double progress);

/* The same with a gap that was measured there. */
struct finding drive_gap(const struct drive *drive, double progress, struct passage_gap gap);

/* For a passage's request, with diagnostics as the context. */
bool tell_progress(void *diagnostics, double share);

/* Between the core's space and the plane of a line. */
static inline struct vector side_of(struct vector3 point) {
    return (struct vector){point.x, point.y};
}

static inline struct vector3 in_space(struct vector point) {
    return (struct vector3){point.x, point.y, 0};
}

/* Start from zero, and free the points. One that is NaN breaks the line. */
struct polyline {
    struct vector *points;
    size_t count, capacity;
};

static inline void polyline_add(struct polyline *line, struct vector point) {
    ARRAY_FIT(line->points, line->capacity, line->count + 1);
    line->points[line->count++] = point;
}

#endif
