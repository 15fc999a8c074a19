/* What a rig can do between poses.
 *
 * In plan, its motion within a step is smooth, so each point keeps near to the parabola through its
 * three poses. What the poses cannot show is a wheel that rises or sinks between them. If none does
 * so by more than w, then every link, as a lever between two supports, has
 *
 *     its angle within 2 w / (lever cos(tilt)),
 *     a point at the share s of the way between them within w (|1 - s| + |s|).
 *
 * Those angles move the wheels in plan, which can change their heights again. So each wheel is
 * bounded twice, the second time with room for that, and is given the greater of the second bound
 * and twice the first. */
#include "lib/check/surface/search.h"

#define FEEDBACK 2.0

/* How much further than its middle a curve is allowed to be from its chord. */
#define BULGE 1.25

/* rad. A link that is tilted further is taken to be at this. */
#define STEEPEST_LINK 1.4

struct build build_of(const struct passage *passage, size_t body) {
    struct build build = {.body = passage_body(passage, body)};
    for (size_t wheel = 0; wheel < build.body.wheel_count; wheel++) {
        build.radii[wheel] = passage_wheel_radius(passage, body, wheel);
    }
    build.front = build.lever = build.body.length;
    build.track = build.body.track;
    const trundle_vehicle *vehicle = &passage->train->scene->vehicle;
    const trundle_trailer *trailer = body > 0 ? &passage->train->trailers[body - 1] : NULL;
    struct vector hitch = vector_of(trailer ? trailer->hitch : vehicle->hitch);
    build.hitch = (struct vector3){hitch.x, hitch.y, 0};
    q16 tandem = trailer ? trailer->tandem : vehicle->tandem;
    if (tandem > 0) {
        build.lever = lesser(build.lever, metres_of(tandem));
    }
    if (trailer) {
        return build;
    }
    build.mass_height = metres_of(vehicle->centre_of_mass.y);
    if (vehicle->suspension && tandem == 0) {
        build.pivot_height = fabs(metres_of(vehicle->pivot.y) - build.radii[0]);
    }
    if (vehicle->suspension && vehicle->middle_axle != 0) {
        struct vector bogie = vector_of(vehicle->bogie);
        double middle = metres_of(vehicle->middle_axle);
        bool is_ahead = bogie.x > middle;
        *(is_ahead ? &build.front : &build.rear) = bogie.x;
        build.lever = lesser(build.front - build.rear, is_ahead ? build.lever - middle : middle);
        build.pivot_height = greater(build.pivot_height, fabs(bogie.y - build.radii[0]));
        if (vehicle->middle_track != 0) {
            build.track = lesser(build.track, metres_of(vehicle->middle_track));
        }
    }
    bool has_rockers = vehicle->suspension && tandem == 0;
    build.roll_share =
        has_rockers ? (metres_of(vehicle->pivot.x) - build.rear) / (build.front - build.rear) : 0.5;
    return build;
}

double span_length(const struct course_search *search, const struct span *span) {
    const struct course_pose *from = &span->poses[FROM]->plan;
    const struct course_pose *to = &span->poses[TO]->plan;
    double length = norm(minus(to->front, from->front));
    for (size_t body = 0; body < search->body_count; body++) {
        double turn = fabs(wrapped(to->headings[body] - from->headings[body]));
        length = greater(length, norm(minus(to->axles[body], from->axles[body])) +
                                     turn * search->builds[body].body.high.z);
    }
    const struct build *vehicle = &search->builds[0];
    if (!search->passage->course->kinematics.skids) {
        double rim = vehicle->radii[TRUNDLE_FRONT_LEFT] + vehicle->body.tyre_width / 2;
        length += rim * fabs(wrapped(to->steer - from->steer));
    }
    return length;
}

/* ---- Bodies ---- */

static struct vector3 bulge_of(const struct vector3 points[SPAN_POSES]) {
    return minus3(points[MIDDLE], between3(points[FROM], points[TO], 0.5));
}

