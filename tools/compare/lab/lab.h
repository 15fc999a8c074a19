/* The precision lab: the plain port in any number format, on the user's own scene. */
#ifndef COMPARE_LAB_H
#define COMPARE_LAB_H

#include "compare/results.h"
#include "verify/reference/reference.h"

/* For --numbers. False after trouble. */
bool lab_run(const struct job *job, struct results *results);

/* Adds the charts of the plain port about Q16.16 to another comparison's page. */
bool lab_chart(const struct job *job, struct results *results);

/* ---- The plain port, on simulated numbers: simulation.c ---- */

enum { LEAST_TABLE = 4, USUAL_TABLE = 1024, MOST_TABLE = 65536 };

struct number_format {
    char name[16];
    int bits;
    int fraction;     /* of a Q format */
    int digits;       /* of a float's significand; 0 for a Q format */
    int least_power;  /* of two, in a float that is normal */
    bool rounds_down; /* a Q format's products and quotients */
};

extern const struct number_format double_format;

struct number_format q_format(int whole, int fraction, bool rounds_down);

/* "q8.8", "half", "float" or "double". */
bool format_parse(const char *text, bool rounds_down, struct number_format *format);

/* The nearest number that the format has, and how far apart its numbers are there. */
double format_nearest(const struct number_format *format, double value);
double format_step(const struct number_format *format, double value);

/* Where error comes from. */
enum error_source { INPUTS, TABLE, DERIVATIVE, ROOT, BISECTION, SOURCE_COUNT };

#define ALL_SOURCES ((1U << SOURCE_COUNT) - 1)

struct port_outcome {
    struct judge_claim claim;
    const char *overflow; /* the first quantity that did not fit, or NULL */
    double overflow_x;    /* where, if it is a point of the ground; otherwise NaN */
};

struct simulation;

/* Only the sources that have their bit set work in the format, and the rest in double. It has no
 * table until one is set. A profile's points must reach past the wheels. */
struct simulation *simulation_open(const struct reference_input *scene,
                                   const struct number_format *format, unsigned sources);
void simulation_set_table(struct simulation *simulation, uint32_t size);
void simulation_close(struct simulation *simulation);

/* The pose whose rear wheel touches the waves at x, or else has its centre there. Threads may share
 * a simulation. */
struct port_outcome simulation_place(const struct simulation *simulation, bool by_contact,
                                     double x);

/* ---- Its runs on the user's scene: runs.c ---- */

struct lab_position {
    double position, x; /* as it was asked, and as the port takes it */
    struct judge_claim exact;
};

struct lab_positions {
    struct lab_position *items;
    size_t count;
    bool are_paired; /* each two round to one number */
};

struct lab {
    const struct job *job;
    struct results *results;
    double limit; /* LSB, or NaN */
    bool by_contact, rounds_down;
    bool looks_between;           /* there is a limit to meet over a whole range, and no --step */
    struct reference *model;      /* of the inputs as they were given */
    struct reference_input scene; /* the same, with only the points that matter */
    struct vector *points;
    struct lab_positions all, survey; /* of those asked for that have a pose; and a few of them */
    size_t capacity;
};

/* The port in one format and with one table, at some positions. Errors are in LSB. */
struct port_run {
    struct number_format format;
    uint32_t table;
    double worst, mean;
    size_t overflows;
    struct port_outcome overflow; /* the first */
    struct lab_position worst_at, overflow_at;
};

/* Close it either way. */
bool lab_open(struct lab *lab, const struct job *job, struct results *results);
void lab_close(struct lab *lab);

/* It lasts until the next. */
struct lab_positions survey_with(const struct lab *lab, struct lab_position extra);

/* `series` is NULL, or a chart's, which gets each error. */
struct port_run run_port(const struct lab *lab, struct number_format format, uint32_t table,
                         struct lab_positions positions, GArray *series);

static inline bool will_do(const struct lab *lab, const struct port_run *run) {
    return run->overflows == 0 && !(run->worst > lab->limit);
}

/* It passes, but might not at other positions. */
static inline bool is_near_limit(const struct lab *lab, const struct port_run *run) {
    return will_do(lab, run) && 2 * run->worst > lab->limit;
}

/* At all the positions. If that is near the limit, then perhaps between them too. */
struct port_run run_closely(const struct lab *lab, struct number_format format, uint32_t table);

/* The most that each source alone moves the pose, and last, the error that is left with none. */
void split_error(const struct lab *lab, const struct port_run *run, double parts[SOURCE_COUNT + 1]);

/* The fewest bits that will do, and then the first of the tables, which must rise. Errors do not
 * fall steadily, so it tries every format that could be better. False if there is none. */
bool find_format(const struct lab *lab, const GArray *tables, struct port_run *best);

/* ---- Its error against fraction bits, the table's size and the position: charts.c ---- */

void lab_add_charts(const struct lab *lab, const struct port_run *subject);

#endif
