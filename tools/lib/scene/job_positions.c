#include "lib/scene/job_steps.h"

#include <stdio.h>

#define MAX_POSITIONS 4000000000.0

/* A whole profile, measured along the centre path. */
static bool measure_profile(struct job *job) {
    const trundle_ground *ground = &job->scene->ground;
    trundle_wheel wheel;
    trundle_q48 distance = 0;
    trundle_status status = trundle_rest(job->scene, ground->points[ground->count - 1].x, &wheel);
    if (status == TRUNDLE_OK) {
        status = trundle_distance(job->scene, NULL, &wheel, &distance);
    }
    job->from = (struct decimal){0, 0};
    job->to = decimal_from_wide(distance);
    return status == TRUNDLE_OK || fail("%s", trundle_status_text(status));
}

static bool choose_ends(struct job *job) {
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
    if (job_has_profile(job)) {
        return request->from.given
                   ? fail("--from is past the profile's end at %s m; give --to as well",
                          decimal_text(job->to).text)
                   : fail("--to is before the profile's start at %s m; give --from as well",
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

static bool is_in_span(const struct job *job, struct decimal position) {
    trundle_q48 local = job_local_position(job, position);
    return job->request.by == BY_DISTANCE || (local >= Q16_MIN && local <= Q16_MAX) ||
           job_refuse_position(job, local, TRUNDLE_OUT_OF_SPAN);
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
    return decimal_add(job->from, decimal_times(job->step, index));
}

static bool count_positions(struct job *job) {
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
        return fail("--step gives more than %.0f positions", MAX_POSITIONS);
    }
    /* The estimate is within one of the truth. */
    job->count = (uint32_t)steps + 2;
    while (decimal_compare(position_at(job, job->count - 1), job->to) > 0) {
        job->count--;
    }
    return true;
}

bool job_load_positions(struct job *job) {
    if (job->request.by == BY_DISTANCE && job_has_profile(job) && !measure_profile(job)) {
        return false;
    }
    return choose_ends(job) && is_in_span(job, job->from) && is_in_span(job, job->to) &&
           count_positions(job);
}

trundle_q48 job_position(const struct job *job, uint32_t index) {
    return job_local_position(job, position_at(job, index));
}

double job_position_unrounded(const struct job *job, uint32_t index) {
    struct decimal position = position_at(job, index);
    if (job->request.by != BY_DISTANCE) {
        position.whole -= job->origin_x;
    }
    return decimal_to_double(position);
}
