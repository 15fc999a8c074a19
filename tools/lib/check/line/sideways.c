/* A train with a linkage along a line: the ground is drawn out sideways into triangles, and a
 * passage drives straight along its middle. The results are put in the sweep's terms. */
#include "lib/check/line/leg.h"

#include "lib/base/array.h"
#include "lib/base/search.h"
#include "lib/check/surface/passage.h"

#include <stdlib.h>

#define WAVE_SAGITTA 2e-5 /* m */
#define LONGEST_SIDE Q16_INT(16000)

enum { MOST_POINTS = 1000000 };

/* ---- Drawing out ---- */

/* A line that is being drawn out. */
struct drawing_out {
    struct drawn_out *drawn;
    size_t count, capacity; /* of its points, which come in pairs: left, then right */
    q16 half_width;
    bool is_short;
};

static void add_pair(struct drawing_out *line, trundle_point point) {
    for (q16 side = -1; side <= 1 && line->count <= 2 * (size_t)MOST_POINTS; side += 2) {
        line->is_short |= !ARRAY_PUSH(line->drawn->points, line->capacity, line->count,
                                      (trundle_point3){point.x, point.y, side * line->half_width});
    }
}

static void add_point(struct drawing_out *line, trundle_point point) {
    if (line->count > 0 && !line->is_short) {
        trundle_point3 last = line->drawn->points[line->count - 1];
        int64_t run = (int64_t)point.x - last.x;
        int64_t rise = (int64_t)point.y - last.y;
        int64_t parts = 1 + (run + llabs(rise)) / LONGEST_SIDE;
        for (int64_t i = 1; i < parts; i++) {
            add_pair(line, (trundle_point){(q16)(last.x + run * i / parts),
                                           (q16)(last.y + rise * i / parts)});
        }
        if (run == 0 && rise == 0) {
            return;
        }
    }
    add_pair(line, point);
}

/* Those that shape it from `from` to `to`. */
static void add_profile(struct drawing_out *line, const trundle_point *points, size_t count,
                        q16 from, q16 to) {
    size_t first = points_before(points, count, metres_of(from));
    for (size_t i = first - (first > 0); i < count && (i == 0 || points[i - 1].x <= to); i++) {
        add_point(line, points[i]);
    }
}

static void add_ground(struct drawing_out *line, const trundle_ground *ground, q16 from, q16 to) {
    if (ground->kind == &trundle_waves_kind) {
        q16 chord = (q16)lround(waves_chord(ground, WAVE_SAGITTA) * Q16_ONE);
        for (q16 x = from; x < to + chord && line->count <= 2 * (size_t)MOST_POINTS; x += chord) {
            double height = waves_height(ground, metres_of(x));
            add_point(line, (trundle_point){x, (q16)lround(height * Q16_ONE)});
        }
        return;
    }
    trundle_point first = ground->points[0];
    trundle_point last = ground->points[ground->count - 1];
    if (from < first.x) {
        add_point(line, (trundle_point){from, first.y});
    }
    add_profile(line, ground->points, ground->count, from, to);
    if (to > last.x) {
        add_point(line, (trundle_point){to, last.y});
    }
}

static bool is_ok(trundle_status status, struct diagnostics *diagnostics) {
    return status == TRUNDLE_OK || diag_fail(diagnostics, "%s", trundle_status_text(status));
}

static bool finish_line(const struct drawing_out *line, const trundle_vehicle *vehicle,
                        struct diagnostics *diagnostics) {
    struct drawn_out *drawn = line->drawn;
    if (line->count > 2 * (size_t)MOST_POINTS) {
        return diag_fail(diagnostics,
                         "with rockers, bogies or a tandem, the ground is limited to %d points at "
                         "a time; choose a part with {from} and {to}",
                         MOST_POINTS);
    }
    if (line->is_short) {
        return diag_no_memory(diagnostics);
    }
    uint32_t count = (uint32_t)line->count - 2;
    uint32_t room = TRUNDLE_MESH_INDEX_LENGTH(count);
    drawn->triangles = diag_allocate(diagnostics, count, sizeof *drawn->triangles);
    drawn->index = diag_allocate(diagnostics, room, sizeof *drawn->index);
    if (!drawn->triangles || !drawn->index) {
        return false;
    }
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
    q16 width = 0;
    const struct sweep_train train = on_thin_wheels(request->train, &width);
    double reach = 2 * train_reach(&train, lift_limit(request));
    if (!(greater(-request->from, request->to) + reach < metres_of(TRUNDLE_SURFACE_SPAN) - 1)) {
        return is_ok(TRUNDLE_OUT_OF_SPAN, diagnostics);
    }
    q16 from = (q16)lround((request->from - reach) * Q16_ONE);
    q16 to = (q16)lround((request->to + reach) * Q16_ONE);
    struct drawing_out ground = {.drawn = &sideways->ground, .half_width = width};
    struct drawing_out ceiling = {.drawn = &sideways->ceiling, .half_width = width};
    add_ground(&ground, &request->ground, from, to);
    if (request->ceiling) {
        add_profile(&ceiling, request->ceiling, request->ceiling_count, from, to);
    }
    return finish_line(&ground, &train.vehicle, diagnostics) &&
           ((ceiling.count < 4 && !ceiling.is_short) ||
            finish_line(&ceiling, &train.vehicle, diagnostics)) &&
           is_ok(trundle_surface_train_prepare(&sideways->train, &sideways->ground.scene,
                                               train.trailers, train.trailer_count),
                 diagnostics);
}

