#include "view/world.h"

#include "options/message.h"

static const struct rgba notice_green = {0, 96, 40, 255};

struct lens world_view(const struct world *world, struct display_size size) {
    const struct camera_subject subject = world->kind->subject(world);
    struct lens view = {.width = size.width, .height = size.height};
    camera_aim(&world->viewer->camera, &subject, &view);
    return view;
}

static void draw_panel(const struct world *world, const struct pen *pen) {
    struct viewer *viewer = world->viewer;
    struct panel *panel = &viewer->panel;
    world->kind->describe(world, panel);
    if (!viewer->recording && viewer->stats.frames > 0) {
        panel_add(panel, "frame", "%10.1f ms", 1000 * viewer->stats.recent)->colour = panel_dim;
    }
    panel_add_buttons(
        panel, (struct panel_button[BUTTONS_A_ROW]){{viewer->paused ? "drive" : "pause", ' '},
                                                    {"reset", DISPLAY_KEY_BACKSPACE},
                                                    {"K: keys", 'k'}});
    panel_draw(panel, pen);
}

static void annotate(const struct world *world, const struct lens *view, struct display_size size) {
    struct viewer *viewer = world->viewer;
    struct pen pen = pen_for(viewer->flat, view, size.scale);
    world->kind->annotate(world, &pen);
    viewer->panel.row_count = viewer->panel.spot_count = 0;
    if (viewer->shows_panel) {
        draw_panel(world, &pen);
    }
    if (viewer->shows_keys) {
        panel_draw_keys(world->kind->keys, &pen);
    }
    pen_caption(&pen, viewer->notice, notice_green);
    if (size.lacks_pointer && viewer->pointer_moved) {
        pen_pointer(&pen, viewer->pointer);
    }
}

bool world_show(struct world *world, struct display_size size, double started,
                struct rgba *pixels) {
    struct viewer *viewer = world->viewer;
    struct render_frame frame = {.view = world_view(world, size)};
    world->kind->compose(world, &frame);
    annotate(world, &frame.view, size);
    viewer->device.cost = (struct gpu_cost){0};
    render_draw(viewer->painter, &frame);
    overlay_draw(viewer->flat, &viewer->device, size.width, size.height);
    if (pixels != NULL && !gpu_read_pixels(size.width, size.height, pixels)) {
        return fail("the graphics driver failed to draw the picture; try a smaller --size");
    }
    struct display_error error;
    if (!display_present(viewer->screen, &error)) {
        return fail("%s", error.text);
    }
    stats_add(&viewer->stats, &frame.view, viewer->device.cost, stats_clock() - started);
    return true;
}
