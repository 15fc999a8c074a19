#include "cli/check/words.h"

#include "lib/base/text.h"

const char *direction_name(enum sweep_direction direction) {
    return direction == SWEEP_FORWARD ? "forward" : "backward";
}

/* ---- Parts ---- */

static struct phrase owned_phrase(const struct check_result *result, uint32_t body,
                                  const char *part) {
    return body_part_phrase(result->request.train.trailer_count, body, part);
}

struct phrase part_phrase(const struct check_result *result, const struct sweep_pose *pose) {
    return owned_phrase(result, pose->body,
                        sweep_part_name(&result->request.train, pose->body, pose->on_body.x));
}

struct phrase roof_phrase(const struct check_result *result, const struct sweep_pose *pose) {
    return owned_phrase(result, pose->body, "roof");
}

struct phrase wheel_phrase(const struct check_result *result, uint32_t body) {
    return phrase("%s %s", result->request.train.trailer_count > 0 ? "the" : "a",
                  owned_phrase(result, body, "wheel").text);
}

/* ---- Reasons ---- */

/* With one decimal, or as many as it takes to differ from `other`. */
static struct phrase percent_phrase(double grade, double other) {
    int decimals = 1;
    while (decimals < 4 && fabs(grade - other) * 100 < pow(10, -decimals)) {
        decimals++;
    }
    return phrase("%.*f %%", decimals, 100 * grade);
}

struct phrase breach_phrase(const struct check_result *result, const struct grade_breach *breach) {
    static const char *const names[] = {
        [RULE_GRADE] = "grade", [RULE_SAG] = "sag", [RULE_CREST] = "crest"};
    double limit = result->settings->rules.limits[breach->rule].grade;
    struct phrase from = station_phrase(&result->units, breach->from);
    struct phrase where = breach->from == breach->to
                              ? phrase("at station %s", from.text)
                              : phrase("from station %s to %s", from.text,
                                       station_phrase(&result->units, breach->to).text);
    struct phrase size = phrase("of %s", percent_phrase(breach->grade, limit).text);
    return phrase("a %s %s %s; the limit is %s", names[breach->rule],
                  isinf(breach->grade) ? "with a vertical face" : size.text, where.text,
                  percent_phrase(limit, breach->grade).text);
}

static struct phrase blocked_phrase(const struct check_result *result) {
    const struct report_units *units = &result->units;
    const struct sweep_drive *drives = result->sweep.drives;
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        if (drives[direction].wall_count > 0) {
            const struct sweep_wall *wall = drives[direction].walls;
            return phrase("%s must climb %s at station %s, driving %s; the limit is %s.",
                          wheel_phrase(result, wall->body).text,
                          gap_phrase(units, wall->height).text, station_phrase(units, wall->x).text,
                          direction_name(direction), gap_phrase(units, wall->limit).text);
        }
    }
    const struct sweep_stranding *stranding =
        &drives[drives[SWEEP_FORWARD].stranding.happens ? SWEEP_FORWARD : SWEEP_BACKWARD].stranding;
    return phrase(
        "the %s cannot reach the ground with the rear axle at %s, driving %s.",
        owned_phrase(result, stranding->body, stranding->body ? "wheel" : "front wheel").text,
        station_phrase(units, stranding->pose.rear.x).text,
        direction_name(stranding->pose.direction));
}

static struct phrase at_pose_phrase(const struct check_result *result, struct phrase part,
                                    struct phrase does, const struct sweep_pose *pose) {
    return phrase("the %s %s at station %s, driving %s.", part.text, does.text,
                  station_phrase(&result->units, pose->on_ground.x).text,
                  direction_name(pose->direction));
}

static struct phrase strike_phrase(const struct check_result *result) {
    const struct sweep_pose *lowest = lowest_pose(result);
    struct phrase gap = gap_phrase(&result->units, fabs(lowest->clearance));
    struct phrase does = lowest->clearance < 0
                             ? phrase("goes %s into the ceiling", gap.text)
                             : phrase("has only %s of the %s headroom", gap.text,
                                      gap_phrase(&result->units, result->request.headroom).text);
    return at_pose_phrase(result, roof_phrase(result, lowest), does, lowest);
}

struct phrase reason_phrase(const struct check_result *result) {
    if (result->verdict == VERDICT_BLOCKED) {
        return blocked_phrase(result);
    }
    if (result->verdict == VERDICT_STRIKES) {
        return strike_phrase(result);
    }
    if (result->verdict == VERDICT_BREAKS) {
        return phrase("the vehicle passes, but the ground has %s.",
                      breach_phrase(result, result->breaches.items).text);
    }
    const struct sweep_pose *worst = worst_pose(result);
    bool scrapes = result->verdict == VERDICT_SCRAPES;
    struct phrase does =
        clearance_phrase(&result->units, worst->clearance, result->request.margin, scrapes);
    return phrase("%s%s", scrapes ? "" : "at its closest, ",
                  at_pose_phrase(result, part_phrase(result, worst), does, worst).text);
}

/* ---- Figures ---- */

struct phrase lift_phrase(const struct check_result *result) {
    const struct sweep_drive *drives = result->sweep.drives;
    double lift = result->sweep.lift;
    if (drives[SWEEP_FORWARD].stranding.happens || drives[SWEEP_BACKWARD].stranding.happens) {
        return phrase("none would help");
    }
    if (isinf(lift)) {
        return phrase("more than a wheelbase");
    }
    return lift == 0 ? phrase("none") : needed_gap_phrase(&result->units, lift);
}

struct phrase drive_phrase(const struct check_result *result) {
    const struct sweep_request *drive = &result->request;
    const char *way = direction_name(result->sweep.worst_direction);
    if (drive->drives[SWEEP_FORWARD] && drive->drives[SWEEP_BACKWARD]) {
        way = "both directions";
    }
    return phrase("rear axle from %s to %s, %s", station_phrase(&result->units, drive->from).text,
                  station_phrase(&result->units, drive->to).text, way);
}

struct phrase ceiling_phrase(const struct check_result *result) {
    const struct report_units *units = &result->units;
    const struct profile *ceiling = result->settings->ceiling;
    const trundle_point *points = result->request.ceiling;
    double lowest = INFINITY;
    for (size_t i = 0; i < ceiling->count; i++) {
        lowest = lesser(lowest, metres_of(points[i].y));
    }
    const char *columns = ceiling->reading.columns;
    const struct unit *along = ceiling->reading.units[0] ? ceiling->reading.units[0] : unit_metre;
    const struct unit *up = ceiling->reading.units[1] ? ceiling->reading.units[1] : unit_metre;
    struct phrase read_in =
        along == up ? phrase("%s", up->name) : phrase("%s and %s", along->name, up->name);
    struct phrase words =
        phrase("%.150s: %.120s%sin %s; %zu points from %s to %s, lowest at level %s", ceiling->file,
               columns, *columns ? ", " : "", read_in.text, ceiling->count,
               station_phrase(units, metres_of(points[0].x)).text,
               station_phrase(units, metres_of(points[ceiling->count - 1].x)).text,
               elevation_phrase(units, lowest).text);
    text_make_printable(words.text);
    return words;
}
