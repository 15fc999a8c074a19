/* Marks on a surface: of a file's rows, and of the core and its peers. */
#include "compare/surface/surface.h"

#include "lib/base/parallel.h"

#include <string.h>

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

/* A kerb, step or ledge up to two thirds of the track and of the wheelbase always has a pose. */
static bool must_have_a_pose(const struct stance_problem *problem,
                             const struct stance_truth *truth) {
    if (!truth->found || truth->wheels != STANCE_ON) {
        return false;
    }
    double lowest = INFINITY;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        lowest = fmin(lowest, tyre_bottom(&truth->stance.wheels[i]).z);
    }
    double height = stance_surroundings(problem, &truth->stance, 0).highest - lowest;
    return height <= fmin(problem->track, problem->wheelbase) * 2 / 3;
}

/* At a face, where there may be several poses or none that a root finder reaches, the error of one
 * that tries to be exact is how far it is from resting in the right shape. */
static void mark_claim(struct pose_mark *mark, const struct stance_problem *problem,
                       const struct stance_truth *truth, const struct stance_claim *claim,
                       bool tries) {
    struct stance_finding found = stance_judge(problem, truth, claim);
    if (claim->status == TRUNDLE_STEEP && !found.broken_promise &&
        must_have_a_pose(problem, truth)) {
        found.broken_promise = "no pose is given, though the step is low";
    }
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

/* An edge of a body may be just over a face or just beside it. */
static double clearance_beside(const struct stance_problem *problem, struct exact_stance stance,
                               struct vector3 shift) {
    stance.body.origin = plus3(stance.body.origin, shift);
    return problem->vehicle.underside_count > 0 ? stance_underside(problem, &stance).gap : INFINITY;
}

/* At a face a trailer may have several poses, and off the surface it has none. There it starts from
 * the angles in its columns of the row, or from level. */
static struct stance_truth truth_of_trailer(const struct stance_problem *problem,
                                            const double *columns) {
    struct stance_claim claim = {.status = TRUNDLE_STEEP};
    struct stance_truth truth = stance_truth_of(problem, &claim);
    if (truth.found && truth.slope <= MODERATE_SLOPE) {
        return truth;
    }
    double angles[STANCE_MOST_WHEELS] = {0};
    for (size_t i = 0; i < problem->wheel_count; i++) {
        angles[i] = fabs(columns[TRAILER_PITCH + i]) < M_PI / 2 ? columns[TRAILER_PITCH + i] : 0;
    }
    struct exact_stance start;
    stance_at(problem, angles, &start);
    claim.status = TRUNDLE_OK;
    for (size_t i = 0; i < problem->wheel_count; i++) {
        claim.centres[i] = start.wheels[i].centre;
    }
    struct stance_truth nearest = stance_truth_of(problem, &claim);
    return nearest.found || !truth.found ? nearest : truth;
}

/* Widens the spans, from the elevation on, by what follows from a stance of the car and its step,
 * moved by `shift`. Returns how the trailers lie: on the surface, or else that they may be off it
 * or have no pose. */
static enum stance_cover derive(const struct study *study, const struct standing_order *order,
                                const double *row, struct exact_stance stance,
                                struct plot_range step, struct vector3 shift,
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
        size_t column = TRAILERS + i * TRAILER_COLUMNS;
        struct stance_truth truth = truth_of_trailer(&problem, &row[study->key_count + column]);
        if (!truth.found) {
            return MAX(truth.wheels, STANCE_AT_EDGE);
        }
        if (truth.slope > MODERATE_SLOPE && !must_have_a_pose(&problem, &truth)) {
            cover = MAX(cover, STANCE_AT_EDGE);
        }
        cover = MAX(cover, MAX(truth.wheels, truth.body));
        stance = truth.stance;
        step = (struct plot_range){fmax(step.low, truth.step), fmax(step.high, truth.step_nearby)};
        include_all(&spans[column],
                    (double[]){stance.axle.x, stance.axle.y, stance.axle.z, stance.pitch,
                               stance.roll, stance.bogies[0], stance.bogies[1]},
                    TRAILER_COLUMNS);
        least = fmin(least, clearance_beside(&problem, stance, (struct vector3){0, 0, 0}));
        held = train->trailers[i].hitch;
    }
    plot_include(&spans[STEP], step.low);
    plot_include(&spans[STEP], step.high);
    /* An underside is known only as rounded. */
    plot_include(&spans[CLEARANCE], least + (study->is_rounded ? 0 : copysign(LSB, shift.x)));
    return cover;
}

