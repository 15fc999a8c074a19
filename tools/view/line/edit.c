#include "view/line/line.h"

#include "options/output.h"

#include <stdlib.h>
#include <string.h>

/* Makes the change, with `point` as what it adds. */
static bool splice(struct line_world *line, struct line_edit edit, trundle_point point) {
    struct line_edits *edits = &line->edits;
    trundle_ground ground = line->job.scene->ground;
    const uint32_t after = edit.index + edit.removed;
    trundle_point *points = calloc(ground.count + 1, sizeof *points);
    if (points == NULL || !ARRAY_RESERVE(edits->log, edits->capacity, edits->count + 1)) {
        viewer_say(line->base.viewer, "out of memory");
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
    viewer_say(line->base.viewer, "point %u %s at %s, %s; Z undoes, and E saves", edit.index + 1,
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
        viewer_say(line->base.viewer, "click one of a profile's points first, from the side");
    } else if (ground->count <= 2) {
        viewer_say(line->base.viewer, "a profile needs two points");
    } else {
        const trundle_point point = ground->points[line->edits.picked];
        line->edits.goes_on = false;
        make_edit(line, (struct line_edit){line->edits.picked, 1, 0, point}, point);
    }
}

void edit_undo(struct line_world *line) {
    struct line_edits *edits = &line->edits;
    if (edits->count == 0) {
        viewer_say(line->base.viewer, "there is no edit to undo");
        return;
    }
    const struct line_edit last = edits->log[edits->count - 1];
    edits->count -=
        splice(line, (struct line_edit){last.index, last.added, last.removed, last.old}, last.old);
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
        struct number_text tried;
        struct decimal read;
        (void)snprintf(tried.text, sizeof tried.text, "%.*f", decimals,
                       metres_of(length) / unit_in_metres(unit));
        if (decimal_scan(tried.text, unit, &read) != NULL && decimal_to_wide(read) == length) {
            return tried;
        }
    }
    return wide_text(length, unit);
}

static bool write_points(const struct job *job, const char *path) {
    const trundle_ground *ground = &job->scene->ground;
    struct output output;
    if (!output_open(&output, path)) {
        return false;
    }
    fprintf(output.stream, "Station (%s),Elevation (%s)\n", job->unit->name, job->unit->name);
    for (uint32_t i = 0; i < ground->count; i++) {
        const trundle_point point = ground->points[i];
        fprintf(output.stream, "%s,%s\n",
                shortest_text(point.x + job->origin_x * Q16_ONE, job->unit).text,
                shortest_text(point.y + job->origin_y * Q16_ONE, job->unit).text);
    }
    return output_commit(&output);
}

void edit_save(struct line_world *line) {
    struct viewer *viewer = line->base.viewer;
    const struct file_name name = unused_name("ground", "csv");
    if (!job_has_profile(&line->job)) {
        viewer_say(viewer, "only a profile has points to save; Enter prints these waves");
    } else if (viewer_saved(viewer, &name, write_points(&line->job, name.text))) {
        line->edits.saved = name;
    }
}
