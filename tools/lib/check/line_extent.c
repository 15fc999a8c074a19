/* How far a check along a line goes, and the ceiling that it goes under. */
#include "lib/base/text.h"
#include "lib/check/report.h"
#include "lib/read/format.h"

#include <stdlib.h>

/* ---- The ceiling: a second profile, at the first one's stations and on its datum ---- */

static bool read_ceiling(const struct request *request, struct profile *ceiling,
                         struct diagnostics *diagnostics) {
    const struct site *site = request->check.ceiling_site;
    const char *name = site ? site->request.profile : request->check.ceiling;
    struct read_options options = ceiling_read_options(request);
    struct source source;
    if (!name) {
        return diag_fail(diagnostics, "along a line, a {ceiling} is a profile");
    }
    if (site && site->request.source) {
        source = source_from_memory(site->source.name, site->source.bytes, site->source.size);
    } else if (!source_open(&source, name, diagnostics)) {
        return false;
    }
    bool read =
        profile_read(&source, site ? &site->request.format : &options, ceiling, diagnostics);
    source_close(&source);
    if (!read && strstr(diagnostics->error, "--columns")) {
        text_append(diagnostics->error, sizeof diagnostics->error,
                    " (for a ceiling, that option is --ceiling-columns)");
    }
    return read;
}

/* Bare numbers would be read as metres, and a ceiling in feet would then be far too high. */
static bool has_sure_units(const struct report *report, const struct profile *ceiling,
                           struct diagnostics *diagnostics) {
    for (size_t i = 0; i < 2; i++) {
        const struct unit *of_ground = report->job->profile.reading.units[i];
        if (!ceiling->reading.units[i] && of_ground && of_ground != unit_metre) {
            return diag_fail_at(diagnostics, ceiling->file, 0,
                                "the ground's %s are in %s, and the ceiling does not say; put its "
                                "units in its headings, or give {units} for both",
                                i ? "levels" : "stations", of_ground->name);
        }
    }
    return true;
}

static bool place_ceiling(struct report *report, const struct profile *ceiling,
                          struct diagnostics *diagnostics) {
    report->ceiling = diag_allocate(diagnostics, ceiling->count, sizeof *report->ceiling);
    g_autofree struct profile_point *points =
        profile_points_along(&report->job->profile, ceiling, diagnostics);
    if (!report->ceiling || !points) {
        return false;
    }
    bool is_near = true;
    for (size_t i = 0; is_near && i < ceiling->count; i++) {
        trundle_q48 x = points[i].x - report->job->origin_x * Q16_ONE;
        trundle_q48 y = points[i].y - report->job->origin_y * Q16_ONE;
        is_near = llabs(x) <= Q16_MAX && llabs(y) <= Q16_MAX;
        report->ceiling[i] = (trundle_point){(q16)x, (q16)y};
    }
    report->request.ceiling = report->ceiling;
    report->request.ceiling_count = (uint32_t)ceiling->count;
    return is_near || diag_fail_at(diagnostics, ceiling->file, 0,
                                   "the ceiling is many kilometres from the ground; it must have "
                                   "the same stations and datum");
}

static void describe_ceiling(struct report *report, const struct profile *ceiling) {
    const struct report_units *units = &report->units;
    double lowest = INFINITY;
    for (size_t i = 0; i < ceiling->count; i++) {
        lowest = lesser(lowest, metres_of(report->ceiling[i].y));
    }
    const char *columns = ceiling->reading.columns;
    const struct unit *along = ceiling->reading.units[0] ? ceiling->reading.units[0] : unit_metre;
    const struct unit *up = ceiling->reading.units[1] ? ceiling->reading.units[1] : unit_metre;
    struct phrase read_in =
        along == up ? phrase("%s", up->name) : phrase("%s and %s", along->name, up->name);
    report_add_input(report, "Ceiling",
                     "%.500s: %s%sin %s; %zu points from %s to %s, lowest at level %s",
                     ceiling->file, columns, *columns ? ", " : "", read_in.text, ceiling->count,
                     station_phrase(units, metres_of(report->ceiling[0].x)).text,
                     station_phrase(units, metres_of(report->ceiling[ceiling->count - 1].x)).text,
                     elevation_phrase(units, lowest).text);
}

