#include "view/surface/surface.h"

#include <stdlib.h>
#include <string.h>

/* On the terrain, a course is drawn so many steps each way from the vehicle, and walls within so
 * many of its sizes. */
enum { PATH_STEPS = 160, STEPS_A_SIZE = 16, MARK_SIDES = 8, WALL_REACH = 30, WALL_PANELS = 3000 };

/* On the plan, a trail, a course or the walls have at most this many lines. */
enum { PLAN_LINES = 400 };

/* A line of sight is tried against the ground at steps that grow by this share of its length. */
#define SIGHT_STEP 0.004F

static const struct rgba path_white = {255, 255, 255, 215};
static const struct rgba wall_blue = {70, 96, 140, 150};
static const struct rgba trail_blue = {20, 70, 190, 255};
static const struct rgba vehicle_orange = {250, 104, 22, 255};

struct brush {
    struct mesh *shape;
    const struct loaded_surface *surface;
    const struct lens *view;
    float size; /* m, of the vehicle */
};

/* Just above the ground at a place in plan: more so far off, where the terrain has less detail.
 * False if there is no ground. */
static bool lay(const struct brush *brush, struct vector place, vec3s *point) {
    trundle_point3 at = {nearest_q16(place.x), 0, nearest_q16(-place.y)};
    if (surface_height(brush->surface, at.x, at.z, &at.y) != TRUNDLE_OK) {
        return false;
    }
    *point = lens_local(brush->view, at);
    point->y += glms_vec3_distance(*point, brush->view->eye) / 500;
    return true;
}

static void add_mark(const struct brush *brush, struct vector at) {
    vec3s fan[2 * (MARK_SIDES + 1)];
    if (!lay(brush, at, &fan[0])) {
        return;
    }
    for (uint32_t i = 0; i <= MARK_SIDES; i++) {
        const double angle = 2 * M_PI * i / (double)MARK_SIDES;
        vec3s rim;
        const bool is_level = /* enough: a mark does not run up a wall */
            lay(brush, plus(at, scaled(heading_vector(angle), brush->size / 24)), &rim) &&
            fabsf(rim.y - fan[0].y) < brush->size / 12;
        fan[i] = fan[0];
        fan[MARK_SIDES + 1 + i] = is_level ? rim : fan[0];
    }
    mesh_grid(brush->shape, fan, 2, MARK_SIDES + 1);
}

/* What a course's line follows: the front axle, or the middle of a vehicle that turns about that.
 */
static struct vector line_point(const struct course *course, double distance) {
    const struct course_pose pose = course_at(course, course_progress_at(course, distance));
    const struct kinematics *how = &course->kinematics;
    return how->turns_on_the_spot
               ? between(pose.axles[0], pose.front, how->turning_line / how->drawbars[0])
               : pose.front;
}

/* Its points keep their places as the vehicle moves, or the line would shimmer. */
static void add_course(const struct brush *brush, const struct course *course, double progress) {
    const double step = brush->size / (double)STEPS_A_SIZE;
    const double middle = round(course_at(course, progress).distance / step);
    struct vector from = line_point(course, (middle - (double)PATH_STEPS) * step);
    for (int32_t i = 1 - PATH_STEPS; i <= PATH_STEPS; i++) {
        const struct vector to = line_point(course, (middle + i) * step);
        const double length = norm(minus(to, from));
        const struct vector left = scaled((struct vector){from.y - to.y, to.x - from.x},
                                          length > 0 ? brush->size / 90 / length : 0);
        vec3s edges[4];
        if (length > 0 && lay(brush, plus(from, left), &edges[0]) &&
            lay(brush, minus(from, left), &edges[1]) && lay(brush, plus(to, left), &edges[2]) &&
            lay(brush, minus(to, left), &edges[3])) {
            mesh_grid(brush->shape, edges, 2, 2);
        }
        from = to;
    }
}

/* The part that is in reach, as panels that stand on the ground. It can be seen through, since it
 * may be between the camera and the vehicle. A post is given a little width. */
