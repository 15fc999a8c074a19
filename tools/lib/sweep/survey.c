#include "lib/sweep/survey.h"

#include "lib/base/array.h"

#include <stdlib.h>
#include <string.h>

/* How much worse than what was found the truth may be. The rest of the promised 0.1 mm is for the
 * chords that stand for arcs and waves, and for rounding. */
#define GAP_TOLERANCE 3e-5
#define PITCH_TOLERANCE 1.5e-4

/* The ends of a stretch are found to this many metres, or to this share of a long drive. */
#define END_TOLERANCE 1e-4
#define END_TOLERANCE_SHARE 1e-7

#define JOIN_WHEELBASES (1.0 / 16)

struct survey survey_start(struct sweep_drive *drive) {
    *drive = (struct sweep_drive){.under.worst.clearance = INFINITY, .steepest.pitch = NAN};
    return (struct survey){.drive = drive};
}

/* A gap that rounds to the margin keeps it. */
static bool scrapes(const struct leg *leg, const struct sample *sample) {
    return sample->gap < leg->request->margin - 0.5 / Q16_ONE;
}

static double steepness(const struct sample *sample) {
    return atan2(fabs(sample->stance.heading.y), sample->stance.heading.x);
}

static struct sample take_sample(struct survey *survey, const struct leg *leg,
                                 struct stance stance) {
    struct sweep_drive *drive = survey->drive;
    struct sample sample = body_sample(leg, stance, 0);
    if (sample.gap < drive->under.worst.clearance - 1e-9) { /* of equals, keep the first */
        drive->under.worst = body_pose(leg, &sample);
    }
    if (!(steepness(&sample) <= fabs(drive->steepest.pitch))) {
        drive->steepest = body_pose(leg, &sample);
    }
    return sample;
}

static bool is_within_join(const struct leg *leg, double from, double to) {
    return to - from <= JOIN_WHEELBASES * metres_of(leg->scene.vehicle.wheelbase);
}

/* The latest stretch, if a scrape at this sample would be part of it. */
static struct sweep_stretch *open_stretch(const struct survey *survey, const struct leg *leg,
                                          const struct sample *sample) {
    if (survey->drive->under.stretch_count == 0) {
        return NULL;
    }
    struct sweep_stretch *latest =
        &survey->drive->under.stretches[survey->drive->under.stretch_count - 1];
    double end = leg->direction == SWEEP_FORWARD ? latest->to : -latest->from;
    return is_within_join(leg, end, sample->stance.rear.at.x) ? latest : NULL;
}

/* Samples come here in the order of driving. */
static void record(struct survey *survey, const struct leg *leg, const struct sample *sample) {
    if (!scrapes(leg, sample)) {
        return;
    }
    struct sweep_drive *drive = survey->drive;
    struct sweep_stretch *stretch = open_stretch(survey, leg, sample);
    if (!stretch) {
        if (!ARRAY_RESERVE(drive->under.stretches, survey->stretch_room,
                           drive->under.stretch_count + 1)) {
            survey->out_of_memory = true;
            return;
        }
        stretch = &drive->under.stretches[drive->under.stretch_count++];
        *stretch = (struct sweep_stretch){
            INFINITY, -INFINITY, INFINITY, -INFINITY, {.clearance = INFINITY}};
    }
    double rear_x = leg_reflect(leg, sample->stance.rear.at.x);
    double ground_x = leg_reflect(leg, sample->on_ground.x);
    stretch->from = lesser(stretch->from, rear_x);
    stretch->to = greater(stretch->to, rear_x);
    stretch->ground_from = lesser(stretch->ground_from, ground_x);
    stretch->ground_to = greater(stretch->ground_to, ground_x);
    if (sample->gap < stretch->worst.clearance) {
        stretch->worst = body_pose(leg, sample);
    }
}

/* If all from the next sample to record up to `b` is certain to be in one stretch, the least gap
 * known in it. Otherwise `known`, which is the same for a wider part, or INFINITY. */
static double stretch_depth(const struct survey *survey, const struct leg *leg,
                            const struct sample *b, double known) {
    const struct sweep_stretch *stretch = open_stretch(survey, leg, b);
    if (stretch && (scrapes(leg, b) || known < INFINITY)) {
        return lesser(known, lesser(stretch->worst.clearance, b->gap));
    }
    return known;
}

