/* The judge on a surface. */
#include "compare/study.h"

#include "lib/base/parallel.h"
#include "verify/newton/surface.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_LOCK 0.6 /* rad, for a vehicle that states none */

enum { USUAL_SAMPLES = 1000 };
enum { EAST, NORTH, HEADING, STEER, TRAILER_HEADINGS };
enum { WORD_OK, WORD_STEEP, WORD_OFF };
enum {
    METHOD_SUBJECT,
    METHOD_TRAILER,
    METHOD_CORE,
    METHOD_NEWTON,
    METHOD_IDEAL,
    METHOD_PLANE,
    METHOD_BAND
};

/* The columns that follow the keys: these, then each trailer's, then the centres and the contacts.
 */
enum {
    ELEVATION,
    PITCH,
    ROLL,
    TWIST,
    ROCKER,
    BOGIES,
    STEP = BOGIES + 2,
    TIP_MARGIN,
    CLEARANCE,
    TRAILERS
};
enum { TRAILER_PITCH = 3, TRAILER_ROLL, TRAILER_COLUMNS };

static const char *const words[] = {"ok", "steep", "off", NULL};
static const double band_edges[] = {GENTLE_SLOPE, MODERATE_SLOPE};

struct surface_state {
    size_t centres, contacts; /* the first column of each */
    const char *newton_lacks; /* why that peer cannot model this, or NULL */
    struct newton_surface newton;
    float *heights;
};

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

/* An angle may be out by the limit, in radians, and by what the limit allows over its lever. */
static void name_angle(struct study *study, const char *prefix, const char *name,
                       enum column_role role, q16 lever) {
    logbook_add_column(
        &study->log, prefix, name,
        (struct log_column){"", role, .leeway = 1 + (lever > 0 ? 3 / metres_of(lever) : 0)});
}

static void name_columns(struct study *study, struct surface_state *state, size_t wheel_count) {
    static const char *const wheels[] = {"rear_left_",   "rear_right_",  "front_left_",
                                         "front_right_", "middle_left_", "middle_right_"};
    const struct loaded_surface *surface = &study->job->surface;
    const trundle_vehicle *car = &study->job->surface_scene.vehicle;
    const trundle_surface_train *train = &study->job->surface_train;
    struct logbook *log = &study->log;
    *log = (struct logbook){
        .word_column = "status", .words = words, .placed_words = 1, .surface = surface};
    name_point(study, "", COLUMN_KEY, 1);
    name_angle(study, "", "heading", COLUMN_KEY, 0);
    name_angle(study, "", "steer", COLUMN_OPTIONAL_KEY, 0);
    for (uint32_t i = 0; i < train->count && i < TRUNDLE_MAX_TRAILERS; i++) {
        name_angle(study, trailer_names[i], "_heading", COLUMN_OPTIONAL_KEY, 0);
    }
    study->key_count = log->width;
    logbook_add_column(log, "", "elevation",
                       (struct log_column){"", COLUMN_DERIVED, surface->elevation_unit, 1,
                                           .origin = (double)surface->origin_elevation});
    enum column_role of_bogies = wheel_count > 4 ? COLUMN_DERIVED : COLUMN_OPTIONAL;
    q16 bogie =
        car->tandem ? car->tandem : MIN(car->middle_axle, car->wheelbase - car->middle_axle);
    name_angle(study, "", "pitch", COLUMN_DERIVED, car->wheelbase);
    name_angle(study, "", "roll", COLUMN_DERIVED, car->track);
    name_angle(study, "", "twist", car->pivot.y ? COLUMN_OPTIONAL : COLUMN_DERIVED, car->track / 2);
    name_angle(study, "", "rocker", car->pivot.y ? COLUMN_DERIVED : COLUMN_OPTIONAL,
               car->wheelbase);
    name_angle(study, "", "bogie_left", of_bogies, bogie);
    name_angle(study, "", "bogie_right", of_bogies, bogie);
    logbook_add_column(log, "", "step",
                       (struct log_column){"", COLUMN_DERIVED, surface->unit, .leeway = 3});
    name_angle(study, "", "tip_margin", COLUMN_DERIVED, MIN(car->track, car->wheelbase) / 2);
    logbook_add_column(log, "", "clearance",
                       (struct log_column){"", COLUMN_DERIVED, surface->unit, .leeway = 3});
    for (uint32_t i = 0; i < train->count && i < TRUNDLE_MAX_TRAILERS; i++) {
        g_autofree char *prefix = g_strconcat(trailer_names[i], "_", NULL);
        name_point(study, prefix, COLUMN_DERIVED,
                   2 + i); /* it holds the error of the bodies ahead */
        name_angle(study, prefix, "pitch", COLUMN_DERIVED, train->trailers[i].coupling.x / 2);
        name_angle(study, prefix, "roll", COLUMN_DERIVED, train->trailers[i].track / 2);
    }
    state->centres = log->width;
    for (size_t i = 0; i < wheel_count && i < COUNT_OF(wheels); i++) {
        name_point(study, wheels[i], COLUMN_CENTRE, 1);
    }
    state->contacts = log->width;
    for (size_t i = 0; i < wheel_count && i < COUNT_OF(wheels); i++) {
        g_autofree char *prefix = g_strconcat(wheels[i], "contact_", NULL);
        name_point(study, prefix, COLUMN_DERIVED, 3);
    }
}

