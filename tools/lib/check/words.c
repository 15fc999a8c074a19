/* The findings of a report as phrases, for the terminal and the drawings alike. */
#include "lib/check/report.h"

const char *direction_name(enum sweep_direction direction) {
    return direction == SWEEP_FORWARD ? "forward" : "backward";
}

const char *angle_name(enum passage_angle angle) {
    static const char *const names[PASSAGE_ANGLES] = {
        [PASSAGE_STEER] = "steer",     [PASSAGE_ARTICULATION] = "articulation",
        [PASSAGE_TILT] = "tilt",       [PASSAGE_TWIST] = "twist",
        [PASSAGE_ROCKER] = "rocker",   [PASSAGE_BOGIE] = "bogie",
        [PASSAGE_TIPPING] = "tipping", [PASSAGE_PITCH] = "pitch"};
    return names[angle];
}

/* ---- Parts ---- */

static struct phrase owned_phrase(const struct report *report, uint32_t body, const char *part) {
    static const char *const owners[] = {"vehicle", "first trailer", "second trailer",
                                         "third trailer"};
    uint32_t trailers = report->job->rig->trailer_count;
    if (trailers == 0) {
        return phrase("%s", part);
    }
    return phrase("%s's %s", body == 1 && trailers == 1 ? "trailer" : owners[body], part);
}

/* A trailer's belly reaches its coupling, which stands as its wheelbase. */
const char *part_name(const struct report *report, enum gap_side side, const struct finding *gap) {
    if (side != GAP_UNDER) {
        return side == GAP_OVER ? "roof" : "side";
    }
    double rounded = metres_of(llround(gap->on_body.x * Q16_ONE));
    if (rounded < 0) {
        return "tail";
    }
    return rounded > rounded_metres(job_body(report->job, gap->body)->sizes.wheelbase) ? "nose"
                                                                                       : "belly";
}

struct phrase part_phrase(const struct report *report, enum gap_side side,
                          const struct finding *gap) {
    return owned_phrase(report, gap->body,
                        side == GAP_BESIDE ? "body" : part_name(report, side, gap));
}

struct phrase wheel_phrase(const struct report *report, uint32_t body) {
    return phrase("%s %s", report->job->rig->trailer_count > 0 ? "the" : "a",
                  owned_phrase(report, body, "wheel").text);
}

/* ---- Figures ---- */

struct phrase finding_phrase(const struct report *report, enum gap_side side,
                             const struct finding *gap) {
    static const char *const ways[GAP_SIDES] = {"under", "over", "beside"};
    return phrase("%s %s the %s", gap_phrase(&report->units, gap->value).text, ways[side],
                  part_phrase(report, side, gap).text);
}

struct phrase peak_phrase(const struct report *report, enum passage_angle angle) {
    const struct finding *peak = report_peak(report, angle);
    if (!isfinite(peak->value)) {
        return phrase("none");
    }
    if (angle == PASSAGE_PITCH || angle == PASSAGE_TIPPING) {
        return angle == PASSAGE_PITCH ? pitch_phrase(peak->value) : degrees_phrase(-peak->value);
    }
    return isfinite(peak->limit) ? phrase("%s of %s", degrees_phrase(peak->value).text,
                                          degrees_phrase(peak->limit).text)
                                 : degrees_phrase(peak->value);
}

struct phrase lift_phrase(const struct report *report) {
    if (isinf(report->lift)) {
        return phrase("%s", report_blocked(report) ? "none would help" : "more than a wheelbase");
    }
    return report->lift == 0 ? phrase("none") : needed_gap_phrase(&report->units, report->lift);
}

/* With one decimal, or as many as it takes to differ from `other`. */
static struct phrase percent_phrase(double grade, double other) {
    int decimals = 1;
    while (decimals < 4 && fabs(grade - other) * 100 < pow(10, -decimals)) {
        decimals++;
    }
    return phrase("%.*f %%", decimals, 100 * grade);
}