static struct leeway unseen_at(const struct build *build, const struct sway *sway,
                               struct vector3 point) {
    double share = (point.x - build->rear) / (build->front - build->rear);
    double along = greater(fabs(point.x), fabs(point.x - build->body.length));
    double across = fabs(point.z);
    double swing =
        (sway->pitch + sway->roll) * (fabs(point.y - build->radii[0]) + build->pivot_height);
    return (struct leeway){
        sway->carried + swing + sway->lean * (sway->pitch * (along + across) + sway->roll * across),
        sway->wheels * (fabs(1 - share) + fabs(share)) + sway->roll * across + sway->lean * swing};
}

struct leeway span_leeway(const struct course_search *search, const struct span *span, size_t body,
                          const struct vector3 *on_body, size_t count) {
    struct leeway most = {0};
    for (size_t i = 0; i < count; i++) {
        struct vector3 points[SPAN_POSES];
        for (int pose = FROM; pose <= TO; pose++) {
            points[pose] = frame_to_world(passage_frame(span->poses[pose], body), on_body[i]);
        }
        struct vector3 bulge = bulge_of(points);
        struct leeway unseen = unseen_at(&search->builds[body], &span->sways[body], on_body[i]);
        most.level =
            greater(most.level, unseen.level + BULGE * beyond_rounding(length_in_plan(bulge)));
        most.upright =
            greater(most.upright, unseen.upright + BULGE * beyond_rounding(fabs(bulge.y)));
    }
    return most;
}

double steepest_link(const struct passage *passage, const struct passage_pose *pose, size_t body) {
    double joints = greater(0, passage_angle(passage, pose, body, PASSAGE_TWIST) / 2) +
                    greater(0, passage_angle(passage, pose, body, PASSAGE_ROCKER)) +
                    greater(0, passage_angle(passage, pose, body, PASSAGE_BOGIE));
    return passage_angle(passage, pose, body, PASSAGE_TILT) + joints;
}

/* From the wheels' wanders. Each trailer also takes that of the hitch ahead. */
static void find_sways(const struct course_search *search, struct span *span) {
    struct leeway hitch = {0};
    for (size_t body = 0; body < search->body_count; body++) {
        const struct build *build = &search->builds[body];
        struct sway sway = {.wheels = hitch.upright, .carried = hitch.level};
        for (size_t wheel = 0; wheel < build->body.wheel_count; wheel++) {
            sway.wheels = greater(sway.wheels, span->wanders[body][wheel]);
        }
        if (sway.wheels > 0) {
            double tilt = steepest_link(search->passage, span->poses[MIDDLE], body) +
                          2 * sway.wheels / lesser(build->lever, build->track);
            struct vector lean = unit_at(lesser(tilt, STEEPEST_LINK));
            sway.pitch = 2 * sway.wheels / (build->lever * lean.x);
            sway.roll = 2 * sway.wheels / (build->track * lean.x);
            sway.lean = lean.y;
        }
        span->sways[body] = sway;
        hitch = unseen_at(build, &sway, build->hitch);
    }
}

/* ---- Wheels ---- */

/* With the stray that its poses show. An axis may be given either way round. */
static struct tyre_sweep tyre_of(const struct course_search *search, const struct span *span,
                                 size_t body, size_t wheel) {
    const struct build *build = &search->builds[body];
    struct tyre_sweep tyre = {.radius = build->radii[wheel],
                              .half_width = build->body.tyre_width / 2};
    struct vector3 middle =
        vector3_of_direction(passage_wheel(span->poses[MIDDLE], body, wheel)->axis);
    for (int pose = FROM; pose <= TO; pose++) {
        const trundle_wheel3 *own = passage_wheel(span->poses[pose], body, wheel);
        struct vector3 axis = vector3_of_direction(own->axis);
        tyre.axes[pose] = scaled3(axis, copysign(1 / norm3(axis), dot3(axis, middle)));
        tyre.centres[pose] = vector3_of(own->centre);
        tyre.contacts[pose] = vector3_of(own->contact);
    }
    tyre.stray =
        BULGE * beyond_rounding(length_in_plan(bulge_of(tyre.centres)) +
                                (tyre.radius + tyre.half_width) * norm3(bulge_of(tyre.axes)));
    return tyre;
}

