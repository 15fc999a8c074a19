/* The worst pose on a surface, cut along the body and across it. */
#include "lib/sheet/easel.h"

/* An upright plane through the least gap. */
struct cutting_plane {
    struct easel *easel;
    struct vector through, direction; /* in plan */
};

static struct vector in_cut(const struct cutting_plane *plane, struct vector3 point) {
    return (struct vector){dot(minus(plan_of(point), plane->through), plane->direction), point.y};
}

/* The ground over a range, and perhaps more. */
static struct polyline cut_ground(const struct cutting_plane *plane, struct plot_range x) {
    struct polyline section = {0};
    double reach = greater(-x.low, x.high);
    struct vector arm = scaled(plane->direction, reach);
    struct segment line = {minus(plane->through, arm), plus(plane->through, arm)};
    cut_surface(&plane->easel->job->surface_scene, line, -reach, &section);
    return easel_keep_line(plane->easel, section);
}

/* Shows the underside and the ground under it. */
static void draw_cut(const struct cutting_plane *plane, struct plot_panel panel,
                     struct polyline underside) {
    struct easel *easel = plane->easel;
    const struct report *report = easel->report;
    const struct finding *least = report_least(report, GAP_UNDER);
    struct vector worst = in_cut(plane, least->on_site);
    struct plot_range x = plot_empty_range();
    struct plot_range y = {worst.y, worst.y};
    polyline_include(&underside, &x, &y);
    double length = x.high - x.low;
    x = (struct plot_range){x.low - length / 10, x.high + length / 10};
    struct polyline ground = cut_ground(plane, x);
    for (const struct vector *at = ground.points; at && at < ground.points + ground.count; at++) {
        plot_include(&y, at->x >= x.low && at->x <= x.high ? at->y : (double)NAN);
    }
    double air = greater((y.high - y.low) / 5, length / 100);
    panel.x = length_axis(easel, panel.x.name, x, 0);
    panel.y = level_axis(easel, (struct plot_range){y.low - air, y.high + air});
    panel.aspect = PLOT_EXAGGERATED;
    x = plot_add_panel(easel->figure, &panel);
    mark_ground(easel, cut_ground(plane, x), "Ground");
    mark_line(easel, underside,
              (struct plot_style){.colour = PLOT_BLUE, .width = 1.8, .label = "Underside"});
    mark_worst(easel, GAP_UNDER, worst, gap_phrase(&report->units, least->value));
}

static struct cutting_plane plane_along(struct easel *easel, trundle_direction direction) {
    struct vector in_plan = plan_of(vector3_of_direction(direction));
    struct vector3 through = report_least(easel->report, GAP_UNDER)->on_site;
    return (struct cutting_plane){easel, plan_of(through), scaled(in_plan, 1 / norm(in_plan))};
}

void draw_cuts(struct easel *easel, struct plot_box box) {
    const struct report *report = easel->report;
    const struct finding *least = report_least(report, GAP_UNDER);
    const struct passage passage = passage_of(report, report_closest(report, GAP_UNDER));
    const struct passage_pose pose = passage_place(&passage, least->progress);
    const struct passage_body body = passage_body(&passage, least->body);
    const trundle_transform3 *frame = passage_frame(&pose, least->body);

    struct cutting_plane plane = plane_along(easel, frame->forward);
    struct polyline underside = {0};
    for (uint32_t i = 0; i < body.underside_count; i++) {
        struct vector point = vector_of(body.underside[i]);
        struct vector3 on_body = {point.x, point.y, least->on_body.z};
        polyline_add(&underside, in_cut(&plane, frame_to_world(frame, on_body)));
    }
    struct plot_panel panel = {.box = {box.left, box.top, 0.56 * box.width, box.height},
                               .title = "The worst pose, cut along the body",
                               .x.name = "Ahead"};
    draw_cut(&plane, panel, underside);
    /* The wheels on the side of the least gap are beside the cut, so need not be on its ground. */
    for (size_t first = least->on_body.z > 0, wheel = first; wheel < body.wheel_count; wheel += 2) {
        struct vector contact =
            in_cut(&plane, vector3_of(passage_wheel(&pose, least->body, wheel)->contact));
        mark_dot(easel, contact, PLOT_GREY, 4, wheel == first ? "Wheels" : NULL);
    }

    plane = plane_along(easel, frame->right);
    underside.count = 0;
    for (int i = 0; i < 2; i++) {
        struct vector3 side = {least->on_body.x, least->on_body.y, (i - 0.5) * body.width};
        polyline_add(&underside, in_cut(&plane, frame_to_world(frame, side)));
    }
    panel = (struct plot_panel){
        .box = {box.left + 0.56 * box.width, box.top, 0.44 * box.width, box.height},
        .title = "Across, from behind",
        .x.name = "Right"};
    draw_cut(&plane, panel, underside);
    g_free(underside.points);
}
