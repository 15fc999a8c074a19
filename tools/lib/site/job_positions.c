/* Positions along a line: which are asked for, the car at each, and how they are shown. */
#include "lib/site/job.h"

#include <inttypes.h>

#define MAX_POSITIONS 4000000000.0

/* Steps finer than an LSB only repeat poses. */
#define MAX_REPEATING_POSITIONS 10000.0

/* ---- Which are asked for ---- */

static bool distance_at(const struct job *job, q16 x, trundle_q48 *distance,
                        struct diagnostics *diagnostics) {
    trundle_wheel wheel;
    trundle_status status = trundle_rest(job->scene, x, &wheel);
    if (status == TRUNDLE_OK) {
        status = trundle_distance(job->scene, NULL, &wheel, distance);
    }
    return status == TRUNDLE_OK || diag_fail(diagnostics, "%s", trundle_status_text(status));
}

/* A formula has no first station, so it counts from the first position, or by distance from 0. */
static q16 start_of_formula(const struct job *job) {
    const struct request *request = &job->request;
    struct decimal first = (request->at.given ? request->at : request->from).metres;
    q16 x = (q16)job_local_x(job, request->by == BY_DISTANCE ? (struct decimal){0, 0} : first);
    trundle_pose pose;
    return request->by == BY_CONTACT && job_place(job, NULL, x, NULL, &pose) == TRUNDLE_OK
               ? pose.rear.centre.x
               : x;
}

static bool measure_profile(struct job *job, struct diagnostics *diagnostics) {
    job->start_x = job->request.formula ? start_of_formula(job) : job->least.x;
    if (!distance_at(job, job->start_x, &job->start_distance, diagnostics)) {
        return false;
    }
    if (job->request.formula || job->request.by != BY_DISTANCE) {
        return true;
    }
    trundle_q48 distance = 0;
    bool measured = distance_at(job, job->most.x, &distance, diagnostics);
    job->from = (struct decimal){0, 0};
    job->to = decimal_from_wide(distance - job->start_distance);
    return measured;
}

static bool choose_ends(struct job *job, struct diagnostics *diagnostics) {
    const struct request *request = &job->request;
    struct decimal extent = decimal_subtract(job->to, job->from);
    if (request->at.given) {
        job->from = job->to = request->at.metres;
    }
    if (request->from.given) {
        job->from = request->from.metres;
    }
    if (request->to.given) {
        job->to = request->to.metres;
    }
    if (decimal_compare(job->from, job->to) <= 0) {
        return true;
    }
    if (request->from.given && request->to.given) {
        return diag_fail(diagnostics, "{from} must not be above {to}");
    }
    if (job_has_profile(job)) {
        return request->from.given
                   ? diag_fail(diagnostics,
                               "{from} is past the profile's end at %s m; give {to} as well",
                               decimal_text(job->to).text)
                   : diag_fail(diagnostics,
                               "{to} is before the profile's start at %s m; give {from} as well",
                               decimal_text(job->from).text);
    }
    /* Waves go on, so one end alone has a turn beside it. */
    if (request->from.given) {
        job->to = decimal_add(job->from, extent);
    } else {
        job->from = decimal_subtract(job->to, extent);
    }
    return true;
}

#define SPAN 32768
#define STRETCH 256

/* Waves are measured from x = 0, so to find that a distance ends past the span would take long. A
 * short stretch tells how long the whole can be, with half as much again to spare. */
static bool is_within_waves(const struct job *job, double distance,
                            struct diagnostics *diagnostics) {
    trundle_q48 length = 0;
    if (fabs(distance) <= SPAN) {
        return true;
    }
    if (!distance_at(job, Q16_INT(STRETCH), &length, diagnostics)) {
        return false;
    }
    return fabs(distance) <= 1.5 * metres_of(length) * SPAN / STRETCH ||
           diag_fail(diagnostics,
                     "a distance of %.0f m is out of range: the whole vehicle must stay within "
                     "%d m of x = 0",
                     distance, SPAN);
}

static bool is_in_span(const struct job *job, struct decimal position,
                       struct diagnostics *diagnostics) {
    if (job->request.by == BY_DISTANCE) {
        return job_has_profile(job) ||
               is_within_waves(job, decimal_to_double(position), diagnostics);
    }
    trundle_q48 local = job_local_position(job, position);
    return (local >= Q16_MIN && local <= Q16_MAX) ||
           job_explain_position(job, local, TRUNDLE_OUT_OF_SPAN, diagnostics);
}

/* The largest round step that gives `count` positions, but no less than an LSB or so. */
static struct decimal round_step(double extent, uint32_t count) {
    struct decimal step = {0, 0};
    for (int exponent = 3; exponent >= -5; exponent--) {
        for (const char *digit = exponent > -5 ? "521" : "52"; *digit; digit++) {
            char text[16];
            snprintf(text, sizeof text, "%ce%d", *digit, exponent);
            length_parse(text, &step);
            if (decimal_to_double(step) * (count - 1) <= extent) {
                return step;
            }
        }
    }
    return step;
}

