/* The judge along a line. */
#include "compare/line/line.h"

#include <stdlib.h>
#include <time.h>

#define HAIR 1e-10       /* m */
#define LEAST_TIMED 1e-4 /* s: a batch is repeated until the clock's own cost is lost in it */
#define CLIFF 100        /* a slope */
#define FAR_OFF 1.0      /* m: nothing is derived from centres that are so wrong */

/* The columns of `trundle place`. A y follows its x. After the car's come each trailer's, and then
 * the clearance. */
enum { AT, REAR = 1, FRONT = 3, CONTACTS = 5, PITCH = 9, SPINS = 10, TRAILERS = 12 };
enum { TRAILER_PITCH = 2, TRAILER_SPIN, TRAILER_COLUMNS };
enum { WORD_OK, WORD_WALL, WORD_UNREACHABLE, WORD_OUT_OF_REACH };

static const char *const words[] = {"ok", "wall", "unreachable", "out_of_reach", NULL};

double position_shown(const struct job *job, double position) {
    return job->request.by == BY_DISTANCE
               ? job_length_shown(job, position - metres_of(job->start_distance))
               : job_x_shown(job, position);
}

struct number_text position_text(const struct job *job, double position) {
    return job_position_text(job, llround(position * Q16_ONE));
}

static struct number_text place_text(const struct study *study, const double *keys) {
    struct number_text text = position_text(study->job, keys[AT]);
    text_append(text.text, sizeof text.text, " %s", study->job->unit->name);
    return text;
}

/* ---- Opening ---- */

static void name_point(struct study *study, const char *prefix, enum column_role role) {
    const struct job *job = study->job;
    struct log_column column = {"", role, job->unit, .leeway = role == COLUMN_CENTRE ? 1 : 2,
                                .origin = (double)job->origin_x};
    logbook_add_column(&study->log, prefix, "_x", column);
    column.origin = (double)job->origin_y;
    logbook_add_column(&study->log, prefix, "_y", column);
}

/* An angle may be out by the limit, in radians, and by what the limit allows over its lever. */
static void name_angle(struct study *study, const char *prefix, const char *name,
                       enum column_role role, double lever) {
    logbook_add_column(&study->log, prefix, name,
                       (struct log_column){"", role, .leeway = 1 + 3 / fmax(lever, LSB)});
}

static void name_columns(struct study *study) {
    const struct job *job = study->job;
    const trundle_train *train = job->train;
    double origin =
        job->request.by == BY_DISTANCE ? -metres_of(job->start_distance) : (double)job->origin_x;
    study->log = (struct logbook){.word_column = "status", .words = words, .placed_words = 2};
    study->key_count = 1;
    logbook_add_column(
        &study->log, "", "at",
        (struct log_column){"", COLUMN_KEY, job->unit, .leeway = 1, .origin = origin});
    name_point(study, "rear", COLUMN_CENTRE);
    name_point(study, "front", COLUMN_CENTRE);
    name_point(study, "rear_contact", COLUMN_DERIVED);
    name_point(study, "front_contact", COLUMN_DERIVED);
    name_angle(study, "", "pitch", COLUMN_DERIVED, job->unrounded.wheelbase);
    name_angle(study, "rear", "_spin", COLUMN_OPTIONAL, job->unrounded.radius / 2);
    name_angle(study, "front", "_spin", COLUMN_OPTIONAL, job->unrounded.front_radius / 2);
    bool has_underside = job->scene->vehicle.underside_count > 0;
    for (uint32_t i = 0; i < train->count && i < TRUNDLE_MAX_TRAILERS; i++) {
        name_point(study, trailer_names[i], COLUMN_CENTRE);
        name_angle(study, trailer_names[i], "_pitch", COLUMN_DERIVED,
                   metres_of(train->trailers[i].coupling.x));
        name_angle(study, trailer_names[i], "_spin", COLUMN_OPTIONAL,
                   metres_of(train->trailers[i].radius) / 2);
        has_underside |= train->trailers[i].underside_count > 0;
    }
    if (has_underside) {
        logbook_add_column(&study->log, "", "clearance",
                           (struct log_column){"", COLUMN_DERIVED, job->unit, .leeway = 3});
    }
}

