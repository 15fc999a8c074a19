/* Runs the searches over every leg, with a thread for each direction. */
#include "lib/base/parallel.h"
#include "lib/check/line/leg.h"

#include <stdatomic.h>

/* m */
#define SPAN 32767.0
#define LONGEST_WAVE_DRIVE 60000.0
#define PROMISED_TOLERANCE 1e-4

/* ---- Requests ---- */

void sweep_cover(struct sweep_request *request, double from, double to) {
    double reach = ceil(10 * train_reach(&request->train, 0)) / 10;
    request->from = greater(from - reach, -SPAN);
    request->to = lesser(to + reach, SPAN);
}

void sweep_cover_waves(struct sweep_request *request, double length) {
    length = lesser(length, LONGEST_WAVE_DRIVE);
    request->from = length > LONGEST_WAVE_DRIVE / 2 ? -length / 2 : 0;
    request->to = request->from + length;
}

struct sweep_request sweep_whole_drive(const trundle_ground *ground,
                                       const struct sweep_train *train) {
    struct sweep_request request = {.ground = *ground, .train = *train, .drive_count = 2};
    if (ground->kind == &trundle_profile_kind) {
        sweep_cover(&request, metres_of(ground->points[0].x),
                    metres_of(ground->points[ground->count - 1].x));
    } else {
        sweep_cover_waves(&request, waves_longest_wavelength(ground));
    }
    return request;
}

double sweep_wave_length_for(const struct sweep_request *request, double points) {
    return lesser(points * waves_chord(&request->ground, chord_sagitta(&request->train)),
                  LONGEST_WAVE_DRIVE);
}

static bool is_sound(const struct sweep_request *request, struct diagnostics *diagnostics) {
    if (!(request->from <= request->to)) {
        return diag_fail(diagnostics, "the drive is empty");
    }
    return (request->from >= metres_of(Q16_MIN) && request->to <= metres_of(Q16_MAX)) ||
           is_ok(TRUNDLE_OUT_OF_SPAN, diagnostics);
}

/* ---- One direction ---- */

struct sweep_task {
    const struct sweep_request *request;
    struct line_search searches[SWEEP_DIRECTIONS];
    bool is_for_lift; /* all else has been found */
    atomic_bool is_over;
};

static void search_leg(const struct sweep_task *task, struct line_search *search) {
    const struct sweep_request *request = task->request;
    struct drive *drive = search->drive;
    if (!task->is_for_lift) {
        search_gaps(search, GAP_UNDER);
    }
    if (!task->is_for_lift && !request->wants_first_scrape) {
        if (request->ceiling) {
            search_gaps(search, GAP_OVER);
        }
        search_steps(search);
    }
    if (request->wants_lift && drive->stranding.cause != STOPPED_BY_NOTHING) {
        drive->lift = INFINITY;
    } else if (request->wants_lift && (drive->lift > 0 || drive->gaps[GAP_UNDER].count > 0)) {
        search_lift(search);
    }
}

static void search_drive(void *context, size_t index, size_t worker) {
    struct sweep_task *task = context;
    struct line_search *search = &task->searches[index];
    struct sweep_leg *leg = &search->leg;
    leg_start(leg, task->request, search->drive->direction);
    while (!task->is_over && leg_advance(leg)) {
        double share =
            (leg->from - leg->drive_from) / greater(leg->drive_to - leg->drive_from, 1e-9);
        search->is_over = !(worker > 0 || diag_progress(&search->diagnostics, share)) ||
                          !leg_load(leg, &search->diagnostics);
        if (!search->is_over) {
            search_leg(task, search);
        }
        if (search->is_over) {
            task->is_over = true;
        }
    }
    leg_free(leg);
}

/* A step comes first, since the angles beyond it mean nothing. */
static struct stop find_stop(const struct line_search *search) {
    const struct drive *drive = search->drive;
    if (drive->climbs.count > 0) {
        return (struct stop){STOPPED_BY_STEP, .at = drive->climbs.items[0]};
    }
    if (drive->stranding.cause != STOPPED_BY_NOTHING) {
        return drive->stranding;
    }
    if (drive->peaks[PASSAGE_TIPPING].value >= 0) {
        return (struct stop){STOPPED_BY_ANGLE, PASSAGE_TIPPING, drive->peaks[PASSAGE_TIPPING]};
    }
    for (uint32_t i = 0; i < search->leg.body_count; i++) {
        struct stop stop = {STOPPED_BY_ANGLE, PASSAGE_TILT, search->tilts[i]};
        stop.at.limit = search->leg.bodies[i].max_tilt;
        if (stop.at.value > stop.at.limit + metres_of(1)) {
            return stop;
        }
    }
    return (struct stop){.cause = STOPPED_BY_NOTHING};
}