static struct decimal position_at(const struct job *job, uint32_t index) {
    const double *stations = job->request.stations.values;
    return stations ? decimal_from_double(stations[index])
                    : decimal_add(job->from, decimal_times(job->step, index));
}

static bool count_positions(struct job *job, struct diagnostics *diagnostics) {
    if (job->request.stations.values) {
        job->count = (uint32_t)job->request.stations.count;
        return true;
    }
    double extent = decimal_to_double(decimal_subtract(job->to, job->from));
    if (job->request.step.given) {
        job->step = job->request.step.metres;
    } else if (job->request.default_count) {
        job->step = round_step(extent, job->request.default_count);
    } else {
        length_parse("0.1", &job->step);
    }
    double steps = extent / decimal_to_double(job->step);
    if (steps >= MAX_POSITIONS) {
        return diag_fail(diagnostics, "{step} gives more than %.0f positions", MAX_POSITIONS);
    }
    if (job->request.limits_repeats && steps > MAX_REPEATING_POSITIONS &&
        decimal_to_double(job->step) < 1.5e-5) {
        return diag_fail(diagnostics,
                         "a {step} finer than Q16.16's 0.000015 m only repeats poses, and is "
                         "limited to %.0f positions",
                         MAX_REPEATING_POSITIONS);
    }
    /* The estimate is within one of the truth. */
    job->count = (uint32_t)steps + 2;
    while (decimal_compare(position_at(job, job->count - 1), job->to) > 0) {
        job->count--;
    }
    return true;
}

bool job_load_positions(struct job *job, struct diagnostics *diagnostics) {
    return (!job_has_profile(job) || measure_profile(job, diagnostics)) &&
           choose_ends(job, diagnostics) && is_in_span(job, job->from, diagnostics) &&
           is_in_span(job, job->to, diagnostics) && count_positions(job, diagnostics);
}

trundle_q48 job_position(const struct job *job, uint32_t index) {
    return job_local_position(job, position_at(job, index));
}

double job_position_unrounded(const struct job *job, uint32_t index) {
    struct decimal position = position_at(job, index);
    if (job->request.by == BY_DISTANCE) {
        return decimal_to_double(position) + metres_of(job->start_distance);
    }
    position.whole -= job->origin_x;
    return decimal_to_double(position);
}

/* ---- Placing ---- */

trundle_status job_place(const struct job *job, trundle_odometer *odometer, trundle_q48 position,
                         const trundle_observer *observer, trundle_pose *pose) {
    const trundle_scene *scene = job->scene;
    bool bisect = job->request.solver == SOLVER_BISECT;
    if (job->request.by == BY_DISTANCE) {
        return bisect ? trundle_bisect_at_distance(scene, odometer, position, observer, pose)
                      : trundle_place_at_distance(scene, odometer, position, pose);
    }
    if (position < Q16_MIN || position > Q16_MAX) {
        return TRUNDLE_OUT_OF_SPAN;
    }
    q16 x = (q16)position;
    if (job->request.by == BY_CONTACT) {
        return bisect ? trundle_bisect_at_contact(scene, x, observer, pose)
                      : trundle_place_at_contact(scene, x, pose);
    }
    return bisect ? trundle_bisect(scene, x, observer, pose) : trundle_place(scene, x, pose);
}

bool job_explain_position(const struct job *job, trundle_q48 position, trundle_status status,
                          struct diagnostics *diagnostics) {
    struct number_text at = job_position_text(job, position);
    if (status != TRUNDLE_OUT_OF_SPAN) {
        return diag_fail(diagnostics, "at %s %s: %s", at.text, job->unit->name,
                         trundle_status_text(status));
    }
    return diag_fail(
        diagnostics,
        "position %s %s is out of range: the whole vehicle must stay within 32768 m of "
        "station %" PRId64 " m",
        at.text, job->unit->name, job->origin_x);
}

/* ---- Between the file's coordinates and local ones ---- */

static trundle_q48 position_origin(const struct job *job) {
    return job->request.by == BY_DISTANCE ? -job->start_distance : job->origin_x * Q16_ONE;
}

trundle_q48 job_local_x(const struct job *job, struct decimal station) {
    return decimal_to_wide(station) - job->origin_x * Q16_ONE;
}

trundle_q48 job_local_position(const struct job *job, struct decimal position) {
    return decimal_to_wide(position) - position_origin(job);
}

struct number_text job_x_text(const struct job *job, trundle_q48 x) {
    return job_length_text(job, x + job->origin_x * Q16_ONE);
}

struct number_text job_y_text(const struct job *job, trundle_q48 y) {
    return job_length_text(job, y + job->origin_y * Q16_ONE);
}

struct number_text job_position_text(const struct job *job, trundle_q48 position) {
    return job_length_text(job, position + position_origin(job));
}

struct number_text job_length_text(const struct job *job, trundle_q48 length) {
    return wide_text(length, job->unit);
}

double job_x_shown(const struct job *job, double x) {
    return job_length_shown(job, x + (double)job->origin_x);
}

double job_y_shown(const struct job *job, double y) {
    return job_length_shown(job, y + (double)job->origin_y);
}

double job_length_shown(const struct job *job, double metres) {
    return metres / unit_in_metres(job->unit);
}