static void add_scores(struct study *study, const struct surface_state *state) {
    static const char *const bands[] = {"  on slopes up to 1/2", "  up to 1",
                                        "  steeper, or no pose"};
    static const char core[] =
        "The library's solver, in Q16.16. It is what a program gets from trundle_surface_place.";
    study_add_score(study, (struct score){study->has_file ? "against" : "fast",
                                          study->has_file ? "The poses in the file." : core,
                                          FOR_ALL, METHOD_SUBJECT, .is_gated = true});
    for (size_t i = 0; i < COUNT_OF(bands); i++) {
        study_add_score(study, (struct score){bands[i], NULL, FOR_PEOPLE, METHOD_BAND + (int)i,
                                              .is_part = true});
    }
    for (uint32_t i = 0;
         i < study->job->surface_train.count && i < TRUNDLE_MAX_TRAILERS && !study->has_file; i++) {
        study_add_score(
            study,
            (struct score){
                trailer_names[i],
                "The wheels of that trailer. They are judged from the rounded hitch that holds it.",
                FOR_ALL, METHOD_TRAILER, .is_gated = true});
    }
    study_add_score(study, (struct score){"fast", core, study->has_file ? FOR_PEOPLE : 0,
                                          .method = METHOD_CORE});
    study_add_score(
        study,
        (struct score){
            "newton-float",
            "Newton's method in 32-bit float, at the poses with no steer on slopes up to 1/2.",
            state->newton_lacks ? 0 : FOR_PEOPLE, .method = METHOD_NEWTON});
    study_add_score(study,
                    (struct score){"ideal float",
                                   "The exact pose rounded to float, which no float code beats.",
                                   FOR_PEOPLE, .method = METHOD_IDEAL});
    study_add_score(study,
                    (struct score){"fitted-plane",
                                   "The usual shortcut: it fits a plane to the heights under the "
                                   "wheels, and puts the wheels "
                                   "on that. It is in double, so all its error is the method's.",
                                   study->has_file ? 0 : FOR_ALL, .method = METHOD_PLANE});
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

/* ---- One position ---- */

/* Where the rig is asked to stand, with the core's headings. */
struct standing_order {
    struct stance_problem problem;
    trundle_placement placement;
    double trailer_headings[TRUNDLE_MAX_TRAILERS];
};

static q16 to_q16(double value) {
    return (q16)llround(value * Q16_ONE);
}

static struct standing_order order_at(const struct study *study, size_t index) {
    const struct job *job = study->job;
    const double *given = study_keys(study, index);
    double turn = surface_east_angle(&job->surface,
                                     surface_to_own(&job->surface, given[EAST], -given[NORTH]));
    double keys[TRAILER_HEADINGS + TRUNDLE_MAX_TRAILERS] = {0};
    for (size_t key = 0; key < study->key_count; key++) {
        keys[key] = given[key] + (key == HEADING || key > STEER ? turn : 0);
        if (isnan(keys[key])) { /* a trailer is then in line with the body ahead */
            keys[key] = key == STEER ? job->request.surface.steer.radians
                                     : keys[key == TRAILER_HEADINGS ? HEADING : key - 1];
        }
        keys[key] = study->is_rounded ? rounded_to_q16(keys[key]) : keys[key];
    }
    struct standing_order order = {
        stance_of_vehicle(exact_surface_of(&job->surface_scene), &job->surface_scene.vehicle,
                          (struct vector){keys[EAST], keys[NORTH]}, keys[HEADING], keys[STEER]),
        .placement = {to_q16(keys[EAST]), to_q16(-keys[NORTH]), to_q16(keys[HEADING]),
                      to_q16(keys[STEER])}};
    memcpy(order.trailer_headings, keys + TRAILER_HEADINGS, sizeof order.trailer_headings);
    if (!study->is_rounded) {
        const struct vehicle_sizes *sizes = &job->rig->vehicle.sizes;
        order.problem.radius = decimal_to_double(sizes->radius.metres);
        order.problem.front_radius = decimal_to_double(
            (sizes->front_radius.given ? sizes->front_radius : sizes->radius).metres);
        order.problem.wheelbase = decimal_to_double(sizes->wheelbase.metres);
        order.problem.track = decimal_to_double(sizes->track.metres);
    }
    return order;
}

/* At a face, where there may be several poses or none that a root finder reaches, the error of one
 * that tries to be exact is how far it is from resting in the right shape. */
static void mark_claim(struct pose_mark *mark, const struct stance_problem *problem,
                       const struct stance_truth *truth, const struct stance_claim *claim,
                       bool tries) {
    struct stance_finding found = stance_judge(problem, truth, claim);
    bool is_placed = claim->status == TRUNDLE_OK && !claim->body_is_off;
    bool is_off = claim->status == TRUNDLE_OFF_SURFACE || claim->body_is_off;
    mark->measures[MEASURE_OK] = is_placed;
    mark->measures[MEASURE_OFF] = is_off;
    mark->measures[MEASURE_STEEP] = !is_placed && !is_off;
    mark->measures[MEASURE_BROKEN_PROMISES] = found.broken_promise != NULL;
    mark->fault = tries ? found.broken_promise : NULL;
    mark->error = mark->fault ? INFINITY : NAN;
    if (is_placed) {
        bool is_at_face = tries && !(truth->found && truth->slope <= MODERATE_SLOPE);
        mark->error = is_at_face ? fmin(found.error, fmax(found.gap, found.shape)) : found.error;
        mark->measures[MEASURE_TANGENCY] = found.gap;
        mark->measures[MEASURE_DEPTH] = found.depth;
        mark->measures[MEASURE_SHAPE] = found.shape;
        mark->measures[MEASURE_CLEARANCE] = found.clearance;
        mark->measures[MEASURE_SINKS] = found.depth > stance_most_gap(truth->slope);
    }
}

/* ---- The core and its peers ---- */

/* Each is judged from the rounded hitch that holds it. */
static void mark_trailers(const struct study *study, const struct standing_order *order,
                          const trundle_surface_pose *car, struct pose_mark *marks) {
    const trundle_surface_train *whole = &study->job->surface_train;
    trundle_surface_train train = *whole;
    trundle_surface_trailer_pose poses[TRUNDLE_MAX_TRAILERS];
    q16 headings[TRUNDLE_MAX_TRAILERS] = {0};
    trundle_status status = TRUNDLE_OK;
    for (uint32_t i = 0; i < whole->count && i < TRUNDLE_MAX_TRAILERS && status == TRUNDLE_OK;
         i++) {
        trundle_point held = i == 0 ? train.scene->vehicle.hitch : train.trailers[i - 1].hitch;
        trundle_point3 hitch = {0};
        trundle_transform3_point(i == 0 ? &car->body : &poses[i - 1].body,
                                 &(trundle_point3){held.x, held.y, 0}, &hitch);
        train.count = i + 1;
        headings[i] = to_q16(order->trailer_headings[i]);
        status = trundle_surface_tow(&train, car, headings, poses);
        struct stance_problem problem =
            stance_of_trailer(order->problem.ground, &train.trailers[i], stance_point_of(hitch),
                              order->trailer_headings[i]);
        struct stance_claim claim = stance_claim_of(status, poses[i].wheels, problem.wheel_count);
        trundle_gap3 gap = {0};
        if (status == TRUNDLE_OK) {
            stance_claim_gap(&claim, trundle_surface_trailer_clearance(&train, i, &poses[i], &gap),
                             &gap);
        }
        struct stance_truth truth = stance_truth_of(&problem, &claim);
        mark_claim(&marks[i], &problem, &truth, &claim, true);
    }
}

static struct stance_truth mark_core(const struct study *study, const struct standing_order *order,
                                     struct pose_mark *mark, struct pose_mark *trailers) {
    const trundle_surface_scene *scene = &study->job->surface_scene;
    trundle_surface_pose pose;
    trundle_gap3 gap = {0};
    trundle_status status = trundle_surface_place(scene, &order->placement, &pose);
    struct stance_claim claim = stance_claim_of(status, pose.wheels, order->problem.wheel_count);
    if (status == TRUNDLE_OK) {
        stance_claim_gap(&claim, trundle_surface_clearance(scene, &pose, &gap), &gap);
    }
    if (status == TRUNDLE_OK && trailers) {
        mark_trailers(study, order, &pose, trailers);
    }
    struct stance_truth truth = stance_truth_of(&order->problem, &claim);
    mark_claim(mark, &order->problem, &truth, &claim, true);
    return truth;
}

static double in_float(double value) {
    volatile float rounded = (float)value; /* GCC 12 can vectorise several into none */
    return rounded;
}

/* False where the peer has nothing to say. The shortcut's clearance is exact for its pose. */
static bool claim_of_peer(const struct study *study, int method,
                          const struct stance_problem *problem, const struct stance_truth *truth,
                          struct stance_claim *claim) {
    const struct surface_state *state = study->state;
    struct exact_stance stance = truth->stance;
    struct newton_stance newton;
    *claim = (struct stance_claim){.status = TRUNDLE_OK, .clearance = NAN};
    if (method == METHOD_PLANE) {
        bool is_on =
            stance_on_fitted_plane(problem, &stance) && !stance_wheels(problem, &stance).off;
        struct footprint underside = is_on ? stance_underside(problem, &stance) : footprint_empty();
        claim->status = is_on ? TRUNDLE_OK : TRUNDLE_OFF_SURFACE;
        claim->body_is_off = underside.off;
        claim->clearance = underside.off || isinf(underside.gap) ? NAN : underside.gap;
    } else if (!truth->found || truth->wheels != STANCE_ON ||
               (method == METHOD_NEWTON &&
                (problem->steer != 0 || truth->slope > GENTLE_SLOPE ||
                 !newton_surface_place(&state->newton, (float)problem->anchor.x,
                                       (float)-problem->anchor.y, (float)problem->heading,
                                       &newton)))) {
        return false;
    }
    for (size_t i = 0; i < problem->wheel_count; i++) {
        struct vector3 centre = stance.wheels[i].centre;
        claim->centres[i] =
            method == METHOD_PLANE ? centre
            : method == METHOD_IDEAL
                ? (struct vector3){in_float(centre.x), in_float(centre.y), in_float(centre.z)}
                : (struct vector3){newton.centres[i].x, -newton.centres[i].z, newton.centres[i].y};
    }
    return true;
}

/* ---- A file's row ---- */

static struct vector3 point_in(const double *values) {
    return (struct vector3){values[0], values[1], values[2]};
}

static void include_all(struct plot_range *spans, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        plot_include(&spans[i], values[i]);
    }
}