static double unseen_stray(const struct course_search *search, const struct span *span,
                           size_t body) {
    const struct build *build = &search->builds[body];
    struct vector3 contact = {0, 0, build->body.track / 2};
    return unseen_at(build, &span->sways[body], contact).level;
}

/* Of a box about the tyre's chord, from a corner of which its stray is still to be measured. */
static void tyre_corners(const struct tyre_sweep *tyre, struct vector3 corners[8]) {
    for (int i = 0; i < 8; i++) {
        struct vector3 axis = tyre->axes[i & 4 ? TO : FROM];
        double level = greater(length_in_plan(axis), 1e-9);
        double across = (i & 1 ? 1 : -1) * (tyre->half_width * level + tyre->radius * fabs(axis.y));
        double along = (i & 2 ? 1 : -1) * tyre->radius;
        struct vector3 offset = {axis.x * across - axis.z * along, 0,
                                 axis.z * across + axis.x * along};
        corners[i] = plus3(tyre->centres[i & 4 ? TO : FROM], scaled3(offset, 1 / level));
    }
}

/* Over more cells than this, the quick bound is too coarse to be of use. */
#define MOST_GENTLE_CELLS 9

struct wheel_trial {
    struct tyre_sweep tyre;
    struct wheel_doubt *doubt;
    double wander;
    double room;              /* for sway, that the first round has already left; below 0 if none */
    struct plane sides[2][2]; /* of its latest source */
};

static struct triangle_source source_under(struct course_search *search, struct wheel_trial *trial,
                                           double room) {
    struct triangle_source source = {&search->pile, trial->doubt->triangles,
                                     .scene = search->passage->train->scene};
    struct vector3 corners[8];
    tyre_corners(&trial->tyre, corners);
    room += trial->tyre.stray + 3 * ROUNDING;
    source_surround(&source, corners, 8, room);
    /* A tyre that lies askew fills little of that box. */
    for (int side = 0; side < 2; side++) {
        struct vector3 axis = scaled3(trial->tyre.axes[MIDDLE], side ? -1 : 1);
        struct plane plane = {{axis.x, 0, axis.z}, INFINITY};
        for (int i = 0; i < 8; i++) {
            plane.floor = lesser(plane.floor, dot3(plane.normal, corners[i]) - room - LSB);
        }
        trial->sides[side][0] = trial->sides[side][1] = plane;
    }
    source.sides = trial->sides;
    source.side_count = 2;
    return source;
}

/* Passes over ground that stays under the tyre, even when that is `depth` below its chord. */
static void set_floors(struct triangle_source *source, const struct tyre_sweep *tyre,
                       double depth) {
    for (int end = 0; end < 2; end++) {
        int pose = end ? TO : FROM;
        double reach = tyre->radius + tyre->half_width * fabs(tyre->axes[pose].y);
        source->floors[end] = (struct plane){{0, 1, 0}, tyre->centres[pose].y - reach - depth};
    }
}

/* Takes the quick bound, if all within `room` of the tyre is a few gentle cells. */
static bool bound_if_gentle(struct course_search *search, struct wheel_trial *trial, double room) {
    struct triangle_source source = source_under(search, trial, room);
    struct vector3 size = minus3(source.high, source.low);
    double cell = (double)source.scene->map.spacing * 0x1p-32;
    bool has_few_cells = !source.scene->mesh && !source.list.is_made &&
                         (size.x + cell) * (size.z + cell) <= MOST_GENTLE_CELLS * cell * cell;
    double wander = has_few_cells ? tyre_wander_if_gentle(&trial->tyre, &source) : INFINITY;
    trial->doubt->is_gentle = isfinite(wander);
    if (trial->doubt->is_gentle) {
        trial->wander = greater(trial->wander, wander);
        trial->room = room;
    }
    return trial->doubt->is_gentle;
}

