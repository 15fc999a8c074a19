#include "view/surface/surface.h"

/* On the terrain, a course is drawn so many steps each way from the vehicle. */
enum { PATH_STEPS = 160, STEPS_A_SIZE = 16, MARK_SIDES = 8, WALL_PANELS = 3000 };

/* On the plan, a trail or a course has at most this many lines. */
enum { PLAN_LINES = 400 };

/* A line of sight is tried against the ground at steps that grow by this share of its length. */
#define SIGHT_STEP 0.004F

static const struct rgba path_white = {255, 255, 255, 215};
static const struct rgba wall_blue = {70, 96, 140, 150};
static const struct rgba trail_blue = {20, 70, 190, 255};
static const struct rgba vehicle_orange = {250, 104, 22, 255};

/* ---- On the terrain ---- */

struct brush {
    struct mesh *shape;
    const struct loaded_surface *surface;
    const struct lens *view;
    float size, wall; /* m: of the vehicle, and the height that a wall is drawn with */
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

/* The part that is between two distances from the vehicle, as panels that stand on the ground. It
 * can be seen through, since it may be between the camera and the vehicle. A post is given a little
 * width. */
static void add_wall(const struct brush *brush, const struct vector ends[2], double near,
                     double far) {
    const struct vector out = minus(ends[0], plan_of(vector3_of(brush->view->anchor)));
    const double whole = norm(minus(ends[1], ends[0]));
    const struct vector way =
        whole > 0 ? scaled(minus(ends[1], ends[0]), 1 / whole) : heading_vector(0);
    const double length = greater(whole, brush->size / 30);
    const double first = lesser(greater(-dot(out, way) - far, 0), length) / brush->size;
    const double last = lesser(far - dot(out, way), length) / brush->size;
    for (int32_t i = (int32_t)first; i < last && brush->shape->vertex_count < 4 * WALL_PANELS;
         i++) {
        const struct vector from = scaled(way, i * (double)brush->size);
        const struct vector to = scaled(way, lesser((i + 1.0) * brush->size, length));
        const double distance = norm(plus(out, between(from, to, 0.5)));
        vec3s a;
        vec3s b;
        if (distance >= near && distance < far && lay(brush, plus(ends[0], from), &a) &&
            lay(brush, plus(ends[0], to), &b)) {
            struct vertex *panel = mesh_quad(brush->shape, a, b, xyz(a.x, a.y + brush->wall, a.z),
                                             xyz(b.x, b.y + brush->wall, b.z));
            panel[0].colour.a = panel[1].colour.a = 230;
        }
    }
}

/* Walls go in from near to far, so that those left out for want of room are the furthest. */
static void lay_markings(const struct surface_world *self, const struct brush *brush) {
    static const double rings[] = {0, 1.5, 4, 10, 30}; /* in sizes of the vehicle */
    const struct plan_lines *walls = &self->job.walls;
    const struct vector *points = walls->points;
    mesh_clear(brush->shape);
    brush->shape->colour = path_white;
    if (self->now.at.course != NULL) {
        add_course(brush, self->now.at.course, self->now.at.progress);
    }
    brush->shape->colour = colour_scrape;
    for (uint32_t i = 0; i < self->now.marks_made && i < MOST_SCRAPE_MARKS; i++) {
        add_mark(brush, self->now.marks[i]);
    }
    brush->shape->colour = wall_blue;
    for (size_t ring = 1; ring < COUNT(rings); ring++) {
        for (size_t i = 0; i + 1 < walls->count; i += 2) {
            const struct vector from = points[i];
            while (i + 3 < walls->count && norm(minus(points[i + 2], points[i + 1])) == 0 &&
                   norm(minus(points[i + 3], from)) < brush->size / 8) {
                i += 2; /* the short pieces of a curve are drawn as one */
            }
            add_wall(brush, (struct vector[]){from, points[i + 1]}, rings[ring - 1] * brush->size,
                     rings[ring] * brush->size);
        }
    }
}

/* ---- The plan ---- */

/* The square that the plan shows. */
struct plan_square {
    struct vector north_west;
    double side;
    vec2s corners[2]; /* in pixels, or 0 if it is not shown */
};

static struct plan_square square_of(const struct viewer *viewer, const struct lens *view) {
    const trundle_box *area = &viewer->surface->area;
    const double side = 1.04 * fmax(metres_of((int64_t)area->east - area->west),
                                    metres_of((int64_t)area->south - area->north));
    struct plan_square square = {
        .north_west = {(metres_of((int64_t)area->west + area->east) - side) / 2,
                       (side - metres_of((int64_t)area->north + area->south)) / 2},
        .side = side};
    if (viewer->shows_panel) {
        const float least = (float)MIN(view->width, view->height);
        square.corners[1] =
            glms_vec2_subs(xy((float)view->width, (float)view->height), roundf(least / 50));
        square.corners[0] = glms_vec2_subs(square.corners[1], roundf(0.27F * least));
    }
    return square;
}

/* NaN where there is none. */
static double level_at(const struct loaded_surface *surface, double x, double z) {
    q16 height = 0;
    return surface_height(surface, nearest_q16(x), nearest_q16(z), &height) == TRUNDLE_OK
               ? metres_of(height)
               : NAN;
}

/* Lit from the north-west, as maps are. */
static struct rgba plan_colour(const struct terrain_plan *terrain, struct vector at, double pixel) {
    const struct loaded_surface *surface =
        &((const struct surface_world *)terrain->context)->job.surface;
    const double y = level_at(surface, at.x, -at.y);
    const double rise = (y - level_at(surface, at.x - pixel, -at.y - pixel)) / pixel;
    const float light = isnan(rise) ? 0 : glm_clamp((float)rise, -0.6F, 0.6F);
    return isnan(y) ? panel_card
                    : colour_mix(terrain_colour(terrain, at.x, y, -at.y, 1),
                                 light > 0 ? path_white : ink, fabsf(light));
}

/* A pixel is inked if a wall comes within it, and so is the border. */
void plan_paint(const struct viewer *viewer, const struct terrain_plan *terrain) {
    const struct plan_square square = square_of(viewer, &(struct lens){0});
    const struct walls *walls = viewer->surface->rules.passage.walls;
    const double pixel = square.side / (double)INSET_SIDE;
    g_autofree struct rgba *pixels = g_new(struct rgba, INSET_SIDE * INSET_SIDE);
    for (int32_t i = 0; i < INSET_SIDE * INSET_SIDE; i++) {
        const div_t node = div(i, INSET_SIDE);
        const struct vector at = {square.north_west.x + (node.rem + 0.5) * pixel,
                                  square.north_west.y - square.side + (node.quot + 0.5) * pixel};
        const bool is_wall = walls != NULL && walls_distance(walls, &at, 1, NULL) < pixel;
        const bool is_border =
            node.rem % (INSET_SIDE - 1) == 0 || node.quot % (INSET_SIDE - 1) == 0;
        pixels[i] = is_wall || is_border
                        ? ink
                        : colour_with_alpha(plan_colour(terrain, at, pixel), UINT8_MAX);
    }
    render_set_inset(viewer->painter, pixels);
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

static void draw_plan(const struct surface_world *self, struct plan_square square,
                      const struct pen *pen) {
    const struct standpoint *at = &self->now.at;
    const float thin = pen->letter.y / 10;
    for (int32_t i = 0; at->course != NULL && i < PLAN_LINES / 4; i++) {
        const double step = at->course->length / ((double)PLAN_LINES / 4.0);
        overlay_line(pen->flat, on_plan(&square, line_point(at->course, i * step)),
                     on_plan(&square, line_point(at->course, (i + 1) * step)), thin, panel_bright);
    }
    if (!self->replays) {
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

bool plan_pick(const struct viewer *viewer, struct vector *place) {
    const struct lens view = viewer_lens(viewer);
    const struct plan_square square = square_of(viewer, &view);
    const vec2s in = glms_vec2_sub(viewer->pointer, square.corners[0]);
    const float pixels = square.corners[1].x - square.corners[0].x;
    if (fminf(in.x, in.y) >= 0 && fmaxf(in.x, in.y) < pixels) {
        *place =
            plus(square.north_west, scaled((struct vector){in.x, -in.y}, square.side / pixels));
        return true;
    }
    const struct sight_line sight = lens_sight(&view, viewer->pointer);
    const float nearest = glms_vec3_distance(view.eye, view.target) / 12;
    for (int32_t i = 0; (float)i * SIGHT_STEP < 7; i++) { /* to a thousand times as far */
        const struct vector3 at = vector3_of(lens_world(
            &view, along(sight.from, sight.direction, nearest * expf((float)i * SIGHT_STEP))));
        if (level_at(&viewer->surface->job.surface, at.x, at.z) >= at.y) {
            *place = plan_of(at);
            return true;
        }
    }
    return false;
}

/* ---- A frame ---- */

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

void surface_compose(struct viewer *viewer, struct render_frame *frame, struct pen *pen) {
    const struct surface_world *self = viewer->surface;
    const struct body_extent *size = &viewer->model.own[0];
    const trundle_surface_train_drive *drive = &self->now.at.ride.drive;
    const struct passage_gap *gap = &self->now.at.gap;
    const struct plan_square square = square_of(viewer, &frame->view);
    lay_markings(self, &(struct brush){viewer->scratch, &self->job.surface, &frame->view,
                                       size->size, 0.6F * size->height});
    frame->ground = self->terrain;
    frame->markings = viewer->scratch;
    memcpy(frame->inset, square.corners, sizeof frame->inset);
    mark_contacts(pen, drive->car.pose.wheels, drive->car.pose.wheel_count);
    for (uint32_t i = 0; i < self->job.surface_train.count; i++) {
        mark_contacts(pen, drive->trailers[i].wheels, drive->trailers[i].wheel_count);
    }
    if (gap->clearance < 0) {
        const trundle_point3 at = {nearest_q16(gap->on_site.x), nearest_q16(gap->on_site.y),
                                   nearest_q16(gap->on_site.z)};
        pen_scrape(pen, pen_move_to(pen, at), nearest_q16(gap->clearance),
                   self->job.surface.elevation_unit);
    }
    if (viewer->shows_panel) {
        draw_plan(self, square, pen);
    }
}
