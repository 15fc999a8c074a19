/* What frames cost, and the best quality that they can afford.
 *
 * It starts at the best, and steps down while frames are late. It never steps up again in a picture
 * of about the same size, so it cannot flicker between levels. */
#include "view/viewer.h"

#include <inttypes.h>

/* The longest that a frame may take, in seconds. Smoothing must keep up with a screen of 50 Hz. The
 * rest is worth keeping while every second refresh of one of 60 Hz has a new frame. */
#define SMOOTHED_FRAME 0.021
#define USUAL_FRAME 0.035

/* Seconds of frames that a level is judged on: few in the first second, and then enough that a
 * hiccup does not count. */
#define FIRST_TRIAL 0.1
#define LATER_TRIAL 3.0

/* A picture that has shrunk to this share of its pixels gets another try at the best. */
#define SHRUNK 0.6

double pace_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void add_time(struct frame_times *times, double seconds) {
    times->least = times->count++ == 0 ? seconds : fmin(times->least, seconds);
    times->most = fmax(times->most, seconds);
    times->sum += seconds;
}

static void set_level(struct pace *pace, enum quality level) {
    pace->level = level;
    pace->is_warm = false;
    pace->times = pace->trial = (struct frame_times){0};
    pace->most = (struct gpu_cost){0};
}

void pace_fit(struct pace *pace, struct display_size size) {
    const double pixels = (double)size.width * size.height;
    if (size.width == pace->size.width && size.height == pace->size.height) {
        return;
    }
    const bool afresh = pace->frames == 0 || (pace->adapts && pixels < SHRUNK * pace->pixels);
    const enum quality level = afresh ? pace->best : pace->level;
    const bool too_large = level == QUALITY_BEST && !render_can_smooth(size.width, size.height);
    set_level(pace, too_large ? QUALITY_HIGH : level);
    pace->pixels = afresh ? pixels : fmax(pace->pixels, pixels);
    pace->size = size;
    pace->age = 0;
}

/* By the mean of its frames without the slowest, or at once if it is hopeless. */
static void judge(struct pace *pace) {
    const struct frame_times *trial = &pace->trial;
    const double allowed = pace->level == QUALITY_BEST ? SMOOTHED_FRAME : USUAL_FRAME;
    const bool is_early = pace->age < 1;
    const bool hopeless = is_early && pace->level == QUALITY_BEST && trial->least > 3 * allowed;
    if (!hopeless && (trial->count < 2 || trial->sum < (is_early ? FIRST_TRIAL : LATER_TRIAL))) {
        return;
    }
    if (hopeless || trial->sum - trial->most > allowed * (double)(trial->count - 1)) {
        set_level(pace, pace->level + 1);
        pace->settled = pace->elapsed;
    }
    pace->trial = (struct frame_times){0};
}

void pace_add(struct pace *pace, struct gpu_cost cost, double seconds) {
    pace->first = pace->frames++ == 0 ? seconds : pace->first;
    pace->elapsed += seconds;
    pace->triangles += cost.triangles;
    pace->most.draw_calls = MAX(pace->most.draw_calls, cost.draw_calls);
    pace->most.triangles = MAX(pace->most.triangles, cost.triangles);
    pace->recent = pace->times.count == 0 ? seconds : 0.9 * pace->recent + 0.1 * seconds;
    pace->processor[pace->is_warm] = pace_clock(CLOCK_PROCESS_CPUTIME_ID);
    if (!pace->is_warm) { /* a level's first frame pays for compiling its shaders */
        pace->is_warm = true;
        return;
    }
    add_time(&pace->times, seconds);
    add_time(&pace->trial, seconds);
    pace->age += seconds;
    if (pace->adapts && pace->level != QUALITY_LOWEST) {
        judge(pace);
    }
}

void pace_print(const struct pace *pace, const char *backend) {
    const struct frame_times *times = &pace->times;
    printf("renderer: %s\nbackend: %s\n", gpu_driver_name(), backend);
    printf("size: %dx%d\nquality: %s\nsamples: %d\n", pace->size.width, pace->size.height,
           quality_names[pace->level], pace->level == QUALITY_BEST ? 4 : 1);
    printf("frames: %" PRIu64 "\n", pace->frames);
    if (pace->frames == 0) {
        return;
    }
    printf("first frame: %.2f ms\n", 1000 * pace->first);
    if (pace->adapts) {
        printf("settled after: %.0f ms\n", 1000 * pace->settled);
    }
    if (times->count > 0) {
        const double mean = times->sum / (double)times->count;
        printf("frame time: %.2f ms mean, %.2f least, %.2f most (%.1f frames a second)\n",
               1000 * mean, 1000 * times->least, 1000 * times->most, 1 / mean);
        printf("processor time: %.2f ms mean\n",
               1000 * (pace->processor[1] - pace->processor[0]) / (double)times->count);
    }
    printf("draw calls: %u most\n", pace->most.draw_calls);
    printf("triangles: %u most, %" PRIu64 " mean\n", pace->most.triangles,
           pace->triangles / pace->frames);
}
