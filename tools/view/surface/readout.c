#include "view/surface/surface.h"

#include <stdio.h>

static const struct rgba contact_green = {0, 200, 90, 255};

/* Those on the far side are faint, since they are seen through the body. */
static void mark_contacts(struct pen *pen, const trundle_wheel3 *wheels, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const vec3s eye = pen->view->eye;
        const bool near = glms_vec3_distance(eye, lens_local(pen->view, wheels[i].centre)) <=
                          glms_vec3_distance(eye, lens_local(pen->view, wheels[i ^ 1U].centre));
        pen_dot(pen, pen_move_to(pen, wheels[i].contact),
                colour_with_alpha(contact_green, near ? UINT8_MAX : 110));
    }
}

static struct number_text length_text(const struct loaded_surface *surface, trundle_q48 length) {
    return wide_text(length, surface->elevation_unit);
}

void surface_annotate(const struct world *world, struct pen *pen) {
    const struct surface_world *self = (const struct surface_world *)world;
    const struct loaded_surface *surface = &self->job.surface;
    const struct journey *now = &self->now;
    mark_contacts(pen, now->ride.drive.car.pose.wheels, 4);
    for (uint32_t i = 0; i < self->job.surface_train.count; i++) {
        mark_contacts(pen, now->ride.drive.trailers[i].wheels, 2);
    }
    if (now->gap_status == TRUNDLE_OK && now->gap.clearance < 0) {
        pen_scrape(pen, pen_move_to(pen, now->gap.on_ground),
                   length_text(surface, -(int64_t)now->gap.clearance).text,
                   surface->elevation_unit->name);
    }
}

static void add_angle(struct panel *panel, const char *name, q16 angle, struct given_angle limit) {
    const bool past = limit.given && fabs(metres_of(angle)) > limit.radians;
    panel_add(panel, name, "%13.2f deg", (double)glm_deg(to_metres(angle)))->colour =
        past ? panel_red : panel_bright;
}

static void add_gap(struct panel *panel, const char *name, const struct loaded_surface *surface,
                    q16 gap) {
    panel_add(panel, name, "%13s %s", length_text(surface, gap).text, surface->elevation_unit->name)
        ->colour = gap < 0 ? panel_red : panel_bright;
}

static void add_pose(struct panel *panel, const struct surface_world *self) {
    const struct loaded_surface *surface = &self->job.surface;
    const struct vehicle_sizes *limits = &self->job.rig->vehicle.sizes;
    const trundle_surface_pose *pose = &self->now.ride.drive.car.pose;
    const struct given_angle none = {0};
    const char *unit = surface->unit->name;
    panel_add(panel, "east", "%13s %s",
              surface_east_text(surface, pose->placement.x, pose->placement.z).text, unit);
    panel_add(panel, "north", "%13s %s",
              surface_north_text(surface, pose->placement.x, pose->placement.z).text, unit);
    panel_add(panel, "elevation", "%13s %s",
              surface_elevation_text(surface, pose->body.axle.y).text,
              surface->elevation_unit->name);
    add_angle(panel, "heading", pose->placement.heading, none);
    add_angle(panel, "steer", pose->placement.steer, self->replay.given ? limits->max_steer : none);
    add_angle(panel, "pitch", pose->pitch, none);
    add_angle(panel, "roll", pose->roll, none);
    add_angle(panel, "tilt", (q16)lround(ride_tilt(&self->now.ride) * Q16_ONE), limits->max_tilt);
    add_angle(panel, "twist", pose->twist, limits->max_twist);
}

void surface_describe(const struct world *world, struct panel *panel) {
    const struct surface_world *self = (const struct surface_world *)world;
    const struct loaded_surface *surface = &self->job.surface;
    const struct journey *now = &self->now;
    const char *unit = surface->unit->name;
    add_pose(panel, self);
    if (now->gap_status == TRUNDLE_OK) {
        add_gap(panel, "clearance", surface, now->gap.clearance);
    } else if (now->gap_status != TRUNDLE_NO_UNDERSIDE) {
        panel_add(panel, "clearance", "%13s", "off the map")->colour = panel_amber;
    }
    if (now->least != Q16_MAX) {
        add_gap(panel, self->replay.given ? "least" : "least yet", surface, now->least);
    }
    if (self->replay.given) {
        panel_add(panel, "along", "%13.2f %s", surface_length_shown(surface, now->along), unit);
    }
    panel_add(panel, "speed", "%13.2f %s/s", surface_length_shown(surface, world->viewer->speed),
              unit);
    panel_add(panel, "contours", "%13g %s",
              self->interval / unit_in_metres(surface->elevation_unit),
              surface->elevation_unit->name);
    drape_describe(&self->drape, panel);
    if (!world->viewer->recording) {
        panel_add(panel, "arrows", self->replay.given ? "move on the path" : "drive and steer")
            ->colour = panel_amber;
    }
}

void surface_print(const struct world *world) {
    const struct surface_world *self = (const struct surface_world *)world;
    const trundle_placement *at = &self->now.ride.drive.car.pose.placement;
    const struct vector own =
        surface_to_own(&self->job.surface, metres_of(at->x), metres_of(at->z));
    if (self->replay.given) {
        printf("--along %.5fm", self->now.along);
    } else {
        printf("--at %.5fm,%.5fm --heading %.5f --steer %.5f", own.x, own.y,
               remainder(metres_of(at->heading), 2 * GLM_PI), metres_of(at->steer));
    }
}
