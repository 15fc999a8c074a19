/* A route for a job: the search, held to the full check of the table that will be kept, and its
 * outcome in words. */
#include "lib/route/planner.h"

#include <stdlib.h>

/* rad. A trailer that is backed a long way magnifies the table's rounding. */
#define MOST_TRAILER_DRIFT (0.5 * M_PI / 180)

struct proving {
    struct planned_route *route;
    struct diagnostics *diagnostics;
};

void route_free(struct planned_route *route) {
    check_free(&route->report);
    free(route->job.poses);
    free(route->table);
    g_free(route->poses);
    route->job.poses = NULL;
    route->table = NULL;
    route->poses = NULL;
    route->count = 0;
}

static bool ends_as_planned(const struct planned_route *route, const struct course_pose *planned) {
    struct course_pose end = course_at(&route->report.drives[0].course, INFINITY);
    bool agrees = true;
    for (size_t body = 1; body <= route->job.rig->trailer_count; body++) {
        double drift = remainder(end.headings[body] - planned->headings[body], 2 * M_PI);
        agrees &= fabs(drift) <= MOST_TRAILER_DRIFT;
    }
    return agrees;
}

static bool leaves_surface(const struct job *job, struct diagnostics *diagnostics) {
    struct trip trip;
    struct course course = {0};
    struct passage_result result = {0};
    bool leaves =
        trip_open(&trip, job, diagnostics) && trip_lay(&trip, SWEEP_FORWARD, &course, diagnostics);
    if (leaves) {
        struct passage_request request = trip_request(&trip, &course, diagnostics);
        leaves = passage_check(&request, &result, diagnostics) && isfinite(result.off);
    }
    passage_result_free(&result);
    course_free(&course);
    trip_free(&trip);
    return leaves;
}

/* To a check it is an error to leave the surface. Here it is one more route that will not do. */
static bool is_clear(struct planned_route *route, struct diagnostics *diagnostics) {
    struct diagnostics attempt = *diagnostics;
    bool ran = check_run(&route->report, &route->job, &attempt);
    bool clears = ran && route->report.verdict == VERDICT_CLEAR;
    if (clears || (!ran && !leaves_surface(&route->job, diagnostics))) {
        *diagnostics = attempt;
    }
    return clears;
}

/* Writes the table, and checks it just as it would be checked if it were given as --poses. */
static bool is_proved(void *context, const struct course_pose *poses, size_t count) {
    const struct proving *proving = context;
    struct planned_route *route = proving->route;
    struct source source = {.name = route->job.request.surface.poses};
    FILE *out = open_memstream(&route->table, &source.size);
    if (out) {
        poses_write(out, &route->job, poses, count);
    }
    bool is_written = (out && fclose(out) == 0) || diag_no_memory(proving->diagnostics);
    source.bytes = route->table;

    /* The user's way of reading tables is for the user's files. */
    const struct read_options format = route->job.request.format;
    route->job.request.format = (struct read_options){0};
    bool is_read = is_written && job_read_poses(&route->job, &source, proving->diagnostics);
    route->job.request.format = format;

    if (is_read && is_clear(route, proving->diagnostics) &&
        ends_as_planned(route, &poses[count - 1])) {
        route->poses = g_memdup2(poses, count * sizeof *poses);
        route->count = count;
        return true;
    }
    route_free(route);
    return false;
}

/* ---- Words ---- */

static struct phrase fault_phrase(const struct report_units *units, struct pose_fault fault) {
    struct phrase body = fault.body ? phrase("trailer %zu", fault.body) : phrase("the vehicle");
    if (fault.kind == FAULT_TOO_NEAR) {
        return phrase("%s %s", body.text,
                      clearance_phrase(units, fault.side, fault.value, fault.limit, true).text);
    }
    if (fault.kind != FAULT_PAST_LIMIT) {
        return phrase(fault.kind == FAULT_NO_POSE ? "it is too steep for every wheel to touch"
                                                  : "a wheel or a body is off the surface");
    }
    if (fault.angle == PASSAGE_TIPPING) {
        return phrase("%s tips over", body.text);
    }
    return phrase("the %s of %s is %s, and its limit is %s", angle_name(fault.angle), body.text,
                  degrees_phrase(fault.value).text, degrees_phrase(fault.limit).text);
}

static struct phrase impossible_phrase(const struct report_units *units,
                                       const struct route_outcome *outcome, bool any_heading) {
    struct phrase start = {""};
    struct phrase goal = {""};
    if (outcome->start.kind) {
        start = phrase("the start is impossible: %s", fault_phrase(units, outcome->start).text);
    }
    if (outcome->goal.kind) {
        goal = phrase("the goal is impossible%s %s", any_heading ? " at any heading: at one," : ":",
                      fault_phrase(units, outcome->goal).text);
    }
    return phrase("no route: %s%s%s.", start.text, start.text[0] && goal.text[0] ? "; and " : "",
                  goal.text);
}

static struct phrase found_phrase(const struct report_units *units,
                                  const struct planned_route *route) {
    const struct course *course = &route->report.drives[0].course;
    double line = course->kinematics.turning_line;
    size_t changes = 0;
    double way = 0;
    for (const struct course_pose *from = route->poses; from + 1 < route->poses + route->count;
         from++) {
        struct vector along = minus(point_ahead(from, 1), from->axles[0]);
        double ahead = dot(along, minus(point_ahead(from + 1, line), point_ahead(from, line)));
        if (fabs(ahead) > 1e-6) {
            changes += ahead * way < 0;
            way = ahead;
        }
    }
    return phrase("found a route of %s, with %zu change%s of direction.",
                  length_phrase(units, course->length).text, changes, changes == 1 ? "" : "s");
}

