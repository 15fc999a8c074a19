#include "view/line/line.h"

#include "lib/base/search.h"

/* In usual wheelbases: the radius runs evenly from 0, and the wheelbase by ratio either side of 1.
 */
#define MOST_RADIUS 0.75F
#define MOST_STRETCH 3.0F

enum { MOST_HANDLES = 100, HANDLES_A_HEIGHT = 50, LEAST_HANDLE_PIXELS = 8 };

static const struct rgba handle_teal = {0, 160, 170, 255};

struct point_range {
    uint32_t first, end;
};

static uint32_t first_point_from(const trundle_ground *ground, int64_t x) {
    return (uint32_t)points_before(ground->points, ground->count, (double)x / Q16_ONE);
}

static struct point_range handles_in(const struct line_world *line, const struct lens *view) {
    const trundle_ground *ground = &line->job.scene->ground;
    if (!view->flat || !line->base.viewer->shows_panel || !job_has_profile(&line->job)) {
        return (struct point_range){0, 0};
    }
    const int64_t middle = view->anchor.x + to_lsb(view->target.x);
    const int64_t half = to_lsb(lens_half_width(view));
    const uint32_t first = first_point_from(ground, middle - half);
    const uint32_t end = first_point_from(ground, middle + half);
    return (struct point_range){first, end - first <= MOST_HANDLES ? end : first};
}

void line_draw_handles(const struct line_world *line, const struct pen *pen) {
    const struct point_range handles = handles_in(line, pen->view);
    for (uint32_t i = handles.first; i < handles.end; i++) {
        pen_dot(pen, pen_place(pen, line->job.scene->ground.points[i]), handle_teal);
    }
}

static trundle_point3 in_world(const struct lens *view, vec3s local) {
    return (trundle_point3){within_span(view->anchor.x + to_lsb(local.x)),
                            within_span(view->anchor.y + to_lsb(local.y)),
                            within_span(to_lsb(local.z))};
}

static bool grab_point(struct line_world *line, const struct lens *view, vec2s at) {
    const struct point_range handles = handles_in(line, view);
    const float pixels = fmaxf((float)view->height / (float)HANDLES_A_HEIGHT, LEAST_HANDLE_PIXELS);
    float nearest = pixels * 2 * view->half_height / (float)view->height;
    line->grip.on_point = false;
    for (uint32_t i = handles.first; i < handles.end; i++) {
        const trundle_point point = line->job.scene->ground.points[i];
        const vec3s local = lens_local(view, (trundle_point3){point.x, point.y, 0});
        if (glms_vec2_distance(glms_vec2(local), at) < nearest) {
            nearest = glms_vec2_distance(glms_vec2(local), at);
            line->grip = (struct line_grip){.on_point = true, .index = i};
        }
    }
    return line->grip.on_point;
}

bool line_grab(struct world *world, const struct lens *view) {
    struct line_world *line = (struct line_world *)world;
    const struct sight_line sight = lens_sight(view, world->viewer->pointer);
    struct body_pose bodies[MOST_BODIES];
    vec3s touched;
    if (!grab_point(line, view, glms_vec2(sight.from))) {
        const uint32_t count = drive_bodies(&line->drive, bodies);
        if (!model_pick(&world->viewer->model, view, bodies, count, sight, &touched)) {
            return false;
        }
        line->grip.at = in_world(view, touched);
        line->grip.offset = (int64_t)line->drive.pose.rear.centre.x - line->grip.at.x;
    }
    world->viewer->paused = true;
    line->round = 0;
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
        const q16 x = in_world(view, along(sight.from, sight.direction, depth)).x;
        if (!drive_jump(&line->drive, within_span(x + line->grip.offset))) {
            viewer_say(line->base.viewer, "the vehicle cannot stand there");
        }
    }
}

void line_drag(struct world *world, const struct lens *view) {
    struct line_world *line = (struct line_world *)world;
    const struct sight_line sight = lens_sight(view, world->viewer->pointer);
    if (!line->grip.on_point) {
        drag_vehicle(line, view, sight);
    } else if (view->flat) {
        const trundle_point3 to = in_world(view, sight.from);
        edit_move_point(line, line->grip.index, (trundle_point){to.x, to.y});
    }
}

void line_slide(struct world *world, int32_t slider, float share) {
    struct line_world *line = (struct line_world *)world;
    const float usual = to_metres(line->usual_wheelbase);
    if (slider == SLIDER_RADIUS) {
        tune_radius(line, within_span(to_lsb(share * MOST_RADIUS * usual)));
    } else {
        tune_wheelbase(line, within_span(to_lsb(powf(MOST_STRETCH, 2 * share - 1) * usual)));
    }
}

float line_slider_share(const struct line_world *line, int32_t slider) {
    const trundle_vehicle *vehicle = &line->job.scene->vehicle;
    const float usual = to_metres(line->usual_wheelbase);
    return slider == SLIDER_RADIUS
               ? to_metres(vehicle->radius) / usual / MOST_RADIUS
               : (1 + logf(to_metres(vehicle->wheelbase) / usual) / logf(MOST_STRETCH)) / 2;
}
