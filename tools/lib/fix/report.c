/* What a fix says, as text or as JSON. */
#include "lib/base/text.h"
#include "lib/fix/fix.h"

enum { LISTED_CHANGES = 60 };

/* A design is at the file's own stations, so it has no origin. */
static struct report_units design_units(const struct fix *fix) {
    return report_units(fix_given(fix)->request.output_unit, 0, 0);
}

static bool has_moved(const struct fix_change *change) {
    return change->is.station != change->was.station || change->is.level != change->was.level;
}

/* The survey's code for a point that changes, or else for the nearest point under its curve. */
static const char *label_of(const struct fix *fix, const struct fix_change *change) {
    const struct profile *profile = &fix_given(fix)->profile;
    if (profile->label_count == 0) {
        return NULL;
    }
    const double station = change->is_new ? change->is.station : change->was.station;
    const struct profile_label *first = profile->labels;
    const struct profile_label *last = first + profile->label_count - 1;
    const bool is_rising = decimal_compare(first->station, last->station) <= 0;
    while (last - first > 1) {
        const struct profile_label *middle = first + (last - first) / 2;
        *((decimal_to_double(middle->station) < station) == is_rising ? &first : &last) = middle;
    }
    const double to_first = fabs(decimal_to_double(first->station) - station);
    const double to_last = fabs(decimal_to_double(last->station) - station);
    if (lesser(to_first, to_last) > change->is.before + 1e-3) {
        return NULL;
    }
    return to_first <= to_last ? first->text : last->text;
}

/* ---- Words ---- */

static struct phrase earthwork_phrase(const struct report_units *units, const char *name,
                                      double depth, double station) {
    return depth < 5e-5 ? phrase("no %s", name)
                        : phrase("greatest %s %s at %s", name, gap_phrase(units, depth).text,
                                 station_phrase(units, station).text);
}

/* The steepest grade may be one that has not changed, so it could hide another that has. */
static struct phrase grades_phrase(const struct report_units *units,
                                   const struct fix_changes *changes) {
    const struct regrading *most = &changes->most_steepened;
    struct phrase words = phrase("steepest grade %.1f %% before and %.1f %% after",
                                 100 * changes->steepest.was, 100 * changes->steepest.is);
    if (most->is - most->was > 0.01 && most->station != changes->steepest.station) {
        text_append(words.text, sizeof words.text,
                    ", and the grade from %s steepens from %.1f to %.1f %%",
                    station_phrase(units, most->station).text, 100 * most->was, 100 * most->is);
    }
    return words;
}

struct phrase fix_phrase(const struct fix *fix) {
    const struct fix_changes *changes = &fix->changes;
    const struct earthworks *earthworks = &changes->earthworks;
    struct report_units units = design_units(fix);
    size_t moved = 0;
    for (size_t i = 0; i < changes->count; i++) {
        moved += has_moved(&changes->items[i]);
    }
    if (changes->count == 0) {
        return phrase("nothing needs to change");
    }
    return phrase("%zu change%s, %s; %s, %s; %s", changes->count, changes->count > 1 ? "s" : "",
                  moved ? phrase("moving %zu point%s", moved, moved > 1 ? "s" : "").text
                        : "moving no point",
                  earthwork_phrase(&units, "cut", earthworks->cut, earthworks->cut_station).text,
                  earthwork_phrase(&units, "fill", earthworks->fill, earthworks->fill_station).text,
                  grades_phrase(&units, changes).text);
}

/* ---- Text ---- */

static struct phrase remark_phrase(const struct report_units *units,
                                   const struct fix_change *change, const char *label) {
    struct phrase words = phrase("%s%s", label ? "  " : "", label ? label : "");
    if (change->is_new) {
        text_append(words.text, sizeof words.text, "  new");
    } else if (has_moved(change)) {
        text_append(words.text, sizeof words.text, "  was %s, level %s",
                    station_phrase(units, change->was.station).text,
                    elevation_phrase(units, change->was.level).text);
    }
    if (pvi_has_curve(&change->was) && change->was.before != change->is.before) {
        text_append(words.text, sizeof words.text, "  curve was %s",
                    length_phrase(units, pvi_curve_length(&change->was)).text);
    }
    return words;
}

