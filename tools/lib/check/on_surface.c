/* A check on a surface: a passage along the path or through the poses, put in the report's terms.
 */
#include "lib/base/array.h"
#include "lib/base/text.h"
#include "lib/check/report.h"

#include <stdlib.h>

#define NOTICEABLE 1e-3               /* m: a smaller effect on a gap is not worth a warning */
#define NOTICEABLE_STRAY (M_PI / 180) /* the rounding of two headings to whole degrees */

/* ---- Words for a spot ---- */

static struct course_pose pose_of(const struct report *report, const struct spot *spot) {
    const struct drive *drive = &report->drives[report->drives[0].direction != spot->direction];
    return course_at(&drive->course, spot->progress);
}

static const char *course_name(const struct report *report) {
    return report->trip.path.count ? "path" : "manoeuvre";
}

static struct phrase plan_phrase(const struct report *report, struct vector3 point) {
    const struct loaded_surface *surface = &report->job->surface;
    struct vector own = surface_to_own(surface, point.x, point.z);
    if (surface->file.system.is_in_degrees) {
        return phrase("east %.8f\u00b0, north %.8f\u00b0", own.x, own.y);
    }
    return phrase("east %s, north %s", length_phrase(&report->units, own.x).text,
                  length_phrase(&report->units, own.y).text);
}

static struct phrase point_on_surface(const struct report *report, const struct spot *spot) {
    return plan_phrase(report, spot->point);
}

static struct phrase moment_on_surface(const struct report *report, const struct spot *spot) {
    return phrase("%s along the %s%s", length_phrase(&report->units, spot->station).text,
                  course_name(report), pose_of(report, spot).reverses ? ", in reverse" : "");
}

static struct vector3 point_of_plan(struct vector plan) {
    return (struct vector3){plan.x, NAN, -plan.y};
}

/* By the axle that the user's file places. */
static struct phrase pose_on_surface(const struct report *report, const struct spot *spot) {
    struct course_pose pose = pose_of(report, spot);
    bool has_path = report->trip.path.count > 0;
    return phrase("the %s axle at %s, %s", has_path ? "front" : "rear",
                  plan_phrase(report, point_of_plan(has_path ? pose.front : pose.axles[0])).text,
                  moment_on_surface(report, spot).text);
}

static json_t *coordinate_json(const struct report *report, double own) {
    return isfinite(own) ? json_decimal(surface_own_text(&report->job->surface, own).text)
                         : json_null();
}

/* The pose is what `trundle place` needs to give it again. */
static json_t *json_on_surface(const struct report *report, const struct spot *spot) {
    const struct loaded_surface *surface = &report->job->surface;
    struct course_pose pose = pose_of(report, spot);
    struct vector own = surface_to_own(surface, spot->point.x, spot->point.z);
    struct vector rear = surface_to_own(surface, pose.axles[0].x, -pose.axles[0].y);
    json_t *elevation =
        isfinite(spot->point.y)
            ? json_decimal(surface_elevation_text(surface, llround(spot->point.y * Q16_ONE)).text)
            : json_null();
    return json_pack("{so so so so so so so so sb}", "station",
                     length_json(&report->units, spot->station), "east",
                     coordinate_json(report, own.x), "north", coordinate_json(report, own.y),
                     "elevation", elevation, "rear_x", coordinate_json(report, rear.x),
                     "rear_north", coordinate_json(report, rear.y), "heading",
                     plain_json(pose.headings[0] - surface_east_angle(surface, rear)), "steer",
                     plain_json(pose.steer), "reverses", pose.reverses);
}

/* ---- From the passage's result to a drive ---- */

/* Its point is under the middle of the front axle. */
static struct spot spot_at(const struct drive *drive, double progress) {
    struct course_pose pose = course_at(&drive->course, progress);
    return (struct spot){drive->direction, pose.distance, progress, point_of_plan(pose.front)};
}

