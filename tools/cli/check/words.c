#include "cli/check/words.h"

#include <math.h>

const char *direction_name(enum sweep_direction direction) {
    return direction == SWEEP_FORWARD ? "forward" : "backward";
}

struct phrase part_phrase(const struct check_result *result, const struct sweep_pose *pose) {
    return phrase("%s", sweep_part_name(&result->request.train, pose->body, pose->on_body.x));
}

static struct phrase blocked_phrase(const struct check_result *result) {
    const struct sweep_drive *drives = result->sweep.drives;
    enum sweep_direction direction =
        drives[SWEEP_FORWARD].wall_count ? SWEEP_FORWARD : SWEEP_BACKWARD;
    const struct sweep_wall *wall = drives[direction].walls;
    return phrase("a wheel must climb %s at station %s, driving %s; the limit is %s.",
                  gap_phrase(&result->units, wall->height).text,
                  station_phrase(&result->units, wall->x).text, direction_name(direction),
                  gap_phrase(&result->units, wall->limit).text);
}

struct phrase reason_phrase(const struct check_result *result) {
    if (result->sweep.verdict == VERDICT_BLOCKED) {
        return blocked_phrase(result);
    }
    const struct sweep_pose *worst = worst_pose(result);
    bool clear = result->sweep.verdict == VERDICT_CLEAR;
    struct phrase what =
        clearance_phrase(&result->units, worst->clearance, result->request.margin, !clear);
    return phrase("%sthe %s %s at station %s, driving %s.", clear ? "at its closest, " : "",
                  part_phrase(result, worst).text, what.text,
                  station_phrase(&result->units, worst->on_ground.x).text,
                  direction_name(worst->direction));
}

struct phrase lift_phrase(const struct check_result *result) {
    double lift = result->sweep.lift;
    if (lift == 0) {
        return phrase("none");
    }
    if (isinf(lift)) {
        return phrase("more than a wheelbase");
    }
    return needed_gap_phrase(&result->units, lift);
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
