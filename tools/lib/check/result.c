/* Drives, and the surface's search in their terms. */
#include "lib/check/result.h"

#include <stdlib.h>

struct drive drive_empty(enum sweep_direction direction) {
    struct drive drive = {.direction = direction};
    for (enum gap_side side = 0; side < GAP_SIDES; side++) {
        drive.gaps[side].least = (struct finding){.value = INFINITY, .direction = direction};
    }
    for (enum passage_angle angle = 0; angle < PASSAGE_ANGLES; angle++) {
        drive.peaks[angle] = (struct finding){.value = -INFINITY, .direction = direction};
    }
    return drive;
}

void drives_free(struct drive drives[SWEEP_DIRECTIONS]) {
    for (struct drive *drive = drives; drive < drives + SWEEP_DIRECTIONS; drive++) {
        for (enum gap_side side = 0; side < GAP_SIDES; side++) {
            free(drive->gaps[side].items);
        }
        free(drive->climbs.items);
        course_free(&drive->course);
        *drive = (struct drive){.verdict = VERDICT_CLEAR};
    }
}

bool tell_progress(void *diagnostics, double share) {
    return diag_progress(diagnostics, share);
}

struct finding drive_moment(const struct drive *drive, double progress) {
    struct course_pose pose = course_at(&drive->course, progress);
    return (struct finding){.on_site = {pose.front.x, NAN, -pose.front.y},
                            .direction = drive->direction,
                            .station = pose.distance,
                            .progress = progress};
}

static struct finding measured(const struct drive *drive, double progress, size_t body,
                               double value, double limit) {
    struct finding finding = drive_moment(drive, progress);
    finding.body = (uint32_t)body;
    finding.value = value;
    finding.limit = limit;
    return finding;
}

struct finding drive_gap(const struct drive *drive, double progress, struct passage_gap gap) {
    const struct vector3 nowhere = {NAN, NAN, NAN};
    bool is_found = isfinite(gap.clearance);
    struct finding finding = measured(drive, progress, is_found ? gap.body : 0, gap.clearance, 0);
    finding.on_body = is_found ? gap.on_body : nowhere;
    finding.on_site = is_found ? gap.on_site : nowhere;
    return finding;
}

static void take_gaps(const struct drive *drive, const struct passage_gaps *found,
                      struct gaps *gaps) {
    gaps->least = drive_gap(drive, found->worst.progress, found->worst.gap);
    for (size_t i = 0; i < found->stretch_count; i++) {
        const struct passage_stretch *stretch = &found->stretches[i];
        LIST_ADD(gaps, (struct stretch){
                           .worst = drive_gap(drive, stretch->worst.progress, stretch->worst.gap),
                           .from = drive_moment(drive, stretch->from).station,
                           .to = drive_moment(drive, stretch->to).station});
    }
}

static void take_peaks(struct drive *drive, const struct passage_request *request,
                       const struct passage_result *result) {
    for (enum passage_angle angle = 0; angle < PASSAGE_ANGLES; angle++) {
        const struct passage_peak *peak = &result->peaks[angle];
        drive->peaks[angle] = isfinite(peak->value)
                                  ? measured(drive, peak->progress, peak->body, peak->value,
                                             request->limits[peak->body][angle])
                                  : measured(drive, 0, 0, -INFINITY, INFINITY);
    }
    struct finding *pitch = &drive->peaks[PASSAGE_PITCH];
    if (isfinite(pitch->value)) {
        pitch->value = metres_of(passage_place(&request->passage, pitch->progress).car.pitch);
    }
}

static struct stop stop_of(const struct drive *drive, const struct passage_block *block) {
    struct finding at = drive_moment(drive, block->progress);
    switch (block->cause) {
    case BLOCKED_BY_STEP:
        return (struct stop){STOPPED_BY_STEP, .at = drive->climbs.items[0]};
    case BLOCKED_BY_ANGLE:
        at = measured(drive, block->progress, block->body, block->value, block->limit);
        return (struct stop){STOPPED_BY_ANGLE, block->angle, at};
    case BLOCKED_BY_SLIDE:
        at.value = drive->course.slide;
        return (struct stop){STOPPED_BY_SLIDE, .at = at};
    default:
        return (struct stop){STOPPED_BY_STEEPNESS, .at = at};
    }
}

bool drive_passage(struct drive *drive, const struct passage_request *request, double *off,
                   struct diagnostics *diagnostics) {
    struct passage_result result;
    bool is_checked = passage_check(request, &result, diagnostics);
    *off = result.off;
    if (is_checked && isinf(result.off)) {
        drive->verdict = result.verdict;
        drive->reached = result.reached;
        drive->lift = result.lift;
        for (enum gap_side side = 0; side < GAP_SIDES; side++) {
            take_gaps(drive, &result.gaps[side], &drive->gaps[side]);
        }
        for (size_t i = 0; i < result.climb_count; i++) {
            const struct passage_climb *climb = &result.climbs[i];
            struct finding step =
                measured(drive, climb->progress, climb->body, climb->step, climb->limit);
            step.on_site = climb->contact;
            LIST_ADD(&drive->climbs, step);
        }
        take_peaks(drive, request, &result);
        if (isfinite(result.block.progress)) {
            drive->stop = stop_of(drive, &result.block);
        }
    }
    passage_result_free(&result);
    return is_checked;
}