static void judge(const struct line_search *search) {
    struct drive *drive = search->drive;
    struct finding *pitch = &drive->peaks[PASSAGE_PITCH];
    *pitch = search->tilts[0];
    pitch->value = pitch->bodies[0].pitch;
    pitch->limit = INFINITY;
    drive->stop = find_stop(search);
    drive->verdict = drive->stop.cause != STOPPED_BY_NOTHING ? VERDICT_BLOCKED
                     : drive->gaps[GAP_OVER].count > 0       ? VERDICT_STRIKES
                     : drive->gaps[GAP_UNDER].count > 0      ? VERDICT_SCRAPES
                                                             : VERDICT_CLEAR;
}

/* ---- Both directions ---- */

static bool search_drives(struct sweep_task *task, struct diagnostics *diagnostics) {
    const size_t count = task->request->drive_count;
    if (task->request->wants_first_scrape) { /* too quick to be worth a thread */
        for (size_t i = 0; i < count; i++) {
            search_drive(task, i, 0);
        }
    } else {
        parallel_for(count, search_drive, task);
    }
    for (size_t i = 0; i < count; i++) {
        if (task->searches[i].diagnostics.error[0]) {
            return diag_fail(diagnostics, "%s", task->searches[i].diagnostics.error);
        }
    }
    return true;
}

/* One lift for all of the drives. Ground so steep that it leans towards a pitched underside comes
 * nearer as that is lifted. Raising it for one place may then spoil another, so all is tried again.
 */
static bool agree_lift(struct sweep_task *task, struct drive *first, struct drive *last,
                       struct diagnostics *diagnostics) {
    double pitch =
        greater(fabs(first->peaks[PASSAGE_PITCH].value), fabs(last->peaks[PASSAGE_PITCH].value));
    bool can_spoil = task->request->train.trailer_count > 0 || /* whose pitch is not known */
                     task->searches[0].steepest_slope * tan(pitch) >= 1;
    task->is_for_lift = true;
    for (double tried = 0;;) {
        first->lift = last->lift = greater(first->lift, last->lift);
        if (first->lift == tried || first->lift == INFINITY || !can_spoil) {
            return true;
        }
        tried = first->lift;
        if (!search_drives(task, diagnostics)) {
            return false;
        }
    }
}

static bool run_rigid(const struct sweep_request *request, struct drive *drives,
                      struct diagnostics *diagnostics) {
    struct sweep_task task = {.request = request};
    for (size_t i = 0; i < request->drive_count; i++) {
        task.searches[i].drive = &drives[i];
        task.searches[i].diagnostics.progress = diagnostics->progress;
        task.searches[i].diagnostics.user = diagnostics->user;
        for (size_t body = 0; body < MAX_BODIES; body++) {
            task.searches[i].tilts[body].value = -INFINITY;
        }
    }
    if (!search_drives(&task, diagnostics)) {
        return false;
    }
    for (size_t i = 0; i < request->drive_count; i++) {
        judge(&task.searches[i]);
    }
    double tolerance = GAP_TOLERANCE + chord_error(request);
    if (tolerance > PROMISED_TOLERANCE) {
        diag_warn(diagnostics, "the overhangs are so long that gaps are only sure to %.1f mm",
                  ceil(tolerance * 1e4) / 10);
    }
    return agree_lift(&task, drives, &drives[request->drive_count - 1], diagnostics);
}

bool sweep_run(const struct sweep_request *request, struct drive *drives,
               struct diagnostics *diagnostics) {
    drives[0] = drive_empty(request->first);
    drives[1] = drive_empty(SWEEP_BACKWARD);
    return is_sound(request, diagnostics) &&
           (train_has_linkage(&request->train) ? sideways_run : run_rigid)(request, drives,
                                                                           diagnostics);
}

/* ---- Even steps ---- */

bool sweep_trace(const struct sweep_request *request, enum gap_side side,
                 enum sweep_direction direction, struct finding *gaps, size_t count,
                 struct diagnostics *diagnostics) {
    bool traced = is_sound(request, diagnostics);
    if (traced && train_has_linkage(&request->train)) {
        return sideways_trace(request, side, direction, gaps, count, diagnostics);
    }
    struct sweep_leg leg;
    leg_start(&leg, request, direction);
    for (size_t i = 0; traced && i < count; i++) {
        double share = (double)i / (double)(count - 1);
        double x = lesser(leg.drive_from + share * (leg.drive_to - leg.drive_from), leg.drive_to);
        if (!leg.started || x > leg.to) {
            while (leg_advance(&leg) && x > leg.to) {
            }
            traced = leg_load(&leg, diagnostics);
        }
        if (traced) {
            struct gap_sample sample = {.side = side};
            stance_at_x(&leg, x, &sample.stance);
            gap_measure(&leg, &sample);
            gaps[direction == SWEEP_FORWARD ? i : count - 1 - i] = gap_finding(&leg, &sample);
        }
    }
    leg_free(&leg);
    return traced;
}
