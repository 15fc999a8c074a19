/* A check along a line: the sweep, put in the report's terms. */
#include "lib/base/search.h"
#include "lib/check/report.h"

#include <stdlib.h>

/* ---- Words for a spot ---- */

static struct phrase point_on_line(const struct report *report, const struct spot *spot) {
    return station_phrase(&report->units, spot->point.x);
}

static struct phrase moment_on_line(const struct report *report, const struct spot *spot) {
    return phrase("rear axle at %s", station_phrase(&report->units, spot->station).text);
}

static struct phrase pose_on_line(const struct report *report, const struct spot *spot) {
    return phrase("the %s", moment_on_line(report, spot).text);
}

static json_t *json_on_line(const struct report *report, const struct spot *spot) {
    const struct report_units *units = &report->units;
    return json_pack("{so so so}", "station", station_json(units, spot->point.x), "elevation",
                     elevation_json(units, spot->point.y), "rear_x",
                     station_json(units, spot->station));
}

/* ---- From the sweep's result to the drives ---- */

static struct spot spot_of(const struct sweep_pose *pose, struct vector point) {
    return (struct spot){pose->direction, pose->rear.x, 0, {point.x, point.y, 0}};
}

static struct finding finding_of(const struct sweep_pose *pose) {
    return (struct finding){.gap = pose->clearance,
                            .spot = spot_of(pose, pose->on_ground),
                            .body = pose->body,
                            .on_body = {pose->on_body.x, pose->on_body.y, 0}};
}

static bool take_gaps(struct findings *gaps, const struct sweep_gaps *found,
                      struct diagnostics *diagnostics) {
    gaps->least = finding_of(&found->worst);
    gaps->least.spot.station = metres_of(found->worst_position);
    gaps->stretches = diag_allocate(diagnostics, found->stretch_count, sizeof *gaps->stretches);
    for (; gaps->stretches && gaps->count < found->stretch_count; gaps->count++) {
        const struct sweep_stretch *stretch = &found->stretches[gaps->count];
        gaps->stretches[gaps->count] = finding_of(&stretch->worst);
        gaps->stretches[gaps->count].from = stretch->from;
        gaps->stretches[gaps->count].to = stretch->to;
    }
    return gaps->stretches != NULL;
}

static struct stop stop_of(const struct sweep_stranding *stranding) {
    return (struct stop){.cause = stranding->cause,
                         .spot = spot_of(&stranding->pose, stranding->pose.rear),
                         .body = stranding->body,
                         .angle = stranding->tips ? PASSAGE_TIPPING : PASSAGE_BOGIE,
                         .amount = stranding->angle,
                         .limit = stranding->limit};
}

static bool take_drive(struct drive *drive, enum sweep_direction direction,
                       const struct sweep_drive *found, struct diagnostics *diagnostics) {
    *drive = (struct drive){.direction = direction, .verdict = found->verdict};
    drive->gaps[GAP_BESIDE].least.gap = INFINITY;
    drive->stop = drive->halt = stop_of(&found->stranding);
    drive->stop.cause = found->wall_count > 0 ? STOPPED_BY_STEP : drive->stop.cause;
    drive->climbs = diag_allocate(diagnostics, found->wall_count, sizeof *drive->climbs);
    for (; drive->climbs && drive->climb_count < found->wall_count; drive->climb_count++) {
        const struct sweep_wall *wall = &found->walls[drive->climb_count];
        drive->climbs[drive->climb_count] = (struct climb_found){
            {direction, NAN, 0, {wall->x, wall->y, 0}}, wall->body, wall->height, wall->limit};
    }
    return drive->climbs && take_gaps(&drive->gaps[GAP_UNDER], &found->under, diagnostics) &&
           take_gaps(&drive->gaps[GAP_OVER], &found->over, diagnostics);
}