bool ceiling_load(struct report *report, struct diagnostics *diagnostics) {
    const struct job *job = report->job;
    struct profile ceiling = {0};
    bool loaded = read_ceiling(&job->request, &ceiling, diagnostics) &&
                  rig_has_heights(job, diagnostics) &&
                  has_sure_units(report, &ceiling, diagnostics) &&
                  place_ceiling(report, &ceiling, diagnostics);
    if (loaded) {
        describe_ceiling(report, &ceiling);
    }
    profile_free(&ceiling);
    return loaded;
}

bool ceiling_confirm(const struct report *report, struct diagnostics *diagnostics) {
    const struct sweep_request *request = &report->request;
    const struct job *job = report->job;
    q16 first = request->ceiling[0].x;
    q16 last = request->ceiling[request->ceiling_count - 1].x;
    const struct finding *lowest = report_least(report, GAP_OVER);
    if (isinf(lowest->value) && !report_blocked(report)) {
        return diag_fail(diagnostics,
                         "the vehicle never comes under the ceiling, which runs from %s to %s; "
                         "{from} and {to} say how far it goes",
                         station_phrase(&report->units, metres_of(first)).text,
                         station_phrase(&report->units, metres_of(last)).text);
    }
    if (job_has_profile(job) && (first < job->least.x || last > job->most.x)) {
        diag_warn(diagnostics,
                  "the ceiling runs past the profile, over ground that is assumed to %s",
                  job->request.ends == ENDS_LEVEL ? "be level" : "keep its grade");
    }
    if (lowest->value < -request->train.heights[lowest->body]) {
        diag_warn(diagnostics, "the ceiling is below the ground; it must be given as levels on the "
                               "ground's datum, not as heights above the floor");
    }
    return true;
}

/* ---- The range ---- */

/* Of waves: how many points are spent unasked on a long pattern, and on one long wavelength. */
#define PATTERN_POINTS 250000.0
#define WAVELENGTH_POINTS 1000000.0

/* m */
#define SPAN 32767.0

/* The rear centre's x at an end that the user gave, or NAN. */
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

bool carry_on(trundle_point *end, trundle_point inner, double distance) {
    struct vector line = minus(vector_of(*end), vector_of(inner));
    if (line.x == 0 || line.y == 0) {
        return false;
    }
    struct vector moved = plus(vector_of(*end), scaled(line, distance / fabs(line.x)));
    if (greater(fabs(moved.x), fabs(moved.y)) > SPAN) {
        return false;
    }
    *end = (trundle_point){(q16)lround(moved.x * Q16_ONE), (q16)lround(moved.y * Q16_ONE)};
    return true;
}

/* The job carries the end grades on for a drive over the profile, but a ceiling may go further. */
static bool lengthen_ground(struct report *report, struct diagnostics *diagnostics) {
    trundle_ground *ground = &report->request.ground;
    trundle_point *first = diag_allocate(diagnostics, ground->count, sizeof *first);
    if (!first) {
        return false;
    }
    ground->points = report->longer_ground =
        memcpy(first, ground->points, ground->count * sizeof *first);
    trundle_point *last = first + ground->count - 1;
    double spare = 2 * train_reach(&report->request.train, 0);
    double before = metres_of(first->x) - (report->from - spare);
    double after = report->to + spare - metres_of(last->x);
    return ((before <= 0 || first[0].y == first[1].y || carry_on(first, first[1], before)) &&
            (after <= 0 || last[0].y == last[-1].y || carry_on(last, last[-1], after))) ||
           diag_fail(diagnostics, "the ceiling is too far from the profile for {ends} extend");
}

