/* What a rig's bodies can do between poses.
 *
 * In plan, its motion within a step is smooth, so each point keeps near to the parabola through its
 * three poses. What the poses cannot show is a wheel that dips or rises between them. If each
 * leaves its chord by w, the point (x, z) of a body does so by
 *
 *     the sum of w (heave + pitch x + roll z)
 *
 * with each wheel's own shares. A link turns by the difference between two wheels' w, over its
 * length in plan, and that moves a point in plan by the angle times its height above the hinge. */
#include "lib/check/surface/search.h"

/* rad. A link that is tilted further is taken to be at this. */
#define STEEPEST_LINK 1.4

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

/* ---- What the poses show ---- */

static struct vector3 along_axes(const struct vector3 axes[3], struct vector3 point) {
    return plus3(scaled3(axes[0], point.x),
                 plus3(scaled3(axes[1], point.y), scaled3(axes[2], point.z)));
}

double steepest_link(const struct passage *passage, const struct passage_pose *pose, size_t body) {
    double joints = greater(0, passage_angle(passage, pose, body, PASSAGE_TWIST) / 2) +
                    greater(0, passage_angle(passage, pose, body, PASSAGE_ROCKER)) +
                    greater(0, passage_angle(passage, pose, body, PASSAGE_BOGIE));
    return passage_angle(passage, pose, body, PASSAGE_TILT) + joints;
}

void span_observe(const struct course_search *search, struct span *span, size_t body) {
    const struct build *build = &search->builds[body];
    struct seen_motion *seen = &span->seen[body];
    struct vector3 frames[4][SPAN_POSES];
    for (int pose = FROM; pose <= TO; pose++) {
        const trundle_transform3 *frame = passage_frame(span->poses[pose], body);
        frames[0][pose] = vector3_of_direction(frame->forward);
        frames[1][pose] = vector3_of_direction(frame->up);
        frames[2][pose] = vector3_of_direction(frame->right);
        frames[AXLE][pose] = vector3_of(frame->axle);
    }
    for (int i = 0; i < 4; i++) {
        seen->frame[i] = frames[i][MIDDLE];
        seen->bulges[i] = bulge_of(frames[i]);
    }
    seen->spine = along_axes(seen->frame, (struct vector3){build->spine.x, build->spine.y, 0});
    seen->turn =
        fabs(frames[0][TO].y - frames[0][FROM].y) + fabs(frames[2][TO].y - frames[2][FROM].y);
    seen->tilt = passage_angle(search->passage, span->poses[MIDDLE], body, PASSAGE_TILT);
    seen->steepest = steepest_link(search->passage, span->poses[MIDDLE], body);
}

/* ---- What they may hide ---- */

static double share_at(struct lever_shares shares, struct vector3 point) {
    return shares.heave + shares.pitch * point.x + shares.roll * point.z;
}

static void add_share(struct wander *sum, struct wander wheel, double share) {
    sum->dip += greater(share * wheel.dip, -share * wheel.rise);
    sum->rise += greater(share * wheel.rise, -share * wheel.dip);
}

/* A body pitches about its rear axle, or a trailer about its coupling, and rolls about its spine.
 */
double span_stray(const struct span *span, size_t body, struct vector3 offset, double roll) {
    const struct seen_motion *seen = &span->seen[body];
    const struct sway *sway = &span->sways[body];
    const struct vector3 arm = body > 0 ? minus3(offset, seen->spine) : offset;
    const double turn = sway->pitch + roll;
    return sway->carried + sway->pitch * fabs(arm.y) +
           roll * length_in_plan(cross3(seen->spine, offset)) / norm3(seen->spine) +
           turn * (turn + seen->turn) / 2 * norm3(arm);
}