/* The least that any body has. An edge of one may be just over a face or just beside it. */
static double clearance_beside(const struct stance_problem *problem, struct exact_stance stance,
                               struct vector3 shift) {
    stance.origin = plus3(stance.origin, shift);
    return problem->vehicle.underside_count > 0 ? stance_underside(problem, &stance).gap : INFINITY;
}

/* Widens the spans, from ELEVATION on, by what follows from a stance of the car moved by `shift`.
 * Returns how the trailers lie: on the surface, or else that they may be off it or have no pose. */
static enum stance_cover derive(const struct study *study, const struct standing_order *order,
                                struct exact_stance stance, struct vector3 shift,
                                struct plot_range *spans) {
    const trundle_surface_train *train = &study->job->surface_train;
    include_all(spans,
                (double[]){stance.axle.z, stance.pitch, stance.roll, stance.twist, stance.rocker,
                           stance.bogies[0], stance.bogies[1]},
                STEP);
    plot_include(&spans[TIP_MARGIN],
                 stance_tip_margin(&order->problem, &stance, copysign(norm3(shift), shift.x)));
    double least = clearance_beside(&order->problem, stance, shift);
    trundle_point held = train->scene->vehicle.hitch;
    enum stance_cover cover = STANCE_ON;
    for (size_t i = 0; i < train->count; i++) {
        struct stance_problem problem = stance_of_trailer(
            order->problem.ground, &train->trailers[i],
            plus3(stance_point(&stance, held, 0), shift), order->trailer_headings[i]);
        struct stance_truth truth =
            stance_truth_of(&problem, &(struct stance_claim){.status = TRUNDLE_STEEP});
        if (!truth.found) {
            return STANCE_AT_EDGE;
        }
        cover = MAX(cover, truth.slope > MODERATE_SLOPE ? STANCE_AT_EDGE : STANCE_ON);
        cover = MAX(cover, MAX(truth.wheels, truth.body));
        stance = truth.stance;
        include_all(
            &spans[TRAILERS + i * TRAILER_COLUMNS],
            (double[]){stance.axle.x, stance.axle.y, stance.axle.z, stance.pitch, stance.roll},
            TRAILER_COLUMNS);
        least = fmin(least, clearance_beside(&problem, stance, (struct vector3){0, 0, 0}));
        held = train->trailers[i].hitch;
    }
    /* An underside is known only as rounded. */
    plot_include(&spans[CLEARANCE], least + (study->is_rounded ? 0 : copysign(LSB, shift.x)));
    return cover;
}

