/* The judge on a surface: its columns, its rows and its results. */
#include "compare/surface/surface.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_LOCK 0.6 /* rad, for a vehicle that states none */

enum { USUAL_SAMPLES = 1000 };

static const char *const words[] = {"ok", "steep", "off", NULL};

static struct number_text place_text(const struct study *study, const double *keys) {
    const struct loaded_surface *surface = &study->job->surface;
    trundle_q48 x = llround(keys[EAST] * Q16_ONE);
    trundle_q48 z = llround(-keys[NORTH] * Q16_ONE);
    struct number_text place = surface_east_text(surface, x, z);
    text_append(place.text, sizeof place.text, ",%s", surface_north_text(surface, x, z).text);
    return place;
}

/* ---- Opening ---- */

static void name_point(struct study *study, const char *prefix, enum column_role role,
                       double leeway) {
    const struct loaded_surface *surface = &study->job->surface;
    const struct unit *unit = surface->file.system.is_in_degrees ? unit_metre : surface->unit;
    logbook_add_column(&study->log, prefix, "east",
                       (struct log_column){"", role, unit, leeway, .is_east = true});
    logbook_add_column(&study->log, prefix, "north",
                       (struct log_column){"", role, unit, .leeway = leeway});
    if (role != COLUMN_KEY) {
        logbook_add_column(&study->log, prefix, "elevation",
                           (struct log_column){"", role, surface->elevation_unit, leeway,
                                               .origin = (double)surface->origin_elevation});
    }
}

static void name_columns(struct study *study, struct surface_state *state, size_t wheel_count) {
    const struct loaded_surface *surface = &study->job->surface;
    const trundle_vehicle *car = &study->job->surface_scene.vehicle;
    const trundle_surface_train *train = &study->job->surface_train;
    struct logbook *log = &study->log;
    *log = (struct logbook){
        .word_column = "status", .words = words, .placed_words = 1, .surface = surface};
    name_point(study, "", COLUMN_KEY, 1);
    study_add_angle(study, "", "heading", COLUMN_KEY, 0);
    study_add_angle(study, "", "steer", COLUMN_OPTIONAL_KEY, 0);
    for (uint32_t i = 0; i < train->count && i < TRUNDLE_MAX_TRAILERS; i++) {
        study_add_angle(study, trailer_names[i], "_heading", COLUMN_OPTIONAL_KEY, 0);
    }
    study->key_count = log->width;
    logbook_add_column(log, "", "elevation",
                       (struct log_column){"", COLUMN_DERIVED, surface->elevation_unit, 1,
                                           .origin = (double)surface->origin_elevation});
    enum column_role of_bogies = wheel_count > 4 ? COLUMN_DERIVED : COLUMN_OPTIONAL;
    study_add_angle(study, "", "pitch", COLUMN_DERIVED, car->wheelbase);
    study_add_angle(study, "", "roll", COLUMN_DERIVED, car->track);
    study_add_angle(study, "", "twist", car->pivot.y ? COLUMN_OPTIONAL : COLUMN_DERIVED,
                    car->track / 2);
    study_add_angle(study, "", "rocker", car->pivot.y ? COLUMN_DERIVED : COLUMN_OPTIONAL,
                    car->wheelbase);
    study_add_angle(study, "", "bogie_left", of_bogies, bogie_length(car));
    study_add_angle(study, "", "bogie_right", of_bogies, bogie_length(car));
    logbook_add_column(log, "", "step",
                       (struct log_column){"", COLUMN_DERIVED, surface->unit, .leeway = 3});
    study_add_angle(study, "", "tip_margin", COLUMN_DERIVED, MIN(car->track, car->wheelbase) / 2);
    logbook_add_column(log, "", "clearance",
                       (struct log_column){"", COLUMN_DERIVED, surface->unit, .leeway = 3});
    for (uint32_t i = 0; i < train->count && i < TRUNDLE_MAX_TRAILERS; i++) {
        g_autofree char *prefix = g_strconcat(trailer_names[i], "_", NULL);
        name_point(study, prefix, COLUMN_DERIVED, 2 + i); /* with the error of the bodies ahead */
        study_add_angle(study, prefix, "pitch", COLUMN_DERIVED, train->trailers[i].coupling.x / 2);
        study_add_angle(study, prefix, "roll", COLUMN_DERIVED, train->trailers[i].track / 2);
        q16 tandem = train->trailers[i].tandem;
        of_bogies = tandem ? COLUMN_DERIVED : COLUMN_OPTIONAL;
        study_add_angle(study, prefix, "bogie_left", of_bogies, tandem / 2);
        study_add_angle(study, prefix, "bogie_right", of_bogies, tandem / 2);
    }
    state->centres = log->width;
    for (size_t i = 0; i < wheel_count && i < TRUNDLE_MAX_WHEELS; i++) {
        g_autofree char *prefix = g_strconcat(wheel_names[i], "_", NULL);
        name_point(study, prefix, COLUMN_CENTRE, 1);
    }
    state->contacts = log->width;
    for (size_t i = 0; i < wheel_count && i < TRUNDLE_MAX_WHEELS; i++) {
        g_autofree char *prefix = g_strconcat(wheel_names[i], "_contact_", NULL);
        name_point(study, prefix, COLUMN_DERIVED, 3);
    }
}