static struct finding finding_of(const struct drive *drive, const struct passage_least *least) {
    const struct passage_gap *gap = &least->gap;
    const struct vector3 nowhere = {NAN, NAN, NAN};
    bool is_found = isfinite(gap->clearance);
    struct finding finding = {.gap = gap->clearance,
                              .spot = spot_at(drive, least->progress),
                              .body = is_found ? (uint32_t)gap->body : 0,
                              .on_body = is_found ? gap->on_body : nowhere};
    finding.spot.point = is_found ? gap->on_site : nowhere;
    return finding;
}

static bool take_gaps(struct drive *drive, enum gap_side side, const struct passage_gaps *found,
                      struct diagnostics *diagnostics) {
    struct findings *gaps = &drive->gaps[side];
    gaps->least = finding_of(drive, &found->worst);
    gaps->stretches = diag_allocate(diagnostics, found->stretch_count, sizeof *gaps->stretches);
    for (; gaps->stretches && gaps->count < found->stretch_count; gaps->count++) {
        const struct passage_stretch *stretch = &found->stretches[gaps->count];
        struct finding *finding = &gaps->stretches[gaps->count];
        *finding = finding_of(drive, &stretch->worst);
        finding->from = spot_at(drive, stretch->from).station;
        finding->to = spot_at(drive, stretch->to).station;
    }
    return gaps->stretches != NULL;
}

static bool take_climbs(struct drive *drive, const struct passage_result *result,
                        struct diagnostics *diagnostics) {
    drive->climbs = diag_allocate(diagnostics, result->climb_count, sizeof *drive->climbs);
    for (; drive->climbs && drive->climb_count < result->climb_count; drive->climb_count++) {
        const struct passage_climb *climb = &result->climbs[drive->climb_count];
        struct spot spot = spot_at(drive, climb->progress);
        spot.point = climb->contact;
        drive->climbs[drive->climb_count] =
            (struct climb_found){spot, (uint32_t)climb->body, climb->step, climb->limit};
    }
    return drive->climbs != NULL;
}

static struct stop stop_of(const struct drive *drive, const struct passage_result *result) {
    const struct passage_block *block = &result->block;
    struct spot spot = spot_at(drive, block->progress);
    if (block->cause == BLOCKED_BY_ANGLE) {
        const struct passage_peak *peak = &result->peaks[block->angle];
        spot = peak->body == block->body ? spot_at(drive, peak->progress) : spot;
        return (struct stop){STOPPED_BY_ANGLE, spot,         (uint32_t)block->body,
                             block->angle,     block->value, block->limit};
    }
    if (block->cause == BLOCKED_BY_SLIDE) {
        return (struct stop){STOPPED_BY_SLIDE, spot, .amount = drive->course.slide};
    }
    return block->cause == BLOCKED_BY_STEP
               ? (struct stop){STOPPED_BY_STEP, .spot = drive->climbs->spot}
               : (struct stop){STOPPED_BY_STEEPNESS, .spot = spot};
}

static void take_peaks(struct report *report, const struct drive *drive,
                       const struct passage_request *request, const struct passage_result *result) {
    for (enum passage_angle angle = 0; angle < PASSAGE_ANGLES; angle++) {
        const struct passage_peak *found = &result->peaks[angle];
        struct peak peak = {.applies = isfinite(found->value), .limit = INFINITY};
        peak.spot = spot_at(drive, peak.applies ? found->progress : 0);
        if (peak.applies) {
            peak.angle = found->value;
            peak.limit = request->limits[found->body][angle];
        }
        const struct peak *best = &report->peaks[angle];
        double to_beat = angle == PASSAGE_PITCH ? fabs(best->angle) : best->angle;
        if (best->applies && !(peak.applies && peak.angle > to_beat)) {
            continue;
        }
        if (peak.applies && angle == PASSAGE_PITCH) {
            peak.angle = metres_of(passage_place(&request->passage, found->progress).car.pitch);
        }
        report->peaks[angle] = peak;
    }
}

/* ---- What must be said beside the verdict ---- */

