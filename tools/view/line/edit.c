#include "lib/base/search.h"
#include "view/line/line.h"

enum { MOST_HANDLES = 100, HANDLES_A_HEIGHT = 50, LEAST_HANDLE_PIXELS = 8 };

static const struct rgba handle_teal = {0, 160, 170, 255};

/* At `index`, so many points are removed and so many added: 0 or 1 of each. */
struct profile_edit {
    uint32_t index, removed, added;
    trundle_point point; /* that is added */
};

/* ---- Changing and undoing ---- */

static bool splice(struct viewer *viewer, struct profile_edit edit) {
    struct profile_edits *edits = &viewer->line->edits;
    const trundle_scene *scene = viewer->line->job.scene;
    trundle_ground ground = scene->ground;
    const uint32_t after = edit.index + edit.removed;
    g_autofree trundle_point *points = g_new(trundle_point, ground.count + 1);
    memcpy(points, ground.points, edit.index * sizeof *points);
    points[edit.index] = edit.point;
    memcpy(points + edit.index + edit.added, ground.points + after,
           (ground.count - after) * sizeof *points);
    ground.points = points;
    ground.count += edit.added - edit.removed;
    if (!line_change(viewer, &ground, &scene->vehicle)) {
        return false;
    }
    g_free(edits->points);
    edits->points = g_steal_pointer(&points);
    edits->has_pick = edit.added > 0;
    edits->picked = edit.index;
    edits->saved.text[0] = '\0';
    return true;
}

/* The log takes the edit that undoes it. */
static void make_edit(struct viewer *viewer, struct profile_edit edit) {
    struct profile_edits *edits = &viewer->line->edits;
    const struct job *job = &viewer->line->job;
    const trundle_point old = job->scene->ground.points[edit.removed > 0 ? edit.index : 0];
    const struct profile_edit undoing = {edit.index, edit.added, edit.removed, old};
    if (!splice(viewer, edit)) {
        return;
    }
    if (!edits->goes_on || edit.added != edit.removed) {
        g_queue_push_head(&edits->log, g_memdup2(&undoing, sizeof undoing));
    }
    edits->goes_on = true;
    viewer->notice = phrase("point %u %s at %s, %s; Z undoes, and E saves", edit.index + 1,
                            edit.added > 0 ? "is" : "was", job_x_text(job, edit.point.x).text,
                            job_y_text(job, edit.point.y).text);
}

void edit_undo(struct viewer *viewer) {
    GQueue *log = &viewer->line->edits.log;
    if (log->length == 0) {
        viewer->notice = phrase("there is no edit to undo");
    } else if (splice(viewer, *(struct profile_edit *)g_queue_peek_head(log))) {
        g_free(g_queue_pop_head(log));
    }
}

void edit_forget(struct profile_edits *edits) {
    g_free(edits->points);
    g_queue_clear_full(&edits->log, g_free);
    *edits = (struct profile_edits){0};
}

/* ---- The mouse ---- */

static uint32_t first_point_from(const trundle_ground *ground, int64_t x) {
    return (uint32_t)points_before(ground->points, ground->count, metres_of(x));
}

static bool can_edit(const struct viewer *viewer, const struct lens *view) {
    return view->flat && viewer->shows_panel && job_has_profile(&viewer->line->job);
}

/* The points that may be dragged: those in sight, unless they crowd. Returns where they end. */
static uint32_t find_handles(const struct viewer *viewer, const struct lens *view,
                             uint32_t *first) {
    const trundle_ground *ground = &viewer->line->job.scene->ground;
    if (!can_edit(viewer, view)) {
        return *first = 0;
    }
    const int64_t middle = view->anchor.x + to_lsb(view->target.x);
    const uint32_t end = first_point_from(ground, middle + to_lsb(lens_half_width(view)));
    *first = first_point_from(ground, middle - to_lsb(lens_half_width(view)));
    return end - *first <= MOST_HANDLES ? end : *first;
}

/* Of the straight that ends at a point, or starts there. `side` is -1 or 1. */
static void label_grade(struct pen *pen, const trundle_point *point, int32_t side) {
    const struct vector leg = minus(vector_of(point[side]), vector_of(*point));
    pen_label(pen, pen_place(pen, *point), xy((float)side, 2),
              leg.x != 0 ? phrase("%+.1f %%", 100 * leg.y / leg.x + 0.0).text : "upright", ink);
}

void edit_draw_handles(const struct viewer *viewer, struct pen *pen) {
    const trundle_ground *ground = &viewer->line->job.scene->ground;
    uint32_t i = 0;
    for (const uint32_t end = find_handles(viewer, pen->view, &i); i < end; i++) {
        const bool picked = viewer->line->edits.has_pick && i == viewer->line->edits.picked;
        if (picked && i > 0) {
            label_grade(pen, &ground->points[i], -1);
        }
        if (picked && i + 1 < ground->count) {
            label_grade(pen, &ground->points[i], 1);
        }
        pen_dot(pen, pen_place(pen, ground->points[i]), picked ? panel_amber : handle_teal);
    }
}

