/* A report for a script. Every member is there on every site. */
#include "lib/check/report.h"

enum { GRADE_DECIMALS = 6 };

static const char *const least_keys[GAP_SIDES] = {"least_clearance", "least_headroom",
                                                  "least_side_clearance"};

/* ---- Places ---- */

/* Adds where and when it was found. */
static json_t *located(const struct report *report, const struct finding *at, json_t *object) {
    object = with_member(object, "direction", json_string(direction_name(at->direction)));
    return merged(object, report->kind->place_json(report, at));
}

static json_t *gap_json(const struct report *report, enum gap_side side,
                        const struct finding *gap) {
    const struct report_units *units = &report->units;
    return located(report, gap,
                   json_pack("{so ss ss? so so}", least_keys[side], length_json(units, gap->value),
                             "body", body_key(gap->body), "part",
                             isfinite(gap->value) ? part_name(report, side, gap) : NULL, "body_x",
                             length_json(units, gap->on_body.x), "body_left",
                             length_json(units, -gap->on_body.z)));
}

static json_t *add_stretches(json_t *list, const struct report *report, const struct drive *drive,
                             enum gap_side side) {
    for (size_t i = 0; i < drive->gaps[side].count; i++) {
        const struct stretch *stretch = &drive->gaps[side].items[i];
        json_t *ends = json_pack("{so so}", "from", station_json(&report->units, stretch->from),
                                 "to", station_json(&report->units, stretch->to));
        list = appended(list, merged(gap_json(report, side, &stretch->worst), ends));
    }
    return list;
}

static json_t *add_climbs(json_t *list, const struct report *report, const struct drive *drive) {
    for (size_t i = 0; i < drive->climbs.count; i++) {
        const struct finding *climb = &drive->climbs.items[i];
        json_t *item =
            json_pack("{so ss so}", "height", length_json(&report->units, climb->value), "body",
                      body_key(climb->body), "max_step", length_json(&report->units, climb->limit));
        list = appended(list, located(report, climb, item));
    }
    return list;
}

static json_t *stop_json(const struct report *report, const struct stop *stop) {
    return located(report, &stop->at, json_pack("{ss}", "body", body_key(stop->at.body)));
}

static json_t *breaches_json(const struct report *report) {
    static const char *const rules[] = {
        [RULE_GRADE] = "max_grade", [RULE_SAG] = "max_sag", [RULE_CREST] = "max_crest"};
    json_t *list = json_array();
    for (size_t i = 0; i < report->breaches.count; i++) {
        const struct grade_breach *breach = &report->breaches.items[i];
        double limit = report->job->request.check.grades[breach->rule].grade;
        list = appended(list, json_pack("{ss so so so so}", "rule", rules[breach->rule], "from",
                                        station_json(&report->units, breach->from), "to",
                                        station_json(&report->units, breach->to), "grade",
                                        json_rounded(breach->grade, GRADE_DECIMALS), "limit",
                                        json_rounded(limit, GRADE_DECIMALS)));
    }
    return list;
}

/* Of one drive, or with none of them all: the least gap under it, and the sizes of the others. */
static json_t *gaps_json(const struct report *report, const struct drive *drive) {
    json_t *object = json_object();
    for (enum gap_side side = 0; side < GAP_SIDES; side++) {
        const struct finding *least = drive ? &drive->gaps[side].least : report_least(report, side);
        object = side == GAP_UNDER ? merged(object, gap_json(report, side, least))
                                   : with_member(object, least_keys[side],
                                                 length_json(&report->units, least->value));
    }
    return object;
}

