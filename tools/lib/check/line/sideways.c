/* A train with a linkage along a line: the ground is drawn out sideways into triangles, and a
 * passage drives straight along its middle. */
#include "lib/base/search.h"
#include "lib/check/line/leg.h"

#include <stdlib.h>

#define WAVE_SAGITTA 2e-5 /* m */
#define LONGEST_SIDE Q16_INT(16000)

enum { MOST_POINTS = 1000000 };

/* ---- Drawing out ---- */

/* A line that is being drawn out. Its points come in pairs: left, then right. */
struct strip {
    trundle_point3 *items;
    size_t count, capacity;
    q16 half_width;
};

static bool is_too_long(const struct strip *strip) {
    return strip->count > 2 * (size_t)MOST_POINTS;
}

static void add_point(struct strip *strip, trundle_point point) {
    int64_t run = strip->count ? (int64_t)point.x - strip->items[strip->count - 1].x : 1;
    int64_t rise = strip->count ? (int64_t)point.y - strip->items[strip->count - 1].y : 0;
    int64_t parts = (run + llabs(rise) + LONGEST_SIDE - 1) / LONGEST_SIDE;
    for (int64_t left = parts - 1; left >= 0 && !is_too_long(strip); left--) {
        q16 x = (q16)(point.x - run * left / parts);
        q16 y = (q16)(point.y - rise * left / parts);
        LIST_ADD(strip, (trundle_point3){x, y, -strip->half_width});
        LIST_ADD(strip, (trundle_point3){x, y, strip->half_width});
    }
}

/* Those that shape it from `from` to `to`. */
static void add_profile(struct strip *strip, const trundle_point *points, size_t count, q16 from,
                        q16 to) {
    size_t first = points_before(points, count, metres_of(from));
    for (size_t i = first - (first > 0); i < count && (i == 0 || points[i - 1].x <= to); i++) {
        add_point(strip, points[i]);
    }
}

static void add_ground(struct strip *strip, const trundle_ground *ground, q16 from, q16 to) {
    if (ground->kind == &trundle_waves_kind) {
        q16 chord = (q16)lround(waves_chord(ground, WAVE_SAGITTA) * Q16_ONE);
        for (q16 x = from; x < to + chord && !is_too_long(strip); x += chord) {
            double height = waves_height(ground, metres_of(x));
            add_point(strip, (trundle_point){x, (q16)lround(height * Q16_ONE)});
        }
        return;
    }
    trundle_point first = ground->points[0];
    trundle_point last = ground->points[ground->count - 1];
    if (from < first.x) {
        add_point(strip, (trundle_point){from, first.y});
    }
    add_profile(strip, ground->points, ground->count, from, to);
    if (to > last.x) {
        add_point(strip, (trundle_point){to, last.y});
    }
}

static bool make_scene(struct drawn_out *drawn, const struct strip *strip,
                       const trundle_vehicle *vehicle, struct diagnostics *diagnostics) {
    if (is_too_long(strip)) {
        return diag_fail(diagnostics,
                         "with bogies or a tandem, the ground is limited to %d points at "
                         "a time; choose a part with {from} and {to}",
                         MOST_POINTS);
    }
    uint32_t count = (uint32_t)strip->count - 2;
    uint32_t room = TRUNDLE_MESH_INDEX_LENGTH(count);
    drawn->triangles = g_new(trundle_triangle, count);
    drawn->index = g_new0(int32_t, room);
    for (uint32_t i = 0; i < count; i++) {
        drawn->triangles[i] = (trundle_triangle){{i, i + 1, i + 2}};
    }
    drawn->mesh = (trundle_mesh){.points = drawn->points,
                                 .triangles = drawn->triangles,
                                 .point_count = count + 2,
                                 .triangle_count = count};
    return is_ok(trundle_mesh_index(&drawn->mesh, drawn->index, room), diagnostics) &&
           is_ok(trundle_surface_prepare_mesh(&drawn->scene, &drawn->mesh, vehicle), diagnostics);
}

/* Across such ground a tyre's width changes nothing, and thin wheels are quicker. */
static struct sweep_train on_thin_wheels(struct sweep_train train, q16 *widest) {
    train.vehicle.tyre = NULL;
    train.vehicle.tyre_width = 0;
    *widest = train.vehicle.track + train.vehicle.middle_track + train.vehicle.width;
    for (trundle_trailer *trailer = train.trailers; trailer < train.trailers + train.trailer_count;
         trailer++) {
        trailer->tyre = NULL;
        trailer->tyre_width = 0;
        *widest += trailer->track + trailer->width;
    }
    return train;
}