static void add_scores(struct study *study, struct line_state *line) {
    int chosen = study->job->request.solver == SOLVER_FAST ? METHOD_FAST : METHOD_BISECT;
    if (study->has_file) {
        study_add_score(study, (struct score){"against", "The poses in the file.", FOR_ALL,
                                              METHOD_FILE, .is_gated = true});
    }
    for (int method = 0; method < METHOD_COUNT; method++) {
        struct score score = line_methods[method];
        score.is_gated = !study->has_file && method == chosen;
        score.readers &= !study->has_file                              ? FOR_ALL
                         : method == chosen || method == METHOD_NEWTON ? FOR_PEOPLE
                                                                       : 0;
        study->subject = score.is_gated ? study->score_count : study->subject;
        study_add_score(study, score);
    }
    line->first_trailer = study->score_count;
    for (uint32_t i = 0; i < study->job->train->count && i < TRUNDLE_MAX_TRAILERS; i++) {
        study_add_score(study,
                        (struct score){trailer_names[i],
                                       "The axle of that trailer. Its error holds that of the "
                                       "bodies ahead, and its wheelbase runs to the hitch.",
                                       FOR_ALL, METHOD_TRAILER, .is_gated = true});
    }
    if (!study->has_file) { /* a column of CSV needs it too */
        study->scores[study->score_count++] =
            (struct score){"rounding the inputs",
                           "How far the exact pose moves when the ground, the vehicle and the "
                           "position are rounded "
                           "to Q16.16. No solver in that format can avoid it.",
                           FOR_PEOPLE, METHOD_ROUNDING, .is_part = true};
    }
}

static struct vector point_given(struct given_point point) {
    return (struct vector){decimal_to_double(point.x), decimal_to_double(point.y)};
}

static bool open_trailers(struct line_state *line, const struct job *job) {
    bool done = true;
    for (uint32_t i = 0; done && i < job->train->count; i++) {
        const struct vehicle_sizes *sizes = &job->rig->trailers[i].sizes;
        struct reference_trailer *given = &line->given.trailers[i];
        done = reference_trailer_open(&line->rounded.trailers[i], line->rounded.car,
                                      &job->train->trailers[i]) &&
               reference_trailer_open(given, line->given.car, &job->train->trailers[i]);
        if (done) {
            struct reference *rounded = given->mirror;
            struct reference_input input = *reference_input_of(rounded);
            input.radius = decimal_to_double(sizes->radius.metres);
            *given = (struct reference_trailer){
                reference_create(&input), input.radius,
                minus(point_given(sizes->coupling), (struct vector){0, input.radius}),
                point_given(sizes->hitch)};
            reference_destroy(rounded);
            done = given->mirror != NULL;
        }
    }
    return done;
}

/* Rounding slides a wheel along its path by up to sqrt(R / 32) LSB at each cliff. */
static double slack_of_spin(const struct reference_input *input) {
    double slack = 0;
    for (size_t i = 1; i < input->point_count; i++) {
        struct vector line = minus(input->points[i], input->points[i - 1]);
        slack += fabs(line.y) > CLIFF * line.x
                     ? sqrt((input->radius + fmax(input->front_rise, 0)) * LSB / 32)
                     : 0;
    }
    return slack;
}