/* A tyre may touch in many places, so a contact need only be on both the tyre and the ground. */
static void mark_contacts(const struct study *study, const struct stance_problem *problem,
                          const struct exact_stance *claimed, const double *row, double *misses) {
    const struct surface_state *state = study->state;
    for (size_t wheel = 0, i = state->contacts; wheel < problem->wheel_count; wheel++, i += 3) {
        const struct exact_tyre *tyre = &claimed->wheels[wheel];
        struct vector3 contact = point_in(&row[i]);
        double beyond = norm3(minus3(contact, tyre->centre)) - tyre->radius - tyre->width;
        double miss = beyond > 1      ? beyond
                      : isnan(beyond) ? NAN
                                      : triangles_contact_miss(problem->ground, tyre, contact);
        bool has_all = study->log.columns[i].is_judged && study->log.columns[i + 1].is_judged &&
                       study->log.columns[i + 2].is_judged;
        struct vector3 exact = triangles_contact(problem->ground, tyre);
        const double right[] = {exact.x, exact.y, exact.z};
        share_error(&misses[i], &row[i], right, 3, miss / LSB);
        for (size_t axis = 0; axis < 3 && isnan(beyond); axis++) {
            misses[i + axis] = isnan(row[i + axis]) ? INFINITY
                               : has_all            ? NAN
                                                    : fabs(row[i + axis] - right[axis]);
        }
    }
}

