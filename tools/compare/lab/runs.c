/* Runs of the plain port on the user's scene. */
#include "compare/lab/lab.h"

#include "compare/line/line.h"
#include "lib/base/parallel.h"
#include "options/message.h"

#include <stdlib.h>

/* ---- The scene ---- */

/* The ground is level beyond its ends, and the port needs points to say so. */
static void crop_ground(struct lab *lab, struct plot_range x) {
    const struct vector *first = lab->scene.points;
    const struct vector *last = first + lab->scene.point_count - 1;
    while (first < last && first[1].x < x.low) {
        first++;
    }
    while (last > first && last[-1].x > x.high) {
        last--;
    }
    g_array_append_vals(lab->points, &(struct vector){x.low, first->y}, first->x > x.low);
    g_array_append_vals(lab->points, first, (guint)(last - first + 1));
    g_array_append_vals(lab->points, &(struct vector){x.high, last->y}, last->x < x.high);
    lab->scene.points = (const void *)lab->points->data;
    lab->scene.point_count = lab->points->len;
}

/* Where the pose jumps, as a knife edge's does at a kerb, any rounding may fall on either side. */
static bool is_on_a_jump(struct reference *model, const struct reference_pose *exact) {
    struct reference_pose before = reference_place(model, exact->by, exact->position - HAIR);
    struct reference_pose after = reference_place(model, exact->by, exact->position + HAIR);
    struct judge_claim claim = judge_claim_of(&after);
    return before.reachable && after.reachable && judge_plain_error(&before, &claim) > 1;
}

bool lab_open(struct lab *lab, const struct job *job, struct results *results, uint32_t stride) {
    *lab = (struct lab){job,
                        results,
                        results->choices->max_error,
                        .by_contact = job->request.by == BY_CONTACT && !job_has_profile(job),
                        .rounds_down = results->choices->rounding == 1,
                        .points = g_array_new(false, false, sizeof(struct vector)),
                        .positions = calloc(job->count / stride + 1, sizeof *lab->positions)};
    struct reference *model = create_unrounded_model(job);
    struct plot_range x = plot_empty_range();
    for (size_t i = 0; model && lab->positions && i < job->count; i += stride) {
        progress_show("solving exactly", i, job->count);
        double position = job_position_unrounded(job, (uint32_t)i);
        struct reference_pose exact = reference_place(model, meaning_of(job), position);
        if (exact.reachable && !(job_has_profile(job) && is_on_a_jump(model, &exact))) {
            lab->positions[lab->count++] = (struct lab_position){
                position, lab->by_contact ? position : exact.rear.centre.x, judge_claim_of(&exact)};
            plot_include(&x, exact.rear.centre.x);
        }
    }
    if (model && lab->count > 0) {
        lab->scene = *reference_input_of(model);
        double front = job->unrounded.front_radius;
        if (job_has_profile(job)) {
            crop_ground(lab, (struct plot_range){x.low - fmax(lab->scene.radius, front),
                                                 x.high + lab->scene.wheelbase + lab->scene.radius +
                                                     2 * front});
        }
    }
    bool has_room = model && lab->positions;
    reference_destroy(model);
    return has_room || fail("out of memory");
}

void lab_close(struct lab *lab) {
    progress_end();
    g_array_unref(lab->points);
    free(lab->positions);
}

/* ---- Running the port ---- */

static double error_between(const struct judge_claim *a, const struct judge_claim *b) {
    return judge_plain_error(
        &(struct reference_pose){.rear.centre = a->rear, .front.centre = a->front}, b);
}

/* Every `stride`th position, and then one more. */
struct port_sweep {
    const struct lab *lab;
    const struct simulation *simulation;
    size_t stride, extra, count;
    struct port_outcome *outcomes;
};

static size_t index_in(const struct port_sweep *sweep, size_t i) {
    return i * sweep->stride < sweep->lab->count ? i * sweep->stride : sweep->extra;
}

static void place_one(void *context, size_t i, size_t worker) {
    struct port_sweep *sweep = context;
    sweep->outcomes[i] = simulation_place(sweep->simulation, sweep->lab->by_contact,
                                          sweep->lab->positions[index_in(sweep, i)].x);
    if (worker == 0) {
        progress_show("running the port", i, sweep->count);
    }
}

/* All the positions, or with a worst one to add, a survey of them. The caller frees the outcomes.
 */
static struct port_sweep sweep_port(const struct lab *lab, const struct port_run *run,
                                    unsigned sources, const size_t *worst) {
    size_t stride = worst ? lab->count / SURVEY + 1 : 1;
    struct simulation *simulation = simulation_open(&lab->scene, &run->format, sources);
    simulation_set_table(simulation, run->table);
    struct port_sweep sweep = {lab, simulation, stride, worst ? *worst : 0,
                               .count = (lab->count + stride - 1) / stride + (worst != NULL)};
    sweep.outcomes = g_new(struct port_outcome, sweep.count);
    parallel_for(sweep.count, place_one, &sweep);
    simulation_close(simulation);
    return sweep;
}

