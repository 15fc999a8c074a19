/* The kinds of ground along a line. Each gives the core waves or a profile. */
#include "lib/base/array.h"
#include "lib/read/format.h"
#include "lib/read/source.h"
#include "lib/site/job.h"
#include "lib/site/job_steps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A profile that lies within this many metres of 0 keeps its own coordinates. */
enum { NEAR_ORIGIN = 16384 };

/* ---- Waves ---- */

static char *describe_waves(const struct wave_request *waves, uint32_t count) {
    char *name = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&name, &size);
    if (!text) {
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        double phase = decimal_to_double(waves[i].phase);
        fprintf(text, "%s%s sin(", i ? " + " : "", decimal_text(waves[i].amplitude).text);
        if (decimal_compare(waves[i].wavenumber, (struct decimal){1, 0}) != 0) {
            fprintf(text, "%s ", decimal_text(waves[i].wavenumber).text);
        }
        fputc('x', text);
        if (phase != 0) {
            fprintf(text, " %c %.10g", phase < 0 ? '-' : '+', fabs(phase));
        }
        fputc(')', text);
    }
    fclose(text);
    return name;
}

/* Waves keep their origin: to move it would round their phases again, and so change the ground. */
static bool load_waves(struct job *job, trundle_wave *waves, trundle_ground *ground,
                       struct diagnostics *diagnostics) {
    struct wave_request classic = {.wavenumber = {1, 0}};
    length_parse("0.5", &classic.amplitude);
    const struct wave_request *asked = job->request.wave_count ? job->request.waves : &classic;
    uint32_t count = job->request.wave_count ? job->request.wave_count : 1;
    for (uint32_t i = 0; i < count; i++) {
        waves[i] = (trundle_wave){.amplitude = decimal_to_q16(asked[i].amplitude),
                                  .wavenumber = decimal_to_q16(asked[i].wavenumber),
                                  .phase = decimal_to_q16(asked[i].phase)};
        if (waves[i].phase != decimal_to_wide(asked[i].phase)) {
            return diag_fail(diagnostics, "{wave}: the phase must be within 32768 radians of 0");
        }
        job->unrounded.waves[i].amplitude = decimal_to_double(asked[i].amplitude);
        job->unrounded.waves[i].wavenumber = decimal_to_double(asked[i].wavenumber);
        job->unrounded.waves[i].phase = decimal_to_double(asked[i].phase);
    }
    *ground = (trundle_ground){.kind = &trundle_waves_kind, .waves = waves, .count = count};
    length_parse("6.283185307179586477", &job->to);
    job->ground_name = describe_waves(asked, count);
    return true;
}

/* ---- Profiles ---- */

/* The ground that the vehicle can touch from the positions asked for, with room for it to grow. */
static void set_window(struct job *job) {
    const struct request *request = &job->request;
    if (request->by != BY_DISTANCE) {
        job->profile.window_from = request->at.given ? request->at : request->from;
        job->profile.window_to = request->at.given ? request->at : request->to;
        job->profile.window_margin = rig_reach(job->rig) / Q16_ONE + 100;
        job->profile.window_reach = metres_of(rig_reach(job->rig));
    }
}

/* A point on the line through the two, `distance` past `end`. */
static struct profile_point beyond(struct profile_point end, struct profile_point inner,
                                   trundle_q48 distance) {
    double grade = (double)(end.y - inner.y) / (double)llabs(end.x - inner.x);
    double rise = fmax(-1e15, fmin(grade * (double)distance, 1e15));
    return (struct profile_point){.x = end.x + (end.x > inner.x ? distance : -distance),
                                  .y = end.y + llround(rise)};
}

/* Carries the first and last grades on, further than the vehicle goes: twice its reach past the
 * ends and the positions asked for. */
static bool extend_ends(struct job *job, struct diagnostics *diagnostics) {
    struct profile *profile = &job->profile;
    if (!ARRAY_RESERVE(profile->points, profile->capacity, profile->count + 2)) {
        return diag_no_memory(diagnostics);
    }
    struct profile_point *points =
        memmove(profile->points + 1, profile->points, profile->count * sizeof *profile->points);
    struct profile_point *last = &points[profile->count - 1];
    if (points[0].x == points[1].x || last[0].x == last[-1].x) {
        return diag_fail_at(diagnostics, profile->file, 0,
                            "{ends} extend needs a grade at each end, and there is a wall; add a "
                            "point beyond it");
    }
    const struct request *request = &job->request;
    const struct given_length asked[] = {request->at, request->from, request->to};
    trundle_q48 least = points[0].x;
    trundle_q48 most = last->x;
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        trundle_q48 x = decimal_to_wide(asked[i].metres);
        x += request->by == BY_DISTANCE ? points[0].x : 0;
        least = asked[i].given && x < least ? x : least;
        most = asked[i].given && x > most ? x : most;
    }
    trundle_q48 spare = 2 * rig_reach(job->rig) + Q16_INT(1);
    points[-1] = beyond(points[0], points[1], points[0].x - least + spare);
    last[1] = beyond(last[0], last[-1], most - last->x + spare);
    profile->count += 2;
    return last[1].x - points[-1].x <= (trundle_q48)PROFILE_MAX_SPAN * Q16_ONE ||
           diag_fail_at(diagnostics, profile->file, 0,
                        "with {ends} extend, the profile passes the limit of %d km",
                        PROFILE_MAX_SPAN / 1000);
}

