/* What a user asks for, and the one table of settings that fills it. The options of the programs
 * and the keywords of Python are both rows of that table. */
#ifndef SITE_REQUEST_H
#define SITE_REQUEST_H

#include "lib/base/vector.h"
#include "lib/read/source.h"
#include "lib/site/rig.h"

enum { BY_CENTRE, BY_CONTACT, BY_DISTANCE };
enum { SOLVER_FAST, SOLVER_BISECT };
enum { ENDS_LEVEL, ENDS_EXTEND };

/* The usual is both ways along a line, and forward over a surface. */
enum { DRIVE_USUAL, DRIVE_FORWARD, DRIVE_BACKWARD, DRIVE_BOTH };

/* A sag is a rise in the grade, and a crest a fall, whichever way one drives. */
enum grade_rule { RULE_GRADE, RULE_SAG, RULE_CREST, GRADE_RULES };

struct grade_limit {
    bool given;
    double grade; /* rise over run */
};

/* Numbers in place of a file. There are none if the count is 0. */
struct given_rows {
    const double *values;
    size_t count, width;
};

struct wave_request {
    struct decimal amplitude, wavenumber, phase;
};

struct surface_request {
    const char *name; /* of a file or a built-in */
    const char *poses;
    struct given_rows pose_rows;
    struct given_angle heading, steer;
};

/* Where a check drives, and what it must meet. */
struct check_settings {
    int direction;
    struct given_length margin, headroom, side_margin;
    struct grade_limit grades[GRADE_RULES];
    struct given_length transition;
    const char *path, *walls, *ceiling, *ceiling_columns;
    struct given_rows path_rows, wall_rows;
    bool enclosed;
    const struct site *ceiling_site; /* in place of its file */
};

struct map_settings {
    uint32_t headings; /* 0 for every heading */
    int value;         /* worst, best or share */
};

struct given_pose {
    struct given_length east, north;
    struct given_angle heading;
};

struct route_settings {
    struct given_pose from, to;
    bool no_reverse;
};

struct drawing_settings {
    const char *path;          /* NULL if no drawing is wanted */
    const char *title, *paper; /* or NULL */
    struct vector ratio;       /* N of 1:N, along and up; 0 to choose */
};

/* Start from zero. It borrows all that it points to. */
struct request {
    uint32_t purposes; /* of the settings that it takes: TRUNDLE_FOR_SITE and so on */

    /* The ground: one of these, or none for the classic wave, or for level ground among walls. */
    struct wave_request waves[TRUNDLE_MAX_WAVES];
    uint32_t wave_count;
    const char *profile, *formula;
    struct surface_request surface;

    struct read_options format;
    int ends;

    struct rig_request vehicle;

    struct given_length at, from, to, step;
    struct given_length at_north; /* on a surface, where `at` is the east */
    struct given_rows stations; /* positions in any order, of which `from` and `to` are the ends */
    int by, solver;
    bool no_spin; /* for place */
    const struct unit *output_unit;

    struct check_settings check;
    struct map_settings map;
    struct route_settings route;
    struct drawing_settings drawing;

    /* Not settings: a program may set these before job_load. The first two are in memory already,
     * and take the place of the profile's file and the surface's. */
    const struct source *source;
    const struct loaded_surface *loaded_surface;
    bool turns_round;  /* the vehicle will face both ways */
    bool follows_feet; /* with no output_unit, stations in feet give results in feet */
    bool keep_unrounded_points;
    bool limits_repeats;    /* refuse a long run of steps that are finer than an LSB */
    uint32_t default_count; /* with no step, take at least this many positions; 0 for 0.1 m */
};

/* Whether it names a ground, so that no other stands in for one. */
bool request_has_ground(const struct request *request);

/* Whether the ground has two dimensions: a surface, or the level ground among walls. */
bool request_has_surface(const struct request *request);

/* Whether it gives --at, --poses, --heading or --steer. */
static inline bool request_has_pose(const struct request *request) {
    const struct surface_request *surface = &request->surface;
    return request->at.given || surface->poses || surface->heading.given || surface->steer.given;
}

static inline bool request_has_ceiling(const struct request *request) {
    return request->check.ceiling || request->check.ceiling_site;
}

/* Its format, for any of the files that go with a surface. */
struct read_options request_read_options(const struct request *request);

/* Those that suit any table, for a ceiling along a line. */
struct read_options ceiling_read_options(const struct request *request);

/* Refuses settings that contradict one another, or that would have no effect. */
bool request_agrees(const struct request *request, struct diagnostics *diagnostics);

/* ---- The table ---- */

struct setting {
    const char *name;  /* without dashes. NULL starts a group, whose title is the help */
    const char *value; /* as help shows it, such as "FILE" or "csv|json"; NULL for a flag */
    const char *help;
    bool (*parse)(const struct setting *setting, void *target, const char *text,
                  struct diagnostics *diagnostics);
    size_t offset;     /* of the target, in a request */
    uint32_t purposes; /* of two settings with one name, the first that suits a request counts */
};

/* NULL past the last row. */
const struct setting *setting_at(size_t index);

/* The index of a word in a list such as "csv|json", in any case; or -1. */
int choice_among(const char *choices, const char *word);

#endif
