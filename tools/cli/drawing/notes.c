#include "cli/drawing/notes.h"

#include "cli/check/words.h"
#include "lib/base/text.h"
#include "lib/site/job.h"

enum { LISTED_BREACHES = 3 };

static struct phrase body_phrase(const struct check_result *result, uint32_t index) {
    const struct report_units *units = &result->units;
    struct sweep_body body = sweep_body(&result->request.train, index);
    double length = fabs(body.wheel.x - body.anchor.x);
    struct phrase words =
        phrase("%.100s: %s %s", body_of(result, index)->name,
               index ? "coupling to axle" : "wheelbase", length_phrase(units, length).text);
    char *text = words.text;
    if (body.underside_count > 0) {
        text_append(text, sizeof words.text, ", overhangs %s front and %s rear, clearance %s",
                    length_phrase(units, greater(body.top[1].x - length, 0)).text,
                    length_phrase(units, -body.top[0].x).text,
                    gap_phrase(units, sweep_ride_height(&body)).text);
    }
    if (result->request.ceiling) {
        text_append(text, sizeof words.text, ", height %s",
                    length_phrase(units, body.top[0].y).text);
    }
    if (body.wheel.y != body.axle_radius) {
        text_append(text, sizeof words.text, ", wheel radii %s front and %s rear",
                    length_phrase(units, body.wheel.y).text,
                    length_phrase(units, body.axle_radius).text);
    } else if (body.axle_radius > 0) {
        text_append(text, sizeof words.text, ", wheel radius %s",
                    length_phrase(units, body.axle_radius).text);
    } else {
        text_append(text, sizeof words.text, ", knife-edge wheels");
    }
    return words;
}

/* What casts doubt comes first, in case the sheet has no room for all. */
struct notes subject_notes(const struct subject *subject) {
    const struct check_result *result = subject->result;
    struct notes notes = {.count = 0};
    add_note(&notes, "Ground", job_describe(result->job).text, false);
    add_note(&notes, "Caveat", result->job->rig->caveat, false);
    for (size_t i = 0; i < result->warnings.note_count; i++) {
        add_note(&notes, "Warning", result->warnings.notes[i].text, true);
    }
    for (size_t i = 0; i < result->breaches.count && i < LISTED_BREACHES; i++) {
        add_note(&notes, "Rule", breach_phrase(result, &result->breaches.items[i]).text, true);
    }
    if (result->breaches.count > LISTED_BREACHES) {
        add_note(&notes, "Rule",
                 phrase("and %zu more", result->breaches.count - LISTED_BREACHES).text, true);
    }
    add_note(&notes, "Before", subject->before ? job_describe(subject->before).text : NULL, false);
    add_note(&notes, "Change", subject->remark, false);
    if (result->request.ceiling) {
        add_note(&notes, "Ceiling",
                 phrase("%.350s; headroom wanted %s", ceiling_phrase(result).text,
                        gap_phrase(&result->units, result->request.headroom).text)
                     .text,
                 false);
    }
    for (uint32_t i = 0; i <= result->request.train.trailer_count; i++) {
        add_note(&notes, i ? "Trailer" : "Vehicle", body_phrase(result, i).text, false);
    }
    add_note(&notes, "Checked",
             phrase("%s. Forward is towards higher stations. Gaps are vertical. Bodies are rigid, "
                    "with no springs, load or crossfall%s.",
                    drive_phrase(result).text,
                    result->request.ceiling ? "" : ", and are only sketched above their undersides")
                 .text,
             false);
    return notes;
}