static int64_t origin_between(trundle_q48 least, trundle_q48 most) {
    const trundle_q48 near = (trundle_q48)NEAR_ORIGIN * Q16_ONE;
    return least >= -near && most <= near ? 0 : (least + most) / 2 / Q16_ONE;
}

static bool choose_origin(struct job *job, struct diagnostics *diagnostics) {
    const struct profile *profile = &job->profile;
    const struct profile_point *points = profile->points;
    trundle_q48 lowest = points[0].y;
    trundle_q48 highest = points[0].y;
    for (size_t i = 1; i < profile->count; i++) {
        lowest = points[i].y < lowest ? points[i].y : lowest;
        highest = points[i].y > highest ? points[i].y : highest;
    }
    job->origin_x = origin_between(points[0].x, points[profile->count - 1].x);
    job->origin_y = origin_between(lowest, highest);
    return highest - lowest <= (trundle_q48)PROFILE_MAX_SPAN * Q16_ONE ||
           diag_fail_at(diagnostics, profile->file, 0,
                        "the elevations span more than %d km; if their unit is wrong, give {units}",
                        PROFILE_MAX_SPAN / 1000);
}

static bool narrow(struct job *job, struct diagnostics *diagnostics) {
    const struct profile *profile = &job->profile;
    job->points = calloc(profile->count, sizeof *job->points);
    if (job->request.keep_unrounded_points) {
        job->unrounded.points = calloc(profile->count, sizeof *job->unrounded.points);
    }
    if (!job->points || (job->request.keep_unrounded_points && !job->unrounded.points)) {
        return diag_no_memory(diagnostics);
    }
    for (size_t i = 0; i < profile->count; i++) {
        const struct profile_point *wide = &profile->points[i];
        trundle_point point = {(q16)(wide->x - job->origin_x * Q16_ONE),
                               (q16)(wide->y - job->origin_y * Q16_ONE)};
        job->points[i] = point;
        if (job->unrounded.points) {
            job->unrounded.points[i] =
                plus(vector_of(point), (struct vector){wide->x_error, wide->y_error});
        }
    }
    return true;
}

static void find_corners(struct job *job, const trundle_point *points, size_t count) {
    job->least = points[0];
    job->most = points[count - 1];
    for (size_t i = 0; i < count; i++) {
        job->least.y = points[i].y < job->least.y ? points[i].y : job->least.y;
        job->most.y = points[i].y > job->most.y ? points[i].y : job->most.y;
    }
}

/* Makes the job's finished profile its ground. */
static bool adopt_profile(struct job *job, trundle_ground *ground,
                          struct diagnostics *diagnostics) {
    struct profile *profile = &job->profile;
    struct request *request = &job->request;
    const struct unit *unit = profile->reading.units[0] ? profile->reading.units[0] : unit_metre;
    request->at = station_in(request->at, unit);
    request->from = station_in(request->from, unit);
    request->to = station_in(request->to, unit);
    if (profile->is_piece) {
        diag_note_at(diagnostics, profile->file, 0,
                     "too long to hold whole, so this is its piece from %s to %s m, and spin "
                     "counts from there",
                     wide_text(profile->points[0].x, unit_metre).text,
                     wide_text(profile->points[profile->count - 1].x, unit_metre).text);
    }
    size_t count = profile->count;
    bool extends = request->ends == ENDS_EXTEND;
    if ((extends && !extend_ends(job, diagnostics)) || !choose_origin(job, diagnostics) ||
        !narrow(job, diagnostics)) {
        return false;
    }
    *ground = (trundle_ground){
        .kind = &trundle_profile_kind, .points = job->points, .count = (uint32_t)profile->count};
    find_corners(job, job->points + extends, count);
    job->from = profile->first;
    job->to = profile->last;
    job->ground_name = strdup(profile->file);
    free(profile->points);
    profile->points = NULL;
    profile->count = count;
    return true;
}

static bool load_profile(struct job *job, trundle_ground *ground, struct diagnostics *diagnostics) {
    struct source source;
    if (job->request.source) {
        source = source_from_memory(job->request.source->name, job->request.source->bytes,
                                    job->request.source->size);
    } else if (!source_open_named(&source, &builtin_grounds, job->request.profile, diagnostics)) {
        return false;
    }
    set_window(job);
    bool read = profile_read(&source, &job->request.format, &job->profile, diagnostics);
    source_close(&source);
    return read && adopt_profile(job, ground, diagnostics);
}

bool job_load_ground(struct job *job, trundle_wave waves[TRUNDLE_MAX_WAVES], trundle_ground *ground,
                     struct diagnostics *diagnostics) {
    if (job->request.profile) {
        return load_profile(job, ground, diagnostics);
    }
    if (job->request.formula) {
        return job_follow_formula(job, diagnostics) && adopt_profile(job, ground, diagnostics);
    }
    return load_waves(job, waves, ground, diagnostics);
}
