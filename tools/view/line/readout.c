#include "view/line/line.h"

static void add_wheel(struct view_panel *panel, const char *name, const struct line_drive *drive,
                      uint32_t axle) {
    const trundle_point3 centre = drive->bodies[0].wheels[2 * axle].centre;
    const bool on_wall = drive->wheels[axle].on_wall;
    panel_add(panel, name, on_wall ? panel_amber : panel_bright, "%10s %10s%s",
              job_x_text(drive->job, centre.x).text, job_y_text(drive->job, centre.y).text,
              on_wall ? " wall" : "");
}

static void add_least(struct view_panel *panel, const char *name, const struct line_world *line,
                      const struct scraped_way *way) {
    if (way->found) {
        panel_add(panel, name,
                  way->least_clearance < 0 || way->is_blocked ? panel_red : panel_bright,
                  "%9.4f  %s%s", job_length_shown(&line->job, way->least_clearance),
                  line->job.unit->name, way->is_blocked ? " blocked" : "");
    } else {
        panel_add(panel, name, panel_dim, "%10s", line->search.thread ? "searching" : "unknown");
    }
}

/* The controls come first, so that they keep their places as rows come and go. */
void line_describe(const struct viewer *viewer, struct view_panel *panel) {
    const struct line_world *line = viewer->line;
    const struct job *job = &line->job;
    const struct line_drive *drive = &line->drive;
    const vec3s forward = drive->bodies[0].forward;
    panel->digits = 10;
    line_add_controls(line, panel);
    add_wheel(panel, "rear x y", drive, REAR_AXLE);
    add_wheel(panel, "front x y", drive, FRONT_AXLE);
    panel_add_angle(panel, "pitch", atan2f(forward.y, forward.x), false);
    panel_add_length(panel, "rolled", drive->rolled[REAR_AXLE], job->unit, false);
    panel_add(panel, "speed", panel_bright, "%10.2f %s/s%s", job_length_shown(job, viewer->speed),
              job->unit->name, viewer->paused ? " paused" : "");
    panel_add(panel, "rounds", panel_bright, "%10u %s", drive->pose.rounds,
              job->request.solver == SOLVER_BISECT ? "bisect" : "fast");
    if (job->scene->ground.waves != NULL && job->scene->ground.count > 0) {
        panel_add_length(panel, "wave", job->scene->ground.waves[0].amplitude, job->unit, false);
    }
    if (drive->gap.clearance != Q16_MAX) {
        panel_add_length(panel, "clearance", drive->gap.clearance, job->unit,
                         drive->gap.clearance < 0);
        add_least(panel, "least", line, &line->scrapes.ways[SWEEP_FORWARD]);
        add_least(panel, "if turned", line, &line->scrapes.ways[SWEEP_BACKWARD]);
    }
    if (line->edits.log.length > 0 || line->edits.has_pick) {
        panel_add_row(
            panel, (struct panel_row){
                       .buttons = {{"delete", DISPLAY_KEY_DELETE}, {"undo", 'z'}, {"save", 'e'}}});
    }
}

static struct number_text metres_text(trundle_q48 length) {
    return wide_text(length, unit_metre);
}

/* A formula is followed only round the positions that were given, so those are kept. */
void line_print(struct viewer *viewer) {
    const struct line_world *line = viewer->line;
    const struct job *job = &line->job;
    const struct request *request = &job->request;
    const trundle_ground *ground = &job->scene->ground;
    const trundle_vehicle *vehicle = &job->scene->vehicle;
    const char *saved = line->edits.saved.text;
    const bool other_ground = saved[0] != '\0' || job->ground_name != line->given.ground_name;
    const bool other_rig = job->rig != line->given.rig;
    const bool keeps_ends =
        !other_ground && (request->formula != NULL || request->from.given || request->to.given);
    const uint32_t changed = (other_ground ? TRUNDLE_FOR_SITE | TRUNDLE_FOR_POSITIONS : 0U) |
                             (other_rig ? TRUNDLE_FOR_RIG : 0U);
    settings_print_given(viewer->settings, changed,
                         keeps_ends ? "radius front-radius wheelbase wave solver"
                                    : "radius front-radius wheelbase wave solver at by");
    if (other_ground && job_has_profile(job)) {
        printf("--profile %s ", saved[0] != '\0' ? saved : request->profile);
    }
    if (other_rig) {
        printf("--vehicle %s ", line->example_name);
    }
    if (line->edits.log.length > 0 && saved[0] == '\0') {
        viewer->notice = phrase("that line lacks the edits: press E to save them, then Enter");
    }
    printf("--%s %s --radius %s --wheelbase %s", keeps_ends ? "start" : "at",
           metres_text(line->drive.pose.rear.centre.x + job->origin_x * Q16_ONE).text,
           metres_text(vehicle->radius).text, metres_text(vehicle->wheelbase).text);
    if (vehicle->front_radius != 0) {
        printf(" --front-radius %s", metres_text(trundle_front_radius(vehicle)).text);
    }
    for (uint32_t i = 0; ground->waves != NULL && i < ground->count; i++) {
        const trundle_wave *wave = &ground->waves[i];
        printf(" --wave %s,%s,%s", metres_text(wave->amplitude).text,
               metres_text(wave->wavenumber).text, metres_text(wave->phase).text);
    }
    if (viewer->round > 0) {
        printf(" --round %u", viewer->round);
    }
    printf("%s%s%s", request->solver == SOLVER_BISECT ? " --solver bisect" : "",
           viewer->shows_construction ? " --construction" : "",
           viewer->shows_ghost ? " --ghost" : "");
}