static json_t *lists_json(const struct report *report) {
    json_t *drives = json_array();
    json_t *scrapes = json_array();
    json_t *strikes = json_array();
    json_t *climbs = json_array();
    json_t *stranded = json_array();
    for (const struct drive *drive = report->drives; drive < report->drives + report->drive_count;
         drive++) {
        drives = appended(drives, merged(json_pack("{ss}", "verdict", verdict_name(drive->verdict)),
                                         gaps_json(report, drive)));
        scrapes = add_stretches(scrapes, report, drive, GAP_UNDER);
        strikes = add_stretches(strikes, report, drive, GAP_OVER);
        strikes = add_stretches(strikes, report, drive, GAP_BESIDE);
        climbs = add_climbs(climbs, report, drive);
        if (drive->stranding.cause == STOPPED_BY_REACH) {
            stranded = appended(stranded, stop_json(report, &drive->stranding));
        }
    }
    return json_pack("{so so so so so so}", "drives", drives, "scrapes", scrapes, "strikes",
                     strikes, "walls", climbs, "out_of_reach", stranded, "breaches",
                     breaches_json(report));
}

/* ---- The summary ---- */

/* The ceiling or the walls: where they come closest, what was wanted, and how they were read. */
static json_t *obstacle_json(const struct report *report, enum gap_side side, const char *heading,
                             const char *margin_key) {
    if (!report_input(report, heading)) {
        return json_null();
    }
    return merged(gap_json(report, side, report_least(report, side)),
                  json_pack("{so so}", margin_key,
                            length_json(&report->units, report->margins[side]), "read",
                            json_text(report_input(report, heading))));
}

/* On a surface, an angle up to the twist that the rig does not have is 0, with no limit. */
static json_t *peaks_json(const struct report *report) {
    json_t *object = json_object();
    for (enum passage_angle angle = 0; angle < PASSAGE_TIPPING; angle++) {
        const struct finding *peak = report_peak(report, angle);
        if (report_measures(report, angle) ||
            (report_measures(report, PASSAGE_TILT) && angle <= PASSAGE_TWIST)) {
            json_t *member = json_pack("{so so}", "angle", plain_json(greater(peak->value, 0)),
                                       "limit", plain_json(peak->limit));
            object = with_member(object, angle_name(angle), located(report, peak, member));
        }
    }
    return object;
}

static json_t *figures_json(const struct report *report) {
    const struct finding *pitch = report_peak(report, PASSAGE_PITCH);
    const struct stop *steep = NULL;
    for (size_t i = report->drive_count; i-- > 0;) {
        const struct stop *stop = &report->drives[i].stop;
        steep = stop->cause == STOPPED_BY_STEEPNESS ? stop : steep;
    }
    return json_pack(
        "{so so so so so so so}", "ceiling", obstacle_json(report, GAP_OVER, "Ceiling", "headroom"),
        "side", obstacle_json(report, GAP_BESIDE, "Walls", "side_margin"), "extra_ride_height",
        length_json(&report->units, ceil(report->lift * Q16_ONE) / Q16_ONE), "steepest",
        located(report, pitch, json_pack("{so}", "pitch", plain_json(pitch->value))), "greatest",
        peaks_json(report), "least_tip_margin",
        plain_json(-report_peak(report, PASSAGE_TIPPING)->value), "steep",
        steep ? stop_json(report, steep) : json_null());
}

/* Triangles are no longer sampled, so nothing departs from them. */
static json_t *request_json(const struct report *report) {
    const struct report_units *units = &report->units;
    return json_pack("{ss so so so so so so sO}", "unit", units->length->name, "from",
                     station_json(units, report->from), "to", station_json(units, report->to),
                     "margin", length_json(units, report->margins[GAP_UNDER]), "max_step",
                     length_json(units, report->max_step), "departure", length_json(units, 0),
                     "vehicle", json_text(report->job->vehicle_name), "read", report->read);
}

static json_t *verdict_json(const struct report *report) {
    const char *caveat = report->job->rig->caveat;
    return json_pack("{ss so so so so}", "verdict", verdict_name(report->verdict), "reason",
                     json_text(reason_phrase(report).text), "warnings",
                     json_warnings(&report->warnings), "assumed",
                     json_text(*report->assumed.text ? report->assumed.text : NULL), "caveat",
                     json_text(*caveat ? caveat : NULL));
}

json_t *report_summary_json(const struct report *report) {
    json_t *document = merged(verdict_json(report), gaps_json(report, NULL));
    return merged(merged(document, figures_json(report)), request_json(report));
}

json_t *report_json(const struct report *report) {
    return merged(report_summary_json(report), lists_json(report));
}
