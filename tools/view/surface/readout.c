#include "view/surface/surface.h"

/* It is red past its limit, and left out if the vehicle has no such angle. */
static void add_angle(struct view_panel *panel, const struct ride *ride, const char *name,
                      enum passage_angle angle, double sign) {
    const struct passage_pose pose = ride_pose(ride);
    const double size = passage_angle(&ride->rules->passage, &pose, 0, angle);
    if (isfinite(size)) {
        panel_add_angle(panel, name, sign < 0 ? -size : size, size > ride->rules->limits[0][angle]);
    }
}

/* It is red below the least, and left out if it is not finite. */
static void add_gap(struct view_panel *panel, const struct surface_world *self, const char *name,
                    double metres, double least) {
    if (isfinite(metres)) {
        panel_add_length(panel, name, llround(metres * Q16_ONE), self->job.surface.elevation_unit,
                         metres < least);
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
    const struct ride *ride = &self->now.at.ride;
    const trundle_surface_pose *pose = &ride->drive.car.pose;
    const trundle_placement *at = &pose->placement;
    const char *unit = surface_coordinate_unit(surface);
    panel_add_figure(panel, "east", surface_east_text(surface, at->x, at->z).text, unit, false);
    panel_add_figure(panel, "north", surface_north_text(surface, at->x, at->z).text, unit, false);
    panel_add_figure(panel, "elevation", surface_elevation_text(surface, pose->body.axle.y).text,
                     surface->elevation_unit->name, false);
    panel_add_angle(panel, "heading", heading_of(self), false);
    panel_add_angle(panel, "steer", metres_of(at->steer), false);
    add_angle(panel, ride, "pitch", PASSAGE_PITCH, pose->pitch);
    panel_add_angle(panel, "roll", metres_of(pose->roll), false);
    add_angle(panel, ride, "tilt", PASSAGE_TILT, 1);
    add_angle(panel, ride, "twist", PASSAGE_TWIST, pose->twist);
    add_angle(panel, ride, "rocker", PASSAGE_ROCKER, pose->rocker);
    add_angle(panel, ride, "bogies", PASSAGE_BOGIE, 1);
    add_angle(panel, ride, "tip margin", PASSAGE_TIPPING, -1);
    q16 step = 0;
    bool too_high = false;
    for (uint32_t i = 0; i < pose->wheel_count; i++) {
        step = MAX(step, pose->wheels[i].step);
        too_high |= metres_of(pose->wheels[i].step) > self->rules.max_steps[0][i];
    }
    panel_add_length(panel, "step", step, surface->elevation_unit, too_high);
}

void surface_describe(const struct viewer *viewer, struct view_panel *panel) {
    const struct surface_world *self = viewer->surface;
    const struct loaded_surface *surface = &self->job.surface;
    const struct standpoint *at = &self->now.at;
    panel->digits = 13;
    add_pose(panel, self);
    add_gap(panel, self, "clearance", at->gap.clearance, 0);
    if (at->gap.status == TRUNDLE_OFF_SURFACE) {
        panel_add(panel, "clearance", panel_amber, "%13s", "off the map");
    }
    add_gap(panel, self, self->replays ? "least" : "least yet", self->now.least, 0);
    add_gap(panel, self, "to a wall", ride_gap(&at->ride, PASSAGE_BESIDE).clearance,
            self->rules.margins[PASSAGE_BESIDE]);
    if (self->replays) {
        const double along =
            surface_length_shown(surface, course_at(at->course, at->progress).distance);
        panel_add(panel, "along", panel_bright, "%13.2f %s", along, surface->unit->name);
    }
    panel_add(panel, "speed", panel_bright, "%13.2f %s/s",
              surface_length_shown(surface, viewer->speed), surface->unit->name);
    panel_add(panel, "contours", panel_bright, "%13g %s",
              self->interval / unit_in_metres(surface->elevation_unit),
              surface->elevation_unit->name);
    drape_describe(&self->drape, panel);
    if (!viewer->recording) {
        panel_add(panel, NULL, panel_amber, "%s",
                  self->replays ? "Up and Down move on the path"
                                : "arrows drive; click to go there");
    }
}

void surface_print(struct viewer *viewer) {
    const struct surface_world *self = viewer->surface;
    const struct loaded_surface *surface = &self->job.surface;
    const struct standpoint *now = &self->now.at;
    const trundle_placement *at = &now->ride.drive.car.pose.placement;
    settings_print_given(viewer->settings, 0, "at heading steer");
    if (self->replays) {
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