static void add_scores(struct study *study, const struct surface_state *state) {
    static const char *const bands[] = {"  on slopes up to 1/2", "  up to 1",
                                        "  steeper, or no pose"};
    static const char core[] =
        "The library's solver, in Q16.16. It is what a program gets from trundle_surface_place.";
    static const char trailer[] =
        "The wheels of that trailer. They are judged from the rounded hitch that holds it.";
    const struct score peers[] = {
        {"fast", core, study->has_file ? FOR_PEOPLE : 0, .method = METHOD_CORE},
        {"newton-float",
         "Newton's method in 32-bit float, at the poses with no steer on slopes up to 1/2.",
         state->newton_lacks ? 0 : FOR_PEOPLE, .method = METHOD_NEWTON},
        {"ideal float", "The exact pose rounded to float, which no float code beats.", FOR_PEOPLE,
         .method = METHOD_IDEAL},
        {"fitted-plane",
         "The usual shortcut: it fits a plane to the heights under the wheels, and puts the wheels "
         "on that. It is in double, so all its error is the method's.",
         study->has_file ? 0 : FOR_ALL, .method = METHOD_PLANE}};
    study_add_score(study, (struct score){study->has_file ? "against" : "fast",
                                          study->has_file ? "The poses in the file." : core,
                                          FOR_ALL, METHOD_SUBJECT, .is_gated = true});
    for (size_t i = 0; i < COUNT_OF(bands); i++) {
        study_add_score(study, (struct score){bands[i], NULL, FOR_PEOPLE, METHOD_BAND + (int)i,
                                              .is_part = true});
    }
    uint32_t trailers = study->has_file ? 0 : study->job->surface_train.count;
    for (uint32_t i = 0; i < trailers && i < TRUNDLE_MAX_TRAILERS; i++) {
        study_add_score(study, (struct score){trailer_names[i], trailer, FOR_ALL, METHOD_TRAILER,
                                              .is_gated = true});
    }
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        study_add_score(study, peers[i]);
    }
}

static const char *what_newton_lacks(const struct study *study) {
    const trundle_surface_scene *scene = &study->job->surface_scene;
    const trundle_vehicle *car = &scene->vehicle;
    if (scene->mesh || car->tyre_width > 0 || car->suspension) {
        return scene->mesh ? "triangles" : car->suspension ? "this suspension" : "tyres with width";
    }
    if (car->radius == 0 || trundle_front_radius(car) != car->radius) {
        return "knife edges or unequal wheels";
    }
    return study->has_file || study->job->pose_count > 0 ? NULL : "the steering of seeded poses";
}

static void seed_keys(const struct study *study, unsigned short seed[3], double *keys) {
    const trundle_box *box = &study->job->surface.bounds;
    struct given_angle max_steer = study->job->rig->vehicle.sizes.max_steer;
    double lock = max_steer.given ? lesser(max_steer.radians, M_PI / 2 - 1e-4) : USUAL_LOCK;
    keys[EAST] =
        metres_of(box->west) + erand48(seed) * metres_of((trundle_q48)box->east - box->west);
    keys[NORTH] =
        -metres_of(box->north) - erand48(seed) * metres_of((trundle_q48)box->south - box->north);
    keys[HEADING] = (2 * erand48(seed) - 1) * M_PI;
    keys[STEER] = (2 * erand48(seed) - 1) * lock;
    for (size_t key = TRAILER_HEADINGS; key < study->key_count; key++) {
        keys[key] = keys[HEADING];
    }
}

static bool open_surface(struct study *study) {
    const struct job *job = study->job;
    const trundle_surface_scene *scene = &job->surface_scene;
    struct surface_state *state = study->state = g_new0(struct surface_state, 1);
    name_columns(
        study, state,
        stance_of_vehicle(exact_surface_of(scene), &scene->vehicle, (struct vector){0, 0}, 0, 0)
            .wheel_count);
    state->newton_lacks = what_newton_lacks(study);
    add_scores(study, state);
    if (!state->newton_lacks && (results_readers(study->results) & FOR_PEOPLE)) {
        state->heights = calloc((size_t)scene->map.columns * scene->map.rows, sizeof(float));
        if (!state->heights) {
            return fail("out of memory");
        }
        newton_surface_load(&state->newton, &scene->map, &scene->vehicle, state->heights);
    }
    uint32_t samples = study->results->choices->samples;
    if (!study_ask(study, job->pose_count || study->has_file ? job->pose_count
                          : samples                          ? samples
                                                             : USUAL_SAMPLES)) {
        return false;
    }
    unsigned short seed[3] = {1, 2, 3};
    for (size_t i = 0; i < study->asked_count; i++) {
        double *keys = &study->asked[i * study->key_count];
        if (job->pose_count == 0) {
            seed_keys(study, seed, keys);
            continue;
        }
        const struct asked_pose *asked = &job->poses[i];
        struct vector plan = surface_to_plan(&job->surface, asked->own);
        memcpy(keys, (double[]){plan.x, plan.y, asked->heading, asked->steer},
               TRAILER_HEADINGS * sizeof *keys);
        memcpy(keys + TRAILER_HEADINGS, asked->trailer_headings,
               job->surface_train.count * sizeof *keys);
    }
    return true;
}

