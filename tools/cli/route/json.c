#include "cli/route/json.h"

#include "cli/route/words.h"

/* A path is driven in the order given. */
#define DIRECTION "forward"

static json_t *distance_json(const struct route_findings *findings, double progress) {
    return length_json(&findings->units, distance_at(findings, progress));
}

static json_t *plan_json(const struct route_findings *findings, struct vector3 point) {
    struct vector own = surface_to_own(findings->surface, point.x, point.z);
    return json_pack("{so so}", "east", length_json(&findings->units, own.x), "north",
                     length_json(&findings->units, own.y));
}

/* What `trundle place` needs to give the same pose. */
static json_t *pose_json(const struct route_findings *findings, double progress) {
    struct course_pose pose = course_at(&findings->job->course, progress);
    struct vector rear = surface_to_own(findings->surface, pose.axles[0].x, -pose.axles[0].y);
    return json_pack("{ss so so so so so}", "direction", DIRECTION, "station",
                     distance_json(findings, progress), "rear_x",
                     length_json(&findings->units, rear.x), "rear_north",
                     length_json(&findings->units, rear.y), "heading", plain_json(pose.headings[0]),
                     "steer", plain_json(pose.steer));
}

/* Where a gap is least. If there was no pose at all, its figures are null. */
static json_t *least_json(const struct route_findings *findings, const struct route_least *least) {
    const struct report_units *units = &findings->units;
    struct route_gap gap = least->gap;
    bool found = !isnan(gap.clearance);
    if (!found) {
        gap.on_body = gap.on_ground = (struct vector3){NAN, NAN, NAN};
    }
    json_t *object = json_pack(
        "{so ss? ss so so so}", "least_clearance", length_json(units, gap.clearance), "part",
        found ? route_part_name(findings, &gap) : NULL, "body", body_key((uint32_t)gap.body),
        "body_x", length_json(units, gap.on_body.x), "body_left",
        length_json(units, -gap.on_body.z), "elevation", elevation_json(units, gap.on_ground.y));
    object = merged(object, plan_json(findings, gap.on_ground));
    return merged(object, pose_json(findings, least->progress));
}

static json_t *peaks_json(const struct route_findings *findings) {
    json_t *object = json_object();
    for (enum route_angle angle = 0; angle < ROUTE_ANGLES; angle++) {
        const struct route_peak *peak = &findings->result.peaks[angle];
        json_t *member = json_pack("{so so so}", "angle", plain_json(peak->value), "limit",
                                   plain_json(findings->request.limits[angle]), "station",
                                   distance_json(findings, peak->progress));
        member = merged(member, plan_json(findings, front_at(findings, peak->progress)));
        object = merged(object, json_pack("{so}", route_angle_name(angle), member));
    }
    return object;
}

static json_t *figures_json(const struct route_findings *findings) {
    const struct route_result *result = &findings->result;
    struct route_pose steepest = route_place(&findings->job->route, result->steepest.progress);
    double pitch = steepest.status == TRUNDLE_OK ? metres_of(steepest.car.pitch) : NAN;
    return json_pack("{so so so so}", "extra_ride_height",
                     length_json(&findings->units, ceil(result->lift * Q16_ONE) / Q16_ONE),
                     "steepest",
                     merged(json_pack("{so}", "pitch", plain_json(pitch)),
                            pose_json(findings, steepest.progress)),
                     "greatest", peaks_json(findings), "steep",
                     isinf(result->steep) ? json_null() : pose_json(findings, result->steep));
}

static json_t *request_json(const struct route_findings *findings) {
    const struct report_units *units = &findings->units;
    const struct route *route = &findings->job->route;
    double max_step = INFINITY;
    for (size_t wheel = 0; wheel < route_wheel_count(route); wheel++) {
        max_step = lesser(max_step, route_step_limit(route, findings->request.max_step, wheel));
    }
    return json_pack("{ss so so so so so}", "unit", units->length->name, "from",
                     length_json(units, 0), "to", length_json(units, route->course->length),
                     "margin", length_json(units, findings->margin), "max_step",
                     length_json(units, max_step), "departure", length_json(units, 0));
}

static json_t *inputs_json(const struct route_findings *findings) {
    const struct route_job *job = findings->job;
    return json_pack("{so s{so so s{so ss ss sI}}}", "vehicle", json_text(findings->rig->name),
                     "read", "file", json_text(findings->surface->name), "description",
                     json_text(findings->surface->description), "path", "file",
                     json_text(job->name), "format", job->path.description, "unit",
                     job->path.unit->name, "points", (json_int_t)job->path.count);
}

static json_t *lists_json(const struct route_findings *findings, json_t *drive) {
    const struct route_result *result = &findings->result;
    json_t *scrapes = json_array();
    for (size_t i = 0; i < result->stretch_count; i++) {
        const struct route_stretch *stretch = &result->stretches[i];
        json_t *ends = json_pack("{so so}", "from", distance_json(findings, stretch->from), "to",
                                 distance_json(findings, stretch->to));
        scrapes = appended(scrapes, merged(least_json(findings, &stretch->worst), ends));
    }
    json_t *walls = json_array();
    for (size_t i = 0; i < result->wall_count; i++) {
        const struct route_wall *wall = &result->walls[i];
        json_t *item = json_pack("{ss so so}", "direction", DIRECTION, "station",
                                 distance_json(findings, wall->progress), "height",
                                 length_json(&findings->units, wall->height));
        walls = appended(walls, merged(item, plan_json(findings, wall->top)));
    }
    return json_pack("{s[o] so so}", "drives", drive, "scrapes", scrapes, "walls", walls);
}

/* So that one script reads both kinds of check. */
static json_t *line_only_json(void) {
    return json_pack("{sn s[] s[] s[]}", "ceiling", "strikes", "out_of_reach", "breaches");
}

json_t *route_json(const struct route_findings *findings) {
    json_t *document = json_pack("{ss so}", "verdict", verdict_name(findings->result.verdict),
                                 "reason", json_text(route_reason_phrase(findings).text));
    document = merged(document, least_json(findings, &findings->result.worst));
    document = merged(document, json_pack("{sn}", "least_headroom"));
    json_t *drive = json_copy(document);
    document = merged(document, cautions_json(&findings->notes, findings->rig->caveat));
    document = merged(document, figures_json(findings));
    document = merged(document, request_json(findings));
    document = merged(document, inputs_json(findings));
    document = merged(document, line_only_json());
    return merged(document, lists_json(findings, drive));
}