bool sideways_open(struct sideways *sideways, const struct sweep_request *request,
                   struct diagnostics *diagnostics) {
    *sideways = (struct sideways){.train.count = 0};
    struct strip ground = {0};
    const struct sweep_train train = on_thin_wheels(request->train, &ground.half_width);
    struct strip ceiling = ground;
    double reach = 2 * train_reach(&train, lift_limit(request));
    if (!(greater(-request->from, request->to) + reach < metres_of(TRUNDLE_SURFACE_SPAN) - 1)) {
        return is_ok(TRUNDLE_OUT_OF_SPAN, diagnostics);
    }
    q16 from = (q16)lround((request->from - reach) * Q16_ONE);
    q16 to = (q16)lround((request->to + reach) * Q16_ONE);
    add_ground(&ground, &request->ground, from, to);
    add_profile(&ceiling, request->ceiling, request->ceiling_count, from, to);
    sideways->ground.points = ground.items;
    sideways->ceiling.points = ceiling.items;
    return make_scene(&sideways->ground, &ground, &train.vehicle, diagnostics) &&
           (ceiling.count < 4 ||
            make_scene(&sideways->ceiling, &ceiling, &train.vehicle, diagnostics)) &&
           is_ok(trundle_surface_train_prepare(&sideways->train, &sideways->ground.scene,
                                               train.trailers, train.trailer_count),
                 diagnostics);
}

void sideways_free(struct sideways *sideways) {
    struct drawn_out *both[] = {&sideways->ground, &sideways->ceiling};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        free(both[i]->points);
        g_free(both[i]->triangles);
        g_free(both[i]->index);
    }
    *sideways = (struct sideways){.train.count = 0};
}

/* ---- The passage ---- */

/* Lays the drive's course, and the passage over it. */
static bool lay(struct passage *passage, struct drive *drive, const struct sideways *sideways,
                const struct sweep_request *request, struct diagnostics *diagnostics) {
    bool is_forward = drive->direction == SWEEP_FORWARD;
    struct waypoint ends[] = {
        {{is_forward ? request->from : request->to, 0}, is_forward ? 0 : M_PI},
        {{is_forward ? request->to : request->from, 0}, is_forward ? 0 : M_PI}};
    struct manoeuvre manoeuvre = {.poses = ends,
                                  .count = request->from < request->to ? 2 : 1,
                                  .length_rounding = metres_of(1),
                                  .angle_rounding = metres_of(1)};
    *passage =
        (struct passage){.train = &sideways->train,
                         .course = &drive->course,
                         .ceiling = sideways->ceiling.index ? &sideways->ceiling.scene : NULL};
    memcpy(passage->heights, request->train.heights, sizeof passage->heights);
    return course_of_poses(&drive->course, &sideways->train, &manoeuvre, diagnostics);
}

/* Puts a finding of a passage in the terms of a line. */
static void see_from_side(struct finding *finding, const struct passage_pose *pose,
                          uint32_t trailer_count) {
    finding->bodies[0].axle.x = pose->plan.axles[0].x;
    if (pose->status == TRUNDLE_OK) {
        finding->bodies[0] =
            (struct side_pose){side_of(vector3_of(pose->car.body.axle)), metres_of(pose->car.pitch),
                               metres_of(pose->car.bogies[0])};
    }
    for (uint32_t i = 0; pose->status == TRUNDLE_OK && i < trailer_count; i++) {
        const trundle_surface_trailer_pose *trailer = &pose->trailers[i];
        finding->bodies[i + 1] =
            (struct side_pose){side_of(vector3_of(trailer->body.axle)), metres_of(trailer->pitch),
                               metres_of(trailer->bogies[0])};
    }
    finding->station = finding->bodies[0].axle.x;
    finding->on_site =
        in_space(isnan(finding->on_site.y) ? finding->bodies[0].axle : side_of(finding->on_site));
    finding->on_body.z = 0;
}

static void put_on_line(const struct passage *passage, struct finding *finding) {
    struct passage_pose pose = passage_place(passage, finding->progress);
    see_from_side(finding, &pose, passage->train->count);
}