static bool open_line(struct study *study) {
    const struct job *job = study->job;
    const struct request *request = &job->request;
    struct line_state *line = study->state = g_new0(struct line_state, 1);
    name_columns(study);
    add_scores(study, line);
    if (!contest_open(&line->contest, job)) {
        return false;
    }
    line->rounded.car = line->contest.model;
    line->given.car = create_unrounded_model(job);
    line->spin_slack = slack_of_spin(reference_input_of(line->rounded.car));
    if (!line->given.car || !open_trailers(line, job)) {
        return fail("out of memory");
    }
    /* A port that adds up its steps drifts from the positions. */
    study->reach = fmax(study->reach, decimal_to_double(job->step) / 100 * !request->at.given);
    bool has_positions = !study->has_file || request->at.given || request->from.given ||
                         request->to.given || request->step.given;
    if (!study_ask(study, has_positions ? job->count : 0)) {
        return false;
    }
    for (uint32_t i = 0; i < study->asked_count; i++) {
        study->asked[i] = job_position_unrounded(job, i);
    }
    return true;
}

static void close_line(struct study *study) {
    struct line_state *line = study->state;
    for (size_t i = 0; i < TRUNDLE_MAX_TRAILERS; i++) {
        reference_trailer_close(&line->given.trailers[i]);
        reference_trailer_close(&line->rounded.trailers[i]);
    }
    reference_destroy(line->given.car);
    contest_close(&line->contest);
    g_free(line);
}

static const struct exact_train *train_of(const struct study *study) {
    const struct line_state *line = study->state;
    return study->is_rounded ? &line->rounded : &line->given;
}

/* ---- Centres ---- */

static void mark_finding(struct pose_mark *mark, const struct judge_finding *finding) {
    mark->error = finding->error;
    mark->measures[MEASURE_TANGENCY] = finding->tangency;
    mark->measures[MEASURE_SHAPE] = finding->wheelbase;
    mark->measures[MEASURE_SINKS] = finding->sinks;
    mark->measures[MEASURE_OTHER_ROOTS] = finding->other_root;
    mark->measures[MEASURE_REFUSALS] = finding->refused;
    mark->fault = finding->refused ? "no pose is given, though there is one" : NULL;
}

static void mark_car(struct pose_mark *mark, struct reference *model,
                     const struct reference_pose *exact, const struct judge_claim *claim) {
    struct judge_finding finding = judge(model, exact, claim);
    if (claim->placed || finding.refused) {
        mark_finding(mark, &finding);
    }
}

static struct reference_body body_of(const struct study *study, struct vector rear,
                                     struct vector front) {
    return reference_car_body(train_of(study)->car,
                              &(struct reference_pose){.rear.centre = rear, .front.centre = front});
}

static struct vector hitch_of(const struct study *study, const struct reference_body *car) {
    return reference_to_world(car, study->is_rounded
                                       ? vector_of(study->job->scene->vehicle.hitch)
                                       : point_given(study->job->rig->vehicle.sizes.hitch));
}

/* A trailer's error is against the exact train, so it holds that of the bodies ahead. Its residuals
 * and its root are judged from the hitch that those bodies really gave it. `axles` is laid out as
 * the trailers' columns are, and is NaN from the first trailer that is said not to reach the
 * ground. */
static void mark_trailers(const struct study *study, const struct reference_pose *exact,
                          const struct judge_claim *car, const double *axles,
                          struct position_marks *marks) {
    const struct line_state *line = study->state;
    struct reference_body exact_body = body_of(study, exact->rear.centre, exact->front.centre);
    struct reference_body body = body_of(study, car->rear, car->front);
    struct vector exact_hitch = hitch_of(study, &exact_body);
    struct vector hitch = hitch_of(study, &body);
    for (size_t i = 0; i < study->job->train->count && exact->reachable && car->placed; i++) {
        const struct reference_trailer *trailer = &train_of(study)->trailers[i];
        const double *claimed = &axles[i * TRAILER_COLUMNS];
        struct vector axle = {claimed[0], claimed[1]};
        struct judge_finding finding =
            judge_trailer(trailer, hitch, isnan(axle.x + axle.y) ? NULL : &axle);
        if (isnan(axle.x + axle.y)) { /* that is right if this one hangs, or one behind it */
            if (!finding.refused || !reference_tow(trailer, hitch, &body)) {
                return;
            }
            if (i + 1 == study->job->train->count) {
                mark_finding(&marks->of[line->first_trailer + i], &finding);
            }
            exact_hitch = hitch = reference_to_world(&body, trailer->hitch);
            continue;
        }
        finding.error = judge_trailer(trailer, exact_hitch, &axle).error;
        mark_finding(&marks->of[line->first_trailer + i], &finding);
        body = reference_trailer_body(trailer, hitch, axle);
        exact_body = body;
        reference_tow(trailer, exact_hitch, &exact_body);
        share_error(&marks->misses[TRAILERS + i * TRAILER_COLUMNS], claimed,
                    (double[]){exact_body.axle.x, exact_body.axle.y}, 2, finding.error);
        hitch = reference_to_world(&body, trailer->hitch);
        exact_hitch = reference_to_world(&exact_body, trailer->hitch);
    }
}

