#include "view/line/line.h"

/* Waves are marked this many car lengths each way, and again once the car is half way out. Several
 * must be searched all that way, which for a linkage is far slower. One only repeats. */
enum { WAVE_REACH = 100, WAVE_REACH_OF_A_LINKAGE = 6, MOST_REPEATS = 2000 };

/* A linkage's sweep ends where it is blocked, so each slice of the drive starts afresh. */
enum { SLICES = 64, STRETCH_SAMPLES = 24 };

static const struct rgba colour_scrape_turned = {255, 150, 200, 255};

static int compare_marks(const void *a, const void *b) {
    const q16 first = ((const struct road_mark *)a)->from;
    const q16 second = ((const struct road_mark *)b)->from;
    return (first > second) - (first < second);
}

static void merge_marks(struct scraped_way *way) {
    if (way->count == 0) {
        return;
    }
    qsort(way->marks, way->count, sizeof *way->marks, compare_marks);
    struct road_mark *last = way->marks;
    for (size_t i = 1; i < way->count; i++) {
        if (way->marks[i].from > last->to) {
            *++last = way->marks[i];
        }
        last->to = MAX(last->to, way->marks[i].to);
    }
    way->count = (size_t)(last - way->marks) + 1;
}

/* Of a linkage's stretch the sweep names only the worst place, so the rest is sampled. Each mark is
 * widened, since a scrape on an edge has no length. */
static struct road_mark mark_of(struct sweep_request request, struct stretch stretch,
                                double widen) {
    struct finding gaps[STRETCH_SAMPLES];
    request.from = stretch.from;
    request.to = stretch.to;
    const bool sampled = train_has_linkage(&request.train) &&
                         sweep_trace(&request, GAP_UNDER, stretch.worst.direction, gaps,
                                     STRETCH_SAMPLES, &(struct diagnostics){0});
    for (size_t i = 0; sampled && i < STRETCH_SAMPLES; i++) {
        const double x = gaps[i].value < 0 ? gaps[i].on_site.x : NAN;
        stretch.ground_from = fmin(stretch.ground_from, x);
        stretch.ground_to = fmax(stretch.ground_to, x);
    }
    return (struct road_mark){nearest_q16(stretch.ground_from - widen),
                              nearest_q16(stretch.ground_to + widen)};
}

static void take_in(struct scrapes *found, const struct sweep_request *request,
                    const struct drive *drive, bool seeks_worst) {
    const struct gaps *gaps = &drive->gaps[GAP_UNDER];
    struct scraped_way *way = &found->ways[drive->direction];
    way->marks = g_renew(struct road_mark, way->marks, way->count + gaps->count);
    for (size_t i = 0; i < gaps->count; i++) {
        way->marks[way->count++] = mark_of(*request, gaps->items[i], found->car_size / 80);
    }
    way->is_blocked |= drive->verdict == VERDICT_BLOCKED;
    if (seeks_worst && gaps->least.value < (way->found ? way->least_clearance : INFINITY)) {
        way->found = true;
        way->least_clearance = gaps->least.value;
        way->worst_position = nearest_q16(gaps->least.station);
    }
}

static void sweep_slices(struct line_world *line, struct sweep_request request, bool seeks_worst) {
    struct scrapes *found = &line->pending;
    const double from = request.from;
    const double span = request.to - from;
    const int32_t slices = (int32_t)fmin(1 + span / found->car_size / 8, SLICES);
    for (int32_t i = 0; i < slices && found->problems.error[0] == '\0'; i++) {
        struct drive drives[SWEEP_DIRECTIONS];
        request.from = from + span * i / slices;
        request.to = from + span * (i + 1) / slices;
        const bool ran = sweep_run(&request, drives, &found->problems);
        for (size_t j = 0; ran && j < SWEEP_DIRECTIONS; j++) {
            take_in(found, &request, &drives[j], seeks_worst);
        }
        drives_free(drives);
    }
}