static bool refuse_leaving(const struct report *report, const struct drive *drive, double progress,
                           struct diagnostics *diagnostics) {
    struct spot spot = spot_at(drive, progress);
    const char *file = report->trip.path.count ? report->trip.path.name : NULL;
    if (progress == 0) {
        return diag_fail_at(diagnostics, file, 0,
                            "the vehicle is off the surface at the start, with its front axle at "
                            "%s: %sstart further from the edge, and from missing heights",
                            plan_phrase(report, spot.point).text,
                            file ? "all of it stands behind the first point, so " : "");
    }
    return diag_fail_at(diagnostics, file, 0,
                        "the vehicle leaves the surface %s, with its front axle at %s: a wheel or "
                        "the body is beyond the edge, or over a missing height",
                        moment_on_surface(report, &spot).text,
                        plan_phrase(report, spot.point).text);
}

/* The drive may have been cut short just before its worst. */
static void warn_if_still_closing(const struct report *report, const struct drive *drive,
                                  const struct passage *passage, struct diagnostics *diagnostics) {
    const struct course *course = &drive->course;
    double before = course->length - passage_body(passage, 0).length / 16;
    struct passage_pose earlier = passage_place(passage, course_progress_at(course, before));
    struct passage_pose last = passage_place(passage, (double)course->step_count);
    double gap = passage_gap(passage, &last, PASSAGE_UNDER).clearance;
    if (drive->verdict == VERDICT_CLEAR && gap < drive->gaps[GAP_UNDER].least.gap + NOTICEABLE &&
        gap < passage_gap(passage, &earlier, PASSAGE_UNDER).clearance - NOTICEABLE / 2) {
        diag_warn(diagnostics,
                  "the %s ends while the gap is still closing, at %s; if the vehicle goes any "
                  "further, so must the %s",
                  course_name(report), gap_phrase(&report->units, gap).text, course_name(report));
    }
}

/* Only the first pose sets the trailers' headings. A later one that gives others means another
 * manoeuvre than the one that was checked. The course has a step that ends at each pose. */
static void warn_of_stray_trailers(const struct report *report, const struct course *course,
                                   struct diagnostics *diagnostics) {
    const struct job *job = report->job;
    for (size_t row = 0, step = 0; row < job->pose_count && step <= course->step_count;) {
        const struct asked_pose *asked = &job->poses[row];
        const struct course_pose pose = course_at(course, (double)step);
        const double east = surface_east_angle(&job->surface, asked->own);
        if (norm(minus(pose.axles[0], surface_to_plan(&job->surface, asked->own))) > metres_of(1) ||
            fabs(remainder(pose.headings[0] - east - asked->heading, 2 * M_PI)) > metres_of(1)) {
            step++;
            continue;
        }
        row++;
        for (uint32_t i = 0; i < job->rig->trailer_count; i++) {
            double dragged = remainder(pose.headings[i + 1] - east, 2 * M_PI);
            double stray = fabs(remainder(asked->trailer_headings[i] - dragged, 2 * M_PI));
            if (asked->gives_trailer[i] && stray > NOTICEABLE_STRAY) {
                diag_warn(
                    diagnostics,
                    "pose %zu gives trailer %u a heading of %s, but the moves before it bring "
                    "that to %s; the verdict is for the trailer as it follows them",
                    row, i + 1, degrees_phrase(asked->trailer_headings[i]).text,
                    degrees_phrase(dragged).text);
                return;
            }
        }
    }
}

static void warn_of_coarse_cells(const struct report *report, struct diagnostics *diagnostics) {
    const struct surface *file = &report->job->surface.file;
    double cell = file->true_cell;
    if (report->max_step < cell - metres_of(1)) {
        diag_warn(diagnostics,
                  "the grid's cells are %s apart, so it cannot show a step as low as the limit of "
                  "%s; one between the two would pass as a slope",
                  gap_phrase(&report->units, cell).text,
                  gap_phrase(&report->units, report->max_step).text);
    }
}