static struct phrase outcome_phrase(const struct planned_route *route,
                                    const struct route_outcome *outcome, bool any_heading) {
    const struct report_units units = report_units(route->job.request.output_unit, 0, 0);
    if (outcome->kind == ROUTE_FOUND) {
        return found_phrase(&route->report.units, route);
    }
    if (outcome->kind == ROUTE_IMPOSSIBLE) {
        return impossible_phrase(&units, outcome, any_heading);
    }
    struct phrase why =
        phrase("even the finest moves find no way %s",
               outcome->kind == ROUTE_START_SHUT_IN ? "out from the start" : "in to the goal");
    if (outcome->kind == ROUTE_GAVE_UP) {
        why = phrase("the search gave up at its limit of %d poses", ROUTE_MOST_POSES);
    } else if (outcome->kind == ROUTE_CUT_OFF) {
        why = phrase("neither a coarse map nor %d poses show a way between the ends",
                     ROUTE_MOST_POSES_IF_CUT_OFF);
    }
    return phrase("no route was found: %s. That is no proof that there is none.", why.text);
}

static bool may_start(const struct trip *trip, const struct route_ends *ends,
                      struct diagnostics *diagnostics) {
    const struct manoeuvre standing = {&ends->from, 1, .trailer_headings = ends->trailer_headings};
    struct course course;
    bool may = course_of_poses(&course, trip->passage.train, &standing, diagnostics);
    if (may) {
        const struct course_pose start = course_at(&course, 0);
        may = trip_may_start(trip, &start, diagnostics);
    }
    course_free(&course);
    return may;
}

static bool plan_trip(struct planned_route *route, const struct trip *trip,
                      const struct route_ends *ends, struct diagnostics *diagnostics) {
    if (walls_part(&trip->job->walls, ends->from.rear, ends->to.rear)) {
        route->summary = phrase("no route: a closed wall parts the goal from the start.");
        return true;
    }
    const struct route_problem problem = {trip_request(trip, NULL, diagnostics), *ends, is_proved,
                                          &(struct proving){route, diagnostics}};
    struct route_outcome outcome;
    if (!may_start(trip, ends, diagnostics) || !route_search(&problem, &outcome, diagnostics)) {
        return false;
    }
    route->summary = outcome_phrase(route, &outcome, ends->any_heading);
    return true;
}

bool route_plan(struct planned_route *route, const struct job *job, const struct route_ends *ends,
                struct diagnostics *diagnostics) {
    *route = (struct planned_route){.job = *job};
    route->job.poses = NULL;
    route->job.request.surface.poses = "the planned route";
    route->job.request.check.path = NULL;
    struct trip trip;
    bool ran =
        trip_open(&trip, &route->job, diagnostics) && plan_trip(route, &trip, ends, diagnostics);
    trip_free(&trip);
    return ran;
}

/* ---- As a handle ---- */

struct owned_route {
    struct job job;
    struct planned_route route;
};

static bool find_end(const struct job *job, const struct given_pose *given, const char *name,
                     struct waypoint *end, struct diagnostics *diagnostics) {
    const double point[] = {job_coordinate(job, given->east), job_coordinate(job, given->north)};
    struct vector own = job_own_point(job, point);
    end->rear = surface_to_plan(&job->surface, own);
    end->heading = given->heading.radians + surface_east_angle(&job->surface, own);
    if (!surface_contains(&job->surface, own)) {
        diag_note(diagnostics, "the %s is off the surface: %s", name,
                  surface_explain_miss(&job->surface, own).text);
    }
    return given->east.given ||
           diag_fail(diagnostics, "give the start and the goal, as in {from} 2,2,0 {to} 17,17");
}

static bool plan_as_set(struct owned_route *owned, struct diagnostics *diagnostics) {
    const struct job *job = &owned->job;
    const struct route_settings *settings = &job->request.route;
    if (job_is_on_a_line(job)) {
        return diag_fail(diagnostics, "a route needs a {surface}, or {walls} on level ground");
    }
    if (request_has_pose(&job->request)) {
        return diag_fail(diagnostics, "{from} and {to} give a route's ends: leave out {at}, "
                                      "{poses}, {heading} and {steer}");
    }
    if (settings->from.east.given && !settings->from.heading.given) {
        return diag_fail(diagnostics, "the start needs a heading: {from} E,N,HEADING");
    }
    struct route_ends ends = {.any_heading = !settings->to.heading.given,
                              .no_reverse = settings->no_reverse};
    return find_end(job, &settings->from, "start", &ends.from, diagnostics) &&
           find_end(job, &settings->to, "goal", &ends.to, diagnostics) &&
           route_plan(&owned->route, job, &ends, diagnostics);
}

trundle_route *trundle_route_plan(trundle_context *context, const trundle_site *site,
                                  const trundle_rig *rig, const trundle_settings *settings) {
    struct owned_route *owned = diag_allocate(context, 1, sizeof *owned);
    if (owned && job_load_on(&owned->job, site, rig, settings, context) &&
        plan_as_set(owned, context)) {
        return owned;
    }
    trundle_route_free(owned);
    return NULL;
}

void trundle_route_free(trundle_route *route) {
    if (route) {
        route_free(&route->route);
        job_free(&route->job);
    }
    free(route);
}

const char *trundle_route_summary(const trundle_route *route) {
    return route->route.summary.text;
}

const char *trundle_route_table(const trundle_route *route) {
    return route->route.table;
}

const trundle_report *trundle_route_report(const trundle_route *route) {
    return route->route.count ? &route->route.report : NULL;
}