/* Copies the marks of one wavelength to so many others, starting from the `first`. */
static void repeat_marks(struct scraped_way *way, double wavelength, double first, size_t repeats) {
    const size_t count = way->count;
    way->count *= 1 + repeats;
    way->marks = g_renew(struct road_mark, way->marks, way->count);
    for (size_t i = 0; i < repeats; i++) {
        const int64_t shift = llround((first + (double)i) * wavelength * Q16_ONE);
        for (size_t j = 0; j < count; j++) {
            way->marks[(1 + i) * count + j] = (struct road_mark){
                within_span(way->marks[j].from + shift), within_span(way->marks[j].to + shift)};
        }
    }
}

/* The worst place is sought over the same drive as `trundle check` takes. */
static void search(void *argument) {
    struct line_world *line = argument;
    struct scrapes *found = &line->pending;
    const struct sweep_train train = line_sweep_train(&line->job);
    struct sweep_request request = sweep_whole_drive(&line->job.scene->ground, &train);
    sweep_slices(line, request, true);
    if (!job_has_profile(&line->job) && request.ground.count <= 1) {
        const double wavelength = waves_longest_wavelength(&request.ground);
        const double each_way =
            ceil(fmin(found->car_size * (double)WAVE_REACH / wavelength, MOST_REPEATS));
        found->reach = each_way * wavelength;
        for (size_t i = 0; i < SWEEP_DIRECTIONS; i++) {
            repeat_marks(&found->ways[i], wavelength,
                         round(found->middle / wavelength) - each_way - 1,
                         2 * (size_t)each_way + 2);
        }
    } else if (!job_has_profile(&line->job)) {
        const double edge = metres_of(Q16_MAX) - 2 * found->car_size;
        found->reach =
            found->car_size * (train_has_linkage(&train) ? WAVE_REACH_OF_A_LINKAGE : WAVE_REACH);
        request.from = fmax(found->middle - found->reach, -edge);
        request.to = fmin(found->middle + found->reach, edge);
        sweep_slices(line, request, false);
    }
    merge_marks(&found->ways[SWEEP_FORWARD]);
    merge_marks(&found->ways[SWEEP_BACKWARD]);
}

static void forget(struct scrapes *found) {
    g_free(found->ways[SWEEP_FORWARD].marks);
    g_free(found->ways[SWEEP_BACKWARD].marks);
    *found = (struct scrapes){0};
}

void scrapes_forget(struct line_world *line) {
    worker_cancel(&line->search);
    forget(&line->pending);
    forget(&line->scrapes);
}

void scrapes_paint(const struct viewer *viewer) {
    const struct job *job = &viewer->line->job;
    const trundle_ground *ground = &job->scene->ground;
    const struct scraped_way *ways = viewer->line->scrapes.ways;
    struct road_plan plan = {
        .ground = {.scene = job->scene},
        .scale = viewer->model.extent.size,
        .half_width = 2 * viewer->model.extent.half_width,
        .paints = {{ways[0].marks, (uint32_t)ways[0].count, colour_scrape},
                   {ways[1].marks, (uint32_t)ways[1].count, colour_scrape_turned}}};
    if (job_has_profile(job)) {
        plan.ground = (struct line_ground){.points = ground->points, .count = ground->count};
    }
    for (uint32_t i = 0; ground->waves != NULL && i < ground->count; i++) {
        plan.ground.curvature += fabsf(to_metres(ground->waves[i].amplitude)) *
                                 glm_pow2(to_metres(ground->waves[i].wavenumber));
    }
    road_set(viewer->line->road, &plan);
}

bool scrapes_update(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    const double x = metres_of(line->drive.pose.rear.centre.x);
    if (viewer->model.has_underside && line->search.thread == NULL &&
        fabs(x - line->scrapes.middle) >= line->scrapes.reach / 2) {
        line->pending =
            (struct scrapes){.car_size = viewer->model.extent.size,
                             .middle = x,
                             .reach = INFINITY,
                             .problems = {.progress = worker_goes_on, .user = &line->search}};
        worker_start(&line->search, search, line);
    }
    if (!worker_has_ended(&line->search, viewer->recording)) {
        return false;
    }
    forget(&line->scrapes);
    line->scrapes = line->pending;
    line->pending = (struct scrapes){0};
    scrapes_paint(viewer);
    if (line->scrapes.problems.error[0] != '\0' && !interrupted()) {
        note("scrapes are not all marked: %s", line->scrapes.problems.error);
    }
    return true;
}