static trundle_point pointed_at(const struct viewer *viewer, const struct lens *view) {
    const trundle_point3 at = lens_world(view, lens_sight(view, viewer->pointer).from);
    return (trundle_point){at.x, at.y};
}

static void add_point(struct viewer *viewer, trundle_point at) {
    const uint32_t index = first_point_from(&viewer->line->job.scene->ground, at.x);
    make_edit(viewer, (struct profile_edit){index, 0, 1, at});
}

/* Takes the nearest point, or failing that adds one where the pointer is on the ground's line. */
bool edit_grab(struct viewer *viewer) {
    struct profile_edits *edits = &viewer->line->edits;
    const trundle_scene *scene = viewer->line->job.scene;
    const struct lens view = viewer_lens(viewer);
    const trundle_point at = pointed_at(viewer, &view);
    const float pixels = fmaxf((float)view.height / (float)HANDLES_A_HEIGHT, LEAST_HANDLE_PIXELS);
    double nearest = pixels * 2 * view.half_height / (float)view.height;
    trundle_sample under;
    uint32_t i = 0;
    edits->has_pick = edits->goes_on = false;
    for (const uint32_t end = find_handles(viewer, &view, &i); i < end; i++) {
        const double distance = norm(minus(vector_of(scene->ground.points[i]), vector_of(at)));
        if (distance < nearest) {
            nearest = distance;
            edits->has_pick = true;
            edits->picked = i;
        }
    }
    if (!edits->has_pick && can_edit(viewer, &view) &&
        trundle_ground_at(scene, at.x, &under) == TRUNDLE_OK &&
        fabs(metres_of((int64_t)under.height - at.y)) < nearest / 2) {
        add_point(viewer, (trundle_point){at.x, under.height});
    }
    return edits->has_pick;
}

/* It stays between its neighbours. */
void edit_drag(struct viewer *viewer) {
    const trundle_ground *ground = &viewer->line->job.scene->ground;
    const uint32_t index = viewer->line->edits.picked;
    const struct lens view = viewer_lens(viewer);
    trundle_point to = pointed_at(viewer, &view);
    to.x = index > 0 ? MAX(to.x, ground->points[index - 1].x) : to.x;
    to.x = index + 1 < ground->count ? MIN(to.x, ground->points[index + 1].x) : to.x;
    if (view.flat) {
        make_edit(viewer, (struct profile_edit){index, 1, 1, to});
    }
}

void edit_add_or_delete(struct viewer *viewer, int32_t way) {
    const struct profile_edits *edits = &viewer->line->edits;
    const trundle_ground *ground = &viewer->line->job.scene->ground;
    const struct lens view = viewer_lens(viewer);
    if (way > 0 && can_edit(viewer, &view)) {
        add_point(viewer, pointed_at(viewer, &view));
    } else if (way > 0) {
        viewer->notice = phrase("points are added to a profile, from the side: press 2");
    } else if (!edits->has_pick) {
        viewer->notice = phrase("click one of a profile's points first, from the side");
    } else if (ground->count <= 2) {
        viewer->notice = phrase("a profile needs two points");
    } else {
        make_edit(viewer,
                  (struct profile_edit){edits->picked, 1, 0, ground->points[edits->picked]});
    }
}

/* ---- Saving ---- */

/* With as few decimals as read back to the same value, so that 12.4 is not saved as 12.39999. */
static struct number_text shortest_text(trundle_q48 length, const struct unit *unit) {
    for (int decimals = 0; decimals <= 4; decimals++) {
        const struct number_text tried =
            fixed_text(metres_of(length) / unit_in_metres(unit), decimals);
        struct decimal read;
        if (decimal_scan(tried.text, unit, &read) != NULL && decimal_to_wide(read) == length) {
            return tried;
        }
    }
    return wide_text(length, unit);
}

static void write_points(const struct viewer *viewer, FILE *out) {
    const struct job *job = &viewer->line->job;
    fprintf(out, "Station (%s),Elevation (%s)\n", job->unit->name, job->unit->name);
    for (uint32_t i = 0; i < job->scene->ground.count; i++) {
        const trundle_point point = job->scene->ground.points[i];
        fprintf(out, "%s,%s\n", shortest_text(point.x + job->origin_x * Q16_ONE, job->unit).text,
                shortest_text(point.y + job->origin_y * Q16_ONE, job->unit).text);
    }
}

void edit_save(struct viewer *viewer) {
    if (job_has_profile(&viewer->line->job)) {
        viewer->line->edits.saved = save_table(viewer, "ground", write_points);
    } else {
        viewer->notice = phrase("only a profile has points to save; Enter prints these waves");
    }
}
