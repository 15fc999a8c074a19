#include "view/line/line.h"

#include "options/output.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

void edit_move_point(struct line_world *line, uint32_t index, trundle_point to) {
    trundle_ground ground = line->job.scene->ground;
    trundle_point *points = calloc(ground.count, sizeof *points);
    if (points == NULL) {
        viewer_say(line->base.viewer, "out of memory");
        return;
    }
    memcpy(points, ground.points, ground.count * sizeof *points);
    to.x = index > 0 ? MAX(to.x, points[index - 1].x) : to.x;
    to.x = index + 1 < ground.count ? MIN(to.x, points[index + 1].x) : to.x;
    points[index] = to;
    ground.points = points;
    if (!line_change_scene(line, &ground, &line->job.scene->vehicle)) {
        free(points);
        return;
    }
    free(line->edited);
    line->edited = points;
    viewer_say(line->base.viewer, "point %u is at %s, %s; E saves the ground", index + 1,
               job_x_text(&line->job, to.x).text, job_y_text(&line->job, to.y).text);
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
    } else if (write_points(&line->job, name.text)) {
        viewer_say(viewer, "saved as %s", name.text);
        print_whole_path(&name);
    } else {
        viewer_say(viewer, "%s could not be written; the terminal says why", name.text);
    }
}