static bool cover_profile(struct report *report, double from, double to,
                          struct diagnostics *diagnostics) {
    struct sweep_request *request = &report->request;
    double first = metres_of(report->job->least.x);
    double last = metres_of(report->job->most.x);
    sweep_cover(request, first, last);
    if (request->ceiling) {
        cover_ceiling(request);
    }
    return !(from > request->to || to < request->from) ||
           diag_fail(diagnostics,
                     "the vehicle is never on the profile, which runs from %s to %s; give "
                     "{from} and {to} within that, or neither",
                     station_phrase(&report->units, first).text,
                     station_phrase(&report->units, last).text);
}

/* ---- Waves ---- */

/* Of a turn: a wave this near to repeating counts as repeating. It allows for binary rounding. */
#define TURN_TOLERANCE 1e-9

/* As it was given, since once rounded, few waves would ever repeat. 0 if the wave is level. */
static double turns_in_a_metre(const struct job *job, uint32_t index) {
    const trundle_wave *wave = &job->scene->ground.waves[index];
    bool is_level = wave->amplitude == 0 || wave->wavenumber == 0;
    return is_level ? 0 : fabs(job->unrounded.waves[index].wavenumber) / (2 * M_PI);
}

/* After how many metres the waves all repeat; INFINITY if not within `limit`. */
static double pattern_length(const struct job *job, double limit) {
    const trundle_ground *ground = &job->scene->ground;
    double longest = 0;
    for (uint32_t i = 0; i < ground->count; i++) {
        longest = greater(longest, turns_in_a_metre(job, i) > 0 ? 1 / turns_in_a_metre(job, i) : 0);
    }
    for (uint32_t count = 1; count * longest <= limit; count++) {
        bool all_repeat = true;
        for (uint32_t i = 0; all_repeat && i < ground->count; i++) {
            all_repeat =
                fabs(remainder(turns_in_a_metre(job, i) * count * longest, 1)) <= TURN_TOLERANCE;
        }
        if (all_repeat) {
            return greater(count * longest, waves_longest_wavelength(ground));
        }
    }
    return INFINITY;
}

static bool cover_waves(struct report *report, double from, double to,
                        struct diagnostics *diagnostics) {
    struct sweep_request *request = &report->request;
    double wavelength = request->to - request->from;
    double affordable = sweep_wave_length_for(request, PATTERN_POINTS);
    double pattern = pattern_length(report->job, greater(affordable, 2 * wavelength));
    double length = isinf(pattern) ? greater(affordable, wavelength) : pattern;
    if (!(to >= 0) && wavelength > sweep_wave_length_for(request, WAVELENGTH_POINTS)) {
        return diag_fail(diagnostics,
                         "following the longest wave, of %s, to 0.1 mm passes the limit of %.0f "
                         "points; choose a part with {from} and {to}",
                         length_phrase(&report->units, wavelength).text, WAVELENGTH_POINTS);
    }
    sweep_cover_waves(request, length);
    if (!isnan(from)) {
        request->from = from;
        request->to = greater(from, lesser(from + length, SPAN));
    } else if (!isnan(to)) {
        request->from = to >= 0 ? 0 : lesser(to, greater(to - length, -SPAN));
        request->to = to;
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

/* Sets the ends of the drive: where the user says, or else over all of a profile and its ceiling,
 * or over the whole pattern of waves. */
bool range_choose(struct report *report, struct diagnostics *diagnostics) {
    const struct job *job = report->job;
    const struct request *given = &job->request;
    struct sweep_request *request = &report->request;
    double from = NAN;
    double to = NAN;
    if (!locate(job, given->at.given ? given->at : given->from, &from, diagnostics) ||
        !locate(job, given->at.given ? given->at : given->to, &to, diagnostics) ||
        (job_has_profile(job) ? !cover_profile(report, from, to, diagnostics)
                              : isnan(from + to) && !cover_waves(report, from, to, diagnostics))) {
        return false;
    }
    report->from = request->from = isnan(from) ? request->from : from;
    report->to = request->to = isnan(to) ? request->to : to;
    return !job_has_profile(job) || !request->ceiling || given->ends == ENDS_LEVEL ||
           lengthen_ground(report, diagnostics);
}
