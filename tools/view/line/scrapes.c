#include "view/line/line.h"

#include <stdlib.h>

/* Waves are searched this many car lengths each way, and again once the car is half way out. A
 * linkage takes far longer to search. */
enum { WAVE_REACH = 100, WAVE_REACH_OF_A_LINKAGE = 6 };

/* A sweep cannot be stopped, so it is given a slice at a time. */
enum { SLICES = 64 };

static int compare_marks(const void *a, const void *b) {
    const q16 first = ((const struct road_mark *)a)->from;
    const q16 second = ((const struct road_mark *)b)->from;
    return (first > second) - (first < second);
}

static void merge_marks(struct scraped_way *found) {
    if (found->mark_count == 0) {
        return;
    }
    qsort(found->marks, found->mark_count, sizeof *found->marks, compare_marks);
    struct road_mark *last = found->marks;
    for (uint32_t i = 1; i < found->mark_count; i++) {
        if (found->marks[i].from > last->to) {
            *++last = found->marks[i];
        } else if (found->marks[i].to > last->to) {
            last->to = found->marks[i].to;
        }
    }
    found->mark_count = (uint32_t)(last - found->marks) + 1;
}

/* Each is widened, since a scrape on an edge has no length. */
static bool add_marks(struct scraped_way *found, const struct sweep_gaps *gaps, double widen) {
    bool added = true;
    for (size_t i = 0; i < gaps->stretch_count && added; i++) {
        const struct road_mark mark = {nearest_q16(gaps->stretches[i].ground_from - widen),
                                       nearest_q16(gaps->stretches[i].ground_to + widen)};
        added = ARRAY_PUSH(found->marks, found->mark_capacity, found->mark_count, mark);
    }
    return added;
}

static void note_worst(struct scraped_way *way, const struct sweep_drive *drive) {
    if (!way->found || drive->under.worst.clearance < way->least_clearance) {
        way->found = true;
        way->least_clearance = drive->under.worst.clearance;
        way->worst_position = drive->under.worst_position;
    }
}

static void sweep_slices(struct scrapes *scrapes, struct sweep_request request, bool worst,
                         bool marks) {
    struct scrapes_found *found = &scrapes->pending;
    const double from = request.from;
    const double span = request.to - from;
    const int32_t slices = (int32_t)fmin(1 + span / scrapes->car_size / 8, SLICES);
    for (int32_t i = 0;
         i < slices && found->problems.error[0] == '\0' && worker_goes_on(&scrapes->worker, 0);
         i++) {
        struct sweep_result result;
        request.from = from + span * i / slices;
        request.to = from + span * (i + 1) / slices;
        if (!sweep_run(&request, &result, &found->problems)) {
            return;
        }
        for (size_t way = 0; way < SWEEP_DIRECTIONS; way++) {
            if (worst) {
                note_worst(&found->ways[way], &result.drives[way]);
            }
            if (marks &&
                !add_marks(&found->ways[way], &result.drives[way].under, scrapes->car_size / 80)) {
                (void)diag_no_memory(&found->problems);
            }
        }
        sweep_free(&result);
    }
}

static bool is_endless(const struct scrapes *scrapes) {
    return scrapes->train->scene->ground.kind != &trundle_profile_kind;
}

/* The worst place is sought over the same drive as `trundle check` takes. */
static void search(void *argument) {
    struct scrapes *scrapes = argument;
    const struct sweep_train train = line_sweep_train(scrapes->train);
    struct sweep_request request = sweep_whole_drive(&scrapes->train->scene->ground, &train);
    sweep_slices(scrapes, request, true, !is_endless(scrapes));
    const struct scraped_way *ways = scrapes->pending.ways;
    const bool never_scrapes = request.ground.count <= 1 && /* one wave is the same all along */
                               fmin(ways[0].least_clearance, ways[1].least_clearance) > 0;
    scrapes->pending.reach = INFINITY;
    if (is_endless(scrapes) && !never_scrapes) {
        const double reach = (double)scrapes->car_size *
                             (train_has_linkage(&train) ? WAVE_REACH_OF_A_LINKAGE : WAVE_REACH);
        scrapes->pending.reach = reach;
        const double edge = metres_of(Q16_MAX) - 2 * scrapes->car_size;
        const double x = metres_of(scrapes->around);
        request.from = fmax(x - reach, -edge);
        request.to = fmin(x + reach, edge);
        sweep_slices(scrapes, request, false, true);
    }
    merge_marks(&scrapes->pending.ways[SWEEP_FORWARD]);
    merge_marks(&scrapes->pending.ways[SWEEP_BACKWARD]);
}

void scrapes_search(struct scrapes *scrapes, const trundle_train *train, q16 x, float car_size) {
    scrapes->train = train;
    scrapes->around = x;
    scrapes->car_size = car_size;
    scrapes->pending = (struct scrapes_found){0};
    worker_start(&scrapes->worker, search, scrapes);
}

static void forget(struct scrapes_found *found) {
    free(found->ways[SWEEP_FORWARD].marks);
    free(found->ways[SWEEP_BACKWARD].marks);
    *found = (struct scrapes_found){0};
}

bool scrapes_update(struct scrapes *scrapes, q16 x, bool wait) {
    if (!scrapes->worker.running && scrapes->train != NULL &&
        fabs(metres_of((int64_t)x - scrapes->around)) > scrapes->known.reach / 2) {
        scrapes_search(scrapes, scrapes->train, x, scrapes->car_size);
    }
    if (!worker_has_ended(&scrapes->worker, wait)) {
        return false;
    }
    forget(&scrapes->known);
    scrapes->known = scrapes->pending;
    return true;
}

void scrapes_forget(struct scrapes *scrapes) {
    if (worker_cancel(&scrapes->worker)) {
        forget(&scrapes->pending);
    }
    forget(&scrapes->known);
    scrapes->train = NULL;
}
