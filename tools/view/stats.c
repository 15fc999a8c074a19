#include "view/viewer.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

double stats_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void stats_add(struct stats *stats, const struct lens *view, struct gpu_cost cost, double seconds) {
    if (++stats->frames == 1) {
        stats->first = seconds;
        stats->quickest = INFINITY;
    } else {
        stats->later += seconds;
        stats->quickest = fmin(stats->quickest, seconds);
        stats->slowest = fmax(stats->slowest, seconds);
    }
    stats->recent = stats->frames <= 2 ? seconds : 0.9 * stats->recent + 0.1 * seconds;
    stats->triangles += cost.triangles;
    if (cost.draw_calls > stats->most.draw_calls) {
        stats->most.draw_calls = cost.draw_calls;
    }
    if (cost.triangles > stats->most.triangles) {
        stats->most.triangles = cost.triangles;
    }
    stats->width = view->width;
    stats->height = view->height;
}

void stats_print(const struct stats *stats, const char *backend) {
    printf("renderer: %s\nbackend: %s\n", gpu_driver_name(), backend);
    printf("size: %dx%d\nsamples: %d\n", stats->width, stats->height, gpu_samples());
    printf("frames: %" PRIu64 "\n", stats->frames);
    if (stats->frames == 0) {
        return;
    }
    printf("first frame: %.2f ms\n", 1000 * stats->first);
    if (stats->frames > 1) {
        const double mean = stats->later / (double)(stats->frames - 1);
        printf("frame time: %.2f ms mean, %.2f least, %.2f most (%.1f frames a second)\n",
               1000 * mean, 1000 * stats->quickest, 1000 * stats->slowest, 1 / mean);
    }
    printf("draw calls: %u most\n", stats->most.draw_calls);
    printf("triangles: %u most, %" PRIu64 " mean\n", stats->most.triangles,
           stats->triangles / stats->frames);
}
