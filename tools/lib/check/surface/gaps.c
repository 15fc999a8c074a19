/* The gaps under, over and beside a rig: at a pose, and all through a span.
 *
 * A ceiling is turned upside down, with the tops of the bodies, and is then as the ground is. */
#include "lib/check/surface/search.h"

#include <string.h>

/* The panels on one side of a rig, taken in turn, with the triangles that each may come near. */
struct panels {
    const struct passage *passage;
    enum passage_side side;
    double lift;
    struct pile *pile;
    struct shortlist rest; /* of the panels to come */
    /* The one in hand: */
    size_t body, index, number;
    struct passage_body shape;
    struct body_panel on_body;
    struct triangle_source source;
};

static size_t panel_count(const struct panels *panels) {
    if (panels->side == PASSAGE_OVER) {
        return panels->passage->ceiling && panels->passage->heights[panels->body] > 0;
    }
    return panels->shape.underside_count > 0 ? panels->shape.underside_count - 1 : 0;
}

/* A top is as long as the underside, or failing that as the outline. */
static struct vector end_of_panel(const struct panels *panels, size_t end) {
    const struct passage_body *shape = &panels->shape;
    if (panels->side == PASSAGE_UNDER) {
        return plus(vector_of(shape->underside[panels->index + end]),
                    (struct vector){0, panels->lift});
    }
    double x = end ? shape->high.x : shape->low.x;
    if (shape->underside_count > 0) {
        x = metres_of(shape->underside[end * (shape->underside_count - 1)].x);
    }
    return (struct vector){x, panels->passage->heights[panels->body]};
}

/* Goes on to the next that has triangles to be set against. False if there is none. */
static bool next_panel(struct panels *panels) {
    const struct passage *passage = panels->passage;
    for (panels->index += panels->number > 0; panels->body <= passage->train->count;
         panels->body++, panels->index = 0) {
        if (panels->index == 0) {
            panels->shape = passage_body(passage, panels->body);
        }
        for (; panels->index < panel_count(panels); panels->index++) {
            struct shortlist own = shortlist_take(panels->pile, &panels->rest, ++panels->number);
            if (own.is_made && own.count == 0) {
                continue;
            }
            panels->source = (struct triangle_source){
                panels->pile, own,
                .scene = panels->side == PASSAGE_OVER ? passage->ceiling : passage->train->scene};
            for (size_t i = 0; i < 4; i++) {
                struct vector end = end_of_panel(panels, i / 2);
                panels->on_body.corners[i] =
                    (struct vector3){end.x, end.y, (i & 1 ? 0.5 : -0.5) * panels->shape.width};
            }
            return true;
        }
    }
    return false;
}

static struct vector3 origin_of(const struct panels *panels) {
    return panels->side == PASSAGE_OVER ? panels->passage->ceiling_origin : (struct vector3){0};
}

static struct vector3 turned_over(enum passage_side side, struct vector3 point) {
    return (struct vector3){point.x, side == PASSAGE_OVER ? -point.y : point.y, point.z};
}

/* Among the triangles' coordinates. */
static struct body_panel panel_at(const struct panels *panels, const struct passage_pose *pose) {
    struct body_panel panel;
    for (int i = 0; i < 4; i++) {
        struct vector3 corner =
            frame_to_world(passage_frame(pose, panels->body), panels->on_body.corners[i]);
        panel.corners[i] = turned_over(panels->side, minus3(corner, origin_of(panels)));
    }
    return panel;
}

/* ---- At a pose ---- */

struct sounding {
    enum passage_side side;
    struct body_panel panel;
    double least;
    struct vector3 spot;
};

static bool sound(void *context, const struct vector3 corners[3]) {
    struct sounding *sounding = context;
    enum passage_side side = sounding->side;
    struct vector3 triangle[3] = {turned_over(side, corners[0]), turned_over(side, corners[1]),
                                  turned_over(side, corners[2])};
    panel_lower_gap(&sounding->panel, triangle, &sounding->least, &sounding->spot);
    return false;
}