/* The gap that the part from a to b must be proved to keep, or NAN if it must be split anyway. */
static double gap_to_keep(const struct survey *survey, const struct leg *leg,
                          const struct sample *a, const struct sample *b, double depth) {
    if (depth < INFINITY) {
        return depth;
    }
    if (!scrapes(leg, a) && !scrapes(leg, b)) {
        return greater(leg->request->margin, survey->drive->under.worst.clearance);
    }
    double width = b->stance.rear.at.x - a->stance.rear.at.x;
    double narrow = greater(END_TOLERANCE, END_TOLERANCE_SHARE * (leg->drive_to - leg->drive_from));
    if (width > narrow || (scrapes(leg, a) && scrapes(leg, b))) {
        return NAN;
    }
    return scrapes(leg, a) ? open_stretch(survey, leg, a)->worst.clearance : b->gap;
}

static bool is_no_steeper(const struct survey *survey, const struct leg *leg,
                          const struct sample *a, const struct sample *b,
                          const struct wander *wander) {
    double slid = metres_of(leg->scene.vehicle.wheelbase) * wander->half_turn_cosine;
    const struct sample *steeper = fabs(a->stance.heading.y) > fabs(b->stance.heading.y) ? a : b;
    double most = steepness(steeper) + asin((wander->rear + wander->front) / slid);
    return lesser(most, M_PI / 2) <= fabs(survey->drive->steepest.pitch) + PITCH_TOLERANCE;
}

static bool is_settled(const struct survey *survey, const struct leg *leg, const struct sample *a,
                       const struct sample *b, double depth) {
    if (survey->out_of_memory || stances_meet(&a->stance, &b->stance)) {
        return true;
    }
    double gap = gap_to_keep(survey, leg, a, b, depth);
    double floor = gap - GAP_TOLERANCE;
    struct wander wander;
    return !isnan(gap) &&
           wander_between(leg, &a->stance, &b->stance, lesser(a->gap, b->gap) - floor, &wander) &&
           body_stays_above(leg, a, b, &wander, floor) && is_no_steeper(survey, leg, a, b, &wander);
}

/* Settles and records all after a, up to b. */
static void search(struct survey *survey, const struct leg *leg, const struct sample *a,
                   const struct sample *b, double depth) {
    depth = stretch_depth(survey, leg, b, depth);
    if (is_settled(survey, leg, a, b, depth)) {
        record(survey, leg, b);
        return;
    }
    struct sample middle = take_sample(survey, leg, stance_between(leg, &a->stance, &b->stance));
    search(survey, leg, a, &middle, depth);
    search(survey, leg, &middle, b, depth);
}

/* The worst pose may lie at the very brink of a jump, so its nearest LSB need not show it. */
static q16 nearest_core_position(const struct leg *leg, const struct sweep_pose *worst) {
    static const int nudges[] = {0, -1, 1, -2, 2, -3, 3};
    double nearest = round(leg_reflect(leg, worst->rear.x) * Q16_ONE);
    double best_x = nearest;
    double best_error = INFINITY;
    for (size_t i = 0; i < sizeof nudges / sizeof *nudges && best_error > GAP_TOLERANCE; i++) {
        double x = nearest + nudges[i];
        trundle_pose pose;
        trundle_gap gap;
        if (x >= leg->drive_from * Q16_ONE && x <= leg->drive_to * Q16_ONE &&
            trundle_place(&leg->scene, (q16)x, &pose) == TRUNDLE_OK &&
            trundle_clearance(&leg->scene, &pose, &gap) == TRUNDLE_OK &&
            fabs(metres_of(gap.clearance) - worst->clearance) < best_error) {
            best_error = fabs(metres_of(gap.clearance) - worst->clearance);
            best_x = x;
        }
    }
    return (q16)leg_reflect(leg, best_x);
}

bool survey_leg(struct survey *survey, const struct leg *leg) {
    struct sweep_drive *drive = survey->drive;
    double least_before = drive->under.worst.clearance;
    struct sample first = take_sample(survey, leg, stance_at_x(leg, leg->from));
    struct sample last = take_sample(survey, leg, stance_at_x(leg, leg->to));
    record(survey, leg, &first);
    search(survey, leg, &first, &last, INFINITY);
    if (drive->under.worst.clearance < least_before) {
        drive->under.worst_position = nearest_core_position(leg, &drive->under.worst);
    }
    return !survey->out_of_memory;
}
