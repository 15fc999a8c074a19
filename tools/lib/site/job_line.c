/* Loading a job along a line. Its ground is waves, or a profile from a file or a formula. */
#include "lib/base/array.h"
#include "lib/read/format.h"
#include "lib/site/job.h"
#include "lib/site/made_surfaces.h"

#include <unistd.h>

/* m. A profile that lies this near to 0 keeps its own coordinates. */
enum { NEAR_ORIGIN = 16384 };

enum { FORMULA_USUAL_SPAN = 10 }; /* m */

#define MAX_SPAN ((trundle_q48)PROFILE_MAX_SPAN * Q16_ONE)

static struct given_length first_asked(const struct request *request) {
    return request->at.given ? request->at : request->from;
}

static struct given_length last_asked(const struct request *request) {
    return request->at.given ? request->at : request->to;
}

/* ---- Waves ---- */

static char *describe_waves(const struct wave_request *waves, uint32_t count) {
    GString *name = g_string_new(NULL);
    for (uint32_t i = 0; i < count; i++) {
        double phase = decimal_to_double(waves[i].phase);
        g_string_append_printf(name, "%s%s sin(", i ? " + " : "",
                               decimal_text(waves[i].amplitude).text);
        if (decimal_to_double(waves[i].wavenumber) != 1) {
            g_string_append_printf(name, "%s ", decimal_text(waves[i].wavenumber).text);
        }
        g_string_append_printf(name, phase == 0 ? "x)" : "x %c %.10g)", phase < 0 ? '-' : '+',
                               fabs(phase));
    }
    return g_string_free(name, false);
}