struct phrase assumed_phrase(const struct job *job) {
    struct phrase assumed = {""};
    char *text = assumed.text;
    const size_t size = sizeof assumed.text;
    for (uint32_t body = 0; body <= job->rig->trailer_count; body++) {
        struct limits given = body_limits(job_body(job, body));
        const struct limit limits[] = {[PASSAGE_STEER] = given.steer,
                                       [PASSAGE_TILT] = given.tilt,
                                       [PASSAGE_TWIST] = given.twist,
                                       [PASSAGE_ROCKER] = given.rocker,
                                       [PASSAGE_BOGIE] = given.bogie};
        for (enum passage_angle angle = 0; angle < COUNT_OF(limits); angle++) {
            if (limits[angle].is_assumed) {
                text_append(text, size, "%s%.0f\u00b0 of %s%s", *text ? ", " : "limits of ",
                            limits[angle].radians * 180 / M_PI, angle_name(angle),
                            body ? phrase(" for trailer %u", body).text : "");
            }
        }
    }
    text_append(text, size, "%s", *text ? "; options such as --max-tilt give the real ones" : "");
    return assumed;
}

static void describe_inputs(struct report *report) {
    const struct job *job = report->job;
    const struct trip *trip = &report->trip;
    const char *poses = job->request.surface.poses ? job->request.surface.poses : "the poses";
    const char *file = trip->path.count ? trip->path.name : poses;
    const char *format = trip->path.count ? trip->path.description : "a list";
    size_t count = trip->path.count ? trip->path.count : job->pose_count;
    if (request_has_ground(&job->request)) {
        report_add_input(report, "Surface", "%s: %s", job->surface.name, job->surface.description);
    } else {
        report_add_input(report, "Surface", "none was given, so the ground is level");
    }
    report_add_input(report, trip->path.count ? "Path" : "Poses", "%s: %s of %zu %s, %s long", file,
                     format, count, trip->path.count ? "points" : "poses",
                     length_phrase(&report->units, report->to).text);
    if (job->walls.count) {
        report_add_input(report, "Walls", "%s: %s of %zu segments", job->walls.name,
                         job->walls.description, job->walls.count / 2);
    }
    if (trip->ceiling) {
        report_add_input(report, "Ceiling", "%s: %s", trip->ceiling->name,
                         trip->ceiling->description);
    }
    report->read = json_pack("{so so s{so so ss sI}}", "file", json_text(job->surface.name),
                             "description", json_text(job->surface.description), "path", "file",
                             json_text(file), "format", json_text(format), "unit",
                             (trip->path.unit ? trip->path.unit : job->surface.file.units[0])->name,
                             "points", (json_int_t)count);
}

/* ---- Rules on grades ---- */

/* The point of the vehicle that the user's file steers. */
static struct vector leading_point(const struct report *report, const struct course *course,
                                   const struct course_pose *pose) {
    if (report->trip.path.count && !course->kinematics.turns_on_the_spot) {
        return pose->front;
    }
    struct vector ahead = {cos(pose->headings[0]), sin(pose->headings[0])};
    return plus(pose->axles[0], scaled(ahead, course->kinematics.turning_line));
}

/* Each run in one gear is a profile of its own: turning back is no change of grade. */
static bool check_grades(struct report *report, struct diagnostics *diagnostics) {
    const struct course *course = &report->drives[0].course;
    struct polyline section = {0};
    struct course_pose from = course_at(course, 0);
    bool checked = true;
    bool reverses = false;
    for (size_t step = 1; checked && step <= course->step_count + 1; step++) {
        struct course_pose to = course_at(course, (double)step);
        struct segment line = {leading_point(report, course, &from),
                               leading_point(report, course, &to)};
        bool moves = norm(minus(line.to, line.from)) > metres_of(1);
        bool turns_back = moves && course_at(course, (double)step - 0.5).reverses != reverses;
        if (turns_back || step > course->step_count) {
            checked = grades_check(section.points, section.count, &report->job->request.check,
                                   &report->breaches, diagnostics);
            section.count = 0;
            reverses = !reverses;
        }
        checked =
            checked &&
            (!moves || cut_surface(&report->job->surface_scene, line, from.distance, &section) ||
             diag_no_memory(diagnostics));
        from = to;
    }
    free(section.points);
    return checked;
}

/* ---- The search ---- */

