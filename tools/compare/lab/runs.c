/* Runs of the plain port on the user's scene. */
#include "compare/lab/lab.h"

#include "compare/line/line.h"
#include "lib/base/parallel.h"
#include "lib/base/search.h"
#include "options/message.h"

#define NEAR 0.025 /* m */
#define JUMP 8     /* times as far as its position: a pose that moves so far has jumped */

/* A survey takes about so many positions. A close look takes at most so many numbers, and on a
 * dense profile, as many as have so many points under the wheel in all. */
enum { LEAP_PARTS = 32, SURVEY = 200, CLOSE_NUMBERS = 1 << 15, CLOSE_POINTS = 1 << 17 };

/* ---- The scene and its positions ---- */

static double error_between(const struct judge_claim *a, const struct judge_claim *b) {
    return judge_plain_error(
        &(struct reference_pose){.rear.centre = a->rear, .front.centre = a->front}, b);
}

/* For an x as the port takes it. */
static struct judge_claim exact_at(const struct lab *lab, double x) {
    struct reference_pose exact = reference_place(
        lab->model, lab->by_contact ? REFERENCE_BY_CONTACT : REFERENCE_BY_CENTRE, x);
    return judge_claim_of(&exact);
}

static bool add_position(struct lab *lab, struct lab_position at) {
    return !at.exact.placed || ARRAY_PUSH(lab->all.items, lab->capacity, lab->all.count, at);
}

static struct lab_position solve(const struct lab *lab, double position) {
    struct reference_pose exact = reference_place(lab->model, meaning_of(lab->job), position);
    return (struct lab_position){position, lab->by_contact ? position : exact.rear.centre.x,
                                 judge_claim_of(&exact)};
}

/* Where the pose leaps from one position to the next, a wheel may be up a face or have two roots.
 * The method fails there over a very short way, so more positions are put between. */
static bool solve_all(struct lab *lab, uint32_t stride) {
    struct lab_position last = {.exact.placed = false};
    double last_change = 0;
    bool has_room = true;
    for (uint32_t i = 0; i < lab->job->count && has_room; i += stride) {
        progress_show("solving exactly", i, lab->job->count);
        struct lab_position next = solve(lab, job_position_unrounded(lab->job, i));
        double step = next.position - last.position;
        double change = error_between(&last.exact, &next.exact) * LSB;
        bool leaps = lab->looks_between && last.exact.placed && next.exact.placed &&
                     change > 2 * fmax(step, last_change);
        for (int part = 1; leaps && part < LEAP_PARTS; part++) {
            has_room &=
                add_position(lab, solve(lab, last.position + step * part / (double)LEAP_PARTS));
        }
        has_room &= add_position(lab, next);
        last_change = last.exact.placed ? change : 0;
        last = next;
    }
    return has_room;
}

/* Keeps the points that the wheels can reach from these rear centres. The ground is level beyond
 * its ends, and the port needs points to say so. */
static void crop_ground(struct lab *lab, struct plot_range x) {
    struct reference_input *scene = &lab->scene;
    const double front_radius = scene->radius + scene->front_rise;
    x.low -= fmax(scene->radius, front_radius);
    x.high += scene->wheelbase + scene->radius + 2 * front_radius;
    size_t before = count_before(scene->points, scene->point_count, reference_station, x.low);
    size_t beyond = count_before(scene->points, scene->point_count, reference_station,
                                 nextafter(x.high, INFINITY));
    const struct vector *first = &scene->points[MAX(before, 1) - 1];
    const struct vector *last = &scene->points[MIN(beyond, scene->point_count - 1)];
    struct vector *points = lab->points = g_new(struct vector, (size_t)(last - first) + 3);
    if (first->x > x.low) {
        *points++ = (struct vector){x.low, first->y};
    }
    while (first <= last) {
        *points++ = *first++;
    }
    if (last->x < x.high) {
        *points++ = (struct vector){x.high, last->y};
    }
    scene->points = lab->points;
    scene->point_count = (size_t)(points - lab->points);
}

