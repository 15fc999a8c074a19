/* The judge along a line: its columns, its rows and its results. */
#include "compare/line/line.h"

static const char *const words[] = {"ok", "wall", "unreachable", "out_of_reach", "steep", NULL};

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

static void name_columns(struct study *study, struct line_state *line) {
    const struct job *job = study->job;
    const trundle_train *train = job->train;
    const trundle_vehicle *car = &job->scene->vehicle;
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
    study_add_angle(study, "", "pitch", COLUMN_DERIVED, car->wheelbase);
    study_add_angle(study, "rear", "_spin", COLUMN_OPTIONAL, car->radius / 2);
    study_add_angle(study, "front", "_spin", COLUMN_OPTIONAL, trundle_front_radius(car) / 2);
    bool has_underside = car->underside_count > 0;
    for (uint32_t i = 0; i < train->count && i < TRUNDLE_MAX_TRAILERS; i++) {
        name_point(study, trailer_names[i], COLUMN_CENTRE);
        study_add_angle(study, trailer_names[i], "_pitch", COLUMN_DERIVED,
                        train->trailers[i].coupling.x);
        study_add_angle(study, trailer_names[i], "_spin", COLUMN_OPTIONAL,
                        train->trailers[i].radius / 2);
        q16 tandem = train->trailers[i].tandem;
        study_add_angle(study, trailer_names[i], "_bogie",
                        tandem ? COLUMN_DERIVED : COLUMN_OPTIONAL, tandem / 2);
        has_underside |= train->trailers[i].underside_count > 0;
    }
    if (has_underside) {
        logbook_add_column(&study->log, "", "clearance",
                           (struct log_column){"", COLUMN_DERIVED, job->unit, .leeway = 3});
    }
    if (car->tandem || car->middle_axle) {
        line->middle = study->log.width;
        name_point(study, "middle", COLUMN_CENTRE);
        name_point(study, "middle_contact", COLUMN_DERIVED);
        study_add_angle(study, "", "bogie", COLUMN_DERIVED, bogie_length(car));
    }
}

