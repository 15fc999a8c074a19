/* Rockers, bogies and tandems along a line.
 *
 * The core stands them on the profile drawn out sideways. They are judged on the line itself, by
 * the definition: the linkage has the right shape and position, and each wheel rests on the ground.
 */
#include "compare/line/line.h"

#include "lib/check/trip.h"

bool job_has_linkage(const struct job *job) {
    const struct sweep_train train = sweep_train_of(job);
    return train_has_linkage(&train);
}

bool linkage_open(struct study *study) {
    const struct job *job = study->job;
    struct line_state *line = study->state;
    if (job->request.by != BY_CENTRE) {
        return fail("with bogies or a tandem, a position is --by centre");
    }
    const struct sweep_request request = {.ground = job->scene->ground,
                                          .train = sweep_train_of(job),
                                          .from = metres_of(job_local_position(job, job->from)),
                                          .to = metres_of(job_local_position(job, job->to))};
    bool done = print_outcome(sideways_open(&line->sideways, &request, &program.context));
    line->contest.job.surface_scene = line->sideways.ground.scene;
    line->contest.job.surface_train = line->sideways.train;
    return done;
}

enum standing_status linkage_place(const struct study *study, double position, double *row) {
    const struct line_state *line = study->state;
    struct standing standing;
    stand_at(&line->contest.job, &(trundle_placement){.x = (q16)llround(position * Q16_ONE)}, NULL,
             &standing);
    size_t car_axles = line->middle ? 3 : 2;
    for (size_t i = 0; wheel_numbered(study, i).model && standing.status == STANDING_OK; i++) {
        const trundle_wheel3 *wheel =
            i < car_axles ? &standing.car.wheels[2 * i] : standing.trailers[i - car_axles].wheels;
        row[wheel_numbered(study, i).centre] = metres_of(wheel->centre.x);
        row[wheel_numbered(study, i).centre + 1] = metres_of(wheel->centre.y);
    }
    return standing.status;
}

struct linked_body linkage_mark(const struct study *study, double position, const double *row,
                                struct position_marks *marks) {
    const struct line_state *line = study->state;
    const struct unrounded *given = &study->job->unrounded;
    struct reference *model = train_of(study)->car;
    const size_t columns[] = {REAR, FRONT, line->middle};
    struct stance_problem problem = stance_of_vehicle(
        (struct exact_surface){0}, &study->job->scene->vehicle, (struct vector){position, 0}, 0, 0);
    problem.radius = reference_input_of(model)->radius;
    problem.front_radius = reference_input_of(reference_front(model))->radius;
    problem.wheelbase = study->is_rounded ? problem.wheelbase : given->wheelbase;
    struct exact_stance stance;
    struct vector3 centres[STANCE_MOST_WHEELS];
    stance_at(&problem, (double[STANCE_MOST_WHEELS]){0}, &stance);
    for (size_t i = 0; i < problem.wheel_count && i < STANCE_MOST_WHEELS; i++) {
        centres[i] = (struct vector3){row[columns[i / 2]], stance.wheels[i].centre.y,
                                      row[columns[i / 2] + 1]};
    }
    stance_nearest(&problem, centres, &stance);

    struct judge_finding finding = {.error = 0};
    for (size_t i = 0; i < problem.wheel_count && i < STANCE_MOST_WHEELS; i += 2) {
        struct vector centre = {centres[i].x, centres[i].z};
        struct vector3 misfit = minus3(centres[i], stance.wheels[i].centre);
        double gap =
            reference_gap(i == TRUNDLE_FRONT_LEFT ? reference_front(model) : model, centre);
        finding.tangency = fmax(finding.tangency, fabs(gap) / LSB);
        finding.wheelbase = fmax(finding.wheelbase, fmax(fabs(misfit.x), fabs(misfit.z)) / LSB);
        finding.sinks |= gap < -STANCE_MOST_GAP_AT_FACE * LSB;
        marks->misses[columns[i / 2]] = fabs(misfit.x);
        marks->misses[columns[i / 2] + 1] = fmax(fabs(misfit.z), fabs(gap));
    }
    finding.error = fmax(finding.tangency, finding.wheelbase);
    mark_finding(&marks->of[study->subject], &finding);
    return (struct linked_body){{{stance.axle.x, stance.axle.z},
                                 problem.radius,
                                 {stance.body.forward.x, stance.body.forward.z}},
                                stance.bogies[0]};
}