static struct leeway unseen_at(const struct build *build, const struct span *span, size_t body,
                               struct vector3 point) {
    const struct sway *sway = &span->sways[body];
    point.y -= build->radii[0];
    /* The shares are true on level ground. They err as the links lean, and lean differently. */
    const double height =
        fabs(point.y) + build->pivot_height + fabs(build->spine.y * point.x) / build->spine.x;
    const double joints = sway->joint * build->hinges;
    const double error =
        sway->lean * ((sway->pitch + sway->roll) * height + joints * build->pivot_height) +
        sway->crook * ((sway->pitch + sway->axle_roll) * fabs(point.z) + joints * fabs(point.x));
    struct leeway leeway = {
        span_stray(span, body, along_axes(span->seen[body].frame, point), sway->roll),
        {error, error}};
    for (size_t i = 0; i <= build->body.wheel_count; i++) {
        add_share(&leeway.upright, span->wanders[body][i], share_at(build->shares[i], point));
    }
    return leeway;
}

struct leeway span_leeway(const struct course_search *search, const struct span *span, size_t body,
                          const struct vector3 *on_body, size_t count) {
    const struct seen_motion *seen = &span->seen[body];
    const struct build *build = &search->builds[body];
    struct leeway most = {0};
    for (size_t i = 0; i < count; i++) {
        const struct vector3 point = {on_body[i].x, on_body[i].y - build->radii[0], on_body[i].z};
        struct vector3 bulge = plus3(seen->bulges[AXLE], along_axes(seen->bulges, point));
        /* What the wheels are seen to do is already a part of their wanders. */
        for (size_t wheel = 0; wheel < build->body.wheel_count; wheel++) {
            bulge.y -= share_at(build->shares[wheel], point) * seen->lifts[wheel];
        }
        const struct leeway unseen = unseen_at(build, span, body, on_body[i]);
        const double upright = BULGE * beyond_rounding(fabs(bulge.y));
        most.level =
            greater(most.level, unseen.level + BULGE * beyond_rounding(length_in_plan(bulge)));
        most.upright.dip = greater(most.upright.dip, unseen.upright.dip + upright);
        most.upright.rise = greater(most.upright.rise, unseen.upright.rise + upright);
    }
    return most;
}

/* The most that one wheel can gain on the other of its axle, or on any other. */
static double most_parting(const struct wander *wheels, size_t count, bool is_across) {
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            if (is_across ? j == (i ^ 1) : j != i) {
                most = greater(most, wheels[i].rise + wheels[j].dip);
            }
        }
    }
    return most;
}

void span_find_sways(const struct course_search *search, struct span *span) {
    struct leeway hitch = {0};
    for (size_t body = 0; body < search->body_count; body++) {
        const struct build *build = &search->builds[body];
        const struct seen_motion *seen = &span->seen[body];
        const size_t count = build->body.wheel_count;
        struct wander *wanders = span->wanders[body];
        struct wander pitch = {0};
        struct wander roll = {0};
        wanders[count] = hitch.upright;
        for (size_t i = 0; i <= count; i++) {
            add_share(&pitch, wanders[i], build->shares[i].pitch);
            add_share(&roll, wanders[i], build->shares[i].roll);
        }
        const double parting = most_parting(wanders, count + 1, false);
        const double steepest =
            seen->steepest + seen->turn / 2 + parting / lesser(build->lever, build->track);
        const struct vector lean = unit_at(lesser(steepest, STEEPEST_LINK));
        span->sways[body] =
            (struct sway){.parting = parting,
                          .pitch = greater(pitch.dip, pitch.rise) / lean.x,
                          .roll = greater(roll.dip, roll.rise) / lean.x,
                          .axle_roll = most_parting(wanders, count, true) / (build->track * lean.x),
                          .joint = parting / (build->lever * lean.x),
                          .carried = hitch.level,
                          .lean = lean.y,
                          .crook = lesser(1, (steepest - seen->tilt) * lean.y / lean.x)};
        hitch = unseen_at(build, span, body, build->hitch);
    }
}
