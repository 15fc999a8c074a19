#include "cli/check/json.h"

#include "cli/check/words.h"
#include "lib/site/job.h"

enum { GRADE_DECIMALS = 6 };

/* ---- Places ---- */

/* Where a gap is least. */
static json_t *place_json(const struct check_result *result, enum sweep_side side,
                          const struct sweep_pose *pose, double rear_x) {
    const struct report_units *units = &result->units;
    const char *part = sweep_part_name(&result->request.train, pose->body, pose->on_body.x);
    return json_pack("{ss so ss ss so so so so}", "direction", direction_name(pose->direction),
                     side == SWEEP_UNDER ? "least_clearance" : "least_headroom",
                     length_json(units, pose->clearance), "body", body_key(pose->body), "part",
                     side == SWEEP_UNDER ? part : "roof", "station",
                     station_json(units, pose->on_ground.x), "elevation",
                     elevation_json(units, pose->on_ground.y), "body_x",
                     length_json(units, pose->on_body.x), "rear_x", station_json(units, rear_x));
}

static json_t *worst_json(const struct check_result *result, enum sweep_side side,
                          const struct sweep_gaps *gaps) {
    return place_json(result, side, &gaps->worst, metres_of(gaps->worst_position));
}

static json_t *add_stretches(json_t *list, const struct check_result *result, enum sweep_side side,
                             const struct sweep_gaps *gaps) {
    for (size_t i = 0; i < gaps->stretch_count; i++) {
        const struct sweep_stretch *stretch = &gaps->stretches[i];
        json_t *ends = json_pack("{so so}", "from", station_json(&result->units, stretch->from),
                                 "to", station_json(&result->units, stretch->to));
        list = appended(
            list, merged(place_json(result, side, &stretch->worst, stretch->worst.rear.x), ends));
    }
    return list;
}

static json_t *add_walls(json_t *list, const struct check_result *result,
                         enum sweep_direction direction) {
    const struct report_units *units = &result->units;
    const struct sweep_drive *drive = &result->sweep.drives[direction];
    for (size_t i = 0; i < drive->wall_count; i++) {
        const struct sweep_wall *wall = &drive->walls[i];
        list =
            appended(list, json_pack("{ss so so ss so}", "direction", direction_name(direction),
                                     "station", station_json(units, wall->x), "height",
                                     length_json(units, wall->height), "body", body_key(wall->body),
                                     "max_step", length_json(units, wall->limit)));
    }
    return list;
}

static json_t *stranding_json(const struct check_result *result,
                              const struct sweep_stranding *stranding) {
    return json_pack("{ss ss so}", "direction", direction_name(stranding->pose.direction), "body",
                     body_key(stranding->body), "rear_x",
                     station_json(&result->units, stranding->pose.rear.x));
}

static json_t *breaches_json(const struct check_result *result) {
    static const char *const rules[] = {
        [RULE_GRADE] = "max_grade", [RULE_SAG] = "max_sag", [RULE_CREST] = "max_crest"};
    json_t *list = json_array();
    for (size_t i = 0; i < result->breaches.count; i++) {
        const struct grade_breach *breach = &result->breaches.items[i];
        double limit = result->settings->rules.limits[breach->rule].grade;
        list = appended(list, json_pack("{ss so so so so}", "rule", rules[breach->rule], "from",
                                        station_json(&result->units, breach->from), "to",
                                        station_json(&result->units, breach->to), "grade",
                                        json_rounded(breach->grade, GRADE_DECIMALS), "limit",
                                        json_rounded(limit, GRADE_DECIMALS)));
    }
    return list;
}

static json_t *drive_json(const struct check_result *result, const struct sweep_drive *drive) {
    return merged(worst_json(result, SWEEP_UNDER, &drive->under),
                  json_pack("{so ss}", "least_headroom",
                            length_json(&result->units, drive->over.worst.clearance), "verdict",
                            verdict_name(drive->verdict)));
}

static json_t *lists_json(const struct check_result *result) {
    json_t *drives = json_array();
    json_t *scrapes = json_array();
    json_t *strikes = json_array();
    json_t *walls = json_array();
    json_t *stranded = json_array();
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        const struct sweep_drive *drive = &result->sweep.drives[direction];
        if (result->request.drives[direction]) {
            drives = appended(drives, drive_json(result, drive));
        }
        scrapes = add_stretches(scrapes, result, SWEEP_UNDER, &drive->under);
        strikes = add_stretches(strikes, result, SWEEP_OVER, &drive->over);
        walls = add_walls(walls, result, direction);
        if (drive->stranding.happens) {
            stranded = appended(stranded, stranding_json(result, &drive->stranding));
        }
    }
    return json_pack("{so so so so so so}", "drives", drives, "scrapes", scrapes, "strikes",
                     strikes, "walls", walls, "out_of_reach", stranded, "breaches",
                     breaches_json(result));
}

/* ---- The summary ---- */

static json_t *ceiling_json(const struct check_result *result) {
    if (!result->request.ceiling) {
        return json_null();
    }
    const struct sweep_gaps *over = &result->sweep.drives[result->sweep.lowest_direction].over;
    return merged(worst_json(result, SWEEP_OVER, over),
                  json_pack("{so so}", "headroom",
                            length_json(&result->units, result->request.headroom), "read",
                            json_text(ceiling_phrase(result).text)));
}

static json_t *figures_json(const struct check_result *result) {
    const struct report_units *units = &result->units;
    const struct sweep_pose *steepest = steepest_pose(result);
    return json_pack("{so so so s{ss so so}}", "least_headroom",
                     length_json(units, lowest_pose(result)->clearance), "ceiling",
                     ceiling_json(result), "extra_ride_height",
                     length_json(units, ceil(result->sweep.lift * Q16_ONE) / Q16_ONE), "steepest",
                     "direction", direction_name(steepest->direction), "pitch",
                     plain_json(steepest->pitch), "rear_x", station_json(units, steepest->rear.x));
}

static json_t *request_json(const struct check_result *result) {
    const struct report_units *units = &result->units;
    const struct sweep_request *request = &result->request;
    return json_pack("{ss so so so so so so}", "unit", units->length->name, "from",
                     station_json(units, request->from), "to", station_json(units, request->to),
                     "margin", length_json(units, request->margin), "max_step",
                     length_json(units, sweep_least_step(request)), "vehicle",
                     json_text(result->job->vehicle_name), "read", job_describe_json(result->job));
}

json_t *check_summary_json(const struct check_result *result) {
    const struct sweep_gaps *under = &result->sweep.drives[result->sweep.worst_direction].under;
    json_t *document = json_pack("{ss so}", "verdict", verdict_name(result->verdict), "reason",
                                 json_text(reason_phrase(result).text));
    document = merged(document, cautions_json(&result->warnings, result->job->rig->caveat));
    document = merged(document, worst_json(result, SWEEP_UNDER, under));
    document = merged(document, figures_json(result));
    return merged(document, request_json(result));
}

json_t *check_json(const struct check_result *result) {
    return merged(check_summary_json(result), lists_json(result));
}
