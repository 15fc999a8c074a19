#include "view/line/line.h"

#include <stdlib.h>
#include <string.h>

/* Makes the change, with `point` as what it adds. */
static bool splice(struct line_world *line, struct line_edit edit, trundle_point point) {
    struct line_edits *edits = &line->edits;
    trundle_ground ground = line->job.scene->ground;
    const uint32_t after = edit.index + edit.removed;
    trundle_point *points = calloc(ground.count + 1, sizeof *points);
    if (points == NULL || !ARRAY_RESERVE(edits->log, edits->capacity, edits->count + 1)) {
        line->viewer->notice = phrase("out of memory");
        free(points);
        return false;
    }
    memcpy(points, ground.points, edit.index * sizeof *points);
    points[edit.index] = point;
    memcpy(points + edit.index + edit.added, ground.points + after,
           (ground.count - after) * sizeof *points);
    ground.points = points;
    ground.count += edit.added - edit.removed;
    if (!line_change_scene(line, &ground, &line->job.scene->vehicle)) {
        free(points);
        return false;
    }
    free(edits->points);
    edits->points = points;
    edits->has_pick = edit.added > 0;
    edits->picked = edit.index;
    edits->saved.text[0] = '\0';
    return true;
}

static void make_edit(struct line_world *line, struct line_edit edit, trundle_point point) {
    struct line_edits *edits = &line->edits;
    if (!splice(line, edit, point)) {
        return;
    }
    if (!edits->goes_on) {
        edits->log[edits->count++] = edit;
    }
    edits->goes_on = true;
    line->viewer->notice =
        phrase("point %u %s at %s, %s; Z undoes, and E saves", edit.index + 1,
               edit.added > 0 ? "is" : "was", job_x_text(&line->job, point.x).text,
               job_y_text(&line->job, point.y).text);
}

void edit_move(struct line_world *line, trundle_point to) {
    const trundle_ground *ground = &line->job.scene->ground;
    const uint32_t index = line->edits.picked;
    to.x = index > 0 ? MAX(to.x, ground->points[index - 1].x) : to.x;
    to.x = index + 1 < ground->count ? MIN(to.x, ground->points[index + 1].x) : to.x;
    make_edit(line, (struct line_edit){index, 1, 1, ground->points[index]}, to);
}

void edit_add(struct line_world *line, uint32_t index, trundle_point point) {
    line->edits.goes_on = false;
    make_edit(line, (struct line_edit){.index = index, .added = 1}, point);
}

void edit_delete(struct line_world *line) {
    const trundle_ground *ground = &line->job.scene->ground;
    if (!line->edits.has_pick) {
        line->viewer->notice = phrase("click one of a profile's points first, from the side");
    } else if (ground->count <= 2) {
        line->viewer->notice = phrase("a profile needs two points");
    } else {
        const trundle_point point = ground->points[line->edits.picked];
        line->edits.goes_on = false;
        make_edit(line, (struct line_edit){line->edits.picked, 1, 0, point}, point);
    }
}

void edit_undo(struct viewer *viewer) {
    struct line_edits *edits = &viewer->line->edits;
    if (edits->count == 0) {
        viewer->notice = phrase("there is no edit to undo");
        return;
    }
    const struct line_edit last = edits->log[edits->count - 1];
    edits->count -= splice(
        viewer->line, (struct line_edit){last.index, last.added, last.removed, last.old}, last.old);
}

void edit_forget(struct line_edits *edits) {
    free(edits->points);
    free(edits->log);
    *edits = (struct line_edits){0};
}

/* With as few decimals as read back to the same value, so that 12.4 is not saved as 12.39999. */
static struct number_text shortest_text(trundle_q48 length, const struct unit *unit) {
    enum { MOST_DECIMALS = 4 };
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        const struct number_text tried =
            fixed_text(metres_of(length) / unit_in_metres(unit), decimals);
        struct decimal read;
        if (decimal_scan(tried.text, unit, &read) != NULL && decimal_to_wide(read) == length) {
            return tried;
        }
    }
    return wide_text(length, unit);
}

static bool write_points(const struct viewer *viewer, FILE *out) {
    const struct job *job = &viewer->line->job;
    const trundle_ground *ground = &job->scene->ground;
    fprintf(out, "Station (%s),Elevation (%s)\n", job->unit->name, job->unit->name);
    for (const trundle_point *point = ground->points; point < ground->points + ground->count;
         point++) {
        fprintf(out, "%s,%s\n", shortest_text(point->x + job->origin_x * Q16_ONE, job->unit).text,
                shortest_text(point->y + job->origin_y * Q16_ONE, job->unit).text);
    }
    return true;
}

void edit_save(struct viewer *viewer) {
    if (job_has_profile(&viewer->line->job)) {
        viewer->line->edits.saved = viewer_save(viewer, "ground", write_points);
    } else {
        viewer->notice = phrase("only a profile has points to save; Enter prints these waves");
    }
}