static struct passage_gap gap_of_panels(struct panels *panels, const struct passage_pose *pose) {
    struct passage_gap gap = {.clearance = INFINITY};
    while (next_panel(panels)) {
        struct sounding sounding = {panels->side, panel_at(panels, pose), .least = gap.clearance};
        source_surround(&panels->source, sounding.panel.corners, 4, 0);
        source_sift(&panels->source, sound, &sounding, 0);
        if (sounding.least < gap.clearance) {
            struct vector3 below = minus3(sounding.spot, (struct vector3){0, sounding.least, 0});
            struct vector3 spot =
                plus3(turned_over(panels->side, sounding.spot), origin_of(panels));
            gap = (struct passage_gap){TRUNDLE_OK, panels->body, sounding.least,
                                       frame_from_world(passage_frame(pose, panels->body), spot),
                                       plus3(turned_over(panels->side, below), origin_of(panels))};
        }
    }
    return gap;
}

static struct passage_gap gap_under(const struct passage *passage,
                                    const struct passage_pose *pose) {
    struct passage_gap least = {.clearance = INFINITY};
    for (uint32_t body = 0; body <= passage->train->count; body++) {
        trundle_gap3 gap;
        trundle_status status =
            body == 0 ? trundle_surface_clearance(passage->train->scene, &pose->car, &gap)
                      : trundle_surface_trailer_clearance(passage->train, body - 1,
                                                          &pose->trailers[body - 1], &gap);
        if (status == TRUNDLE_OK && metres_of(gap.clearance) < least.clearance) {
            least = (struct passage_gap){status, body, metres_of(gap.clearance),
                                         vector3_of(gap.on_body), vector3_of(gap.on_ground)};
        } else if (status != TRUNDLE_OK && status != TRUNDLE_NO_UNDERSIDE) {
            status = status == TRUNDLE_OUT_OF_SPAN ? TRUNDLE_OFF_SURFACE : status;
            return (struct passage_gap){.status = status, .body = body, .clearance = NAN};
        }
    }
    return least;
}

/* The spot on the wall is at the height of the body's axle. */
static struct passage_gap gap_beside(const struct passage *passage,
                                     const struct passage_pose *pose) {
    struct passage_gap least = {.clearance = INFINITY};
    for (size_t body = 0; passage->walls && body <= passage->train->count; body++) {
        struct vector corners[8];
        struct vector wall;
        size_t count = passage_outline(passage, pose, body, corners);
        double distance = walls_distance(passage->walls, corners, count, &wall);
        if (distance < least.clearance) {
            const trundle_transform3 *frame = passage_frame(pose, body);
            struct passage_body shape = passage_body(passage, body);
            struct vector3 on_site = {wall.x, metres_of(frame->axle.y), -wall.y};
            struct vector3 near = frame_from_world(frame, on_site);
            struct vector3 on_body = {held(near.x, shape.low.x, shape.high.x),
                                      held(near.y, shape.low.y, shape.high.y),
                                      held(near.z, shape.low.z, shape.high.z)};
            least = (struct passage_gap){TRUNDLE_OK, body, distance, on_body, on_site};
        }
    }
    return least;
}

struct passage_gap passage_gap(const struct passage *passage, const struct passage_pose *pose,
                               enum passage_side side) {
    if (pose->status != TRUNDLE_OK) {
        return (struct passage_gap){.status = pose->status, .clearance = NAN};
    }
    if (side == PASSAGE_OVER) {
        return gap_of_panels(&(struct panels){.passage = passage, .side = side}, pose);
    }
    return side == PASSAGE_UNDER ? gap_under(passage, pose) : gap_beside(passage, pose);
}

static struct panels panels_of(struct course_search *search, enum passage_side side,
                               struct shortlist list) {
    return (struct panels){search->passage, side, search->lift, &search->pile, .rest = list};
}

struct passage_gap gap_at(struct course_search *search, const struct passage_pose *pose,
                          enum passage_side side, struct shortlist list) {
    if (side == PASSAGE_BESIDE || pose->status != TRUNDLE_OK ||
        (!list.is_made && search->lift == 0)) {
        return passage_gap(search->passage, pose, side);
    }
    struct panels panels = panels_of(search, side, list);
    return gap_of_panels(&panels, pose);
}

