/* Marks along a line: of a file's rows, and of the methods. */
#include "compare/line/line.h"

#include "lib/base/search.h"

#include <time.h>

#define LEAST_TIMED 1e-4 /* s: a batch is repeated until the clock's own cost is lost in it */
#define FAR_OFF 1.0      /* m: nothing is derived from centres that are so wrong */

enum { PEERS_POSITIONS = 10000 }; /* beside a longer file, they take a share of its rows */

/* ---- Centres ---- */

struct judged_wheel wheel_numbered(const struct study *study, size_t number) {
    const struct exact_train *train = train_of(study);
    size_t middle = line_of(study)->middle;
    if (number < 2) {
        return (struct judged_wheel){number ? reference_front(train->car) : train->car, 1,
                                     REAR + 2 * number, CONTACTS + 2 * number, SPINS + number};
    }
    if (number == 2 && middle) {
        return (struct judged_wheel){train->car, 1, middle, middle + MIDDLE_CONTACT, 0};
    }
    size_t trailer = number - (middle ? 3 : 2);
    size_t column = TRAILERS + trailer * TRAILER_COLUMNS;
    return (struct judged_wheel){
        trailer < study->job->train->count ? train->trailers[trailer].mirror : NULL, -1, column, 0,
        column + TRAILER_SPIN};
}