/* ---- What follows from the centres ---- */

/* Each edge is taken from west to east, whichever way the body has tipped it. */
static double clearance_of(const struct reference *model, const struct reference_body *body,
                           const trundle_point *points, size_t count) {
    double least = INFINITY;
    for (size_t i = 1; i < count; i++) {
        bool is_reversed = reference_to_world(body, vector_of(points[i])).x <
                           reference_to_world(body, vector_of(points[i - 1])).x;
        const trundle_point edge[] = {points[i - !is_reversed], points[i - is_reversed]};
        least = fmin(least, reference_clearance(model, body, edge, 2));
    }
    return least;
}

/* Widens the span of a spin by the wheel that rests at x, and returns that wheel. `way` is -1 on a
 * trailer's mirrored ground. A sum of many lengths gains a millionth of itself from their rounding.
 */
static struct reference_wheel rest_wheel(const struct study *study, struct reference *model,
                                         double way, double x, size_t column,
                                         struct plot_range *spans) {
    const struct job *job = study->job;
    const struct line_state *line = study->state;
    double radius = reference_input_of(model)->radius;
    struct reference_wheel wheel = reference_rest(model, way * x);
    if (radius > 0 && study->log.columns[column].is_judged) {
        const trundle_point *first =
            job->request.ends == ENDS_EXTEND ? &job->least : job->scene->ground.points;
        struct reference_wheel start =
            reference_rest(model, job_has_profile(job) ? way * metres_of(first->x) : 0);
        double distance =
            way * (reference_distance(model, &wheel) - reference_distance(model, &start));
        double slack = line->spin_slack + 1e-6 * fabs(distance);
        plot_include(&spans[column], (distance - slack) / radius);
        plot_include(&spans[column], (distance + slack) / radius);
    }
    return wheel;
}

/* Widens each span by what follows from the row's centres, moved along by `shift`. The span of a
 * centre's y takes the height of the wheel that rests there. */
static void derive(const struct study *study, const double *row, double shift,
                   struct plot_range *spans) {
    const struct exact_train *exact = train_of(study);
    const trundle_train *train = study->job->train;
    for (size_t i = 0; i < 2; i++) {
        struct reference_wheel wheel =
            rest_wheel(study, i ? reference_front(exact->car) : exact->car, 1,
                       row[REAR + 2 * i] + shift, SPINS + i, spans);
        plot_include(&spans[REAR + 2 * i + 1], wheel.centre.y);
        plot_include(&spans[CONTACTS + 2 * i], wheel.contact.x);
        plot_include(&spans[CONTACTS + 2 * i + 1], wheel.contact.y);
    }
    struct reference_body body = body_of(study, (struct vector){row[REAR] + shift, row[REAR + 1]},
                                         (struct vector){row[FRONT] + shift, row[FRONT + 1]});
    plot_include(&spans[PITCH], atan2(body.heading.y, body.heading.x));
    size_t column = TRAILERS;
    double least = clearance_of(exact->car, &body, train->scene->vehicle.underside,
                                train->scene->vehicle.underside_count);
    struct vector hitch = hitch_of(study, &body);
    for (size_t i = 0; i < train->count; i++, column += TRAILER_COLUMNS) {
        struct vector axle = {row[column] + shift, row[column + 1]};
        if (isnan(axle.x + axle.y)) {
            return;
        }
        struct reference_wheel wheel =
            rest_wheel(study, exact->trailers[i].mirror, -1, axle.x, column + TRAILER_SPIN, spans);
        plot_include(&spans[column + 1], wheel.centre.y);
        body = reference_trailer_body(&exact->trailers[i], hitch, axle);
        plot_include(&spans[column + TRAILER_PITCH], atan2(body.heading.y, body.heading.x));
        least = fmin(least, clearance_of(exact->car, &body, train->trailers[i].underside,
                                         train->trailers[i].underside_count));
        hitch = reference_to_world(&body, exact->trailers[i].hitch);
    }
    /* An underside is known only as rounded. */
    plot_include(&spans[column], least + (study->is_rounded ? 0 : copysign(LSB, shift)));
}