void sideways_free(struct sideways *sideways) {
    struct drawn_out *both[] = {&sideways->ground, &sideways->ceiling};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        free(both[i]->points);
        free(both[i]->triangles);
        free(both[i]->index);
    }
    *sideways = (struct sideways){.train.count = 0};
}

/* ---- One direction ---- */

/* It points into itself. */
struct straight_drive {
    const struct sweep_request *request;
    enum sweep_direction direction;
    struct course course;
    struct passage passage;
};

/* Free its course either way. */
static bool lay_drive(struct straight_drive *drive, const struct sideways *sideways,
                      const struct sweep_request *request, enum sweep_direction direction,
                      struct diagnostics *diagnostics) {
    bool is_forward = direction == SWEEP_FORWARD;
    struct waypoint ends[] = {
        {{is_forward ? request->from : request->to, 0}, is_forward ? 0 : M_PI},
        {{is_forward ? request->to : request->from, 0}, is_forward ? 0 : M_PI}};
    struct manoeuvre manoeuvre = {.poses = ends,
                                  .count = request->from < request->to ? 2 : 1,
                                  .length_rounding = metres_of(1),
                                  .angle_rounding = metres_of(1)};
    *drive = (struct straight_drive){
        .request = request,
        .direction = direction,
        .passage = {.train = &sideways->train,
                    .course = &drive->course,
                    .ceiling = sideways->ceiling.index ? &sideways->ceiling.scene : NULL}};
    for (size_t i = 0; i < MAX_BODIES; i++) {
        drive->passage.heights[i] = request->train.heights[i];
    }
    return course_of_poses(&drive->course, &sideways->train, &manoeuvre, diagnostics);
}

static struct vector side_of(struct vector3 point) {
    return (struct vector){point.x, point.y};
}

static struct sweep_pose pose_at(const struct straight_drive *drive, double progress,
                                 enum passage_side side) {
    struct passage_pose placed = passage_place(&drive->passage, progress);
    struct sweep_pose pose = {
        .direction = drive->direction, .rear.x = placed.plan.axles[0].x, .clearance = INFINITY};
    pose.on_ground = pose.front = pose.rear;
    if (placed.status != TRUNDLE_OK) {
        return pose;
    }
    struct passage_gap gap = passage_gap(&drive->passage, &placed, side);
    pose.rear = side_of(vector3_of(placed.car.body.axle));
    pose.front = side_of(vector3_of(placed.car.wheels[TRUNDLE_FRONT_LEFT].centre));
    pose.pitch = metres_of(placed.car.pitch);
    pose.bogies[0] = (float)metres_of(placed.car.bogies[0]);
    for (uint32_t i = 0; i < drive->passage.train->count; i++) {
        pose.trailers[i].centre = side_of(vector3_of(placed.trailers[i].body.axle));
        pose.trailers[i].pitch = metres_of(placed.trailers[i].pitch);
        pose.bogies[i + 1] = (float)metres_of(placed.trailers[i].bogies[0]);
    }
    if (isfinite(gap.clearance)) {
        pose.clearance = gap.clearance;
        pose.body = (uint32_t)gap.body;
        pose.on_body = side_of(gap.on_body);
        pose.on_ground = side_of(gap.on_site);
    }
    return pose;
}

static bool take_gaps(const struct straight_drive *drive, const struct passage_result *result,
                      enum passage_side side, struct sweep_gaps *gaps,
                      struct diagnostics *diagnostics) {
    const struct passage_gaps *found = &result->gaps[side];
    gaps->worst = pose_at(drive, found->worst.progress, side);
    gaps->worst_position = (q16)lround(gaps->worst.rear.x * Q16_ONE);
    gaps->stretches = diag_allocate(diagnostics, found->stretch_count, sizeof *gaps->stretches);
    for (; gaps->stretches && gaps->stretch_count < found->stretch_count; gaps->stretch_count++) {
        const struct passage_stretch *stretch = &found->stretches[gaps->stretch_count];
        struct sweep_pose worst = pose_at(drive, stretch->worst.progress, side);
        double start = course_at(&drive->course, stretch->from).axles[0].x;
        double end = course_at(&drive->course, stretch->to).axles[0].x;
        gaps->stretches[gaps->stretch_count] = (struct sweep_stretch){
            lesser(start, end), greater(start, end), worst.on_ground.x, worst.on_ground.x, worst};
    }
    return gaps->stretches != NULL;
}

