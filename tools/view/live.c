#include "view/viewer.h"

#include <string.h>

/* A longer gap between frames is most likely a suspended program, and counts as one second. */
#define LONGEST_FRAME 5.0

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

enum live_state live_step(struct live *live) {
    struct world *world = live->world;
    struct viewer *viewer = world->viewer;
    const uint32_t frames = viewer->settings->frames;
    const double now = pace_clock(CLOCK_MONOTONIC);
    /* The first frame pays for the driver's warming up, so the clock starts after it. */
    const double gap = viewer->pace.frames > 0 ? now - live->last : 0;
    bool changed = controls_advance(&live->controls, world, gap < LONGEST_FRAME ? gap : 1);
    changed |= take_events(&live->controls, world);
    if (live->controls.quit || interrupted() || (frames > 0 && viewer->pace.frames >= frames)) {
        return LIVE_DONE;
    }
    changed |= world->kind->update(world, false);
    const struct display_size size = display_get_size(viewer->screen);
    changed |= frames > 0 || size.width != live->drawn.width || size.height != live->drawn.height ||
               size.scale != live->drawn.scale;
    live->drawn = size;
    live->last = now;
    if (!is_seen(size)) {
        let_go_of_keys(&live->controls, viewer);
        return LIVE_IDLE;
    }
    if (!changed) {
        return controls_advance(&live->controls, world, 0) ? LIVE_BUSY : LIVE_IDLE;
    }
    if (!world_show(world, size, now, NULL)) {
        return LIVE_FAILED;
    }
    live->last = viewer->pace.frames == 1 ? pace_clock(CLOCK_MONOTONIC) : now;
    return LIVE_BUSY;
}