static struct judge_claim claim_of_row(const struct study *study, size_t index) {
    const double *row = study_keys(study, index);
    bool is_placed = study->log.rows[index].word != WORD_UNREACHABLE &&
                     isfinite(row[REAR] + row[REAR + 1] + row[FRONT] + row[FRONT + 1]);
    return (struct judge_claim){
        is_placed, {row[REAR], row[REAR + 1]}, {row[FRONT], row[FRONT + 1]}};
}

static void mark_row(const struct study *study, size_t index, struct position_marks *marks) {
    const double *row = study_keys(study, index);
    struct reference *model = train_of(study)->car;
    struct reference_pose exact =
        reference_place(model, meaning_of(study->job), study_key(study, index, AT));
    struct judge_claim claim = claim_of_row(study, index);
    struct pose_mark *mark = &marks->of[study->subject];
    mark_car(mark, model, &exact, &claim);
    if (!claim.placed) {
        return;
    }
    const double centres[] = {exact.rear.centre.x, exact.rear.centre.y, exact.front.centre.x,
                              exact.front.centre.y};
    share_error(&marks->misses[REAR], &row[REAR], centres, 4, mark->error);
    mark_trailers(study, &exact, &claim, &row[TRAILERS], marks);
    struct plot_range spans[MOST_COLUMNS + 1];
    bool is_near = true;
    for (size_t i = 0; i < COUNT_OF(spans); i++) {
        spans[i] = plot_empty_range();
        is_near &= i >= study->log.width || !(marks->misses[i] > FAR_OFF);
    }
    double shift = fmax(study_tolerance(study), HAIR);
    for (int side = -1; side <= 1 && is_near; side += 2) {
        derive(study, row, side * shift, spans);
    }
    bool has_wall = !is_near;
    for (size_t i = REAR; i < study->log.width; i++) {
        if (study->log.columns[i].role == COLUMN_CENTRE) {
            has_wall |= spans[i].high - spans[i].low > 2 * shift * sqrt(CLIFF);
        } else {
            marks->misses[i] = span_miss(spans[i], row[i]);
        }
    }
    size_t word = study->log.rows[index].word;
    size_t last_axle = TRAILERS + TRAILER_COLUMNS * study->job->train->count - TRAILER_COLUMNS;
    if (word == WORD_WALL && !has_wall) {
        mark->fault = "no wheel is at a wall";
    } else if (word == WORD_OUT_OF_REACH && (last_axle < TRAILERS || !isnan(row[last_axle]))) {
        mark->fault = "it is out of reach, yet every wheel is given";
    }
}

/* ---- The methods ---- */

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Seconds for each. */
static double time_attempts(struct contest *contest, int method, struct attempt *attempts,
                            size_t count) {
    for (size_t repeats = BATCH / count;; repeats *= 2) {
        double start = processor_seconds();
        for (size_t i = 0; i < repeats * count; i++) {
            attempt_run(contest, method, &attempts[i % count]);
        }
        double spent = processor_seconds() - start;
        if (spent >= LEAST_TIMED) {
            return spent / (double)(repeats * count);
        }
    }
}

