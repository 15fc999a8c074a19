/* The host library: a rig on a site gives a report. This is its one public header.
 *
 *     trundle_settings_set(context, settings, "surface", "site.tif");    and so on
 *     trundle_site *site = trundle_site_open(context, settings);
 *     trundle_rig *rig = trundle_rig_open(context, settings);
 *     trundle_report *report = trundle_check(context, site, rig, settings);
 *     trundle_report_write(context, report, TRUNDLE_AS_TEXT, stdout);
 *
 * A call that fails returns false or NULL, and leaves the reason in its context. Nothing prints or
 * exits, unless memory is too short even for a handle. Calls may run at once on different
 * contexts, and share sites, rigs and settings.
 *
 * A handle borrows the handles, texts and arrays that it was made from, unless it says otherwise,
 * so free it before them. To free NULL does nothing. Arrays are in row order. East and north count
 * the site's own unit, as in its files; angles are radians, anticlockwise from east. */
#ifndef TRUNDLE_HOST_H
#define TRUNDLE_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef struct diagnostics trundle_context;
typedef struct request trundle_settings;
typedef struct site trundle_site;
typedef struct loaded_rig trundle_rig;
typedef struct placer trundle_placer;
typedef struct report trundle_report;
typedef struct owned_route trundle_route;

/* ---- The context: errors, notes and progress ---- */

/* Long work calls this on the caller's thread, with a share from 0 to 1. False cancels. */
typedef bool trundle_on_progress(void *user, double share);

/* `progress` may be NULL. */
trundle_context *trundle_context_new(trundle_on_progress *progress, void *user);
void trundle_context_free(trundle_context *context);

/* The first error, or "". Messages are printable UTF-8, and name a setting as its option. */
const char *trundle_context_error(const trundle_context *context);

/* NULL past the last. A warning casts doubt on the result; another note only informs. */
const char *trundle_context_note(const trundle_context *context, size_t index, bool *is_warning);

/* ---- Settings: the options of the programs, by name and as text ---- */

enum trundle_purpose {
    TRUNDLE_FOR_SITE = 1,
    TRUNDLE_FOR_RIG = 2,
    TRUNDLE_FOR_PLACE = 4,
    TRUNDLE_FOR_CHECK = 8,
    TRUNDLE_FOR_FIX = 16,
    TRUNDLE_FOR_MAP = 32,
    TRUNDLE_FOR_ROUTE = 64,
    TRUNDLE_FOR_DRAWING = 128,
    TRUNDLE_FOR_VIEW = 256,
    TRUNDLE_FOR_POSITIONS = 512, /* those that placing and checking share */
    TRUNDLE_FOR_KEYS = 1024,     /* of a rig: the keys of a vehicle's file that are no option */
    TRUNDLE_FOR_RANGE = 2048     /* of a site: "from" and "to", for calls that give no others */
};

/* They take only the settings of these purposes, or'ed together. */
trundle_settings *trundle_settings_new(uint32_t purposes);
void trundle_settings_free(trundle_settings *settings);

/* As in "margin" and "20mm". A flag's text is not read. */
bool trundle_settings_set(trundle_context *context, trundle_settings *settings, const char *name,
                          const char *text);

/* Numbers in place of a file. A row of "path" or "walls" is east and north, and a row of NaN parts
 * one wall from the next. A row of "poses" is east, north, heading, and perhaps the steer and the
 * trailers' headings. A row of "at" is one position along a line, in metres. */
bool trundle_settings_set_rows(trundle_context *context, trundle_settings *settings,
                               const char *name, const double *values, size_t count, size_t width);

/* A site, in the ground's own coordinates, in place of the file of a "ceiling". */
void trundle_settings_set_ceiling(trundle_settings *settings, const trundle_site *ceiling);

/* ---- Sites and rigs ---- */

/* A surface is read at once. How much of a profile or a formula is needed depends on the rig, so
 * each call that uses it reads it. */
trundle_site *trundle_site_open(trundle_context *context, const trundle_settings *settings);

/* These copy their arrays, which are in metres. The first row of heights is the north, and NaN is
 * missing; `west` and `south` place the south-west node. A triangle is three points' numbers, from
 * 0. A profile's point is a station and a level, and the settings may give its "ends". */
