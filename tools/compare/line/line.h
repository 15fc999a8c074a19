/* What the parts of the judge along a line share. */
#ifndef COMPARE_LINE_H
#define COMPARE_LINE_H

#include "compare/study.h"
#include "lib/check/line/sweep.h"
#include "verify/newton/newton.h"

/* ---- The methods under test, behind one call: methods.c ---- */

enum line_method {
    METHOD_FAST,
    METHOD_BISECT,
    METHOD_NEWTON,
    METHOD_FLOAT,
    METHOD_DOUBLE,
    METHOD_SCAN,
    METHOD_UNMENDED,
    METHOD_IDEAL, /* the exact pose rounded to float. It is measured only far from the origin */
    METHOD_COUNT,
    /* A score may also be of these. */
    METHOD_FILE,
    METHOD_LINKAGE,
    METHOD_TRAILER,
    METHOD_ROUNDING
};

extern const struct score line_methods[METHOD_COUNT];

/* One scene, in the form that each method and the reference take. */
struct contest {
    struct job job; /* borrows all that it points at */
    trundle_odometer odometer;
    struct newton_scene newton;
    struct textbook_double_scene in_double;
    struct reference *model;
    void *float_points, *double_points;
};

/* On the job's own scene, or on one like it. Close it either way. */
bool contest_open(struct contest *contest, const struct job *job, trundle_scene *scene);
void contest_close(struct contest *contest);

/* What the job's positions mean. */
enum reference_by meaning_of(const struct job *job);

/* The reference for the inputs as they were given. NULL if memory is short. */
struct reference *create_unrounded_model(const struct job *job);

/* One method's go at one position. */
struct attempt {
    const struct reference_pose *exact;
    double contact; /* where the textbook starts */
    trundle_status status;
    trundle_pose pose; /* from the core alone */
    struct judge_claim claim;
    uint32_t rounds;
};

/* The textbook needs a rear contact. Finding one is not the method, so is not timed or counted.
 * `exact` must outlive the attempt. */
struct attempt attempt_prepare(struct contest *contest, int method,
                               const struct reference_pose *exact);
void attempt_run(struct contest *contest, int method, struct attempt *attempt);

/* Both at once. */
struct judge_claim attempt_at(struct contest *contest, int method,
                              const struct reference_pose *exact);

/* Adds a point for each round: its number, and how many LSB its trial front wheel was from the
 * wheelbase. The fast solver's answer, which it works out with no trial, is one more. */
void attempt_trace(struct contest *contest, int method, const struct reference_pose *exact,
                   GArray *misses);

enum { GROWTH_STEPS = 8 };

extern const int32_t growth_distances[GROWTH_STEPS]; /* m */

/* Finds each method's worst error at each distance from the origin. Waves are measured there, and a
 * profile's few metres about `x` are moved there, if they fit. */
bool growth_measure(const struct study *study, double x);

/* ---- The judge ---- */

#define HAIR 1e-10 /* m */
#define CLIFF 100  /* a slope */

/* The columns of `trundle place`. A y follows its x. After the car's come each trailer's, then the
 * clearance, and then any middle wheel's. */
enum { AT, REAR = 1, FRONT = 3, CONTACTS = 5, PITCH = 9, SPINS = 10, TRAILERS = 12 };
enum { TRAILER_PITCH = 2, TRAILER_SPIN, TRAILER_BOGIE, TRAILER_COLUMNS };
enum { MIDDLE_CONTACT = 2, BOGIE = 4 };
enum { WORD_OK, WORD_WALL, WORD_UNREACHABLE, WORD_OUT_OF_REACH, WORD_STEEP };

struct exact_train {
    struct reference *car;
    struct reference_trailer trailers[TRUNDLE_MAX_TRAILERS];
};

/* Positions are taken a few at a time, so that a method can be timed alone. */
struct line_batch {
    size_t count;
    struct position_marks *marks[BATCH];
    struct reference_pose exact[BATCH], unrounded[BATCH];
    struct attempt attempts[BATCH];
};

struct line_state {
    struct line_batch batch;
    struct contest contest;
    struct exact_train given, rounded;
    size_t first_trailer;                     /* of the scores */
    double spin_slack;                        /* m */
    double growth[MOST_SCORES][GROWTH_STEPS]; /* LSB, or NaN */
    bool has_linkage;
    size_t middle; /* the first of that wheel's columns, or 0 */
    struct sideways sideways;
};

static inline struct line_state *line_of(const struct study *study) {
    return study->state;
}

static inline const struct exact_train *train_of(const struct study *study) {
    return study->is_rounded ? &line_of(study)->rounded : &line_of(study)->given;
}

/* A wheel's ground, and its columns. One that it lacks is 0. */
struct judged_wheel {
    struct reference *model; /* NULL past the last wheel */
    double way;              /* -1 on a trailer's mirrored ground */
    size_t centre, contact, spin;
};

/* The rear, the front, any middle one, and then the trailers'. */
struct judged_wheel wheel_numbered(const struct study *study, size_t number);

void mark_finding(struct pose_mark *mark, const struct judge_finding *finding);

static inline struct vector point_given(struct given_point point) {
    return (struct vector){decimal_to_double(point.x), decimal_to_double(point.y)};
}

bool mark_line(const struct study *study, size_t first, size_t count, struct position_marks *marks);

struct judge_claim claim_of_row(const struct study *study, size_t index);

/* The exact pose at a score's worst position. */
struct reference_pose worst_pose(const struct study *study, const struct score *score);

/* For a chart: a position at the file's own stations, in the unit of results. */
double position_shown(const struct job *job, double position);
struct number_text position_text(const struct job *job, double position);

void chart_line(const struct study *study);

/* ---- Rockers, bogies and tandems: linkage.c ---- */

struct linked_body {
    struct reference_body body;
    double bogie;
};

bool job_has_linkage(const struct job *job);

/* After the contest is open. */
bool linkage_open(struct study *study);

/* Fills the centres of a row from the core. */
enum standing_status linkage_place(const struct study *study, double position, double *row);

/* Marks a row's centres, and returns the body that fits them best. */
struct linked_body linkage_mark(const struct study *study, double position, const double *row,
                                struct position_marks *marks);

#endif
