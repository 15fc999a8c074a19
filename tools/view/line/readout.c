#include "view/line/line.h"

#include <string.h>

static struct panel_row *add_length(struct view_panel *panel, const char *name,
                                    const struct job *job, trundle_q48 length) {
    return panel_add(panel, name, "%10s %s", job_length_text(job, length).text, job->unit->name);
}

static void add_wheel(struct view_panel *panel, const char *name, const struct line_drive *drive,
                      uint32_t axle) {
    const trundle_wheel *wheel = drive_wheel(drive, axle);
    const trundle_point3 linked = drive->linked.car.pose.wheels[2 * axle].centre;
    const trundle_point centre =
        drive->has_linkage ? (trundle_point){linked.x, linked.y} : wheel->centre;
    panel_add(panel, name, "%10s %10s%s", job_x_text(drive->job, centre.x).text,
              job_y_text(drive->job, centre.y).text, wheel->on_wall ? " wall" : "")
        ->colour = wheel->on_wall ? panel_amber : panel_bright;
}

static void add_clearance(struct view_panel *panel, const struct line_world *line) {
    static const char *const names[] = {"least", "if turned"};
    const struct job *job = &line->job;
    trundle_gap gap;
    if (!drive_clearance(&line->drive, &gap)) {
        return;
    }
    add_length(panel, "clearance", job, gap.clearance)->colour =
        gap.clearance < 0 ? panel_red : panel_bright;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct scraped_way *way = &line->scrapes.known.ways[i];
        if (way->found) {
            panel_add(panel, names[i], "%9.4f  %s", job_length_shown(job, way->least_clearance),
                      job->unit->name)
                ->colour = way->least_clearance < 0 ? panel_red : panel_bright;
        } else {
            panel_add(panel, names[i], "%10s",
                      line->scrapes.worker.running ? "searching" : "unknown")
                ->colour = panel_dim;
        }
    }
}

/* A long name keeps its end. */
static void add_chooser(struct view_panel *panel, const char *name, const char *choice,
                        int32_t back, int32_t on) {
    enum { LETTERS = 14 };
    const size_t length = strlen(choice);
    struct panel_row *row = length <= LETTERS
                                ? panel_add(panel, name, "%s", choice)
                                : panel_add(panel, name, "..%s", choice + length - LETTERS + 2);
    row->buttons[0] = (struct panel_button){"<", back};
    row->buttons[1] = (struct panel_button){">", on};
}

/* The controls come first, so that they keep their places as rows come and go. */
static void add_controls(struct view_panel *panel, const struct line_world *line) {
    const struct job *job = &line->job;
    add_chooser(panel, "ground", job->ground_name, 'i', 'o');
    add_chooser(panel, "vehicle", job->rig->name, 'l', 'm');
    add_length(panel, "radius", job, job->scene->vehicle.radius);
    panel_add_slider(panel, SLIDER_RADIUS, line_slider_share(line, SLIDER_RADIUS));
    add_length(panel, "wheelbase", job, job->scene->vehicle.wheelbase);
    panel_add_slider(panel, SLIDER_WHEELBASE, line_slider_share(line, SLIDER_WHEELBASE));
}

void line_describe(const struct viewer *viewer, struct view_panel *panel) {
    const struct line_world *line = viewer->line;
    const struct job *job = &line->job;
    const struct line_drive *drive = &line->drive;
    add_controls(panel, line);
    add_wheel(panel, "rear x y", drive, REAR_AXLE);
    add_wheel(panel, "front x y", drive, FRONT_AXLE);
    const q16 pitch =
        drive->has_linkage ? drive->linked.car.pose.pitch : trundle_pitch(&drive->pose);
    panel_add(panel, "pitch", "%10.2f deg", (double)glm_deg(to_metres(pitch)));
    add_length(panel, "rolled", job, drive->rolled[REAR_AXLE]);
    panel_add(panel, "speed", "%10.2f %s/s%s", job_length_shown(job, viewer->speed),
              job->unit->name, viewer->paused ? " paused" : "");
    panel_add(panel, "rounds", "%10u %s", drive->pose.rounds,
              job->request.solver == SOLVER_BISECT ? "bisect" : "fast");
    if (job->scene->ground.waves != NULL && job->scene->ground.count > 0) {
        add_length(panel, "wave", job, job->scene->ground.waves[0].amplitude);
    }
    add_clearance(panel, line);
    if (line->edits.count > 0 || line->edits.has_pick) {
        panel_add_buttons(panel, (struct panel_button[BUTTONS_A_ROW]){
                                     {"delete", DISPLAY_KEY_DELETE}, {"undo", 'z'}, {"save", 'e'}});
    }
}

/* A formula is followed only round the positions that were given, so those are kept. */
void line_print(struct viewer *viewer) {
    const struct line_world *line = viewer->line;
    const struct job *job = &line->job;
    const struct request *request = &job->request;
    const trundle_ground *ground = &job->scene->ground;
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
        printf("--vehicle %s ", line->vehicle_name);
    }
    if (line->edits.count > 0 && saved[0] == '\0') {
        viewer->notice = phrase("that line lacks the edits: press E to save them, then Enter");
    }
    printf("--%s %s --radius %s --wheelbase %s", keeps_ends ? "start" : "at",
           wide_text(line->drive.pose.rear.centre.x + job->origin_x * Q16_ONE, unit_metre).text,
           wide_text(job->scene->vehicle.radius, unit_metre).text,
           wide_text(job->scene->vehicle.wheelbase, unit_metre).text);
    if (job->scene->vehicle.front_radius != 0) {
        printf(" --front-radius %s",
               wide_text(trundle_front_radius(&job->scene->vehicle), unit_metre).text);
    }
    for (uint32_t i = 0; ground->waves != NULL && i < ground->count; i++) {
        const trundle_wave *wave = &ground->waves[i];
        printf(" --wave %s,%s,%s", wide_text(wave->amplitude, unit_metre).text,
               wide_text(wave->wavenumber, unit_metre).text,
               wide_text(wave->phase, unit_metre).text);
    }
    if (viewer->round > 0) {
        printf(" --round %u", viewer->round);
    }
    printf("%s%s%s", request->solver == SOLVER_BISECT ? " --solver bisect" : "",
           line->shows_construction ? " --construction" : "", line->shows_ghost ? " --ghost" : "");
}

/* The wheel that is drawn on a knife edge is only decoration, so a still picture says so. */
void line_label_contacts(const struct line_world *line, const struct pen *pen) {
    const struct job *job = &line->job;
    const struct viewer *viewer = line->viewer;
    bool explained = !viewer->paused;
    trundle_gap gap;
    if (drive_clearance(&line->drive, &gap) && gap.clearance < 0) {
        pen_scrape(pen, pen_place(pen, gap.on_ground),
                   job_length_text(job, -(int64_t)gap.clearance).text, job->unit->name);
    }
    for (uint32_t axle = 0; axle < TRAILER_AXLE + line->train->count; axle++) {
        const vec2s point = pen_place(pen, drive_wheel(&line->drive, axle)->contact);
        if (drive_path(&line->drive, axle).radius == 0 && !line->shows_construction &&
            !line->drive.has_linkage) {
            if (!explained) {
                pen_label(pen, point, xy(0, 5), "only this point of the wheel is checked", ink);
            }
            pen_dot(pen, point, colour_contact);
            explained = true;
        }
    }
}
