#include "cli/check/range.h"

#include "lib/check/line/waves.h"

/* Of waves: how many points are spent unasked on a long pattern, and on one long wavelength. */
#define PATTERN_POINTS 250000.0
#define WAVELENGTH_POINTS 1000000.0

/* m */
#define SPAN 32767.0

/* The rear centre's x at the ends that the user gave, or NAN. */
struct asked_range {
    double from, to;
};

static bool locate(const struct job *job, struct given_length position, double *x,
                   struct diagnostics *diagnostics) {
    *x = NAN;
    if (!position.given) {
        return true;
    }
    trundle_q48 local = job_local_position(job, position.metres);
    if (job->request.by == BY_CENTRE) { /* even where there is no pose */
        *x = metres_of(local);
        return true;
    }
    trundle_pose pose;
    trundle_status status = job_place(job, NULL, local, NULL, &pose);
    if (status != TRUNDLE_OK) {
        return job_explain_position(job, local, status, diagnostics);
    }
    *x = metres_of(pose.rear.centre.x);
    return true;
}

/* Lengthens the drive until it passes under all of the ceiling. */
static void cover_ceiling(struct sweep_request *request) {
    struct sweep_request under = *request;
    sweep_cover(&under, metres_of(request->ceiling[0].x),
                metres_of(request->ceiling[request->ceiling_count - 1].x));
    request->from = lesser(request->from, under.from);
    request->to = greater(request->to, under.to);
}

/* ---- Profiles ---- */

static bool cover_profile(struct check_result *result, struct asked_range asked,
                          struct diagnostics *diagnostics) {
    const struct job *job = result->job;
    struct sweep_request *request = &result->request;
    double first = metres_of(job->least.x);
    double last = metres_of(job->most.x);
    sweep_cover(request, first, last);
    if (request->ceiling && job->request.ends == ENDS_LEVEL) {
        cover_ceiling(request);
    }
    if (asked.from > request->to || asked.to < request->from) {
        return diag_fail(diagnostics,
                         "the vehicle is never on the profile, which runs from %s to %s; give "
                         "{from} and {to} within that, or neither",
                         station_phrase(&result->units, first).text,
                         station_phrase(&result->units, last).text);
    }
    return true;
}

/* ---- Waves ---- */

/* Of the waves as they were given: once rounded, few would ever repeat. */
static double pattern_length(const struct job *job, double limit) {
    const trundle_ground *ground = &job->scene->ground;
    double wavenumbers[TRUNDLE_MAX_WAVES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        if (ground->waves[i].amplitude != 0 && ground->waves[i].wavenumber != 0) {
            wavenumbers[count++] = job->unrounded.waves[i].wavenumber;
        }
    }
    return greater(waves_period(wavenumbers, count, limit), waves_longest_wavelength(ground));
}

static bool cover_waves(struct check_result *result, struct asked_range asked,
                        struct diagnostics *diagnostics) {
    struct sweep_request *request = &result->request;
    double wavelength = request->to - request->from;
    double affordable = sweep_wave_length_for(request, PATTERN_POINTS);
    double pattern = pattern_length(result->job, greater(affordable, 2 * wavelength));
    double length = isinf(pattern) ? greater(affordable, wavelength) : pattern;
    if (!(asked.to >= 0) && wavelength > sweep_wave_length_for(request, WAVELENGTH_POINTS)) {
        return diag_fail(diagnostics,
                         "following the longest wave, of %s, to 0.1 mm passes the limit of %.0f "
                         "points; choose a part with {from} and {to}",
                         length_phrase(&result->units, wavelength).text, WAVELENGTH_POINTS);
    }
    sweep_cover_waves(request, length);
    if (!isnan(asked.from)) {
        request->from = asked.from;
        request->to = greater(asked.from, lesser(asked.from + length, SPAN));
    } else if (!isnan(asked.to)) {
        request->from = asked.to >= 0 ? 0 : lesser(asked.to, greater(asked.to - length, -SPAN));
        request->to = asked.to;
    }
    if (request->ceiling) {
        cover_ceiling(request);
    }
    if (request->to - request->from < pattern * (1 - 1e-4)) {
        diag_warn(diagnostics, "the waves do not repeat within this drive, so the verdict holds "
                               "only for the range that was checked; {from} and {to} set another");
    }
    return true;
}

bool range_choose(struct check_result *result, struct diagnostics *diagnostics) {
    const struct job *job = result->job;
    const struct request *given = &job->request;
    struct asked_range asked;
    if (!locate(job, given->at.given ? given->at : given->from, &asked.from, diagnostics) ||
        !locate(job, given->at.given ? given->at : given->to, &asked.to, diagnostics)) {
        return false;
    }
    bool has_both = !isnan(asked.from) && !isnan(asked.to);
    if (job_has_profile(job) ? !cover_profile(result, asked, diagnostics)
                             : !has_both && !cover_waves(result, asked, diagnostics)) {
        return false;
    }
    result->request.from = isnan(asked.from) ? result->request.from : asked.from;
    result->request.to = isnan(asked.to) ? result->request.to : asked.to;
    return true;
}