/* Waves keep their origin: to move it would round their phases again, and so change the ground. */
static bool load_waves(struct job *job, trundle_wave *waves, trundle_ground *ground,
                       struct diagnostics *diagnostics) {
    const struct wave_request classic = {decimal_from_double(0.5), .wavenumber = {1, 0}};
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

/* ---- Formulas, which become profiles ---- */

/* A formula has no ends of its own. */
static void choose_range(struct request *request) {
    const struct decimal span = {FORMULA_USUAL_SPAN, 0};
    if (request->at.given) {
        return;
    }
    if (!request->from.given) {
        struct decimal usual = {request->by == BY_DISTANCE ? 0 : -FORMULA_USUAL_SPAN / 2, 0};
        bool is_before = request->to.given && decimal_compare(request->to.metres, usual) <= 0;
        request->from = (struct given_length){
            .given = true,
            .metres = is_before ? decimal_subtract(request->to.metres, span) : usual};
    }
    if (!request->to.given) {
        request->to =
            (struct given_length){.given = true, .metres = decimal_add(request->from.metres, span)};
    }
}

/* What the vehicle stands over, from each position asked for. Its reach in any pose is spare. */
static struct formula_range covered_range(const struct job *job) {
    const struct request *request = &job->request;
    trundle_vehicle vehicle = vehicle_rounded(&job->rig->vehicle);
    double radius = metres_of(vehicle.radius);
    double reach = metres_of(rig_reach(job->rig));
    double behind = job->rig->trailer_count ? reach : radius;
    double ahead = metres_of(vehicle.wheelbase) + greater(radius, metres_of(vehicle.front_radius));
    for (uint32_t i = 0; i < vehicle.underside_count; i++) {
        behind = greater(behind, -metres_of(vehicle.underside[i].x));
        ahead = greater(ahead, metres_of(vehicle.underside[i].x));
    }
    if (request->turns_round) {
        ahead = behind = greater(ahead, behind);
    }
    double from = decimal_to_double(first_asked(request).metres);
    double to = decimal_to_double(last_asked(request).metres);
    struct formula_range range = {lesser(from, to) - behind, greater(from, to) + ahead, reach};
    if (request->by == BY_DISTANCE) {
        range = (struct formula_range){lesser(from, 0) - behind, greater(to, 0) + ahead, reach};
    } else if (request->by == BY_CONTACT) {
        range = (struct formula_range){range.from - radius, range.to + radius, reach};
    }
    return range;
}

struct formula_reader {
    struct profile *profile;
    struct diagnostics *diagnostics;
};

static bool add_corner(void *context, struct vector corner) {
    const struct formula_reader *reader = context;
    return profile_add(reader->profile, 0, decimal_from_wide(llround(corner.x * Q16_ONE)),
                       decimal_from_wide(llround(corner.y * Q16_ONE)), reader->diagnostics);
}

static bool follow_formula(struct job *job, struct diagnostics *diagnostics) {
    choose_range(&job->request);
    struct formula_range range = covered_range(job);
    if (range.to - range.from + 2 * range.spare > (double)PROFILE_MAX_SPAN ||
        fabs(range.from) > 1e9) {
        return diag_fail(diagnostics, "{formula} is followed for at most %d km, within 1e9 m of 0",
                         PROFILE_MAX_SPAN / 1000);
    }
    struct profile *profile = &job->profile;
    struct formula_reader reader = {profile, diagnostics};
    profile->file = job->request.formula;
    g_strlcpy(profile->reading.columns, "a formula", sizeof profile->reading.columns);
    return formula_follow(job->request.formula, range, add_corner, &reader, diagnostics) &&
           profile_finish(profile, diagnostics);
}

/* ---- Profiles ---- */

static bool read_profile(struct job *job, struct diagnostics *diagnostics) {
    const struct request *request = &job->request;
    const struct source *given = request->source;
    struct source source;
    if (given) {
        source = source_from_memory(given->name, given->bytes, given->size);
    } else if (made_surface_named(request->profile) && access(request->profile, F_OK) != 0) {
        return diag_fail(diagnostics, "'%s' is a surface; give it as {surface}", request->profile);
    } else if (!source_open_named(&source, &builtin_grounds, request->profile, diagnostics)) {
        return false;
    }
    /* The ground that the vehicle can touch from the positions asked for, with room to grow. */
    if (request->by != BY_DISTANCE) {
        job->profile.window_from = first_asked(request);
        job->profile.window_to = last_asked(request);
        job->profile.window_margin = rig_reach(job->rig) / Q16_ONE + 100;
        job->profile.window_reach = metres_of(rig_reach(job->rig));
    }
    bool read = profile_read(&source, &request->format, &job->profile, diagnostics);
    source_close(&source);
    return read;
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
        least = asked[i].given ? MIN(x, least) : least;
        most = asked[i].given ? MAX(x, most) : most;
    }
    trundle_q48 spare = 2 * rig_reach(job->rig) + Q16_INT(1);
    points[-1] = beyond(points[0], points[1], points[0].x - least + spare);
    last[1] = beyond(last[0], last[-1], most - last->x + spare);
    profile->count += 2;
    return last[1].x - points[-1].x <= MAX_SPAN ||
           diag_fail_at(diagnostics, profile->file, 0,
                        "with {ends} extend, the profile passes the limit of %d km",
                        PROFILE_MAX_SPAN / 1000);
}

static int64_t origin_between(trundle_q48 least, trundle_q48 most) {
    const trundle_q48 near = (trundle_q48)NEAR_ORIGIN * Q16_ONE;
    return least >= -near && most <= near ? 0 : (least + most) / 2 / Q16_ONE;
}

/* The least and the most, each way. */
static void find_corners(const struct profile_point *points, size_t count,
                         struct profile_point corners[2]) {
    corners[0] = points[0];
    corners[1] = points[count - 1];
    for (size_t i = 0; i < count; i++) {
        corners[0].y = MIN(corners[0].y, points[i].y);
        corners[1].y = MAX(corners[1].y, points[i].y);
    }
}

static trundle_point local_point(const struct job *job, struct profile_point point) {
    return (trundle_point){(q16)(point.x - job->origin_x * Q16_ONE),
                           (q16)(point.y - job->origin_y * Q16_ONE)};
}

