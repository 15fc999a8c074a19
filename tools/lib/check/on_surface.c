/* A check on a surface: a passage along the path, or through the poses. */
#include "lib/base/text.h"
#include "lib/check/report.h"

#include <stdlib.h>

#define NOTICEABLE_STRAY (M_PI / 180) /* the rounding of two headings to whole degrees */

/* ---- Words for a place ---- */

static struct course_pose pose_of(const struct report *report, const struct finding *at) {
    const struct drive *drive = &report->drives[report->drives[0].direction != at->direction];
    return course_at(&drive->course, at->progress);
}

static const char *course_name(const struct report *report) {
    return report->trip.path.count ? "path" : "manoeuvre";
}

static struct phrase plan_phrase(const struct report *report, struct vector point) {
    const struct loaded_surface *surface = &report->job->surface;
    struct vector own = surface_to_own(surface, point.x, -point.y);
    if (surface->file.system.is_in_degrees) {
        return phrase("east %.8f\u00b0, north %.8f\u00b0", own.x, own.y);
    }
    return phrase("east %s, north %s", length_phrase(&report->units, own.x).text,
                  length_phrase(&report->units, own.y).text);
}

static struct phrase point_on_surface(const struct report *report, const struct finding *at) {
    return plan_phrase(report, plan_of(at->on_site));
}

static struct phrase moment_on_surface(const struct report *report, const struct finding *at) {
    return phrase("%s along the %s%s", length_phrase(&report->units, at->station).text,
                  course_name(report), pose_of(report, at).reverses ? ", in reverse" : "");
}

/* By the axle that the user's file places. */
static struct phrase pose_on_surface(const struct report *report, const struct finding *at) {
    struct course_pose pose = pose_of(report, at);
    bool has_path = report->trip.path.count > 0;
    return phrase("the %s axle at %s, %s", has_path ? "front" : "rear",
                  plan_phrase(report, has_path ? pose.front : pose.axles[0]).text,
                  moment_on_surface(report, at).text);
}

static json_t *coordinate_json(const struct report *report, double own) {
    return isfinite(own) ? json_decimal(surface_own_text(&report->job->surface, own).text)
                         : json_null();
}

/* The pose is what `trundle place` needs to give it again. */
static json_t *json_on_surface(const struct report *report, const struct finding *at) {
    const struct loaded_surface *surface = &report->job->surface;
    struct course_pose pose = pose_of(report, at);
    struct vector own = surface_to_own(surface, at->on_site.x, at->on_site.z);
    struct vector rear = surface_to_own(surface, pose.axles[0].x, -pose.axles[0].y);
    json_t *elevation =
        isfinite(at->on_site.y)
            ? json_decimal(surface_elevation_text(surface, llround(at->on_site.y * Q16_ONE)).text)
            : json_null();
    return json_pack("{so so so so so so so so sb}", "station",
                     length_json(&report->units, at->station), "east",
                     coordinate_json(report, own.x), "north", coordinate_json(report, own.y),
                     "elevation", elevation, "rear_x", coordinate_json(report, rear.x),
                     "rear_north", coordinate_json(report, rear.y), "heading",
                     plain_json(pose.headings[0] - surface_east_angle(surface, rear)), "steer",
                     plain_json(pose.steer), "reverses", pose.reverses);
}

/* ---- What must be said beside the verdict ---- */

static bool refuse_leaving(const struct report *report, const struct drive *drive, double progress,
                           struct diagnostics *diagnostics) {
    struct finding at = drive_moment(drive, progress);
    const char *file = report->trip.path.count ? report->trip.path.name : NULL;
    if (progress == 0) {
        return diag_fail_at(diagnostics, file, 0,
                            "the vehicle is off the surface at the start, with its front axle at "
                            "%s: %sstart further from the edge, and from missing heights",
                            point_on_surface(report, &at).text,
                            file ? "all of it stands behind the first point, so " : "");
    }
    return diag_fail_at(diagnostics, file, 0,
                        "the vehicle leaves the surface %s, with its front axle at %s: a wheel or "
                        "the body is beyond the edge, or over a missing height",
                        moment_on_surface(report, &at).text, point_on_surface(report, &at).text);
}

/* The drive may have been cut short just before its worst. */
static void warn_if_still_closing(const struct report *report, const struct drive *drive,
                                  const struct passage *passage, struct diagnostics *diagnostics) {
    const struct course *course = &drive->course;
    double before = course->length - passage_body(passage, 0).length / 16;
    struct passage_pose earlier = passage_place(passage, course_progress_at(course, before));
    struct passage_pose last = passage_place(passage, (double)course->step_count);
    double gap = passage_gap(passage, &last, PASSAGE_UNDER).clearance;
    if (drive->verdict == VERDICT_CLEAR && gap < drive->gaps[GAP_UNDER].least.value + NOTICEABLE &&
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
            checked =
                grades_check(&section, &report->job->request.check, &report->breaches, diagnostics);
            section.count = 0;
            reverses = !reverses;
        }
        if (moves) {
            cut_surface(&report->job->surface_scene, line, from.distance, &section);
        }
        from = to;
    }
    free(section.points);
    return checked;
}

/* ---- The search ---- */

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
    double off = 0;
    if (!drive_passage(drive, &request, &off, diagnostics)) {
        return false;
    }
    if (isfinite(off)) {
        return refuse_leaving(report, drive, off, diagnostics);
    }
    report->max_step = INFINITY;
    for (size_t body = 0; body <= report->job->rig->trailer_count; body++) {
        for (size_t i = 0; i < passage_body(&request.passage, body).wheel_count; i++) {
            report->max_step = lesser(report->max_step, request.max_steps[body][i]);
        }
    }
    warn_if_still_closing(report, drive, &request.passage, diagnostics);
    return true;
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
    bool searched = trip_open(&report->trip, job, diagnostics);
    for (size_t i = 0; searched && i < report->drive_count; i++) {
        searched = drive_course(report, &report->drives[i], diagnostics);
    }
    if (!searched || (report_has_grade_rules(report) && !check_grades(report, diagnostics))) {
        return false;
    }
    bool has_gap_under =
        request_has_ground(request) && !isinf(report_least(report, GAP_UNDER)->value);
    report->foremost = has_gap_under ? GAP_UNDER : GAP_BESIDE;
    report->to = report->drives[0].course.length;
    describe_inputs(report);
    report->assumed = assumed_phrase(job);
    warn_of_stray_trailers(report, &report->drives[0].course, diagnostics);
    warn_of_coarse_cells(report, diagnostics);
    return !report->trip.ceiling || report_blocked(report) ||
           !isinf(report_least(report, GAP_OVER)->value) ||
           diag_fail(diagnostics, "the vehicle never comes under the ceiling; is that in the same "
                                  "coordinates as the ground?");
}

const struct check_kind check_on_a_surface = {.search = search_surface,
                                              .point_phrase = point_on_surface,
                                              .point_noun = "",
                                              .pose_phrase = pose_on_surface,
                                              .moment_phrase = moment_on_surface,
                                              .traveller = "distance",
                                              .place_json = json_on_surface};