/* The limit takes the place of the core's bounds, so of the promises only the status is left. */
static struct stance_truth mark_row(const struct study *study, size_t index,
                                    const struct standing_order *order,
                                    struct position_marks *marks) {
    static const trundle_status statuses[] = {TRUNDLE_OK, TRUNDLE_STEEP, TRUNDLE_OFF_SURFACE};
    const struct surface_state *state = study->state;
    const struct stance_problem *problem = &order->problem;
    const double *row = study_keys(study, index);
    const double *derived = row + study->key_count;
    struct stance_claim claim = {statuses[study->log.rows[index].word],
                                 .clearance =
                                     study->job->surface_train.count ? NAN : derived[CLEARANCE]};
    for (size_t i = 0; i < problem->wheel_count; i++) {
        claim.centres[i] = point_in(&row[state->centres + 3 * i]);
    }
    struct stance_truth truth = stance_truth_of(problem, &claim);
    struct pose_mark *mark = &marks->of[study->subject];
    mark_claim(mark, problem, &truth, &claim, true);
    struct plot_range spans[MOST_COLUMNS];
    for (size_t i = 0; i < COUNT_OF(spans); i++) {
        spans[i] = plot_empty_range();
    }
    double shift = study_tolerance(study);
    if (claim.status != TRUNDLE_OK) {
        if (mark->fault &&
            derive(study, order, truth.stance, (struct vector3){shift, 0, 0}, spans) != STANCE_ON) {
            *mark = (struct pose_mark){NAN, .measures = {NAN, NAN, NAN, NAN, NAN}};
            mark->measures[claim.status == TRUNDLE_STEEP ? MEASURE_STEEP : MEASURE_OFF] = 1;
        }
        return truth;
    }
    double exact[3 * STANCE_MOST_WHEELS];
    for (size_t i = 0; i < problem->wheel_count; i++) {
        struct vector3 centre = truth.stance.wheels[i].centre;
        memcpy(&exact[3 * i], (double[]){centre.x, centre.y, centre.z}, 3 * sizeof *exact);
    }
    share_error(&marks->misses[state->centres], &row[state->centres], exact,
                3 * problem->wheel_count, mark->error);
    struct exact_stance claimed;
    stance_nearest(problem, claim.centres, &claimed);
    enum stance_cover cover =
        derive(study, order, truth.stance, (struct vector3){LSB / 1000, 0, 0}, spans);
    for (int corner = 0; corner < 4; corner++) {
        derive(study, order, claimed,
               (struct vector3){corner % 2 ? shift : -shift, corner / 2 ? shift : -shift, 0},
               spans);
    }
    include_all(&spans[STEP], &truth.step, 1);
    for (size_t i = 0; i < problem->wheel_count && truth.slope > MODERATE_SLOPE; i++) {
        double step = triangles_step(problem->ground, &claimed.wheels[i],
                                     2 * fmax(shift, STANCE_MOST_GAP_AT_FACE * LSB));
        plot_include(&spans[STEP], fmax(step, truth.step_nearby));
    }
    for (size_t i = study->key_count; i < state->centres; i++) {
        marks->misses[i] = span_miss(spans[i - study->key_count], row[i]);
    }
    mark_contacts(study, problem, &claimed, row, marks->misses);
    bool is_off =
        truth.wheels == STANCE_OFF ||
        (truth.found && !isnan(derived[CLEARANCE]) && truth.body == STANCE_OFF) ||
        (cover == STANCE_OFF && study->log.columns[study->key_count + TRAILERS].is_judged);
    mark->fault = is_off ? "a pose is given, but a wheel or a body is off the surface" : NULL;
    return truth;
}

