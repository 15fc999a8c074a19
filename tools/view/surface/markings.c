#include "view/surface/surface.h"

/* The path is drawn so many steps each way from the vehicle. */
enum { PATH_STEPS = 160, STEPS_A_SIZE = 16, MARK_SIDES = 8 };

static const struct rgba path_white = {255, 255, 255, 215};

struct marking_brush {
    struct mesh *shape;
    const trundle_height_map *map;
    const struct lens *view;
    float size; /* m, of the vehicle */
};

/* Just above the ground at a local place: more so far off, where the terrain has less detail. False
 * if there is no ground. */
static bool lay(const struct marking_brush *brush, double x, double z, vec3s *point) {
    trundle_point3 at = {within_span(llround(x * Q16_ONE)), 0, within_span(llround(z * Q16_ONE))};
    if (trundle_height_map_at(brush->map, at.x, at.z, &at.y) != TRUNDLE_OK) {
        return false;
    }
    *point = lens_local(brush->view, at);
    point->y += glms_vec3_distance(*point, brush->view->eye) / 500;
    return true;
}

static void add_mark(const struct marking_brush *brush, trundle_point3 at) {
    const double radius = brush->size / 24;
    vec3s fan[2 * (MARK_SIDES + 1)];
    if (!lay(brush, metres_of(at.x), metres_of(at.z), &fan[0])) {
        return;
    }
    for (uint32_t i = 0; i <= MARK_SIDES; i++) {
        const double angle = 2 * GLM_PI * i / (double)MARK_SIDES;
        fan[i] = fan[MARK_SIDES + 1 + i] = fan[0];
        (void)lay(brush, metres_of(at.x) + radius * cos(angle),
                  metres_of(at.z) + radius * sin(angle), &fan[MARK_SIDES + 1 + i]);
    }
    mesh_grid(brush->shape, fan, 2, MARK_SIDES + 1);
}

/* The left and right edges of the line. */
static bool lay_across(const struct marking_brush *brush, const struct course *course,
                       double distance, vec3s edges[2]) {
    const struct course_pose pose = course_at(course, course_progress_at(course, distance));
    const double direction = pose.headings[0] + pose.steer;
    const struct vector left =
        scaled((struct vector){-sin(direction), cos(direction)}, brush->size / 90);
    return lay(brush, pose.front.x + left.x, -pose.front.y - left.y, &edges[0]) &&
           lay(brush, pose.front.x - left.x, left.y - pose.front.y, &edges[1]);
}

/* Its points keep their places as the vehicle moves, or the line would shimmer. */
static void add_path(const struct marking_brush *brush, const struct course *course, double along) {
    const double step = brush->size / (double)STEPS_A_SIZE;
    vec3s last[2];
    bool joined = false;
    for (int32_t i = -PATH_STEPS; i <= PATH_STEPS; i++) {
        const double distance = (round(along / step) + i) * step;
        vec3s next[2] = {0};
        const bool laid = distance > -step && distance < course->length + step &&
                          lay_across(brush, course, distance, next);
        if (laid && joined) {
            mesh_quad(brush->shape, last[0], last[1], next[0], next[1]);
        }
        joined = laid;
        last[0] = next[0];
        last[1] = next[1];
    }
}

void markings_build(struct mesh *shape, const struct surface_world *world,
                    const struct lens *view) {
    const struct marking_brush brush = {shape, &world->job.surface_scene.map, view,
                                        world->base.viewer->model.bodies[0].extent.size};
    mesh_clear(shape);
    if (world->replay.given) {
        shape->colour = path_white;
        add_path(&brush, &world->replay.path.course, world->now.along);
    }
    shape->colour = colour_scrape;
    for (uint32_t i = 0; i < world->now.marks_made && i < MOST_SCRAPE_MARKS; i++) {
        add_mark(&brush, world->now.marks[i]);
    }
}
