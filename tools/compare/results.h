/* What trundle-compare is asked for, and what it has to say: a verdict, tables and charts for a
 * person, on the terminal or as one HTML page, and records for a program, as CSV or JSON. */
#ifndef COMPARE_RESULTS_H
#define COMPARE_RESULTS_H

#include "lib/base/text.h"
#include "lib/draw/plot/plot.h"
#include "options/options.h"

#include <glib.h>

#define LSB (1.0 / Q16_ONE) /* m */
#define MICROMETRES_PER_LSB (1e6 * LSB)

enum { AS_TABLE, AS_CSV, AS_JSON };

struct compare_choices {
    int format;
    double max_error; /* LSB; NaN if not given */
    const char *against, *report, *numbers, *tables;
    int rounding;     /* 1 is down; -1 if not given */
    uint32_t samples; /* on a surface; 0 if not given */
    bool primitives, exhaustive;
};

/* ---- Records: the rows of every table ---- */

enum { FOR_PEOPLE = 1, FOR_PROGRAMS = 2, FOR_ALL = 3 };

struct record {
    unsigned readers;
    const char *about; /* what the row is, for the page; may be NULL */
    size_t count;
    struct record_field {
        char name[40], text[96], shown[96]; /* the last is for people */
        bool is_words;
    } fields[40];
};

/* Appends an empty one to an array that frees it. */
GPtrArray *records_new(void);
struct record *record_new(GPtrArray *records, unsigned readers, const char *about);

/* A figure is shown to people in three digits, and NaN is none. A number is shown as it is written,
 * and so are words, which are never the user's own. A format of NULL leaves a number out. */
void record_figure(struct record *record, const char *name, int decimals, double value);
void record_number(struct record *record, const char *name, const char *format, ...) PRINTF_LIKE(3);
void record_words(struct record *record, const char *name, const char *words);

/* Three significant digits or more. The others take LSB: "8.43 micrometres", "0.55 LSB (8.43 ...)".
 */
struct number_text figure_text(double value);
struct number_text length_text(double error);
struct number_text error_text(double error);

/* ---- The results ---- */

struct results {
    const struct compare_choices *choices;
    GString *title, *verdict; /* the verdict is one sentence */
    GPtrArray *failures;      /* a line each; any makes the exit status 1 */
    GPtrArray *records;       /* for CSV and JSON; all have the same fields */
    GString *text, *html;     /* private */
    const char *trouble;
};

void results_open(struct results *results, const struct compare_choices *choices);
void results_close(struct results *results);

/* Those whom this run writes for. */
unsigned results_readers(const struct results *results);

void results_fail(struct results *results, const char *format, ...) PRINTF_LIKE(2);

/* "Ground: hump". */
void results_fact(struct results *results, const char *label, const char *format, ...)
    PRINTF_LIKE(3);

/* `columns` picks fields and heads them: "method:|max_error_lsb:worst LSB". A record that has
 * nothing for the second column is left out. */
void results_table(struct results *results, const char *title, const GPtrArray *records,
                   const char *columns, const char *note);

/* Each is false if memory ran out or a chart failed. The stream keeps its own errors. */
bool results_write_page(const struct results *results, FILE *out);
bool results_print(const struct results *results);

/* ---- The page's charts ---- */

enum series_form {
    SERIES_DOTS,
    SERIES_LINE,
    SERIES_DOTTED_LINE,
    SERIES_GROUND,
    SERIES_CALLOUT /* its label points at its one point */
};

/* An axis grows to hold the points, unless it is an x that is given a tight range. */
struct chart {
    const char *title, *caption;
    struct plot_axis x, y;
    enum plot_aspect aspect;
    double least; /* if set, a lower y is drawn at this, for the sake of logarithms */
    double limit; /* if positive, it is marked across the chart */

    size_t count;
    struct chart_series {
        enum series_form form;
        struct plot_style style;
        GArray *points;
    } series[16];
};

/* Starts a series, and returns its points. One that is not finite breaks its line. */
GArray *chart_series(struct chart *chart, enum series_form form, struct plot_style style);

static inline void series_add_point(GArray *points, struct vector point) {
    g_array_append_val(points, point);
}

static inline void series_add(GArray *points, double x, double y) {
    series_add_point(points, (struct vector){x, y});
}

void chart_callout(struct chart *chart, struct vector point, const char *text, uint32_t colour);

/* Adds it to the page, and frees its points. */
void results_chart(struct results *results, struct chart *chart);

#endif