bool lab_open(struct lab *lab, const struct job *job, struct results *results) {
    *lab = (struct lab){job,
                        results,
                        results->choices->max_error,
                        .by_contact = job->request.by == BY_CONTACT && !job_has_profile(job),
                        .rounds_down = results->choices->rounding == 1,
                        .looks_between = results->choices->numbers &&
                                         !isnan(results->choices->max_error) &&
                                         !job->request.step.given && job->count > 1,
                        .model = create_unrounded_model(job),
                        .survey.items = g_new(struct lab_position, SURVEY + 1)};
    if (!lab->model || !solve_all(lab, results->choices->numbers ? 1 : job->count / SURVEY + 1)) {
        return fail("out of memory");
    }
    struct plot_range x = plot_empty_range();
    for (size_t i = 0; i < lab->all.count; i++) {
        plot_include(&x, lab->all.items[i].exact.rear.x);
        if (i % (lab->all.count / SURVEY + 1) == 0) {
            lab->survey.items[lab->survey.count++] = lab->all.items[i];
        }
    }
    lab->scene = *reference_input_of(lab->model);
    if (job_has_profile(job) && lab->all.count > 0) {
        crop_ground(lab, x);
    }
    return true;
}

void lab_close(struct lab *lab) {
    progress_end();
    reference_destroy(lab->model);
    g_free(lab->points);
    free(lab->all.items);
    g_free(lab->survey.items);
}

struct lab_positions survey_with(const struct lab *lab, struct lab_position extra) {
    struct lab_positions survey = lab->survey;
    survey.items[survey.count++] = extra;
    return survey;
}

/* ---- Between those positions ---- */

static double x_of_position(const void *items, size_t index) {
    return ((const struct lab_position *)items)[index].x;
}

static struct lab_position interpolate(const struct lab_position *a, const struct lab_position *b,
                                       double x) {
    const double share = (x - a->x) / (b->x - a->x);
    return (struct lab_position){a->position + share * (b->position - a->position),
                                 x,
                                 {true, between(a->exact.rear, b->exact.rear, share),
                                  between(a->exact.front, b->exact.front, share)}};
}

/* Where three known poses are near and in line to within `doubt` metres, the one between them need
 * not be solved. */
static struct lab_position position_between(const struct lab *lab, double x, double doubt) {
    size_t next = count_before(lab->all.items, lab->all.count, x_of_position, x);
    const struct lab_position *a = &lab->all.items[CLAMP(next, 1, lab->all.count - 1) - 1];
    const struct lab_position *three = a > lab->all.items ? a - 1 : a;
    struct lab_position middle = interpolate(three, three + 2, three[1].x);
    struct lab_position found = interpolate(a, a + 1, x);
    if (!(three[2].x - three->x < NEAR &&
          error_between(&middle.exact, &three[1].exact) * LSB < doubt)) {
        found.exact = exact_at(lab, x);
    }
    return found;
}

/* A port gives one pose for all the positions that round to one number, so it is worst at the first
 * or the last of them. These are those two, for each number of the format. They are for g_free. */
static struct lab_positions ends_of_each_number(const struct lab *lab,
                                                const struct number_format *format) {
    const double from = lab->all.items[0].x;
    const double to = lab->all.items[lab->all.count - 1].x;
    const double step = format_step(format, fmax(fabs(from), fabs(to)));
    const double first = ceil(from / step + 0.5);
    const double count = floor(to / step + 0.5) - first;
    const double under_wheel =
        (double)lab->scene.point_count * 2 * lab->scene.radius / (to - from + lab->scene.wheelbase);
    const double stride =
        ceil(count / fmin((double)CLOSE_NUMBERS, (double)CLOSE_POINTS / under_wheel));
    struct lab_positions ends = {g_new(struct lab_position, 2 * CLOSE_NUMBERS), .are_paired = true};
    for (int i = 0; i < CLOSE_NUMBERS && count > 0 && i * stride < count; i++) {
        struct lab_position *pair = &ends.items[ends.count];
        pair[0] = position_between(lab, (first + i * stride - 0.499) * step, step / 16);
        pair[1] = position_between(lab, (first + i * stride + 0.499) * step, step / 16);
        ends.count += pair[0].exact.placed && pair[1].exact.placed ? 2 : 0;
    }
    return ends;
}

