#include "view/viewer.h"

#include "options/message.h"

#include <string.h>

/* A longer gap between frames is most likely a suspended program, and counts as one second. */
#define LONGEST_FRAME 5.0
#define SLOW_FRAME 0.06

/* With nothing to draw, signals and searches are looked at this often. */
#define IDLE_SECONDS 0.1

static void advise_if_slow(const struct stats *stats) {
    if (stats->frames == 10 && stats->quickest > SLOW_FRAME && gpu_samples() > 1) {
        note("frames are slow on %s; try --no-smoothing or a smaller --size", gpu_driver_name());
    }
}

static bool is_seen(struct display_size size) {
    return size.width > 0 && size.height > 0;
}

/* Returns whether the picture changes. */
static bool take_events(struct controls *controls, struct world *world) {
    struct viewer *viewer = world->viewer;
    bool changed = false;
    for (struct display_event event; display_poll(viewer->screen, &event);) {
        if (event.type == DISPLAY_QUIT || is_seen(display_get_size(viewer->screen))) {
            changed |= controls_handle(controls, world, &event);
        }
    }
    return changed;
}

/* Nobody will say when they come up. */
static void let_go_of_keys(struct controls *controls, struct viewer *viewer) {
    memset(viewer->held, 0, sizeof viewer->held);
    viewer->stick = glms_vec2_zero();
    controls->drag = DRAG_NOTHING;
}

bool live_run(struct world *world, uint32_t frames) {
    struct viewer *viewer = world->viewer;
    struct controls controls = {0};
    struct display_size drawn = {0};
    double last = 0;
    while (!interrupted() && (frames == 0 || viewer->stats.frames < frames)) {
        const double now = stats_clock();
        /* The first frame pays for the driver's warming up, so the clock starts after it. */
        const double gap = viewer->stats.frames > 0 ? now - last : 0;
        bool changed = controls_advance(&controls, world, gap < LONGEST_FRAME ? gap : 1);
        changed |= take_events(&controls, world);
        if (controls.quit) {
            break;
        }
        changed |= world->kind->update(world, false);
        const struct display_size size = display_get_size(viewer->screen);
        changed |= frames > 0 || size.width != drawn.width || size.height != drawn.height ||
                   size.scale != drawn.scale;
        drawn = size;
        last = now;
        if (!is_seen(size)) {
            let_go_of_keys(&controls, viewer);
            display_wait(viewer->screen, IDLE_SECONDS);
        } else if (changed) {
            if (!world_show(world, size, now, NULL)) {
                return false;
            }
            last = viewer->stats.frames == 1 ? stats_clock() : now;
            advise_if_slow(&viewer->stats);
        } else if (!controls_advance(&controls, world, 0)) {
            display_wait(viewer->screen, IDLE_SECONDS);
        }
    }
    return true;
}
