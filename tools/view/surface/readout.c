#include "view/surface/surface.h"

/* Those on the far side are faint, since they are seen through the body. */
static void mark_contacts(struct pen *pen, const trundle_wheel3 *wheels, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const vec3s eye = pen->view->eye;
        const bool near = glms_vec3_distance(eye, lens_local(pen->view, wheels[i].centre)) <=
                          glms_vec3_distance(eye, lens_local(pen->view, wheels[i ^ 1U].centre));
        pen_dot(pen, pen_move_to(pen, wheels[i].contact),
                colour_with_alpha(colour_contact, near ? UINT8_MAX : 110));
    }
}

static struct number_text length_text(const struct loaded_surface *surface, double metres) {
    return wide_text(nearest_q16(metres), surface->elevation_unit);
}

void surface_annotate(const struct viewer *viewer, struct pen *pen) {
    const struct surface_world *self = viewer->surface;
    const struct loaded_surface *surface = &self->job.surface;
    const trundle_surface_train_drive *drive = &self->now.at.ride.drive;
    const struct passage_gap *gap = &self->now.gap;
    mark_contacts(pen, drive->car.pose.wheels, drive->car.pose.wheel_count);
    for (uint32_t i = 0; i < self->job.surface_train.count; i++) {
        mark_contacts(pen, drive->trailers[i].wheels, drive->trailers[i].wheel_count);
    }
    if (gap->clearance < 0) {
        const trundle_point3 at = {nearest_q16(gap->on_site.x), nearest_q16(gap->on_site.y),
                                   nearest_q16(gap->on_site.z)};
        pen_scrape(pen, pen_move_to(pen, at), length_text(surface, -gap->clearance).text,
                   surface->elevation_unit->name);
    }
    plan_annotate(self, pen);
}

/* It is red past its limit, and left out if the vehicle has no such angle. */
static void add_angle(struct view_panel *panel, const struct surface_world *self, const char *name,
                      enum passage_angle angle, double sign) {
    const double size = ride_angle(&self->now.at.ride, angle);
    if (isfinite(size)) {
        panel_add(panel, name, "%13.2f deg", size * copysign(180 / M_PI, sign))->colour =
            size > self->rules.limits[0][angle] ? panel_red : panel_bright;
    }
}

/* It is left out if it is not finite. */
static void add_length(struct view_panel *panel, const struct surface_world *self, const char *name,
                       double metres, bool is_bad) {
    const struct loaded_surface *surface = &self->job.surface;
    if (isfinite(metres)) {
        panel_add(panel, name, "%13s %s", length_text(surface, metres).text,
                  surface->elevation_unit->name)
            ->colour = is_bad ? panel_red : panel_bright;
    }
}

/* As a user gives it. */
static double heading_of(const struct surface_world *self) {
    const struct course_pose here = ride_pose(&self->now.at.ride).plan;
    double row[2 + MAX_BODIES];
    trip_pose_row(&self->job, &here, row);
    return row[2];
}

static void add_pose(struct view_panel *panel, const struct surface_world *self) {
    const struct loaded_surface *surface = &self->job.surface;
    const trundle_surface_pose *pose = &self->now.at.ride.drive.car.pose;
    const trundle_placement *at = &pose->placement;
    const char *unit = surface_coordinate_unit(surface);
    panel_add(panel, "east", "%13s %s", surface_east_text(surface, at->x, at->z).text, unit);
    panel_add(panel, "north", "%13s %s", surface_north_text(surface, at->x, at->z).text, unit);
    panel_add(panel, "elevation", "%13s %s",
              surface_elevation_text(surface, pose->body.axle.y).text,
              surface->elevation_unit->name);
    panel_add(panel, "heading", "%13.2f deg", heading_of(self) * 180 / M_PI);
    panel_add(panel, "steer", "%13.2f deg", (double)glm_deg(to_metres(at->steer)));
    add_angle(panel, self, "pitch", PASSAGE_PITCH, pose->pitch);
    panel_add(panel, "roll", "%13.2f deg", (double)glm_deg(to_metres(pose->roll)));
    add_angle(panel, self, "tilt", PASSAGE_TILT, 1);
    add_angle(panel, self, "twist", PASSAGE_TWIST, pose->twist);
    add_angle(panel, self, "rocker", PASSAGE_ROCKER, pose->rocker);
    add_angle(panel, self, "bogies", PASSAGE_BOGIE, 1);
    add_angle(panel, self, "tip margin", PASSAGE_TIPPING, -1);
    double step = 0;
    bool too_high = false;
    for (uint32_t i = 0; i < pose->wheel_count; i++) {
        step = fmax(step, metres_of(pose->wheels[i].step));
        too_high |= metres_of(pose->wheels[i].step) > self->rules.max_steps[0][i];
    }
    add_length(panel, self, "step", step, too_high);
}

void surface_describe(const struct viewer *viewer, struct view_panel *panel) {
    const struct surface_world *self = viewer->surface;
    const struct loaded_surface *surface = &self->job.surface;
    const struct journey *now = &self->now;
    const double beside = ride_gap(&now->at.ride, PASSAGE_BESIDE).clearance;
    const char *unit = surface->unit->name;
    add_pose(panel, self);
    add_length(panel, self, "clearance", now->gap.clearance, now->gap.clearance < 0);
    if (now->gap.status == TRUNDLE_OFF_SURFACE) {
        panel_add(panel, "clearance", "%13s", "off the map")->colour = panel_amber;
    }
    add_length(panel, self, surface_replays(self) ? "least" : "least yet", now->least,
               now->least < 0);
    add_length(panel, self, "to a wall", beside, beside < self->rules.margins[PASSAGE_BESIDE]);
    if (surface_replays(self)) {
        const double along = course_at(now->at.course, now->at.progress).distance;
        panel_add(panel, "along", "%13.2f %s", surface_length_shown(surface, along), unit);
    }
    panel_add(panel, "speed", "%13.2f %s/s", surface_length_shown(surface, viewer->speed), unit);
    panel_add(panel, "contours", "%13g %s",
              self->interval / unit_in_metres(surface->elevation_unit),
              surface->elevation_unit->name);
    drape_describe(&self->drape, panel);
    if (!viewer->recording) {
        panel_add(panel, "",
                  surface_replays(self) ? "Up and Down move on the path"
                                        : "arrows drive; click to go there")
            ->colour = panel_amber;
    }
}

void surface_print(struct viewer *viewer) {
    const struct surface_world *self = viewer->surface;
    const struct loaded_surface *surface = &self->job.surface;
    const struct standpoint *now = &self->now.at;
    const trundle_placement *at = &now->ride.drive.car.pose.placement;
    settings_print_given(viewer->settings, 0, "at heading steer");
    if (surface_replays(self)) {
        printf("--along %.5fm", course_at(now->course, now->progress).distance);
    } else {
        const struct vector own = surface_to_own(surface, metres_of(at->x), metres_of(at->z));
        const bool in_degrees = surface->file.system.is_in_degrees;
        printf(in_degrees ? "--at %.10f,%.10f" : "--at %.5fm,%.5fm", own.x, own.y);
        printf(" --heading %.5f --steer %.5f", heading_of(self), metres_of(at->steer));
        const struct course_pose here = ride_pose(&now->ride).plan;
        for (uint32_t i = 0; i < self->job.surface_train.count; i++) {
            printf(" --articulation %.5f",
                   remainder(here.headings[i + 1] - here.headings[i], 2 * M_PI));
        }
    }
}