/* ---- Running the port ---- */

/* Where the exact pose jumps, as a knife edge's does at a kerb, rounding may fall on either side.
 * So an error over `allowed` is measured again from the poses a few of the format's steps away, and
 * half the limit away, if they are across a jump. */
static double error_at(const struct lab *lab, const struct number_format *format,
                       const struct lab_position *at, const struct port_outcome *outcome,
                       double allowed) {
    const double step = fmax(format_step(format, at->x), HAIR);
    const double shifts[] = {step, 2 * step, 4 * step, fmax(lab->limit * LSB / 2, step)};
    double error = error_between(&at->exact, &outcome->claim);
    for (size_t i = 0; i < 2 * COUNT_OF(shifts) && error > allowed && lab->points; i++) {
        double shift = i % 2 ? shifts[i / 2] : -shifts[i / 2];
        struct judge_claim near = exact_at(lab, at->x + shift);
        if (near.placed && error_between(&at->exact, &near) * LSB > JUMP * fabs(shift)) {
            error = fmin(error, error_between(&near, &outcome->claim));
        }
    }
    return error;
}

struct port_sweep {
    const struct simulation *simulation;
    bool by_contact;
    struct lab_positions positions;
    struct port_outcome *outcomes;
};

static void place_one(void *context, size_t i, size_t worker) {
    struct port_sweep *sweep = context;
    if (sweep->positions.are_paired && i % 2 == 1) {
        return;
    }
    sweep->outcomes[i] =
        simulation_place(sweep->simulation, sweep->by_contact, sweep->positions.items[i].x);
    if (sweep->positions.are_paired) {
        sweep->outcomes[i + 1] = sweep->outcomes[i];
    }
    if (worker == 0) {
        progress_show("running the port", i, sweep->positions.count);
    }
}

/* The outcome at each position, for g_free. */
static struct port_outcome *sweep_port(const struct lab *lab, const struct port_run *run,
                                       unsigned sources, struct lab_positions positions) {
    struct simulation *simulation = simulation_open(&lab->scene, &run->format, sources);
    simulation_set_table(simulation, run->table);
    struct port_sweep sweep = {simulation, lab->by_contact, positions,
                               g_new(struct port_outcome, positions.count)};
    parallel_for(positions.count, place_one, &sweep);
    simulation_close(simulation);
    return sweep.outcomes;
}

struct port_run run_port(const struct lab *lab, struct number_format format, uint32_t table,
                         struct lab_positions positions, GArray *series) {
    struct port_run run = {format, table, .worst_at = lab->all.items[0]};
    g_autofree struct port_outcome *outcomes = sweep_port(lab, &run, ALL_SOURCES, positions);
    for (size_t i = 0; i < positions.count; i++) {
        const struct lab_position *at = &positions.items[i];
        double error =
            error_at(lab, &format, at, &outcomes[i], outcomes[i].overflow ? INFINITY : run.worst);
        run.worst_at = error > run.worst ? *at : run.worst_at;
        run.worst = fmax(run.worst, error);
        run.mean += error / (double)positions.count;
        if (outcomes[i].overflow && run.overflows++ == 0) {
            run.overflow = outcomes[i];
            run.overflow_at = *at;
        }
        if (series) {
            series_add(series, position_shown(lab->job, at->position), error * MICROMETRES_PER_LSB);
        }
    }
    return run;
}

