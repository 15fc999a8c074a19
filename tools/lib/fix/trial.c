#include "lib/fix/draft.h"

#include "lib/base/array.h"

#include <stdlib.h>

/* Poses are traced finely, and the worst of each group is kept. */
enum { GROUPS_PER_WHEELBASE = 12, GROUP_SIZE = 6, MAX_GROUPS = 5000 };

/* A part of the draft, as the sweep takes it. */
struct trial_ground {
    const struct draft *draft;
    struct station_range range; /* of interest, and within the draft */
    trundle_point *points;
    size_t count, capacity;
};

static q16 local(double value, double origin) {
    return (q16)greater(Q16_MIN, lesser(round((value - origin) * Q16_ONE), Q16_MAX));
}

static bool add_corner(void *context, struct vector corner) {
    struct trial_ground *track = context;
    struct vector origin = track->draft->brief->origin;
    return ARRAY_PUSH(track->points, track->capacity, track->count,
                      (trundle_point){local(corner.x, origin.x), local(corner.y, origin.y)});
}

static bool add_beyond(struct trial_ground *track, double station) {
    return add_corner(track, (struct vector){station, draft_level(track->draft, station)});
}

static bool lay_track(struct trial_ground *track, const struct draft *draft,
                      struct station_range range, struct diagnostics *diagnostics) {
    double first = draft->design.pvis[0].station;
    double last = draft->design.pvis[draft->design.count - 1].station;
    *track = (struct trial_ground){.draft = draft,
                                   .range = {greater(range.from, first), lesser(range.to, last)}};
    double from = floor(track->range.from - 3 * draft->reach);
    double to = ceil(track->range.to + 3 * draft->reach);
    return ((from >= first || add_beyond(track, from)) &&
            alignment_follow(&draft->design, from, to, add_corner, track) &&
            (to <= last || add_beyond(track, to))) ||
           diag_no_memory(diagnostics);
}

/* False if the vehicle's own drive does not come here. */
static bool plan_drive(const struct trial_ground *track, size_t check,
                       struct sweep_request *drive) {
    const struct fix_brief *brief = track->draft->brief;
    const struct sweep_request *whole = &brief->checks[check];
    *drive = *whole;
    drive->ground = (trundle_ground){
        .kind = &trundle_profile_kind, .points = track->points, .count = (uint32_t)track->count};
    drive->ceiling = NULL;
    drive->ceiling_count = 0;
    drive->wants_lift = false;
    sweep_cover(drive, track->range.from - brief->origin.x, track->range.to - brief->origin.x);
    drive->from = greater(drive->from, whole->from);
    drive->to = lesser(drive->to, whole->to);
    return drive->from <= drive->to;
}

bool trial_passes(const struct draft *draft, struct station_range range, bool *passes,
                  struct diagnostics *diagnostics) {
    struct trial_ground track;
    bool tried = lay_track(&track, draft, range, diagnostics);
    *passes = true;
    for (size_t i = 0; tried && *passes && i < draft->brief->check_count; i++) {
        struct sweep_request drive;
        struct sweep_pose worst;
        if (plan_drive(&track, i, &drive)) {
            double needed = drive.margin + TRIAL_SLACK;
            tried = sweep_least_gap(&drive, needed, &worst, diagnostics);
            *passes = tried && worst.clearance >= needed;
        }
    }
    free(track.points);
    return tried;
}

/* ---- Near misses ---- */

/* Adds those of one vehicle whose gap is below the drive's margin. */
typedef bool miss_finder(const struct sweep_request *drive, size_t check,
                         struct near_misses *misses, struct diagnostics *diagnostics);

static bool add_miss(struct near_misses *misses, size_t check, const struct sweep_pose *pose,
                     struct diagnostics *diagnostics) {
    return ARRAY_PUSH(misses->items, misses->capacity, misses->count,
                      (struct near_miss){check, *pose}) ||
           diag_no_memory(diagnostics);
}

static bool find_worst(const struct sweep_request *drive, size_t check, struct near_misses *misses,
                       struct diagnostics *diagnostics) {
    struct sweep_result result;
    if (!sweep_run(drive, &result, diagnostics)) {
        return false;
    }
    bool added = true;
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        const struct sweep_gaps *gaps = &result.drives[direction].under;
        for (size_t i = 0; added && i < gaps->stretch_count; i++) {
            added = add_miss(misses, check, &gaps->stretches[i].worst, diagnostics);
        }
    }
    sweep_free(&result);
    return added;
}

static const struct sweep_pose *worst_of_group(const struct sweep_pose *group) {
    const struct sweep_pose *worst = group;
    for (size_t i = 1; i < GROUP_SIZE; i++) {
        worst = group[i].clearance < worst->clearance ? &group[i] : worst;
    }
    return worst;
}

static bool sample(const struct sweep_request *drive, size_t check, struct near_misses *misses,
                   struct diagnostics *diagnostics) {
    double wheelbases = (drive->to - drive->from) / metres_of(drive->train.vehicle.wheelbase);
    size_t count =
        GROUP_SIZE * (size_t)lesser(wheelbases * (double)GROUPS_PER_WHEELBASE + 1, MAX_GROUPS);
    struct sweep_pose *poses = calloc(count, sizeof *poses);
    if (!poses) {
        return diag_no_memory(diagnostics);
    }
    bool added = true;
    for (enum sweep_direction direction = 0; added && direction < SWEEP_DIRECTIONS; direction++) {
        if (!drive->drives[direction]) {
            continue;
        }
        added = sweep_trace(drive, GAP_UNDER, direction, poses, count, diagnostics);
        for (size_t i = 0; added && i < count; i += GROUP_SIZE) {
            const struct sweep_pose *worst = worst_of_group(&poses[i]);
            added =
                worst->clearance >= drive->margin || add_miss(misses, check, worst, diagnostics);
        }
    }
    free(poses);
    return added;
}

static bool find_for_each(const struct draft *draft, struct station_range range, double spare,
                          miss_finder *find, struct near_misses *misses,
                          struct diagnostics *diagnostics) {
    struct trial_ground track;
    bool found = lay_track(&track, draft, range, diagnostics);
    for (size_t i = 0; found && i < draft->brief->check_count; i++) {
        struct sweep_request drive;
        if (plan_drive(&track, i, &drive)) {
            drive.margin += spare;
            found = find(&drive, i, misses, diagnostics);
        }
    }
    free(track.points);
    return found;
}

bool trial_find_worst(const struct draft *draft, struct station_range range, double spare,
                      struct near_misses *misses, struct diagnostics *diagnostics) {
    return find_for_each(draft, range, spare, find_worst, misses, diagnostics);
}

bool trial_sample(const struct draft *draft, struct station_range range, double spare,
                  struct near_misses *misses, struct diagnostics *diagnostics) {
    return find_for_each(draft, range, spare, sample, misses, diagnostics);
}