static bool take_blocks(const struct straight_drive *drive, const struct passage_result *result,
                        struct sweep_drive *found, struct diagnostics *diagnostics) {
    const struct passage_block *block = &result->block;
    if (isfinite(block->progress) && block->cause != BLOCKED_BY_STEP) {
        bool is_angle = block->cause == BLOCKED_BY_ANGLE;
        const struct passage_peak *peak = &result->peaks[is_angle ? block->angle : PASSAGE_PITCH];
        found->stranding = (struct sweep_stranding){
            .cause = is_angle ? STOPPED_BY_ANGLE : STOPPED_BY_STEEPNESS,
            .tips = block->angle != PASSAGE_BOGIE,
            .angle = block->value,
            .limit = block->limit,
            .body = is_angle ? (uint32_t)block->body : 0,
            .pose = pose_at(drive, is_angle ? peak->progress : block->progress, PASSAGE_UNDER)};
    }
    found->walls = diag_allocate(diagnostics, result->climb_count, sizeof *found->walls);
    for (size_t i = 0; found->walls && i < result->climb_count; i++) {
        const struct passage_climb *climb = &result->climbs[i];
        double radius = passage_wheel_radius(&drive->passage, climb->body, climb->wheel);
        bool is_new = true; /* every wheel meets the same faces */
        for (size_t j = found->wall_count; is_new && j-- > 0;) {
            is_new = fabs(found->walls[j].x - climb->contact.x) > radius / 2 + 1e-3;
        }
        if (is_new) {
            found->walls[found->wall_count++] =
                (struct sweep_wall){climb->contact.x, climb->contact.y, climb->step,
                                    climb->limit,     radius,           (uint32_t)climb->body};
        }
    }
    return found->walls != NULL;
}

static bool tell_progress(void *diagnostics, double share) {
    return diag_progress(diagnostics, share);
}

/* Along a line, no vehicle's tilt is limited. */
static struct passage_request request_of(const struct straight_drive *drive,
                                         struct diagnostics *diagnostics) {
    const struct sweep_request *request = drive->request;
    struct passage_request asked = passage_request_for(&drive->passage, INFINITY);
    for (size_t body = 0; body < MAX_BODIES; body++) {
        double *limits = asked.limits[body];
        limits[PASSAGE_TILT] = limits[PASSAGE_TWIST] = limits[PASSAGE_ROCKER] = INFINITY;
        for (size_t i = 0; i < TRUNDLE_MAX_WHEELS && !isnan(request->max_step); i++) {
            asked.max_steps[body][i] = request->max_step;
        }
    }
    asked.margins[PASSAGE_UNDER] = request->margin;
    asked.margins[PASSAGE_OVER] = request->headroom;
    asked.wants_lift = request->wants_lift;
    asked.on_progress = tell_progress;
    asked.context = diagnostics;
    return asked;
}

static bool run_drive(const struct straight_drive *drive, struct sweep_result *whole,
                      struct diagnostics *diagnostics) {
    struct sweep_drive *found = &whole->drives[drive->direction];
    struct passage_request request = request_of(drive, diagnostics);
    struct passage_result result;
    bool ran = passage_check(&request, &result, diagnostics) &&
               (isinf(result.off) || is_ok(TRUNDLE_OFF_SURFACE, diagnostics)) &&
               take_gaps(drive, &result, PASSAGE_UNDER, &found->under, diagnostics) &&
               take_gaps(drive, &result, PASSAGE_OVER, &found->over, diagnostics) &&
               take_blocks(drive, &result, found, diagnostics);
    if (ran) {
        found->steepest = pose_at(drive, result.peaks[PASSAGE_PITCH].progress, PASSAGE_UNDER);
        whole->lift = greater(whole->lift, result.lift);
    }
    passage_result_free(&result);
    return ran;
}

/* ---- The sweep's calls ---- */

bool sideways_run(const struct sweep_request *request, struct sweep_result *result,
                  struct diagnostics *diagnostics) {
    struct sideways sideways;
    bool ran = sideways_open(&sideways, request, diagnostics);
    for (enum sweep_direction direction = 0; ran && direction < SWEEP_DIRECTIONS; direction++) {
        struct straight_drive drive;
        if (request->drives[direction]) {
            ran = lay_drive(&drive, &sideways, request, direction, diagnostics) &&
                  run_drive(&drive, result, diagnostics);
            course_free(&drive.course);
        }
    }
    sideways_free(&sideways);
    return ran;
}

bool sideways_trace(const struct sweep_request *request, enum gap_side side,
                    enum sweep_direction direction, struct sweep_pose *poses, size_t count,
                    struct diagnostics *diagnostics) {
    struct sideways sideways;
    struct straight_drive drive = {.request = request};
    bool traced = sideways_open(&sideways, request, diagnostics) &&
                  lay_drive(&drive, &sideways, request, direction, diagnostics);
    for (size_t i = 0; traced && i < count; i++) {
        double distance = drive.course.length * (double)i / (double)(count - 1);
        poses[direction == SWEEP_FORWARD ? i : count - 1 - i] =
            pose_at(&drive, course_progress_at(&drive.course, distance), (enum passage_side)side);
    }
    course_free(&drive.course);
    sideways_free(&sideways);
    return traced;
}
