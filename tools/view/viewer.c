#include "view/viewer.h"

#include "view/construction.h"
#include "view/panel.h"

#include <stdio.h>

static float car_size(const struct viewer *viewer) {
    return render_get_extent(viewer->painter).size;
}

void viewer_scene_changed(struct viewer *viewer) {
    render_set_scene(viewer->painter, viewer->job.scene);
    (void)ghost_load(&viewer->ghost, viewer->job.scene);
    scrapes_search(&viewer->scrapes, viewer->job.scene, viewer->drive.pose.rear.centre.x,
                   car_size(viewer));
}

bool viewer_start(struct viewer *viewer, const struct settings *settings) {
    char reason[640];
    viewer->painter = render_create(reason, sizeof reason);
    if (viewer->painter == NULL) {
        return fail("%s. LIBGL_ALWAYS_SOFTWARE=1 draws without the graphics processor", reason);
    }
    if (!ghost_load(&viewer->ghost, viewer->job.scene)) {
        return false;
    }
    viewer_scene_changed(viewer);
    viewer->drive.speed =
        settings->speed.given ? decimal_to_double(settings->speed.metres) : 0.5 * car_size(viewer);
    viewer->camera = camera_from(settings);
    viewer->paused = settings->paused;
    viewer->shows_construction = settings->construction;
    viewer->shows_ghost = settings->ghost;
    viewer->shows_panel = !settings->no_panel && (settings->panel || !viewer->recording);
    viewer->wants_worst = settings->worst;
    viewer->round = settings->round;
    viewer_update(viewer, viewer->recording);
    return true;
}

void viewer_free(struct viewer *viewer) {
    scrapes_forget(&viewer->scrapes);
    ghost_free(&viewer->ghost);
    render_destroy(viewer->painter);
}

void viewer_update(struct viewer *viewer, bool wait) {
    const struct findings *known = &viewer->scrapes.known;
    if (scrapes_update(&viewer->scrapes, viewer->drive.pose.rear.centre.x, wait)) {
        render_set_scene(viewer->painter, viewer->job.scene);
        if (known->problem != NULL) {
            note("scrapes are not all marked: %s", known->problem);
        }
    }
    if (viewer->wants_worst && known->found) {
        viewer->wants_worst = false;
        (void)drive_jump(&viewer->drive, known->worst_position);
    }
}

/* Points at the place where the underside is in the ground now. */
static void annotate_scrape(const struct viewer *viewer, const struct pen *pen) {
    const struct job *job = &viewer->job;
    trundle_gap gap;
    if (trundle_clearance(job->scene, &viewer->drive.pose, &gap) != TRUNDLE_OK ||
        gap.clearance >= 0) {
        return;
    }
    char text[64];
    (void)snprintf(text, sizeof text, "scrapes by %s %s",
                   job_length_text(job, -(int64_t)gap.clearance).text, job->unit->name);
    pen_label(pen, pen_place(pen, gap.on_ground), xy(0, 2.5F), text, colour_scrape);
    pen_dot(pen, pen_place(pen, gap.on_ground), colour_scrape);
}

static void annotate(const struct viewer *viewer, const struct lens *view, float scale) {
    struct pen pen =
        pen_for(render_overlay(viewer->painter), view, &viewer->job.scene->vehicle, scale);
    if (viewer->shows_ghost) {
        ghost_annotate(&viewer->ghost, &pen);
    }
    if (viewer->shows_construction) {
        construction_draw(&viewer->drive, viewer->round, &pen);
    }
    annotate_scrape(viewer, &pen);
    if (viewer->shows_panel) {
        panel_draw(viewer, &pen);
    }
}

bool viewer_show(struct viewer *viewer, struct display_size size, double started,
                 struct rgba *pixels) {
    struct render_car ghost;
    struct render_frame frame = {.view = {.width = size.width, .height = size.height},
                                 .car = drive_car(&viewer->drive, &viewer->drive.pose),
                                 .diagram = viewer->shows_construction,
                                 .marks = viewer->scrapes.known.marks,
                                 .mark_count = viewer->scrapes.known.mark_count};
    if (viewer->shows_ghost) {
        ghost_follow(&viewer->ghost, &viewer->drive.pose);
        ghost = drive_car(&viewer->drive, &viewer->ghost.pose);
        frame.ghost = &ghost;
    }
    camera_aim(&viewer->camera, viewer->job.scene, render_get_extent(viewer->painter), &frame);
    annotate(viewer, &frame.view, size.scale);
    const struct render_cost cost = render_draw(viewer->painter, &frame);
    if (pixels != NULL && !render_read_pixels(size.width, size.height, pixels)) {
        return fail("the graphics driver failed to draw the picture; try a smaller --size");
    }
    struct display_error error;
    if (!display_present(viewer->screen, &error)) {
        return fail("%s", error.text);
    }
    stats_add(&viewer->stats, &frame.view, cost, stats_clock() - started);
    return true;
}