static void put_gaps_on_line(const struct passage *passage, struct gaps *gaps) {
    const double start = course_at(passage->course, 0).axles[0].x;
    const double sign = gaps->least.direction == SWEEP_FORWARD ? 1 : -1;
    put_on_line(passage, &gaps->least);
    for (size_t i = 0; i < gaps->count; i++) {
        struct stretch *stretch = &gaps->items[i];
        double ends[] = {start + sign * stretch->from, start + sign * stretch->to};
        put_on_line(passage, &stretch->worst);
        stretch->from = lesser(ends[0], ends[1]);
        stretch->to = greater(ends[0], ends[1]);
        stretch->ground_from = stretch->ground_to = stretch->worst.on_site.x;
    }
}

/* Every wheel meets the same faces, and each is listed once. */
static void put_climbs_on_line(const struct passage *passage, struct findings *climbs) {
    size_t kept = 0;
    for (size_t i = 0; i < climbs->count; i++) {
        struct finding climb = climbs->items[i];
        double apart = passage_wheel_radius(passage, climb.body, 0) / 2 + 1e-3;
        bool is_new = true;
        for (size_t j = kept; is_new && j-- > 0;) {
            is_new = fabs(climbs->items[j].on_site.x - climb.on_site.x) > apart;
        }
        if (is_new) {
            put_on_line(passage, &climb);
            climbs->items[kept++] = climb;
        }
    }
    climbs->count = kept;
}

static bool run_drive(struct drive *drive, const struct passage *passage,
                      const struct sweep_request *request, struct diagnostics *diagnostics) {
    struct passage_request asked = passage_request_for(passage, INFINITY);
    memcpy(asked.margins, request->margins, sizeof asked.margins);
    asked.wants_lift = request->wants_lift;
    asked.wants_only_verdict = request->wants_first_scrape;
    asked.on_progress = tell_progress;
    asked.context = diagnostics;
    double off = 0;
    if (!drive_passage(drive, &asked, &off, diagnostics) ||
        !is_ok(isinf(off) ? TRUNDLE_OK : TRUNDLE_OFF_SURFACE, diagnostics)) {
        return false;
    }
    put_gaps_on_line(passage, &drive->gaps[GAP_UNDER]);
    put_gaps_on_line(passage, &drive->gaps[GAP_OVER]);
    put_climbs_on_line(passage, &drive->climbs);
    put_on_line(passage, &drive->stop.at);
    for (enum passage_angle angle = 0; angle < PASSAGE_ANGLES; angle++) {
        put_on_line(passage, &drive->peaks[angle]);
        if (angle != PASSAGE_PITCH && angle != PASSAGE_BOGIE && angle != PASSAGE_TIPPING) {
            drive->peaks[angle].value = -INFINITY; /* it is 0, or else the pitch again */
        }
    }
    return true;
}

bool sideways_run(const struct sweep_request *request, struct drive *drives,
                  struct diagnostics *diagnostics) {
    struct sideways sideways;
    bool ran = sideways_open(&sideways, request, diagnostics);
    for (size_t i = 0; ran && i < request->drive_count; i++) {
        struct passage passage;
        ran = lay(&passage, &drives[i], &sideways, request, diagnostics) &&
              run_drive(&drives[i], &passage, request, diagnostics);
    }
    sideways_free(&sideways);
    return ran;
}

bool sideways_trace(const struct sweep_request *request, enum gap_side side,
                    enum sweep_direction direction, struct finding *gaps, size_t count,
                    struct diagnostics *diagnostics) {
    struct sideways sideways;
    struct passage passage;
    struct drive drive = drive_empty(direction);
    bool traced = sideways_open(&sideways, request, diagnostics) &&
                  lay(&passage, &drive, &sideways, request, diagnostics);
    for (size_t i = 0; traced && i < count; i++) {
        double distance = drive.course.length * (double)i / (double)(count - 1);
        struct passage_pose pose =
            passage_place(&passage, course_progress_at(&drive.course, distance));
        struct finding *gap = &gaps[direction == SWEEP_FORWARD ? i : count - 1 - i];
        *gap =
            drive_gap(&drive, pose.progress, passage_gap(&passage, &pose, (enum passage_side)side));
        see_from_side(gap, &pose, passage.train->count);
    }
    course_free(&drive.course);
    sideways_free(&sideways);
    return traced;
}
