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

#endif
