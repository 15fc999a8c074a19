#include "cli/route/words.h"

const char *route_part_name(const struct route_findings *findings, const struct route_gap *gap) {
    if (gap->on_body.x < 0) {
        return "tail";
    }
    return gap->on_body.x > route_body(&findings->job->route, gap->body).length ? "nose" : "belly";
}

struct phrase route_part_phrase(const struct route_findings *findings,
                                const struct route_gap *gap) {
    const char *part = route_part_name(findings, gap);
    if (gap->body == 0) {
        return phrase("%s", part);
    }
    return findings->rig->trailer_count == 1 ? phrase("trailer's %s", part)
                                             : phrase("%s of trailer %zu", part, gap->body);
}

struct phrase plan_phrase(const struct route_findings *findings, struct vector3 point) {
    struct vector own = surface_to_own(findings->surface, point.x, point.z);
    return phrase("east %s, north %s", length_phrase(&findings->units, own.x).text,
                  length_phrase(&findings->units, own.y).text);
}

struct phrase along_phrase(const struct route_findings *findings, double progress) {
    return phrase("%s along the path",
                  length_phrase(&findings->units, distance_at(findings, progress)).text);
}

const char *route_angle_name(enum route_angle angle) {
    static const char *const names[ROUTE_ANGLES] = {[ROUTE_STEER] = "steer",
                                                    [ROUTE_ARTICULATION] = "articulation",
                                                    [ROUTE_TILT] = "tilt",
                                                    [ROUTE_TWIST] = "twist"};
    return names[angle];
}

bool route_has_angle(const struct route_findings *findings, enum route_angle angle) {
    return angle != ROUTE_ARTICULATION || findings->rig->trailer_count > 0;
}

static struct phrase degrees_phrase(double radians) {
    return phrase("%.1f\u00b0", radians * 180 / M_PI);
}

struct phrase peak_phrase(const struct route_findings *findings, enum route_angle angle) {
    struct phrase peak = degrees_phrase(findings->result.peaks[angle].value);
    double limit = findings->request.limits[angle];
    bool is_set =
        angle == ROUTE_STEER ? findings->rig->vehicle.sizes.max_steer.given : isfinite(limit);
    return is_set ? phrase("%s of %s", peak.text, degrees_phrase(limit).text) : peak;
}

/* ---- The reason ---- */

static struct phrase place_phrase(const struct route_findings *findings, double progress) {
    return phrase("with the front axle at %s, %s",
                  plan_phrase(findings, front_at(findings, progress)).text,
                  along_phrase(findings, progress).text);
}

static struct phrase limit_phrase(const struct route_findings *findings, enum route_angle angle) {
    static const char *const faults[ROUTE_ANGLES] = {
        [ROUTE_STEER] = "the path is too tight for the lock: it needs a steer of",
        [ROUTE_ARTICULATION] = "a trailer jack-knifes: it folds by",
        [ROUTE_TILT] = "the ground is too steep: it gives a tilt of",
        [ROUTE_TWIST] = "the ground is too uneven: it gives a twist of"};
    const struct route_peak *peak = &findings->result.peaks[angle];
    return phrase("%s %s %s; the limit is %s.", faults[angle], degrees_phrase(peak->value).text,
                  place_phrase(findings, peak->progress).text,
                  degrees_phrase(findings->request.limits[angle]).text);
}

static struct phrase blocked_phrase(const struct route_findings *findings) {
    struct route_block block = route_first_block(&findings->request, &findings->result);
    if (block.cause == BLOCKED_BY_ANGLE) {
        return limit_phrase(findings, block.angle);
    }
    if (block.cause == BLOCKED_BY_STEEPNESS) {
        return phrase("the ground is too steep for every wheel to touch, %s.",
                      place_phrase(findings, block.progress).text);
    }
    const struct route_wall *wall = findings->result.walls;
    return phrase("a wheel must climb %s at %s; the limit is %s.",
                  gap_phrase(&findings->units, wall->height).text,
                  plan_phrase(findings, wall->top).text,
                  gap_phrase(&findings->units, wall->limit).text);
}

struct phrase route_reason_phrase(const struct route_findings *findings) {
    if (findings->result.verdict == VERDICT_BLOCKED) {
        return blocked_phrase(findings);
    }
    const struct report_units *units = &findings->units;
    const struct route_gap *gap = &findings->result.worst.gap;
    bool clear = findings->result.verdict == VERDICT_CLEAR;
    bool scrapes = gap->clearance < findings->margin;
    struct phrase what =
        phrase("the %s %s at %s", route_part_phrase(findings, gap).text,
               clearance_phrase(units, gap->clearance, findings->margin, scrapes).text,
               plan_phrase(findings, gap->on_ground).text);
    return phrase("%s%s.", clear ? "at its closest, " : "", what.text);
}

struct phrase route_lift_phrase(const struct route_findings *findings) {
    double lift = findings->result.lift;
    if (lift == 0 || isinf(lift)) {
        return phrase("%s", lift == 0 ? "none" : "more than a wheelbase");
    }
    return needed_gap_phrase(&findings->units, lift);
}

struct phrase route_surface_phrase(const struct route_findings *findings) {
    return phrase("%.150s: %s", findings->surface->name, findings->surface->description);
}

struct phrase route_path_phrase(const struct route_findings *findings) {
    const struct route_job *job = findings->job;
    return phrase("%s: %s of %zu points in %s, %s long", job->name, job->path.description,
                  job->path.count, job->path.unit->name,
                  length_phrase(&findings->units, job->course.length).text);
}