/* ---- A batch ---- */

struct surface_batch {
    const struct study *study;
    size_t first;
    struct position_marks *marks;
};

static void mark_position(void *context, size_t offset, size_t worker) {
    const struct surface_batch *batch = context;
    const struct study *study = batch->study;
    struct position_marks *marks = &batch->marks[offset];
    (void)worker;
    if (marks->is_void) {
        return;
    }
    size_t trailers = 1;
    while (trailers < study->score_count && study->scores[trailers].method != METHOD_TRAILER) {
        trailers++;
    }
    const struct standing_order order = order_at(study, batch->first + offset);
    const struct stance_truth truth =
        study->has_file ? mark_row(study, batch->first + offset, &order, marks)
                        : mark_core(study, &order, marks->of, marks->of + trailers);
    int band = METHOD_BAND + !(truth.slope <= band_edges[0]) + !(truth.slope <= band_edges[1]);
    marks->abscissa = truth.slope > 2 ? 2 : truth.slope;
    for (size_t i = 1; i < study->score_count; i++) {
        int method = study->scores[i].method;
        struct stance_claim claim;
        if (method == band) {
            marks->of[i] = marks->of[0];
        } else if (method == METHOD_CORE && study->is_rounded) {
            mark_core(study, &order, &marks->of[i], NULL);
        } else if (method > METHOD_CORE && method < METHOD_BAND && study->is_rounded &&
                   claim_of_peer(study, method, &order.problem, &truth, &claim)) {
            mark_claim(&marks->of[i], &order.problem, &truth, &claim, false);
        }
    }
}

