#include "view/line/line.h"

#include "lib/base/search.h"

enum { MOST_HANDLES = 100, HANDLES_A_HEIGHT = 50, LEAST_HANDLE_PIXELS = 8 };

static const struct rgba handle_teal = {0, 160, 170, 255};

struct point_range {
    uint32_t first, end;
};

static uint32_t first_point_from(const trundle_ground *ground, int64_t x) {
    return (uint32_t)points_before(ground->points, ground->count, (double)x / Q16_ONE);
}

static bool can_edit(const struct line_world *line, const struct lens *view) {
    return view->flat && line->viewer->shows_panel && job_has_profile(&line->job);
}

static struct point_range handles_in(const struct line_world *line, const struct lens *view) {
    const trundle_ground *ground = &line->job.scene->ground;
    if (!can_edit(line, view)) {
        return (struct point_range){0, 0};
    }
    const int64_t middle = view->anchor.x + to_lsb(view->target.x);
    const int64_t half = to_lsb(lens_half_width(view));
    const uint32_t first = first_point_from(ground, middle - half);
    const uint32_t end = first_point_from(ground, middle + half);
    return (struct point_range){first, end - first <= MOST_HANDLES ? end : first};
}

/* Of the straight that ends at a point, or starts there. `side` is -1 or 1. */
static void label_grade(const struct pen *pen, const trundle_point *point, int32_t side) {
    const double run = (double)point[side].x - point->x;
    const double rise = (double)point[side].y - point->y;
    pen_label(pen, pen_place(pen, *point), xy((float)side, 2),
              run != 0 ? phrase("%+.1f %%", 100 * rise / run + 0.0).text : "upright", ink);
}

void line_draw_handles(const struct line_world *line, const struct pen *pen) {
    const trundle_ground *ground = &line->job.scene->ground;
    const struct point_range handles = handles_in(line, pen->view);
    for (uint32_t i = handles.first; i < handles.end; i++) {
        const bool picked = line->edits.has_pick && i == line->edits.picked;
        if (picked && i > 0) {
            label_grade(pen, &ground->points[i], -1);
        }
        if (picked && i + 1 < ground->count) {
            label_grade(pen, &ground->points[i], 1);
        }
        pen_dot(pen, pen_place(pen, ground->points[i]), picked ? panel_amber : handle_teal);
    }
}

/* In a flat view. */
static trundle_point pointed_at(const struct line_world *line, const struct lens *view) {
    const trundle_point3 at = lens_world(view, lens_sight(view, line->viewer->pointer).from);
    return (trundle_point){at.x, at.y};
}

void line_insert(struct line_world *line) {
    const struct lens view = viewer_lens(line->viewer);
    const trundle_point at = pointed_at(line, &view);
    if (can_edit(line, &view)) {
        edit_add(line, first_point_from(&line->job.scene->ground, at.x), at);
    } else {
        line->viewer->notice = phrase("points are added to a profile, from the side: press 2");
    }
}

/* Takes the nearest point, or failing that adds one where the pointer is on the ground's line. */
static bool grab_point(struct line_world *line, const struct lens *view) {
    const trundle_ground *ground = &line->job.scene->ground;
    const struct point_range handles = handles_in(line, view);
    const trundle_point at = pointed_at(line, view);
    const float pixels = fmaxf((float)view->height / (float)HANDLES_A_HEIGHT, LEAST_HANDLE_PIXELS);
    double nearest = (double)to_lsb(pixels * 2 * view->half_height / (float)view->height);
    trundle_sample under;
    line->edits.has_pick = line->edits.goes_on = false;
    for (uint32_t i = handles.first; i < handles.end; i++) {
        const trundle_point point = ground->points[i];
        const double distance = hypot((double)point.x - at.x, (double)point.y - at.y);
        if (distance < nearest) {
            nearest = distance;
            line->edits.has_pick = true;
            line->edits.picked = i;
        }
    }
    if (!line->edits.has_pick && can_edit(line, view) &&
        trundle_ground_at(line->job.scene, at.x, &under) == TRUNDLE_OK &&
        fabs((double)under.height - at.y) < nearest / 2) {
        edit_add(line, first_point_from(ground, at.x), (trundle_point){at.x, under.height});
    }
    return line->edits.has_pick;
}

bool line_grab(struct viewer *viewer) {
    struct line_world *line = viewer->line;
    const struct lens view = viewer_lens(viewer);
    line->grip.on_point = grab_point(line, &view);
    if (!line->grip.on_point) {
        const struct camera_subject subject = viewer->kind->subject(viewer);
        vec3s touched;
        if (!model_pick(&viewer->model, &view, subject.poses, lens_sight(&view, viewer->pointer),
                        &touched)) {
            return false;
        }
        line->grip.at = lens_world(&view, touched);
        line->grip.offset = (int64_t)line->drive.pose.rear.centre.x - line->grip.at.x;
    }
    viewer->paused = true;
    viewer->round = 0;
    return true;
}

/* The grip slides along x, to where the line of sight passes nearest. */
static void drag_vehicle(struct line_world *line, const struct lens *view,
                         struct sight_line sight) {
    const vec3s off = glms_vec3_sub(lens_local(view, line->grip.at), sight.from);
    const vec2s across = xy(sight.direction.y, sight.direction.z);
    const float depth = glms_vec2_dot(xy(off.y, off.z), across) / glms_vec2_norm2(across);
    const float furthest = 8 * glms_vec3_distance(view->eye, view->target);
    if (depth > 0 && depth < furthest) {
        const q16 x = lens_world(view, along(sight.from, sight.direction, depth)).x;
        if (!drive_jump(&line->drive, within_span(x + line->grip.offset))) {
            line->viewer->notice = phrase("the vehicle cannot stand there");
        }
    }
}

void line_drag(struct viewer *viewer) {
    const struct lens view = viewer_lens(viewer);
    if (!viewer->line->grip.on_point) {
        drag_vehicle(viewer->line, &view, lens_sight(&view, viewer->pointer));
    } else if (view.flat) {
        edit_move(viewer->line, pointed_at(viewer->line, &view));
    }
}
