#include "view/live.h"

#include "view/controls.h"
#include "view/interrupt.h"

#include <time.h>

/* A longer gap between frames is a suspended program, not a slow one. */
#define LONGEST_FRAME 5.0
#define SLOW_FRAME 0.06

static void advise_if_slow(const struct stats *stats) {
    if (stats->frames == 10 && stats->quickest > SLOW_FRAME && render_samples() > 1) {
        note("frames are slow on %s; try --no-smoothing or a smaller --size", render_driver_name());
    }
}

bool live_run(struct viewer *viewer, uint32_t frames) {
    struct controls controls = {0};
    double last = 0;
    while (!interrupted() && (frames == 0 || viewer->stats.frames < frames)) {
        const double now = stats_clock();
        /* The first frame pays for the driver's warming up, so the clock starts after it. */
        if (viewer->stats.frames > 1 && now - last < LONGEST_FRAME) {
            controls_advance(&controls, viewer, now - last);
        }
        last = now;
        for (struct display_event event; display_poll(viewer->screen, &event);) {
            controls_handle(&controls, viewer, &event);
        }
        if (controls.quit) {
            break;
        }
        viewer_update(viewer, false);
        const struct display_size size = display_get_size(viewer->screen);
        if (size.width == 0 || size.height == 0) {
            nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
        } else if (!viewer_show(viewer, size, now, NULL)) {
            return false;
        }
        advise_if_slow(&viewer->stats);
    }
    return true;
}
