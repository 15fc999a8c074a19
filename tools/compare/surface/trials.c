#include "compare/surface/trials.h"

#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/read/table.h"

#include <stdlib.h>
#include <strings.h>

#define USUAL_LOCK 0.6 /* rad, for a vehicle that states none */

static q16 rounded(double value) {
    return (q16)llround(value * Q16_ONE);
}

static bool add(struct surface_trials *trials, struct surface_trial trial,
                struct diagnostics *diagnostics) {
    return ARRAY_PUSH(trials->items, trials->capacity, trials->count, trial) ||
           diag_no_memory(diagnostics);
}

void trials_free(struct surface_trials *trials) {
    free(trials->items);
}

/* ---- Chosen ---- */

static trundle_placement seeded_placement(const struct job *job, unsigned short state[3]) {
    const trundle_height_map *map = &job->surface_scene.map;
    struct given_angle max_steer = job->rig->vehicle.sizes.max_steer;
    double lock = max_steer.given ? lesser(max_steer.radians, M_PI / 2 - 1e-4) : USUAL_LOCK;
    double x = (double)map->x + erand48(state) * (map->columns - 1) * (double)map->spacing;
    double z = (double)map->z + erand48(state) * (map->rows - 1) * (double)map->spacing;
    double heading = (2 * erand48(state) - 1) * M_PI;
    double steer = (2 * erand48(state) - 1) * lock;
    return (trundle_placement){rounded(x * 0x1p-32), rounded(z * 0x1p-32), rounded(heading),
                               rounded(steer)};
}

bool trials_choose(struct surface_trials *trials, const struct job *job, size_t count,
                   struct diagnostics *diagnostics) {
    bool added = true;
    for (size_t i = 0; added && i < job->pose_count; i++) {
        struct surface_trial trial = {0};
        added = job_placement(job, &job->poses[i], &trial.placement)
                    ? add(trials, trial, diagnostics)
                    : diag_fail(diagnostics, "pose %zu is off the surface: %s", i + 1,
                                surface_explain_miss(&job->surface, job->poses[i].own).text);
    }
    trials->are_seeded = job->pose_count == 0;
    unsigned short state[3] = {1, 2, 3};
    for (size_t i = 0; added && trials->are_seeded && i < count; i++) {
        added = add(trials, (struct surface_trial){.placement = seeded_placement(job, state)},
                    diagnostics);
    }
    return added;
}

/* ---- Read ---- */

enum { EAST, NORTH, HEADING, STEER, STATUS, CLEARANCE, CENTRES, COLUMNS = CENTRES + 12 };

static const char *const column_names[COLUMNS] = {"east",
                                                  "north",
                                                  "heading",
                                                  "steer",
                                                  "status",
                                                  "clearance",
                                                  "rear_left_east",
                                                  "rear_left_north",
                                                  "rear_left_elevation",
                                                  "rear_right_east",
                                                  "rear_right_north",
                                                  "rear_right_elevation",
                                                  "front_left_east",
                                                  "front_left_north",
                                                  "front_left_elevation",
                                                  "front_right_east",
                                                  "front_right_north",
                                                  "front_right_elevation"};

static bool find_columns(struct table *table, struct field fields[COLUMNS]) {
    for (int i = 0; i < COLUMNS && !table->failed; i++) {
        fields[i] = (struct field){.what = column_names[i],
                                   .kind = i == STATUS ? FIELD_TEXT : FIELD_NUMBER,
                                   .column = table_find(table, column_names[i]),
                                   .is_optional = i > HEADING};
        if (fields[i].column == NO_COLUMN && (i <= HEADING || i >= CENTRES)) {
            return table_fail(table, "no header names the column '%s', as trundle place does",
                              column_names[i]);
        }
    }
    return !table->failed && table_use(table, fields, COLUMNS);
}

static double number_in(const struct field *field) {
    return field->is_present ? decimal_to_double(field->written) : NAN;
}