trundle_site *trundle_site_of_heights(trundle_context *context, const double *heights, size_t rows,
                                      size_t columns, double cell, double west, double south);
trundle_site *trundle_site_of_triangles(trundle_context *context, const double *points,
                                        size_t point_count, const uint32_t *triangles,
                                        size_t triangle_count);
trundle_site *trundle_site_of_profile(trundle_context *context, const trundle_settings *settings,
                                      const double *points, size_t count);
void trundle_site_free(trundle_site *site);

/* Says what was read, and so finds any fault in a profile. The site then keeps the bytes of that
 * file, whatever becomes of it. */
bool trundle_site_describe(trundle_context *context, trundle_site *site, FILE *out);

/* A vehicle and its trailers. It borrows nothing. */
trundle_rig *trundle_rig_open(trundle_context *context, const trundle_settings *settings);
const char *trundle_rig_name(const trundle_rig *rig);
void trundle_rig_free(trundle_rig *rig);

/* ---- Placing ---- */

enum trundle_format { TRUNDLE_AS_TEXT, TRUNDLE_AS_JSON, TRUNDLE_AS_CSV, TRUNDLE_AS_TABLE };

trundle_placer *trundle_placer_open(trundle_context *context, const trundle_site *site,
                                    const trundle_rig *rig, const trundle_settings *settings);
void trundle_placer_free(trundle_placer *placer);

/* The names of the columns that hold numbers, and the words for a status. NULL past the last. */
const char *trundle_placer_column(const trundle_placer *placer, size_t index);
const char *trundle_placer_status(size_t status);

/* Rows for the first `count` of the positions that the settings give. The numbers of each start
 * `stride` after the last's. NaN is empty. */
bool trundle_placer_fill(trundle_context *context, trundle_placer *placer, size_t count,
                         double *numbers, size_t stride, uint8_t *statuses);

/* All of them, as CSV or JSON. */
bool trundle_placer_write(trundle_context *context, trundle_placer *placer,
                          enum trundle_format format, FILE *out);

/* ---- Checking ---- */

trundle_report *trundle_check(trundle_context *context, const trundle_site *site,
                              const trundle_rig *rig, const trundle_settings *settings);
bool trundle_report_is_clear(const trundle_report *report);
void trundle_report_free(trundle_report *report);

/* As text or JSON. A stream keeps its own errors. */
bool trundle_report_write(trundle_context *context, const trundle_report *report,
                          enum trundle_format format, FILE *out);

/* In the format that the name in the setting "plot" ends in. No file of that name is opened. */
bool trundle_report_draw(trundle_context *context, const trundle_report *report,
                         const trundle_settings *settings, FILE *out);

/* Every profile against every vehicle, on all the cores. NULL stands for what the settings give. */
struct trundle_batch {
    const char *const *profiles, *const *vehicles;
    size_t profile_count, vehicle_count;

    size_t failure_count; /* this and the next are results: the verdicts that are not clear */
    size_t error_count;   /* the pairs that could not be checked; their rows say why */
};

/* Writes a row for each pair, as a table, CSV or JSON. The site is that of the settings. */
bool trundle_check_batch(trundle_context *context, const trundle_site *site,
                         const trundle_settings *settings, struct trundle_batch *batch,
                         enum trundle_format format, FILE *out);

/* ---- Maps and routes ---- */

/* It borrows nothing. */
struct trundle_map {
    size_t rows, columns;
    double west, north;           /* of the first node */
    double column_cell, row_cell; /* from one column to the next, and one row */
    float *values;                /* from the north; NaN is no data */
};

/* On all the cores. A note says how many nodes pass. */
struct trundle_map *trundle_map(trundle_context *context, const trundle_site *site,
                                const trundle_rig *rig, const trundle_settings *settings);
void trundle_map_free(struct trundle_map *map);

/* To find no route is no failure: its summary then says why. */
trundle_route *trundle_route_plan(trundle_context *context, const trundle_site *site,
                                  const trundle_rig *rig, const trundle_settings *settings);
const char *trundle_route_summary(const trundle_route *route);
void trundle_route_free(trundle_route *route);

/* Its poses as CSV, and the check that passed that text. The route owns both, and they are NULL if
 * none was found. */
const char *trundle_route_table(const trundle_route *route);
const trundle_report *trundle_route_report(const trundle_route *route);

#endif