struct port_run run_closely(const struct lab *lab, struct number_format format, uint32_t table) {
    struct port_run run = run_port(lab, format, table, lab->all, NULL);
    if (!is_near_limit(lab, &run) || !lab->looks_between || lab->all.count < 3) {
        return run;
    }
    struct lab_positions ends = ends_of_each_number(lab, &format);
    struct port_run close = run_port(lab, format, table, ends, NULL);
    g_free(ends.items);
    close.mean = run.mean;
    close.worst_at.exact = exact_at(lab, close.worst_at.x); /* it may have been interpolated */
    return close.overflows > 0 || close.worst > run.worst ? close : run;
}

void split_error(const struct lab *lab, const struct port_run *run,
                 double parts[SOURCE_COUNT + 1]) {
    const struct lab_positions survey = survey_with(lab, run->worst_at);
    g_autofree struct port_outcome *ideal = sweep_port(lab, run, 0, survey);
    for (int source = 0; source <= SOURCE_COUNT; source++) { /* the last is none of them */
        g_autofree struct port_outcome *alone = sweep_port(lab, run, 1U << source, survey);
        parts[source] = 0;
        for (size_t i = 0; i < survey.count; i++) {
            struct lab_position at = survey.items[i];
            at.exact = source < SOURCE_COUNT ? ideal[i].claim : at.exact;
            double part = error_at(lab, source < SOURCE_COUNT ? &run->format : &double_format, &at,
                                   &alone[i], parts[source]);
            parts[source] = fmax(parts[source], part);
        }
    }
}

/* ---- The search for a format ---- */

/* Whether it could even write the exact answers down. */
static bool holds_the_answers(const struct lab *lab, const struct number_format *format) {
    const struct lab_positions survey = survey_with(lab, lab->all.items[lab->all.count - 1]);
    for (size_t i = survey.count; i-- > 0;) {
        const struct judge_claim *exact = &survey.items[i].exact;
        const double values[] = {exact->rear.x, exact->rear.y, exact->front.x, exact->front.y};
        for (size_t j = 0; j < COUNT_OF(values); j++) {
            if (fabs(format_nearest(format, values[j]) - values[j]) > lab->limit * LSB) {
                return false;
            }
        }
    }
    return true;
}

/* The hard positions are where formats have failed. Most others fail there too. */
static bool fails_where_others_did(const struct lab *lab, const struct number_format *format,
                                   const struct simulation *simulation, const GArray *hard) {
    for (guint i = hard->len; i-- > 0;) {
        const struct lab_position *at = &g_array_index(hard, struct lab_position, i);
        struct port_outcome outcome = simulation_place(simulation, lab->by_contact, at->x);
        if (outcome.overflow || error_at(lab, format, at, &outcome, lab->limit) > lab->limit) {
            return true;
        }
    }
    return false;
}

/* With each table that is smaller than that of the best run so far. */
static void try_format(const struct lab *lab, struct number_format format, const GArray *tables,
                       GArray *hard, struct port_run *best) {
    struct simulation *simulation = simulation_open(&lab->scene, &format, ALL_SOURCES);
    for (guint i = 0; i < tables->len && g_array_index(tables, uint32_t, i) < best->table; i++) {
        const uint32_t table = g_array_index(tables, uint32_t, i);
        simulation_set_table(simulation, table);
        if (fails_where_others_did(lab, &format, simulation, hard)) {
            continue;
        }
        struct port_run run = run_port(lab, format, table, lab->survey, NULL);
        run = will_do(lab, &run) ? run_closely(lab, format, table) : run;
        if (will_do(lab, &run)) {
            *best = run;
        } else {
            g_array_append_vals(hard, run.overflows ? &run.overflow_at : &run.worst_at, 1);
        }
    }
    simulation_close(simulation);
}

bool find_format(const struct lab *lab, const GArray *tables, struct port_run *best) {
    g_autoptr(GArray) hard = g_array_new(false, false, sizeof(struct lab_position));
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