/* From the unit of results to the core's x and z. */
static bool read_plan(struct table *table, const struct loaded_surface *surface,
                      const struct field *east, q16 *x, q16 *z) {
    struct vector own = {number_in(east), number_in(east + 1)};
    if (isnan(own.x + own.y)) {
        return table_fail(table, "a pose that is ok needs its %s and %s", east[0].what,
                          east[1].what);
    }
    return surface_to_local(surface, scaled(own, unit_in_metres(surface->unit)), x, z) ||
           table_fail(table, "%s, %s is nowhere near the surface", east[0].what, east[1].what);
}

static bool read_centres(struct table *table, const struct loaded_surface *surface,
                         const struct field *fields, struct stance_claim *claim) {
    for (int wheel = 0; wheel < 4; wheel++) {
        const struct field *east = &fields[CENTRES + 3 * wheel];
        trundle_point3 centre;
        double y = number_in(east + 2) * unit_in_metres(surface->elevation_unit) -
                   (double)surface->origin_elevation;
        if (!read_plan(table, surface, east, &centre.x, &centre.z)) {
            return false;
        }
        if (!(fabs(y) < metres_of(Q16_MAX))) {
            return table_fail(table, "%s is missing, or nowhere near the surface", east[2].what);
        }
        centre.y = rounded(y);
        claim->centres[wheel] = stance_point_of(centre);
    }
    double clearance = number_in(&fields[CLEARANCE]) * unit_in_metres(surface->elevation_unit);
    claim->clearance = round(clearance * Q16_ONE) / Q16_ONE;
    return true;
}

static bool read_status(struct table *table, const struct field *field, trundle_status *status) {
    const char *word = field->is_present ? field->text : "ok";
    *status = strcasecmp(word, "steep") == 0 ? TRUNDLE_STEEP : TRUNDLE_OK;
    *status = strcasecmp(word, "off") == 0 ? TRUNDLE_OFF_SURFACE : *status;
    return is_one_of(word, "ok steep off") ||
           table_fail(table, "the status is '%.20s', not ok, steep or off", word);
}

static bool read_trial(struct table *table, const struct loaded_surface *surface,
                       const struct field *fields, double steer, struct surface_trial *trial) {
    *trial = (struct surface_trial){.line = table->line, .claim.clearance = NAN};
    double heading = number_in(&fields[HEADING]);
    steer = fields[STEER].is_present ? number_in(&fields[STEER]) : steer;
    if (!(fabs(heading) < metres_of(Q16_MAX) && fabs(steer) <= metres_of(TRUNDLE_MAX_STEER + 1))) {
        return table_fail(table, "the heading and the steer are in radians, the steer up to pi/2");
    }
    trial->placement.heading = rounded(heading);
    trial->placement.steer = rounded(steer);
    return read_plan(table, surface, &fields[EAST], &trial->placement.x, &trial->placement.z) &&
           read_status(table, &fields[STATUS], &trial->claim.status) &&
           (trial->claim.status != TRUNDLE_OK ||
            read_centres(table, surface, fields, &trial->claim));
}

bool trials_read(struct surface_trials *trials, const struct job *job, const char *path,
                 double steer, struct diagnostics *diagnostics) {
    struct source source;
    if (!source_open(&source, path, diagnostics)) {
        return false;
    }
    text_copy_printable(trials->file, sizeof trials->file, source.name);
    struct read_options options = {0};
    struct field fields[COLUMNS];
    struct table table;
    bool read = table_open(&table, &source, &options, diagnostics) && find_columns(&table, fields);
    while (read && table_next(&table)) {
        struct surface_trial trial;
        read = read_trial(&table, &job->surface, fields, steer, &trial) &&
               add(trials, trial, diagnostics);
    }
    read = read && !table.failed &&
           (trials->count > 0 || table_fail(&table, "there are no poses under the header"));
    table_close(&table);
    source_close(&source);
    return read;
}