static bool mark_surface(const struct study *study, size_t first, size_t count,
                         struct position_marks *marks) {
    const struct loaded_surface *surface = &study->job->surface;
    for (size_t i = 0; i < count; i++) {
        const double *keys = study_keys(study, first + i);
        const char *name = study->has_file ? study->log.name : NULL;
        size_t line = study->has_file ? study->log.rows[first + i].line : 0;
        struct vector own = surface_to_own(surface, keys[EAST], -keys[NORTH]);
        q16 x = 0;
        q16 z = 0;
        if (!marks[i].is_void && !surface_to_local(surface, own, &x, &z)) {
            return fail_at(name, line, "pose %zu is nowhere near the surface: %s", first + i + 1,
                           surface_explain_miss(surface, own).text);
        }
        if (!marks[i].is_void && (fabs(keys[HEADING]) > metres_of(Q16_MAX / 2) ||
                                  fabs(keys[STEER]) > metres_of(TRUNDLE_MAX_STEER + 1))) {
            return fail_at(name, line,
                           "the heading and the steer are in radians, the steer up to pi/2");
        }
    }
    parallel_for(count, mark_position, &(struct surface_batch){study, first, marks});
    return true;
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

static struct vector shown_at(const struct study *study, size_t index) {
    const double *keys = study_keys(study, index);
    struct vector3 shown =
        surface_shown(&study->job->surface, (struct vector3){keys[EAST], 0, -keys[NORTH]});
    return (struct vector){shown.x, shown.y};
}

static void draw_places(struct plot_figure *figure, struct plot_panel panel, void *subject) {
    static const struct plot_style styles[] = {{PLOT_BLUE, 2, .label = "placed"},
                                               {PLOT_GREY, 1.4, .label = "off or steep"},
                                               {PLOT_RED, 4, .label = "fails"}};
    const struct study *study = subject;
    const struct score *score = &study->scores[study->subject];
    const char *unit = surface_coordinate_unit(&study->job->surface);
    panel.x = (struct plot_axis){"East", unit, .range = plot_empty_range()};
    panel.y = (struct plot_axis){"North", unit, .range = plot_empty_range()};
    panel.aspect = PLOT_TRUE_SCALE;
    for (size_t i = 0; i < study->count; i++) {
        plot_include(&panel.x.range, shown_at(study, i).x);
        plot_include(&panel.y.range, shown_at(study, i).y);
    }
    plot_add_panel(figure, &panel);
    g_autofree struct vector *dots = g_new(struct vector, study->count);
    for (size_t kind = 0; kind < COUNT_OF(styles); kind++) {
        size_t count = 0;
        for (size_t i = 0; i < study->count; i++) {
            double error = score->errors[i];
            dots[count] = shown_at(study, i);
            count += kind == (isnan(error)                                                 ? 1
                              : isinf(error) || error > study->results->choices->max_error ? 2
                                                                                           : 0);
        }
        plot_markers(figure, dots, count, styles[kind]);
    }
    if (isfinite(score->worst)) {
        plot_callout(figure, shown_at(study, score->worst_index), "worst pose", PLOT_RED);
    }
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
    if (study->count > 0) {
        results_chart(results, "The poses", "Each dot is the middle of a rear axle.", draw_places,
                      study);
        study_chart(study, (struct plot_axis){.name = "Steepest slope under the vehicle, up to 2"});
    }
    return true;
}

const struct study_judge surface_judge = {open_surface, close_surface, mark_surface, place_text,
                                          summarise_surface};