/* A tyre may touch in many places, so a contact need only be on both the tyre and the ground. */
static void mark_contact(struct exact_surface ground, const struct exact_tyre *tyre,
                         const double *claimed, double *misses) {
    if (isnan(claimed[0]) && isnan(claimed[1]) && isnan(claimed[2])) {
        misses[0] = misses[1] = misses[2] = INFINITY; /* unless the file has no such column */
        return;
    }
    struct vector3 one = triangles_contact(ground, tyre);
    const double exact[] = {one.x, one.y, one.z};
    double whole[3];
    for (size_t axis = 0; axis < 3; axis++) {
        whole[axis] = isnan(claimed[axis]) ? exact[axis] : claimed[axis];
    }
    double beyond = norm3(minus3(point_in(whole), tyre->centre)) - tyre->radius - tyre->width;
    double miss = beyond > 1 ? beyond : triangles_contact_miss(ground, tyre, point_in(whole));
    share_error(misses, whole, exact, 3, isnan(miss) ? INFINITY : miss / LSB);
    for (size_t axis = 0; axis < 3; axis++) {
        misses[axis] = isnan(claimed[axis]) ? INFINITY : misses[axis];
    }
}

/* A value may follow from the exact stance, or from the row's own, moved by up to the limit. The
 * second is tried only for a value that needs it. Returns how the trailers lie. */
static enum stance_cover mark_derived(const struct study *study, const struct standing_order *order,
                                      const struct stance_truth *truth,
                                      const struct exact_stance *claimed, const double *row,
                                      double *misses) {
    const struct surface_state *state = study->state;
    double shift = study_tolerance(study);
    struct plot_range spans[MOST_COLUMNS];
    clear_spans(spans);
    struct plot_range step = {truth->step, truth->step_nearby};
    enum stance_cover cover =
        derive(study, order, row, truth->stance, step, (struct vector3){LSB / 1000, 0, 0}, spans);
    for (size_t corner = 0;; corner++) {
        bool is_out = false;
        for (size_t i = study->key_count; i < state->centres; i++) {
            const struct log_column *column = &study->log.columns[i];
            misses[i] = span_miss(spans[i - study->key_count], row[i]);
            is_out |= column->is_judged && misses[i] > shift * column->leeway;
        }
        if (!is_out || corner == 4) {
            return cover;
        }
        for (size_t i = 0;
             i < order->problem.wheel_count && corner == 0 && truth->slope > MODERATE_SLOPE; i++) {
            step.high = fmax(step.high,
                             triangles_step(order->problem.ground, &claimed->wheels[i], 2 * shift));
        }
        derive(study, order, row, *claimed, step,
               (struct vector3){corner % 2 ? shift : -shift, corner / 2 ? shift : -shift, 0},
               spans);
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
    double clearance = row[study->key_count + CLEARANCE];
    bool has_trailers = study->job->surface_train.count > 0;
    struct stance_claim claim = {statuses[study->log.rows[index].word],
                                 .clearance = has_trailers ? NAN : clearance};
    for (size_t i = 0; i < problem->wheel_count; i++) {
        claim.centres[i] = point_in(&row[state->centres + 3 * i]);
    }
    struct stance_truth truth = stance_truth_of(problem, &claim);
    if (claim.status != TRUNDLE_OK) {
        struct plot_range unused[MOST_COLUMNS];
        clear_spans(unused);
        bool may_be_trailers = has_trailers && truth.found &&
                               derive(study, order, row, truth.stance, plot_empty_range(),
                                      (struct vector3){LSB, 0, 0}, unused) != STANCE_ON;
        mark_claim(marks->of, problem,
                   may_be_trailers ? &(struct stance_truth){.found = false} : &truth, &claim, true);
        return truth;
    }
    mark_claim(marks->of, problem, &truth, &claim, true);
    struct exact_stance claimed;
    stance_nearest(problem, claim.centres, &claimed);
    double exact[3 * STANCE_MOST_WHEELS];
    for (size_t i = 0; i < problem->wheel_count; i++) {
        struct vector3 centre = truth.stance.wheels[i].centre;
        size_t contact = state->contacts + 3 * i;
        memcpy(&exact[3 * i], (double[]){centre.x, centre.y, centre.z}, 3 * sizeof *exact);
        mark_contact(problem->ground, &claimed.wheels[i], &row[contact], &marks->misses[contact]);
    }
    share_error(&marks->misses[state->centres], &row[state->centres], exact,
                3 * problem->wheel_count, marks->of->error);
    bool is_off = mark_derived(study, order, &truth, &claimed, row, marks->misses) == STANCE_OFF ||
                  truth.wheels == STANCE_OFF ||
                  (truth.found && !isnan(clearance) && truth.body == STANCE_OFF);
    marks->of->fault = is_off ? "a pose is given, but a wheel or a body is off the surface" : NULL;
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
    struct standing_order order = order_at(study, batch->first + offset);
    /* The reference has no index, so it is given only the triangles near the rig. */
    g_autofree trundle_mesh *near = triangles_near(order.problem.ground.mesh, order.problem.anchor,
                                                   2 * metres_of(rig_reach(study->job->rig)) + 1);
    order.problem.ground.mesh = near;
    const struct stance_truth truth =
        study->has_file ? mark_row(study, batch->first + offset, &order, marks)
                        : mark_core(study, &order, marks->of, marks->of + trailers);
    int band = METHOD_BAND + !(truth.slope <= GENTLE_SLOPE) + !(truth.slope <= MODERATE_SLOPE);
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

bool mark_surface(const struct study *study, size_t first, size_t count,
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
