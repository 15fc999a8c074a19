/* Ground that is designed, not measured. */
#include "lib/site/job_steps.h"

#include "lib/base/text.h"
#include "lib/read/design/design.h"

enum { FORMULA_USUAL_SPAN = 10 }; /* m */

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

/* ---- Formulas ---- */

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
    double from = decimal_to_double((request->at.given ? request->at : request->from).metres);
    double to = decimal_to_double((request->at.given ? request->at : request->to).metres);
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

bool job_follow_formula(struct job *job, struct diagnostics *diagnostics) {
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
    text_append(profile->reading.columns, sizeof profile->reading.columns, "a formula");
    return formula_follow(job->request.formula, range, add_corner, &reader, diagnostics) &&
           profile_finish(profile, diagnostics);
}
