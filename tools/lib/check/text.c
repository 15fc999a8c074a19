/* A report for a person. */
#include "lib/check/report.h"

/* Of each list. */
enum { MOST_LISTED = 20 };

/* How a row of figures starts: with its name. */
#define ROW "  %-19s "

/* Ends a list that was cut short. */
static void write_rest(FILE *out, size_t count) {
    if (count > MOST_LISTED) {
        fprintf(out, "  and %zu more, which --format json lists\n", count - MOST_LISTED);
    }
}

/* ---- Figures ---- */

static void write_gaps(const struct report *report, enum gap_side side, FILE *out) {
    static const char *const names[GAP_SIDES] = {"Least gap", "Headroom", "Side gap"};
    static const char *const margins[GAP_SIDES] = {"Margin", "Headroom wanted", "Side margin"};
    for (size_t i = 0; i < report->drive_count; i++) {
        const struct finding *least = &report->drives[i].gaps[side].least;
        const char *way = report->names_directions ? direction_name(least->direction) : "";
        if (isfinite(least->value)) {
            fprintf(out, ROW "%s at %s, %s\n",
                    phrase("%s%s%s", names[side], *way ? ", " : "", way).text,
                    finding_phrase(report, side, least).text,
                    report->kind->point_phrase(report, least).text,
                    report->kind->moment_phrase(report, least).text);
        }
    }
    if (report->margins[side] > 0) {
        fprintf(out, ROW "%s\n", margins[side],
                gap_phrase(&report->units, report->margins[side]).text);
    }
}

static void write_peak(const struct report *report, enum passage_angle angle, FILE *out) {
    const struct finding *peak = report_peak(report, angle);
    struct phrase name = angle == PASSAGE_PITCH     ? phrase("Steepest pitch")
                         : angle == PASSAGE_TIPPING ? phrase("Least tip margin")
                                                    : phrase("Most %s", angle_name(angle));
    fprintf(out, ROW "%s%s, %s\n", name.text, peak_phrase(report, angle).text,
            driving_phrase(report, peak->direction).text,
            report->kind->moment_phrase(report, peak).text);
}

static void write_figures(const struct report *report, FILE *out) {
    for (enum gap_side side = 0; side < GAP_SIDES; side++) {
        write_gaps(report, side, out);
    }
    fprintf(out, ROW "%s\n", "Extra ride height", lift_phrase(report).text);
    for (enum passage_angle angle = 0; angle < PASSAGE_ANGLES; angle++) {
        if (report_measures(report, angle)) {
            write_peak(report, angle, out);
        }
    }
    fprintf(out, ROW "%s\n", "Vehicle", report->job->vehicle_name);
    for (size_t i = 0; i < report->input_count; i++) {
        fprintf(out, ROW "%s\n", report->inputs[i].heading, report->inputs[i].says);
    }
}

/* ---- Lists ---- */

static void write_breaches(const struct report *report, FILE *out) {
    fputs(report->breaches.count > 0 ? "\nGrade rules broken:\n" : "", out);
    for (size_t i = 0; i < report->breaches.count && i < MOST_LISTED; i++) {
        fprintf(out, "  %s\n", breach_phrase(report, &report->breaches.items[i]).text);
    }
    write_rest(out, report->breaches.count);
}

static void write_climbs(const struct report *report, const struct drive *drive, FILE *out) {
    if (drive->climbs.count > 0) {
        fprintf(out, "\nSteps%s:\n", driving_phrase(report, drive->direction).text);
    }
    for (size_t i = 0; i < drive->climbs.count && i < MOST_LISTED; i++) {
        const struct finding *climb = &drive->climbs.items[i];
        fprintf(out, "  %s high at %s; %s can climb %s\n",
                gap_phrase(&report->units, climb->value).text,
                report->kind->point_phrase(report, climb).text,
                wheel_phrase(report, climb->body).text,
                gap_phrase(&report->units, climb->limit).text);
    }
    write_rest(out, drive->climbs.count);
}

static void write_stretches(const struct report *report, const struct drive *drive,
                            enum gap_side side, FILE *out) {
    static const char *const titles[GAP_SIDES] = {"Scrapes", "Strikes", "Too near a wall"};
    const struct report_units *units = &report->units;
    const struct gaps *gaps = &drive->gaps[side];
    struct phrase parts[MOST_LISTED];
    int width = (int)strlen("belly");
    for (size_t i = 0; i < gaps->count && i < MOST_LISTED; i++) {
        parts[i] = part_phrase(report, side, &gaps->items[i].worst);
        width = (int)greater(width, (double)strlen(parts[i].text));
    }
    if (gaps->count > 0) {
        const char *noun = report->kind->point_noun;
        fprintf(out, "\n%s%s:\n  %9s from %12s %12s  %-*s %12s\n", titles[side],
                driving_phrase(report, drive->direction).text, report->kind->traveller, "to",
                "least gap", width, "part",
                *noun ? phrase("at %.*s", (int)strlen(noun) - 1, noun).text : "where");
    }
    for (size_t i = 0; i < gaps->count && i < MOST_LISTED; i++) {
        const struct stretch *stretch = &gaps->items[i];
        fprintf(out, "  %14s %12s %12s  %-*s %12s\n", station_phrase(units, stretch->from).text,
                station_phrase(units, stretch->to).text,
                gap_phrase(units, stretch->worst.value).text, width, parts[i].text,
                report->kind->point_phrase(report, &stretch->worst).text);
    }
    write_rest(out, gaps->count);
}

void report_write_text(const struct report *report, FILE *out) {
    fprintf(out, "%s: %s\n", verdict_name(report->verdict), reason_phrase(report).text);
    for (size_t i = 0; i < report->warnings.note_count; i++) {
        fprintf(out, "warning: %s\n", note_of(&report->warnings, i).text);
    }
    if (*report->assumed.text) {
        fprintf(out, "assumed: %s\n", report->assumed.text);
    }
    if (*report->job->rig->caveat) {
        fprintf(out, "caveat: %s\n", report->job->rig->caveat);
    }
    fputc('\n', out);
    write_figures(report, out);
    write_breaches(report, out);
    for (size_t i = 0; i < report->drive_count; i++) {
        write_climbs(report, &report->drives[i], out);
        for (enum gap_side side = GAP_SIDES; side-- > 0;) {
            write_stretches(report, &report->drives[i], side, out);
        }
    }
}
