#include "cli/check/json.h"

#include "cli/check/words.h"

#include <math.h>

/* Each of these takes over both values, and passes a NULL on. */
static json_t *merged(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static json_t *appended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

/* Where a gap is least. */
static json_t *place_json(const struct check_result *result, const struct sweep_pose *pose,
                          double rear_x) {
    const struct report_units *units = &result->units;
    return json_pack("{ss so ss so so so so}", "direction", direction_name(pose->direction),
                     "least_clearance", length_json(units, pose->clearance), "part",
                     sweep_part_name(&result->request.train, pose->body, pose->on_body.x),
                     "station", station_json(units, pose->on_ground.x), "elevation",
                     elevation_json(units, pose->on_ground.y), "body_x",
                     length_json(units, pose->on_body.x), "rear_x", station_json(units, rear_x));
}

static json_t *worst_json(const struct check_result *result, enum sweep_direction direction) {
    const struct sweep_gaps *under = &result->sweep.drives[direction].under;
    return place_json(result, &under->worst, metres_of(under->worst_position));
}

static json_t *stretch_json(const struct check_result *result,
                            const struct sweep_stretch *stretch) {
    return merged(place_json(result, &stretch->worst, stretch->worst.rear.x),
                  json_pack("{so so}", "from", station_json(&result->units, stretch->from), "to",
                            station_json(&result->units, stretch->to)));
}

static json_t *wall_json(const struct check_result *result, enum sweep_direction direction,
                         const struct sweep_wall *wall) {
    return json_pack("{ss so so}", "direction", direction_name(direction), "station",
                     station_json(&result->units, wall->x), "height",
                     length_json(&result->units, wall->height));
}

static json_t *lists_json(const struct check_result *result) {
    json_t *drives = json_array();
    json_t *scrapes = json_array();
    json_t *walls = json_array();
    for (enum sweep_direction direction = 0; direction < SWEEP_DIRECTIONS; direction++) {
        const struct sweep_drive *drive = &result->sweep.drives[direction];
        if (result->request.drives[direction]) {
            drives = appended(drives,
                              merged(worst_json(result, direction),
                                     json_pack("{ss}", "verdict", verdict_name(drive->verdict))));
        }
        for (size_t i = 0; i < drive->under.stretch_count; i++) {
            scrapes = appended(scrapes, stretch_json(result, &drive->under.stretches[i]));
        }
        for (size_t i = 0; i < drive->wall_count; i++) {
            walls = appended(walls, wall_json(result, direction, &drive->walls[i]));
        }
    }
    return json_pack("{so so so}", "drives", drives, "scrapes", scrapes, "walls", walls);
}

static json_t *figures_json(const struct check_result *result) {
    const struct report_units *units = &result->units;
    const struct sweep_pose *steepest = steepest_pose(result);
    return json_pack("{so s{ss so so}}", "extra_ride_height",
                     length_json(units, ceil(result->sweep.lift * Q16_ONE) / Q16_ONE), "steepest",
                     "direction", direction_name(steepest->direction), "pitch",
                     plain_json(steepest->pitch), "rear_x", station_json(units, steepest->rear.x));
}

static json_t *request_json(const struct check_result *result) {
    const struct report_units *units = &result->units;
    const struct sweep_request *request = &result->request;
    return json_pack("{ss so so so so}", "unit", units->length->name, "from",
                     station_json(units, request->from), "to", station_json(units, request->to),
                     "margin", length_json(units, request->margin), "max_step",
                     length_json(units, sweep_least_step(request)));
}

json_t *check_json(const struct check_result *result) {
    json_t *document = json_pack("{ss}", "verdict", verdict_name(result->verdict));
    document = merged(document, worst_json(result, result->sweep.worst_direction));
    document = merged(document, figures_json(result));
    document = merged(document, request_json(result));
    return merged(document, lists_json(result));
}
