/* The findings of `trundle check` as phrases. */
#include "cli/check.h"

#include <math.h>
#include <stdarg.h>

struct phrase phrase(const char *format, ...) {
    struct phrase words;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    return words;
}

const char *verdict_name(enum sweep_verdict verdict) {
    static const char *const names[] = {
        [SWEEP_CLEAR] = "clear", [SWEEP_SCRAPES] = "scrapes", [SWEEP_BLOCKED] = "blocked"};
    return names[verdict];
}

const char *direction_name(enum sweep_direction direction) {
    return direction == SWEEP_FORWARD ? "forward" : "backward";
}

const struct unit *gap_unit(const struct job *job) {
    return job->request.output_unit ? job->unit : unit_named("mm");
}

double gap_shown(const struct job *job, double metres) {
    return metres * unit_metre->tenths_of_mm / gap_unit(job)->tenths_of_mm;
}

/* How many decimals of a unit show a length of so many tenths of a millimetre. */
static int decimals_for(const struct unit *unit, double tenths_of_mm) {
    return (int)ceil(log10(unit->tenths_of_mm / tenths_of_mm) - 1e-9);
}

static struct phrase quantity(double value, const struct unit *unit, int decimals) {
    bool shows_as_zero = fabs(value) < 0.5 * pow(10, -decimals);
    return phrase("%.*f %s", decimals, shows_as_zero ? 0 : value, unit->name);
}

struct phrase gap_phrase(const struct job *job, double metres) {
    return quantity(gap_shown(job, metres), gap_unit(job), decimals_for(gap_unit(job), 1));
}

struct phrase length_phrase(const struct job *job, double metres) {
    return quantity(job_length_shown(job, metres), job->unit, decimals_for(job->unit, 10));
}

struct phrase station_phrase(const struct job *job, double x) {
    return length_phrase(job, x + (double)job->origin_x);
}

static struct phrase blocked_phrase(const struct findings *findings) {
    const struct sweep_drive *drives = findings->result.drives;
    enum sweep_direction direction =
        drives[SWEEP_FORWARD].wall_count ? SWEEP_FORWARD : SWEEP_BACKWARD;
    const struct sweep_wall *wall = drives[direction].walls;
    const struct job *job = findings->job;
    return phrase("a wheel must climb %s at station %s, driving %s; the limit is %s.",
                  gap_phrase(job, wall->height).text, station_phrase(job, wall->x).text,
                  direction_name(direction), gap_phrase(job, findings->request.max_step).text);
}

struct phrase reason_phrase(const struct findings *findings) {
    if (findings->result.verdict == SWEEP_BLOCKED) {
        return blocked_phrase(findings);
    }
    const struct job *job = findings->job;
    const struct sweep_pose *worst = worst_pose(findings);
    bool clear = findings->result.verdict == SWEEP_CLEAR;
    struct phrase gap = gap_phrase(job, fabs(worst->clearance));
    struct phrase what = phrase("passes %s above the ground", gap.text);
    if (!clear && worst->clearance < 0) {
        what = phrase("goes %s into the ground", gap.text);
    } else if (!clear) {
        what = phrase("has only %s of the %s margin", gap.text,
                      gap_phrase(job, findings->request.margin).text);
    }
    return phrase("%sthe %s %s at station %s, driving %s.", clear ? "at its closest, " : "",
                  part_name(findings, worst), what.text,
                  station_phrase(job, worst->on_ground.x).text, direction_name(worst->direction));
}

struct phrase pitch_phrase(const struct sweep_pose *pose) {
    double degrees = fabs(pose->pitch) * 180 / M_PI;
    if (degrees < 0.05) {
        return phrase("level");
    }
    const char *way = pose->pitch > 0 ? "up" : "down";
    if (degrees > 80) {
        return phrase("%.1f\u00b0 nose %s", degrees, way);
    }
    return phrase("%.1f\u00b0 (%.1f %%) nose %s", degrees, 100 * tan(fabs(pose->pitch)), way);
}

/* Rounded up, so that the figure shown is enough. */
struct phrase lift_phrase(const struct findings *findings) {
    double lift = findings->result.lift;
    if (lift == 0) {
        return phrase("none");
    }
    if (isinf(lift)) {
        return phrase("more than a wheelbase");
    }
    const struct unit *unit = gap_unit(findings->job);
    int decimals = decimals_for(unit, 1);
    double scale = pow(10, decimals);
    return quantity(ceil(gap_shown(findings->job, lift) * scale) / scale, unit, decimals);
}

struct phrase drive_phrase(const struct findings *findings) {
    const struct sweep_request *drive = &findings->request;
    const char *way = direction_name(findings->result.worst_direction);
    if (drive->drives[SWEEP_FORWARD] && drive->drives[SWEEP_BACKWARD]) {
        way = "both directions";
    }
    return phrase("rear axle from %s to %s, %s", station_phrase(findings->job, drive->from).text,
                  station_phrase(findings->job, drive->to).text, way);
}