static void print_changes(const struct fix *fix, FILE *out) {
    const struct fix_changes *changes = &fix->changes;
    struct report_units units = design_units(fix);
    const char *curve = "curve";
    for (size_t i = 0; i < changes->count; i++) {
        curve = changes->items[i].is.shape == CURVE_STRAIGHT ? "transition" : curve;
    }
    fprintf(out, "\n%12s %11s  %-12s %10s %9s %9s\n", "station", "level", "change", curve, "cut",
            "fill");
    for (size_t i = 0; i < changes->count && i < LISTED_CHANGES; i++) {
        const struct fix_change *change = &changes->items[i];
        struct phrase bend =
            isfinite(change->grade_change)
                ? phrase("%-5s %4.1f %%", change->grade_change > 0 ? "sag" : "crest",
                         100 * fabs(change->grade_change))
                : phrase("face");
        fprintf(out, "%12s %11s  %-12s %10s %9s %9s%s\n",
                station_phrase(&units, change->is.station).text,
                elevation_phrase(&units, change->is.level).text, bend.text,
                pvi_has_curve(&change->is)
                    ? length_phrase(&units, pvi_curve_length(&change->is)).text
                    : "none",
                gap_phrase(&units, change->earthworks.cut).text,
                gap_phrase(&units, change->earthworks.fill).text,
                remark_phrase(&units, change, label_of(fix, change)).text);
    }
    if (changes->count > LISTED_CHANGES) {
        fprintf(out, "  and %zu more, which --format json lists\n",
                changes->count - LISTED_CHANGES);
    }
}

static void print_warnings(const struct diagnostics *warnings, FILE *out) {
    for (size_t i = 0; i < warnings->note_count; i++) {
        if (note_of(warnings, i).is_warning) {
            fprintf(out, "Warning: %s\n", note_of(warnings, i).text);
        }
    }
}

void fix_write_text(const struct fix *fix, FILE *out) {
    const struct job *given = fix_given(fix);
    if (!fix->is_found) {
        fprintf(out, "no design: %s\n", fix->reason.text);
    } else {
        fprintf(out, "%s: %s.\n", fix->changes.count ? "fixed" : "clear", fix_phrase(fix).text);
    }
    print_warnings(given->notes, out);
    if (fix->is_found && fix->changes.count) {
        print_changes(fix, out);
    }
    fprintf(out, "\nRead %s.\n", job_describe(given).text);
    for (size_t i = 0; fix->is_found && i < fix->after.count; i++) {
        const struct report *result = fix->after.reports[i];
        fprintf(out, "As written, %s is %s: %s\n", result->job->vehicle_name,
                verdict_name(result->verdict), reason_phrase(result).text);
        print_warnings(&result->warnings, out);
        if (result->job->rig->caveat[0]) {
            fprintf(out, "Caveat: %s\n", result->job->rig->caveat);
        }
    }
}

/* ---- JSON ---- */

static json_t *pvi_json(const struct report_units *units, const struct pvi *pvi) {
    return json_pack("{so so so}", "station", length_json(units, pvi->station), "elevation",
                     length_json(units, pvi->level), "curve_length",
                     length_json(units, pvi_curve_length(pvi)));
}

static json_t *change_json(const struct report_units *units, const struct fix_change *change,
                           const char *label) {
    return merged(pvi_json(units, &change->is),
                  json_pack("{so so so so so}", "label", label ? json_text(label) : json_null(),
                            "grade_change", plain_json(change->grade_change), "cut",
                            length_json(units, change->earthworks.cut), "fill",
                            length_json(units, change->earthworks.fill), "was",
                            change->is_new ? json_null() : pvi_json(units, &change->was)));
}

json_t *fix_json(const struct fix *fix) {
    const struct fix_changes *found = fix->is_found ? &fix->changes : NULL;
    struct report_units units = design_units(fix);
    json_t *changes = json_array();
    json_t *checks = json_array();
    for (size_t i = 0; found && i < found->count; i++) {
        changes = appended(changes,
                           change_json(&units, &found->items[i], label_of(fix, &found->items[i])));
    }
    for (size_t i = 0; found && i < fix->after.count; i++) {
        checks = appended(checks, report_json(fix->after.reports[i]));
    }
    return json_pack(
        "{sb so ss so so so so so so so}", "fixed", found != NULL, "reason",
        json_text(found ? fix_phrase(fix).text : fix->reason.text), "unit", units.length->name,
        "greatest_cut", length_json(&units, found ? found->earthworks.cut : NAN), "greatest_fill",
        length_json(&units, found ? found->earthworks.fill : NAN), "steepest_grade_before",
        plain_json(found ? found->steepest.was : NAN), "steepest_grade_after",
        plain_json(found ? found->steepest.is : NAN), "changes", changes, "read",
        job_describe_json(fix_given(fix)), "checks", checks);
}