/* A position and a kerb that are one decimal may be two doubles, which would put the wheel on the
 * wrong side of it. So where the poses differ much, a hair to either side is tried too. */
static struct reference_pose
place_unrounded(struct reference *model, const struct reference_pose *rounded, double position) {
    struct judge_claim claim = judge_claim_of(rounded);
    struct reference_pose best = reference_place(model, rounded->by, position);
    for (int side = -1; side <= 1 && claim.placed; side += 2) {
        double error = best.reachable ? judge_plain_error(&best, &claim) : INFINITY;
        if (error < 2) {
            break;
        }
        struct reference_pose other = reference_place(model, rounded->by, position + side * HAIR);
        if (other.reachable && judge_plain_error(&other, &claim) < error) {
            best = other;
        }
    }
    return best;
}

struct line_batch {
    size_t count;
    struct position_marks *marks[BATCH];
    struct reference_pose exact[BATCH], unrounded[BATCH];
    struct attempt attempts[BATCH];
};

static void tow(const struct study *study, const struct attempt *attempt,
                struct position_marks *marks) {
    const trundle_train *train = study->job->train;
    trundle_trailer_pose poses[TRUNDLE_MAX_TRAILERS];
    double axles[TRUNDLE_MAX_TRAILERS * TRAILER_COLUMNS];
    bool is_towed = trundle_tow(train, &attempt->pose, poses) == TRUNDLE_OK;
    for (size_t i = 0; i < train->count; i++) {
        axles[i * TRAILER_COLUMNS] = is_towed ? metres_of(poses[i].wheel.centre.x) : NAN;
        axles[i * TRAILER_COLUMNS + 1] = is_towed ? metres_of(poses[i].wheel.centre.y) : NAN;
    }
    mark_trailers(study, attempt->exact, &attempt->claim, axles, marks);
}

static void mark_method(const struct study *study, size_t score, struct line_batch *batch) {
    struct contest *contest = &((struct line_state *)study->state)->contest;
    int method = study->scores[score].method;
    for (size_t i = 0; i < batch->count; i++) {
        batch->attempts[i] = attempt_prepare(contest, method, &batch->exact[i]);
    }
    double seconds = time_attempts(contest, method, batch->attempts, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        const struct attempt *attempt = &batch->attempts[i];
        struct pose_mark *mark = &batch->marks[i]->of[score];
        mark_car(mark, contest->model, &batch->exact[i], &attempt->claim);
        mark->measures[MEASURE_SECONDS] = seconds;
        mark->measures[MEASURE_ROUNDS] = attempt->rounds;
        if (attempt->claim.placed && batch->unrounded[i].reachable) {
            mark->measures[MEASURE_TOTAL_ERROR] =
                judge_plain_error(&batch->unrounded[i], &attempt->claim);
        }
        if (attempt->claim.placed && score == study->subject) {
            tow(study, attempt, batch->marks[i]);
        }
    }
}

/* The core must give a pose there, or say that there is none. */
static bool is_in_range(const struct study *study, size_t index) {
    struct line_state *line = study->state;
    struct reference_pose position = {.position = rounded_to_q16(study_keys(study, index)[AT])};
    struct attempt attempt = {.exact = &position};
    attempt_run(&line->contest, METHOD_FAST, &attempt);
    if (attempt.status == TRUNDLE_OK || attempt.status == TRUNDLE_UNREACHABLE ||
        attempt.status == TRUNDLE_OUT_OF_REACH) {
        return true;
    }
    return study->has_file ? fail_at(study->log.name, study->log.rows[index].line, "%s",
                                     trundle_status_text(attempt.status))
                           : job_refuse_position(study->job, llround(position.position * Q16_ONE),
                                                 attempt.status);
}

