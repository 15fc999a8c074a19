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

enum { LEAST_TABLE = 4, MOST_TABLE = 65536 };

struct number_format {
    char name[16];
    int bits;
    int fraction;     /* of a Q format */
    int digits;       /* of a float's significand; 0 for a Q format */
    int least_power;  /* of two, in a float that is normal */
    bool rounds_down; /* a Q format's products and quotients */
};

struct number_format q_format(int whole, int fraction, bool rounds_down);

/* "q8.8", "half", "float" or "double". */
bool format_parse(const char *text, bool rounds_down, struct number_format *format);

/* The nearest number that the format has. */
double format_nearest(const struct number_format *format, double value);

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

/* A survey takes about so many of the positions, and the worst one. */
enum { SURVEY = 200, USUAL_TABLE = 1024 };

struct lab_position {
    double position, x; /* as it was asked, and as the port takes it */
    struct judge_claim exact;
};

struct lab {
    const struct job *job;
    struct results *results;
    double limit; /* LSB, or NaN */
    bool by_contact, rounds_down;
    struct reference_input scene; /* as it was given, with only the points that matter */
    GArray *points;
    struct lab_position *positions;
    size_t count;
};

/* The port in one format and with one table, at some of the positions. Errors are in LSB. */
struct port_run {
    struct number_format format;
    uint32_t table;
    double worst, total;
    size_t worst_index, overflows, overflow_index;
    struct port_outcome overflow; /* the first */
};

/* Takes every `stride`th position that has a pose. Close it either way. */
bool lab_open(struct lab *lab, const struct job *job, struct results *results, uint32_t stride);
void lab_close(struct lab *lab);

/* At all the positions, or with a worst one to add, at a survey of them. `errors` is NULL, or gets
 * that of each position. */
struct port_run run_port(const struct lab *lab, struct number_format format, uint32_t table,
                         const size_t *worst, double *errors);

static inline bool will_do(const struct lab *lab, const struct port_run *run) {
    return run->overflows == 0 && !(run->worst > lab->limit);
}

/* The most that each source alone moves the pose, and last, the error that is left with none. */
void split_error(const struct lab *lab, const struct port_run *run, double parts[SOURCE_COUNT + 1]);

/* The fewest bits that will do, and then the smallest of the tables. Errors do not fall steadily,
 * so it tries every format that could be better. False if there is none. */
bool find_format(const struct lab *lab, const GArray *tables, struct port_run *best);

/* ---- Its error against fraction bits, the table's size and the position: charts.c ---- */

void lab_add_charts(const struct lab *lab, const struct port_run *subject);

#endif