/* ---- Through a span ---- */

/* An outline stays within the hull of its two ends, but for its leeway. */
static bool walls_stay_beyond(const struct course_search *search, const struct span *span,
                              double least) {
    for (size_t body = 0; body < search->body_count; body++) {
        const struct passage_body *shape = &search->builds[body].body;
        struct vector3 corners[16];
        box_corners(NULL, shape->low, shape->high, corners);
        double stray = span_leeway(search, span, body, corners, 8).level;
        box_corners(passage_frame(span->poses[FROM], body), shape->low, shape->high, corners);
        box_corners(passage_frame(span->poses[TO], body), shape->low, shape->high, corners + 8);
        struct vector hull[16];
        size_t count = hull_in_plan(corners, 16, hull);
        if (walls_distance(search->passage->walls, hull, count, NULL) - stray < least) {
            return false;
        }
    }
    return true;
}

static bool may_touch_ground(void *sweep, const struct vector3 triangle[3]) {
    return !panel_sweep_clears(sweep, triangle);
}

static bool may_touch_ceiling(void *sweep, const struct vector3 corners[3]) {
    struct vector3 triangle[3] = {turned_over(PASSAGE_OVER, corners[0]),
                                  turned_over(PASSAGE_OVER, corners[1]),
                                  turned_over(PASSAGE_OVER, corners[2])};
    return !panel_sweep_clears(sweep, triangle);
}

/* m. Until a gap has been seen, any that is under this is wanted. */
#define GREATEST_GAP 1e6

/* A shortlist that is longer takes more time than it saves. */
#define LONGEST_SHORTLIST 1000

static struct shortlist triangles_too_near(struct course_search *search, const struct span *span,
                                           struct panels *panels, double least) {
    struct leeway leeway = span_leeway(search, span, panels->body, panels->on_body.corners, 4);
    struct panel_sweep sweep = {.stray = leeway.level,
                                .gap = lesser(least, GREATEST_GAP) + (panels->side == PASSAGE_OVER
                                                                          ? leeway.upright.rise
                                                                          : leeway.upright.dip)};
    struct vector3 corners[8];
    for (int end = 0; end < 2; end++) {
        const struct passage_pose *pose = span->poses[end ? TO : FROM];
        struct vector3 up = vector3_of_direction(passage_frame(pose, panels->body)->up);
        sweep.ends[end] = panel_at(panels, pose);
        sweep.uprights[end] =
            turned_over(panels->side, scaled3(up, panels->side == PASSAGE_OVER ? -1 : 1));
        memcpy(&corners[4 * end], sweep.ends[end].corners, sizeof sweep.ends[end].corners);
    }
    panel_sweep_prepare(&sweep);
    struct triangle_source source = panels->source;
    source_surround(&source, corners, 8, sweep.stray);
    source.sides = &sweep.planes[OWN_PLANE + 1];
    source.side_count = 4;
    source.most = LONGEST_SHORTLIST;
    for (int end = 0; end < 2; end++) {
        struct plane own = sweep.planes[OWN_PLANE][end];
        source.floors[end] = (struct plane){turned_over(panels->side, own.normal), own.floor};
    }
    triangle_test *test = panels->side == PASSAGE_OVER ? may_touch_ceiling : may_touch_ground;
    return source_sift(&source, test, &sweep, panels->number);
}

bool gaps_stay_above(struct course_search *search, const struct span *span, enum passage_side side,
                     double least, struct shortlist *list) {
    if (side == PASSAGE_BESIDE) {
        return walls_stay_beyond(search, span, least);
    }
    struct panels panels = panels_of(search, side, *list);
    struct shortlist near = {.is_made = true, .first = search->pile.count};
    while (next_panel(&panels)) {
        struct shortlist own = triangles_too_near(search, span, &panels, least);
        if (!own.is_made) {
            return false;
        }
        near.count += own.count;
    }
    *list = near;
    return near.count == 0;
}