struct phrase breach_phrase(const struct report *report, const struct grade_breach *breach) {
    static const char *const names[] = {
        [RULE_GRADE] = "grade", [RULE_SAG] = "sag", [RULE_CREST] = "crest"};
    double limit = report->job->request.check.grades[breach->rule].grade;
    struct phrase from = station_phrase(&report->units, breach->from);
    struct phrase where = breach->to - breach->from < metres_of(1)
                              ? phrase("at station %s", from.text)
                              : phrase("from station %s to %s", from.text,
                                       station_phrase(&report->units, breach->to).text);
    struct phrase size = phrase("of %s", percent_phrase(breach->grade, limit).text);
    return phrase("a %s %s %s; the limit is %s", names[breach->rule],
                  isinf(breach->grade) ? "with a vertical face" : size.text, where.text,
                  percent_phrase(limit, breach->grade).text);
}

/* ---- The reason ---- */

struct phrase driving_phrase(const struct report *report, enum sweep_direction direction) {
    return report->names_directions ? phrase(", driving %s", direction_name(direction))
                                    : (struct phrase){""};
}

static struct phrase at_phrase(const struct report *report, const struct finding *at) {
    return phrase("at %s%s%s", report->kind->point_noun,
                  report->kind->point_phrase(report, at).text,
                  driving_phrase(report, at->direction).text);
}

static struct phrase angle_fault_phrase(const struct stop *stop, const char *where) {
    static const char *const faults[PASSAGE_ANGLES] = {
        [PASSAGE_STEER] = "the turn is too tight for the lock: it needs a steer of",
        [PASSAGE_ARTICULATION] = "a trailer jack-knifes: it folds by",
        [PASSAGE_TILT] = "the ground is too steep: it gives a tilt of",
        [PASSAGE_TWIST] = "the ground is too uneven: it gives a twist of",
        [PASSAGE_ROCKER] = "the ground is too uneven: it turns a rocker by",
        [PASSAGE_BOGIE] = "the ground is too uneven: it turns a bogie by",
        [PASSAGE_PITCH] = "the ground is too steep: it gives a pitch of"};
    if (stop->angle == PASSAGE_TIPPING) {
        return phrase("the vehicle tips over: its tip margin falls to %s %s.",
                      degrees_phrase(-stop->at.value).text, where);
    }
    return phrase("%s %s %s; the limit is %s.", faults[stop->angle],
                  degrees_phrase(stop->at.value).text, where, degrees_phrase(stop->at.limit).text);
}

static struct phrase blocked_phrase(const struct report *report, const struct drive *drive) {
    const struct report_units *units = &report->units;
    const struct stop *stop = &drive->stop;
    if (stop->cause == STOPPED_BY_STEP) {
        return phrase("%s must climb %s %s; the limit is %s.",
                      wheel_phrase(report, stop->at.body).text,
                      gap_phrase(units, stop->at.value).text, at_phrase(report, &stop->at).text,
                      gap_phrase(units, stop->at.limit).text);
    }
    struct phrase where = phrase("with %s%s", report->kind->pose_phrase(report, &stop->at).text,
                                 driving_phrase(report, stop->at.direction).text);
    switch (stop->cause) {
    case STOPPED_BY_REACH:
        return phrase(
            "the %s cannot reach the ground %s.",
            owned_phrase(report, stop->at.body, stop->at.body ? "wheel" : "front wheel").text,
            where.text);
    case STOPPED_BY_ANGLE:
        return angle_fault_phrase(stop, where.text);
    case STOPPED_BY_SLIDE:
        return phrase("no steering makes the move that starts %s: it slides %s sideways.",
                      where.text, gap_phrase(units, fabs(stop->at.value)).text);
    default:
        return phrase("the ground is too steep for every wheel to touch, %s.", where.text);
    }
}

static struct phrase closest_phrase(const struct report *report, enum gap_side side) {
    const struct finding *least = report_least(report, side);
    bool fails = report_fails(report, side);
    return phrase(
        "%sthe %s %s %s.", fails ? "" : "at its closest, ", part_phrase(report, side, least).text,
        clearance_phrase(&report->units, side, least->value, report->margins[side], fails).text,
        at_phrase(report, least).text);
}

struct phrase reason_phrase(const struct report *report) {
    if (report->verdict == VERDICT_BREAKS) {
        return phrase("the vehicle passes, but the ground has %s.",
                      breach_phrase(report, report->breaches.items).text);
    }
    return report->verdict == VERDICT_BLOCKED ? blocked_phrase(report, report_blocked(report))
                                              : closest_phrase(report, report_side(report));
}