struct port_run run_port(const struct lab *lab, struct number_format format, uint32_t table,
                         const size_t *worst, double *errors) {
    struct port_run run = {format, .table = table};
    struct port_sweep sweep = sweep_port(lab, &run, ALL_SOURCES, worst);
    for (size_t i = 0; i < sweep.count; i++) {
        size_t index = index_in(&sweep, i);
        double error = error_between(&lab->positions[index].exact, &sweep.outcomes[i].claim);
        run.worst_index = error > run.worst ? index : run.worst_index;
        run.worst = fmax(run.worst, error);
        run.total += error;
        if (sweep.outcomes[i].overflow && run.overflows++ == 0) {
            run.overflow = sweep.outcomes[i];
            run.overflow_index = index;
        }
        if (errors) {
            errors[index] = error;
        }
    }
    g_free(sweep.outcomes);
    return run;
}

void split_error(const struct lab *lab, const struct port_run *run,
                 double parts[SOURCE_COUNT + 1]) {
    const size_t worst = run->worst_index;
    struct port_sweep ideal = sweep_port(lab, run, 0, &worst);
    for (int source = 0; source <= SOURCE_COUNT; source++) {
        struct port_outcome *alone =
            source < SOURCE_COUNT ? sweep_port(lab, run, 1U << source, &worst).outcomes : NULL;
        parts[source] = 0;
        for (size_t i = 0; i < ideal.count; i++) {
            const struct judge_claim *other =
                alone ? &alone[i].claim : &lab->positions[index_in(&ideal, i)].exact;
            parts[source] = fmax(parts[source], error_between(&ideal.outcomes[i].claim, other));
        }
        g_free(alone);
    }
    g_free(ideal.outcomes);
}

/* ---- The search for a format ---- */

/* The positions at which formats have failed. Most others fail there too, within a pose or two. */
static bool fails_where_others_did(const struct lab *lab, const struct simulation *simulation,
                                   const GArray *hard) {
    for (guint i = hard->len; i-- > 0;) {
        const struct lab_position *at = &lab->positions[g_array_index(hard, size_t, i)];
        struct port_outcome outcome = simulation_place(simulation, lab->by_contact, at->x);
        if (outcome.overflow || error_between(&at->exact, &outcome.claim) > lab->limit) {
            return true;
        }
    }
    return false;
}

/* Whether it could even write the exact answers down. */
static bool holds_the_answers(const struct lab *lab, const struct number_format *format) {
    for (size_t i = lab->count; i-- > 0;) {
        const struct judge_claim *exact = &lab->positions[i].exact;
        const double values[] = {exact->rear.x, exact->rear.y, exact->front.x, exact->front.y};
        for (size_t j = 0; j < COUNT_OF(values); j++) {
            if (fabs(format_nearest(format, values[j]) - values[j]) > lab->limit * LSB) {
                return false;
            }
        }
        i -= MIN(i, lab->count / SURVEY);
    }
    return true;
}

static void try_format(const struct lab *lab, struct number_format format, const GArray *tables,
                       GArray *hard, struct port_run *best) {
    struct simulation *simulation = simulation_open(&lab->scene, &format, ALL_SOURCES);
    for (guint i = 0; i < tables->len; i++) {
        struct port_run run = {format, .table = g_array_index(tables, uint32_t, i)};
        if (run.table >= best->table) {
            continue;
        }
        simulation_set_table(simulation, run.table);
        bool has_failed = fails_where_others_did(lab, simulation, hard);
        for (int is_whole = 0; is_whole <= 1 && !has_failed; is_whole++) {
            run =
                run_port(lab, format, run.table, is_whole ? NULL : &(size_t){lab->count - 1}, NULL);
            has_failed = !will_do(lab, &run);
            g_array_append_vals(hard, run.overflows ? &run.overflow_index : &run.worst_index,
                                has_failed);
        }
        *best = has_failed ? *best : run;
    }
    simulation_close(simulation);
}

bool find_format(const struct lab *lab, const GArray *tables, struct port_run *best) {
    g_autoptr(GArray) hard = g_array_new(false, false, sizeof(size_t));
    best->table = UINT32_MAX;
    for (int bits = 2; bits <= 32 && best->table == UINT32_MAX; bits++) {
        for (int whole = 1; whole <= bits; whole++) {
            const struct number_format format = q_format(whole, bits - whole, lab->rounds_down);
            if (holds_the_answers(lab, &format)) {
                try_format(lab, format, tables, hard, best);
            }
        }
    }
    return best->table != UINT32_MAX;
}