static bool mark_line(const struct study *study, size_t first, size_t count,
                      struct position_marks *marks) {
    struct line_state *line = study->state;
    g_autofree struct line_batch *batch = g_new0(struct line_batch, 1);
    if (!study->has_file && first == 0 &&
        !(is_in_range(study, 0) && is_in_range(study, study->count - 1))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        double position = study_keys(study, first + i)[AT];
        if (marks[i].is_void) {
            continue;
        }
        if (study->has_file && !is_in_range(study, first + i)) {
            return false;
        }
        marks[i].abscissa = position_shown(study->job, position);
        struct reference_pose *exact = &batch->exact[batch->count];
        struct reference_pose *unrounded = &batch->unrounded[batch->count];
        *exact =
            reference_place(line->rounded.car, meaning_of(study->job), rounded_to_q16(position));
        batch->marks[batch->count++] = &marks[i];
        if (study->has_file) {
            mark_row(study, first + i, &marks[i]);
            continue;
        }
        *unrounded = place_unrounded(line->given.car, exact, position);
        struct judge_claim rounded = judge_claim_of(exact);
        if (rounded.placed && unrounded->reachable) {
            marks[i].of[study->score_count - 1].error = judge_plain_error(unrounded, &rounded);
        }
    }
    for (size_t i = 0; i < study->score_count && batch->count > 0 && study->is_rounded; i++) {
        if (study->scores[i].method < METHOD_COUNT) {
            mark_method(study, i, batch);
        }
    }
    return true;
}

/* ---- Results ---- */

struct reference_pose worst_pose(const struct study *study, const struct score *score,
                                 struct judge_claim *claim) {
    struct line_state *line = study->state;
    double position = score->count > 0 ? study_keys(study, score->worst_index)[AT] : NAN;
    *claim = (struct judge_claim){.placed = false};
    if (!(fabs(position) < Q16_MAX) || score->method > METHOD_FILE ||
        (study->has_file && isinf(score->worst))) {
        return (struct reference_pose){.reachable = false};
    }
    struct reference_pose exact =
        reference_place(line->rounded.car, meaning_of(study->job), rounded_to_q16(position));
    if (score->method == METHOD_FILE) {
        *claim = claim_of_row(study, score->worst_index);
    } else {
        struct attempt attempt = attempt_prepare(&line->contest, score->method, &exact);
        attempt_run(&line->contest, score->method, &attempt);
        *claim = attempt.claim;
    }
    return exact;
}

static void record_growth(struct record *record, const double *errors) {
    for (int step = 0; step < GROWTH_STEPS; step++) {
        g_autofree char *name = g_strdup_printf("error_at_%dm_lsb", (int)growth_distances[step]);
        record_figure(record, name, 4, errors ? errors[step] : NAN);
    }
}

/* Returns how far MPFR moves the exact pose of the worst case. */
static double add_fields(const struct study *study, const struct score *score,
                         struct record *record) {
    const struct line_state *line = study->state;
    struct judge_claim claim;
    struct reference_pose exact = worst_pose(study, score, &claim);
    struct reference_pose precise = reference_confirm(line->rounded.car, &exact);
    claim = judge_claim_of(&precise);
    double shift = precise.reachable ? judge_plain_error(&exact, &claim) : NAN;
    double at = score->count > 0 ? study_keys(study, score->worst_index)[AT] : NAN;
    record_number(record, "worst_at", "%s", isfinite(at) ? position_text(study->job, at).text : "");
    record_measure(record, "max_wheelbase_lsb", score, MEASURE_SHAPE);
    record_figure(record, "mean_iterations", 3,
                  score->measures[MEASURE_ROUNDS] / (double)score->count);
    record_figure(record, "ns_per_pose", 1,
                  score->measures[MEASURE_SECONDS] * 1e9 / (double)study->count);
    record_measure(record, "other_roots", score, MEASURE_OTHER_ROOTS);
    record_measure(record, "refusals", score, MEASURE_REFUSALS);
    record_figure(record, "mpfr_shift_lsb", 9, shift);
    if (!study->has_file) {
        record_figure(record, "input_rounding_lsb", 4, study->scores[study->score_count - 1].worst);
        record_measure(record, "total_error_lsb", score, MEASURE_TOTAL_ERROR);
        record_growth(record, score->method < METHOD_COUNT ? line->growth[score->method] : NULL);
    }
    return shift;
}