void mark_finding(struct pose_mark *mark, const struct judge_finding *finding) {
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
static void mark_trailers(const struct study *study, struct reference_body exact_body,
                          struct reference_body body, const double *axles,
                          struct position_marks *marks) {
    const struct line_state *line = study->state;
    struct vector exact_hitch = hitch_of(study, &exact_body);
    struct vector hitch = hitch_of(study, &body);
    for (size_t i = 0; i < study->job->train->count; i++) {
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
        if (trailer->tandem == 0 && reference_tow(trailer, exact_hitch, &exact_body)) {
            axle = exact_body.axle;
        }
        share_error(&marks->misses[TRAILERS + i * TRAILER_COLUMNS], claimed,
                    (double[]){axle.x, axle.y}, 2, finding.error);
        hitch = reference_to_world(&body, trailer->hitch);
        exact_hitch = reference_to_world(&exact_body, trailer->hitch);
    }
}

/* ---- What follows from the centres ---- */

/* Widens the spans of a wheel's contact and spin by those of the one that rests at x. A sum of many
 * lengths gains a millionth of itself from their rounding. */
static void derive_wheel(const struct study *study, struct judged_wheel wheel, double x,
                         struct plot_range *spans) {
    const struct job *job = study->job;
    double radius = reference_input_of(wheel.model)->radius;
    struct reference_wheel rest = reference_rest(wheel.model, wheel.way * x);
    if (wheel.contact) {
        plot_include(&spans[wheel.contact], rest.contact.x);
        plot_include(&spans[wheel.contact + 1], rest.contact.y);
    }
    if (wheel.spin && radius > 0 && study->log.columns[wheel.spin].is_judged) {
        struct reference_wheel start =
            reference_rest(wheel.model, wheel.way * metres_of(job->start_x));
        double distance = wheel.way * (reference_distance(wheel.model, &rest) -
                                       reference_distance(wheel.model, &start));
        double slack = line_of(study)->spin_slack + 1e-6 * fabs(distance);
        plot_include(&spans[wheel.spin], (distance - slack) / radius);
        plot_include(&spans[wheel.spin], (distance + slack) / radius);
    }
}

/* Widens each span by what follows from the row's centres, moved along by `shift`. */
static void derive(const struct study *study, const double *row, struct linked_body car,
                   double shift, struct plot_range *spans) {
    const struct exact_train *exact = train_of(study);
    const trundle_train *train = study->job->train;
    struct judged_wheel wheel;
    for (size_t i = 0; (wheel = wheel_numbered(study, i)).model && !isnan(row[wheel.centre]); i++) {
        derive_wheel(study, wheel, row[wheel.centre] + shift, spans);
    }
    if (line_of(study)->middle) {
        plot_include(&spans[line_of(study)->middle + BOGIE], car.bogie);
    }
    struct reference_body body = car.body;
    body.axle.x += shift;
    plot_include(&spans[PITCH], atan2(body.heading.y, body.heading.x));
    size_t column = TRAILERS;
    double least = reference_clearance(exact->car, &body, train->scene->vehicle.underside,
                                       train->scene->vehicle.underside_count);
    struct vector hitch = hitch_of(study, &body);
    for (size_t i = 0; i < train->count; i++, column += TRAILER_COLUMNS) {
        struct vector axle = {row[column] + shift, row[column + 1]};
        if (isnan(axle.x + axle.y)) {
            return;
        }
        body = reference_trailer_body(&exact->trailers[i], hitch, axle);
        plot_include(&spans[column + TRAILER_PITCH], atan2(body.heading.y, body.heading.x));
        if (exact->trailers[i].tandem > 0) {
            struct vector beam = minus(body.axle, axle);
            plot_include(&spans[column + TRAILER_BOGIE],
                         atan2(cross(body.heading, beam), dot(body.heading, beam)));
        }
        least = fmin(least, reference_clearance(exact->car, &body, train->trailers[i].underside,
                                                train->trailers[i].underside_count));
        hitch = reference_to_world(&body, exact->trailers[i].hitch);
    }
    /* An underside is known only as rounded. */
    plot_include(&spans[column], least + (study->is_rounded ? 0 : copysign(LSB, shift)));
}

struct judge_claim claim_of_row(const struct study *study, size_t index) {
    const double *row = study_keys(study, index);
    size_t word = study->log.rows[index].word;
    bool is_placed = word != WORD_UNREACHABLE && word != WORD_STEEP &&
                     isfinite(row[REAR] + row[REAR + 1] + row[FRONT] + row[FRONT + 1]);
    return (struct judge_claim){
        is_placed, {row[REAR], row[REAR + 1]}, {row[FRONT], row[FRONT + 1]}};
}

/* Whether a wheel's centre is a radius from an upright face, and no higher than its top. */
static bool is_at_wall(const struct study *study, struct vector centre, double radius) {
    const struct reference_input *ground = reference_input_of(train_of(study)->car);
    double slack = study_tolerance(study) + 2 * LSB;
    size_t i = count_before(ground->points, ground->point_count, reference_station,
                            centre.x - radius - slack);
    for (i = MAX(i, 1); i < ground->point_count; i++) {
        struct vector a = ground->points[i - 1];
        struct vector b = ground->points[i];
        if (a.x > centre.x + radius + slack) {
            break;
        }
        if (fabs(b.y - a.y) > CLIFF * (b.x - a.x) && centre.y < fmax(a.y, b.y) + slack &&
            fabs(fabs(a.x - centre.x) - radius) < slack + b.x - a.x) {
            return true;
        }
    }
    return false;
}

/* What is wrong with the status of a row that has a pose, or NULL. */
static const char *status_fault(const struct study *study, const double *row, size_t word) {
    bool has_wall = false;
    bool has_all = true;
    struct judged_wheel wheel;
    for (size_t i = 0; word != WORD_OK && (wheel = wheel_numbered(study, i)).model; i++) {
        struct vector centre = {row[wheel.centre], row[wheel.centre + 1]};
        has_all = !isnan(centre.x);
        has_wall |= has_all && is_at_wall(study, centre, reference_input_of(wheel.model)->radius);
    }
    if (word == WORD_WALL && !has_wall) {
        return "no wheel is at a wall";
    }
    return word == WORD_OUT_OF_REACH && has_all ? "it is out of reach, yet every wheel is given"
                                                : NULL;
}

static void mark_derived(const struct study *study, size_t index, struct linked_body car,
                         struct position_marks *marks) {
    const double *row = study_keys(study, index);
    struct plot_range spans[MOST_COLUMNS];
    clear_spans(spans);
    bool is_near = true;
    bool has_derived = false;
    for (size_t i = REAR; i < study->log.width; i++) {
        is_near &= !(marks->misses[i] > FAR_OFF);
        has_derived |=
            study->log.columns[i].role > COLUMN_CENTRE && study->log.columns[i].is_judged;
    }
    for (int side = -1; side <= 1 && is_near && has_derived; side += 2) {
        derive(study, row, car, side * fmax(study_tolerance(study), HAIR), spans);
    }
    for (size_t i = REAR; i < study->log.width; i++) {
        if (study->log.columns[i].role != COLUMN_CENTRE) {
            marks->misses[i] = span_miss(spans[i], row[i]);
        }
    }
    marks->of[study->subject].fault = status_fault(study, row, study->log.rows[index].word);
}

static void mark_row(const struct study *study, size_t index, const struct reference_pose *exact,
                     struct position_marks *marks) {
    const double *row = study_keys(study, index);
    struct judge_claim claim = claim_of_row(study, index);
    struct pose_mark *mark = &marks->of[study->subject];
    mark_car(mark, train_of(study)->car, exact, &claim);
    if (!claim.placed) {
        return;
    }
    const double centres[] = {exact->rear.centre.x, exact->rear.centre.y, exact->front.centre.x,
                              exact->front.centre.y};
    share_error(&marks->misses[REAR], &row[REAR], centres, 4, mark->error);
    struct reference_body body = body_of(study, claim.rear, claim.front);
    mark_trailers(study,
                  exact->reachable ? body_of(study, exact->rear.centre, exact->front.centre) : body,
                  body, &row[TRAILERS], marks);
    mark_derived(study, index, (struct linked_body){.body = body}, marks);
}

/* For a linkage, waves are drawn out in straight lines, which move a contact. So, as on a surface,
 * one need only be on both the rim and the ground. */
static void excuse_contacts(const struct study *study, const double *row, double *misses) {
    struct judged_wheel wheel;
    for (size_t i = 0; (wheel = wheel_numbered(study, i)).contact; i++) {
        double radius = reference_input_of(wheel.model)->radius;
        struct vector centre = {row[wheel.centre], row[wheel.centre + 1]};
        struct vector contact = {row[wheel.contact], row[wheel.contact + 1]};
        double off_rim = fabs(norm(minus(contact, centre)) - radius);
        if (off_rim < radius) {
            double miss = fmax(off_rim, fabs(reference_gap(wheel.model, contact) + radius));
            misses[wheel.contact] = lesser(miss, misses[wheel.contact]);
            misses[wheel.contact + 1] = lesser(miss, misses[wheel.contact + 1]);
        }
    }
}

/* The core's pose, or the file's. A file may withhold one only where the core finds none. */
static void mark_linked(const struct study *study, size_t index, struct position_marks *marks) {
    double position = study_key(study, index, AT);
    double placed[MOST_COLUMNS];
    bool is_given = study->has_file && study->log.rows[index].word < study->log.placed_words;
    enum standing_status status = is_given ? STANDING_OK : linkage_place(study, position, placed);
    if (study->has_file ? !is_given : status != STANDING_OK) {
        if (status != STANDING_STEEP) {
            mark_finding(&marks->of[study->subject],
                         &(struct judge_finding){.error = INFINITY, .refused = true});
        }
        return;
    }
    const double *row = is_given ? study_keys(study, index) : placed;
    struct linked_body car = linkage_mark(study, position, row, marks);
    mark_trailers(study, car.body, car.body, &row[TRAILERS], marks);
    if (is_given) {
        mark_derived(study, index, car, marks);
        excuse_contacts(study, row, marks->misses);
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
    if (attempt->exact->reachable) {
        mark_trailers(study,
                      body_of(study, attempt->exact->rear.centre, attempt->exact->front.centre),
                      body_of(study, attempt->claim.rear, attempt->claim.front), axles, marks);
    }
}

static void mark_method(const struct study *study, size_t score, struct line_batch *batch) {
    struct contest *contest = &line_of(study)->contest;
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
    return study->has_file
               ? fail_at(study->log.name, study->log.rows[index].line, "%s",
                         trundle_status_text(attempt.status))
               : print_outcome(job_explain_position(study->job,
                                                    llround(position.position * Q16_ONE),
                                                    attempt.status, &program.context));
}

bool mark_line(const struct study *study, size_t first, size_t count,
               struct position_marks *marks) {
    struct line_state *line = study->state;
    struct line_batch *batch = &line->batch;
    batch->count = 0;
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
        if (line->has_linkage) {
            mark_linked(study, first + i, &marks[i]);
            continue;
        }
        struct reference_pose *exact = &batch->exact[batch->count];
        struct reference_pose *unrounded = &batch->unrounded[batch->count];
        *exact = reference_place(train_of(study)->car, meaning_of(study->job),
                                 study_key(study, first + i, AT));
        batch->marks[batch->count++] = &marks[i];
        if (study->has_file) {
            mark_row(study, first + i, exact, &marks[i]);
            continue;
        }
        *unrounded = place_unrounded(line->given.car, exact, position);
        struct judge_claim rounded = judge_claim_of(exact);
        if (rounded.placed && unrounded->reachable) {
            marks[i].of[study->score_count - 1].error = judge_plain_error(unrounded, &rounded);
        }
    }
    bool has_peers = !study->has_file || first / BATCH % (study->count / PEERS_POSITIONS + 1) == 0;
    for (size_t i = 0; i < study->score_count && batch->count > 0 && study->is_rounded && has_peers;
         i++) {
        if (study->scores[i].method < METHOD_IDEAL) {
            mark_method(study, i, batch);
        }
    }
    return true;
}