static void close_surface(struct study *study) {
    struct surface_state *state = study->state;
    free(state->heights);
    g_free(state);
}

/* ---- Results ---- */

static void add_fields(const struct study *study, const struct score *score,
                       struct record *record) {
    static const char *const names[] = {"worst_east", "worst_north", "worst_heading",
                                        "worst_steer"};
    const double *keys = score->count ? study_keys(study, score->worst_index) : NULL;
    bool is_known =
        keys && isfinite(keys[EAST] + keys[NORTH] + keys[HEADING]) && !isinf(keys[STEER]);
    g_auto(GStrv) place = g_strsplit(is_known ? place_text(study, keys).text : ",", ",", 2);
    for (size_t key = EAST; key <= STEER; key++) {
        double angle = !is_known          ? 0
                       : isnan(keys[key]) ? study->job->request.surface.steer.radians
                                          : keys[key];
        record_number(record, names[key], "%s",
                      !is_known       ? ""
                      : key < HEADING ? place[key]
                                      : wide_text(llround(angle * Q16_ONE), unit_metre).text);
    }
    record_measure(record, "max_depth_lsb", score, MEASURE_DEPTH);
    record_measure(record, "max_shape_lsb", score, MEASURE_SHAPE);
    record_measure(record, "max_clearance_lsb", score, MEASURE_CLEARANCE);
    record_measure(record, "ok", score, MEASURE_OK);
    record_measure(record, "steep", score, MEASURE_STEEP);
    record_measure(record, "off", score, MEASURE_OFF);
    record_measure(record, "broken_promises", score, MEASURE_BROKEN_PROMISES);
}

static bool summarise_surface(struct study *study) {
    const struct surface_state *state = study->state;
    struct results *results = study->results;
    for (size_t i = 0; i < study->score_count; i++) {
        add_fields(study, &study->scores[i], results->records->pdata[i]);
    }
    g_autoptr(GString) note = g_string_new(
        "On slopes over 1, the error is how far a pose is from resting in the right shape.");
    if (state->newton_lacks) {
        g_string_append_printf(note, "\nnewton-float has no row, since it cannot model %s.",
                               state->newton_lacks);
    }
    results_table(results, "Error of the centres, against exact", results->records,
                  ERROR_COLUMNS "|worst_east:east|worst_north:north", note->str);
    results_table(
        results, "Statuses, and the worst of each residual", results->records,
        "method:|ok:ok|steep:steep|off:off|sinks:sink|max_tangency_lsb:resting "
        "LSB|max_shape_lsb:shape LSB|max_clearance_lsb:clearance LSB",
        "Resting is a wheel's distance from the ground, and shape is that of the linkage.\n"
        "A pose sinks if a wheel is deeper than the library promises.");
    return true;
}

static struct vector shown_at(const struct study *study, size_t index) {
    const double *keys = study_keys(study, index);
    struct vector3 shown =
        surface_shown(&study->job->surface, (struct vector3){keys[EAST], 0, -keys[NORTH]});
    return (struct vector){shown.x, shown.y};
}

static void chart_surface(const struct study *study) {
    static const struct plot_style styles[] = {{PLOT_BLUE, 2, .label = "placed"},
                                               {PLOT_GREY, 1.4, .label = "off or steep"},
                                               {PLOT_RED, 4, .label = "fails"}};
    const struct score *score = &study->scores[study->subject];
    const char *unit = surface_coordinate_unit(&study->job->surface);
    struct chart chart = {"The poses",
                          "Each dot is the middle of a rear axle.",
                          {"East", .unit = unit},
                          {"North", .unit = unit},
                          .aspect = PLOT_TRUE_SCALE};
    for (size_t kind = 0; kind < COUNT_OF(styles); kind++) {
        GArray *dots = chart_series(&chart, SERIES_DOTS, styles[kind]);
        for (size_t i = 0; i < study->count; i++) {
            double error = score->errors[i];
            bool fails = isinf(error) || error > study->results->choices->max_error;
            if (kind == (fails ? 2 : isnan(error) ? 1 : 0)) {
                series_add_point(dots, shown_at(study, i));
            }
        }
    }
    if (isfinite(score->worst)) {
        chart_callout(&chart, shown_at(study, score->worst_index), "worst pose", PLOT_RED);
    }
    results_chart(study->results, &chart);
    study_chart(study, (struct plot_axis){.name = "Steepest slope under the vehicle, up to 2"});
}

const struct study_judge surface_judge = {open_surface, close_surface,     mark_surface,
                                          place_text,   summarise_surface, chart_surface};