static void add_wall(const struct brush *brush, struct vector from, struct vector to,
                     float height) {
    const struct vector eye = plan_of(vector3_of(brush->view->anchor));
    const double whole = norm(minus(to, from));
    const struct vector way = whole > 0 ? scaled(minus(to, from), 1 / whole) : heading_vector(0);
    const double length = fmax(whole, brush->size / 30);
    const double abreast = dot(minus(eye, from), way);
    const double reach = (double)WALL_REACH * brush->size;
    const double last = fmin(abreast + reach, length) / brush->size;
    if (fabs(cross(minus(eye, from), way)) > reach) {
        return;
    }
    for (int32_t i = (int32_t)(fmax(abreast - reach, 0) / brush->size); i < last; i++) {
        vec3s a;
        vec3s b;
        if (brush->shape->vertex_count < 4 * WALL_PANELS &&
            lay(brush, plus(from, scaled(way, i * (double)brush->size)), &a) &&
            lay(brush, plus(from, scaled(way, fmin((i + 1.0) * brush->size, length))), &b)) {
            struct vertex *panel = mesh_quad(brush->shape, a, b, along(a, xyz(0, 1, 0), height),
                                             along(b, xyz(0, 1, 0), height));
            panel[0].colour.a = panel[1].colour.a = 230;
        }
    }
}

/* The square that the plan shows. */
struct plan_square {
    struct vector north_west;
    double side;
    vec2s corners[2]; /* in pixels, or 0 if it is not shown */
};

static struct plan_square square_of(const struct surface_world *self, const struct lens *view) {
    const trundle_box *area = &self->area;
    const double side = 1.04 * fmax(metres_of((int64_t)area->east - area->west),
                                    metres_of((int64_t)area->south - area->north));
    struct plan_square square = {
        .north_west = {(metres_of((int64_t)area->west + area->east) - side) / 2,
                       (side - metres_of((int64_t)area->north + area->south)) / 2},
        .side = side};
    if (self->viewer->shows_panel) {
        const float least = (float)MIN(view->width, view->height);
        square.corners[1] =
            glms_vec2_subs(xy((float)view->width, (float)view->height), roundf(least / 50));
        square.corners[0] = glms_vec2_subs(square.corners[1], roundf(0.27F * least));
    }
    return square;
}

void surface_compose(struct viewer *viewer, struct render_frame *frame) {
    const struct surface_world *self = viewer->surface;
    struct mesh *shape = viewer->scratch;
    const struct body_extent *size = &viewer->model.bodies[0].extent;
    const struct brush brush = {shape, &self->job.surface, &frame->view, size->size};
    const struct plan_lines *walls = &self->job.walls;
    memcpy(frame->inset, square_of(self, &frame->view).corners, sizeof frame->inset);
    frame->ground = self->terrain;
    frame->markings = shape;
    mesh_clear(shape);
    shape->colour = path_white;
    if (self->now.at.course != NULL) {
        add_course(&brush, self->now.at.course, self->now.at.progress);
    }
    shape->colour = colour_scrape;
    for (uint32_t i = 0; i < self->now.marks_made && i < MOST_SCRAPE_MARKS; i++) {
        add_mark(&brush, self->now.marks[i]);
    }
    shape->colour = wall_blue;
    for (size_t i = 0; i + 1 < walls->count; i += 2) {
        add_wall(&brush, walls->points[i], walls->points[i + 1], 0.6F * size->height);
    }
}

/* NaN where there is none. */
static double level_at(const struct loaded_surface *surface, double x, double z) {
    q16 height = 0;
    return surface_height(surface, nearest_q16(x), nearest_q16(z), &height) == TRUNDLE_OK
               ? metres_of(height)
               : NAN;
}

/* Lit from the north-west, as maps are. */
bool plan_paint(const struct surface_world *self, const struct terrain_plan *terrain) {
    const struct plan_square square = square_of(self, &(struct lens){0});
    const double pixel = square.side / (double)INSET_SIDE;
    struct rgba *pixels = calloc((size_t)INSET_SIDE * INSET_SIDE, sizeof *pixels);
    if (pixels == NULL) {
        return false;
    }
    for (int32_t i = 0; i < INSET_SIDE * INSET_SIDE; i++) {
        const div_t at = div(i, INSET_SIDE);
        const double x = square.north_west.x + (at.rem + 0.5) * pixel;
        const double z = square.side - square.north_west.y - (at.quot + 0.5) * pixel;
        const double y = level_at(&self->job.surface, x, z);
        const double rise = (y - level_at(&self->job.surface, x - pixel, z - pixel)) / pixel;
        const float light = isnan(rise) ? 0 : glm_clamp((float)rise, -0.6F, 0.6F);
        pixels[i] = isnan(y) ? panel_card
                             : colour_mix(terrain_colour(terrain, x, y, z, 1),
                                          light > 0 ? path_white : ink, fabsf(light));
        pixels[i].a = UINT8_MAX;
    }
    render_set_inset(self->viewer->painter, pixels);
    free(pixels);
    return true;
}

