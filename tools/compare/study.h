/* The one pipeline: take positions, mark each method's pose at each against the exact one, add the
 * marks up, and hold them to the limit. A judge knows the geometry, along a line or on a surface.
 */
#ifndef COMPARE_STUDY_H
#define COMPARE_STUDY_H

#include "compare/logbook.h"
#include "lib/place/place.h"
#include "verify/reference/reference.h"

enum { MOST_SCORES = 9 + TRUNDLE_MAX_TRAILERS, BATCH = 128 };

/* What is measured of a pose besides its error. Lengths are in LSB. */
enum measurement {
    /* A score keeps the worst of these, */
    MEASURE_TANGENCY,
    MEASURE_DEPTH,
    MEASURE_SHAPE, /* along a line, the wheelbase */
    MEASURE_CLEARANCE,
    MEASURE_TOTAL_ERROR, /* against the pose for the unrounded inputs */
    /* and the sum of these. */
    MEASURE_ROUNDS,
    MEASURE_SECONDS,
    MEASURE_SINKS,
    MEASURE_OTHER_ROOTS,
    MEASURE_REFUSALS,
    MEASURE_OK,
    MEASURE_STEEP,
    MEASURE_OFF,
    MEASURE_BROKEN_PROMISES,
    MEASURE_COUNT
};

/* One method at one position. Whatever was not measured is NaN. */
struct pose_mark {
    double error; /* LSB: the worst centre coordinate */
    double measures[MEASURE_COUNT];
    const char *fault; /* what is wrong at any limit, or NULL */
};

struct position_marks {
    bool is_void; /* the file's row is not finite, so there is nothing to judge */
    struct pose_mark of[MOST_SCORES];
    double misses[MOST_COLUMNS]; /* m or rad: how far each value in the file's row is from right */
    double abscissa;             /* for the chart of errors */
};

/* One method's marks, added up. */
struct score {
    const char *name, *about;
    unsigned readers;
    int method;    /* the judge's own number for it */
    bool is_gated; /* it is the core's or the file's, and so held to the limit */
    bool is_part;  /* of the first score, or of its inputs */

    float *errors; /* for each position */
    size_t count, worst_index, fault_index;
    double worst, mean, percentiles[101];
    double measures[MEASURE_COUNT];
    const char *fault; /* the first */
};

struct column_score {
    double worst; /* m or rad */
    size_t worst_index, failures;
};

struct study {
    const struct job *job;
    struct results *results;
    const struct study_judge *judge;
    void *state; /* the judge's */

    /* The columns of `trundle place`, its keys first, and with --against, the file's rows. */
    struct logbook log;
    bool has_file;
    size_t key_count;
    double *asked; /* the keys of each position that the options ask for */
    size_t asked_count, missing, first_missing;
    double reach; /* m: a row this near to a position is that position's */

    size_t count;    /* of the file's rows, or else of the positions */
    bool is_rounded; /* exact is for the inputs as rounded to Q16.16, and not as given */
    struct score scores[MOST_SCORES];
    size_t score_count, subject;
    struct column_score columns[MOST_COLUMNS];
    float *abscissae;
};

struct study_judge {
    /* Names the columns, and adds the scores and the positions. It is closed either way. */
    bool (*open)(struct study *study);
    void (*close)(struct study *study);
    /* Marks up to BATCH positions. Unless the study is rounded, only the file's rows need be. */
    bool (*mark)(const struct study *study, size_t first, size_t count,
                 struct position_marks *marks);
    /* "2.00000 m" or "2.00000,-3.00000". */
    struct number_text (*place_text)(const struct study *study, const double *keys);
    /* Adds its own fields to each score's record, and its own tables to the results. */
    bool (*summarise)(struct study *study);
    /* Called if there is a page, and any position. */
    void (*chart)(const struct study *study);
};

extern const struct study_judge line_judge, surface_judge;

/* False after trouble. A failed gate is among the results. */
bool study_run(const struct study_judge *judge, const struct job *job, struct results *results);

/* ---- For a judge ---- */

/* Makes room for the keys of so many positions, which the caller fills. */
bool study_ask(struct study *study, size_t count);

/* An angle may be out by the limit, in radians, and by what the limit allows over its lever. */
void study_add_angle(struct study *study, const char *prefix, const char *name,
                     enum column_role role, q16 lever);

/* The lever of a bogie's angle. */
static inline q16 bogie_length(const trundle_vehicle *car) {
    return car->tandem ? car->tandem : MIN(car->middle_axle, car->wheelbase - car->middle_axle);
}

/* Does nothing if no reader of this run would see it. */
void study_add_score(struct study *study, struct score score);

/* Of a position, or of the file's row, whose other values follow them. */
const double *study_keys(const struct study *study, size_t index);

/* As the exact pose takes it. */
double study_key(const struct study *study, size_t index, size_t key);

/* m: how far from exact a centre may be. */
double study_tolerance(const struct study *study);

/* A derived value is right if it lies among those that the row's centres allow. An empty span
 * allows anything, and any other span allows no empty value. */
double span_miss(struct plot_range span, double value);
void clear_spans(struct plot_range spans[MOST_COLUMNS]);

/* Sets the misses of some centres to their distances from `exact`, scaled so that the greatest is
 * the error, in LSB. That differs only where exact is not the one right pose, or is NaN. */
void share_error(double *misses, const double *claimed, const double *exact, size_t count,
                 double error);

static inline float in_float(double value) {
    volatile float rounded = (float)value; /* GCC 12 can vectorise several roundings into none */
    return rounded;
}

/* ---- In words: summary.c ---- */

/* The gate, the verdict, the records and the tables that both judges have. */
void study_summarise(struct study *study);

/* How the centres' errors are spread, and where. */
void study_chart(const struct study *study, struct plot_axis abscissa);

/* A count, or the worst, under its name. */
void record_measure(struct record *record, const char *name, const struct score *score,
                    enum measurement which);

#define ERROR_COLUMNS                                                                              \
    "method:|max_error_lsb:worst LSB|mean_error_lsb:mean LSB|p99_error_lsb:99% LSB|"               \
    "max_error_um:worst um|mean_error_um:mean um|p99_error_um:99% um"

#endif