/* Chooses the origin, and gives the job the profile's points from there. */
static bool make_local(struct job *job, struct diagnostics *diagnostics) {
    const struct profile *profile = &job->profile;
    struct profile_point corners[2];
    find_corners(profile->points, profile->count, corners);
    if (corners[1].y - corners[0].y > MAX_SPAN) {
        return diag_fail_at(
            diagnostics, profile->file, 0,
            "the elevations span more than %d km; if their unit is wrong, give {units}",
            PROFILE_MAX_SPAN / 1000);
    }
    job->origin_x = origin_between(corners[0].x, corners[1].x);
    job->origin_y = origin_between(corners[0].y, corners[1].y);
    job->points = diag_allocate(diagnostics, profile->count, sizeof *job->points);
    if (job->request.keep_unrounded_points) {
        job->unrounded.points = diag_allocate(diagnostics, profile->count, sizeof(struct vector));
    }
    if (!job->points || (job->request.keep_unrounded_points && !job->unrounded.points)) {
        return false;
    }
    for (size_t i = 0; i < profile->count; i++) {
        const struct profile_point *wide = &profile->points[i];
        job->points[i] = local_point(job, *wide);
        if (job->unrounded.points) {
            job->unrounded.points[i] =
                plus(vector_of(job->points[i]), (struct vector){wide->x_error, wide->y_error});
        }
    }
    return true;
}

static bool load_profile(struct job *job, trundle_ground *ground, struct diagnostics *diagnostics) {
    struct profile *profile = &job->profile;
    struct request *request = &job->request;
    if (!(request->profile ? read_profile : follow_formula)(job, diagnostics)) {
        return false;
    }
    const struct unit *unit = profile->reading.units[0] ? profile->reading.units[0] : unit_metre;
    request->at = station_in(request->at, unit);
    request->from = station_in(request->from, unit);
    request->to = station_in(request->to, unit);
    if (request->follows_feet && !request->output_unit && unit_is_foot(unit)) {
        job->unit = request->output_unit = unit;
    }
    const size_t count = profile->count;
    struct profile_point corners[2];
    find_corners(profile->points, count, corners);
    if (profile->is_piece) {
        diag_note_at(diagnostics, profile->file, 0,
                     "too long to hold whole, so this is its piece from %s to %s m, and spin "
                     "counts from there",
                     wide_text(corners[0].x, unit_metre).text,
                     wide_text(corners[1].x, unit_metre).text);
    }
    if ((request->ends == ENDS_EXTEND && !extend_ends(job, diagnostics)) ||
        !make_local(job, diagnostics)) {
        return false;
    }
    *ground = (trundle_ground){
        .kind = &trundle_profile_kind, .points = job->points, .count = (uint32_t)profile->count};
    job->least = local_point(job, corners[0]);
    job->most = local_point(job, corners[1]);
    job->from = profile->first;
    job->to = profile->last;
    job->ground_name = g_strdup(profile->file);
    free(g_steal_pointer(&profile->points));
    profile->count = count;
    return true;
}

bool job_alignment(const struct job *job, struct alignment *alignment) {
    if (job->profile.design.count > 0) {
        return alignment_copy(alignment, &job->profile.design);
    }
    size_t first = job->request.ends == ENDS_EXTEND;
    bool added = true;
    for (size_t i = first; added && i < first + job->profile.count; i++) {
        struct vector point =
            job->unrounded.points ? job->unrounded.points[i] : vector_of(job->points[i]);
        added = alignment_add(alignment, (struct pvi){.station = point.x + (double)job->origin_x,
                                                      .level = point.y + (double)job->origin_y});
    }
    return added;
}

/* ---- The job ---- */

bool job_load_line(struct job *job, struct diagnostics *diagnostics) {
    const struct vehicle_sizes *sizes = &job->rig->vehicle.sizes;
    job->unrounded.radius = decimal_to_double(sizes->radius.metres);
    job->unrounded.front_radius =
        decimal_to_double((sizes->front_radius.given ? sizes->front_radius : sizes->radius).metres);
    job->unrounded.wheelbase = decimal_to_double(sizes->wheelbase.metres);
    job->unrounded.track = decimal_to_double(sizes->track.metres);

    trundle_vehicle vehicle = vehicle_rounded(&job->rig->vehicle);
    trundle_wave waves[TRUNDLE_MAX_WAVES];
    trundle_ground ground;
    if (job->request.profile || job->request.formula
            ? !load_profile(job, &ground, diagnostics)
            : !load_waves(job, waves, &ground, diagnostics)) {
        return false;
    }
    job->scene = scene_create(&ground, &vehicle, diagnostics);
    job->train = job->scene ? train_create(job->scene, job->rig, diagnostics) : NULL;
    return job->train && job_load_positions(job, diagnostics);
}