static bool take_result(struct report *report, struct drive *drive,
                        const struct passage_request *request, const struct passage_result *result,
                        struct diagnostics *diagnostics) {
    drive->verdict = result->verdict;
    drive->reached = result->reached;
    report->lift = greater(report->lift, result->lift);
    report->max_step = INFINITY;
    for (size_t body = 0; body <= report->job->rig->trailer_count; body++) {
        for (size_t i = 0; i < passage_body(&request->passage, body).wheel_count; i++) {
            report->max_step = lesser(report->max_step, request->max_steps[body][i]);
        }
    }
    take_peaks(report, drive, request, result);
    bool taken = take_climbs(drive, result, diagnostics);
    for (enum gap_side side = 0; taken && side < GAP_SIDES; side++) {
        taken = take_gaps(drive, side, &result->gaps[side], diagnostics);
    }
    if (taken && isfinite(result->block.progress)) {
        drive->stop = drive->halt = stop_of(drive, result);
    }
    return taken;
}

static bool drive_course(struct report *report, struct drive *drive,
                         struct diagnostics *diagnostics) {
    if (!trip_lay(&report->trip, drive->direction, &drive->course, diagnostics)) {
        return false;
    }
    const struct course_pose start = course_at(&drive->course, 0);
    if (!trip_may_start(&report->trip, &start, diagnostics)) {
        return false;
    }
    struct passage_request request = trip_request(&report->trip, &drive->course, diagnostics);
    request.wants_lift = true;
    struct passage_result result;
    bool driven = passage_check(&request, &result, diagnostics) &&
                  (isinf(result.off) || refuse_leaving(report, drive, result.off, diagnostics)) &&
                  take_result(report, drive, &request, &result, diagnostics);
    passage_result_free(&result);
    if (driven) {
        warn_if_still_closing(report, drive, &request.passage, diagnostics);
    }
    return driven;
}

static bool search_surface(struct report *report, struct diagnostics *diagnostics) {
    const struct job *job = report->job;
    const struct request *request = &job->request;
    bool has_path = request->check.path || request->check.path_rows.count;
    if (has_path &&
        (request->at.given || request->surface.heading.given || request->surface.steer.given)) {
        return diag_fail(diagnostics,
                         "the {path} sets every pose: leave out {at}, {heading} and {steer}");
    }
    if (request->surface.steer.given) {
        return diag_fail(diagnostics, "a check finds the steer from the moves: leave out {steer}");
    }
    report->names_directions = request->check.direction > DRIVE_FORWARD;
    bool searched = trip_open(&report->trip, job, diagnostics);
    for (enum sweep_direction direction = 0; searched && direction < SWEEP_DIRECTIONS;
         direction++) {
        if (report_wants_direction(report, direction)) {
            struct drive *drive = &report->drives[report->drive_count++];
            drive->direction = direction;
            searched = drive_course(report, drive, diagnostics);
        }
    }
    if (!searched || (report_has_grade_rules(report) && !check_grades(report, diagnostics))) {
        return false;
    }
    bool has_gap_under =
        request_has_ground(request) && !isinf(report_least(report, GAP_UNDER)->gap);
    report->foremost = has_gap_under ? GAP_UNDER : GAP_BESIDE;
    report->to = report->drives[0].course.length;
    describe_inputs(report);
    report->assumed = assumed_phrase(job);
    warn_of_stray_trailers(report, &report->drives[0].course, diagnostics);
    warn_of_coarse_cells(report, diagnostics);
    return !report->trip.ceiling || report_blocked(report) ||
           !isinf(report_least(report, GAP_OVER)->gap) ||
           diag_fail(diagnostics, "the vehicle never comes under the ceiling; is that in the same "
                                  "coordinates as the ground?");
}

const struct check_kind check_on_a_surface = {.search = search_surface,
                                              .point_phrase = point_on_surface,
                                              .point_noun = "",
                                              .pose_phrase = pose_on_surface,
                                              .moment_phrase = moment_on_surface,
                                              .traveller = "distance",
                                              .spot_json = json_on_surface};
