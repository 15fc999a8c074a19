/* The report of a check: the same findings, words, text and JSON on every kind of site.
 *
 * check_run (report.c) asks the site's kind to search (on_line.c or on_surface.c). That fills in a
 * `drive` for each direction, and the worst of those is the verdict. words.c puts the findings in
 * phrases, for text.c, json.c, batch.c and the drawings of lib/sheet. Lengths are local metres. */
#ifndef CHECK_REPORT_H
#define CHECK_REPORT_H

#include "lib/check/phrase.h"
#include "lib/check/trip.h"

struct grade_breach {
    enum grade_rule rule;
    double from, to; /* stations; the same for a single change of grade */
    double grade;    /* the size of the steepest grade or greatest change; INFINITY at a wall */
};

/* Start from zero, and free `items`. */
struct grade_breaches {
    struct grade_breach *items;
    size_t count, capacity;
};

enum { REPORT_MAX_INPUTS = 5 };

/* It borrows its job, and points into itself. */
struct report {
    const struct job *job;
    const struct check_kind *kind;
    struct report_units units;

    /* What was checked. */
    double from, to; /* stations */
    double margins[GAP_SIDES];
    double max_step; /* the least of the wheels' limits */
    struct {
        const char *heading;
        char *says;
    } inputs[REPORT_MAX_INPUTS]; /* how each was read */
    size_t input_count;
    json_t *read;           /* the same, for a script */
    struct phrase assumed;  /* the limits that nobody gave; may be empty */
    bool names_directions;  /* since more than one could have been meant */
    enum gap_side foremost; /* the side that a clear verdict speaks of */

    /* What was found. */
    enum verdict verdict;
    struct drive drives[SWEEP_DIRECTIONS];
    size_t drive_count;
    struct grade_breaches breaches;
    double lift;                 /* the greatest of the drives' */
    struct diagnostics warnings; /* its notes are all that must stand beside the verdict */

    /* What the search was given, for drawings and for a fix. Along a line: */
    struct sweep_request request;
    trundle_point *ceiling, *longer_ground; /* which the request borrows */
    /* On a surface: */
    struct trip trip;
};

/* What differs between a line and a surface. */
struct check_kind {
    bool (*search)(struct report *report, struct diagnostics *diagnostics);
    /* "6.000 m", which a sentence leads into with `point_noun`; or "east 1.000 m, north 2.000 m" */
    struct phrase (*point_phrase)(const struct report *report, const struct finding *at);
    const char *point_noun;
    /* "the rear axle at 3.000 m", or "the front axle at east ..., 12.300 m along the path" */
    struct phrase (*pose_phrase)(const struct report *report, const struct finding *at);
    /* "rear axle at 3.000 m", or "12.300 m along the path" */
    struct phrase (*moment_phrase)(const struct report *report, const struct finding *at);
    const char *traveller; /* what a station is that of */
    json_t *(*place_json)(const struct report *report, const struct finding *at);
};

extern const struct check_kind check_along_a_line, check_on_a_surface;

/* The request as a check must load it. */
struct request request_for_check(struct request request);

/* `diagnostics` gets the error, or the notes that are new. Several may run at once. After a failure
 * there is nothing to free. */
bool check_run(struct report *report, const struct job *job, struct diagnostics *diagnostics);
void check_free(struct report *report);

/* Loads a job and checks it. The report owns the job, and is for trundle_report_free; or NULL. */
struct report *check_request(const struct request *request, struct diagnostics *diagnostics);

/* The drive with the least gap on a side, and that gap. Forward wins a tie. */
const struct drive *report_closest(const struct report *report, enum gap_side side);

static inline const struct finding *report_least(const struct report *report, enum gap_side side) {
    return &report_closest(report, side)->gaps[side].least;
}

static inline bool report_fails(const struct report *report, enum gap_side side) {
    return report_closest(report, side)->gaps[side].count > 0;
}

/* The greatest of an angle over the drives; -INFINITY if it is not measured. */
const struct finding *report_peak(const struct report *report, enum passage_angle angle);

static inline bool report_measures(const struct report *report, enum passage_angle angle) {
    return isfinite(report_peak(report, angle)->value);
}

/* The first that is blocked, or NULL. */
const struct drive *report_blocked(const struct report *report);

/* The side that the verdict speaks of. */
enum gap_side report_side(const struct report *report);

/* How the input under a heading was read, or NULL. */
const char *report_input(const struct report *report, const char *heading);

/* ---- For the kinds ---- */

#define NOTICEABLE 1e-3 /* m: a smaller effect on a gap is not worth a warning */

void report_add_input(struct report *report, const char *heading, const char *format, ...)
    PRINTF_LIKE(3);

bool report_has_grade_rules(const struct report *report);

/* Adds the places where a profile breaks the rules on grades. Rounding to Q16.16 never breaks a
 * rule, and cutting a segment up never hides a breach. */
bool grades_check(const struct polyline *profile, const struct check_settings *settings,
                  struct grade_breaches *breaches, struct diagnostics *diagnostics);

/* Along a line, these give the sweep's request its ceiling and its range. After the sweep, the
 * third fails if the rig never came under the ceiling, and warns of what is odd. */
bool ceiling_load(struct report *report, struct diagnostics *diagnostics);
bool range_choose(struct report *report, struct diagnostics *diagnostics);
bool ceiling_confirm(const struct report *report, struct diagnostics *diagnostics);

/* Moves an end of a profile out along its own grade. False if it has none, or there is no room. */
bool carry_on(trundle_point *end, trundle_point inner, double distance);

/* Along a line: warns where the verdict comes from the model, and not from the user's ground. */
bool causes_explain(const struct report *report, struct diagnostics *diagnostics);

/* Adds the ground under a straight line in plan, exactly, as distances along it and heights. */
void cut_surface(const trundle_surface_scene *scene, struct segment line, double first_distance,
                 struct polyline *section);

/* The core's box round a line in plan. */
trundle_box box_round(struct segment line);

/* ---- Words ---- */

const char *direction_name(enum sweep_direction direction);
const char *angle_name(enum passage_angle angle);

/* "nose", "belly", "tail", "roof" or "side"; and in a train, "trailer's tail". */
const char *part_name(const struct report *report, enum gap_side side, const struct finding *gap);
struct phrase part_phrase(const struct report *report, enum gap_side side,
                          const struct finding *gap);

/* ", driving forward", where that needs saying. */
struct phrase driving_phrase(const struct report *report, enum sweep_direction direction);

/* "a wheel", or in a train "the trailer's wheel". */
struct phrase wheel_phrase(const struct report *report, uint32_t body);

/* "87.7 mm under the tail" */
struct phrase finding_phrase(const struct report *report, enum gap_side side,
                             const struct finding *gap);

/* "31.2° of 35.0°", or "31.2°" where there is no limit. For tipping, it is the margin. */
struct phrase peak_phrase(const struct report *report, enum passage_angle angle);

/* "a crest of 25.0 % at station 6.000 m; the limit is 12.5 %" */
struct phrase breach_phrase(const struct report *report, const struct grade_breach *breach);

/* The limits on a surface that nobody gave, if there are any. */
struct phrase assumed_phrase(const struct job *job);

/* The verdict's reason in a sentence. */
struct phrase reason_phrase(const struct report *report);

/* The extra ride height that is needed. */
struct phrase lift_phrase(const struct report *report);

/* ---- Text and JSON ---- */

void report_write_text(const struct report *report, FILE *out);

/* The whole document, or all but its lists of places. Each is NULL if memory is short. */
json_t *report_json(const struct report *report);
json_t *report_summary_json(const struct report *report);

#endif