static bool take_result(struct report *report, struct diagnostics *diagnostics) {
    const struct sweep_result *sweep = &report->sweep;
    const struct sweep_pose *steepest = &sweep->drives[sweep->steepest_direction].steepest;
    report->from = report->request.from;
    report->to = report->request.to;
    report->max_step = sweep_least_step(&report->request);
    report->lift = sweep->lift;
    report->peaks[PASSAGE_PITCH] =
        (struct peak){true, steepest->pitch, INFINITY, spot_of(steepest, steepest->rear)};
    bool taken = true;
    for (enum sweep_direction direction = 0; taken && direction < SWEEP_DIRECTIONS; direction++) {
        taken = !report->request.drives[direction] ||
                take_drive(&report->drives[report->drive_count++], direction,
                           &sweep->drives[direction], diagnostics);
    }
    return taken;
}

/* ---- The search ---- */

/* On the profile's own points, where the rear axle goes. */
static bool check_grades(struct report *report, struct diagnostics *diagnostics) {
    const struct job *job = report->job;
    if (!job_has_profile(job)) {
        return diag_fail(diagnostics, "{max-grade}, {max-sag} and {max-crest} need a {profile}");
    }
    const trundle_ground *ground = &report->request.ground;
    size_t first = points_before(ground->points, ground->count, metres_of(job->least.x));
    size_t end = points_before(ground->points, ground->count, metres_of(job->most.x + INT64_C(1)));
    struct vector *points = diag_allocate(diagnostics, end - first, sizeof *points);
    for (size_t i = first; points && i < end; i++) {
        points[i - first] = vector_of(ground->points[i]);
    }
    struct grade_breaches *breaches = &report->breaches;
    bool checked =
        points && grades_check(points, end - first, &job->request.check, breaches, diagnostics);
    free(points);
    size_t kept = 0;
    for (size_t i = 0; i < breaches->count; i++) {
        struct grade_breach breach = breaches->items[i];
        if (breach.to >= report->request.from && breach.from <= report->request.to) {
            breaches->items[kept++] = breach;
        }
    }
    breaches->count = kept;
    return checked;
}

static void describe_drive(struct report *report) {
    report_add_input(report, "Checked", "rear axle from %s to %s, %s",
                     station_phrase(&report->units, report->from).text,
                     station_phrase(&report->units, report->to).text,
                     report->drive_count > 1 ? "both directions"
                                             : direction_name(report->drives[0].direction));
    report->read = job_describe_json(report->job);
}

static bool search_line(struct report *report, struct diagnostics *diagnostics) {
    const struct job *job = report->job;
    const bool has_ceiling = request_has_ceiling(&job->request);
    const struct sweep_train train = sweep_train_of(job);
    struct sweep_request *request = &report->request;
    report->names_directions = true;
    *request = sweep_whole_drive(&job->scene->ground, &train);
    request->drives[SWEEP_FORWARD] = report_wants_direction(report, SWEEP_FORWARD);
    request->drives[SWEEP_BACKWARD] = report_wants_direction(report, SWEEP_BACKWARD);
    request->margin = report->margins[GAP_UNDER];
    request->headroom = report->margins[GAP_OVER];
    request->wants_lift = true;
    report_add_input(report, "Ground", "%s", job_describe(job).text);
    if (!request_has_ground(&job->request)) {
        diag_warn(diagnostics,
                  "no ground was given, so this is the example wave %s; give {profile}",
                  job->ground_name);
    }
    if ((has_ceiling && !ceiling_load(report, diagnostics)) || !range_choose(report, diagnostics) ||
        (report_has_grade_rules(report) && !check_grades(report, diagnostics)) ||
        !sweep_run(request, &report->sweep, diagnostics) || !take_result(report, diagnostics)) {
        return false;
    }
    describe_drive(report);
    return (!has_ceiling || ceiling_confirm(report, diagnostics)) &&
           causes_explain(report, diagnostics);
}

const struct check_kind check_along_a_line = {.search = search_line,
                                              .point_phrase = point_on_line,
                                              .point_noun = "station ",
                                              .pose_phrase = pose_on_line,
                                              .moment_phrase = moment_on_line,
                                              .traveller = "rear axle",
                                              .spot_json = json_on_line};