static bool add_rise(void *context, const struct vector3 triangle[3]) {
    struct wheel_trial *trial = context;
    trial->wander = greater(trial->wander, tyre_rise(&trial->tyre, triangle, trial->wander));
    return false;
}

static bool may_be_touched(void *context, const struct vector3 triangle[3]) {
    const struct wheel_trial *trial = context;
    return tyre_may_touch(&trial->tyre, triangle, trial->wander);
}

static void bound_first(struct course_search *search, struct wheel_trial *trial, double length) {
    trial->wander = beyond_rounding(fabs(bulge_of(trial->tyre.centres).y));
    trial->room = trial->doubt->is_steady ? INFINITY : -1;
    if (trial->doubt->is_steady || bound_if_gentle(search, trial, length / 4)) {
        return;
    }
    struct triangle_source source = source_under(search, trial, 0);
    trial->wander = greater(trial->wander, tyre_dip(&trial->tyre, source.scene, trial->wander));
    set_floors(&source, &trial->tyre, -trial->wander);
    source_sift(&source, add_rise, trial, 0);
}

/* With room for the sway. It also narrows the shortlist. */
static void bound_again(struct course_search *search, struct wheel_trial *trial, double sway) {
    trial->wander *= FEEDBACK;
    if (sway > trial->room && !(trial->doubt->is_gentle && bound_if_gentle(search, trial, sway))) {
        trial->tyre.stray += sway;
        struct triangle_source source = source_under(search, trial, 0);
        if (sway > 0) {
            trial->wander =
                greater(trial->wander, tyre_dip(&trial->tyre, source.scene, trial->wander));
        }
        set_floors(&source, &trial->tyre, trial->wander + 3 * ROUNDING);
        source.list = trial->doubt->triangles = source_sift(&source, may_be_touched, trial, 0);
        if (sway > 0) {
            source_sift(&source, add_rise, trial, 0);
        }
    }
    trial->doubt->is_steady |= trial->wander == 0;
}

bool span_bound(struct course_search *search, struct span *span, struct doubts *doubts) {
    struct wheel_trial trials[MAX_BODIES][TRUNDLE_MAX_WHEELS];
    for (int round = 0; round < 2; round++) {
        /* Of a body's length. What the second round would take past an eighth is given up at once.
         */
        const double most = 0.125 / (round == 0 ? FEEDBACK : 1);
        for (size_t body = 0; body < search->body_count; body++) {
            for (size_t wheel = 0; wheel < search->builds[body].body.wheel_count; wheel++) {
                struct wheel_trial *trial = &trials[body][wheel];
                if (round == 0) {
                    trial->tyre = tyre_of(search, span, body, wheel);
                    trial->doubt = &doubts->wheels[body][wheel];
                    bound_first(search, trial, span->length);
                } else {
                    bound_again(search, trial, unseen_stray(search, span, body));
                }
                span->wanders[body][wheel] = trial->wander;
                if (!(trial->wander < most * search->builds[body].body.length)) {
                    return false;
                }
            }
        }
        find_sways(search, span);
        for (size_t body = 0; body < search->body_count; body++) {
            if (!(unseen_stray(search, span, body) < most * search->builds[body].body.length)) {
                return false;
            }
        }
    }
    return true;
}

/* ---- The edge of the ground ---- */

/* Whether there is ground under a rectangle that holds some points. The core knows where the ground
 * ends, and says so when it is asked for the clearance of a level plate of that shape. */