static bool measure_growth(struct study *study) {
    struct line_state *line = study->state;
    unsigned methods = 1U << GROWTH_IDEAL_FLOAT;
    for (size_t i = 0; i < study->score_count; i++) {
        methods |= 1U << study->scores[i].method;
    }
    struct judge_claim claim;
    struct reference_pose worst = worst_pose(study, &study->scores[study->subject], &claim);
    return growth_measure(study->job, worst.reachable ? worst.rear.centre.x : study->asked[0],
                          methods, line->growth);
}

static void add_growth_table(struct study *study) {
    const struct line_state *line = study->state;
    g_autoptr(GPtrArray) records = records_new();
    for (int method = 0; method <= GROWTH_IDEAL_FLOAT; method++) {
        bool is_ideal = method == GROWTH_IDEAL_FLOAT;
        struct record *record =
            record_new(records, is_ideal ? FOR_ALL : line_methods[method].readers, NULL);
        record_words(record, "method", is_ideal ? "ideal float" : line_methods[method].name);
        record_growth(record, line->growth[method]);
    }
    g_autoptr(GString) columns = g_string_new("method:");
    int behind = -1;
    for (int step = 0; step < GROWTH_STEPS; step++) {
        int distance = growth_distances[step];
        double lead = line->growth[GROWTH_IDEAL_FLOAT][step] -
                      line->growth[study->scores[study->subject].method][step];
        behind = lead <= 0 ? -1 : lead > 0 && behind < 0 ? distance : behind;
        g_string_append_printf(columns, "|error_at_%dm_lsb:%d m", distance, distance);
    }
    g_autoptr(GString) note = g_string_new(
        job_has_profile(study->job) ? "The ground about the worst pose is moved to each distance.\n"
                                    : "");
    g_string_append(note,
                    "Ideal float is the exact pose rounded to float: no float code beats it.");
    if (behind >= 0) {
        g_string_append_printf(note, "\nFrom %d m on, even that falls behind Q16.16.", behind);
    }
    results_table(study->results, "Worst error in LSB, by distance from the origin", records,
                  columns->str, note->str);
}

static bool summarise_line(struct study *study) {
    struct results *results = study->results;
    if (!study->has_file && !measure_growth(study)) {
        return false;
    }
    double shift = 0;
    for (size_t i = 0; i < study->score_count; i++) {
        shift = fmax(shift, add_fields(study, &study->scores[i], results->records->pdata[i]));
    }
    g_autofree char *note =
        g_strdup_printf("MPFR confirms the exact pose at each worst case to %.1e LSB.", shift);
    results_table(results, "Error of the centres, against exact", results->records,
                  ERROR_COLUMNS "|worst_at:worst at", note);
    results_table(results, "Residuals, faults and work", results->records,
                  "method:|max_tangency_lsb:tangency LSB|max_wheelbase_lsb:wheelbase LSB|"
                  "total_error_lsb:in all LSB|sinks:sink|other_roots:other "
                  "root|mean_iterations:rounds|ns_per_pose:ns a pose",
                  "Each is the worst. In all is the error with the rounding of the inputs.\n"
                  "A pose sinks if a wheel is over 2 LSB deep.");
    if (!study->has_file && (results_readers(results) & FOR_PEOPLE)) {
        add_growth_table(study);
    }
    line_chart(study);
    return true;
}

const struct study_judge line_judge = {open_line, close_line, mark_line, place_text,
                                       summarise_line};