/* What is beyond the plan is drawn on its edge. */
static vec2s on_plan(const struct plan_square *square, struct vector place) {
    const vec2s share =
        glms_vec2_clamp(xy((float)((place.x - square->north_west.x) / square->side),
                           (float)((square->north_west.y - place.y) / square->side)),
                        0, 1);
    return glms_vec2_add(square->corners[0],
                         glms_vec2_scale(share, square->corners[1].x - square->corners[0].x));
}

/* Its points keep their places as it grows. */
static void draw_trail(const struct pen *pen, const struct plan_square *square,
                       const struct trail *trail) {
    const size_t stride = 8 + trail->made / PLAN_LINES;
    vec2s from = on_plan(square, trail->now.axles[0]);
    for (size_t i = (trail->made - 1) / stride + 1;
         i-- > 0 && trail->made - i * stride <= TRAIL_POSES;) {
        const vec2s to = on_plan(square, trail->poses[i * stride % TRAIL_POSES].axles[0]);
        overlay_line(pen->flat, from, to, pen->letter.y / 8, trail_blue);
        from = to;
    }
}

static void draw_arrow(const struct pen *pen, vec2s at, double heading, struct rgba colour) {
    const vec2s ahead =
        glms_vec2_scale(xy((float)cos(heading), -(float)sin(heading)), 0.4F * pen->letter.y);
    for (int32_t i = 0; i < 4; i++) {
        overlay_line(pen->flat, glms_vec2_add(at, ahead),
                     glms_vec2_add(at, glms_vec2_rotate(ahead, i % 2 == 0 ? 2.4F : -2.4F)),
                     pen->letter.y / (i < 2 ? 3.0F : 6.0F), i < 2 ? panel_bright : colour);
    }
}

void plan_annotate(const struct surface_world *self, const struct pen *pen) {
    const struct plan_square square = square_of(self, pen->view);
    const struct standpoint *at = &self->now.at;
    const struct plan_lines *walls = &self->job.walls;
    const float thin = pen->letter.y / 10;
    if (square.corners[1].x == 0) {
        return;
    }
    for (size_t i = 0; i + 1 < walls->count; i += 2 + walls->count / PLAN_LINES / 4 * 2) {
        overlay_line(pen->flat, on_plan(&square, walls->points[i]),
                     on_plan(&square, walls->points[i + 1]), thin, ink);
    }
    for (int32_t i = 0; at->course != NULL && i < PLAN_LINES / 4; i++) {
        const double step = at->course->length / ((double)PLAN_LINES / 4.0);
        overlay_line(pen->flat, on_plan(&square, line_point(at->course, i * step)),
                     on_plan(&square, line_point(at->course, (i + 1) * step)), thin, panel_bright);
    }
    if (!surface_replays(self)) {
        draw_trail(pen, &square, &at->trail);
    }
    const struct course_pose here = ride_pose(&at->ride).plan;
    draw_arrow(pen, on_plan(&square, between(here.axles[0], here.front, 0.5)), here.headings[0],
               vehicle_orange);
    const vec2s north = glms_vec2_adds(square.corners[0], pen->letter.y);
    draw_arrow(pen, north, M_PI_2, ink);
    overlay_text(pen->flat, xy(north.x - pen->letter.x / 2, north.y + pen->letter.y / 2), "N",
                 panel_bright);
}

bool plan_pick(const struct surface_world *self, struct vector *place) {
    const struct lens view = viewer_lens(self->viewer);
    const struct plan_square square = square_of(self, &view);
    const vec2s in = glms_vec2_sub(self->viewer->pointer, square.corners[0]);
    const float pixels = square.corners[1].x - square.corners[0].x;
    if (fminf(in.x, in.y) >= 0 && fmaxf(in.x, in.y) < pixels) {
        *place =
            plus(square.north_west, scaled((struct vector){in.x, -in.y}, square.side / pixels));
        return true;
    }
    const struct sight_line sight = lens_sight(&view, self->viewer->pointer);
    const float nearest = glms_vec3_distance(view.eye, view.target) / 12;
    for (int32_t i = 0; (float)i * SIGHT_STEP < 7; i++) { /* to a thousand times as far */
        const struct vector3 at = vector3_of(lens_world(
            &view, along(sight.from, sight.direction, nearest * expf((float)i * SIGHT_STEP))));
        if (level_at(&self->job.surface, at.x, at.z) >= at.y) {
            *place = plan_of(at);
            return true;
        }
    }
    return false;
}