static void add_scores(struct study *study, struct line_state *line) {
    int chosen = study->job->request.solver == SOLVER_FAST ? METHOD_FAST : METHOD_BISECT;
    if (study->has_file) {
        study_add_score(study, (struct score){"against", "The poses in the file.", FOR_ALL,
                                              METHOD_FILE, .is_gated = true});
    } else if (line->has_linkage) {
        study_add_score(
            study,
            (struct score){"fast",
                           "The library's solver for a surface, on this ground drawn out sideways.",
                           FOR_ALL, METHOD_LINKAGE, .is_gated = true});
    }
    for (int method = 0; method < METHOD_COUNT && !line->has_linkage; method++) {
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
    if (!study->has_file && !line->has_linkage) { /* a column of CSV needs it too */
        study->scores[study->score_count++] =
            (struct score){"rounding the inputs",
                           "How far the exact pose moves when the ground, the vehicle and the "
                           "position are rounded to Q16.16. No solver in that format can avoid it.",
                           FOR_PEOPLE, METHOD_ROUNDING, .is_part = true};
    }
}

static bool open_trailers(struct line_state *line, const struct job *job) {
    bool done = true;
    for (uint32_t i = 0; done && i < job->train->count; i++) {
        const struct vehicle_sizes *sizes = &job->rig->trailers[i].sizes;
        struct reference_trailer *given = &line->given.trailers[i];
        *given = line->rounded.trailers[i] = reference_trailer_of(&job->train->trailers[i]);
        given->radius = decimal_to_double(sizes->radius.metres);
        given->coupling = point_given(sizes->coupling);
        given->hitch = point_given(sizes->hitch);
        done = reference_trailer_open(&line->rounded.trailers[i], line->rounded.car) &&
               reference_trailer_open(given, line->given.car);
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
    line->has_linkage = job_has_linkage(job);
    name_columns(study, line);
    add_scores(study, line);
    if (!contest_open(&line->contest, job, job->scene) ||
        (line->has_linkage && !linkage_open(study))) {
        return false;
    }
    for (size_t i = 0; i < MOST_SCORES * GROWTH_STEPS; i++) {
        line->growth[i / GROWTH_STEPS][i % GROWTH_STEPS] = NAN;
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
    sideways_free(&line->sideways);
    contest_close(&line->contest);
    g_free(line);
}

/* ---- Results ---- */

struct reference_pose worst_pose(const struct study *study, const struct score *score) {
    const struct line_state *line = study->state;
    double position = score->count > 0 ? study_keys(study, score->worst_index)[AT] : NAN;
    if (!(fabs(position) < Q16_MAX) || score->method > METHOD_FILE || line->has_linkage ||
        (study->has_file && isinf(score->worst))) {
        return (struct reference_pose){.reachable = false};
    }
    return reference_place(line->rounded.car, meaning_of(study->job), rounded_to_q16(position));
}

/* Returns how far MPFR moves the exact pose of the worst case. */
static double add_fields(const struct study *study, size_t index) {
    const struct line_state *line = study->state;
    const struct score *score = &study->scores[index];
    struct record *record = study->results->records->pdata[index];
    struct reference_pose exact = worst_pose(study, score);
    struct reference_pose precise = reference_confirm(line->rounded.car, &exact);
    struct judge_claim claim = judge_claim_of(&precise);
    double shift = precise.reachable ? judge_plain_error(&exact, &claim) : NAN;
    double at = score->count > 0 ? study_keys(study, score->worst_index)[AT] : NAN;
    record_number(record, "worst_at", "%s", isfinite(at) ? position_text(study->job, at).text : "");
    record_measure(record, "max_wheelbase_lsb", score, MEASURE_SHAPE);
    record_figure(record, "mean_iterations", 3,
                  score->measures[MEASURE_ROUNDS] / (double)score->count);
    record_figure(record, "ns_per_pose", 1,
                  score->measures[MEASURE_SECONDS] * 1e9 /
                      (double)(study->has_file ? score->count : study->count));
    record_measure(record, "other_roots", score, MEASURE_OTHER_ROOTS);
    record_measure(record, "refusals", score, MEASURE_REFUSALS);
    record_figure(record, "mpfr_shift_lsb", 9, shift);
    if (study->has_file) {
        return shift;
    }
    record_figure(record, "input_rounding_lsb", 4,
                  line->has_linkage ? NAN : study->scores[study->score_count - 1].worst);
    record_measure(record, "total_error_lsb", score, MEASURE_TOTAL_ERROR);
    for (int step = 0; step < GROWTH_STEPS; step++) {
        g_autofree char *name = g_strdup_printf("error_at_%dm_lsb", (int)growth_distances[step]);
        record_figure(record, name, 4, line->growth[index][step]);
    }
    return shift;
}

static void add_growth_table(struct study *study) {
    const struct line_state *line = study->state;
    const double *ideal = line->growth[line->first_trailer - 1]; /* the last of the methods */
    g_autoptr(GString) columns = g_string_new("method:");
    int behind = -1;
    for (int step = 0; step < GROWTH_STEPS; step++) {
        int distance = growth_distances[step];
        double lead = ideal[step] - line->growth[study->subject][step];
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
    results_table(study->results, "Worst error in LSB, by distance from the origin",
                  study->results->records, columns->str, note->str);
}

static bool summarise_line(struct study *study) {
    struct results *results = study->results;
    bool has_linkage = line_of(study)->has_linkage;
    bool has_methods = !study->has_file && !has_linkage;
    struct reference_pose worst = worst_pose(study, &study->scores[study->subject]);
    if (has_methods &&
        !growth_measure(study, worst.reachable ? worst.rear.centre.x : study->asked[0])) {
        return false;
    }
    double shift = 0;
    for (size_t i = 0; i < study->score_count; i++) {
        shift = fmax(shift, add_fields(study, i));
    }
    g_autofree char *note =
        g_strdup_printf("MPFR confirms the exact pose at each worst case to %.1e LSB.", shift);
    results_table(
        results, "Error of the centres, against exact", results->records,
        ERROR_COLUMNS "|worst_at:worst at",
        !has_linkage
            ? note
            : "With a linkage, the error is how far a pose is from resting in the right shape.\n"
              "The peers have no rows, since they cannot model one.");
    results_table(results, "Residuals, faults and work", results->records,
                  "method:|max_tangency_lsb:tangency LSB|max_wheelbase_lsb:wheelbase LSB|"
                  "total_error_lsb:in all LSB|sinks:sink|other_roots:other "
                  "root|mean_iterations:rounds|ns_per_pose:ns a pose",
                  "Each is the worst. In all is the error with the rounding of the inputs.\n"
                  "A pose sinks if a wheel is over 2 LSB deep.");
    if (has_methods && (results_readers(results) & FOR_PEOPLE)) {
        add_growth_table(study);
    }
    return true;
}

const struct study_judge line_judge = {open_line,  close_line,     mark_line,
                                       place_text, summarise_line, chart_line};