static bool is_ground_under(const trundle_surface_scene *scene, const trundle_transform3 *near,
                            struct vector3 ahead, const struct vector3 *corners, size_t count,
                            double room) {
    ahead =
        scaled3((struct vector3){ahead.x, 0, ahead.z}, 1 / greater(length_in_plan(ahead), 1e-9));
    struct vector3 right = {-ahead.z, 0, ahead.x};
    struct interval along = {INFINITY, -INFINITY};
    struct interval across = along;
    for (size_t i = 0; i < count; i++) {
        along.low = lesser(along.low, dot3(corners[i], ahead) - room);
        along.high = greater(along.high, dot3(corners[i], ahead) + room);
        across.low = lesser(across.low, dot3(corners[i], right) - room);
        across.high = greater(across.high, dot3(corners[i], right) + room);
    }
    struct vector3 back =
        plus3(scaled3(ahead, along.low), scaled3(right, (across.low + across.high) / 2));
    int32_t cosine = (int32_t)(ahead.x * 0x1p30);
    int32_t sine = (int32_t)(ahead.z * 0x1p30);
    trundle_surface_pose pose = {.body = {{q16_nearest(back.x), near->axle.y, q16_nearest(back.z)},
                                          .forward = {cosine, 0, sine},
                                          .up = {0, 1 << 30, 0},
                                          .right = {-sine, 0, cosine}}};
    trundle_point plate[2] = {{0, 0}, {q16_nearest(along.high - along.low + LSB), 0}};
    trundle_vehicle vehicle = {.wheelbase = scene->vehicle.wheelbase,
                               .track = scene->vehicle.track,
                               .underside = plate,
                               .underside_count = 2,
                               .width = q16_nearest(across.high - across.low + LSB)};
    trundle_surface_scene probe;
    trundle_gap3 gap;
    trundle_status status = scene->mesh
                                ? trundle_surface_prepare_mesh(&probe, scene->mesh, &vehicle)
                                : trundle_surface_prepare(&probe, &scene->map, &vehicle);
    return status == TRUNDLE_OK && trundle_surface_clearance(&probe, &pose, &gap) == TRUNDLE_OK;
}

static bool is_box_on_ground(const struct course_search *search, const struct span *span,
                             size_t body, struct vector3 low, struct vector3 high, double room) {
    const trundle_transform3 *middle = passage_frame(span->poses[MIDDLE], body);
    struct vector3 corners[8];
    box_corners(NULL, low, high, corners);
    room += span_leeway(search, span, body, corners, 8).level;
    struct vector3 ahead = vector3_of_direction(middle->forward);
    struct vector3 ends[16];
    box_corners(passage_frame(span->poses[FROM], body), low, high, ends);
    box_corners(passage_frame(span->poses[TO], body), low, high, ends + 8);
    return is_ground_under(search->passage->train->scene, middle, ahead, ends, 16, room);
}

static bool are_parts_on_ground(const struct course_search *search, const struct span *span,
                                size_t body) {
    const struct passage_body *shape = &search->builds[body].body;
    for (size_t wheel = 0; wheel < shape->wheel_count; wheel++) {
        struct tyre_sweep tyre = tyre_of(search, span, body, wheel);
        struct vector3 corners[8];
        tyre_corners(&tyre, corners);
        if (!is_ground_under(search->passage->train->scene,
                             passage_frame(span->poses[MIDDLE], body), tyre.axes[MIDDLE], corners,
                             8, tyre.stray + unseen_stray(search, span, body))) {
            return false;
        }
    }
    if (shape->underside_count == 0) {
        return true;
    }
    struct vector3 low = {metres_of(shape->underside[0].x), shape->ride_height, -shape->width / 2};
    struct vector3 high = {metres_of(shape->underside[shape->underside_count - 1].x), low.y,
                           -low.z};
    for (uint32_t i = 0; i < shape->underside_count; i++) {
        high.y = greater(high.y, metres_of(shape->underside[i].y));
    }
    return is_box_on_ground(search, span, body, low, high, 0);
}

/* Far from any edge, one look does for a body and all its wheels, however they swing. */
bool span_is_on_ground(const struct course_search *search, const struct span *span) {
    for (size_t body = 0; body < search->body_count; body++) {
        const struct build *build = &search->builds[body];
        double swing = greater(build->radii[0], build->radii[build->body.wheel_count > 2 ? 2 : 0]) +
                       build->body.tyre_width + build->pivot_height + span->length;
        if (!is_box_on_ground(search, span, body, build->body.low, build->body.high, swing) &&
            !are_parts_on_ground(search, span, body)) {
            return false;
        }
    }
    return true;
}
